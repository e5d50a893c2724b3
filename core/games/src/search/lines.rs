//! What the proof search knows about m,n,k games. An extra stone never hurts its owner there.

use super::contest::{Contest, Judgement, Position, Steering, Symmetries, Terms};
use stepcheck_board::{Bits, Move, Rules, Side, State, Transform};

/// A line that is complete counts this much, and each missing stone halves it.
const WHOLE: u32 = 1 << 10;

pub struct Lines<B> {
    lines: Vec<B>,
    symmetries: Symmetries<B>,
}

impl<B: Bits> Lines<B> {
    pub fn new(rules: &Rules<B>, lines: Vec<B>) -> Self {
        Self { lines, symmetries: Symmetries(Transform::all(rules, B::none()), u32::MAX) }
    }

    /// The empty points of each line that the side could still fill.
    fn gaps(&self, position: &Position<B>, side: Side) -> impl Iterator<Item = B> {
        let (own, other) = (position.of(side), position.of(side.other()));
        self.lines.iter().filter(move |line| !line.meets(other)).map(move |&line| line & !own)
    }

    fn has_won(&self, position: &Position<B>, side: Side) -> bool {
        self.gaps(position, side).any(B::is_empty)
    }

    /// The points on which the side would win at once.
    fn threats(&self, position: &Position<B>, side: Side) -> B {
        B::union(self.gaps(position, side).filter(|gap| gap.without_first().is_empty()))
    }
}

impl<B: Bits> Contest<B> for Lines<B> {
    fn position(&self, state: &State, terms: Terms) -> Position<B> {
        self.symmetries.least(Position::new(state.cast(), terms))
    }

    fn candidates(&self, position: &Position<B>) -> (B, bool) {
        let forced = self.threats(position, position.turn.other());
        let useful = || B::union(Side::BOTH.into_iter().flat_map(|side| self.gaps(position, side)));
        (if forced.is_empty() { useful() } else { forced }, false)
    }

    fn play(&self, position: &Position<B>, choice: Move) -> Option<Position<B>> {
        let mut next = position.after_pass(0);
        next.stones[position.turn as usize] |= B::only(choice.point()?);
        Some(self.symmetries.least(next))
    }

    fn judge(&self, position: &Position<B>, prover: Side) -> Judgement {
        let (mover, other) = (position.turn, position.turn.other());
        if self.has_won(position, other) {
            return Judgement::Won(other);
        } else if !self.threats(position, mover).is_empty() {
            return Judgement::Won(mover);
        } else if self.threats(position, other).count() > 1 {
            return Judgement::Won(other);
        }
        // Erdős and Selfridge: below one whole line, a defender who is to move can block them all.
        // One move can at most double the sum.
        let potential: u32 = self.gaps(position, prover).map(|gap| WHOLE >> gap.count()).sum();
        if potential * (1 + u32::from(mover == prover)) < WHOLE {
            return Judgement::Cannot;
        }
        let lines = potential as f32 / WHOLE as f32;
        Judgement::Open([1.0 + 16.0 / lines, 1.0 + 4.0 * lines])
    }

    fn progress(&self, position: &Position<B>, winner: Side) -> u32 {
        self.has_won(position, winner).into()
    }

    fn steering(&self) -> Steering {
        Steering { killer: 1.0, share: 1.0, slack: [1.55, 1.175] }
    }
}
