//! Everything that is asked of an arena: who wins, and the formula round by round.

use crate::arena::Arena;
use crate::atoms::{self, Atom};
use crate::inspect::Inspector;
use crate::strategy;
use std::ops::Range;
use stepcheck_board::{Record, Side, State};
use stepcheck_fixpoint::checker::{Checker, Keep};
use stepcheck_fixpoint::formula::Resolved;
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::{Iteration, Stop};
use stepcheck_protocol::games::{self, Answer, Cost, Query, Solution, Value, Winner};

/// An arena whose type is forgotten.
pub trait Study {
    fn describe(&self) -> games::Arena;

    fn cost(&self) -> Cost;

    /// One round of the fixpoints that decide the winner and the formula; `None` until they have.
    fn solve(&mut self, explain: bool, deadline: &Deadline) -> Result<Option<Solution>, Stop>;

    /// One round towards the margin that X can force, and the one that O can hold it to.
    fn margins(&mut self, deadline: &Deadline) -> Result<Option<(i32, i32)>, Stop>;

    /// The next round of the formula, or `None` after the last.
    fn round(&mut self, deadline: &Deadline) -> Result<Option<Iteration>, Stop>;

    /// Whether the formula holds, once the rounds are over.
    fn holds(&self) -> Option<bool>;

    /// Looks inside a round.
    fn inspect(&self, query: &Query, deadline: &Deadline) -> Option<Answer>;
}

pub fn study<A: Arena>(arena: A, record: &Record, formula: &Resolved<Atom>) -> Box<dyn Study> {
    let points = i32::from(record.rules.grid.size());
    Box::new(Of {
        arena,
        record: record.clone(),
        rounds: Checker::new(formula.clone(), Keep::Iterates),
        wins: [None, None],
        other: None,
        // A side that cannot force an end at all has the whole board against it.
        leads: [-points..points + 1, -points..points + 1],
    })
}

struct Of<A: Arena> {
    arena: A,
    record: Record,
    /// The formula, as it is shown.
    rounds: Checker<A>,
    /// Whether each side can force a win, unless `rounds` has told.
    wins: [Option<Checker<A>>; 2],
    /// Any other question under way.
    other: Option<Checker<A>>,
    /// What is known of the best margin in its own favour with which each side can end the game.
    leads: [Range<i32>; 2],
}

impl<A: Arena> Of<A> {
    /// The checker for the side's win, once it has been started.
    fn win(&self, side: Side) -> Option<&Checker<A>> {
        let shown =
            atoms::asks_for_win(self.rounds.resolved()) == Some(side) && self.holds().is_some();
        if shown { Some(&self.rounds) } else { self.wins[side as usize].as_ref() }
    }

    /// One round of a question that needs only a verdict.
    fn ask(&mut self, formula: impl Fn(&Self) -> Resolved<Atom>) -> Result<Option<bool>, Stop> {
        let mut checker =
            self.other.take().unwrap_or_else(|| Checker::new(formula(self), Keep::Verdict));
        checker.step(&self.arena)?;
        let verdict = checker.verdict();
        self.other = verdict.is_none().then_some(checker);
        Ok(verdict)
    }

    /// Z(0) holds the won games, so the round in which a state joins is its distance from one.
    fn value(&self, state: &State) -> Value {
        let won = Side::BOTH.into_iter().find_map(|side| {
            let (checker, has_joined) =
                (self.win(side)?, |set: &_| self.arena.contains(set, state));
            let round = checker.round_of(checker.resolved().formula.root(), has_joined)?;
            Some(Value { winner: Winner::of(side), moves: Some(round) })
        });
        won.unwrap_or(Value { winner: Winner::Neither, moves: None })
    }

    fn states(&self) -> String {
        self.arena.count(&self.arena.all()).to_string()
    }
}

impl<A: Arena> Study for Of<A> {
    fn describe(&self) -> games::Arena {
        games::Arena {
            states: self.states(),
            reduced: self.arena.is_reduced(),
            symbolic: self.arena.is_symbolic(),
            moves: self.arena.moves(),
        }
    }

    fn cost(&self) -> Cost {
        let last = |checker: &Checker<A>| {
            Some(self.arena.size(checker.iterates(checker.resolved().formula.root()).last()?))
        };
        let largest = Side::BOTH.into_iter().filter_map(|side| last(self.win(side)?)).max();
        let bytes = (self.arena.bytes() + 12 * largest.unwrap_or(0)) as u64;
        Cost { states: self.states(), bytes }
    }

    fn solve(&mut self, explain: bool, deadline: &Deadline) -> Result<Option<Solution>, Stop> {
        self.arena.set_deadline(deadline);
        let mut solution = Solution::default();
        solution.value.winner = Winner::Neither;
        for side in Side::BOTH {
            match self.win(side).and_then(Checker::verdict) {
                Some(true) => solution.value.winner = Winner::of(side),
                None if explain || solution.value.winner == Winner::Neither => {
                    let keep = if explain { Keep::Iterates } else { Keep::Verdict };
                    let start =
                        || Checker::new(atoms::can_force(side, "win", &self.record.rules), keep);
                    self.wins[side as usize].get_or_insert_with(start).step(&self.arena)?;
                    return Ok(None);
                }
                _ => {}
            }
        }
        solution.holds = match atoms::asks_for_win(self.rounds.resolved()) {
            Some(side) => Some(solution.value.winner == Winner::of(side)),
            None if self.holds().is_some() => self.holds(),
            None => self.ask(|study| study.rounds.resolved().clone())?,
        };
        if explain && solution.holds.is_some() {
            let Record { rules, state, .. } = &self.record;
            solution.moves = strategy::moves(rules, state, |state| self.value(state));
            solution.line = strategy::line(rules, state, |state| self.value(state));
            solution.value = self.value(state);
        }
        Ok(solution.holds.is_some().then_some(solution))
    }

    fn margins(&mut self, deadline: &Deadline) -> Result<Option<(i32, i32)>, Stop> {
        self.arena.set_deadline(deadline);
        let Some(side) = Side::BOTH.into_iter().find(|&side| self.leads[side as usize].len() > 1)
        else {
            return Ok(Some((self.leads[0].start, -self.leads[1].start)));
        };
        let Range { start, end } = self.leads[side as usize];
        let lead = (start + end).div_euclid(2);
        let goal = match side {
            Side::X => format!("over and margin >= {lead}"),
            Side::O => format!("over and margin <= {}", -lead),
        };
        match self.ask(|study| atoms::can_force(side, &goal, &study.record.rules))? {
            Some(true) => {
                self.leads[side as usize].start = lead;
                // What one side can force, the other cannot better.
                let other = &mut self.leads[side.other() as usize];
                other.end = other.end.min(1 - lead);
            }
            Some(false) => self.leads[side as usize].end = lead,
            None => {}
        }
        Ok(None)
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

    fn inspect(&self, query: &Query, deadline: &Deadline) -> Option<Answer> {
        self.arena.set_deadline(deadline);
        Inspector { arena: &self.arena, record: &self.record, rounds: &self.rounds }.answer(query)
    }
}
