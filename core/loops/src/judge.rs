//! Takes one integer model from a program to a verdict.

use crate::explain;
use crate::prove::{self, Finding, Prover, Subject};
use crate::source::Source;
use std::rc::Rc;
use stepcheck_check::without_memory;
use stepcheck_protocol::loops::{
    Assumptions, Divergence, Exception, Obstacle, Open, Request, Verdict,
};
use stepcheck_protocol::{Deadline, IntModel};
use stepcheck_solver::Term;
use stepcheck_symex::Gap;

pub struct Judge {
    source: Rc<Source>,
    pub ints: IntModel,
    assumptions: Assumptions,
    pub verdict: Verdict,
    prover: Option<Prover>,
    /// How many tactics have been tried; `None` once the verdict is final.
    turns: Option<usize>,
}

fn unknown(obstacle: Obstacle) -> Verdict {
    Verdict::Unknown(Open { obstacle, span: None, tried: Vec::new() })
}

impl Judge {
    pub fn new(source: Rc<Source>, ints: IntModel, request: &Request) -> Self {
        let turns = request.ints.is_none_or(|only| only == ints).then_some(0);
        Self {
            source,
            ints,
            assumptions: request.assumptions,
            verdict: unknown(Obstacle::NotAsked),
            prover: None,
            turns,
        }
    }

    /// The pass through the tactics, and the turn. Whichever judge has the least goes next.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.prover.as_ref().and_then(Prover::pass).unwrap_or(0), self.turns?))
    }

    fn prover(&self, assumptions: Assumptions, deadline: &Deadline) -> Option<Prover> {
        Subject::new(prove::walker(&self.source.program, self.ints, assumptions), deadline)
            .ok()
            .map(Prover::new)
    }

    /// A quick try at termination that takes no notice of memory.
    fn without_memory(&self, with_plots: bool, deadline: &Deadline) -> Option<Verdict> {
        let program = Rc::new(without_memory(&self.source.program, self.ints)?);
        let mut prover = Prover::of_termination(
            Subject::new(prove::walker(&program, self.ints, self.assumptions), deadline).ok()?,
        );
        while prover.pass() == Some(0) {
            if let Some(finding) = prover.advance(deadline) {
                return Some(explain::verdict(&self.source, &prover.subject, finding, with_plots));
            }
        }
        None
    }

    pub fn advance(&mut self, with_plots: bool, deadline: &Deadline) {
        // Assumptions are about inputs, which could not be told from what stands in for memory.
        let may_forget = self.prover.is_none() && !self.assumptions.moderate_values;
        if let Some(verdict) =
            may_forget.then(|| self.without_memory(with_plots, deadline)).flatten()
        {
            return self.settle(verdict);
        }
        let Some(mut prover) =
            self.prover.take().or_else(|| self.prover(self.assumptions, deadline))
        else {
            return self.settle(unknown(if deadline.passed() {
                Obstacle::OutOfTime
            } else {
                Obstacle::TooLarge
            }));
        };
        match prover
            .advance(deadline)
            .map(|finding| explain::verdict(&self.source, &prover.subject, finding, with_plots))
        {
            Some(Verdict::Diverges(divergence)) => {
                self.settle(Verdict::Diverges(self.plainest(divergence, deadline)))
            }
            Some(verdict) => self.settle(verdict),
            None if deadline.passed() => self.settle(self.open(&prover, Obstacle::OutOfTime)),
            None if prover.pass().is_none() => {
                self.settle(self.open(&prover, Obstacle::NoProofFound))
            }
            None => (self.prover, self.turns) = (Some(prover), self.turns.map(|turns| turns + 1)),
        }
    }

    fn settle(&mut self, verdict: Verdict) {
        (self.verdict, self.turns) = (verdict, None);
    }

    /// If a witness is out of the ordinary, looks briefly for one that is not, or a proof that there is none.
    fn plainest(&self, mut divergence: Box<Divergence>, deadline: &Deadline) -> Box<Divergence> {
        let mut assumptions = self.assumptions;
        while let Some(exception) = divergence.exception {
            let assumed = match exception {
                Exception::FailedRead => &mut assumptions.reads_succeed,
                Exception::ExtremeValue => &mut assumptions.moderate_values,
            };
            if std::mem::replace(assumed, true) {
                break;
            }
            let Some(mut prover) = self.prover(assumptions, deadline) else { break };
            let mut finding = None;
            while finding.is_none() && prover.is_warming_up() && !deadline.passed() {
                finding = prover.advance(deadline);
            }
            match finding {
                Some(Finding::Ranked(..) | Finding::Unwound(_)) => {
                    divergence.ends_otherwise =
                        assumptions.reads_succeed != assumptions.moderate_values
                }
                Some(finding) => {
                    if let Verdict::Diverges(plainer) =
                        explain::verdict(&self.source, &prover.subject, finding, false)
                    {
                        divergence = plainer;
                    }
                }
                None => {}
            }
        }
        divergence
    }

    fn open(&self, prover: &Prover, mut obstacle: Obstacle) -> Verdict {
        let (system, attempt) = (&prover.subject.system, &prover.attempt);
        let has_gap = system.locations.iter().any(|location| location.gap != Term::FALSE);
        if let Some(gap) =
            system.walker.symex.last_gap().filter(|_| has_gap && attempt.open().is_empty())
        {
            obstacle = match gap {
                Gap::UnknownFunction => Obstacle::UnknownFunction,
                Gap::HostFunction => Obstacle::HostFunction,
                Gap::LongBlock => Obstacle::LongBlock,
                Gap::IdealBytes => Obstacle::IdealBytes,
                Gap::UnknownObject => Obstacle::UnknownObject,
            };
        }
        let span = attempt
            .open()
            .into_iter()
            .flat_map(|at| &attempt.cycles[at])
            .find_map(|&id| self.source.head(system[id].place));
        Verdict::Unknown(Open { obstacle, span, tried: prover.tried.iter().copied().collect() })
    }
}
