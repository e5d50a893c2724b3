//! What a round looks like inside: its set, boards from it, and the Pre that made it.

use crate::arena::{Arena, chooses};
use crate::atoms::Atom;
use crate::limits;
use std::rc::Rc;
use stepcheck_board::{Bits, Record, Side, State};
use stepcheck_fixpoint::checker::Checker;
use stepcheck_protocol::fixpoint::{NodeId, Operator, Stop, Tense};
use stepcheck_protocol::games::{Answer, Part, Query, RoundView, Sample, SetView, Turn};

/// An example of a Pre reads best with about this many moves.
const EXAMPLE_MOVES: usize = 3;

pub struct Inspector<'a, A: Arena> {
    pub arena: &'a A,
    pub record: &'a Record,
    pub rounds: &'a Checker<A>,
}

/// How an iterate differs from the one before.
struct Change<Set> {
    /// The states gained or lost; in round 0, the whole set.
    changed: Set,
    /// Every state that is on their side of the set's border by now.
    settled: Set,
}

impl<A: Arena> Inspector<'_, A> {
    pub fn answer(&self, query: &Query) -> Option<Answer> {
        Some(match *query {
            Query::Set { node, round, part: None } => {
                Answer::Set(self.iterate(node, round)?.into())
            }
            Query::Set { node, round, part: Some(part) } => {
                Answer::Set(self.part(node, round, part)?.into())
            }
            Query::Round { node, round } => Answer::Round(self.boards(node, round)?.into()),
            Query::Pre { node, round } => {
                let [x, o] = Side::BOTH.map(|side| self.turn(node, round, side));
                Answer::Pre([x?, o?].into())
            }
            Query::Cost { .. } => return None,
        })
    }

    fn set(&self, node: NodeId, round: u32) -> Option<&A::Set> {
        self.rounds.iterates(node).get(round as usize)
    }

    fn before(&self, node: NodeId, round: u32) -> Option<&A::Set> {
        self.set(node, round.checked_sub(1)?)
    }

    fn change(&self, node: NodeId, round: u32) -> Option<Change<A::Set>> {
        let (arena, set) = (self.arena, self.set(node, round)?);
        let operator = &self.rounds.resolved().formula[node].operator;
        Some(match self.before(node, round) {
            Some(before) if matches!(operator, Operator::Modal(_, Tense::Always)) => {
                Change { changed: arena.minus(before, set).ok()?, settled: arena.not(set).ok()? }
            }
            Some(before) => {
                Change { changed: arena.minus(set, before).ok()?, settled: set.clone() }
            }
            None => Change { changed: set.clone(), settled: set.clone() },
        })
    }

    /// With the patterns of the whole set left for the caller to fill in.
    fn view(&self, set: &A::Set, before: Option<&A::Set>, series: &[A::Set]) -> SetView {
        SetView {
            states: self.arena.count(set).to_string(),
            diagram: self.arena.diagram(set, before, series).map(Rc::new),
            position: self.arena.bits(&self.record.state),
            has_position: self.arena.contains(set, &self.record.state),
            patterns: None,
        }
    }

    fn iterate(&self, node: NodeId, round: u32) -> Option<SetView> {
        let (set, Change { changed, settled }) =
            (self.set(node, round)?, self.change(node, round)?);
        let patterns = match self.arena.is_empty(&changed) {
            true => self.arena.patterns(set, set),
            false => self.arena.patterns(&changed, &settled),
        };
        let view = self.view(set, self.before(node, round), self.rounds.iterates(node));
        Some(SetView { patterns, ..view })
    }

    fn boards(&self, node: NodeId, round: u32) -> Option<RoundView> {
        let (Change { changed, settled }, position) =
            (self.change(node, round)?, self.record.state);
        let mut states = self.samples(&changed, round, limits::SAMPLES);
        if self.arena.contains(&changed, &position) {
            states.retain(|&state| state != position);
            states.insert(0, position);
            states.truncate(limits::SAMPLES);
        }
        let before = self.before(node, round);
        Some(RoundView {
            changed: states.into_iter().map(|state| self.sample(state, before)).collect(),
            unchanged: self.samples(&self.arena.not(&settled).ok()?, round, limits::SAMPLES / 2),
        })
    }

    /// The set whose Pre is taken in this round.
    fn target(&self, node: NodeId, round: u32) -> Option<&A::Set> {
        let syntax = self.rounds.resolved().formula.nodes.get(node.index())?;
        match syntax.operator {
            Operator::Modal(_, Tense::Next) => self.rounds.value(*syntax.operands.first()?),
            _ => self.before(node, round),
        }
    }

    /// The states in which the game goes on, and it is this side's turn.
    fn to_move(&self, side: Side) -> Result<A::Set, Stop> {
        self.arena.minus(&self.arena.atom(&Atom::Turn(side))?, &self.arena.atom(&Atom::Over)?)
    }

    fn part(&self, node: NodeId, round: u32, part: Part) -> Option<SetView> {
        let (arena, target) = (self.arena, self.target(node, round)?);
        let pre = || arena.pre(self.rounds.mover(node), target).ok();
        let set = match part {
            Part::Target => target.clone(),
            Part::Preimage(choice) => arena.preimage(choice, target).ok()?,
            Part::Turn(side) => arena.and(&pre()?, &self.to_move(side).ok()?).ok()?,
            Part::Pre => pre()?,
        };
        let view = self.view(&set, Some(target), std::slice::from_ref(target));
        Some(SetView { patterns: arena.patterns(&set, &set), ..view })
    }

    /// The best example is one that this round changes, and failing that one that is in Pre.
    fn turn(&self, node: NodeId, round: u32, side: Side) -> Option<Turn> {
        let (arena, target) = (self.arena, self.target(node, round)?);
        let (mover, to_move) = (self.rounds.mover(node), self.to_move(side).ok()?);
        let kinds =
            [self.change(node, round)?.changed, arena.pre(mover, target).ok()?, arena.all()];
        let example = kinds.iter().find_map(|kind| {
            let set = arena.and(kind, &to_move).ok()?;
            if arena.contains(&set, &self.record.state) {
                return Some(self.record.state);
            }
            let oddness =
                |state: &State| self.record.rules.moves(state).len().abs_diff(EXAMPLE_MOVES);
            self.samples(&set, round, 4 * limits::SAMPLES).into_iter().min_by_key(oddness)
        });
        let example = example.map(|state| self.sample(state, Some(target)));
        Some(Turn { chooses: chooses(mover, side), example })
    }

    fn sample(&self, state: State, target: Option<&A::Set>) -> Sample {
        let into = |target| {
            let moves = self.record.rules.moves(&state).into_iter();
            moves.map(|(choice, next)| (choice, self.arena.contains(target, &next))).collect()
        };
        Sample { state, bits: self.arena.bits(&state), moves: target.map(into).unwrap_or_default() }
    }

    fn samples(&self, set: &A::Set, seed: u32, most: usize) -> Vec<State> {
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut states: Vec<State> =
            (0..4 * most).filter_map(|_| self.arena.sample(set, &mut random)).collect();
        // Emptier boards are easier to read.
        states.sort_by_key(|state| (state.occupied().count(), *state));
        states.dedup();
        states.truncate(most);
        states
    }
}
