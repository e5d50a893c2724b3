//! Data abstraction: running the program on abstract values, such as "positive" or [0, 9].
//!
//! Each point gets the join of what its edges bring, and a point that has changed puts its
//! successors on the worklist. Signs and parities can grow only a few times. An interval could grow
//! for ever, so at a loop head it is *widened*. Once all is stable, *narrowing* wins back some of
//! what that gave up. The result holds on every run, but may allow more: then an alarm is false.

mod alarm;
mod environment;
mod value;

pub use environment::Environment;

use crate::automaton::{Automaton, Edge, Variable};
use crate::subject::{Outcome, Subject, obstacle};
use crate::{bounded, limits};
use std::collections::BTreeSet;
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{
    AbstractState, DataDeed, DataFlow, DataStep, Domain, Method, Obstacle,
};
use stepcheck_solver::Term;
use stepcheck_symex::Part;
use stepcheck_system::System;
use value::Value;

pub struct Analysis<'a> {
    automaton: &'a Automaton,
    domain: Domain,
    numbers: Vec<&'a Variable>,
    /// `None` is ⊥.
    states: Vec<Option<Environment>>,
    worklist: BTreeSet<usize>,
    /// Only a lesson has any.
    steps: Option<Vec<DataStep>>,
}

pub fn run(
    subject: &Subject,
    domain: Domain,
    widens: bool,
    is_lesson: bool,
    budget: &Budget,
) -> (DataFlow, Outcome) {
    let mut analysis = match subject.automaton() {
        Ok(automaton) => Analysis::new(automaton, domain, is_lesson),
        Err(obstacle) => return (DataFlow::default(), Err(obstacle)),
    };
    let outcome =
        analysis.solve(widens, budget).and_then(|()| match analysis.judge(subject, budget) {
            true => {
                subject.prove(Method::Data, analysis.invariants(subject.system(budget)?), 0, budget)
            }
            false => bounded::failure_or(subject, 2, Obstacle::Alarm, budget),
        });
    let variables = analysis.shown().map(|var| analysis.automaton.name(var)).collect();
    (DataFlow { variables, steps: analysis.steps.unwrap_or_default() }, outcome)
}

impl<'a> Analysis<'a> {
    pub fn new(automaton: &'a Automaton, domain: Domain, is_lesson: bool) -> Self {
        let numbers = automaton.vars.iter().filter(|var| var.signedness().is_some()).collect();
        let states = vec![None; automaton.nodes.len()];
        Self {
            automaton,
            domain,
            numbers,
            states,
            worklist: BTreeSet::new(),
            steps: is_lesson.then(Vec::new),
        }
    }

    fn range(&self, var: Term) -> Value {
        let signed =
            self.numbers.iter().any(|each| each.term == var && each.signedness() == Some(true));
        Value::of_sort(self.automaton.terms().sort(var), signed)
    }

    /// What an edge brings to its target.
    fn transfer(&self, edge: &Edge) -> Option<Environment> {
        let terms = self.automaton.terms();
        let before = self.states[edge.from].clone()?.assume(terms, edge.test, true)?;
        let after = self.numbers.iter().filter_map(|var| {
            let update =
                edge.updates.iter().find(|update| update.0 == var.term).map(|update| update.1);
            let term = update.or(before.0.contains_key(&var.term).then_some(var.term))?;
            let value = before.view(terms, term, var.signedness()?);
            Some((var.term, value.in_domain(self.domain, self.range(var.term))))
        });
        Some(Environment(after.collect()))
    }

    pub fn solve(&mut self, widens: bool, budget: &Budget) -> Result<(), Obstacle> {
        let widens = widens && self.domain == Domain::Intervals;
        let parameters = self.automaton.shown_at(Automaton::START);
        let anything = parameters.filter(|var| var.signedness().is_some()).map(|var| {
            (var.term, self.range(var.term).in_domain(self.domain, self.range(var.term)))
        });
        self.states[Automaton::START] = Some(Environment(anything.collect()));
        self.changed(Automaton::START);
        self.note(Automaton::START, DataDeed::Start);
        let most = match (widens || self.domain != Domain::Intervals, &self.steps) {
            (false, Some(_)) => limits::CLIMBING_STEPS,
            (true, Some(_)) => limits::DATA_STEPS_SHOWN,
            (_, None) => limits::DATA_STEPS,
        };
        let mut is_narrowing = false;
        for _ in 0..most {
            budget.spend(1 + self.numbers.len() / 2).map_err(obstacle)?;
            if self.worklist.is_empty() && widens && !std::mem::replace(&mut is_narrowing, true) {
                let narrows = |&node: &usize| self.narrowed(node) != self.states[node];
                self.worklist =
                    self.automaton.heads().map(|(node, _)| node).filter(narrows).collect();
            }
            let Some(node) = self.worklist.pop_first() else { return Ok(()) };
            let (new, deed) = self.recompute(node, widens, is_narrowing);
            let is_stable = new == self.states[node];
            if !is_stable {
                self.states[node] = new;
                self.changed(node);
            }
            self.note(node, if is_stable { DataDeed::Stable } else { deed });
        }
        Err(if widens { Obstacle::TooBig } else { Obstacle::Climbs { steps: most as u32 } })
    }

