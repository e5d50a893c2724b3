//! What the proof search knows about m,n,k games. An extra stone never hurts its owner there.

use super::judgement::Judgement;
use stepcheck_board::{Bits, Side, State};

/// A line that is complete counts this much, and each missing stone halves it.
const WHOLE: u32 = 1 << 10;

/// The empty points of each line that the side could still fill.
fn gaps<B: Bits>(lines: &[B], side: Side, state: &State<B>) -> impl Iterator<Item = B> {
    let (own, other) = (state.of(side), state.of(side.other()));
    lines.iter().filter(move |&&line| (line & other).is_zero()).map(move |&line| line & !own)
}

/// The points on which the side would win at once.
fn threats<B: Bits>(lines: &[B], side: Side, state: &State<B>) -> B {
    gaps(lines, side, state)
        .filter(|gap| gap.count_ones() == 1)
        .fold(B::zero(), |all, gap| all | gap)
}

pub(super) fn judge<B: Bits>(lines: &[B], prover: Side, state: &State<B>) -> Judgement {
    if !threats(lines, state.turn, state).is_zero() {
        return Judgement::won_by(state.turn, prover);
    } else if threats(lines, state.turn.other(), state).count_ones() > 1 {
        return Judgement::won_by(state.turn.other(), prover);
    }
    // Erdős and Selfridge: below one whole line, a defender who is to move can block them all.
    // One move can at most double the sum.
    let potential: u32 = gaps(lines, prover, state).map(|gap| WHOLE >> gap.count_ones()).sum();
    if potential * (1 + u32::from(state.turn == prover)) < WHOLE {
        return Judgement::Cannot;
    }
    Judgement::Open { proof: 1 + 16 * WHOLE / potential, disproof: 1 + 4 * potential / WHOLE }
}

pub(super) fn candidates<B: Bits>(lines: &[B], state: &State<B>) -> B {
    let forced = threats(lines, state.turn.other(), state);
    let useful = || {
        Side::BOTH
            .iter()
            .flat_map(|&side| gaps(lines, side, state))
            .fold(B::zero(), |all, gap| all | gap)
    };
    if forced.is_zero() { useful() } else { forced }
}
