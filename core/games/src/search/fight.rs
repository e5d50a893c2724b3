//! What the proof search knows about life and death. It works on the rectangle around the region,
//! so that a corner of a 19x19 board fits in one integer.
//!
//! The *wall* is the attacker's stones that can never be captured, and the *field* is what it
//! leaves connected to the target. A move elsewhere is no better than a pass, so whatever the wall
//! cuts off is filled in.

use super::contest::{Contest, Judgement, Position, Steering, Terms};
use super::goban::Goban;
use stepcheck_board::{Bits, Grid, Move, Point, Points, Record, Side, State, Window};

pub struct Fight<B> {
    goban: Goban<B>,
    /// Where each point of the rectangle is on the whole board.
    places: Vec<Point>,
    target: B,
    defender: Side,
    /// The first line of the whole board.
    edge: B,
    /// The attacker's stones around the region, as far as they make eyes false.
    fixed_wall: B,
}

/// The playable points that are connected to the target, and the rectangle around them.
pub fn field(Record { rules, .. }: &Record, target: Point) -> (Points, Window) {
    let field = rules.grid.flood(Points::only(target), rules.playable | Points::only(target));
    (field, rules.grid.window(field, 0))
}

fn crop<B: Bits>(places: &[Point], set: Points) -> B {
    B::of((0..).zip(places).filter(|&(_, &place)| set.has(place)).map(|(point, _)| point))
}

impl<B: Bits> Fight<B> {
    pub fn new(record: &Record, target: Point, defender: Side) -> Self {
        let (Record { rules, state, .. }, (field, window)) = (record, field(record, target));
        let (whole, fixed) = (&rules.grid, rules.grid.all & !rules.playable);
        let places: Vec<Point> = window.points(whole).collect();
        let anchors = Side::BOTH.map(|side| whole.beside(fixed & !state.of(side.other())) & field);
        Self {
            goban: Goban {
                grid: Grid::new(window.columns.len() as u8, window.rows.len() as u8),
                playable: crop(&places, field),
                anchors: anchors.map(|set| crop(&places, set)),
            },
            target: crop(&places, Points::only(target)),
            edge: crop(&places, whole.edge()),
            fixed_wall: crop(&places, fixed & state.of(defender.other())),
            defender,
            places,
        }
    }

    fn anchors(&self, side: Side) -> B {
        self.goban.anchors[side as usize]
    }

    fn wall(&self, position: &Position<B>) -> B {
        let attacker = self.defender.other();
        self.goban.grid.flood(self.anchors(attacker), position.of(attacker))
    }

    /// The points on which the attacker's stone joins the wall.
    fn rim(&self, wall: B) -> B {
        self.goban.grid.beside(wall) | self.anchors(self.defender.other())
    }

    fn fill_in(&self, mut position: Position<B>) -> Position<B> {
        let field = self.goban.grid.flood(self.target, self.goban.playable & !self.wall(&position));
        position.stones[self.defender as usize] &= field;
        position.stones[self.defender.other() as usize] |= self.goban.playable & !field;
        position.ko.take_if(|&mut ko| !field.has(ko));
        position
    }

    /// Whether the side to move may take a ko back at once, by using up a threat.
    fn has_threat(&self, position: &Position<B>) -> bool {
        let threats = position.terms.threats;
        if position.turn == self.defender { threats < 0 } else { threats > 0 }
    }

    fn pass(&self, position: &Position<B>) -> Position<B> {
        let counts = match position.turn == self.defender {
            true => !position.terms.needs_eyes || position.ko.is_none(),
            false => position.passes == 1,
        };
        let mut next = position.after_pass(if counts { position.passes + 1 } else { 0 });
        // A defender who can only wait lets the attacker remove every ko threat. That is why a
        // bent four in the corner is dead.
        if next.passes == 2 && next.terms.threats < 0 {
            (next.passes, next.terms.threats) = (0, 0);
        }
        next
    }

