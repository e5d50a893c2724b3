//! What the checker needs of a game: sets of states, and one step backwards.

use crate::formula::{AgentId, Coalition};
use num_bigint::BigUint;
use stepcheck_protocol::fixpoint::{Equation, Formula, NodeId, Stop};

/// Who picks the next state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover<'a> {
    /// Some successor is in the target (`EX`).
    Some,
    /// Every successor is (`AX`).
    Every,
    /// The coalition has a move such that, whatever the others do, the successor is.
    Coalition(&'a Coalition),
}

/// An equation with the sets that its rounds share.
pub struct Fixpoint<G: Game> {
    pub equation: Equation,
    /// `None` stands for every state.
    pub hold: Option<G::Set>,
    pub goal: Option<G::Set>,
}

/// A concurrent game structure. Every set that it returns lies within [`Game::all`].
pub trait Game: Sized {
    type Set: Clone;
    /// An atom as resolved by the game's `Vocabulary`.
    type Atom;

    /// Each of these can be reached from an initial state.
    fn all(&self) -> Self::Set;
    fn none(&self) -> Self::Set;
    /// A formula holds if it holds in all of these.
    fn initial(&self) -> Self::Set;
    fn atom(&self, atom: &Self::Atom) -> Result<Self::Set, Stop>;

    fn and(&self, left: &Self::Set, right: &Self::Set) -> Result<Self::Set, Stop>;
    fn or(&self, left: &Self::Set, right: &Self::Set) -> Result<Self::Set, Stop>;
    fn minus(&self, left: &Self::Set, right: &Self::Set) -> Result<Self::Set, Stop>;
    fn is_empty(&self, set: &Self::Set) -> bool;

    fn count(&self, set: &Self::Set) -> BigUint;
    /// The BDD nodes that the set takes, or its bytes divided by 12 if it is no BDD.
    fn size(&self, set: &Self::Set) -> usize;

    /// The states from which the mover can force the next state into the target.
    fn pre(&self, mover: Mover, target: &Self::Set) -> Result<Self::Set, Stop>;

    fn not(&self, set: &Self::Set) -> Result<Self::Set, Stop> {
        self.minus(&self.all(), set)
    }

    fn is_subset(&self, part: &Self::Set, whole: &Self::Set) -> Result<bool, Stop> {
        Ok(self.is_empty(&self.minus(part, whole)?))
    }

    /// The value of a `Reach` or `Stay` fixpoint, if the game has a faster way to it than round by
    /// round. It is asked only where nobody watches the rounds. If the fixpoint `is_outermost`,
    /// the value need only be right about the initial states.
    fn solve(
        &self,
        _fixpoint: &Fixpoint<Self>,
        _mover: Mover,
        _is_outermost: bool,
    ) -> Result<Option<Self::Set>, Stop> {
        Ok(None)
    }

    /// Failing that, a longer round: a set between the one after `current` and the fixpoint.
    fn long_round(
        &self,
        _fixpoint: &Fixpoint<Self>,
        _mover: Mover,
        _current: &Self::Set,
    ) -> Result<Option<Self::Set>, Stop> {
        Ok(None)
    }

    /// A fair path visits each of these sets infinitely often. If there are any, every state in
    /// [`Game::all`] must start a fair path.
    fn fairness(&self) -> &[Self::Set] {
        &[]
    }

    /// The states where the agents, pooling what they see, know that the state is in the set.
    fn knows(&self, _agents: &[AgentId], _set: &Self::Set) -> Result<Self::Set, Stop> {
        Err(Stop::Unsupported)
    }

    /// The states in which the agent behaves as it should.
    fn green(&self, _agent: AgentId) -> Result<Self::Set, Stop> {
        Err(Stop::Unsupported)
    }

    /// The states that start a fair path on which the path formula has the given truth value.
    /// `values` has the set of each state sub-formula, by node.
    fn paths(
        &self,
        _formula: &Formula,
        _path: NodeId,
        _truth: bool,
        _values: &[Option<Self::Set>],
    ) -> Result<Self::Set, Stop> {
        Err(Stop::Unsupported)
    }
}
