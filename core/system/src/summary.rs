//! Call summaries: stepping over a call by making arbitrary all that it may change.
//!
//! A summary relates a function's integer arguments to its result and its outputs. Usually all
//! calls of a function share one. In a system with a past, each outermost call has its own, which
//! may speak of that past: of the size of the array that this very call was given, say.

use crate::{Walker, limits};
use rustc_hash::FxHashSet;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;
use stepcheck_c::ir::{FunctionId, Scalar, VarId};
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::{Part, Slot, State, Value};

#[derive(Clone)]
pub(crate) struct Summary {
    pub function: FunctionId,
    /// The number of the copy of the function that it is about.
    pub copy: usize,
    /// What the outermost call may change. With none, the function's text says.
    footprint: Option<Rc<[Slot]>>,
    /// How many terms are older than the outermost call.
    pub first_term: usize,
}

/// A call that was stepped over. Runs past it have `returned` true.
#[derive(Clone)]
pub(crate) struct SkippedCall {
    pub summary: Summary,
    pub returned: Term,
    /// Its arguments, its result if that is an integer, and then its outputs.
    pub values: Vec<Term>,
}

/// An integer of which a summary speaks: its name, its type and its value.
pub(crate) type Named = (String, Scalar, Term);

/// Names a slot that a function changes, from one trial to the next.
pub(crate) type Written = (FunctionId, Option<VarId>, String, Discriminant<Part>);

pub(crate) fn written(function: FunctionId, slot: &Slot) -> Written {
    // Heap blocks are numbered afresh in each trial, so one stands for all.
    let is_number = |letter: char| slot.var.is_none() && letter.is_ascii_digit();
    (function, slot.var, slot.name.replace(is_number, ""), discriminant(&slot.part))
}

impl Summary {
    pub fn shared(function: FunctionId, copy: usize) -> Self {
        Self { function, copy, footprint: None, first_term: 0 }
    }

    /// For a call from `state`, which changes no more than what is `known`.
    pub fn of_one_call(
        walker: &Walker,
        state: &State,
        function: FunctionId,
        copy: usize,
        known: &FxHashSet<Written>,
    ) -> Self {
        let slots = walker.symex.slots(state).into_iter();
        let footprint = slots.filter(|slot| known.contains(&written(function, slot))).collect();
        Self { function, copy, footprint: Some(footprint), first_term: walker.symex.terms.count() }
    }

    /// The slots that a call may change.
    pub fn changed(&self, walker: &Walker, state: &State) -> Vec<Slot> {
        if let Some(footprint) = &self.footprint {
            return footprint.to_vec();
        }
        let program = &walker.symex.program;
        let (effects, mut slots) =
            (walker.calls.effects(program, self.function), walker.symex.slots(state));
        slots.retain(|slot| {
            match (slot.var.filter(|&var| program[var].plain.is_some()), slot.part) {
                (Some(var), _) => effects.statics.contains(&var),
                (_, Part::InputLeft | Part::NextByte) => effects.input,
                _ => effects.memory,
            }
        });
        slots
    }

    /// The first few integers that a recursive function may change. All calls must agree on which
    /// those are, so a shared summary has only variables.
    pub fn outputs(&self, walker: &Walker, state: &State) -> Vec<Named> {
        let symex = &walker.symex;
        if !walker.calls.is_recursive(self.function) {
            return Vec::new();
        }
        let output = |slot: Slot| {
            let is_variable = slot.var.is_some_and(|var| symex.program[var].plain.is_some());
            let is_wanted = slot.part == Part::Number && (is_variable || self.footprint.is_some());
            let ty = slot.ty.filter(|ty| is_wanted && ty.int().is_some())?;
            Some((slot.name.clone(), ty, symex.get(&mut state.clone(), &slot)))
        };
        self.changed(walker, state)
            .into_iter()
            .filter_map(output)
            .take(limits::SUMMARY_OUTPUTS)
            .collect()
    }

    /// The integer parameters of the innermost call, and then its outputs as they are at first.
    pub fn arguments(&self, walker: &Walker, state: &State) -> Vec<Named> {
        let (symex, program) = (&walker.symex, &walker.symex.program);
        let parameter = |&var: &VarId| {
            let ty = program[var].plain.filter(|ty| ty.int().is_some())?;
            Some((program[var].name.to_string(), ty, symex.var(state, var)?.term()))
        };
        let parameters = program[self.function].params.iter().filter_map(parameter);
        parameters.chain(self.outputs(walker, state)).collect()
    }

    /// Gives `state` the effect of a call that starts as `inside`, and returns to `result`.
    pub fn skip(
        self,
        walker: &Walker,
        state: &mut State,
        inside: &State,
        result: Option<VarId>,
    ) -> SkippedCall {
        let (symex, program, terms) = (&walker.symex, &walker.symex.program, &walker.symex.terms);
        let changed = self.changed(walker, state);
        havoc(walker, state, changed);
        let outputs = self.outputs(walker, state);
        walker.assign_placeholder(state, result);
        let own =
            symex.slots(state).into_iter().filter(|slot| result.is_some() && slot.var == result);
        havoc(walker, state, own.collect());
        let returned = program[self.function].returns.filter(|ty| ty.int().is_some()).map(|ty| {
            let fitting = result.filter(|&result| program[result].plain == Some(ty));
            let value = fitting.and_then(|result| symex.var(state, result));
            value.map_or_else(|| terms.var(symex.sort(ty)), Value::term)
        });
        let values_of = |all: Vec<Named>| all.into_iter().map(|named| named.2);
        let values =
            values_of(self.arguments(walker, inside)).chain(returned).chain(values_of(outputs));
        let call = SkippedCall {
            values: values.collect(),
            returned: terms.var(Sort::Bool),
            summary: self,
        };
        symex.assume(state, call.returned);
        call
    }
}

fn havoc(walker: &Walker, state: &mut State, slots: Vec<Slot>) {
    let (symex, terms) = (&walker.symex, &walker.symex.terms);
    for mut slot in slots {
        // A pointer may come back between two elements, as one to a member does.
        if let Part::Index { size } = &mut slot.part {
            *size = 1;
        }
        let old = symex.get(state, &slot);
        let new = terms.var(terms.sort(old));
        if slot.part == Part::InputLeft && symex.settings.count_input {
            let [old, new] = [old, new].map(|count| terms.convert(count, false, Sort::Int));
            symex.assume(state, terms.le(new, old));
        }
        symex.set(state, &slot, new);
    }
}
