//! A board game as the ATL checker sees it, with the means to look inside its sets.
//!
//! A finished game stays as it is for ever, so that every state has a successor.

use crate::atoms::{Atom, agent};
use stepcheck_board::{Move, Side, State};
use stepcheck_fixpoint::checker::{Game, Mover};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Diagram, Patterns};

pub trait Arena: Game<Atom = Atom> + 'static {
    fn contains(&self, set: &Self::Set, state: &State) -> bool;

    /// A member of a set, chosen at random.
    fn sample(&self, set: &Self::Set, random: &mut fastrand::Rng) -> Option<State>;

    /// The memory that the game itself takes.
    fn bytes(&self) -> usize;

    /// Whether a state stands for its whole orbit.
    fn is_reduced(&self) -> bool;

    /// Whether its sets are BDDs.
    fn is_symbolic(&self) -> bool {
        false
    }

    /// The set's BDD, if it is one, with the nodes that `before` lacks marked as new. It is drawn
    /// to a scale that suits each of `series` too.
    fn diagram(
        &self,
        _set: &Self::Set,
        _before: Option<&Self::Set>,
        _series: &[Self::Set],
    ) -> Option<Diagram> {
        None
    }

    /// A state's bit for each level of a diagram.
    fn bits(&self, _state: &State) -> Vec<bool> {
        Vec::new()
    }

    /// A few patterns that match much of `wanted`, and no state outside `within`.
    fn patterns(&self, _wanted: &Self::Set, _within: &Self::Set) -> Option<Patterns> {
        None
    }

    /// The moves that have a [`Self::preimage`].
    fn moves(&self) -> Vec<Move> {
        Vec::new()
    }

    /// The states from which the move can be made, and leads into the target.
    fn preimage(&self, _choice: Move, _target: &Self::Set) -> Result<Self::Set, Stop> {
        Err(Stop::Unsupported)
    }

    fn set_deadline(&self, deadline: &Deadline);
}

/// Whether one move into the target is enough when it is this side's turn. Otherwise every move
/// must lead there.
pub fn chooses(mover: Mover, side: Side) -> bool {
    match mover {
        Mover::Some => true,
        Mover::Every => false,
        Mover::Coalition(coalition) => coalition.contains(agent(side)),
    }
}
