//! Checks that facts are an inductive invariant: none is claimed of the start, every edge keeps
//! them, and they rule out every gap in the model. By induction they then hold on every run.

use crate::obligation::{Obligation, Rejection, Rule, discharge};
use stepcheck_protocol::Budget;
use stepcheck_solver::Term;
use stepcheck_system::{LocationId, System};

/// `invariants` has, for each location, conditions on its variables.
pub fn check_invariants(
    system: &System,
    invariants: &[Vec<Term>],
    budget: &Budget,
) -> Result<(), Rejection> {
    discharge(system, &obligations(system, invariants)?, budget)
}

pub(crate) fn obligations(
    system: &System,
    invariants: &[Vec<Term>],
) -> Result<Vec<Obligation>, Rejection> {
    let (terms, mut obligations) = (system.terms(), Vec::new());
    let fits = |id: LocationId| invariants[id.0].iter().all(|&fact| system.may_assume(id, fact));
    if invariants.len() != system.locations.len()
        || !invariants[LocationId::START.0].is_empty()
        || !system.ids().all(fits)
    {
        return Err(Rejection::Mismatch);
    }
    for location in system.ids() {
        let mut require = |rule, bad: &[Term]| {
            let conditions = system.given(location, invariants, bad);
            obligations.push(Obligation { rule, location, conditions });
        };
        for edge in &system[location].edges {
            let rule = if edge.is_entry { Rule::Initiation } else { Rule::Consecution };
            for &fact in &invariants[edge.to.0] {
                require(rule, &[edge.guard, terms.not(system.after(edge, fact))]);
            }
        }
        if system[location].gap != Term::FALSE {
            require(Rule::Modelled, &[system[location].gap]);
        }
    }
    Ok(obligations)
}
