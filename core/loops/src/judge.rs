//! Takes one integer model from a program to a verdict.

use crate::prove::{Finding, Prover, on_a_letter};
use crate::source::Source;
use crate::{explain, limits};
use std::rc::Rc;
use stepcheck_check::Script;
use stepcheck_protocol::c::Exception;
use stepcheck_protocol::loops::{Assumptions, Cause, Divergence, Obstacle, Open, Request, Verdict};
use stepcheck_protocol::{Budget, Deadline, IntModel};
use stepcheck_symex::Gap;

pub struct Judge {
    source: Rc<Source>,
    pub ints: IntModel,
    assumptions: Assumptions,
    pub verdict: Verdict,
    /// What the verdict rests on.
    pub finding: Option<Finding>,
    prover: Option<Prover>,
    /// How many tactics have been tried; `None` once the verdict is final.
    turns: Option<usize>,
}

fn unknown(obstacle: Obstacle) -> Verdict {
    Verdict::Unknown(Open { obstacle, span: None, tried: Vec::new() })
}

/// The obligations behind the verdicts, as SMT-LIB, if there is any verdict.
pub fn certificate(judges: &[Judge]) -> Option<String> {
    let mut script = Script::default();
    for judge in judges {
        if let Some(finding) = &judge.finding {
            script.comment(&format!("{}: {}", judge.ints, judge.verdict.word()));
            finding.write(&mut script, &judge.source.text);
        }
    }
    Some(script.0).filter(|text| !text.is_empty())
}

impl Judge {
    pub fn new(source: Rc<Source>, ints: IntModel, request: &Request) -> Self {
        let turns = request.ints.is_none_or(|only| only == ints).then_some(0);
        Self {
            source,
            ints,
            assumptions: request.assumptions,
            verdict: unknown(Obstacle::NotAsked),
            finding: None,
            prover: None,
            turns,
        }
    }

    /// The pass through the tactics, and the turn. Whichever judge has the least goes next.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.prover.as_ref().and_then(Prover::pass).unwrap_or(0), self.turns?))
    }

    fn prover(&self, assumptions: Assumptions) -> Prover {
        Prover::new(self.source.views.clone(), self.ints, assumptions)
    }

    pub fn advance(&mut self, with_plots: bool, deadline: &Deadline) {
        let mut prover = self.prover.take().unwrap_or_else(|| self.prover(self.assumptions));
        self.finding = prover.advance(deadline);
        match self
            .finding
            .clone()
            .map(|finding| explain::verdict(&self.source, finding, with_plots))
        {
            Some(Verdict::Diverges(divergence)) => {
                let plainest = self.plainest(divergence, deadline);
                let typed = self.on_a_letter(&plainest, deadline);
                self.settle(Verdict::Diverges(typed.unwrap_or(plainest)))
            }
            Some(verdict) => self.settle(verdict),
            None if deadline.passed() => self.settle(self.open(&prover, Obstacle::OutOfTime)),
            None if prover.pass().is_none() => {
                self.settle(self.open(&prover, Obstacle::NoProofFound))
            }
            None => (self.prover, self.turns) = (Some(prover), self.turns.map(|turns| turns + 1)),
        }
    }

    pub fn settle(&mut self, verdict: Verdict) {
        (self.verdict, self.turns) = (verdict, None);
    }

    /// If a witness is out of the ordinary, looks briefly for one that is not, or a proof that there is none.
    fn plainest(
        &mut self,
        mut divergence: Box<Divergence>,
        deadline: &Deadline,
    ) -> Box<Divergence> {
        let mut assumptions = self.assumptions;
        while let Some(exception) = divergence.exception {
            let assumed = match exception {
                Exception::World => break,
                Exception::FailedRead => &mut assumptions.reads_succeed,
                Exception::LongLine | Exception::ExtremeValue => &mut assumptions.moderate_values,
            };
            if std::mem::replace(assumed, true) {
                break;
            }
            let mut prover = self.prover(assumptions);
            let mut finding = None;
            while finding.is_none() && prover.is_warming_up() && !deadline.passed() {
                finding = prover.advance(deadline);
            }
            match finding {
                Some(Finding::Ranked(..) | Finding::Unwound(..)) => {
                    divergence.ends_otherwise =
                        assumptions.reads_succeed != assumptions.moderate_values
                }
                Some(finding) => {
                    if let Verdict::Diverges(plainer) =
                        explain::verdict(&self.source, finding.clone(), false)
                    {
                        (divergence, self.finding) = (plainer, Some(finding));
                    }
                }
                None => {}
            }
        }
        divergence
    }

    /// The same loop stuck on a letter, if it sticks at the end of input.
    fn on_a_letter(&mut self, run: &Divergence, deadline: &Deadline) -> Option<Box<Divergence>> {
        let walker =
            self.finding.as_ref()?.walker().filter(|_| run.cause == Some(Cause::EndOfInput))?;
        let budget = Budget::new(limits::UNITS_TO_POLISH, deadline.clone());
        let finding = on_a_letter(walker, &run.witness, &budget)?;
        let Verdict::Diverges(mut typed) = explain::verdict(&self.source, finding.clone(), false)
        else {
            return None;
        };
        if typed.span != run.span || typed.conditions.len() > run.conditions.len() {
            return None;
        }
        (typed.ends_otherwise, self.finding) = (run.ends_otherwise, Some(finding));
        Some(typed)
    }

    fn open(&self, prover: &Prover, obstacle: Obstacle) -> Verdict {
        let obstacle = match prover.gap() {
            Some(Gap::UnknownFunction) => Obstacle::UnknownFunction,
            Some(Gap::HostFunction) => Obstacle::HostFunction,
            Some(Gap::LongBlock) => Obstacle::LongBlock,
            Some(Gap::IdealBytes) => Obstacle::IdealBytes,
            Some(Gap::Address) => Obstacle::Address,
            Some(Gap::UnknownObject) => Obstacle::UnknownObject,
            None if obstacle == Obstacle::NoProofFound && prover.is_too_large() => {
                Obstacle::TooLarge
            }
            None => obstacle,
        };
        let span = prover.open_places().into_iter().find_map(|place| self.source.head(place));
        Verdict::Unknown(Open { obstacle, span, tried: prover.tried.clone() })
    }
}
