//! A game as the proof search sees it: moves that are cheap to make, and rules of thumb.

use std::hash::{Hash, Hasher};
use stepcheck_board::{Bits, Move, Point, Side, State};

pub trait Contest<B> {
    fn position(&self, state: &State, terms: Terms) -> Position<B>;

    /// The points worth trying, and whether a pass is: no other move can be better.
    fn candidates(&self, position: &Position<B>) -> (B, bool);

    /// `None` if the move is illegal.
    fn play(&self, position: &Position<B>, choice: Move) -> Option<Position<B>>;

    /// For a game of which nothing is known, `Open([1.0; 2])` is sound until it is over.
    fn judge(&self, position: &Position<B>, prover: Side) -> Judgement;

    /// Among positions that [`Self::judge`] gives to the winner, greater is nearer to the end.
    fn progress(&self, position: &Position<B>, winner: Side) -> u32;

    fn steering(&self) -> Steering;
}

/// How the search weighs its guesses. No verdict rests on these.
#[derive(Clone, Copy)]
pub struct Steering {
    /// Multiplies the guess for a move that has just worked elsewhere at the same depth.
    pub killer: f32,
    /// Where all successors are needed, the weight of the others' work beside that of the hardest.
    /// 1 gives the textbook's sum, which counts a position once for each way to reach it.
    pub share: f32,
    /// How many times the runner-up's number a successor may reach, and how many times its own
    /// other number. Slack saves going back and forth; both must be above 1.
    pub slack: [f32; 2],
}

/// What can be said of a position without looking ahead.
pub enum Judgement {
    /// This side can force the game to end in its win.
    Won(Side),
    /// The prover cannot.
    Cannot,
    /// Guesses, above 0, at the work needed to prove that it can and to disprove it.
    Open([f32; 2]),
}

impl Judgement {
    /// Eight points of the prover's lead halve the one guess and double the other. Like the weights
    /// that make up a lead, this only steers the search: no verdict rests on it.
    pub fn guess(lead: i32) -> Self {
        let power =
            |eighths: i32| f32::from_bits((((127 << 3) + eighths.clamp(-160, 160)) << 20) as u32);
        Self::Open([power(-lead), power(lead)])
    }
}

/// On what terms life and death is played. The default is the rules as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terms {
    /// How often the attacker may take a ko back at once; below 0, how often the defender may.
    pub threats: i8,
    /// The defender wins only by two eyes, and not by the end of the game.
    pub needs_eyes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position<B> {
    pub stones: [B; 2],
    pub turn: Side,
    pub passes: u8,
    pub ko: Option<Point>,
    pub terms: Terms,
}

impl<B: Bits> Position<B> {
    pub fn new(State { stones, turn, passes, ko }: State<B>, terms: Terms) -> Self {
        Self { stones, turn, passes, ko, terms }
    }

    pub fn state(&self) -> State<B> {
        State { stones: self.stones, turn: self.turn, passes: self.passes, ko: self.ko }
    }

    pub fn of(&self, side: Side) -> B {
        self.stones[side as usize]
    }

    pub fn occupied(&self) -> B {
        self.stones[0] | self.stones[1]
    }

    pub fn after_pass(&self, passes: u8) -> Self {
        Self { turn: self.turn.other(), passes, ko: None, ..*self }
    }
}

/// Positions that differ only in the ko point are too few to be worth telling apart here.
impl<B: Bits> Hash for Position<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Terms { threats, needs_eyes } = self.terms;
        self.stones.iter().for_each(|stones| stones.hash(hasher));
        let rest = [self.turn as u8, self.passes, threats as u8, needs_eyes.into()];
        hasher.write_u32(u32::from_le_bytes(rest));
    }
}

/// Picks one position from each orbit, while there are few enough stones for that to pay.
pub struct Symmetries<B>(pub Vec<stepcheck_board::Transform<B>>, pub u32);

impl<B: Bits> Symmetries<B> {
    #[inline]
    pub fn least(&self, position: Position<B>) -> Position<B> {
        if position.occupied().count() > self.1 {
            return position;
        }
        let (state, terms) = (position.state(), position.terms);
        let images =
            self.0[1..].iter().map(|transform| Position::new(transform.state(&state), terms));
        images.fold(position, Ord::min)
    }
}
