//! Running the interpreter until a property fails.

use crate::limits;
use crate::properties::Place;
use stepcheck_c::interp::{Drift, Failure, Machine, Outcome};
use stepcheck_c::ir::{CheckKind, Program};

/// The failure of the property at `place`, if the run has had it.
pub fn failure(machine: &Machine, program: &Program, place: Place) -> Option<Failure> {
    // The interpreter names only one of the blocks that a run leaks.
    let is_own = |failure: &Failure| {
        failure.kind == place.kind && (failure.span == place.span || place.kind == CheckKind::Leak)
    };
    match machine.outcome() {
        _ if machine.has_slipped(place.kind, place.span) => {
            machine.slips(program).into_iter().map(|slip| slip.failure).find(is_own)
        }
        Some(Outcome::Failed(failure)) if is_own(failure) => Some(failure.clone()),
        _ => None,
    }
}

/// Runs for up to `slices` slices, and calls `before_slice` ahead of each, which says whether to go
/// on. Returns how many it took.
pub fn run(
    machine: &mut Machine,
    program: &Program,
    slices: u32,
    mut before_slice: impl FnMut(&Machine) -> bool,
) -> u32 {
    for slice in 0..slices {
        let is_endless = slice.is_power_of_two() && machine.skip_ahead(program) == Drift::Endless;
        if is_endless || machine.outcome().is_some() || !before_slice(machine) {
            return slice;
        }
        machine.run(limits::SLICE_FUEL);
    }
    slices
}

/// Whether the run fails the property within `slices`.
pub fn reaches(machine: &mut Machine, program: &Program, place: Place, slices: u32) -> bool {
    run(machine, program, slices, |machine| !machine.has_slipped(place.kind, place.span));
    failure(machine, program, place).is_some()
}
