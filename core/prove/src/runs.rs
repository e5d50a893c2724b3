//! Real runs on small random inputs. They find failures too deep to unwind, and say which values
//! really occur.

use crate::subject::{Evidence, Subject};
use crate::{failure, limits};
use fastrand::Rng;
use std::collections::BTreeSet;
use stepcheck_c::interp::Machine;
use stepcheck_c::ir::{CheckKind, ExprKind, InstrKind, Origin, Program, Scalar};
use stepcheck_protocol::c::{Choices, ORDINARY_INPUT, Witness, World};
use stepcheck_protocol::{Deadline, Span};

/// The first has only zeros, and later ones ever larger numbers.
fn witnesses(program: &Program) -> impl Iterator<Item = Witness> {
    let number = |expr: &stepcheck_c::ir::Expr| {
        if let ExprKind::Int(value) = expr.kind { Some(value) } else { None }
    };
    let constants =
        program.exprs.iter().filter_map(number).filter(|value| value.abs() <= 1_000).chain([0]);
    let constants = Vec::from_iter(constants.collect::<BTreeSet<_>>());
    let reads = program.instructions().any(|instr| instr.kind.effects().changes_streams);
    (0..limits::SHORT_RUNS.0 as u64).map(move |seed| {
        let (mut rng, mut witness) = (Rng::with_seed(seed), Witness::default());
        // A choice that is tested is often meant as true or false.
        let zeros = [0.03, 0.4, 0.1][seed as usize % 3];
        let mut pick = || match rng.f64() {
            chance if seed == 0 || chance < zeros => 0,
            chance if chance > 0.85 && seed > 8 => {
                constants[rng.usize(..constants.len())] + rng.i128(-1..=1)
            }
            chance if chance > 0.75 => -rng.i128(1..=3),
            _ => rng.i128(1..=2 + i128::from(seed) / 2),
        };
        for instr in program.instructions() {
            let InstrKind::Havoc { var, ref origin } = instr.kind else { continue };
            let Some(int) = program[var].plain.and_then(Scalar::int) else { continue };
            let least = if *origin == Origin::Rand { 0 } else { int.min() };
            let most =
                if program[var].ty == stepcheck_c::ir::TypeId::of(stepcheck_c::ir::IntKind::Bool) {
                    1
                } else {
                    int.max()
                };
            let first = match origin.world() {
                Some((World::Caller, _)) => vec![ORDINARY_INPUT.min(most / 8)],
                Some((World::Rand | World::Function, _)) | None => {
                    (0..48).map(|_| pick().clamp(least, most)).collect()
                }
                Some(_) => continue,
            };
            witness.values.insert(instr.site, Choices { first, repeat: Vec::new() });
        }
        witness.stdin = (0..if reads { 12 } else { 0 })
            .flat_map(|_| format!("{}\n", pick()).into_bytes())
            .collect();
        witness
    })
}

/// Tries `count` runs of at most `fuel` jumps.
pub fn find_failure(
    subject: &Subject,
    count: usize,
    fuel: u64,
    deadline: &Deadline,
) -> Option<Evidence> {
    let first = failure::machine(subject, Witness::default());
    let failed_run = |witness: &Witness| {
        let mut run = first.again(&subject.program, witness.clone());
        failure::failing(subject, &mut run, fuel, deadline).map(|_| run)
    };
    let mut tried = witnesses(&subject.program).take(count);
    let mut witness = tried.find(|witness| failed_run(witness).is_some())?;
    // What the run does not need is left out.
    let still_fails =
        |witness: &Witness| failed_run(witness).is_some_and(|run| !run.has_failed_read());
    while let Some(end) = witness
        .stdin
        .iter()
        .rev()
        .skip(1)
        .position(|&byte| byte == b'\n')
        .map(|back| witness.stdin.len() - back - 1)
        && still_fails(&Witness { stdin: witness.stdin[..end].to_vec(), ..witness.clone() })
    {
        witness.stdin.truncate(end);
    }
    failure::replay(subject, witness, deadline)
}

/// Shows `visit` each run just before it checks an assertion, until that says that it has seen enough.
pub fn at_assertions(subject: &Subject, mut visit: impl FnMut(Span, &Machine) -> bool) {
    let (program, first) = (&*subject.program, failure::machine(subject, Witness::default()));
    for witness in witnesses(program) {
        let mut machine = first.again(program, witness);
        for _ in 0..limits::LOGGED_STEPS {
            let at = machine.position();
            let next = program[at.function][at.block].instrs.get(at.index).map(|instr| &instr.kind);
            if matches!(next, Some(InstrKind::Check { kind: CheckKind::Assert, .. }))
                && visit(machine.span(), &machine)
            {
                return;
            } else if machine.step().is_some() {
                break;
            }
        }
    }
}

/// Those of the assertions that no random run gets to.
pub fn unreached(subject: &Subject, mut assertions: Vec<Span>) -> Vec<Span> {
    if !assertions.is_empty() {
        at_assertions(subject, |span, _| {
            assertions.retain(|&other| other != span);
            assertions.is_empty()
        });
    }
    assertions
}
