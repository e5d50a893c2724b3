//! Turns what the checker has accepted into what the user is shown.

mod cause;
mod divergence;
mod proofs;
mod reading;
mod rounds;
pub mod text;
mod world;

pub use proofs::deciding_parts;

use crate::prove::Finding;
use crate::source::Source;
use stepcheck_protocol::loops::Verdict;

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
