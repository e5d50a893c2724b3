//! Everything that is asked of an arena: who wins, the formula round by round, and what a round
//! looks like inside.

use crate::arena::Arena;
use crate::atoms::{self, Atom};
use crate::{limits, strategy};
use stepcheck_atl::checker::{Checker, Keep};
use stepcheck_atl::formula::Resolved;
use stepcheck_board::{Record, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::{BddNodeId, Iteration, NodeId, Operator, Stop, Tense};
use stepcheck_protocol::games::{self, Cost, RoundView, Sample, Solution, Value, Winner};

/// An arena whose type is forgotten.
pub trait Study {
    fn describe(&self) -> games::Arena;

    fn cost(&self) -> Cost;

    /// Fills in as much of the solution as it can before any stop.
    fn solve(
        &mut self,
        explain: bool,
        solution: &mut Solution,
        deadline: &Deadline,
    ) -> Result<(), Stop>;

    /// The margin that X can force, and the one that O can hold it to; follows `solve`.
    fn margins(&mut self) -> Result<(i32, i32), Stop>;

    /// The next round of the formula, or `None` after the last.
    fn round(&mut self, deadline: &Deadline) -> Result<Option<Iteration>, Stop>;

    /// Whether the formula holds, once the rounds are over.
    fn holds(&self) -> Option<bool>;

    fn view(
        &self,
        node: NodeId,
        round: u32,
        from: Option<BddNodeId>,
        deadline: &Deadline,
    ) -> Option<RoundView>;
}

pub fn study<A: Arena>(arena: A, record: &Record, formula: &Resolved<Atom>) -> Box<dyn Study> {
    let rounds = Checker::new(formula.clone(), Keep::Iterates);
    Box::new(Of { arena, record: record.clone(), rounds, largest_set: 0 })
}

struct Of<A: Arena> {
    arena: A,
    record: Record,
    rounds: Checker<A>,
    largest_set: usize,
}

impl<A: Arena> Of<A> {
    fn check(&mut self, formula: Resolved<Atom>, keep: Keep) -> Result<Checker<A>, Stop> {
        let mut checker = Checker::new(formula, keep);
        checker.finish(&self.arena)?;
        let last = checker.iterates(checker.resolved().formula.root()).last();
        self.largest_set = self.largest_set.max(last.map_or(0, |set| self.arena.size(set)));
        Ok(checker)
    }

    /// The best margin, in its own favour, with which the side can force the game to end. If it
    /// cannot force an end at all, that is the whole board against it.
    fn forced_margin(&mut self, side: Side) -> Result<i32, Stop> {
        let points = i32::from(self.record.rules.grid.size());
        let (mut sure, mut beyond) = (-points, points + 1);
        while sure + 1 < beyond {
            let lead = (sure + beyond).div_euclid(2);
            let goal = if side == Side::X {
                format!("over and margin >= {lead}")
            } else {
                format!("over and margin <= {}", -lead)
            };
            let forced = self
                .check(atoms::can_force(side, &goal, &self.record.rules), Keep::Verdict)?
                .verdict();
            *(if forced == Some(true) { &mut sure } else { &mut beyond }) = lead;
        }
        Ok(sure)
    }

    fn samples(&self, set: &A::Set, seed: u32, most: usize) -> Vec<State> {
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut states: Vec<State> =
            (0..4 * most).filter_map(|_| self.arena.sample(set, &mut random)).collect();
        // Emptier boards are easier to read.
        states.sort_by_key(|state| (state.occupied().count_ones(), *state));
        states.dedup();
        states.truncate(most);
        states
    }
}

impl<A: Arena> Study for Of<A> {
    fn describe(&self) -> games::Arena {
        let symbolic = !self.arena.bits(&self.record.state).is_empty();
        games::Arena {
            states: self.arena.count(&self.arena.all()).to_string(),
            reduced: self.arena.is_reduced(),
            symbolic,
        }
    }

    fn cost(&self) -> Cost {
        Cost {
            states: self.describe().states,
            bytes: (self.arena.bytes() + 12 * self.largest_set) as u64,
        }
    }

    fn solve(
        &mut self,
        explain: bool,
        solution: &mut Solution,
        deadline: &Deadline,
    ) -> Result<(), Stop> {
        self.arena.set_deadline(deadline);
        let Record { rules, state, .. } = self.record.clone();
        let mut wins = Vec::new();
        for side in Side::BOTH {
            if explain || solution.value.winner == Winner::Unknown {
                let checker = self.check(
                    atoms::can_force(side, "win", &rules),
                    if explain { Keep::Iterates } else { Keep::Verdict },
                )?;
                if checker.verdict() == Some(true) {
                    solution.value.winner = Winner::of(side);
                }
                wins.push((side, checker));
            }
        }
        if solution.value.winner == Winner::Unknown {
            solution.value.winner = Winner::Neither;
        }
        let formula = self.rounds.resolved().clone();
        solution.holds = match atoms::asks_for_win(&formula) {
            Some(side) => Some(solution.value.winner == Winner::of(side)),
            None => self.check(formula, Keep::Verdict)?.verdict(),
        };
        if !explain {
            return Ok(());
        }
        // Z(0) holds the won games, so the round in which a state joins is its distance from one.
        let value = |state: &State| {
            let won = wins.iter().find_map(|(side, checker)| {
                let round = checker.round_of(checker.resolved().formula.root(), |set| {
                    self.arena.contains(set, state)
                })?;
                Some(Value { winner: Winner::of(*side), moves: Some(round) })
            });
            won.unwrap_or(Value { winner: Winner::Neither, moves: None })
        };
        solution.moves = strategy::moves(&rules, &state, value);
        solution.line = strategy::line(&rules, &state, value);
        solution.value = value(&state);
        Ok(())
    }

    fn margins(&mut self) -> Result<(i32, i32), Stop> {
        Ok((self.forced_margin(Side::X)?, -self.forced_margin(Side::O)?))
    }

    fn round(&mut self, deadline: &Deadline) -> Result<Option<Iteration>, Stop> {
        self.arena.set_deadline(deadline);
        self.rounds
            .step(&self.arena)?
            .map(|step| self.rounds.describe(&self.arena, step))
            .transpose()
    }

    fn holds(&self) -> Option<bool> {
        self.rounds.verdict()
    }

    fn view(
        &self,
        node: NodeId,
        round: u32,
        from: Option<BddNodeId>,
        deadline: &Deadline,
    ) -> Option<RoundView> {
        let (arena, Record { rules, state: position, .. }) = (&self.arena, &self.record);
        arena.set_deadline(deadline);
        let iterates = self.rounds.iterates(node);
        let (set, before) =
            (iterates.get(round as usize)?, iterates.get((round as usize).wrapping_sub(1)));
        let shrinks = matches!(
            self.rounds.resolved().formula[node].operator,
            Operator::Modal(_, Tense::Always)
        );
        let (changed, unchanged) = match before {
            Some(before) if shrinks => (arena.minus(before, set).ok()?, set.clone()),
            Some(before) => (arena.minus(set, before).ok()?, arena.not(set).ok()?),
            None => (set.clone(), arena.not(set).ok()?),
        };
        let mut states = self.samples(&changed, round, limits::SAMPLES);
        if arena.contains(&changed, position) {
            states.retain(|state| state != position);
            states.insert(0, *position);
            states.truncate(limits::SAMPLES);
        }
        let sample = |state: State| {
            let into = |before| {
                rules
                    .moves(&state)
                    .iter()
                    .map(|(choice, next)| (*choice, arena.contains(before, next)))
                    .collect()
            };
            Sample { state, bits: arena.bits(&state), moves: before.map(into).unwrap_or_default() }
        };
        Some(RoundView {
            bdd: arena.view(set, from),
            position: arena.bits(position),
            changed: states.into_iter().map(sample).collect(),
            unchanged: self.samples(&unchanged, round, limits::SAMPLES / 2),
        })
    }
}
