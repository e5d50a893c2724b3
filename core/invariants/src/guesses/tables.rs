//! For a recursive function of one number, its results for 0, 1, 2 and so on.
//!
//! The solver works out each from those before it, so `fib(25)` takes 26 steps, not 250,000 calls.

use crate::limits;
use crate::vocabulary::Vocabularies;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_solver::Term;
use stepcheck_system::{LocationId, Place, System};

/// For each location; they are empty but for the returns of such functions.
pub fn guesses(
    system: &System,
    vocabularies: &Vocabularies,
    given: &[Vec<Term>],
    budget: &Budget,
) -> Vec<Vec<Term>> {
    let (terms, mut known, mut decider) =
        (system.terms(), given.to_vec(), Decider::new(system.terms()));
    let is_unary = |&id: &LocationId| {
        matches!(system[id].place, Place::Return(_)) && system[id].vars.len() == 2
    };
    let mut open: Vec<_> = system.ids().filter(is_unary).collect();
    // The program's constants say how far it is worth going.
    let small = vocabularies
        .constants
        .iter()
        .filter_map(|constant| i128::try_from(constant.to_integer()).ok());
    for argument in
        0..=small.filter(|&constant| constant <= limits::TABLE_ENTRIES).max().unwrap_or(0)
    {
        open.retain(|&id| {
            let [parameter, result] = [0, 1].map(|at| system[id].vars[at].term);
            let is_it = terms.eq(parameter, terms.like(parameter, argument));
            let mut returned = |other_than: Term| {
                system.edges().filter(|edge| edge.to == id).find_map(|edge| {
                    let asked =
                        [edge.guard, system.after(edge, terms.and(is_it, terms.not(other_than)))];
                    let model =
                        decider.check(&system.given(edge.from, &known, &asked), budget).model()?;
                    Some(terms.eq(
                        result,
                        terms.constant(
                            terms.sort(result),
                            model.evaluator(terms).value(system.after(edge, result)),
                        ),
                    ))
                })
            };
            let Some(first) = returned(Term::FALSE) else { return budget.left() > 0 };
            let is_only = returned(first).is_none();
            known[id.0].extend(is_only.then(|| terms.implies(is_it, first)));
            is_only
        });
    }
    known.into_iter().zip(given).map(|(mut all, given)| all.split_off(given.len())).collect()
}
