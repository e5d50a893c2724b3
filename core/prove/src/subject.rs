//! A program under one integer model, in the forms that the methods need.

use crate::automaton::Automaton;
use crate::certificate::{Certificate, certify};
use crate::limits;
use std::cell::OnceCell;
use std::rc::Rc;
use stepcheck_c::ir::{CheckKind, Program};
use stepcheck_check::SafetyProof;
use stepcheck_protocol::c::{Check, Checks};
use stepcheck_protocol::proofs::{Failure, Method, Obstacle, Verdict};
use stepcheck_protocol::{Budget, IntModel, Span, Stop};
use stepcheck_solver::{Term, Terms};
use stepcheck_symex::{Settings, Symex};
use stepcheck_system::{Fault, System, Walker};

pub struct Subject {
    pub program: Rc<Program>,
    pub source: Rc<str>,
    pub ints: IntModel,
    /// The assertions to prove; by default all. A run that fails another just ends.
    pub only: Option<Vec<Span>>,
    walker: Rc<Walker>,
    system: OnceCell<Result<Rc<System>, Obstacle>>,
    automaton: OnceCell<Result<Automaton, Obstacle>>,
}

/// What settles the question, or why nothing does.
pub type Outcome = Result<Evidence, Obstacle>;

#[derive(Clone)]
pub enum Evidence {
    Proof(Certificate),
    Run(Box<Failure>),
}

pub fn verdict(outcome: &Outcome) -> Verdict {
    match outcome {
        Ok(Evidence::Proof(certificate)) => Verdict::Holds(certificate.shown()),
        Ok(Evidence::Run(failure)) => Verdict::Fails(failure.clone()),
        Err(obstacle) => Verdict::Unknown(*obstacle),
    }
}

pub fn obstacle(stop: Stop) -> Obstacle {
    if stop == Stop::Deadline { Obstacle::OutOfTime } else { Obstacle::TooBig }
}

pub fn checks() -> Checks {
    Checks::NONE.with(Check::Assert, true)
}

pub fn walker(program: &Rc<Program>, ints: IntModel, keeps_arrays_whole: bool) -> Rc<Walker> {
    let settings = Settings { ints, checks: checks(), count_input: false, keeps_arrays_whole };
    Walker::for_safety(
        Symex::new(program.clone(), Terms::new().into(), settings),
        Default::default(),
    )
    .into()
}

impl Subject {
    /// If it `is_shown`, a short array is `a` too, rather than a variable for each element.
    pub fn new(program: &Rc<Program>, source: &Rc<str>, ints: IntModel, is_shown: bool) -> Self {
        let (system, automaton) = Default::default();
        let walker = walker(program, ints, is_shown);
        Self {
            program: program.clone(),
            source: source.clone(),
            ints,
            only: None,
            walker,
            system,
            automaton,
        }
    }

    pub fn claims(&self, kind: CheckKind, span: Span) -> bool {
        kind == CheckKind::Assert && self.only.as_ref().is_none_or(|only| only.contains(&span))
    }

    pub fn is_claimed(&self, fault: &Fault) -> bool {
        self.claims(fault.kind, fault.span)
    }

    pub fn system(&self, budget: &Budget) -> Result<&Rc<System>, Obstacle> {
        let build = || System::new(self.walker.clone(), &budget.afresh(limits::SYSTEM_WORK));
        self.system
            .get_or_init(|| build().map(Rc::new).map_err(obstacle))
            .as_ref()
            .map_err(|&obstacle| obstacle)
    }

    pub fn automaton(&self) -> Result<&Automaton, Obstacle> {
        let build =
            || Automaton::new(&self.walker, &self.source, &|kind, span| self.claims(kind, span));
        self.automaton.get_or_init(build).as_ref().map_err(|&obstacle| obstacle)
    }

    /// Has the checker judge the invariants that a method has found for each location.
    pub fn prove(
        &self,
        method: Method,
        invariants: Vec<Vec<Term>>,
        k: u32,
        budget: &Budget,
    ) -> Outcome {
        let system = self.system(budget)?;
        match certify(
            system,
            &SafetyProof { invariants, k },
            &|fault| self.is_claimed(fault),
            budget,
        ) {
            Some(proof) => Ok(Evidence::Proof(Certificate {
                method,
                system: system.clone(),
                proof,
                bound: None,
            })),
            None if budget.deadline().passed() => Err(Obstacle::OutOfTime),
            None if system.locations.iter().any(|location| location.gap != Term::FALSE) => {
                Err(Obstacle::NotModelled)
            }
            None => Err(Obstacle::Undecided),
        }
    }
}
