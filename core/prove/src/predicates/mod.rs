//! Predicate abstraction, refined by counterexamples.
//!
//! A state is known only by which of a few *predicates* hold in it. `graph` explores such states.
//! If it meets no failure, the states at the loop heads are invariants. If it does, `path` asks
//! whether a real run goes that way. If none does, `interpolants` says why, point by point, and
//! those reasons are the next predicates. This need not end: there may always be a longer path.

mod boolean;
mod graph;
mod interpolants;
mod path;

use crate::automaton::Automaton;
use crate::claims::conjuncts;
use crate::subject::{Outcome, Subject};
use crate::{bounded, failure, limits};
use graph::{Abstraction, Graph};
use path::PathFormula;
use stepcheck_c::ir::CheckKind;
use stepcheck_protocol::proofs::{self, Counterexample, Method, Obstacle, Refinement, Round};
use stepcheck_protocol::{Budget, Span};
use stepcheck_solver::Term;
use stepcheck_system::System;

struct Refiner<'a> {
    automaton: &'a Automaton,
    abstraction: Abstraction<'a>,
    /// Only a lesson has any.
    rounds: Option<Vec<Round>>,
    budget: &'a Budget,
}

enum Ending {
    Safe(Graph),
    Feasible(Box<PathFormula>),
}

/// `refines` says whether predicates may be added to the user's.
pub fn run(
    subject: &Subject,
    refines: bool,
    is_lesson: bool,
    budget: &Budget,
) -> (Refinement, Outcome) {
    let automaton = match subject.automaton() {
        Ok(automaton) => automaton,
        Err(obstacle) => return (Refinement::default(), Err(obstacle)),
    };
    let (mut refiner, mut unreadable) = (Refiner::new(automaton, is_lesson, budget), Vec::new());
    for (at, predicate) in (0..).zip(&subject.program.claims.predicates) {
        match predicate {
            Ok(conditions) => automaton
                .meanings(conditions)
                .into_iter()
                .for_each(|each| refiner.abstraction.add(each, true)),
            Err(error) => unreadable.push((at, error.clone())),
        }
    }
    let most = if refines { limits::REFINEMENTS[usize::from(!is_lesson)] } else { 0 };
    let outcome = refiner.refine(most).and_then(|ending| match ending {
        Ending::Safe(graph) => {
            let graph = refiner.with_fewest_predicates(graph);
            subject.prove(
                Method::Predicates,
                refiner.abstraction.invariants(&graph, subject.system(budget)?),
                0,
                budget,
            )
        }
        Ending::Feasible(path) => {
            match failure::replay(subject, path.witness(automaton, budget), budget.deadline()) {
                Some(run) => Ok(run),
                None => {
                    bounded::failure_or(subject, path.length() as u32, Obstacle::Undecided, budget)
                }
            }
        }
    });
    let Refiner { abstraction, rounds, .. } = refiner;
    let block = |block: &crate::automaton::Block| proofs::Block {
        from: block.from as u32,
        to: block.to as u32,
        statements: block.statements(automaton),
    };
    let work = Refinement {
        predicates: abstraction
            .predicates
            .iter()
            .map(|&predicate| automaton.show(predicate))
            .collect(),
        unreadable,
        blocks: abstraction.blocks.iter().map(block).collect(),
        rounds: rounds.unwrap_or_default(),
    };
    (work, outcome)
}

/// Invariants for `system` that rule out the checks which are `claimed`, if refinement finds any.
/// They are only suggestions.
pub fn suggest_invariants(
    system: &System,
    claimed: &dyn Fn(CheckKind, Span) -> bool,
    budget: &Budget,
) -> Option<Vec<Vec<Term>>> {
    let automaton = Automaton::new(&system.walker, "", claimed).ok()?;
    let mut refiner = Refiner::new(&automaton, false, budget);
    let Ending::Safe(graph) = refiner.refine(limits::REFINEMENTS[1]).ok()? else { return None };
    let graph = refiner.with_fewest_predicates(graph);
    Some(refiner.abstraction.invariants(&graph, system))
}

