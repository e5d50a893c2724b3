//! Improving a model by soft constraints: each is kept if it can hold with those before it.

use crate::oracle::Oracle;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Op, Sort, Term};

type Ask = fn(&mut Oracle, &[Term], &Budget) -> Result<Option<Model>, Stop>;

/// A model, and the constraints that have been kept so far.
pub struct SoftConstraints<'a, 'o, 'w> {
    pub oracle: &'a mut Oracle<'o, 'w>,
    pub budget: &'a Budget,
    pub goals: Vec<Term>,
    pub model: Model,
    pub is_changed: bool,
}

impl SoftConstraints<'_, '_, '_> {
    pub fn prefer(&mut self, constraint: Term) -> bool {
        self.prefer_with(constraint, |oracle, goals, budget| oracle.satisfy(goals, budget))
    }

    /// For a constraint that bounds every input, and so may make a far smaller formula.
    pub fn prefer_by_narrowing(&mut self, constraint: Term) -> bool {
        self.prefer_with(constraint, |oracle, goals, budget| {
            oracle.ask(oracle.terms.all(goals.iter().copied()), budget)
        })
    }

    fn prefer_with(&mut self, constraint: Term, ask: Ask) -> bool {
        self.goals.push(constraint);
        if self.model.evaluator(&self.oracle.terms).holds(constraint) {
            return true;
        }
        let mut found = self.zeroed(constraint);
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

    /// The model with the numbers that break a constraint set to zero, if that meets every goal.
    fn zeroed(&self, constraint: Term) -> Option<Model> {
        let terms = &*self.oracle.terms;
        let (mut values, mut model) = (self.model.evaluator(terms), self.model.clone());
        let broken = terms.subterms_until([constraint], |term| {
            terms.sort(term) != Sort::Bool || values.holds(term)
        });
        let tests = broken.into_iter().filter(|&term| terms.op(term) != Op::And);
        for variable in terms.variables(tests) {
            model.scalars.remove(&variable);
        }
        let mut values = model.evaluator(terms);
        self.goals.iter().rev().all(|&goal| values.holds(goal)).then_some(model)
    }
}
