//! k-induction on the assertions alone.
//!
//! The *base case* says that no assertion fails in the first k rounds. The *step* says that from
//! any state at all, k rounds without a failure are followed by one more. A run that breaks the step
//! is a *counterexample to induction*. It may start in a state that no real run is ever in, and a
//! larger k, or an invariant, may then rule it out.

use crate::automaton::{Automaton, Names, Symbolic};
use crate::small::Solution;
use crate::subject::{Outcome, Subject, obstacle};
use crate::{bounded, limits};
use std::collections::BTreeMap;
use stepcheck_linear::{self as linear, Decider};
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{Induction, InductionCase, Method, Obstacle};
use stepcheck_solver::{Model, Term};

/// All runs from one node: for each number of rounds, the loop heads and failures that they are at.
struct Unrolling(Vec<BTreeMap<usize, Symbolic>>);

struct Prover<'a> {
    automaton: &'a Automaton,
    decider: Decider<'a>,
    names: Names,
    budget: &'a Budget,
}

pub fn run(subject: &Subject, is_lesson: bool, budget: &Budget) -> (Induction, Outcome) {
    let mut work = Induction::default();
    let outcome = subject.automaton().and_then(|automaton| {
        let mut prover = Prover {
            automaton,
            decider: Decider::new(automaton.terms()),
            names: automaton.names.clone(),
            budget,
        };
        work.variables = prover.shown().map(|var| automaton.name(var)).collect();
        let from = |node| Unrolling(vec![[(node, Symbolic::default())].into()]);
        let mut start = [from(Automaton::START)];
        let mut anywhere: Vec<_> = automaton.heads().map(|(node, _)| from(node)).collect();
        let deepest = limits::DEEPEST_K[usize::from(!is_lesson)];
        for k in 1..=deepest {
            work.cases.push(prover.case(k, false, &mut start));
            budget.spend(0).map_err(obstacle)?;
            if !work.cases.last().and_then(|base| base.holds).ok_or(Obstacle::Undecided)? {
                return bounded::failure_or(subject, k + 1, Obstacle::Undecided, budget);
            }
            work.cases.push(prover.case(k, true, &mut anywhere));
            budget.spend(0).map_err(obstacle)?;
            if work.cases.last().and_then(|step| step.holds).ok_or(Obstacle::Undecided)? {
                let none = vec![Vec::new(); subject.system(budget)?.locations.len()];
                return subject.prove(Method::Induction, none, k, budget);
            }
        }
        Err(Obstacle::NotKInductive { k: deepest })
    });
    (work, outcome)
}

impl<'a> Prover<'a> {
    fn shown(&self) -> impl Iterator<Item = &'a crate::automaton::Variable> + use<'a> {
        let automaton = self.automaton;
        automaton.vars.iter().filter(|var| {
            var.is_shown
                && automaton.heads().any(|(node, _)| automaton.nodes[node].live.contains(&var.term))
        })
    }

    /// That a run is at a failure, or else at a loop head.
    fn is_at(&self, states: &BTreeMap<usize, Symbolic>, is_failure: bool) -> Term {
        let (terms, states) = (self.automaton.terms(), states.iter());
        let chosen = states.filter(|&(&node, _)| self.automaton.is_failure(node) == is_failure);
        terms.any(chosen.map(|(_, state)| terms.all(state.path_condition())))
    }

    /// Either case takes k + 1 moves: the base case's first is from the start to a loop head.
    fn case(&mut self, k: u32, is_step: bool, origins: &mut [Unrolling]) -> InductionCase {
        let (terms, moves) = (self.automaton.terms(), k as usize + 1);
        let mut case =
            InductionCase { k, is_step, holds: Some(true), states: Vec::new(), failing: None };
        for unrolling in origins.iter_mut() {
            while unrolling.0.len() <= moves {
                unrolling.0.push(
                    self.automaton.round(&unrolling.0[unrolling.0.len() - 1], &mut self.names),
                );
            }
            let first = if is_step || k > 1 { moves } else { 1 };
            let fails =
                terms.any(unrolling.0[first..=moves].iter().map(|states| self.is_at(states, true)));
            match self.decider.check(&[fails], self.budget) {
                linear::Outcome::Unsat(_) => {}
                linear::Outcome::Unknown(_) => case.holds = None,
                linear::Outcome::Sat(model) => {
                    self.illustrate(&mut case, unrolling, fails, model);
                    return InductionCase { holds: Some(false), ..case };
                }
            }
        }
        // As long a run as there is, for an example.
        let last = if is_step { moves } else { k as usize };
        let runs = (1..=last)
            .rev()
            .flat_map(|length| origins.iter().map(move |unrolling| (unrolling, length)));
        for (unrolling, length) in runs {
            let gets_there = self.is_at(&unrolling.0[length], false);
            if let Some(model) =
                self.decider.check(&[gets_there], &self.budget.afresh(limits::POLISH_WORK)).model()
            {
                self.illustrate(
                    &mut case,
                    &Unrolling(unrolling.0[..=length].to_vec()),
                    gets_there,
                    model,
                );
                break;
            }
        }
        case
    }

    fn illustrate(
        &mut self,
        case: &mut InductionCase,
        unrolling: &Unrolling,
        condition: Term,
        model: Model,
    ) {
        let (automaton, terms) = (self.automaton, self.automaton.terms());
        let model = Solution::new(terms, &mut self.decider, &[condition], model, self.budget)
            .with_small_numbers();
        let mut values = model.evaluator(terms);
        for states in &unrolling.0 {
            let Some((&node, state)) =
                states.iter().find(|(_, state)| values.holds(terms.all(state.path_condition())))
            else {
                break;
            };
            if automaton.is_failure(node) {
                case.failing = Some(automaton.span(node));
            } else if automaton.nodes[node].head.is_some() {
                let text = |var: &crate::automaton::Variable| match automaton.nodes[node]
                    .live
                    .contains(&var.term)
                {
                    true => automaton.value_text(
                        var,
                        state.value(var.term),
                        &mut values,
                        limits::ELEMENTS_SHOWN / 2,
                    ),
                    false => String::new(),
                };
                case.states.push((node as u32, self.shown().map(text).collect()));
            }
        }
    }
}
