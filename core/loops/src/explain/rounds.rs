//! The first rounds of a run that never ends, as the interpreter sees them.

use super::cause;
use super::cause::Rounds;
use super::reading::{self, Reading};
use crate::limits;
use crate::source::{Source, blocks_of};
use rustc_hash::FxHashSet;
use stepcheck_c::interp::Value;
use stepcheck_c::ir::{Block, ExprKind, Function, InstrKind, Scalar, VarId};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::c::Exception;
use stepcheck_protocol::loops::{Divergence, Table};
use stepcheck_system::{Place, Walker};

/// Instructions that are followed past the stem, to table its rounds.
const INSTRUCTIONS_TABLED: usize = 200_000;
/// Rounds of the stem among which the first of the cycle is looked for.
const ROUNDS_REMEMBERED: usize = 10_000;
/// Rounds that are tabled before the one in which the loop sticks.
const ROUNDS_BEFORE: usize = 1;

/// The user's variables that steer the run at a place.
fn steering(source: &Source, walker: &Walker, place: Place) -> Vec<VarId> {
    let (function, block) = match place {
        Place::Loop(function, block) => (function, block),
        _ => (place.function().unwrap_or(source.program.entry), Function::ENTRY),
    };
    // The slice reads nothing else. Of what it reads, the loop itself needs only a part.
    let (slice, mut vars) = (&walker.symex.program, Vec::new());
    let each = slice[function].loops.iter().find(|each| each.header == block);
    for id in slice[function]
        .block_ids()
        .filter(|id| each.is_none_or(|each| blocks_of(each).contains(id)))
    {
        let Block { instrs, exit } = &slice[function][id];
        for root in instrs.iter().flat_map(|instr| instr.kind.operands()).chain(exit.kind.operand())
        {
            slice.walk(root, &mut |expr| match expr.kind {
                ExprKind::Var(var) | ExprKind::AddressOf(var)
                    if walker.symex.is_live(var, block) =>
                {
                    vars.push(var)
                }
                _ => {}
            });
        }
    }
    vars.extend(source.loop_at(place).into_iter().flat_map(|each| cause::tested(source, each)));
    vars.retain(|&var| {
        let ty = source.program.types.scalar(source.program[var].ty);
        !source.program[var].is_temporary && ty.is_some_and(|ty| ty != Scalar::Pointer)
    });
    vars.sort();
    vars.dedup();
    vars.truncate(limits::INPUTS_SHOWN);
    vars
}

/// Replays the witness, whose stem passes `entry` cut points, to table its rounds and find a cause.
pub fn follow(
    source: &Source,
    walker: &Walker,
    place: Place,
    entry: usize,
    failed_read: Option<bool>,
    mut divergence: Divergence,
) -> Divergence {
    let program = &source.program;
    let mut machine = walker.machine(&divergence.witness);
    let is_machine = walker.symex.settings.ints == IntModel::Machine;
    let mut rounds = Rounds {
        vars: steering(source, walker, place),
        values: Vec::new(),
        sites: FxHashSet::default(),
        failed_read: None,
        is_machine,
    };
    let (mut earlier, mut passed, mut followed) = (std::collections::VecDeque::new(), 0, 0);
    let (mut reading, mut position) = (Reading::default(), machine.position());
    while rounds.values.len() < limits::ROUNDS_TABLED
        && followed < INSTRUCTIONS_TABLED
        && machine.step().is_none()
    {
        reading.note(program, position, &machine);
        position = machine.position();
        if !rounds.values.is_empty() {
            rounds.sites.insert(position.site);
        }
        followed += usize::from(passed >= entry);
        if position.index > 0 || !walker.calls.is_cut(program, position.function, position.block) {
            continue;
        }
        passed += 1;
        if Place::at(position.function, position.block) == place {
            let values = rounds.vars.iter().map(|&var| machine.value(var)).collect();
            if passed >= entry {
                rounds.values.push(values);
            } else {
                divergence.stem += 1;
                earlier.push_back(values);
                earlier.drain(..earlier.len().saturating_sub(ROUNDS_REMEMBERED));
            }
        }
    }
    let row = |values: &Vec<Option<Value>>| -> Vec<String> {
        rounds
            .vars
            .iter()
            .zip(values)
            .map(|(&var, value)| cell(value, program.types.scalar(program[var].ty)))
            .collect()
    };
    // A test may be always true of a variable that changes.
    let comes_back = |&period: &u32| {
        rounds.values.get(period as usize).is_none_or(|later| row(later) == row(&rounds.values[0]))
    };
    divergence.period = divergence.period.filter(comes_back);
    // The prover may have met the cycle long after the run fell into it.
    let rows: Vec<_> = earlier.iter().chain(&rounds.values).map(row).collect();
    let recurs = |&at: &usize| {
        divergence.period.is_some_and(|period| rows.get(at + period as usize) == Some(&rows[at]))
    };
    let sooner = (0..earlier.len()).rev().take_while(recurs).count();
    let numbered = (divergence.stem - earlier.len() as u32..).zip(rows);
    let tabled = numbered.skip((earlier.len() - sooner).saturating_sub(ROUNDS_BEFORE));
    let columns = if rounds.values.is_empty() { &[] } else { &rounds.vars[..] };
    let names = columns.iter().map(|&var| program[var].name.to_string()).collect();
    divergence.rounds = Table { names, rows: tabled.take(limits::ROUNDS_TABLED).collect() };
    divergence.stem -= sooner as u32;
    let is_read =
        |kind: &InstrKind| matches!(kind, InstrKind::Scan { .. } | InstrKind::ReadChar { .. });
    let reads = program
        .instructions()
        .any(|instr| is_read(&instr.kind) && rounds.sites.contains(&instr.site));
    let input = &divergence.witness.stdin;
    let failed_read = failed_read.filter(|_| !reading.has_ended_well || input.is_empty());
    let unread = &input[input.len().saturating_sub(machine.input_left())..];
    rounds.failed_read =
        failed_read.filter(|_| reads).map(|has_ended| reading::cause(has_ended, unread));
    divergence.exception = failed_read.map(|_| Exception::FailedRead).or(divergence.exception);
    divergence.wraps = machine.has_wrapped();
    divergence.cause = cause::find(source, place, &rounds, &divergence);
    divergence
}

fn cell(value: &Option<Value>, ty: Option<Scalar>) -> String {
    match value {
        Some(Value::Int(integer)) => integer.to_string(),
        Some(Value::Float(float)) if ty == Some(Scalar::F32) => format!("{:?}", *float as f32),
        Some(Value::Float(float)) => format!("{float:?}"),
        _ => "?".into(),
    }
}
