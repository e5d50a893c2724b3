//! Test paths, divergence and termination proofs for C loops.
//!
//! The engine first gives each integer model one round of quick tactics, so that the answer comes
//! before the machinery. Then, if anyone is watching, it analyses the test paths of one loop.
//! What is still open gets the rest of the time. Last comes the search for faults.

mod claim;
mod explain;
mod faults;
mod judge;
mod limits;
mod paths;
mod prove;
mod source;

pub use prove::opinions;

use faults::{FaultSearch, Faults};
use judge::Judge;
use paths::PathAnalysis;
use source::Source;
use std::rc::Rc;
use stepcheck_protocol::c::Error;
use stepcheck_protocol::loops::{Answer, Event, Loops, Query, Report, Request};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, IntModel, Span, Watch};

pub struct LoopsEngine {
    request: Request,
    source: Rc<Source>,
    /// Ideal, then machine.
    judges: [Judge; 2],
    paths: Option<PathAnalysis>,
    paths_begun: bool,
    faults: Option<FaultSearch>,
    report: Option<Report>,
}

impl Engine<Loops> for LoopsEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Error>> {
        let source = Rc::new(Source::compile(request)?);
        let judges = [IntModel::Ideal, IntModel::Machine]
            .map(|ints| Judge::new(source.clone(), ints, request));
        Ok(Self {
            request: request.clone(),
            source,
            judges,
            paths: None,
            paths_begun: false,
            faults: None,
            report: None,
        })
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        // Where the models cannot differ, the machine's verdict serves for both.
        let is_shared = !self.source.views.depends_on_model && self.request.ints.is_none();
        let judges = self.judges.iter().enumerate().skip(is_shared.into());
        let next = judges.filter_map(|(at, judge)| Some((judge.progress()?, at))).min();
        if next.is_none() && self.report.is_none() {
            // A long search for faults does not hold up the steps.
            if self.faults.as_ref().is_some_and(FaultSearch::is_slow) && watch.is_listening() {
                self.advance_paths(watch);
            }
            let report = self.report(&watch.deadline)?;
            watch.emit(|| Event::Judged(Box::new(report.clone())));
            self.report = Some(report);
            return None;
        }
        let is_quick = next.is_some_and(|((pass, _), _)| pass == 0);
        if !is_quick && watch.is_listening() && self.advance_paths(watch) {
            return None;
        }
        let Some((_, at)) = next else { return self.report.clone() };
        let judge = &mut self.judges[at];
        judge.advance(watch.is_listening(), &watch.deadline);
        if judge.progress().is_none() {
            let verdict = judge.verdict.clone();
            watch.emit(|| Event::Settled(judge.ints, verdict.clone()));
            if is_shared {
                self.judges[0].settle(verdict);
            }
        }
        None
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        match query {
            Query::Walk(ways) => Answer::Walk(
                self.paths.as_ref().map(|paths| paths.walk(ways, deadline)).unwrap_or_default(),
            ),
            Query::Clash(ways) => {
                let problem = self.paths.as_ref().and_then(|paths| paths.clash(ways, deadline));
                Answer::Clash(problem.map(|problem| problem.to_dimacs()))
            }
            Query::Certificate => Answer::Certificate(judge::certificate(&self.judges)),
            Query::Check(claim) => {
                // Where the models cannot differ, only the machine's judge has a finding.
                let is_shared = !self.source.views.depends_on_model;
                let judges =
                    self.judges.iter().filter(|judge| is_shared || judge.ints == claim.ints);
                let finding = { judges }.find_map(|judge| judge.finding.as_ref());
                Answer::Check(claim::judge(&self.source, &self.request, claim, finding, deadline))
            }
        }
    }
}

impl LoopsEngine {
    /// The head of each loop, in the order in which a request or a claim counts them.
    pub fn loop_heads(&self) -> Vec<Span> {
        self.source.loops.iter().map(|each| each.head).collect()
    }

    /// Says whether there was anything left to do.
    fn advance_paths(&mut self, watch: &mut Watch<Event>) -> bool {
        if !std::mem::replace(&mut self.paths_begun, true) {
            let loops = &self.source.loops;
            let mut endless =
                self.judges.iter().rev().filter_map(|judge| judge.verdict.divergence());
            let suspect =
                endless.find_map(|found| loops.iter().position(|each| each.head == found.span));
            let chosen =
                self.request.focus.map(|focus| focus as usize).filter(|&focus| focus < loops.len());
            let focus = chosen.or(suspect).or((!loops.is_empty()).then_some(0));
            self.paths = focus
                .map(|focus| PathAnalysis::new(self.source.clone(), focus, &self.request, watch));
        }
        self.paths.as_mut().is_some_and(|paths| paths.advance(watch))
    }

    /// `None` until the search for faults is over.
    fn report(&mut self, deadline: &Deadline) -> Option<Report> {
        let [ideal, machine] = self.judges.each_ref().map(|judge| judge.verdict.clone());
        let (program, request) = (&self.source.program, &self.request);
        let notices = program.notices.clone();
        let report = Report { ideal, machine, fault: None, is_memory_safe: false, notices };
        let search = self
            .faults
            .get_or_insert_with(|| FaultSearch::new(program.clone(), request, report.reassures()));
        let Faults { found, is_memory_safe } = search.advance(deadline)?;
        Some(Report { fault: found, is_memory_safe, ..report })
    }
}
