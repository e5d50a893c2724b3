//! The way into a set of states that is easiest to type.

use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_solver::{Model, Term};
use stepcheck_system::{LocationId, System, Unrolling};

/// The plainest stem of at most `most` steps that leads into a set: one whose reads succeed, with
/// numbers that are small, and if possible not negative.
pub fn reach(
    system: &System,
    conditions: &BTreeMap<LocationId, Term>,
    most: usize,
    budget: &Budget,
) -> Option<Vec<Model>> {
    let (symex, terms) = (&system.walker.symex, system.terms());
    let (mut unrolling, mut decider) =
        (Unrolling::new(system, LocationId::START), Decider::new(terms));
    let moderate = ORDINARY_INPUT;
    let mut wishes = FxHashMap::default();
    for (limit, reads_succeed) in [
        (Some(3), true),
        (Some(120), true),
        (Some(moderate), true),
        (None, true),
        (Some(120), false),
        (None, false),
    ] {
        let mut assumptions = Vec::new();
        for step in 0..most {
            for (id, reached) in unrolling.reached(step) {
                let wish = *wishes.entry((id, limit, reads_succeed)).or_insert_with(|| {
                    let small = limit
                        .map(|limit| symex.smallness(&system[id].draws, limit))
                        .unwrap_or_default();
                    terms.all(
                        small
                            .into_iter()
                            .chain(reads_succeed.then(|| symex.reads_succeed(&system[id].draws))),
                    )
                });
                assumptions.push(terms.implies(reached, unrolling.at(step, id, wish)));
            }
            if unrolling.depth() == step {
                unrolling.extend(|_| true, |id| system.is_exact(id));
            }
            let inside = unrolling.reached(step + 1).into_iter().filter_map(|(id, reached)| {
                Some(terms.and(reached, unrolling.at(step + 1, id, *conditions.get(&id)?)))
            });
            let goal = [&assumptions[..], &[terms.any(inside)]].concat();
            if let Some(model) = decider.check(&goal, budget).model() {
                return Some(unrolling.choices(&model, step + 1));
            }
            budget.spend(1).ok()?;
        }
    }
    None
}
