//! Judges a recurrent set, which the student gives at the head of one loop only.

use super::Case;
use super::meaning::Meaning;
use crate::prove::{Recipe, Recurrence, Sampler, Subject, carry_through, reach};
use std::collections::BTreeMap;
use stepcheck_check::{Policy, RecurrentSet, check_closed, check_divergence, escape};
use stepcheck_protocol::loops::Judgement;
use stepcheck_solver::{Model, Term};
use stepcheck_system::{LocationId, Run};

/// How far from the start the solver looks for the set, and how far how many random runs do.
const STEM_STEPS: usize = 24;
const SAMPLED_STEPS: usize = 20_000;
const SAMPLES: usize = 24;
/// Policies tried for the arbitrary values within a recurrent set.
const POLICIES: usize = 24;
/// Steps of the inner loops that are unwound, and that a counterexample is followed for.
const UNWOUND_STEPS: usize = 12;
const FOLLOWED_STEPS: usize = 2_000;

type Conditions = BTreeMap<LocationId, Term>;

impl Case<'_> {
    fn condition(&self, meaning: &Meaning) -> Result<Term, Judgement> {
        let parts: Result<Vec<_>, _> = self.parts.iter().map(|part| meaning.truth(part)).collect();
        Ok(self.whole.terms().all(parts?))
    }

    /// With the stem and the choices of the page's proof, and its sets at the other loops.
    pub(super) fn recurrent_set_beside(&self, own: &Recurrence) -> Result<Judgement, Judgement> {
        let mut set = own.set.clone();
        let is_about_this_loop = set.conditions.contains_key(&self.head)
            && set.conditions.keys().all(|id| *id == self.head || self.inner.contains(id));
        for meaning in [&self.wrapping, &self.exact].into_iter().filter(|_| is_about_this_loop) {
            set.conditions.insert(self.head, self.condition(meaning)?);
            if let Some(proof) = self.entered_by(own.stem.clone(), &set) {
                return Ok(proof);
            }
        }
        Ok(Judgement::Undecided)
    }

    pub(super) fn recurrent_set(&self) -> Result<Judgement, Judgement> {
        let condition = self.condition(&self.exact)?;
        let (system, subject) = (self.whole, Subject::unsliced(self.whole.clone()));
        let (mut sampler, mut refutation) = (Sampler::new(&subject.vocabularies), None);
        let mut within = self.inner.iter().chain([&self.head]);
        let has_choices = within.any(|&id| !Policy::choices(system, id).is_empty());
        for _ in 0..if has_choices { POLICIES } else { 1 } {
            sampler.widen();
            let policy = sampler.policy(system);
            let carried =
                carry_through(&subject, self.head, condition, &self.inner, &policy, self.budget);
            let unwound =
                (!self.inner.is_empty()).then(|| self.unwound(condition, &policy, Term::FALSE));
            for conditions in carried.into_iter().chain(unwound) {
                let set = RecurrentSet { conditions, policy: policy.clone() };
                if check_closed(system, &set, self.budget).is_ok() {
                    return Ok(self.entered(&set, &mut sampler));
                }
            }
            refutation = refutation.or_else(|| self.way_out(condition, &policy));
        }
        Ok(refutation.unwrap_or(Judgement::Undecided))
    }

    /// At each inner loop, the states that come back to the head within the set in a few steps
    /// (the weakest precondition). `otherwise` is taken to hold of those that need more steps.
    fn unwound(&self, condition: Term, policy: &Policy, otherwise: Term) -> Conditions {
        let (system, terms) = (self.whole, self.whole.terms());
        let inner = self.inner.iter().map(|&id| (id, otherwise));
        let mut conditions: Conditions = inner.chain([(self.head, condition)]).collect();
        for _ in 0..UNWOUND_STEPS {
            let earlier = |&id: &LocationId| {
                let own = policy.0.iter().filter(|(key, _)| key.0 == id);
                let mut chosen = own.map(|(key, &value)| (key.1, value)).collect();
                let stays =
                    terms.substitute(terms.not(escape(system, id, &conditions)), &mut chosen);
                (id, if system.is_over(id, stays) { stays } else { otherwise })
            };
            let earlier: Vec<_> = self.inner.iter().map(earlier).collect();
            conditions.extend(earlier);
        }
        conditions
    }

    /// A state of the set whose round, when it is run, ends outside it.
    fn way_out(&self, condition: Term, policy: &Policy) -> Option<Judgement> {
        let (system, head) = (self.whole, self.head);
        let leaves = escape(system, head, &self.unwound(condition, policy, Term::TRUE));
        let start =
            self.small_model(system, head, &[condition, policy.is_obeyed(system, head), leaves]);
        let mut run = Run::new(system);
        (run.at, run.values) = (head, start.model()?);
        let state = self.state(system, head, &run.values);
        for _ in 0..FOLLOWED_STEPS {
            policy.apply(&mut run);
            let is_within = |id| id == head || self.inner.contains(&id);
            let Some(edge) = run.next_edge().filter(|edge| is_within(edge.to)) else {
                return Some(Judgement::LeavesLoop { state });
            };
            run.follow(edge)?;
            if run.at == head {
                let next = self.state(system, head, &run.values);
                return (!run.evaluator().holds(condition))
                    .then_some(Judgement::LeavesSet { state, next });
            }
        }
        None
    }

    fn entered(&self, set: &RecurrentSet, sampler: &mut Sampler) -> Judgement {
        let (system, condition) = (self.whole, set.conditions[&self.head]);
        let (at_head, share) =
            ([(self.head, condition)].into(), self.budget.portion(self.budget.left() / 3));
        let stem = reach(system, &at_head, STEM_STEPS, &share);
        let Some(prefix) = stem.or_else(|| self.sampled_stem(condition, sampler)) else {
            return Judgement::NotReached;
        };
        self.entered_by(prefix, set).unwrap_or(Judgement::Undecided)
    }

    /// The proof, if the checker accepts the stem and the set, and the run then comes to the head.
    fn entered_by(&self, prefix: Vec<Model>, set: &RecurrentSet) -> Option<Judgement> {
        let (system, entry, mut state) = (self.whole, prefix.len(), None);
        check_divergence(system, &prefix, set, self.budget).ok()?;
        let steps = entry + if self.inner.is_empty() { 0 } else { FOLLOWED_STEPS };
        Recipe { prefix, policy: set.policy.clone() }.play(
            system,
            steps,
            self.budget,
            |step, run| {
                if step >= entry && run.at == self.head && state.is_none() {
                    state = Some(self.state(system, run.at, &run.values));
                }
            },
        );
        state.map(|state| Judgement::Recurs { state })
    }

    /// The way to a set that lies beyond a long loop.
    fn sampled_stem(&self, condition: Term, sampler: &mut Sampler) -> Option<Vec<Model>> {
        let (system, budget) = (self.whole, self.budget.portion(self.budget.left() / 2));
        (0..SAMPLES).find_map(|_| {
            let (recipe, mut run) = (sampler.recipe(system, &budget), Run::new(system));
            for step in 0..SAMPLED_STEPS {
                if run.at == self.head && run.evaluator().holds(condition) {
                    return Some(recipe.stem(system, step));
                }
                budget.spend(system[run.at].cost).ok()?;
                recipe.choose(step, &mut run);
                run.follow(run.next_edge()?)?;
            }
            None
        })
    }
}
