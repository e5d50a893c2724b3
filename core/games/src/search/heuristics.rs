//! What the proof search knows of each game.

use super::judgement::Judgement;
use super::{go, lines};
use stepcheck_board::{Bits, Goal, Outcome, Rules, Side, State};

/// For a game of which nothing is known, `Open` with guesses of 1 is always sound.
pub fn judge<B: Bits>(rules: &Rules<B>, prover: Side, state: &State<B>) -> Judgement {
    match (rules.outcome(state), &rules.goal) {
        (Some(outcome), _) if outcome == Outcome::Won(prover) => Judgement::Wins,
        (Some(_), _) => Judgement::Cannot,
        (None, Goal::Line(lines)) => lines::judge(lines, prover, state),
        (None, &Goal::Area { komi }) => go::judge_area(&rules.grid, komi, prover, state),
        (None, &Goal::Capture { target, defender }) => {
            go::judge_capture(&rules.grid, target, defender, prover, state)
        }
    }
}

/// The points on which a move is worth trying: no other can be better for the side to move.
pub fn candidates<B: Bits>(rules: &Rules<B>, state: &State<B>) -> B {
    match &rules.goal {
        Goal::Line(lines) => lines::candidates(lines, state),
        _ => rules.playable,
    }
}
