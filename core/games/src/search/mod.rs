//! Who wins a game that is too large to hold whole.

mod go;
mod heuristics;
mod judgement;
mod lines;
mod proof;

use crate::explicit::Zobrist;
use crate::limits;
use proof::Search;
use std::rc::Rc;
use stepcheck_board::{Bits, Move, Rules, Side, State, Transform};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Cost, Winner};

/// Both sides' searches. They run in turn, with a growing allowance of work: a win for either is
/// found long before the other's failure is.
pub struct Prover<B> {
    searches: [Search<B>; 2],
    question: Question<B>,
}

struct Question<B> {
    state: State<B>,
    /// The sides that may yet have a win, the next to search first.
    open: Vec<Side>,
    allowance: usize,
    work_left: usize,
}

impl<B> Question<B> {
    fn new(state: State<B>, work_left: usize) -> Self {
        Self { state, open: Side::BOTH.to_vec(), allowance: 1000, work_left }
    }
}

impl<B: Bits> Prover<B> {
    /// Asks who wins from the state, giving up after about this much work.
    pub fn new(rules: &Rules, state: &State, work: usize) -> Self {
        let rules = Rc::new(rules.cast::<B>());
        let zobrist = || Zobrist::new(Transform::all(&rules, B::zero()), rules.grid.size());
        let searches = Side::BOTH.map(|side| Search::new(rules.clone(), side, zobrist()));
        Self { searches, question: Question::new(state.cast(), work) }
    }

    /// Turns to another state, keeping all that is proved.
    pub fn ask(&mut self, state: &State, work: usize) {
        self.question = Question::new(state.cast(), work);
    }

    /// One slice of work; `None` if there is more to do.
    pub fn advance(&mut self, deadline: &Deadline) -> Result<Option<Winner>, Stop> {
        let Question { state, open, allowance, work_left } = &mut self.question;
        let Some(&side) = open.first() else { return Ok(Some(Winner::Neither)) };
        if *work_left == 0 {
            return Ok(Some(Winner::Unknown));
        }
        deadline.count(*allowance as u64);
        let room = limits::TABLE_BYTES.saturating_sub(self.searches[side.other() as usize].bytes());
        match self.searches[side as usize].decide(state, *allowance, room, deadline)? {
            Some(true) => return Ok(Some(Winner::of(side))),
            Some(false) => open.retain(|&other| other != side),
            None => {
                open.rotate_left(1);
                *work_left -= (*allowance).min(*work_left);
                *allowance = (*allowance * 3 / 2).min(limits::SLICE_WORK);
            }
        }
        Ok(None)
    }

    /// Best play from a state that is proved to be the winner's.
    pub fn line(&self, winner: Side, state: &State) -> Vec<Move> {
        self.searches[winner as usize].line(&state.cast())
    }

    pub fn len(&self) -> usize {
        self.searches.iter().map(Search::len).sum()
    }

    pub fn cost(&self) -> Cost {
        let bytes = self.searches.iter().map(Search::bytes).sum::<usize>() as u64;
        Cost { states: self.len().to_string(), bytes }
    }
}
