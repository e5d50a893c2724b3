//! Recursion as a kind of loop, whose rounds are the calls: the state on entering the outermost is
//! made arbitrary, and each call that the body makes is the start of a next round.

use super::inductor::{Inductor, Repeated, Tracked, key};
use super::summary::{Output, Summary, Use};
use stepcheck_c::ir::{ExprId, FunctionId, VarId};
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::{State, Symex};

impl Inductor {
    /// Makes arbitrary a state that has just entered `function`. Returns the new instance, and what
    /// to assume.
    pub fn generalise_call(
        &mut self,
        symex: &Symex,
        state: &mut State,
        function: FunctionId,
        entered: Term,
    ) -> (usize, Term) {
        let (frame, assumed) = self.generalise(symex, state, Repeated::Calls(function), entered);
        let (program, terms, instance) =
            (&*symex.program, &*symex.terms, &mut self.instances[frame.instance]);
        let output = |name, ty, value, sort| {
            let variable = terms.var(sort);
            Output { name, ty, value, variable, actual: variable }
        };
        let returned = program[function].returns.map(|ty| {
            output(format!("{}(…)", program[function].name), Some(ty), None, symex.sort(ty))
        });
        let changed = instance
            .values
            .iter()
            .enumerate()
            .filter(|(_, value)| value.is_arbitrary && !value.slot.is_local(program));
        let changed = changed.map(|(index, value)| {
            output(
                format!("new({})", value.slot.name),
                value.slot.ty,
                Some(index),
                terms.sort(value.head),
            )
        });
        let outputs = returned.into_iter().chain(changed).collect();
        instance.summary = Some(Summary { outputs, returned: Term::FALSE, uses: Vec::new() });
        (frame.instance, assumed)
    }

    /// Returns at once from the call that `state` has just entered, with any results that the
    /// summary allows. `inner` says that a run is here, unless this is the outermost call. Returns
    /// what to assume.
    pub fn skip_call(
        &mut self,
        symex: &Symex,
        state: &mut State,
        index: usize,
        inner: Option<Term>,
        result: Option<VarId>,
    ) -> Term {
        let (terms, instance) = (&*symex.terms, &mut self.instances[index]);
        let mut before = state.clone();
        let input = |value: &Tracked| match inner {
            Some(_) => {
                let slot = symex.in_innermost_call(&before, &value.slot);
                symex.get(&mut before, &slot)
            }
            None => value.entry,
        };
        let inputs: Vec<Term> = instance.values.iter().map(input).collect();
        state.inexact = before.inexact;
        if let Some(here) = inner {
            // Any one of the body's calls may be the next round.
            let is_chosen =
                if instance.turned == Term::FALSE { Term::TRUE } else { terms.var(Sort::Bool) };
            instance.turned = terms.ite(is_chosen, here, instance.turned);
            for (value, &input) in instance.values.iter_mut().zip(&inputs) {
                value.next = terms.ite(is_chosen, input, value.next);
                if !value.is_arbitrary && input != value.head {
                    self.has_learnt |= self.changing.insert((instance.id, key(&value.slot)));
                }
            }
        }
        let summary = instance.summary.as_mut().expect("calls have a summary");
        let promise = terms.var(Sort::Bool);
        let outputs: Vec<Term> =
            summary.outputs.iter().map(|output| terms.var(terms.sort(output.variable))).collect();
        symex.leave(state, None, result);
        for (output, &term) in summary.outputs.iter().zip(&outputs) {
            // A call through a pointer may take its result as another type, which stays arbitrary.
            match (output.value, result.filter(|&result| symex.program[result].plain == output.ty))
            {
                (Some(value), _) => symex.set(state, &instance.values[value].slot, term),
                (None, Some(result)) => symex.assign(state, result, term.into()),
                (None, None) => {}
            }
        }
        summary.uses.push(Use { promise, inputs, outputs });
        promise
    }

    /// Takes in a state in which the arbitrary call returns `value`. Returns whether it leaves a
    /// new block allocated.
    pub fn note_return(
        &mut self,
        symex: &Symex,
        state: &mut State,
        index: usize,
        here: Term,
        value: Option<ExprId>,
    ) -> Term {
        let (terms, instance) = (&*symex.terms, &mut self.instances[index]);
        let returned = value.map(|value| symex.condition(state, value));
        let mut after = state.clone();
        let summary = instance.summary.as_mut().expect("calls have a summary");
        for output in &mut summary.outputs {
            let actual =
                output.value.map(|value| symex.get(&mut after, &instance.values[value].slot));
            let actual = actual.or(returned).unwrap_or(output.variable);
            output.actual = terms.ite(
                if summary.returned == Term::FALSE { Term::TRUE } else { here },
                actual,
                output.actual,
            );
        }
        summary.returned = terms.or(summary.returned, here);
        for value in instance
            .values
            .iter()
            .filter(|value| !value.is_arbitrary && !value.slot.is_local(&symex.program))
        {
            if symex.get(&mut after, &value.slot) != value.head {
                self.has_learnt |= self.changing.insert((instance.id, key(&value.slot)));
            }
        }
        state.inexact = after.inexact;
        instance.leaves_new_block(symex, state)
    }
}
