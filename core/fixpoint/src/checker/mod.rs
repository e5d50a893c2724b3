//! The fixpoint checker: labels each sub-formula with its set of states, from the leaves up.
//!
//! Each call of [`Checker::step`] computes one connective, or one round of one fixpoint.

mod begin;
mod fixpoint;
mod game;

pub use fixpoint::fair_region;
pub use game::{Fixpoint, Game, Mover};

use crate::formula::Resolved;
use crate::limits;
use stepcheck_protocol::fixpoint::{
    Equation, Iteration, NodeId, Operator, Quantifier, Stop, Tense,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// Every round of every fixpoint, for stepping and for strategies.
    Iterates,
    /// Only what the verdict needs. The outermost fixpoint ends as soon as it decides the verdict.
    Verdict,
}

/// What one call of [`Checker::step`] computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub node: NodeId,
    pub equation: Equation,
    pub round: u32,
    pub last: bool,
}

pub struct Checker<G: Game> {
    resolved: Resolved<G::Atom>,
    keep: Keep,
    /// Whether each node has only connectives above it.
    outermost: Vec<bool>,
    /// The set of each finished node; `None` for a path formula.
    values: Vec<Option<G::Set>>,
    /// Z(0), Z(1), ... of each node, or only the newest two under [`Keep::Verdict`].
    iterates: Vec<Vec<G::Set>>,
    running: Option<(Fixpoint<G>, u32)>,
    kept_nodes: usize,
    verdict: Option<bool>,
}

impl<G: Game> Checker<G> {
    pub fn new(resolved: Resolved<G::Atom>, keep: Keep) -> Self {
        let iterates = vec![Vec::new(); resolved.formula.nodes.len()];
        let mut outermost = vec![true; iterates.len()];
        for (index, node) in resolved.formula.nodes.iter().enumerate().rev() {
            use Operator::{And, Iff, Implies, Not, Or, Xor};
            let is_connective = matches!(node.operator, Not | And | Or | Xor | Implies | Iff);
            for operand in &node.operands {
                outermost[operand.index()] = outermost[index] && is_connective;
            }
        }
        Self {
            resolved,
            keep,
            outermost,
            values: Vec::new(),
            iterates,
            running: None,
            kept_nodes: 0,
            verdict: None,
        }
    }

    /// `None` once there is a verdict. After a `Stop` the same step may be tried again.
    pub fn step(&mut self, game: &G) -> Result<Option<Step>, Stop> {
        if self.verdict.is_some() {
            return Ok(None);
        }
        if self.kept_nodes > limits::KEPT_NODES {
            return Err(Stop::OutOfNodes);
        }
        while self.resolved.formula.nodes[self.values.len()].is_path {
            self.values.push(None);
        }
        let node = NodeId(self.values.len() as u32);
        let (begun, set, mut step) = match (&self.running, self.iterates(node).last()) {
            (Some((fixpoint, round)), Some(current)) => {
                let knowers = self.resolved.coalition(node);
                let mover = self.mover(node);
                let (unwatched, is_outermost) =
                    (self.keep == Keep::Verdict, self.outermost[node.index()]);
                let mut next = None;
                if unwatched && *round == 0 {
                    next = fixpoint.shortcut(game, mover, current, is_outermost)?;
                }
                let last = next.is_some();
                if unwatched && !last && fixpoint.is_simple(game, current) {
                    next = game.long_round(fixpoint, mover, current)?;
                }
                let next = next.map_or_else(|| fixpoint.next(game, mover, knowers, current), Ok)?;
                let last = last || fixpoint.is_stable(game, current, &next)?;
                (None, next, Step { node, equation: fixpoint.equation, round: round + 1, last })
            }
            _ => {
                let (fixpoint, first) = match self.at_the_start(game, node)? {
                    Some(set) => (Fixpoint::new(Equation::Direct, None, None), set),
                    None => self.begin(game, node)?,
                };
                let equation = fixpoint.equation;
                let last = equation == Equation::Direct;
                (Some(fixpoint), first, Step { node, equation, round: 0, last })
            }
        };
        if node == self.resolved.formula.root() && (step.last || self.keep == Keep::Verdict) {
            let covered = game.is_subset(&game.initial(), &set)?;
            step.last |= covered == step.equation.grows();
            self.verdict = step.last.then_some(covered);
        }
        let fixpoint = begun.or(self.running.take().map(|(fixpoint, _)| fixpoint));
        self.running = fixpoint.filter(|_| !step.last).map(|fixpoint| (fixpoint, step.round));
        self.record(game, step, set);
        Ok(Some(step))
    }

