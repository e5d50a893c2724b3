//! Breadth-first search for a board's reachable states, one move at a time.

use super::bits::{Logic, is_now, unprimed};
use super::board::Board;
use super::{Encoding, Symbolic};
use crate::atoms::Atom;
use biodivine_lib_bdd::Bdd;
use stepcheck_board::{Record, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

pub struct Reach {
    board: Board,
    logic: Logic,
    relations: [Bdd; 2],
    /// The relations of Go also lead to illegal boards, which this leaves out.
    possible: Bdd,
    over: Bdd,
    reached: Bdd,
    frontier: Bdd,
    /// To move in the frontier.
    side: Side,
}

impl Reach {
    pub fn new(Record { rules, state, .. }: &Record, deadline: &Deadline) -> Result<Self, Stop> {
        let board = Board::new(rules, state);
        let logic = Logic::new(board.bits(), deadline);
        let start = logic.exactly(&board.encode(state).ok_or(Stop::Unsupported)?);
        Ok(Self {
            relations: [board.relation(&logic, Side::X)?, board.relation(&logic, Side::O)?],
            possible: if rules.is_go() { board.legal(&logic)? } else { logic.constant(true) },
            over: board.atom(Atom::Over, &logic)?,
            reached: start.clone(),
            frontier: start,
            side: state.turn,
            board,
            logic,
        })
    }

    /// Looks one move further, and says whether every state is now found.
    pub fn grow(&mut self, deadline: &Deadline) -> Result<bool, Stop> {
        let logic = &self.logic;
        logic.set_deadline(deadline);
        let movers = logic.minus(&self.frontier, &self.over)?;
        let next =
            unprimed(logic.and_exists(&self.relations[self.side as usize], &movers, is_now)?);
        self.frontier = logic.minus(&logic.and(&next, &self.possible)?, &self.reached)?;
        (self.reached, self.side) = (logic.or(&self.reached, &self.frontier)?, self.side.other());
        Ok(self.frontier.is_false())
    }

    pub fn found(&self) -> u64 {
        self.logic.count(&self.reached).try_into().unwrap_or(u64::MAX)
    }

    pub fn into_game(self, start: &State) -> Result<Symbolic<Board>, Stop> {
        Symbolic::new(self.board, self.logic, start, self.reached, self.relations)
    }
}
