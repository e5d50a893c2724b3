//! The symbolic engine: sets of states as BDDs, and each side's moves as a relation.
//!
//! Each bit of a state is two BDD variables, side by side: its value now, and after a move.

mod bits;
mod board;
mod go;
mod quotient;
mod reach;

pub use go::legal_boards;
pub use reach::Reach;

use crate::arena::{Arena, chooses};
use crate::atoms::Atom;
use crate::limits;
use biodivine_lib_bdd::{Bdd, op_function};
use bits::{Logic, is_next};
use num_bigint::BigUint;
use std::cell::RefCell;
use stepcheck_atl::bdd;
use stepcheck_atl::checker::{Game, Mover};
use stepcheck_board::{Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::{BddNodeId, BddView, Label, Stop};

/// How states are written as bits.
pub trait Encoding: 'static {
    const REDUCED: bool;

    /// A name and a group for each bit.
    fn labels(&self) -> Vec<(String, u32)>;
    fn encode(&self, state: &State) -> Option<Vec<bool>>;
    fn decode(&self, bits: &[bool]) -> State;
    /// The states where the atom holds, and perhaps some that cannot be reached.
    fn atom(&self, atom: Atom, logic: &Logic) -> Result<Bdd, Stop>;
}

pub struct Symbolic<E> {
    encoding: E,
    logic: Logic,
    initial: Bdd,
    reachable: Bdd,
    over: Bdd,
    halves: [Half; 2],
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
        Ok(Self { encoding, logic, initial, reachable, over, halves })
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

    fn view(&self, set: &Bdd, from: Option<BddNodeId>) -> Option<BddView> {
        let labels = self.encoding.labels().into_iter().zip((0..).step_by(2));
        let labels: Vec<Label> =
            labels.map(|((name, group), level)| Label { level, name, group }).collect();
        Some(bdd::view(set, &labels, from, limits::VIEW_NODES))
    }

    fn bits(&self, state: &State) -> Vec<bool> {
        self.encoding.encode(state).unwrap_or_default()
    }

    fn set_deadline(&self, deadline: &Deadline) {
        self.logic.set_deadline(deadline);
    }
}
