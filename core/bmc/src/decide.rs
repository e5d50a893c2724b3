//! Settling every property at one bound, with one incremental solver.
//!
//! It asks whether any open property can fail. A model closes the one that it fails, and the
//! question is asked again; "unsatisfiable" closes all the rest at once.

use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::ranking::caveats;
use crate::task::Task;
use crate::unroll::{Unrolled, unroll};
use crate::{finding, limits};
use stepcheck_protocol::bugs::{Doubt, Finding, Progress, Remark, Status};
use stepcheck_protocol::{Budget, Diagnostic, Span, Stop, Watch};
use stepcheck_solver::Term;
use stepcheck_symex::{Symex, executor::CutPoint};

/// What is known at one bound.
#[derive(Clone)]
pub struct Decided {
    pub bound: u32,
    pub statuses: Vec<Status>,
    pub findings: Vec<Finding>,
    pub cut: Option<Span>,
    /// Every loop and call whose unwinding was cut off, whether or not a run gets that far.
    pub unfinished: Vec<CutPoint>,
    pub doubt: Option<Diagnostic<Doubt>>,
    /// Whether the doubt is for want of time or room, so that a deeper bound is hopeless.
    pub stopped: bool,
    pub remarks: Vec<Diagnostic<Remark>>,
    pub effort: Progress,
}

pub fn doubt(stop: Stop) -> Doubt {
    match stop {
        Stop::Deadline => Doubt::OutOfTime,
        Stop::Work => Doubt::OutOfEffort,
        Stop::Size | Stop::Integers => Doubt::TooBig,
    }
}

/// Decides the properties that `earlier` findings, from a lower bound, have not.
pub fn decide(
    task: &Task,
    bound: u32,
    earlier: &[Finding],
    budget: &Budget,
    watch: &mut Watch<Progress>,
) -> Decided {
    let symex = task.symex(true);
    let progress = Progress { bound, ..Progress::default() };
    watch.emit(|| progress);
    let mut decided = Decided {
        bound,
        statuses: vec![Status::Unknown; task.properties.places.len()],
        findings: earlier.to_vec(),
        cut: None,
        unfinished: Vec::new(),
        doubt: None,
        stopped: false,
        remarks: Vec::new(),
        effort: progress,
    };
    let mut oracle = Oracle::new(&symex, progress, watch);
    let unrolled = unroll(task, &symex, bound, None, budget);
    if let Err(stop) =
        unrolled.and_then(|unrolled| decided.settle(task, &symex, &unrolled, &mut oracle, budget))
    {
        (decided.doubt, decided.stopped) = (Some(Diagnostic::general(doubt(stop))), true);
    }
    decided.adopt(&[]);
    decided.effort = oracle.progress;
    oracle.watch.emit(|| decided.effort);
    decided
}

impl Decided {
    /// Takes in what was found at another bound, or by other means.
    pub fn adopt(&mut self, others: &[Finding]) {
        for other in others {
            match self.findings.iter_mut().find(|own| own.property == other.property) {
                Some(own) if caveats(other) < caveats(own) => *own = other.clone(),
                Some(_) => {}
                None => self.findings.push(other.clone()),
            }
        }
        for finding in &self.findings {
            self.statuses[finding.property as usize] = Status::Fails;
        }
    }

    fn settle(
        &mut self,
        task: &Task,
        symex: &Symex,
        unrolled: &Unrolled,
        oracle: &mut Oracle,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let terms = &*symex.terms;
        self.unfinished = unrolled.unfinished.clone();
        // What failed only exceptionally at a lower bound may now fail for an ordinary input.
        let question =
            |id: PropertyId| match self.findings.iter().find(|finding| finding.property == id.0) {
                None => (id, unrolled.fails(terms, id)),
                Some(Finding { exception: Some(_), .. }) => {
                    (id, unrolled.fails_ordinarily(symex, id))
                }
                Some(_) => (id, Term::FALSE),
            };
        let mut open: Vec<(PropertyId, Term)> = task.properties.ids().map(question).collect();
        let mut failing = Vec::new();
        let rest = oracle
            .sift(&mut open, budget, |property, model| failing.push((property, model.clone())));
        let rest = rest.and_then(|()| self.settle_rest(task, unrolled, &open, oracle, budget));
        // Last, since running out of work here costs the solver what it has learnt.
        let mut polish = budget.afresh(limits::POLISH_WORK);
        for (property, model) in failing {
            let known = self.findings.iter().position(|finding| finding.property == property.0);
            match (
                finding::explain(task, symex, unrolled, oracle, property, &model, &polish),
                known,
            ) {
                (Some(finding), None) => self.findings.push(finding),
                (Some(finding), Some(known))
                    if caveats(&finding) < caveats(&self.findings[known]) =>
                {
                    self.findings[known] = finding
                }
                (None, None) => {
                    self.doubt.get_or_insert(Diagnostic::at(
                        task.properties[property].span,
                        Doubt::NotReplayed,
                    ));
                }
                _ => {}
            }
            if polish.left() > 0 {
                polish = polish.afresh(polish.left().max(limits::POLISH_WORK / 2));
            }
        }
        rest
    }

    /// Gives the properties that cannot fail their statuses.
    fn settle_rest(
        &mut self,
        task: &Task,
        unrolled: &Unrolled,
        open: &[(PropertyId, Term)],
        oracle: &mut Oracle,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let gaps: Vec<_> =
            unrolled.gaps.iter().map(|&(span, doubt, term)| ((span, doubt), term)).collect();
        if let Some((span, doubt)) = oracle.find(&gaps, budget)? {
            self.doubt = Some(Diagnostic::at(span, doubt));
            self.cut = oracle.find(&unrolled.cuts, budget)?;
            return Ok(());
        }
        self.cut = oracle.find(&unrolled.cuts, budget)?;
        for &(property, _) in open {
            self.statuses[property.index()] =
                if self.cut.is_some() { Status::Bounded } else { Status::Holds };
        }
        if !unrolled.unchecked.is_empty() {
            let checks = unrolled.unchecked.iter().map(ToString::to_string).collect();
            self.remarks.push(Diagnostic::general(Remark::UncheckedFaults { checks }));
        }
        self.remark_on_reach(task, unrolled, oracle, &budget.afresh(limits::REMARK_WORK));
        Ok(())
    }
}
