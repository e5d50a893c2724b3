//! Who wins a game that is too large to hold whole, and how.
//!
//! Everything that is found stays in the search's table. So the questions here are plain functions
//! that give `None` when a slice of work runs out, and are simply asked again.

mod area;
mod contest;
mod fight;
mod goban;
mod life;
mod lines;
mod proof;
mod table;

pub use life::LifeStudy;

use crate::limits;
use area::Area;
use contest::Terms;
use fight::Fight;
use lines::Lines;
use proof::{Search, Solver};
use std::cmp::Reverse;
use stepcheck_board::{Bits, Goal, Move, Points, Record, Rules, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Cost, Winner};
use table::Status;

pub struct Prover {
    rules: Rules,
    solver: Box<dyn Solver>,
}

impl Prover {
    /// `B` must hold the whole board.
    pub fn new<B: Bits>(record: &Record) -> Self {
        let solver: Box<dyn Solver> = match record.rules.goal {
            Goal::Line(ref lines) => {
                let lines = lines.iter().map(|line| line.cast::<B>()).collect();
                Box::new(Search::new(Lines::new(&record.rules.cast(), lines)))
            }
            Goal::Area { komi } => Box::new(Search::new(Area::<B>::new(record.rules.cast(), komi))),
            Goal::Capture { target, defender } => match fight::field(record, target).1.size() {
                ..=64 => Box::new(Search::new(Fight::<u64>::new(record, target, defender))),
                65..=128 => Box::new(Search::new(Fight::<u128>::new(record, target, defender))),
                _ => Box::new(Search::new(Fight::<Points>::new(record, target, defender))),
            },
        };
        Self { rules: record.rules.clone(), solver }
    }

    /// Gives a question one slice of work; `None` if it needs more.
    pub fn slice<T>(
        &mut self,
        deadline: &Deadline,
        question: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<Option<T>, Stop> {
        if deadline.passed() {
            return Err(Stop::OutOfTime);
        }
        let before = self.work();
        self.solver.allow(limits::SLICE_WORK);
        let answer = question(self);
        deadline.count((self.work() - before).div_ceil(limits::WORK_PER_UNIT));
        Ok(answer)
    }

    pub fn winner(&mut self, state: &State) -> Option<Winner> {
        // One side's failure is nearly always the other's proof, so a trap is checked for last.
        let first = self.rules.stake().map_or(state.turn, |(_, defender)| defender.other());
        let (sides, terms) = ([first, first.other()], Terms::default());
        for side in sides {
            if self.solver.settle(side, state, terms)? == Status::Wins {
                return Some(Winner::of(side));
            }
        }
        for side in sides {
            if self.solver.decide(side, state, terms)? {
                return Some(Winner::of(side));
            }
        }
        Some(Winner::Neither)
    }

    /// Best play from a state with this winner, until the result is plain. If nobody wins, it is
    /// just a move that keeps it so.
    pub fn line(&mut self, state: &State, winner: Winner) -> Option<Vec<Move>> {
        let terms = Terms::default();
        let Some(side) = winner.side() else {
            let held = self.keeping(state, state.turn.other(), terms)?;
            return Some(held.map(|(choice, _)| choice).into_iter().collect());
        };
        let (mut seen, mut line) = (vec![*state], Vec::new());
        while let Some(state) = seen.last().filter(|_| line.len() < limits::LINE_MOVES) {
            let best = match state.turn == side {
                true => self.keeping(state, side, terms)?,
                false => self.resisting(state, side, terms),
            };
            let Some((choice, next)) = best.filter(|(_, next)| !seen.contains(next)) else { break };
            line.push(choice);
            seen.push(next);
            if self.solver.recall(side, &next, terms).height == 0 {
                break;
            }
        }
        Some(line)
    }

    /// A move that keeps what the side to move has: a win if it is the prover, and otherwise the
    /// prover's failure. Of those that are known, it is the one with the shortest proof.
    fn keeping(
        &mut self,
        state: &State,
        prover: Side,
        terms: Terms,
    ) -> Option<Option<(Move, State)>> {
        let proves = state.turn == prover;
        self.solver.decide(prover, state, terms)?;
        let mut moves = self.rules.moves(state);
        moves.sort_by_cached_key(|(choice, next)| {
            let known = self.solver.recall(prover, next, terms);
            let rank = if proves { known.status as i8 } else { -(known.status as i8) };
            (rank, known.height, Reverse(known.progress), *choice == Move::Pass)
        });
        for (choice, next) in moves {
            if self.solver.decide(prover, &next, terms)? == proves {
                return Some(Some((choice, next)));
            }
        }
        Some(None)
    }

    /// The move of a side that has lost, which was the hardest to refute.
    fn resisting(&self, state: &State, prover: Side, terms: Terms) -> Option<(Move, State)> {
        self.rules.moves(state).into_iter().max_by_key(|(choice, next)| {
            let known = self.solver.recall(prover, next, terms);
            let ends = self.rules.outcome(next).is_some() && known.height == 0;
            (!known.status.is_open(), known.effort, known.height, ends, *choice == Move::Pass)
        })
    }

    pub fn work(&self) -> u64 {
        self.solver.work()
    }

    pub fn visited(&self) -> u64 {
        self.solver.visited()
    }

    pub fn cost(&self) -> Cost {
        Cost { states: self.visited().to_string(), bytes: self.solver.bytes() as u64 }
    }
}
