//! From a witness to a failing run. The interpreter must see the assertion fail.

use crate::limits;
use crate::subject::{self, Evidence, Subject};
use stepcheck_c::interp::{Drift, Machine, Outcome, Settings, Value};
use stepcheck_c::ir::{Instr, InstrKind, Origin, Program, VarId};
use stepcheck_protocol::bugs::Assignment;
use stepcheck_protocol::c::{Exception, ORDINARY_INPUT, Witness, World};
use stepcheck_protocol::proofs::Failure;
use stepcheck_protocol::{Deadline, Span};

const SLICE_FUEL: u64 = 20_000;

pub fn machine(subject: &Subject, witness: Witness) -> Machine {
    Machine::new(
        &subject.program,
        &Settings { ints: subject.ints, checks: subject::checks(), witness },
    )
}

/// The assertion that the run fails within about `fuel` jumps, if any.
pub fn failing(
    subject: &Subject,
    machine: &mut Machine,
    fuel: u64,
    deadline: &Deadline,
) -> Option<Span> {
    for slice in 0..fuel.div_ceil(SLICE_FUEL) {
        match machine.run(fuel.min(SLICE_FUEL)) {
            Some(Outcome::Failed(failure)) => {
                return subject.claims(failure.kind, failure.span).then_some(failure.span);
            }
            Some(_) => break,
            // Rounds in which only counters change are skipped.
            None if slice.is_power_of_two()
                && machine.skip_ahead(&subject.program) == Drift::Endless =>
            {
                break;
            }
            None if deadline.passed() => break,
            None => {}
        }
    }
    None
}

pub fn replay(subject: &Subject, witness: Witness, deadline: &Deadline) -> Option<Evidence> {
    let (program, mut run) = (&*subject.program, machine(subject, witness.clone()));
    let span = failing(subject, &mut run, limits::REPLAY_FUEL, deadline)?;
    let goes_alike = |other: &mut Machine| {
        failing(subject, other, limits::REPLAY_FUEL / 10, deadline) == Some(span)
    };
    let conditions = run.conditions_needed(program, goes_alike);
    let array = |(var, value): (VarId, String)| Assignment {
        span: program[var].span,
        name: program[var].name.to_string(),
        value,
    };
    let mut inputs: Vec<_> = run.given_arrays(program).into_iter().map(array).collect();
    let mut is_extreme = false;
    for (instr, var, origin, value) in choices(program, machine(subject, witness.clone())) {
        // Most variables that are declared without a value are given one before they are read.
        let matters = || {
            [1, -77].into_iter().any(|junk| {
                let mut other = witness.clone();
                let own = other.values.entry(instr.site).or_default();
                (own.first, own.repeat) =
                    (Vec::new(), vec![junk + own.first.first().unwrap_or(&0)]);
                !goes_alike(&mut run.again(program, other))
            })
        };
        if *origin == Origin::Uninitialised && !matters() {
            continue;
        }
        is_extreme |= *origin != Origin::Rand
            && value.parse().is_ok_and(|number: i128| number.abs() > ORDINARY_INPUT);
        let name = match program[var].name.starts_with("tmp") && program[var].is_temporary {
            true => instr.span.text(&subject.source).into(),
            false => program[var].name.to_string(),
        };
        inputs.push(Assignment { span: instr.span, name, value });
    }
    let typed = String::from_utf8_lossy(&witness.stdin);
    is_extreme |= typed
        .split_whitespace()
        .any(|word| word.parse().is_ok_and(|number: i128| number.abs() > ORDINARY_INPUT));
    let exceptions = [
        (run.has_ignored_failed_read(), Exception::FailedRead),
        (is_extreme, Exception::ExtremeValue),
        (!conditions.is_empty(), Exception::World),
    ];
    let exception =
        exceptions.into_iter().find_map(|(applies, exception)| applies.then_some(exception));
    let state = in_scope(program, &run)
        .map(|(var, value)| format!("{} = {value}", program[var].name))
        .collect();
    let wraps = run.has_wrapped();
    Some(Evidence::Run(
        Failure { span, witness, inputs, state, wraps, exception, conditions }.into(),
    ))
}

/// The first arbitrary values that a run is given.
fn choices(program: &Program, mut machine: Machine) -> Vec<(&Instr, VarId, &Origin, String)> {
    let mut made = Vec::new();
    for _ in 0..limits::LOGGED_STEPS {
        let at = machine.position();
        if machine.step().is_some() || made.len() == limits::INPUTS_LISTED {
            break;
        }
        if let Some(instr @ Instr { kind: InstrKind::Havoc { var, origin }, .. }) =
            program[at.function][at.block].instrs.get(at.index)
            && !matches!(origin, Origin::Outside { world: World::Caller, .. })
        {
            made.extend(text(&machine, *var).map(|value| (instr, *var, origin, value)));
        }
    }
    made
}

pub fn text(machine: &Machine, var: VarId) -> Option<String> {
    match machine.value(var)? {
        Value::Int(number) => Some(number.to_string()),
        Value::Float(number) => Some(format!("{number:?}")),
        Value::Pointer { .. } => None,
    }
}

/// The user's numbers that can be named where the machine stands.
fn in_scope<'a>(
    program: &'a Program,
    machine: &'a Machine,
) -> impl Iterator<Item = (VarId, String)> + 'a {
    let (here, function) = (machine.span(), machine.position().function);
    let all =
        program.statics.iter().map(|item| item.var).chain(program[function].locals.iter().copied());
    let named = all.filter(move |&var| {
        let var = &program[var];
        let is_visible =
            var.owner.is_none() || var.scope.start <= here.end && here.start <= var.scope.end;
        is_visible && !var.is_temporary
    });
    named.filter_map(|var| Some((var, text(machine, var)?))).take(limits::INPUTS_LISTED)
}
