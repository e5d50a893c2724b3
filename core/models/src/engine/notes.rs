//! The further fixpoints that play needs, kept so that no move computes them again.

use crate::limits;
use biodivine_lib_bdd::Bdd;
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_protocol::fixpoint::{NodeId, Stop};

#[derive(Default)]
pub struct Notes(RefCell<Vec<(NodeId, Topic, Rounds)>>);

pub type Rounds = Rc<[Bdd]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// Where a fair path can stay.
    Region,
    /// The way to a fairness condition, or else to where `hold` fails.
    Towards(Option<usize>),
    /// Where the coalition can force an unfair run.
    Unfair,
    /// Where it can keep clear of a condition until it enters a round, of `Unfair` if it stalls.
    Clear { condition: usize, round: usize, stalling: bool },
}

impl Notes {
    pub fn recall(
        &self,
        node: NodeId,
        topic: Topic,
        compute: &dyn Fn() -> Result<Vec<Bdd>, Stop>,
    ) -> Result<Rounds, Stop> {
        if let Some((.., known)) =
            self.0.borrow().iter().find(|note| (note.0, note.1) == (node, topic))
        {
            return Ok(known.clone());
        }
        let (rounds, mut notes) = (Rounds::from(compute()?), self.0.borrow_mut());
        if notes.iter().flat_map(|note| note.2.iter()).map(Bdd::size).sum::<usize>()
            > limits::BDD_NODES
        {
            notes.clear();
        }
        notes.push((node, topic, rounds.clone()));
        Ok(rounds)
    }
}
