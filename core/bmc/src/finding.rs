//! From a model to a finding: make the inputs small, then have the interpreter replay them.

use crate::limits;
use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::replay::replay;
use crate::soft::SoftConstraints;
use crate::task::Task;
use crate::unroll::Unrolled;
use stepcheck_c::ir::CheckKind;
use stepcheck_protocol::Budget;
use stepcheck_protocol::bugs::Finding;
use stepcheck_protocol::c::{Condition, Exception, ORDINARY_INPUT, World};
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
    let (small, exception) = shrink(task, symex, unrolled, oracle, property, model, budget);
    small.iter().chain([model]).find_map(|model| {
        let mut values = model.evaluator(&symex.terms);
        let failure = failures.iter().find(|failure| values.holds(failure.happens))?;
        let witness = symex.witness(failure.trail, model);
        let mut finding = replay(task, property, witness, exception, budget.deadline())?;
        finding.bound = Some(unrolled.bound);
        if symex.depends_on_addresses(failure.happens) {
            let (name, value, is_repeated) = Default::default();
            finding.conditions.push(Condition {
                world: World::Addresses,
                name,
                value,
                is_repeated,
            });
            finding.exception = finding.exception.or(Some(Exception::World));
        }
        Some(finding)
    })
}

/// A model with smaller inputs if one is found, and what is exceptional about the best.
fn shrink(
    task: &Task,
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
    soft.prefer(symex.words_are_short(&draws));
    let is_other_unset =
        |&id: &PropertyId| task.properties[id].kind == CheckKind::Uninitialised && id != property;
    let unset = task.properties.ids().filter(is_other_unset);
    soft.prefer(terms.not(terms.any(unset.map(|id| unrolled.fails(terms, id)))));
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
