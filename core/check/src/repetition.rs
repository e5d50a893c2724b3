//! The plainest proof that a run never ends: the interpreter comes back to a state.
//!
//! It runs the slice, so a variable that only counts the rounds does not keep states apart.

use crate::limits;
use stepcheck_c::interp::{Position, Snapshot};
use stepcheck_c::ir::Function;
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
}

/// Looks for a state that comes back, by Brent's method: each state is compared with one that is
/// saved at ever longer intervals. A call that meets its own state again, before it has returned,
/// counts too, whatever its callers hold.
pub fn find_repetition(walker: &Walker, witness: &Witness, budget: &Budget) -> Option<Repetition> {
    let mut machine = walker.machine_for(&walker.symex.program, witness);
    let (mut saved, mut calls) = (None, Vec::<(usize, usize, Snapshot)>::new());
    for count in 1usize.. {
        let (position, least_depth) = walker.next_cut(&mut machine, budget).ok()?;
        let has_failed_read = machine.has_failed_read() || machine.has_met_end_of_input();
        let repetition = |stem: usize| {
            Some(Repetition { position, stem, period: count - stem, has_failed_read })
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
        if let Some((stem, place, snapshot)) = &saved
            && *place == position
            && *snapshot == machine.snapshot()
        {
            return repetition(*stem);
        }
        if saved.as_ref().is_none_or(|(stem, ..)| count >= 2 * stem) {
            saved = Some((count, position, machine.snapshot()));
        }
    }
    None
}
