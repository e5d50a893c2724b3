//! Checks proofs that checks cannot fail, by k-induction from an inductive invariant.
//!
//! With k = 0, the invariant of each location must rule out its faults. With a larger k, a run to a
//! fault is traced backwards. Either it gets to the start within k rounds of loops (the base case),
//! or it has just gone round k times without failing (the inductive step). Both must be impossible.

use crate::invariants;
use crate::obligation::{Obligation, Rejection, Rule, discharge};
use std::collections::BTreeMap;
use stepcheck_protocol::Budget;
use stepcheck_solver::Term;
use stepcheck_system::{Fault, LocationId, System};

#[derive(Clone, Debug)]
pub struct SafetyProof {
    /// For each location, conditions on its variables.
    pub invariants: Vec<Vec<Term>>,
    pub k: u32,
}

impl SafetyProof {
    /// Accepts that no run meets a `claimed` fault.
    pub fn check(
        &self,
        system: &System,
        claimed: &dyn Fn(&Fault) -> bool,
        budget: &Budget,
    ) -> Result<(), Rejection> {
        discharge(system, &self.obligations(system, claimed)?, budget)
    }

    pub fn obligations(
        &self,
        system: &System,
        claimed: &dyn Fn(&Fault) -> bool,
    ) -> Result<Vec<Obligation>, Rejection> {
        // No other system lists its faults.
        if !system.is_for_safety() {
            return Err(Rejection::Mismatch);
        }
        let mut obligations = invariants::obligations(system, &self.invariants)?;
        obligations.extend(self.induction(system, claimed));
        Ok(obligations)
    }

    /// The base case and the step, which take the invariants on trust.
    pub fn induction(&self, system: &System, claimed: &dyn Fn(&Fault) -> bool) -> Vec<Obligation> {
        let (terms, mut obligations) = (system.terms(), Vec::new());
        // By the rounds left to trace and the location: when a step from there leads to a fault.
        let mut pending = BTreeMap::new();
        for id in system.ids() {
            let faults = system[id].faults.iter().filter(|fault| claimed(fault));
            pending.insert((self.k, id), terms.any(faults.map(|fault| fault.when)));
        }
        while let Some(((rounds, location), bad)) = pending.pop_last() {
            if bad == Term::FALSE {
                continue;
            }
            let conditions = system.given(location, &self.invariants, &[bad]);
            if rounds == 0 || location == LocationId::START {
                obligations.push(Obligation { rule: Rule::Safety, location, conditions });
                continue;
            }
            // That step is a later one now, so it needs inputs of its own.
            let later = terms.all(conditions);
            let mut inputs = terms.variables([later]);
            inputs.retain(|input| input.index() >= system[location].own_terms.end);
            let fresh = inputs.into_iter().map(|input| (input, terms.var(terms.sort(input))));
            let later = terms.substitute(later, &mut fresh.collect());
            for edge in system.edges().filter(|edge| edge.to == location) {
                let earlier = (rounds - u32::from(edge.from >= location), edge.from);
                let bad = pending.entry(earlier).or_insert(Term::FALSE);
                *bad = terms.or(*bad, terms.and(edge.guard, system.after(edge, later)));
            }
        }
        obligations
    }
}
