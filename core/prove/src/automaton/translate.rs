//! From the automaton's variables to those of the transition system that the checker judges.

use super::{Automaton, Variable};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::ExprKind;
use stepcheck_solver::Term;
use stepcheck_symex::{Part, Slot, State, Value};
use stepcheck_system::{LocationId, System};

/// Restates conditions for one location.
pub struct Translation<'a> {
    system: &'a System,
    id: LocationId,
    known: FxHashMap<Term, Term>,
}

impl Translation<'_> {
    /// `None` if the location lacks a variable that it mentions.
    pub fn of(&self, condition: Term) -> Option<Term> {
        let terms = self.system.terms();
        let is_known = terms.variables([condition]).iter().all(|var| self.known.contains_key(var));
        let restated = is_known.then(|| terms.substitute(condition, &mut self.known.clone()))?;
        self.system.may_assume(self.id, restated).then_some(restated)
    }
}

impl Automaton {
    /// For each location of `system`, the `facts` about its loop head.
    pub fn invariants(
        &self,
        system: &System,
        facts: impl Fn(usize, &Translation) -> Vec<Term>,
    ) -> Vec<Vec<Term>> {
        let at = |id: LocationId| {
            let (node, _) = self.heads().find(|(_, head)| head.point == system[id].point)?;
            let mut state = system[id].state.clone()?;
            let slots = self.walker.symex.slots(&state);
            let known = self
                .vars
                .iter()
                .filter_map(|var| Some((var.term, self.held(var, &slots, &mut state)?)));
            let mut own = facts(node, &Translation { system, id, known: known.collect() });
            own.retain(|&fact| fact != Term::TRUE);
            Some(own)
        };
        system.ids().map(|id| at(id).unwrap_or_default()).collect()
    }

    fn held(
        &self,
        Variable { term, slot, .. }: &Variable,
        slots: &[Slot],
        state: &mut State,
    ) -> Option<Term> {
        let symex = &self.walker.symex;
        if slot.part == Part::Number && slot.is_local(&symex.program) {
            return symex.var_in_calls(state, slot.var?).map(Value::term);
        }
        let alike = slots.iter().filter(|other| {
            (other.var, &other.name, other.part) == (slot.var, &slot.name, slot.part)
        });
        alike
            .map(|other| symex.get(state, other))
            .find(|&held| self.terms().sort(held) == self.terms().sort(*term))
    }

    /// What a predicate that the user typed means: one term for each set of variables so named.
    pub fn meanings(&self, conditions: &[stepcheck_c::ir::ExprId]) -> Vec<Term> {
        let (symex, program, mut meanings) =
            (&self.walker.symex, &self.walker.symex.program, Vec::new());
        for &condition in conditions {
            for state in self
                .nodes
                .iter()
                .filter(|node| node.outgoing.len() > 1)
                .filter_map(|node| node.state.as_ref())
            {
                let mut is_in_scope = true;
                program.walk(condition, &mut |expr| {
                    if let ExprKind::Var(var) | ExprKind::AddressOf(var) = expr.kind {
                        let is_visible = program[var]
                            .owner
                            .is_none_or(|owner| state.calls().last() == Some(owner));
                        is_in_scope &= is_visible && symex.var(state, var).is_some();
                    }
                });
                if is_in_scope {
                    stepcheck_invariants::push_new(
                        &mut meanings,
                        symex.condition(&mut state.clone(), condition),
                    );
                }
            }
        }
        meanings
    }
}
