//! What the rules of thumb say of a state.

use stepcheck_board::Side;

/// What can be said of a state without looking ahead, about one side forcing a win.
pub enum Judgement {
    Wins,
    Cannot,
    /// Guesses, both at least 1, at the work needed to prove it and to disprove it.
    Open {
        proof: u32,
        disproof: u32,
    },
}

impl Judgement {
    pub fn won_by(winner: Side, prover: Side) -> Self {
        if winner == prover { Self::Wins } else { Self::Cannot }
    }
}