impl<'a> Refiner<'a> {
    fn new(automaton: &'a Automaton, is_lesson: bool, budget: &'a Budget) -> Self {
        Self {
            automaton,
            abstraction: Abstraction::new(automaton),
            rounds: is_lesson.then(Vec::new),
            budget,
        }
    }

    fn refine(&mut self, most: u32) -> Result<Ending, Obstacle> {
        let (automaton, terms) = (self.automaton, self.automaton.terms());
        let most_nodes = limits::GRAPH_NODES[usize::from(self.rounds.is_none())];
        for refinements in 0.. {
            let used = Vec::from_iter(0..self.abstraction.predicates.len());
            // Once it has refined, a graph that outgrows its limit is one more sign that this will not end.
            let too_long = |obstacle| match obstacle {
                Obstacle::TooBig if refinements > 1 => Obstacle::KeepsRefining { refinements },
                other => other,
            };
            let graph =
                self.abstraction.explore(&used, most_nodes, self.budget).map_err(too_long)?;
            if let Some(rounds) = &mut self.rounds {
                let program = boolean::program(
                    &mut self.abstraction,
                    &self.budget.afresh(limits::LESSON_WORK / 4),
                );
                rounds.push(Round {
                    program: program.unwrap_or_default(),
                    ..self.abstraction.shown(&graph)
                });
            }
            let Some(nodes) = graph.counterexample() else { return Ok(Ending::Safe(graph)) };
            let blocks: Vec<_> = nodes
                .iter()
                .filter_map(|&node| graph.nodes[node].parent)
                .map(|(_, block)| self.abstraction.blocks[block].clone())
                .collect();
            let path = PathFormula::new(automaton, &blocks, self.rounds.is_some(), self.budget)
                .map_err(too_long)?;
            let is_spurious = path.is_spurious();
            let found = (is_spurious && refinements < most).then(|| {
                interpolants::along(
                    automaton,
                    &blocks,
                    &self.abstraction.predicates,
                    refinements % 2 == 0,
                    self.budget,
                )
            });
            if let Some(round) = self.rounds.iter_mut().flatten().last() {
                round.counterexample = Some(Counterexample {
                    path: nodes.iter().map(|&node| node as u32).collect(),
                    formula: path.shown(terms),
                    is_spurious,
                    interpolants: found
                        .iter()
                        .flatten()
                        .flatten()
                        .map(|&each| automaton.show(each))
                        .collect(),
                });
            }
            let Some(found) = found else {
                return match most {
                    _ if !is_spurious => Ok(Ending::Feasible(path.into())),
                    0 => Err(Obstacle::Spurious),
                    _ => Err(Obstacle::KeepsRefining { refinements }),
                };
            };
            for interpolant in found.map_err(too_long)? {
                conjuncts(terms, interpolant)
                    .into_iter()
                    .for_each(|predicate| self.abstraction.add(predicate, false));
            }
            if self.abstraction.predicates.len() == used.len() {
                break;
            }
        }
        Err(Obstacle::Undecided)
    }

    /// A graph that is still safe, without the predicates that only earlier counterexamples needed.
    fn with_fewest_predicates(&mut self, mut graph: Graph) -> Graph {
        let budget = self.budget.afresh(self.budget.spent() + limits::POLISH_WORK);
        let mut used = Vec::from_iter(0..self.abstraction.predicates.len());
        for spare in used.clone() {
            let fewer: Vec<_> = used.iter().copied().filter(|&each| each != spare).collect();
            let smaller = self.abstraction.explore(&fewer, limits::GRAPH_NODES[1], &budget);
            if let Some(smaller) = smaller.ok().filter(|smaller| smaller.counterexample().is_none())
            {
                (graph, used) = (smaller, fewer);
            }
        }
        graph
    }
}
