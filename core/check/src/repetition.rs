//! The plainest proof that a run never ends: the interpreter comes back to a state.
//!
//! It runs the slice, so a variable that only counts the rounds does not keep states apart.

use crate::limits;
use std::collections::BTreeMap;
use stepcheck_c::interp::{Position, Snapshot};
use stepcheck_c::ir::{Function, Site};
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::Witness;
use stepcheck_system::Walker;

/// The interpreter was in the same state at two visits to a cut point.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    pub position: Position,
    /// Cut points passed up to the first visit, and from there to the second.
    pub stem: usize,
    pub period: usize,
    pub has_failed_read: bool,
    pub has_met_end_of_input: bool,
}

/// Looks for a state that comes back, by Brent's method: each state is compared with one that is
/// saved at ever longer intervals. A call that meets its own state again, before it has returned,
/// counts too, whatever its callers hold.
pub fn find_repetition(walker: &Walker, witness: &Witness, budget: &Budget) -> Option<Repetition> {
    let mut machine = walker.machine_for(&walker.symex.program, witness);
    // Each loop has its own, since the objects that live during an inner one may be new each time.
    let mut saved = BTreeMap::<Site, (usize, Snapshot)>::new();
    let mut calls = Vec::<(usize, usize, Snapshot)>::new();
    for count in 1usize.. {
        let (position, least_depth) = walker.next_cut(&mut machine, budget).ok()?;
        let has_met_end_of_input = machine.has_met_end_of_input();
        let has_failed_read = machine.has_failed_read() || has_met_end_of_input;
        let repetition = |stem: usize| {
            Some(Repetition {
                position,
                stem,
                period: count - stem,
                has_failed_read,
                has_met_end_of_input,
            })
        };
        calls.retain(|(_, depth, _)| *depth <= least_depth);
        if position.block == Function::ENTRY {
            let snapshot = machine.call_snapshot();
            if let Some((stem, ..)) = calls.iter().find(|call| call.2 == snapshot) {
                return repetition(*stem);
            }
            calls.extend(
                (machine.depth() < limits::CALLS_COMPARED || machine.depth().is_power_of_two())
                    .then(|| (count, machine.depth(), snapshot)),
            );
            continue;
        }
        let snapshot = machine.snapshot();
        match saved.get(&position.site) {
            Some((stem, earlier)) if *earlier == snapshot => return repetition(*stem),
            Some((stem, _)) if count < 2 * stem => {}
            _ => _ = saved.insert(position.site, (count, snapshot)),
        }
    }
    None
}