    /// Steps to the verdict.
    pub fn finish(&mut self, game: &G) -> Result<bool, Stop> {
        while self.step(game)?.is_some() {}
        Ok(self.verdict == Some(true))
    }

    /// Whether the formula holds in every initial state.
    pub fn verdict(&self) -> Option<bool> {
        self.verdict
    }

    pub fn resolved(&self) -> &Resolved<G::Atom> {
        &self.resolved
    }

    /// The set of a finished sub-formula.
    pub fn value(&self, node: NodeId) -> Option<&G::Set> {
        self.values.get(node.index())?.as_ref()
    }

    /// Z(0), Z(1), ... so far, under [`Keep::Iterates`]. A connective has just one.
    pub fn iterates(&self, node: NodeId) -> &[G::Set] {
        self.iterates.get(node.index()).map_or(&[], Vec::as_slice)
    }

    /// The round in which a state joined a growing fixpoint or left a shrinking one: the first
    /// whose iterate passes `has_changed`.
    pub fn round_of(&self, node: NodeId, has_changed: impl Fn(&G::Set) -> bool) -> Option<u32> {
        let iterates = self.iterates(node);
        let round = iterates.partition_point(|set| !has_changed(set));
        (round < iterates.len()).then_some(round as u32)
    }

    pub fn mover(&self, node: NodeId) -> Mover<'_> {
        match self.resolved.formula[node].operator {
            Operator::Modal(Quantifier::Some, _) => Mover::Some,
            Operator::Modal(Quantifier::Coalition(_), _) => {
                Mover::Coalition(self.resolved.coalition(node))
            }
            _ => Mover::Every,
        }
    }

    /// Whether each round of a CTL or ATL operator is one Pre of the round before, as it is
    /// unless fairness calls for inner fixpoints.
    pub fn is_plain(&self, game: &G, node: NodeId) -> bool {
        let Operator::Modal(quantifier, tense) = &self.resolved.formula[node].operator else {
            return false;
        };
        game.fairness().is_empty()
            || match (quantifier, tense) {
                (Quantifier::Coalition(_), _) => *tense == Tense::Always,
                (_, Tense::Next) => true,
                _ => (*quantifier == Quantifier::Every) == (*tense == Tense::Always),
            }
    }

    /// The figures of the step just taken.
    pub fn describe(&self, game: &G, step: Step) -> Result<Iteration, Stop> {
        let Step { node, equation, round, last } = step;
        let mut newest = self.iterates(node).iter().rev();
        let set = newest.next().ok_or(Stop::Unsupported)?;
        let states = game.count(set);
        let before = newest.next().map(|set| game.count(set)).unwrap_or_default();
        let changed = if states > before { &states - before } else { before - &states };
        Ok(Iteration {
            node,
            equation,
            round,
            last,
            states: states.to_string(),
            changed: changed.to_string(),
            nodes: game.size(set) as u32,
            covers_initial: game.is_subset(&game.initial(), set)?,
        })
    }

    fn record(&mut self, game: &G, step: Step, set: G::Set) {
        self.kept_nodes += game.size(&set);
        if step.last {
            self.kept_nodes += game.size(&set);
            self.values.push(Some(set.clone()));
        }
        let iterates = &mut self.iterates[step.node.index()];
        iterates.push(set);
        if self.keep == Keep::Verdict && iterates.len() > 2 {
            self.kept_nodes -= game.size(&iterates.remove(0));
        }
    }
}
