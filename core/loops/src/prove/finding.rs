//! What a search ends with.

use super::ending::Certified;
use super::recurrence::Recurrence;
use super::subject::Subject;
use std::rc::Rc;
use stepcheck_check::{Repetition, Rule, Script};
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::Witness;
use stepcheck_solver::Term;
use stepcheck_system::{Visits, Walker};

/// What the checker has accepted.
#[derive(Clone)]
pub enum Finding {
    /// Between them the proofs cover every loop.
    Ranked(Vec<Certified>),
    /// With the guards that the unwinding has refuted, unless the interpreter followed the only run.
    Unwound(Visits, Option<(Rc<Walker>, Vec<Term>)>),
    Recurs(Rc<Subject>, Box<Recurrence>),
    Repeats(Rc<Walker>, Witness, Repetition),
}

impl Finding {
    /// What replays the run, if it is one that never ends.
    pub fn walker(&self) -> Option<&Rc<Walker>> {
        match self {
            Self::Recurs(subject, _) => Some(&subject.system.walker),
            Self::Repeats(walker, ..) => Some(walker),
            Self::Ranked(_) | Self::Unwound(..) => None,
        }
    }

    /// Writes what a solver had to refute. What the interpreter saw for itself leaves nothing.
    pub fn write(&self, script: &mut Script, source: &str) {
        match self {
            Self::Ranked(certified) => {
                for Certified { subject, proof, .. } in certified {
                    let obligations = proof.obligations(&subject.whole, &Budget::unlimited());
                    script.add_all(&subject.whole, &obligations.unwrap_or_default(), source);
                }
            }
            Self::Recurs(subject, recurrence) => {
                let obligations = recurrence.set.obligations(&subject.whole);
                script.add_all(&subject.whole, &obligations.unwrap_or_default(), source);
            }
            Self::Unwound(_, Some((walker, refuted))) => {
                for &guard in refuted {
                    script.add_unwound(&walker.symex.terms, Rule::Unwinding, guard);
                }
            }
            Self::Unwound(_, None) | Self::Repeats(..) => script.comment("Interpreter"),
        }
    }
}