    /// A guess at how alive the target's `chain` is, above 0 if it should live. `space` is where
    /// eyes could still be made.
    fn vitality(&self, position: &Position<B>, chain: B, wall: B, space: B) -> i32 {
        let (goban, grid, attacker) = (&self.goban, &self.goban.grid, self.defender.other());
        let (own, empty) = (position.of(self.defender), goban.empty(position));
        let (inside, attacks) = (position.of(attacker) & !wall, position.turn == attacker);
        let real = space & !own & !goban.false_eyes(wall | self.fixed_wall, self.edge);
        let [open, wide] = goban.crowding(goban.playable & !wall & !own);
        let leaks = grid.beside(empty & self.rim(wall));
        let count = |set: B| set.count() as i32;
        let eyes = 2 * count(space & !own)
            + 3 * count(real)
            + 7 * count(real & !open).min(2)
            + 3 * count(real & !wide).min(4)
            + 2 * count(real & !leaks).min(6)
            - count(real & grid.beside(inside));
        let body = count(grid.beside(chain) & empty).min(5) + count(chain) / 2 - count(inside);
        // Each chain apart from the target and the wall is a burden to its owner, above all in atari.
        let burden = |stones: B, is_to_move: bool| {
            let is_in_atari = |part| (grid.beside(part) & empty).without_first().is_empty();
            let atari = if is_to_move { 2 } else { 6 };
            grid.parts(stones).map(|part| if is_in_atari(part) { atari } else { 1 }).sum::<i32>()
        };
        let tempo = if attacks { -30 } else { -25 };
        eyes + body + tempo + burden(inside, attacks) - burden(own & !chain, !attacks)
    }
}

impl<B: Bits> Contest<B> for Fight<B> {
    fn position(&self, state: &State, terms: Terms) -> Position<B> {
        let stones = state.stones.map(|set| crop::<B>(&self.places, set) & self.goban.playable);
        let ko = crop::<B>(&self.places, Points::of(state.ko)).first();
        self.fill_in(Position { stones, turn: state.turn, passes: state.passes, ko, terms })
    }

    fn candidates(&self, position: &Position<B>) -> (B, bool) {
        let (grid, wall) = (&self.goban.grid, self.wall(position));
        let (empty, chain) =
            (self.goban.empty(position), grid.flood(self.target, position.of(self.defender)));
        // Liberties between the wall and the target alone are all alike, and no use to the defender.
        let touched =
            grid.beside(self.goban.playable & !wall & !chain) | self.anchors(self.defender);
        let outer = empty & self.rim(wall) & !touched;
        let banned = B::of(position.ko.filter(|_| !self.has_threat(position)));
        let attacks = position.turn != self.defender;
        let points = empty & !banned & !if attacks { outer.without_first() } else { outer };
        let Terms { threats, needs_eyes } = position.terms;
        (points, !attacks || position.ko.is_some() || threats < 0 || needs_eyes)
    }

    fn play(&self, position: &Position<B>, choice: Move) -> Option<Position<B>> {
        let Move::Place(point) = choice else { return Some(self.pass(position)) };
        let mut next = self.goban.place(position, point)?;
        if position.ko == Some(point) {
            next.terms.threats -= next.terms.threats.signum();
        }
        Some(if position.turn == self.defender { next } else { self.fill_in(next) })
    }

    fn judge(&self, position: &Position<B>, prover: Side) -> Judgement {
        let (goban, grid, defender) = (&self.goban, &self.goban.grid, self.defender);
        let (own, empty, attacker) =
            (position.of(defender), goban.empty(position), defender.other());
        let (chain, attacks) = (grid.flood(self.target, own), position.turn == attacker);
        let liberties = grid.beside(chain) & empty;
        if chain.meets(self.anchors(defender)) {
            return Judgement::Won(defender);
        } else if chain.is_empty()
            || attacks && position.passes < 2 && liberties.without_first().is_empty()
        {
            return Judgement::Won(attacker);
        } else if goban.safe(own, defender, empty).0.meets(self.target) {
            return Judgement::Won(defender);
        } else if position.passes == 2 {
            return Judgement::Won(if position.terms.needs_eyes { attacker } else { defender });
        }
        // The attacker can fill the rim in safety, so eyes can only be made away from it.
        let wall = self.wall(position);
        let (field, rim) = (goban.playable & !wall, self.rim(wall));
        let space = field & !rim & !chain;
        let exits = field & self.anchors(defender);
        if goban.is_one_eye(space) && exits.is_empty() {
            return Judgement::Won(attacker);
        }
        let lead = self.vitality(position, chain, wall, space);
        Judgement::guess(if prover == defender { lead } else { -lead })
    }

    /// The defender passes, and the attacker captures or adds to the wall.
    fn progress(&self, position: &Position<B>, winner: Side) -> u32 {
        match winner == self.defender {
            true => position.passes.into(),
            false if position.of(self.defender).meets(self.target) => self.wall(position).count(),
            false => u32::MAX,
        }
    }

    fn steering(&self) -> Steering {
        Steering { killer: 0.5, share: 0.25, slack: [1.55, 1.175] }
    }
}
