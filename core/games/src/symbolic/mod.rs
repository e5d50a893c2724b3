//! The symbolic engine: sets of states as BDDs, and each side's moves as a relation.
//!
//! Each bit of a state is two BDD variables, side by side: its value now, and after a move.

mod arrange;
mod bits;
mod board;
mod diagram;
mod go;
mod patterns;
mod preimage;
mod quotient;
mod reach;

pub use go::legal_boards;
pub use reach::Reach;

use crate::arena::{Arena, chooses};
use crate::atoms::Atom;
use biodivine_lib_bdd::{Bdd, op_function};
use bits::{Logic, is_next};
use board::{Board, Encoding};
use num_bigint::BigUint;
use std::cell::{OnceCell, RefCell};
use stepcheck_bdd as bdd;
use stepcheck_board::{Bits, Move, Points, Record, Side, State, Transform};
use stepcheck_fixpoint::checker::{Game, Mover};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Diagram, Patterns};

pub struct Symbolic<E> {
    encoding: E,
    logic: Logic,
    initial: Bdd,
    reachable: Bdd,
    over: Bdd,
    halves: [Half; 2],
    /// The value of each bit that is the same in every reachable state.
    constants: OnceCell<Vec<Option<bool>>>,
}

/// The part of the game in which one side is to move.
struct Half {
    relation: Bdd,
    /// The reachable states in which it is to move and the game goes on.
    sources: Bdd,
    /// The reachable states in which the other side is to move.
    targets: Bdd,
    /// The last question put to the relation, and its answer. A round often changes one half only.
    last: RefCell<Option<(Bdd, Bdd)>>,
}

impl<E: Encoding> Symbolic<E> {
    fn new(
        encoding: E,
        logic: Logic,
        start: &State,
        reachable: Bdd,
        relations: [Bdd; 2],
    ) -> Result<Self, Stop> {
        let over = logic.and(&encoding.atom(Atom::Over, &logic)?, &reachable)?;
        let half = |side: Side, relation| {
            let turn = logic.and(&encoding.atom(Atom::Turn(side), &logic)?, &reachable)?;
            Ok(Half {
                relation,
                sources: logic.minus(&turn, &over)?,
                targets: logic.minus(&reachable, &turn)?,
                last: RefCell::default(),
            })
        };
        let [x, o] = relations;
        let halves = [half(Side::X, x)?, half(Side::O, o)?];
        let initial = logic.exactly(&encoding.encode(start).ok_or(Stop::Unsupported)?);
        Ok(Self { encoding, logic, initial, reachable, over, halves, constants: OnceCell::new() })
    }

    pub fn states(&self) -> BigUint {
        self.logic.count(&self.reachable)
    }

    /// The states with some move of this half into `wanted`.
    fn some_move(&self, half: &Half, wanted: Bdd) -> Result<Bdd, Stop> {
        if let Some((_, answer)) = half.last.borrow().as_ref().filter(|(asked, _)| *asked == wanted)
        {
            return Ok(answer.clone());
        }
        let answer =
            self.logic.and_exists(&half.relation, &bits::primed(wanted.clone()), is_next)?;
        half.last.replace(Some((wanted, answer.clone())));
        Ok(answer)
    }
}

impl<E: Encoding> Game for Symbolic<E> {
    type Set = Bdd;
    type Atom = Atom;

    fn all(&self) -> Bdd {
        self.reachable.clone()
    }

    fn none(&self) -> Bdd {
        self.logic.constant(false)
    }

    fn initial(&self) -> Bdd {
        self.initial.clone()
    }

    fn atom(&self, atom: &Atom) -> Result<Bdd, Stop> {
        self.logic.and(&self.encoding.atom(*atom, &self.logic)?, &self.reachable)
    }

    fn and(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.logic.and(left, right)
    }

    fn or(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.logic.or(left, right)
    }

    fn minus(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.logic.minus(left, right)
    }

    fn is_empty(&self, set: &Bdd) -> bool {
        set.is_false()
    }

    fn is_subset(&self, part: &Bdd, whole: &Bdd) -> Result<bool, Stop> {
        self.logic.implies(part, whole)
    }

    fn count(&self, set: &Bdd) -> BigUint {
        self.logic.count(set)
    }

    fn size(&self, set: &Bdd) -> usize {
        bdd::node_count(set)
    }

    /// "Every move leads into the target" is "no move leads out of it".
    fn pre(&self, mover: Mover, target: &Bdd) -> Result<Bdd, Stop> {
        let mut pre = self.logic.and(&self.over, target)?;
        for (side, half) in Side::BOTH.into_iter().zip(&self.halves) {
            let operator =
                if chooses(mover, side) { op_function::and } else { op_function::and_not };
            let movers =
                self.some_move(half, self.logic.apply(&half.targets, target, operator)?)?;
            pre = self.logic.or(&pre, &self.logic.apply(&half.sources, &movers, operator)?)?;
        }
        Ok(pre)
    }
}

impl<E: Encoding> Arena for Symbolic<E> {
    fn contains(&self, set: &Bdd, state: &State) -> bool {
        self.encoding.encode(state).is_some_and(|bits| bits::contains(set, &bits))
    }

    fn sample(&self, set: &Bdd, random: &mut fastrand::Rng) -> Option<State> {
        bits::sample(set, random).map(|bits| self.encoding.decode(&bits))
    }

    fn bytes(&self) -> usize {
        let halves =
            self.halves.iter().flat_map(|half| [&half.relation, &half.sources, &half.targets]);
        12 * halves.chain([&self.reachable, &self.over]).map(Bdd::size).sum::<usize>()
    }

    fn is_reduced(&self) -> bool {
        E::REDUCED
    }

    fn is_symbolic(&self) -> bool {
        true
    }

    fn diagram(&self, set: &Bdd, before: Option<&Bdd>, series: &[Bdd]) -> Option<Diagram> {
        Some(self.draw(set, before, series))
    }

    fn bits(&self, state: &State) -> Vec<bool> {
        let bits = self.encoding.encode(state).unwrap_or_default();
        self.drawn_bits().iter().filter_map(|&(bit, _)| bits.get(bit).copied()).collect()
    }

    fn patterns(&self, wanted: &Bdd, within: &Bdd) -> Option<Patterns> {
        self.cover(self.encoding.board()?, wanted, within).ok()
    }

    fn moves(&self) -> Vec<Move> {
        self.encoding.board().and_then(|board| self.open_moves(board).ok()).unwrap_or_default()
    }

    fn preimage(&self, choice: Move, target: &Bdd) -> Result<Bdd, Stop> {
        self.before_move(self.encoding.board().ok_or(Stop::Unsupported)?, choice, target)
    }

    fn set_deadline(&self, deadline: &Deadline) {
        self.logic.set_deadline(deadline);
    }
}

impl Symbolic<Board> {
    /// The orbits of the reachable states: by Burnside's lemma, the mean number of states that a
    /// symmetry fixes. That needs whole orbits, so `None` unless the position is symmetric.
    pub fn classes(&self, Record { rules, state, .. }: &Record) -> Result<Option<BigUint>, Stop> {
        let (logic, transforms) = (&self.logic, Transform::all(rules, Points::none()));
        if transforms.iter().any(|transform| transform.state(state) != *state) {
            return Ok(None);
        }
        let fixed = transforms.iter().map(|transform| {
            Ok(logic
                .count(&logic.and(&self.encoding.fixed_by(logic, transform)?, &self.reachable)?))
        });
        Ok(Some(fixed.sum::<Result<BigUint, Stop>>()? / transforms.len()))
    }
}
