//! A board as bits: the turn; in Go, the passes and the ko point; then "X here" and "O here" for
//! each point that can change. The other points are constants.

use super::bits::{Logic, Time};
use crate::atoms::Atom;
use biodivine_lib_bdd::Bdd;
use std::cell::OnceCell;
use stepcheck_board::{Bits, Goal, Outcome, Point, Rules, Side, State, Transform};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::Test;

const TURN: usize = 0;
/// Set after one pass, and after two.
const PASSES: [usize; 2] = [1, 2];
const KO: usize = 3;

/// How states are written as bits.
pub trait Encoding: 'static {
    const REDUCED: bool;

    /// What each bit says. Those of the turn, the passes and the ko point come first, as `None`.
    fn tests(&self) -> Vec<Option<Test>>;
    /// Itself, if its bits are the points of a board.
    fn board(&self) -> Option<&Board> {
        None
    }
    fn encode(&self, state: &State) -> Option<Vec<bool>>;
    fn decode(&self, bits: &[bool]) -> State;
    /// The states where the atom holds, and perhaps some that cannot be reached.
    fn atom(&self, atom: Atom, logic: &Logic) -> Result<Bdd, Stop>;
}

pub struct Board {
    pub rules: Rules,
    /// Where the constant stones are.
    fixed: State,
    /// The points that can change, along the board's shorter side first: a BDD is as wide as
    /// what it must remember across a cut.
    pub points: Vec<Point>,
    /// The bits before the first point's.
    head: usize,
    /// The boards of each margin, from the least.
    pub margins: OnceCell<Vec<Bdd>>,
}

impl Board {
    pub fn new(rules: &Rules, start: &State) -> Self {
        let mut points: Vec<Point> =
            (if rules.is_go() { rules.playable } else { rules.playable & !start.occupied() })
                .points()
                .collect();
        if rules.grid.width > rules.grid.height {
            points.sort_by_key(|&point| rules.grid.place(point));
        }
        let ko_bits = (usize::BITS - points.len().leading_zeros()) as usize;
        let head = if rules.is_go() { KO + ko_bits } else { TURN + 1 };
        Self { rules: rules.clone(), fixed: *start, points, head, margins: OnceCell::new() }
    }

    pub fn bits(&self) -> usize {
        self.head + 2 * self.points.len()
    }

    fn index(&self, point: Point) -> Option<usize> {
        self.points.iter().position(|&other| other == point)
    }

    fn bit(&self, point: Point, side: Side) -> Option<usize> {
        self.index(point).map(|index| self.head + 2 * index + side as usize)
    }

    /// The point holds this stone, or is empty.
    pub fn holds(&self, logic: &Logic, time: Time, point: Point, stone: Option<Side>) -> Bdd {
        match self.index(point) {
            Some(_) => logic.cube(
                time,
                Side::BOTH
                    .into_iter()
                    .filter_map(|side| Some((self.bit(point, side)?, stone == Some(side)))),
            ),
            None => logic.constant(self.fixed.at(point) == stone),
        }
    }

    pub fn changes(
        &self,
        logic: &Logic,
        point: Point,
        from: Option<Side>,
        to: Option<Side>,
    ) -> Bdd {
        self.holds(logic, Time::Now, point, from).and(&self.holds(logic, Time::Next, point, to))
    }

    pub fn stays(&self, logic: &Logic, point: Point) -> Bdd {
        let [empty, x, o] = [None, Some(Side::X), Some(Side::O)]
            .map(|stone| self.changes(logic, point, stone, stone));
        empty.or(&x).or(&o)
    }

    pub fn turn(&self, logic: &Logic, time: Time, side: Side) -> Bdd {
        logic.cube(time, [(TURN, side == Side::O)])
    }

    pub fn passes(&self, logic: &Logic, time: Time, passes: u8) -> Bdd {
        logic.cube(time, [(PASSES[0], passes == 1), (PASSES[1], passes == 2)])
    }

    pub fn ko(&self, logic: &Logic, time: Time, ko: Option<Point>) -> Bdd {
        logic.cube(time, (KO..self.head).zip(self.ko_digits(ko)))
    }

    fn ko_digits(&self, ko: Option<Point>) -> impl Iterator<Item = bool> + use<> {
        let number = ko.and_then(|point| self.index(point)).map_or(0, |index| index + 1);
        (0..).map(move |digit| number >> digit & 1 == 1)
    }

    /// Exactly one point goes from empty to the side's stone, and every other does `otherwise`.
    pub fn one_stone(
        &self,
        logic: &Logic,
        side: Side,
        otherwise: impl Fn(Point) -> Bdd,
    ) -> Result<Bdd, Stop> {
        let (mut none, mut one) = (logic.constant(true), logic.constant(false));
        for &point in self.points.iter().rev() {
            let (here, elsewhere) =
                (self.changes(logic, point, None, Some(side)), otherwise(point));
            one = logic.or(&logic.and(&here, &none)?, &logic.and(&elsewhere, &one)?)?;
            none = logic.and(&elsewhere, &none)?;
        }
        Ok(one)
    }

