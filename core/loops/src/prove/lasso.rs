//! Asks the solver for runs that random inputs would not hit on.
//!
//! A *lasso* comes back to a state that it was in before. A *survivor* is merely still going.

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

    /// A run whose last state meets a goal.
    pub fn reach(
        &mut self,
        (id, goal): (LocationId, Term),
        sampler: &mut Sampler,
        budget: &Budget,
    ) -> Option<Recipe> {
        let depth = self.unrolling.depth();
        let (_, is_there) =
            self.unrolling.reached(depth).into_iter().find(|visit| visit.0 == id)?;
        let model = self.decider.check(&[is_there, self.unrolling.at(depth, id, goal)], budget);
        Some(self.recipe(&model.model()?, depth, sampler, budget))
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
