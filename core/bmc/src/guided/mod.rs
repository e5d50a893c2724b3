//! Guided runs: the interpreter, on inputs that are made up to suit the program.
//!
//! Unwinding reaches `a[100]` only after a hundred rounds of every loop, which is seldom within its
//! means. A run gets there at once if it is given the right size, and that size is usually a constant
//! of the program. Counting how many everyday inputs fail each property also tells which mistake a
//! student would meet first.

mod habits;
mod typist;

use crate::properties::PropertyId;
use crate::task::Task;
use crate::{goal, limits, replay};
use habits::{Dictionary, Habits, Scale};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{HostFn, Instr, InstrKind, IntKind, Origin, Program, Scalar, TypeId};
use stepcheck_c::junk;
use stepcheck_protocol::bugs::Finding;
use stepcheck_protocol::c::{Choices, Exception, ORDINARY_INPUT, Witness, World};
use stepcheck_protocol::{Deadline, IntModel};
use typist::Student;

pub struct Guided {
    pub findings: Vec<Finding>,
    /// For each property, the runs that fail it, weighted by how plain their inputs are.
    pub hits: Vec<u32>,
}

/// A run that fails a property.
struct Lead {
    /// Of two runs, that with the lesser is the better one to show.
    oddness: (Option<Exception>, bool, usize),
    exception: Option<Exception>,
    witness: Witness,
}

fn takes_input(instr: &Instr) -> bool {
    match &instr.kind {
        InstrKind::Havoc { origin, .. } => {
            !matches!(origin, Origin::Uninitialised | Origin::MissingReturn)
        }
        InstrKind::Host { function, .. } => matches!(function, HostFn::Scan | HostFn::Get),
        other => matches!(other, InstrKind::Scan { .. } | InstrKind::ReadChar { .. }),
    }
}

pub fn search(task: &Task, deadline: &Deadline) -> Guided {
    let (program, request, count) = (&*task.program, &task.request, task.properties.places.len());
    let settings =
        Settings { ints: IntModel::Machine, checks: request.checks, ..Settings::default() };
    let (first, dictionary) = (Machine::new(program, &settings), Rc::new(Dictionary::of(program)));
    let origins = junk::all(program);
    let (runs, mut slices_left) = match program.instructions().any(takes_input) {
        true => (limits::GUIDED_RUNS, limits::GUIDED_SLICES),
        false => (1 + 2 * u64::from(!origins.is_empty()), limits::SLICES_WITHOUT_INPUT),
    };
    let (mut hits, mut leads) = (vec![0; count], Vec::from_iter((0..count).map(|_| None::<Lead>)));
    let mut bytes_used = 0;
    for seed in (0..runs).take_while(|_| count > 0 && !deadline.passed()) {
        if bytes_used > limits::GUIDED_BYTES {
            break;
        }
        let mut habits = Habits::new(seed, dictionary.clone(), request.ordinary_inputs);
        let has_junk = seed % 4 == 2;
        let mut witness = match has_junk {
            true => junk::filled(&origins, junk::JUNK[seed as usize / 4 % 2]),
            false => Witness::default(),
        };
        choose(program, &mut habits, &mut witness);
        // A run that takes long may have most of what is left, so that few such runs use it all.
        let slices = match habits.scale {
            _ if runs < limits::GUIDED_RUNS => slices_left,
            Scale::Large(_) => slices_left / 4,
            _ => slices_left / 16,
        };
        let students = [(); 2].map(|()| Rc::new(RefCell::new(Student::new(habits.fork()))));
        let mut machine = first.again(program, witness.clone());
        machine.set_typists([students[0].clone(), students[1].clone()]);
        let taken = goal::run(&mut machine, program, slices.max(1), |_| !deadline.passed());
        bytes_used += machine.weight();
        slices_left = slices_left.saturating_sub(taken.saturating_sub(1));

        let failed = match machine.outcome() {
            Some(Outcome::Failed(failure)) => Some(failure.clone()),
            _ => None,
        };
        let failures = machine.slips(program).into_iter().map(|slip| slip.failure).chain(failed);
        let is_extreme = students.iter().any(|student| student.borrow().was_extreme);
        let exception = (machine.has_ignored_failed_read().then_some(Exception::FailedRead))
            .or(is_extreme.then_some(Exception::ExtremeValue));
        [witness.stdin, witness.file] = students.map(|student| student.borrow().text());
        let worst = exception.or(machine.has_read_long_line().then_some(Exception::LongLine));
        if match worst {
            Some(Exception::FailedRead) => request.reads_succeed,
            other => other.is_some() && request.ordinary_inputs,
        } {
            continue;
        }
        let oddness = (worst, has_junk, witness.stdin.len() + witness.file.len());
        for id in failures.filter_map(|failure| task.properties.find(failure.span, failure.kind)) {
            hits[id.index()] += habits.scale.weight();
            if leads[id.index()].as_ref().is_none_or(|lead| oddness < lead.oddness) {
                leads[id.index()] = Some(Lead { oddness, exception, witness: witness.clone() });
            }
        }
    }

    let mut leads: Vec<(PropertyId, Lead)> =
        task.properties.ids().zip(leads).filter_map(|(id, lead)| Some((id, lead?))).collect();
    leads.sort_by_key(|(id, lead)| (lead.oddness.0, Reverse(hits[id.index()])));
    let (slips, crashes): (Vec<_>, Vec<_>) =
        leads.into_iter().partition(|(id, _)| task.properties[*id].kind.is_slip());
    let chosen = [slips, crashes]
        .into_iter()
        .flat_map(|leads| leads.into_iter().take(limits::GUIDED_FINDINGS));
    let findings = chosen
        .filter_map(|(id, lead)| replay::replay(task, id, lead.witness, lead.exception, deadline));
    Guided { findings: findings.collect(), hits }
}

/// Makes the choices other than of standard input.
fn choose(program: &Program, habits: &mut Habits, witness: &mut Witness) {
    for instr in program.instructions().filter(|instr| takes_input(instr)) {
        let InstrKind::Havoc { var, ref origin } = instr.kind else { continue };
        let mut pick = |turn| -> i128 {
            let number = match origin.world() {
                Some((World::Rand, _)) => return habits.random.i32(0..).into(),
                Some((World::File, _)) => return (habits.random.u8(..8) > 0).into(),
                Some((World::Unwritable, _)) => return 2 * i128::from(habits.random.u8(..16) == 0),
                Some((World::Caller, _)) => return 2 * ORDINARY_INPUT,
                Some((World::Function, _)) | None => habits.number(turn),
                Some(_) => return 0,
            };
            let number = number.clamp(-ORDINARY_INPUT, ORDINARY_INPUT);
            match program[var].plain {
                _ if program[var].ty == TypeId::of(IntKind::Bool) => number & 1,
                Some(Scalar::Int(int)) => number.clamp(int.min(), int.max()),
                Some(Scalar::F32) => (number as f32).to_bits().into(),
                Some(Scalar::F64) => (number as f64).to_bits().into(),
                _ => 0,
            }
        };
        let (first, repeat) = (vec![pick(0)], (1..8).map(pick).collect());
        witness.values.insert(instr.site, Choices { first, repeat });
    }
}
