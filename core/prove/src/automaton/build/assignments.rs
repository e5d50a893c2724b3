//! Ending an edge: whatever no longer holds its own variable has been assigned.

use super::{Builder, Open};
use crate::automaton::{Edge, Variable};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::{Scalar, VarId};
use stepcheck_protocol::proofs::Obstacle;
use stepcheck_solver::Term;
use stepcheck_symex::{Draw, Part, Slot, Symex, Trail};

impl Builder<'_> {
    pub(super) fn close(
        &mut self,
        Open { from, mut state, test, no_fault, statement }: Open,
        to: usize,
    ) -> Result<(), Obstacle> {
        let (symex, terms) = (self.symex, &*self.symex.terms);
        if state.inexact == Term::TRUE {
            return Err(Obstacle::NotModelled);
        }
        let draws = symex.draws(Trail::START, state.trail);
        // A read that fails leaves an old value, which a read that succeeds could give as well.
        let succeeded = draws
            .iter()
            .filter_map(|draw| if let Draw::Read(read) = draw { Some(read) } else { None });
        let targets: Vec<_> = succeeded.clone().filter_map(|read| read.var).collect();
        let mut succeeded: FxHashMap<_, _> = succeeded.map(|read| (read.ok, Term::TRUE)).collect();
        let mut updates = Vec::new();
        for slot in symex.slots(&state) {
            if is_of_stream(&slot) || matches!(slot.part, Part::Object | Part::Lifetime) {
                continue;
            }
            let mut value = symex.get(&mut state, &slot);
            if self.stays(&slot, value) {
                continue;
            } else if slot
                .var
                .is_none_or(|var| symex.program[var].plain.is_none() || targets.contains(&var))
                && !succeeded.is_empty()
            {
                value = terms.substitute(value, &mut succeeded);
            }
            let variable = self.variable(&slot, value);
            if value != variable {
                updates.push((variable, value));
                symex.set(&mut state, &slot, variable);
            }
        }
        self.stream.iter().for_each(|(slot, term)| symex.set(&mut state, slot, *term));
        let no_fault = terms.and(no_fault, state.guard);
        (state.guard, state.inexact, state.trail) = (Term::TRUE, Term::FALSE, Trail::START);
        self.automaton.nodes[to].state.get_or_insert(state);
        let (statement, inputs) = (statement.unwrap_or_default(), Vec::new());
        self.automaton.edges.push(Edge {
            from,
            to,
            test,
            no_fault,
            updates,
            inputs,
            draws,
            statement,
        });
        Ok(())
    }

    /// Whether a slot keeps its value in place of a variable of its own. So a parameter that is
    /// never assigned *is* the caller's variable, and an invariant about one is about both.
    fn stays(&self, slot: &Slot, value: Term) -> bool {
        let program = &self.symex.program;
        let Some(var) = slot.var.filter(|_| slot.is_local(program)) else { return false };
        let is_parameter =
            program[var].owner.is_some_and(|owner| program[owner].params.contains(&var));
        let writes = self.writes.get(&var).copied().unwrap_or(0);
        let is_local = |other: &Variable| other.term == value && other.slot.is_local(program);
        match is_parameter {
            true => {
                writes == 0
                    && (self.symex.terms.is_const(value)
                        || self.automaton.vars.iter().any(is_local))
            }
            false => {
                writes == 1
                    && program[var].plain == Some(Scalar::Pointer)
                    && self.symex.terms.is_const(value)
            }
        }
    }

    fn variable(&mut self, slot: &Slot, value: Term) -> Term {
        let (vars, terms) = (&mut self.automaton.vars, &self.symex.terms);
        if let Some(known) = vars.iter().find(|var| var.slot == *slot) {
            return known.term;
        }
        let is_shown =
            slot.part != Part::Unset && slot.var.is_none_or(|var| is_users(self.symex, var));
        vars.push(Variable { term: terms.var(terms.sort(value)), slot: slot.clone(), is_shown });
        vars[vars.len() - 1].term
    }
}

/// Whether a variable has a name that the user wrote. Some temporaries stand for the user's.
pub(super) fn is_users(symex: &Symex, var: VarId) -> bool {
    let (program, var) = (&symex.program, &symex.program[var]);
    let is_in_library =
        var.owner.is_some_and(|owner| program[owner].is_library && owner != program.entry);
    !(is_in_library
        || program.claims.binds(var)
        || var.name.starts_with("__")
        || var.is_temporary && var.name.starts_with("tmp"))
}

pub(super) fn is_of_stream(slot: &Slot) -> bool {
    matches!(slot.part, Part::InputLeft | Part::NextByte)
}
