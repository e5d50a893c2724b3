//! The preimage of a set under one move. The checker takes all of a side's moves at once, so this
//! serves only to open a round up.

use super::bits::{Time, is_next, primed};
use super::board::Board;
use super::{Encoding, Symbolic};
use biodivine_lib_bdd::Bdd;
use stepcheck_board::{Move, Side};
use stepcheck_protocol::fixpoint::Stop;

impl<E: Encoding> Symbolic<E> {
    /// The moves to points that are empty in some game that goes on, and in Go the pass.
    pub(super) fn open_moves(&self, board: &Board) -> Result<Vec<Move>, Stop> {
        let (logic, mut moves) = (&self.logic, Vec::new());
        let going_on = logic.minus(&self.reachable, &self.over)?;
        for &point in &board.points {
            if !logic.and(&going_on, &board.holds(logic, Time::Now, point, None))?.is_false() {
                moves.push(Move::Place(point));
            }
        }
        moves.extend(board.rules.is_go().then_some(Move::Pass));
        Ok(moves)
    }

    /// A stone is known by its effect: its point was empty and now holds the mover's stone. A pass
    /// leaves every stone as it is.
    pub(super) fn before_move(
        &self,
        board: &Board,
        choice: Move,
        target: &Bdd,
    ) -> Result<Bdd, Stop> {
        let (logic, mut preimage) = (&self.logic, self.logic.constant(false));
        for (side, half) in Side::BOTH.into_iter().zip(&self.halves) {
            let movers = match choice {
                Move::Place(point) => {
                    let [before, after] =
                        [None, Some(side)].map(|stone| board.holds(logic, Time::Now, point, stone));
                    let wanted = logic.all_of([half.targets.clone(), target.clone(), after])?;
                    logic.and(&before, &self.some_move(half, wanted)?)?
                }
                Move::Pass if board.rules.is_go() => {
                    let unchanged = board.points.iter().map(|&point| board.stays(logic, point));
                    let passing = logic.all_of(unchanged.chain([half.relation.clone()]))?;
                    logic.and_exists(&passing, &primed(target.clone()), is_next)?
                }
                Move::Pass => return Err(Stop::Unsupported),
            };
            let movers = logic.and(&half.sources, &movers)?;
            preimage = logic.or(&preimage, &movers)?;
        }
        Ok(preimage)
    }
}
