//! Improving a model one wish at a time, keeping each that can be granted with those before it.

use crate::oracle::Oracle;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Op, Sort, Term};

type Ask = fn(&mut Oracle, &[Term], &Budget) -> Result<Option<Model>, Stop>;

/// A model, and what has been wished of it and granted so far.
pub struct Wishes<'a, 'o, 'w> {
    pub oracle: &'a mut Oracle<'o, 'w>,
    pub budget: &'a Budget,
    pub goals: Vec<Term>,
    pub model: Model,
    pub is_changed: bool,
}

impl Wishes<'_, '_, '_> {
    pub fn grant(&mut self, wish: Term) -> bool {
        self.grant_with(wish, |oracle, goals, budget| oracle.satisfy(goals, budget))
    }

    /// For a wish that bounds every input, and so may make a far smaller formula.
    pub fn grant_by_narrowing(&mut self, wish: Term) -> bool {
        self.grant_with(wish, |oracle, goals, budget| {
            oracle.ask(oracle.terms.all(goals.iter().copied()), budget)
        })
    }

    fn grant_with(&mut self, wish: Term, ask: Ask) -> bool {
        self.goals.push(wish);
        if self.model.evaluator(&self.oracle.terms).holds(wish) {
            return true;
        }
        let mut found = self.zeroed(wish);
        if found.is_none() && self.budget.left() > 0 {
            found = ask(self.oracle, &self.goals, self.budget).ok().flatten();
        }
        let Some(found) = found else {
            self.goals.pop();
            return false;
        };
        (self.model, self.is_changed) = (found, true);
        true
    }

    /// The model with the numbers that break a wish set to zero, if that meets every goal.
    fn zeroed(&self, wish: Term) -> Option<Model> {
        let terms = &*self.oracle.terms;
        let (mut values, mut model) = (self.model.evaluator(terms), self.model.clone());
        let broken = terms
            .subterms_until([wish], |term| terms.sort(term) != Sort::Bool || values.holds(term));
        let tests = broken.into_iter().filter(|&term| terms.op(term) != Op::And);
        for variable in terms.variables(tests) {
            model.scalars.remove(&variable);
        }
        let mut values = model.evaluator(terms);
        self.goals.iter().rev().all(|&goal| values.holds(goal)).then_some(model)
    }
}
