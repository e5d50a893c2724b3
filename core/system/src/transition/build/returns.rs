//! The location for the returns of a summarised function, whose invariant is its summary.

use super::{Arrival, Builder, Called};
use crate::summary::written;
use crate::{LocationId, Place, Variable};
use stepcheck_c::ir::{ExprId, FunctionId, Scalar};
use stepcheck_symex::{Part, Slot, State};

impl Builder<'_> {
    /// Makes the location for the returns of a call that starts at `entry`, in `state`.
    pub(super) fn add_return(&mut self, entry: LocationId, function: FunctionId, state: &State) {
        let (walker, symex, copy) = (self.walker, &self.walker.symex, self.locations[entry.0].copy);
        let summary = self.hypotheses.summary(walker, &mut self.copies, copy, function, state);
        let (program, arguments) = (&symex.program, summary.arguments(walker, state));
        let variable = |(name, ty): (String, Scalar)| {
            let term = symex.terms.var(symex.sort(ty));
            Variable { term, entry: term, name, ty: Some(ty), part: Part::Number, source: None }
        };
        let result = program[function].returns.filter(|ty| ty.int().is_some());
        let result = result.map(|ty| (format!("{}(…)", program[function].name), ty));
        let outputs = summary.outputs(walker, state).into_iter();
        let outputs = outputs.map(|(name, ty, _)| (format!("new({name})"), ty));
        let inputs = arguments.iter().map(|(name, ty, _)| (name.clone(), *ty));
        let vars = inputs.chain(result).chain(outputs).map(variable).collect();
        // A summary must not speak of what its own call returns, or of whether it does.
        let returns = self.add_location(Place::Return(function), vars, summary.first_term);
        self.locations[returns.0].copy = copy;

        let mut untouched = Vec::new();
        if self.locations[entry.0].has_past() {
            let changed = summary.changed(walker, state);
            let slots = symex.slots(state).into_iter().filter(|slot| !slot.is_local(program));
            let changed: Vec<_> = changed.iter().map(|slot| written(function, slot)).collect();
            let is_changed = |slot: &Slot| changed.contains(&written(function, slot));
            let start = |slot: Slot| (slot.clone(), symex.get(&mut state.clone(), &slot));
            untouched.extend(slots.filter(|slot| !is_changed(slot)).map(start));
            let old = |var: &Variable| match var.entry == var.term {
                true => var.clone(),
                false => {
                    Variable { name: format!("old({})", var.name), term: var.entry, ..var.clone() }
                }
            };
            let start = &self.locations[entry.0];
            self.locations[returns.0].constants =
                start.vars.iter().chain(&start.constants).map(old).collect();
        }
        let arguments = arguments.into_iter().map(|argument| argument.2).collect();
        self.called.insert((copy, function), Called { returns, summary, arguments, untouched });
    }

    /// Adds the edge for the runs that return `value` from a copy of a function, if it is summarised.
    pub(super) fn connect_return(
        &mut self,
        (copy, root): (usize, FunctionId),
        Arrival { from, mut state }: Arrival,
        value: Option<ExprId>,
    ) {
        let (walker, symex) = (self.walker, &self.walker.symex);
        let Some(called) = self.called.get(&(copy, root)) else { return };
        for (slot, start) in &called.untouched {
            if symex.get(&mut state, slot) != *start {
                self.hypotheses.are_refuted |= self.hypotheses.written.insert(written(root, slot));
            }
        }
        let value = value.filter(|&value| symex.program[value].ty.int().is_some());
        let result = value.map(|value| symex.evaluate(&mut state, value).term());
        let outputs = called.summary.outputs(walker, &state).into_iter().map(|output| output.2);
        let values = called.arguments.iter().copied().chain(result).chain(outputs).collect();
        self.add_edge(from, called.returns, state, values, true);
    }
}