    pub fn relation(&self, logic: &Logic, side: Side) -> Result<Bdd, Stop> {
        let moves = if self.rules.is_go() {
            self.go_moves(logic, side)?
        } else {
            self.one_stone(logic, side, |point| self.stays(logic, point))?
        };
        logic.all_of([
            self.turn(logic, Time::Now, side),
            self.turn(logic, Time::Next, side.other()),
            moves,
        ])
    }

    fn ended(&self, logic: &Logic, outcome: Outcome) -> Result<Bdd, Stop> {
        let has = |point, side| self.holds(logic, Time::Now, point, Some(side));
        match (&self.rules.goal, outcome) {
            (Goal::Line(lines), Outcome::Won(side)) => {
                let full = lines
                    .iter()
                    .map(|line| logic.all_of(line.points().map(|point| has(point, side))));
                logic.any_of(full.collect::<Result<Vec<_>, _>>()?)
            }
            (Goal::Line(_), Outcome::Drawn) => {
                let filled = self
                    .points
                    .iter()
                    .map(|&point| self.holds(logic, Time::Now, point, None).not());
                logic.all_of(filled.chain([
                    self.ended(logic, Outcome::Won(Side::X))?.not(),
                    self.ended(logic, Outcome::Won(Side::O))?.not(),
                ]))
            }
            (&Goal::Area { komi }, _) => logic.and(
                &self.passes(logic, Time::Now, 2),
                &self.margin(logic, |margin| Outcome::by_margin(margin, komi) == outcome)?,
            ),
            (&Goal::Capture { target, defender }, Outcome::Won(side)) if side == defender => {
                logic.and(&self.passes(logic, Time::Now, 2), &has(target, defender))
            }
            (&Goal::Capture { target, defender }, Outcome::Won(_)) => {
                Ok(has(target, defender).not())
            }
            (Goal::Capture { .. }, Outcome::Drawn) => Ok(logic.constant(false)),
        }
    }

    /// The states that a symmetry of the changing points leaves as they are.
    pub fn fixed_by(&self, logic: &Logic, transform: &Transform) -> Result<Bdd, Stop> {
        let has = |point, side| self.holds(logic, Time::Now, point, Some(side));
        let stones = self.points.iter().flat_map(|&point| {
            Side::BOTH.map(|side| has(point, side).iff(&has(transform.point(point), side)))
        });
        let kos = self
            .points
            .iter()
            .filter(|&&point| transform.point(point) == point)
            .map(|&point| Some(point));
        logic.all_of(
            stones
                .chain([logic.any_of(kos.chain([None]).map(|ko| self.ko(logic, Time::Now, ko)))?]),
        )
    }
}

impl Encoding for Board {
    const REDUCED: bool = false;

    fn tests(&self) -> Vec<Option<Test>> {
        let stones = |&point| Side::BOTH.map(|side| Some(Test::Stone(point, side)));
        std::iter::repeat_n(None, self.head).chain(self.points.iter().flat_map(stones)).collect()
    }

    fn board(&self) -> Option<&Board> {
        Some(self)
    }

    fn encode(&self, state: &State) -> Option<Vec<bool>> {
        let head = [state.turn == Side::O, state.passes == 1, state.passes == 2]
            .into_iter()
            .chain(self.ko_digits(state.ko));
        let stones =
            self.points.iter().flat_map(|&point| state.stones.map(|stones| stones.has(point)));
        Some(head.take(self.head).chain(stones).collect())
    }

    fn decode(&self, bits: &[bool]) -> State {
        let (head, stones) = bits.split_at(self.head);
        let ko =
            head.iter().skip(KO).rev().fold(0, |number, &digit| 2 * number + usize::from(digit));
        let mut state = State {
            stones: self.fixed.stones,
            turn: Side::BOTH[usize::from(head[TURN])],
            passes: PASSES
                .iter()
                .position(|&bit| head.get(bit) == Some(&true))
                .map_or(0, |index| index as u8 + 1),
            ko: ko.checked_sub(1).and_then(|index| self.points.get(index).copied()),
        };
        for (&point, pair) in self.points.iter().zip(stones.chunks(2)) {
            state.set(point, Side::BOTH.into_iter().find(|&side| pair[side as usize]));
        }
        state
    }

    fn atom(&self, atom: Atom, logic: &Logic) -> Result<Bdd, Stop> {
        match atom {
            Atom::Ended(outcome) => self.ended(logic, outcome),
            Atom::Over if matches!(self.rules.goal, Goal::Area { .. }) => {
                Ok(self.passes(logic, Time::Now, 2))
            }
            Atom::Over => {
                let ends = [Outcome::Won(Side::X), Outcome::Won(Side::O), Outcome::Drawn]
                    .map(|outcome| self.ended(logic, outcome));
                logic.any_of(ends.into_iter().collect::<Result<Vec<_>, _>>()?)
            }
            Atom::Turn(side) => Ok(self.turn(logic, Time::Now, side)),
            Atom::Margin(comparison, bound) => {
                self.margin(logic, |margin| comparison.holds(margin, bound))
            }
            Atom::Holds(point, stone) => Ok(self.holds(logic, Time::Now, point, stone)),
        }
    }
}
