//! Two states as one: whatever differs becomes `condition ? first : second`.

use crate::{State, Symex, Written};
use stepcheck_c::ir::{BlockId, VarId};
use stepcheck_solver::Term;

impl Symex {
    /// Joins two states at one point of the same calls, whose guards exclude each other.
    pub fn join(&self, first: State, second: &State) -> State {
        let (condition, guard) = (first.guard, self.terms.or(first.guard, second.guard));
        State { guard, ..self.join_if(condition, first, second, None) }
    }

    /// As [`Self::join`], given a condition that holds in the runs of `first` and in none of
    /// `second`. It leaves the guard to the caller, and drops the locals that are dead at `block`.
    pub fn join_if(
        &self,
        condition: Term,
        mut first: State,
        second: &State,
        block: Option<BlockId>,
    ) -> State {
        for position in first.vars.unshared(&second.vars) {
            let Some(Some(theirs)) = second.vars.get(position) else { continue };
            let ours = first.vars.get(position).and_then(Option::as_ref);
            if ours == Some(theirs) {
                continue;
            }
            let (var, innermost) = self.var_at(&first, position);
            let joined = match ours {
                _ if innermost && block.is_some_and(|block| !self.is_live(var, block)) => None,
                Some(ours) => {
                    Some(self.record(Written::Var(var), self.choose(condition, ours, theirs)))
                }
                None => Some(theirs.clone()),
            };
            *first.vars.get_mut(position) = joined;
        }
        for (ours, theirs) in first.frames.iter_mut().zip(&second.frames) {
            let shared = ours
                .blocks
                .iter()
                .zip(&theirs.blocks)
                .take_while(|(ours, theirs)| ours == theirs)
                .count();
            ours.blocks.extend_from_slice(&theirs.blocks[shared..]);
        }
        self.join_memory(condition, &mut first, second);
        first.stream = first.stream.join(&self.terms, condition, &second.stream);
        self.join_files(condition, &mut first, second);
        first.trail = self.join_trails(condition, first.trail, second.trail);
        first.inexact = self.terms.ite(condition, first.inexact, second.inexact);
        self.settle_gaps(&mut first);
        first
    }

    /// The variable kept at a position, and whether it is a local of the innermost call.
    fn var_at(&self, state: &State, position: usize) -> (VarId, bool) {
        let Some(depth) = state.frames.iter().rposition(|frame| frame.base <= position) else {
            return (self.program.statics[position].var, false);
        };
        let frame = &state.frames[depth];
        (
            self.program[frame.function].locals[position - frame.base],
            depth + 1 == state.frames.len(),
        )
    }
}
