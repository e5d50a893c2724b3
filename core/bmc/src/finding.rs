//! From a model to a finding: make the inputs small, then have the interpreter replay them.

use crate::decide::Oracle;
use crate::engine::Task;
use crate::limits;
use crate::properties::PropertyId;
use crate::unroll::Unrolled;
use std::collections::VecDeque;
use stepcheck_c::interp::{self, Machine};
use stepcheck_c::ir::{CheckKind, InstrKind, Origin, Program, Scalar};
use stepcheck_protocol::bugs::{Assignment, Exception, Finding, ORDINARY_INPUT};
use stepcheck_protocol::c::Witness;
use stepcheck_protocol::{Deadline, IntModel};
use stepcheck_solver::{Budget, Model, Term};
use stepcheck_symex::{Draw, Symex};

/// `None` if the interpreter does not see the property fail.
pub fn explain(
    task: &Task,
    symex: &Symex,
    unrolled: &Unrolled,
    oracle: &mut Oracle,
    property: PropertyId,
    model: &Model,
    budget: &mut Budget,
) -> Option<Finding> {
    let failures = &unrolled.failures[property.index()];
    let last = failures.iter().map(|failure| failure.trail).max()?;
    let draws = symex.draws(stepcheck_symex::Trail::START, last);
    let fails = unrolled.fails(&symex.terms, property);
    let (small, exception) = shrink(symex, oracle, fails, &draws, model, budget);
    small.iter().chain([model]).find_map(|model| {
        let mut values = model.evaluator(&symex.terms);
        let failure = failures.iter().find(|failure| values.holds(failure.happens))?;
        replay(task, property, symex.witness(failure.trail, model), exception, &budget.deadline)
    })
}

/// A model with smaller inputs if there is one, and what every model needs.
fn shrink(
    symex: &Symex,
    oracle: &mut Oracle,
    fails: Term,
    draws: &[Draw],
    model: &Model,
    budget: &mut Budget,
) -> (Option<Model>, Option<Exception>) {
    let terms = &*symex.terms;
    let (mut goals, mut best) = (vec![fails], None);
    // Adds a wish if it can be granted. `None` if the solver cannot tell.
    let mut wish = |wish: Term| {
        goals.push(wish);
        let granted = match best.as_ref().unwrap_or(model).evaluator(terms).holds(wish) {
            true => Some(true),
            false if budget.work == 0 => None,
            false => oracle
                .satisfy(&goals, budget)
                .ok()
                .map(|found| found.map(|found| best = Some(found)).is_some()),
        };
        goals.truncate(goals.len() - usize::from(granted != Some(true)));
        granted
    };
    let failed_read = wish(symex.reads_succeed(draws)) == Some(false);
    let inputs: Vec<Draw> = draws.iter().filter(|draw| draw.is_input()).cloned().collect();
    let all_small = |draws, limit| terms.all(symex.smallness(draws, limit));
    let mut extreme = false;
    if wish(all_small(draws, 9)) == Some(true) {
        wish(all_small(draws, 2));
    } else if wish(all_small(&inputs, 200)) != Some(true) {
        extreme = wish(all_small(&inputs, ORDINARY_INPUT)) == Some(false);
        for small in symex.smallness(&inputs, 9).into_iter().take(8) {
            wish(small);
        }
    }
    (
        best,
        [(failed_read, Exception::FailedRead), (extreme, Exception::ExtremeValue)]
            .into_iter()
            .find_map(|(is, why)| is.then_some(why)),
    )
}

fn replay(
    task: &Task,
    property: PropertyId,
    witness: Witness,
    exception: Option<Exception>,
    deadline: &Deadline,
) -> Option<Finding> {
    let settings =
        interp::Settings { ints: IntModel::Machine, checks: task.request.checks, witness };
    let mut machine = Machine::new(&task.program, &settings);
    let mut log = Log::default();
    for count in 1..=limits::STEPS {
        let (position, depth) = (machine.position(), machine.depth());
        match machine.step() {
            None if count % 65_536 == 0 && deadline.passed() => break,
            None => log.note(&task.program, &machine, position, depth),
            Some(interp::Outcome::Failed(failure)) => {
                let place = task.properties[property];
                // The interpreter names only one of the blocks that a run leaks.
                let same = failure.kind == place.kind
                    && (failure.span == place.span || place.kind == CheckKind::Leak);
                let Log { inputs, trace, skipped, .. } = log;
                let (witness, fault) = (settings.witness, failure.fault);
                return same.then(|| Finding {
                    property: property.0,
                    fault,
                    exception,
                    witness,
                    inputs,
                    trace: trace.into(),
                    trace_skipped: skipped,
                });
            }
            Some(_) => break,
        }
    }
    None
}

/// The assignments of a replayed run.
#[derive(Default)]
struct Log {
    inputs: Vec<Assignment>,
    trace: VecDeque<Assignment>,
    skipped: u64,
}

impl Log {
    fn note(
        &mut self,
        program: &Program,
        machine: &Machine,
        position: interp::Position,
        depth: usize,
    ) {
        let function = &program[position.function];
        let Some(instr) = function[position.block].instrs.get(position.index) else { return };
        let written = match machine.depth() > depth {
            true => program[machine.position().function].params.clone(),
            false => instr.kind.written(),
        };
        for var in written {
            let declared = &program[var];
            let name = match &instr.kind {
                InstrKind::Havoc {
                    origin: Origin::Uninitialised | Origin::MissingReturn, ..
                } => continue,
                InstrKind::Havoc {
                    origin: Origin::Nondet(name) | Origin::Unknown { name, .. },
                    ..
                } if declared.is_temporary => format!("{name}()"),
                InstrKind::Havoc { origin: Origin::Rand, .. } if declared.is_temporary => {
                    "rand()".into()
                }
                InstrKind::Havoc { origin: Origin::Parameter, .. } => declared.name.to_string(),
                _ if declared.is_temporary => continue,
                _ => declared.name.to_string(),
            };
            let value = match machine.value(var) {
                Some(interp::Value::Int(integer)) => integer.to_string(),
                Some(interp::Value::Float(float)) if declared.plain == Some(Scalar::F32) => {
                    format!("{:?}", float as f32)
                }
                Some(interp::Value::Float(float)) => format!("{float:?}"),
                Some(interp::Value::Pointer { object: 0, offset: 0 }) => "NULL".into(),
                _ => continue,
            };
            let assignment = Assignment {
                span: if function.is_library { declared.span } else { instr.span },
                name,
                value,
            };
            if matches!(instr.kind, InstrKind::Havoc { .. })
                && self.inputs.len() < limits::TRACE_LENGTH
            {
                self.inputs.push(assignment.clone());
            }
            self.trace.push_back(assignment);
            if self.trace.len() > limits::TRACE_LENGTH {
                self.trace.pop_front();
                self.skipped += 1;
            }
        }
    }
}
