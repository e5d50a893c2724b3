//! Asks the solver for runs that random inputs would not hit on.
//!
//! A *lasso* comes back to a state that it was in before. A *drift* makes the same change twice in
//! a row, and is still going after a few rounds more; many recurrent sets hold such a run.

use super::Subject;
use super::recurrence::imitation;
use super::samples::{Recipe, Sampler};
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Op, Sort, Term};
use stepcheck_system::{Cycle, LocationId, System, Unrolling};

pub struct Seeker<'s> {
    subject: &'s Subject,
    unrolling: Unrolling<'s>,
    decider: Decider<'s>,
    /// The cycles from which a run may never get away.
    open: &'s [Cycle],
}

impl<'s> Seeker<'s> {
    pub fn new(subject: &'s Subject, open: &'s [Cycle]) -> Self {
        let system = &subject.system;
        Self {
            subject,
            unrolling: Unrolling::new(system, LocationId::START),
            decider: Decider::new(system.terms()),
            open,
        }
    }

    fn system(&self) -> &'s System {
        &self.subject.system
    }

    pub fn deepen(&mut self, budget: &Budget) {
        let system = self.system();
        let before = system.terms().count();
        self.unrolling.extend(|_| true, |id| system.is_exact(id));
        _ = budget.spend(system.terms().count() - before);
    }

    /// The locations that a run may be at both at `step` and at the last one, and when.
    fn returns(&self, step: usize) -> Vec<(LocationId, Term)> {
        let (earlier, terms) = (self.unrolling.reached(step), self.system().terms());
        let last = self
            .unrolling
            .reached(self.unrolling.depth())
            .into_iter()
            .filter(|visit| self.open.iter().any(|cycle| cycle.contains(visit.0)));
        last.filter_map(|(id, now)| {
            Some((id, terms.and(now, earlier.iter().find(|visit| visit.0 == id)?.1)))
        })
        .collect()
    }

    fn recipe(&self, model: &Model, from: usize, sampler: &mut Sampler, budget: &Budget) -> Recipe {
        let prefix = self.unrolling.choices(model, self.unrolling.depth());
        let recipe = Recipe { prefix, policy: sampler.policy(self.system()) };
        Recipe { policy: imitation(self.system(), &recipe, from, budget), ..recipe }
    }

    /// A run whose last state is an earlier one, as far as scalars and the elements read go.
    pub fn lasso(&mut self, sampler: &mut Sampler, budget: &Budget) -> Option<Recipe> {
        let (system, terms, depth) = (self.system(), self.system().terms(), self.unrolling.depth());
        let mut closings = Vec::new();
        for step in 1..depth {
            for (id, both) in self.returns(step) {
                let scalars =
                    system[id].vars.iter().filter(|var| var.ty.is_some()).map(|var| var.term);
                let features = self.subject.vocabularies[id].features.iter().copied();
                let reads = features.filter(|&feature| {
                    terms.subterms([feature]).iter().any(|&term| terms.op(term) == Op::Select)
                });
                let same = scalars.chain(reads).map(|term| {
                    terms.eq(self.unrolling.at(step, id, term), self.unrolling.at(depth, id, term))
                });
                closings.push((step, terms.and(both, terms.all(same))));
            }
        }
        let model = self
            .decider
            .check(&[terms.any(closings.iter().map(|closing| closing.1))], budget)
            .model()?;
        let from = closings.iter().rfind(|closing| model.evaluator(terms).holds(closing.1))?.0;
        Some(self.recipe(&model, from, sampler, budget))
    }

    /// A run that is still going, in which no test has come any nearer to changing its outcome
    /// over the last `period` steps, nor over the `period` before.
    pub fn drift(
        &mut self,
        period: usize,
        sampler: &mut Sampler,
        budget: &Budget,
    ) -> Option<Recipe> {
        let (terms, depth) = (self.system().terms(), self.unrolling.depth());
        let from = depth.checked_sub(2 * period).filter(|&from| from > 0)?;
        let (middle, mut options) = (self.returns(depth - period), Vec::new());
        for (id, both) in self.returns(from) {
            let Some(&(_, between)) = middle.iter().find(|visit| visit.0 == id) else { continue };
            let mut conditions = vec![both, between];
            for &test in &self.subject.vocabularies[id].tests {
                let node = terms.node(test);
                let [left, right] = [0, 1]
                    .map(|at| terms.convert(node.operands[at], node.op != Op::Ult, Sort::Int));
                let [first, second, third] = [from, depth - period, depth]
                    .map(|step| self.unrolling.at(step, id, terms.sub(left, right)));
                let (early, late, zero) =
                    (terms.sub(second, first), terms.sub(third, second), terms.int(0));
                let rises = terms.all([
                    terms.le(zero, first),
                    terms.le(zero, early),
                    terms.le(early, late),
                ]);
                let falls = terms.all([
                    terms.le(first, zero),
                    terms.le(early, zero),
                    terms.le(late, early),
                ]);
                conditions.push(terms.or(rises, falls));
            }
            options.push(terms.all(conditions));
        }
        let model = self.decider.check(&[terms.any(options)], budget).model()?;
        Some(self.recipe(&model, depth - period, sampler, budget))
    }

    /// For each bound that a loop leaves alone, as it does `n` in `i <= n`: that it is the last
    /// value of its type, so that no counter gets past it.
    pub fn extremes(&self) -> Vec<(LocationId, Term)> {
        let (system, terms, mut extremes) = (self.system(), self.system().terms(), Vec::new());
        for cycle in self.open {
            for &test in &self.subject.vocabularies[cycle.head].tests {
                let (node, width) = (terms.node(test), terms.width(terms.node(test).operands[0]));
                if !matches!(node.op, Op::Lt | Op::Ult) || width == 0 {
                    continue;
                }
                let least: u128 = if node.op == Op::Lt { 1 << (width - 1) } else { 0 };
                for (bound, end) in node.operands.into_iter().zip([least.wrapping_sub(1), least]) {
                    let is_fixed = |edge| system.after(edge, bound) == bound;
                    if !terms.is_const(bound) && system.edges_within(&cycle.members).all(is_fixed) {
                        extremes.push((cycle.head, terms.eq(bound, terms.bits(width, end))));
                    }
                }
            }
        }
        extremes
    }

    /// A run whose last state meets one of the goals, which is then struck out.
    pub fn reach_one(
        &mut self,
        goals: &mut Vec<(LocationId, Term)>,
        sampler: &mut Sampler,
        budget: &Budget,
    ) -> Option<Recipe> {
        let depth = self.unrolling.depth();
        let (reached, mut found) = (self.unrolling.reached(depth), None);
        let at = goals.iter().position(|&(id, goal)| {
            let Some(&(_, is_there)) = reached.iter().find(|visit| visit.0 == id) else {
                return false;
            };
            found =
                self.decider.check(&[is_there, self.unrolling.at(depth, id, goal)], budget).model();
            found.is_some()
        })?;
        goals.remove(at);
        Some(self.recipe(&found?, depth, sampler, budget))
    }

    /// Any run that is still going, with inputs near random values where it can have them.
    pub fn survivor(&mut self, sampler: &mut Sampler, budget: &Budget) -> Option<Recipe> {
        let (system, terms, depth) = (self.system(), self.system().terms(), self.unrolling.depth());
        let mut assumptions = vec![terms.any(self.returns(depth).into_iter().map(|visit| visit.1))];
        for &input in &system[LocationId::START].inputs {
            if matches!(terms.sort(input), Sort::Int | Sort::Bits(_))
                && input != system.input_length
            {
                let (copy, wished) = (
                    self.unrolling.at(0, LocationId::START, input),
                    terms.like(input, sampler.number(terms.width(input))),
                );
                assumptions.push(terms.eq(copy, wished));
            }
        }
        loop {
            match self.decider.check(&assumptions, budget) {
                stepcheck_linear::Outcome::Unsat(core) => {
                    let wishes: Vec<_> = core.into_iter().filter(|&at| at > 0).collect();
                    assumptions.remove(sampler.random().choice(wishes)?);
                }
                outcome => return Some(self.recipe(&outcome.model()?, depth - 1, sampler, budget)),
            }
        }
    }
}
