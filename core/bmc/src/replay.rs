//! From a witness to a finding. The interpreter must see the property fail, and says what that
//! failure needs: of the world outside, and of values that were never set.

use crate::properties::{Place, PropertyId};
use crate::task::Task;
use crate::trace::Log;
use crate::{goal, limits};
use stepcheck_c::interp::{Machine, Settings, Slip};
use stepcheck_c::ir::{CheckKind, Program, VarId};
use stepcheck_c::junk;
use stepcheck_c::limits::COPIED_BYTES;
use stepcheck_protocol::bugs::{Assignment, Finding};
use stepcheck_protocol::c::{Exception, Fault, Witness};
use stepcheck_protocol::{Deadline, Diagnostic, IntModel};

/// `None` if the property does not fail. `exception` is what is known to be unusual of the input.
pub fn replay(
    task: &Task,
    property: PropertyId,
    mut witness: Witness,
    exception: Option<Exception>,
    deadline: &Deadline,
) -> Option<Finding> {
    let (program, place) = (&*task.program, task.properties[property]);
    let settings =
        Settings { ints: IntModel::Machine, checks: task.request.checks, witness: witness.clone() };
    let (mut machine, mut log) = (Machine::new(program, &settings), Log::new(program));
    let is_over = |machine: &Machine| {
        machine.outcome().is_some() || machine.has_slipped(place.kind, place.span)
    };
    let step_through = |machine: &mut Machine, log: &mut Log, steps| {
        (0..steps).take_while(|_| log.step(machine) && !is_over(machine)).count();
    };
    step_through(&mut machine, &mut log, limits::LOGGED_STEPS);
    // Of a long run only the start and the last slice are logged.
    let (bound, mut slices) = (is_over(&machine).then(|| log.rounds()), 0);
    if bound.is_none() {
        // A machine with much memory is too dear to copy for every slice.
        let copy = |machine: &Machine| (machine.weight() <= COPIED_BYTES).then(|| machine.clone());
        let mut last = copy(&machine);
        slices = goal::run(&mut machine, program, limits::REPLAYED_SLICES, |machine| {
            let goes_on = !is_over(machine) && !deadline.passed();
            if goes_on {
                last = copy(machine);
            }
            goes_on
        });
        goal::failure(&machine, program, place)?;
        log.skip();
        if let Some(mut last) = last {
            step_through(&mut last, &mut log, 20 * limits::SLICE_FUEL);
            if is_over(&last) { machine = last } else { log.skip() }
        }
    }
    let fault = goal::failure(&machine, program, place)?.fault;

    let slices = 4 * slices + limits::SPARE_SLICES;
    let goes_alike = |other: &mut Machine| goal::reaches(other, program, place, slices);
    let conditions = machine.conditions_needed(program, goes_alike);
    let unset = unset_cause(program, &machine, place, &witness, goes_alike);
    let fuel = u64::from(slices) * limits::SLICE_FUEL;
    if let Some(input) = machine.input_with_pending_read(program, fuel) {
        witness.stdin = input;
    }
    let is_long = machine.has_read_long_line();
    let array = |(var, value): (VarId, String)| Assignment {
        span: program[var].span,
        name: program[var].name.to_string(),
        value,
    };
    let (trace, inputs) = (log.trace(&machine, place.kind), log.inputs);
    Some(Finding {
        property: property.0,
        bound: bound.filter(|&bound| bound <= limits::SHOWN_WHOLE_BOUND),
        fault,
        exception: (exception.or(is_long.then_some(Exception::LongLine)))
            .or((!conditions.is_empty()).then_some(Exception::World)),
        conditions,
        unset,
        witness,
        inputs: machine.given_arrays(program).into_iter().map(array).chain(inputs).collect(),
        trace,
    })
}

/// The use of an unset value that a failure comes from: the failing operation itself uses it, or the
/// run does not fail so with other junk in its place.
fn unset_cause(
    program: &Program,
    machine: &Machine,
    place: Place,
    witness: &Witness,
    goes_alike: impl Fn(&mut Machine) -> bool,
) -> Option<Diagnostic<Fault>> {
    let mut slips = machine.slips(program);
    slips.retain(|slip| slip.failure.kind == CheckKind::Uninitialised);
    if place.kind.is_slip() || place.kind == CheckKind::Leak || slips.is_empty() {
        return None;
    }
    let matters = |slip: &&Slip| {
        let mut origins = junk::all(program);
        origins.retain(|origin| origin.variable == slip.variable);
        [0].into_iter().chain(junk::JUNK).any(|byte| {
            let (mut other, filled) = (witness.clone(), junk::filled(&origins, byte));
            other.values.extend(filled.values);
            other.contents.extend(filled.contents);
            !goes_alike(&mut machine.again(program, other))
        })
    };
    let is_operand = |slip: &&Slip| {
        place.kind == CheckKind::Pointer
            && slip.failure.span != place.span
            && place.span.contains(slip.failure.span)
    };
    let tried = || slips.iter().take(limits::SUSPECTED_SLIPS);
    let Slip { failure, .. } = tried().find(matters).or_else(|| tried().find(is_operand))?;
    Some(Diagnostic::at(failure.span, failure.fault.clone()))
}
