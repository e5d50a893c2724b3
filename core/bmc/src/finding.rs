//! From a model to a finding: make the inputs small, then have the interpreter replay them.

use crate::limits;
use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::soft::SoftConstraints;
use crate::task::Task;
use crate::trace::Log;
use crate::unroll::Unrolled;
use stepcheck_c::interp::{self, Machine};
use stepcheck_c::ir::{CheckKind, VarId};
use stepcheck_protocol::bugs::{Assignment, Finding};
use stepcheck_protocol::c::{Condition, Exception, ORDINARY_INPUT, Witness, World};
use stepcheck_protocol::{Budget, Deadline, IntModel};
use stepcheck_solver::{Model, Term};
use stepcheck_symex::{Draw, Symex};

/// `None` if the interpreter does not see the property fail.
pub fn explain(
    task: &Task,
    symex: &Symex,
    unrolled: &Unrolled,
    oracle: &mut Oracle,
    property: PropertyId,
    model: &Model,
    budget: &Budget,
) -> Option<Finding> {
    let failures = &unrolled.failures[property.index()];
    let (small, exception) = shrink(symex, unrolled, oracle, property, model, budget);
    small.iter().chain([model]).find_map(|model| {
        let mut values = model.evaluator(&symex.terms);
        let failure = failures.iter().find(|failure| values.holds(failure.happens))?;
        let (witness, log) =
            (symex.witness(failure.trail, model), Log::new(symex, &unrolled.stores, values));
        let mut finding = replay(task, property, unrolled.bound, witness, log, budget.deadline())?;
        if symex.depends_on_addresses(failure.happens) {
            let (name, value, is_repeated) = Default::default();
            finding.conditions.push(Condition {
                world: World::Addresses,
                name,
                value,
                is_repeated,
            });
        }
        finding.exception =
            exception.or((!finding.conditions.is_empty()).then_some(Exception::World));
        Some(finding)
    })
}

/// A model with smaller inputs if one is found, and what is exceptional about the best.
fn shrink(
    symex: &Symex,
    unrolled: &Unrolled,
    oracle: &mut Oracle,
    property: PropertyId,
    model: &Model,
    budget: &Budget,
) -> (Option<Model>, Option<Exception>) {
    let (terms, draws) = (&*symex.terms, unrolled.draws(symex, property));
    let goals = vec![unrolled.fails(terms, property)];
    let mut soft =
        SoftConstraints { oracle, budget, goals, model: model.clone(), is_changed: false };
    let sized: Vec<Draw> = draws.iter().filter(|draw| draw.has_size()).cloned().collect();
    let within = |draws: &[Draw], limit| terms.all(symex.smallness(draws, limit));
    let reads_succeed = soft.prefer(unrolled.reads_succeed);
    let is_ordinary = soft.prefer_by_narrowing(within(&sized, ORDINARY_INPUT));
    soft.prefer(symex.arrays_are_long(&draws));
    let is_tiny = is_ordinary && soft.prefer_by_narrowing(within(&sized, 9));
    if is_ordinary && !is_tiny {
        soft.prefer_by_narrowing(within(&sized, 200));
    }
    // The interpreter has to find room for every object.
    let has_room = |draw: &Draw| match *draw {
        Draw::Contents { object, .. } => {
            let size = symex.object(object).size;
            terms.or(
                terms.is_const(size).into(),
                terms.ule(size, terms.like(size, limits::REPLAYED_BYTES)),
            )
        }
        _ => Term::TRUE,
    };
    soft.prefer(terms.all(draws.iter().map(has_room)));
    soft.prefer(symex.reads_succeed(&draws));
    symex.legibility(&draws).into_iter().any(|constraint| soft.prefer(constraint));
    if is_tiny {
        [2, 9].into_iter().any(|limit| soft.prefer(within(&draws, limit)));
    } else {
        for small in symex.smallness(&sized, 9).into_iter().take(8) {
            soft.prefer(small);
        }
    }
    let best = soft.is_changed.then_some(soft.model);
    let exceptions =
        [(reads_succeed, Exception::FailedRead), (is_ordinary, Exception::ExtremeValue)];
    (best, exceptions.into_iter().find_map(|(avoided, exception)| (!avoided).then_some(exception)))
}

fn replay(
    task: &Task,
    property: PropertyId,
    bound: u32,
    witness: Witness,
    mut log: Log,
    deadline: &Deadline,
) -> Option<Finding> {
    let settings =
        interp::Settings { ints: IntModel::Machine, checks: task.request.checks, witness };
    let mut machine = Machine::new(&task.program, &settings);

    for count in 1..=limits::REPLAYED_STEPS {
        let (position, depth) = (machine.position(), machine.depth());
        match machine.step() {
            None if count % 65_536 == 0 && deadline.passed() => break,
            None => log.note(&machine, position, depth),
            Some(interp::Outcome::Failed(failure)) => {
                let place = task.properties[property];
                // The interpreter names only one of the blocks that a run leaks.
                let same = failure.kind == place.kind
                    && (failure.span == place.span || place.kind == CheckKind::Leak);
                let Log { mut inputs, trace, skipped, .. } = log;
                let array = |(var, value): (VarId, String)| Assignment {
                    span: task.program[var].span,
                    name: task.program[var].name.to_string(),
                    value,
                };
                inputs.splice(..0, machine.given_arrays(&task.program).into_iter().map(array));
                let (mut witness, fault) = (settings.witness, failure.fault);
                let fuel = 4 * count + limits::SPARE_STEPS;
                if let Some(input) = machine.input_with_pending_read(&task.program, fuel) {
                    witness.stdin = input;
                }
                return same.then(|| Finding {
                    property: property.0,
                    bound,
                    fault,
                    exception: None,
                    conditions: machine.conditions_of_failure(&task.program, fuel),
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
