//! Runs the interpreter on random witnesses, in search of a state that comes back.
//!
//! This needs no transition system, so it also serves where that has gaps: linked lists, files,
//! mathematical functions.

use super::samples::Sampler;
use stepcheck_c::ir::{InstrKind, Origin, Scalar};
use stepcheck_check::{Repetition, Walker, find_repetition};
use stepcheck_linear::Effort;
use stepcheck_protocol::c::{Choices, Witness};
use stepcheck_protocol::loops::Assumptions;

pub fn fuzz(
    walker: &Walker,
    sampler: &mut Sampler,
    effort: &Effort,
) -> Option<(Witness, Repetition)> {
    let program = &walker.symex.program;
    let instructions = || {
        program
            .functions
            .iter()
            .flat_map(|function| &function.blocks)
            .flat_map(|block| &block.instrs)
    };
    // What such a function would do is unknown, and the user's assumptions are not the interpreter's.
    let is_opaque = instructions().any(|instr| {
        matches!(
            instr.kind,
            InstrKind::Havoc { origin: Origin::Unknown { may_write: true, .. }, .. }
        )
    });
    if is_opaque || walker.assumptions != Assumptions::default() {
        return None;
    }
    let mut last = None;
    for round in 0.. {
        effort.spend(50).ok()?;
        sampler.widen();
        let mut witness = Witness::default();
        let mut numbers =
            |count: usize, width| (0..count).map(|_| sampler.number(width)).collect::<Vec<_>>();
        for instr in instructions() {
            match instr.kind {
                InstrKind::Havoc { origin: Origin::Uninitialised, .. } => {}
                InstrKind::Havoc { var, .. } => {
                    let Some(Scalar::Int(int)) = program[var].plain else { continue };
                    let mut values = |count| {
                        numbers(count, int.bits.into())
                            .into_iter()
                            .map(|value| int.wrap(value))
                            .collect()
                    };
                    witness.values.insert(
                        instr.site,
                        Choices {
                            first: values([0, 1, 12][round % 3]),
                            repeat: values(1 + round % 2),
                        },
                    );
                }
                InstrKind::Scan { .. } | InstrKind::ReadChar { .. } | InstrKind::Host { .. }
                    if witness.stdin.is_empty() =>
                {
                    witness.stdin = numbers(12, 32)
                        .iter()
                        .flat_map(|number| format!("{number}\n").into_bytes())
                        .collect();
                }
                _ => {}
            }
        }
        // A program with no inputs has one run, which gets all the work.
        let is_only = last.replace(witness.clone()).is_some_and(|last| last == witness)
            && witness == Witness::default();
        let share = if is_only { effort.left() } else { effort.left() / 16 + 200 };
        if let Some(repetition) = find_repetition(walker, &witness, &effort.portion(share)) {
            return Some((witness, repetition));
        }
        if is_only {
            break;
        }
    }
    None
}
