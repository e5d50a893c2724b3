//! A board game as the ATL checker sees it, with the means to look inside its sets.
//!
//! A finished game stays as it is for ever, so that every state has a successor.

use crate::atoms::{Atom, agent};
use stepcheck_atl::checker::{Game, Mover};
use stepcheck_board::{Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::{BddNodeId, BddView};

pub trait Arena: Game<Atom = Atom> + 'static {
    fn contains(&self, set: &Self::Set, state: &State) -> bool;

    /// A member of a set, chosen at random.
    fn sample(&self, set: &Self::Set, random: &mut fastrand::Rng) -> Option<State>;

    /// The memory that the game itself takes.
    fn bytes(&self) -> usize;

    /// Whether a state stands for its whole orbit.
    fn is_reduced(&self) -> bool;

    /// The set's BDD, if it is one.
    fn view(&self, _set: &Self::Set, _from: Option<BddNodeId>) -> Option<BddView> {
        None
    }

    /// A state's bit for each rank of a view.
    fn bits(&self, _state: &State) -> Vec<bool> {
        Vec::new()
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
