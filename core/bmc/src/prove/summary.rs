//! What a recursive function returns, and guesses about it.
//!
//! Each guess relates the function's results to the state in which it was called. It is assumed of
//! the calls that the body makes and checked of the body, which is induction on the depth of calls.

use super::algebra::Algebra;
use super::candidates::Candidate;
use super::inductor::Instance;
use super::templates::{Vocabulary, at_most};
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Op, Term, Terms};

pub struct Summary {
    /// The value returned, if there is one, and then what the function changes.
    pub outputs: Vec<Output>,
    /// That the arbitrary call returns.
    pub returned: Term,
    /// The calls that the summary stands in for, the outermost first.
    pub uses: Vec<Use>,
}

pub struct Output {
    pub name: String,
    pub ty: Option<Scalar>,
    /// Which of the instance's values it is.
    pub value: Option<usize>,
    /// The variable by which guesses mention it, and its term when the arbitrary call returns.
    pub variable: Term,
    pub actual: Term,
}

pub struct Use {
    /// Assumed after the call; the guesses will follow from it.
    pub promise: Term,
    /// A term for each of the instance's values, and one for each output.
    pub inputs: Vec<Term>,
    pub outputs: Vec<Term>,
}

impl Summary {
    pub fn candidates(
        &self,
        terms: &Terms,
        index: usize,
        instance: &Instance,
        words: &Vocabulary,
    ) -> Vec<Candidate> {
        let mut renamings: Vec<_> =
            self.uses.iter().map(|call| self.renaming(instance, call)).collect();
        let candidate = |guess| {
            let (mut assumed, mut algebra) = (Term::TRUE, Algebra::new(terms));
            for (call, renaming) in self.uses.iter().zip(&mut renamings) {
                let promised = terms.substitute(guess, renaming);
                assumed = terms.and(assumed, terms.implies(call.promise, promised));
                algebra.learn(promised, call.promise);
            }
            let actuals: Vec<Term> = self.outputs.iter().map(|output| output.actual).collect();
            let kept =
                algebra.simplify(self.of_actuals(terms, guess, &actuals, limits::RETURN_CASES));
            let broken = terms.and(self.returned, terms.not(kept));
            Candidate { instance: index, guess, at_entry: Term::TRUE, any: None, assumed, broken }
        };
        self.guesses(terms, instance, words).into_iter().map(candidate).collect()
    }

    pub fn of_outermost(&self, terms: &Terms, instance: &Instance, guess: Term) -> Term {
        terms.substitute(guess, &mut self.renaming(instance, &self.uses[0]))
    }

    /// From the variables of a guess to the terms of one call.
    fn renaming(&self, instance: &Instance, call: &Use) -> FxHashMap<Term, Term> {
        let inputs =
            instance.values.iter().zip(&call.inputs).filter(|(value, _)| value.is_arbitrary);
        let outputs =
            self.outputs.iter().zip(&call.outputs).map(|(output, &term)| (output.variable, term));
        inputs.map(|(value, &input)| (value.head, input)).chain(outputs).collect()
    }

    /// A guess about these outputs, stated for each case of the first that is a choice.
    fn of_actuals(&self, terms: &Terms, guess: Term, actuals: &[Term], splits: u32) -> Term {
        let choice = actuals.iter().find_map(|&actual| terms.operands_of(Op::Ite, actual));
        let Some([condition, ..]) = choice.filter(|_| splits > 0 && terms.op(guess) == Op::Eq)
        else {
            let variables = self.outputs.iter().map(|output| output.variable);
            return terms.substitute(guess, &mut variables.zip(actuals.iter().copied()).collect());
        };
        let [then, otherwise] = [1, 2].map(|arm| {
            let pick = |&actual: &Term| {
                let arms = terms.operands_of(Op::Ite, actual).filter(|arms| arms[0] == condition);
                arms.map_or(actual, |arms| arms[arm])
            };
            self.of_actuals(terms, guess, &actuals.iter().map(pick).collect::<Vec<_>>(), splits - 1)
        });
        terms.ite(condition, then, otherwise)
    }

    fn guesses(&self, terms: &Terms, instance: &Instance, words: &Vocabulary) -> Vec<Term> {
        let mut guesses = self.callers_comparisons(terms, instance, words.comparisons);
        let numbers =
            self.outputs.iter().filter(|output| output.ty.and_then(Scalar::int).is_some());
        for &Output { variable, ty, .. } in numbers.take(limits::INVARIANT_VARIABLES) {
            let inputs =
                words.moving.iter().map(|value| value.head).chain(words.fixed.iter().copied());
            let inputs: Vec<Term> =
                inputs.filter(|&input| terms.sort(input) == terms.sort(variable)).collect();
            let constants = words.constants.iter().map(|&constant| terms.like(variable, constant));
            for bound in inputs.iter().copied().chain(constants) {
                guesses.extend([
                    at_most(terms, ty, variable, bound),
                    at_most(terms, ty, bound, variable),
                ]);
            }
            for (position, &input) in inputs.iter().enumerate().take(limits::PAIRED_COMPARISONS) {
                guesses.extend(
                    inputs[..=position]
                        .iter()
                        .map(|&other| terms.eq(variable, terms.add(other, input))),
                );
            }
        }
        guesses
    }

    /// What the caller asks about the outermost call, as questions about any call.
    fn callers_comparisons(
        &self,
        terms: &Terms,
        instance: &Instance,
        comparisons: &[Term],
    ) -> Vec<Term> {
        let results = &self.uses[0].outputs;
        let inputs = instance
            .values
            .iter()
            .filter(|value| value.is_arbitrary && !terms.is_const(value.entry));
        let outputs =
            results.iter().zip(&self.outputs).map(|(&result, output)| (result, output.variable));
        let mut general = inputs.map(|value| (value.entry, value.head)).chain(outputs).collect();
        let is_about_results =
            |&&comparison: &&Term| instance.mentions_only(terms, comparison, results);
        let own = comparisons.iter().filter(is_about_results).take(limits::INVARIANT_VARIABLES);
        let own = own.map(|&comparison| terms.substitute(comparison, &mut general));
        own.flat_map(|comparison| [comparison, terms.not(comparison)]).collect()
    }
}
