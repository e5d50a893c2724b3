//! Complete unwinding: a bound at which every run has ended is a proof.

use crate::decide::Decided;
use crate::limits;
use crate::oracle::Oracle;
use crate::task::Task;
use crate::unroll::{Unrolled, unroll};
use stepcheck_check::{Rule, Script};
use stepcheck_protocol::bugs::{Progress, Status};
use stepcheck_protocol::{Budget, Stop, Watch};
use stepcheck_solver::{Term, Terms};

/// Some loops that defeat induction do end. Returns a bound at which every run has, and whether
/// nothing happens there that `base` lacks.
pub fn exhaust(task: &Task, base: &Decided, watch: &mut Watch<Progress>) -> Option<(u32, bool)> {
    let (mut bound, budget) =
        (base.bound, Budget::new(limits::EXHAUSTION_WORK, watch.deadline.clone()));
    while bound < limits::DEEPEST_BOUND {
        bound = bound.saturating_mul(3).max(4);
        let symex = task.symex(true);
        let (terms, unrolled) = (&*symex.terms, unroll(task, &symex, bound, None, &budget).ok()?);
        let mut oracle = Oracle::new(&symex, Progress { bound, ..Progress::default() }, watch);
        if oracle.find(&unrolled.cuts, &budget).ok()?.is_none() {
            let open =
                task.properties.ids().filter(|id| base.statuses[id.index()] == Status::Bounded);
            let goal =
                terms.any(open.map(|id| unrolled.fails(terms, id)).chain([gap(terms, &unrolled)]));
            return Some((bound, oracle.ask(goal, &budget).ok()?.is_none()));
        }
    }
    None
}

fn gap(terms: &Terms, unrolled: &Unrolled) -> Term {
    terms.any(unrolled.gaps.iter().map(|&(.., when)| when))
}

/// The obligations of a complete unwinding in which nothing fails.
pub fn script(task: &Task, bound: u32, budget: &Budget) -> Result<Script, Stop> {
    let (symex, mut script) = (task.symex(true), Script::default());
    let (terms, unrolled) = (&*symex.terms, unroll(task, &symex, bound, None, budget)?);
    let fails = task.properties.ids().map(|id| unrolled.fails(terms, id));
    script.add_unwound(terms, Rule::Unwinding, terms.any(unrolled.cuts.iter().map(|cut| cut.1)));
    script.add_unwound(terms, Rule::Modelled, gap(terms, &unrolled));
    script.add_unwound(terms, Rule::Safety, terms.any(fails));
    Ok(script)
}
