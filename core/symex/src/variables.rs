//! Reading and writing a state's variables.

use crate::data::State;
use crate::{Symex, Value, Written};
use stepcheck_c::ir::VarId;
use stepcheck_solver::Term;

impl Symex {
    /// Where a static, or a local of the innermost call, is kept.
    pub(crate) fn position(&self, state: &State, var: VarId) -> usize {
        let frame = state.frames.last().filter(|_| self.program[var].owner.is_some());
        frame.map_or(0, |frame| frame.base) + self.positions[var.index()] as usize
    }

    /// A static, or a local of the innermost call; for an object, its address. `None` if it has
    /// no value yet.
    pub fn var<'a>(&self, state: &'a State, var: VarId) -> Option<&'a Value> {
        state.vars.get(self.position(state, var))?.as_ref()
    }

    /// As [`Self::var`], but it may also be a local of a caller: of the latest call of its function.
    pub fn var_in_calls<'a>(&self, state: &'a State, var: VarId) -> Option<&'a Value> {
        let base = match self.program[var].owner {
            Some(owner) => state.frames.iter().rfind(|frame| frame.function == owner)?.base,
            None => 0,
        };
        state.vars.get(base + self.positions[var.index()] as usize)?.as_ref()
    }

    pub fn assign(&self, state: &mut State, var: VarId, value: Value) {
        self.bind(state, var, Some(self.record(Written::Var(var), value)));
    }

    /// As [`Self::assign`], but not in the journal: for a value known to equal the old one.
    pub fn bind(&self, state: &mut State, var: VarId, value: Option<Value>) {
        let position = self.position(state, var);
        *state.vars.get_mut(position) = value;
    }

    /// Keeps only the runs in which `condition` holds.
    pub fn assume(&self, state: &mut State, condition: Term) {
        state.guard = self.terms.and(state.guard, condition);
    }
}