    fn changed(&mut self, node: usize) {
        let successors = self.automaton.outgoing(node).map(|edge| edge.to);
        self.worklist.extend(successors.filter(|&next| !self.automaton.is_failure(next)));
    }

    fn incoming(&self, node: usize) -> impl Iterator<Item = (usize, Option<Environment>)> {
        self.automaton.nodes[node]
            .incoming
            .iter()
            .map(|&edge| (edge, self.transfer(&self.automaton.edges[edge])))
    }

    fn joined(&self, node: usize) -> Option<Environment> {
        self.incoming(node).map(|(_, brought)| brought).fold(None, Environment::join)
    }

    fn narrowed(&self, node: usize) -> Option<Environment> {
        let (old, smaller) = (self.states[node].as_ref()?, self.joined(node)?);
        Some(old.zip(&smaller, |var, old, smaller| old.narrow(smaller, self.range(var))))
    }

    fn recompute(
        &self,
        node: usize,
        widens: bool,
        is_narrowing: bool,
    ) -> (Option<Environment>, DataDeed) {
        let ways = self.incoming(node).filter(|(_, brought)| brought.is_some()).count();
        let (joined, deed) =
            (self.joined(node), if ways > 1 { DataDeed::Join } else { DataDeed::Flow });
        let Some(old) =
            self.states[node].as_ref().filter(|_| self.automaton.nodes[node].head.is_some())
        else {
            return (joined, deed);
        };
        if is_narrowing {
            return (self.narrowed(node), DataDeed::Narrow);
        }
        let grown = Environment::join(Some(old.clone()), joined);
        let widened = grown
            .as_ref()
            .map(|grown| old.zip(grown, |var, old, grown| old.widen(grown, self.range(var))));
        match widens && widened != grown {
            true => (widened, DataDeed::Widen { joined: self.texts(node, &grown) }),
            false => (grown, deed),
        }
    }

    /// Whether the states imply every assertion.
    fn judge(&mut self, subject: &Subject, budget: &Budget) -> bool {
        let (automaton, mut holds) = (self.automaton, true);
        for edge in automaton.edges.iter().filter(|edge| automaton.is_failure(edge.to)) {
            let is_proved = self.transfer(edge).is_none();
            holds &= is_proved;
            if self.steps.is_some() {
                let deed =
                    if is_proved { DataDeed::Proved } else { self.alarm(subject, edge, budget) };
                self.note(edge.from, deed);
            }
        }
        holds
    }

    /// The states at the loop heads, as conditions on the locations of `system`.
    pub fn invariants(&self, system: &System) -> Vec<Vec<Term>> {
        self.automaton.invariants(system, |node, translation| {
            let Some(state) = &self.states[node] else { return vec![Term::FALSE] };
            let live = self
                .numbers
                .iter()
                .filter(|var| self.automaton.nodes[node].live.contains(&var.term));
            let known = live.filter_map(|var| {
                Some(state.0.get(&var.term)?.conditions(
                    system.terms(),
                    var.term,
                    var.signedness()?,
                ))
            });
            known.flatten().filter_map(|fact| translation.of(fact)).collect()
        })
    }

    fn shown(&self) -> impl Iterator<Item = &'a Variable> {
        self.numbers.iter().copied().filter(|var| var.is_shown && var.slot.part == Part::Number)
    }

    fn is_in_scope(&self, node: usize, var: &Variable) -> bool {
        let (program, here) = (&self.automaton.walker.symex.program, self.automaton.span(node));
        let can_be_named = |var| {
            let stepcheck_c::ir::Var { owner, scope, .. } = &program[var];
            owner.is_none()
                || scope.contains(here)
                || here.end == 0 && *owner == Some(program.entry)
        };
        self.automaton.nodes[node].live.contains(&var.term) || var.slot.var.is_none_or(can_be_named)
    }

    fn texts(&self, node: usize, state: &Option<Environment>) -> AbstractState {
        let state = state.as_ref().filter(|_| self.steps.is_some())?;
        let value = |var: &Variable| state.0.get(&var.term).filter(|_| self.is_in_scope(node, var));
        Some(
            self.shown()
                .map(|var| value(var).map(|value| value.text(self.domain)).unwrap_or_default())
                .collect(),
        )
    }

    fn note(&mut self, node: usize, deed: DataDeed) {
        if self.steps.is_none() {
            return;
        }
        let incoming = self
            .incoming(node)
            .map(|(edge, brought)| (edge as u32, self.texts(node, &brought)))
            .collect();
        let (values, worklist) = (
            self.texts(node, &self.states[node]),
            self.worklist.iter().map(|&node| node as u32).collect(),
        );
        self.steps.get_or_insert_default().push(DataStep {
            point: node as u32,
            deed,
            incoming,
            values,
            worklist,
        });
    }
}
