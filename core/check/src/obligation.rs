//! Proof obligations: conditions that a solver must refute, be it ours or any other.

use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Term, Terms};
use stepcheck_system::{LocationId, Place, System};

/// The claim that `conditions` cannot all hold on a step from `location`.
pub struct Obligation {
    pub rule: Rule,
    pub location: LocationId,
    pub conditions: Vec<Term>,
}

/// What is shown by refuting an obligation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// An invariant holds when its loop is entered.
    Initiation,
    /// A round keeps it.
    Consecution,
    /// No run does anything that is not modelled.
    Modelled,
    /// No check fails.
    Safety,
    /// A ranking function falls.
    Descent,
    /// No run goes past a number of rounds.
    Unwinding,
    /// No step leaves a recurrent set.
    Closure,
}

/// Why a certificate was not accepted.
#[derive(Debug)]
pub enum Rejection {
    /// A step from this location, with these values, breaks the claim.
    Counterexample(LocationId, Model),
    /// The solvers could not tell.
    Undecided,
    /// The certificate does not fit the program, or the interpreter does not follow it.
    Mismatch,
}

pub(crate) fn discharge(
    system: &System,
    obligations: &[Obligation],
    budget: &Budget,
) -> Result<(), Rejection> {
    for alike in obligations.chunk_by(|first, second| first.location == second.location) {
        let mut decider = Decider::new(system.terms()).bits_first(system.is_for_safety());
        for Obligation { location, conditions, .. } in alike {
            match decider.check(conditions, budget) {
                Outcome::Unsat(_) => {}
                Outcome::Sat(model) => return Err(Rejection::Counterexample(*location, model)),
                Outcome::Unknown(_) => return Err(Rejection::Undecided),
            }
        }
    }
    Ok(())
}

/// Obligations as SMT-LIB. Each stands alone, and a solver should answer `unsat` to each.
#[derive(Default)]
pub struct Script(pub String);

impl Script {
    pub fn comment(&mut self, text: &str) {
        self.0 += &format!("; {text}\n");
    }

    /// Adds the obligations of a system for the program `source`.
    pub fn add_all(&mut self, system: &System, obligations: &[Obligation], source: &str) {
        let program = &system.walker.symex.program;
        for Obligation { rule, location, conditions } in obligations {
            let place = match system[*location].place {
                Place::Start => "start".into(),
                Place::Loop(function, header) if !program[function].is_library => {
                    let each = program[function].loops.iter().find(|each| each.header == header);
                    format!("line {}", each.map_or(0, |each| each.span.line(source)))
                }
                Place::Loop(function, _) | Place::Call(function) | Place::Return(function) => {
                    format!("{}()", program[function].name)
                }
            };
            self.comment(&format!("{rule:?}, {place}"));
            self.add(system.terms(), conditions, &|term| system.name(*location, term));
        }
    }

    /// Adds an obligation about a program that is unwound whole, and so has no locations.
    pub fn add_unwound(&mut self, terms: &Terms, rule: Rule, condition: Term) {
        self.comment(&format!("{rule:?}"));
        self.add(terms, &[condition], &|_| None);
    }

    fn add(&mut self, terms: &Terms, conditions: &[Term], name: &dyn Fn(Term) -> Option<String>) {
        // Solvers are slow where integers and bit-vectors meet.
        let narrowed = Decider::new(terms).narrow(conditions);
        self.0 += &terms.to_smtlib(narrowed.as_deref().unwrap_or(conditions), name);
        self.0 += "(reset)\n\n";
    }
}
