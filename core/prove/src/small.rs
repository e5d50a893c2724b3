//! Solutions with small numbers, which a reader can check by hand.

use crate::limits;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_solver::{Model, Op, Sort, Term, Terms};
use stepcheck_symex::{Draw, Symex};

/// A solution of some conditions, and the wishes that have been granted so far.
pub struct Solution<'a, 't> {
    terms: &'t Terms,
    decider: &'a mut Decider<'t>,
    conditions: Vec<Term>,
    pub model: Model,
    budget: Budget,
}

impl<'a, 't> Solution<'a, 't> {
    pub fn new(
        terms: &'t Terms,
        decider: &'a mut Decider<'t>,
        conditions: &[Term],
        model: Model,
        budget: &Budget,
    ) -> Self {
        Self {
            terms,
            decider,
            conditions: conditions.to_vec(),
            model,
            budget: budget.afresh(limits::POLISH_WORK),
        }
    }

    /// Keeps `wish` if it can hold with all before it.
    pub fn prefer(&mut self, wish: Term) -> bool {
        self.conditions.push(wish);
        if self.model.evaluator(self.terms).holds(wish) {
            return true;
        }
        let share = self.budget.portion(limits::POLISH_WORK / 3);
        let found = self.decider.check(&self.conditions, &share).model();
        found.map(|found| self.model = found).or_else(|| self.conditions.pop().and(None)).is_some()
    }

    /// With every variable and every element that is read as small as can be, and natural if possible.
    pub fn with_small_numbers(mut self) -> Model {
        let (terms, mut numbers) =
            (self.terms, self.terms.subterms(self.conditions.iter().copied()));
        numbers.retain(|&term| {
            matches!(terms.op(term), Op::Var(_) | Op::Select)
                && matches!(terms.sort(term), Sort::Int | Sort::Bits(8..=32))
        });
        let within = |term, low, high| {
            terms.and(terms.le(terms.like(term, low), term), terms.le(term, terms.like(term, high)))
        };
        let all_within =
            |(low, high)| terms.all(numbers.iter().map(|&term| within(term, low, high)));
        if ![(0, 3), (-3, 5), (-12, 12)].into_iter().any(|range| self.prefer(all_within(range))) {
            numbers.iter().take(12).for_each(|&term| {
                _ = self.prefer(within(term, -3, 5)) || self.prefer(within(term, -120, 120))
            });
        }
        self.model
    }

    /// With the program's inputs as ordinary as can be.
    pub fn with_ordinary_inputs(mut self, symex: &Symex, draws: &[Draw]) -> Model {
        self.prefer(symex.reads_succeed(draws));
        self.prefer(symex.arrays_are_long(draws));
        let is_callers = |draw: &&Draw| {
            matches!(draw, Draw::Value { origin: stepcheck_c::ir::Origin::Outside { .. }, .. })
        };
        let (sizes, numbers): (Vec<_>, Vec<_>) = draws.iter().partition(is_callers);
        for (own, limits) in
            [(sizes, &[4 * ORDINARY_INPUT][..]), (numbers, &[2, 9, 200, ORDINARY_INPUT])]
        {
            let own: Vec<Draw> = own.into_iter().cloned().collect();
            limits.iter().any(|&limit| self.prefer(symex.terms.all(symex.smallness(&own, limit))));
        }
        self.model
    }
}
