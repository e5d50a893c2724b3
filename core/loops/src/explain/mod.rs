//! Turns what the checker has accepted into what the user is shown.

mod cause;
mod divergence;
mod proofs;
mod rounds;
pub mod text;

use crate::limits;
use crate::prove::Finding;
use crate::source::Source;
use stepcheck_c::interp::Outcome;
use stepcheck_linear::Decider;
use stepcheck_protocol::loops::{ReachedFault, Verdict};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::Term;
use stepcheck_symex::Trail;
use stepcheck_system::{Unwinding, Walker};

/// Jumps and calls within which the interpreter must reach a fault.
const FUEL_TO_FAULT: u64 = 100_000;

pub fn verdict(source: &Source, finding: Finding, with_plots: bool) -> Verdict {
    match finding {
        Finding::Ranked(certified) => {
            Verdict::Terminates(proofs::ranked(source, &certified, with_plots))
        }
        Finding::Unwound(visits, _) => Verdict::Terminates(proofs::unwound(source, &visits)),
        Finding::Recurs(subject, recurrence) => {
            Verdict::Diverges(Box::new(divergence::of_set(source, &subject, *recurrence)))
        }
        Finding::Repeats(walker, witness, repetition) => Verdict::Diverges(Box::new(
            divergence::of_repetition(source, &walker, witness, repetition),
        )),
    }
}

/// Looks briefly for undefined behaviour, after which the real program may do anything.
pub fn reachable_fault(walker: &Walker, deadline: &Deadline) -> Option<ReachedFault> {
    let (symex, terms, budget) = (
        &walker.symex,
        &*walker.symex.terms,
        Budget::new(limits::UNITS_TO_POLISH, deadline.clone()),
    );
    let mut unwinding = Unwinding::new(walker, 2);
    _ = unwinding.run(walker.start(), &budget.portion(limits::UNITS_TO_POLISH / 4));
    let mut decider = Decider::new(terms);
    unwinding.faults.iter().filter(|fault| fault.0 != Term::FALSE).find_map(|&(when, trail)| {
        budget.spend(1).ok()?;
        let model = decider.check(&[when], &budget).model()?;
        let draws = symex.draws(Trail::START, trail);
        let plain = [when, symex.reads_succeed(&draws), terms.all(symex.smallness(&draws, 120))];
        let witness =
            symex.witness(trail, &decider.check(&plain, &budget).model().unwrap_or(model));
        let Outcome::Failed(failure) = walker.machine(&witness).run(FUEL_TO_FAULT)? else {
            return None;
        };
        Some(ReachedFault { span: failure.span, fault: failure.fault, witness })
    })
}
