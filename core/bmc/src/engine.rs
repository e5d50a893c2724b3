//! The order of work: guided runs, which bounds to try, when to try induction, and the report.
//!
//! With no bound given it tries 1, 2, 3, 4 and then doubles. On meeting a serious failure it
//! bisects back to the least bound that has one, so the counterexample is a shortest.

use crate::decide::{Decided, decide};
use crate::exhaust::{self, exhaust};
use crate::guided::{self, Guided};
use crate::properties::Properties;
use crate::prove::Prover;
use crate::task::Task;
use crate::{harness, limits, ranking, stages};
use std::rc::Rc;
use stepcheck_c::{Strict, ir::Program};
use stepcheck_check::Script;
use stepcheck_protocol::bugs::*;
use stepcheck_protocol::c::{ORDINARY_INPUT, ORDINARY_LINE};
use stepcheck_protocol::{Budget, Deadline, Diagnostic, Engine, Stop, Watch, c};

pub struct BugsEngine {
    task: Task,
    guided: Option<Guided>,
    /// The property of the best guided finding, if that is short enough for a formula to show it.
    wanted: Option<u32>,
    /// The result to report so far.
    best: Option<Decided>,
    /// The deepest bound known to have no serious failure, and its findings.
    clear: (u32, Vec<Finding>),
    work: u64,
    prover: Option<Prover>,
    most_work: u64,
    induction: Option<Induction>,
    inducted: bool,
    exhausted_at: Option<u32>,
    report: Option<Report>,
}

impl Engine<Bugs> for BugsEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<c::Error>> {
        let options = stepcheck_c::Options {
            malloc_may_fail: request.malloc_may_fail,
            strict: Some(Strict {
                checks: request.checks,
                insists_on_unset: request.insists_on_unset,
            }),
            ..(&request.program).into()
        };
        let program = Rc::new(stepcheck_c::compile(&request.program.source, &options)?);
        Ok(Self::within(program, request, u64::MAX))
    }

    fn advance(&mut self, watch: &mut Watch<Progress>) -> Option<Report> {
        let next = self.next_bound();
        if self.guided.is_none() && self.task.request.unwind.is_none() {
            self.run_guided(watch);
        } else if self.wants_induction(next) {
            self.induct(watch);
        } else if let Some(bound) = next {
            self.try_bound(bound, watch);
        } else {
            self.report = self.best.clone().map(|best| self.conclude(best));
        }
        self.report.clone()
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        let Some(report) = &self.report else { return Answer::Nothing };
        let (Query::Pipeline(focus) | Query::Export(_, focus)) = *query;
        let finding = report
            .findings
            .iter()
            .find(|finding| focus.property.is_none_or(|property| property == finding.property));
        let answer = match *query {
            Query::Export(Export::Input, _) => Ok(finding
                .map_or(Answer::Nothing, |finding| Answer::File(finding.witness.stdin.clone()))),
            Query::Export(Export::Harness, _) => Ok(finding.map_or(Answer::Nothing, |finding| {
                Answer::File(harness::write(&self.task, &finding.witness).into())
            })),
            Query::Export(Export::Certificate, _) => {
                self.certificate(report, deadline).map(|script| {
                    script.map_or(Answer::Nothing, |script| Answer::File(script.0.into()))
                })
            }
            Query::Export(format, _) => stages::export(&self.task, report, focus, format, deadline)
                .map(|text| Answer::File(text.into())),
            Query::Pipeline(_) => stages::pipeline(&self.task, report, focus, deadline)
                .map(|pipeline| Answer::Pipeline(pipeline.into())),
        };
        answer.unwrap_or_else(|stop| Answer::Unavailable(crate::decide::doubt(stop)))
    }
}

fn is_about_stack(task: &Task, property: u32) -> bool {
    task.properties.places[property as usize].kind == c::CheckKind::Limits
}

impl BugsEngine {
    /// For a program that is compiled already, with at most so much work for any one bound.
    pub fn within(program: Rc<Program>, request: &Request, most_work: u64) -> Self {
        let properties = Properties::of(&program, request.checks);
        Self {
            task: Task { request: request.clone(), properties, program },
            guided: None,
            wanted: None,
            best: None,
            clear: (0, Vec::new()),
            work: limits::DEEPENING_WORK,
            most_work,
            prover: None,
            induction: None,
            inducted: false,
            exhausted_at: None,
            report: None,
        }
    }

    fn run_guided(&mut self, watch: &mut Watch<Progress>) {
        let (mut guided, properties) =
            (guided::search(&self.task, &watch.deadline), &self.task.properties);
        ranking::rank(&mut guided.findings, properties, &guided.hits);
        if !guided.findings.is_empty() {
            self.work = limits::WORK_AFTER_A_FINDING;
        }
        let serious =
            guided.findings.iter().find(|finding| ranking::is_serious(properties, finding));
        self.wanted =
            serious.filter(|finding| finding.bound.is_some()).map(|finding| finding.property);
        self.guided = Some(guided);
    }

    fn guided_findings(&self) -> &[Finding] {
        self.guided.as_ref().map_or(&[], |guided| &guided.findings)
    }

    /// Whether there is no need to go deeper. A leak or the like is no reason to stop.
    fn is_enough(&self, decided: &Decided) -> bool {
        decided.findings.iter().any(|finding| {
            ranking::is_serious(&self.task.properties, finding)
                && self.wanted.is_none_or(|wanted| wanted == finding.property)
        })
    }

    fn next_bound(&self) -> Option<u32> {
        let Some(best) = &self.best else { return self.task.request.unwind.or(Some(1)) };
        if self.task.request.unwind.is_some() || best.stopped || self.work == 0 {
            None
        } else if self.is_enough(best) {
            Some(self.clear.0.midpoint(best.bound)).filter(|&middle| middle > self.clear.0)
        } else {
            let is_open = best.cut.is_some()
                && best.statuses.iter().any(|status| {
                    matches!(status, Status::Bounded | Status::Unknown | Status::Fails)
                });
            let deeper = if best.bound < 4 { best.bound + 1 } else { 2 * best.bound };
            (is_open && deeper <= limits::DEEPEST_BOUND).then_some(deeper)
        }
    }

    fn try_bound(&mut self, bound: u32, watch: &mut Watch<Progress>) {
        let granted = match (self.task.request.unwind, &self.best) {
            (Some(_), _) => u64::MAX,
            (None, None) if self.guided_findings().is_empty() => limits::FIRST_BOUND_WORK,
            (None, _) => self.work,
        };
        let budget = Budget::new(granted.min(self.most_work), watch.deadline.clone());
        let decided = decide(&self.task, bound, &self.clear.1, &budget, watch);
        self.work = self.work.saturating_sub(budget.spent());
        let had_finding = self.best.as_ref().is_some_and(|best| self.is_enough(best));
        if decided.stopped {
            self.work = 0;
        } else if !self.is_enough(&decided) {
            self.clear = (bound, decided.findings.clone());
            if !decided.findings.is_empty() {
                self.work = self.work.min(limits::WORK_AFTER_A_FINDING);
            }
        }
        let is_better = self.is_enough(&decided) || !(decided.stopped || had_finding);
        // Whichever is reported, it has every failure that was found.
        self.best = Some(match self.best.take() {
            None => decided,
            Some(best) => {
                let (mut kept, other) = if is_better { (decided, best) } else { (best, decided) };
                kept.adopt(&other.findings);
                kept
            }
        });
    }

    /// Induction is tried once: when shallow bounds have found nothing, or at the end.
    fn wants_induction(&self, next: Option<u32>) -> bool {
        self.task.request.prove
            && !self.inducted
            && self.best.as_ref().is_some_and(|best| {
                let is_open = best.cut.is_some()
                    && (best.statuses.contains(&Status::Bounded) || best.statuses.is_empty());
                let mut findings = best.findings.iter().chain(self.guided_findings());
                let fails = findings.any(|finding| finding.exception.is_none());
                is_open && !fails && next.is_none_or(|next| next > 16)
            })
    }

    fn induct(&mut self, watch: &mut Watch<Progress>) {
        self.inducted = true;
        let Some(best) = &self.best else { return };
        self.prover =
            (!best.statuses.is_empty()).then(|| Prover::search(&self.task, best, watch)).flatten();
        let trivial = best.statuses.is_empty().then(Induction::default);
        self.induction = self.prover.as_ref().map(Prover::describe).or(trivial);
        if self.induction.as_ref().is_some_and(|induction| induction.open.is_empty()) {
            self.work = 0;
        } else if self.task.request.unwind.is_some()
            && let Some((bound, mut is_settled)) = exhaust(&self.task, best, watch)
        {
            if !is_settled {
                let budget = Budget::new(limits::EXHAUSTION_WORK, watch.deadline.clone());
                let deeper = decide(&self.task, bound, &best.findings, &budget, watch);
                is_settled = deeper.doubt.is_none();
                self.best.iter_mut().for_each(|best| best.adopt(&deeper.findings));
            }
            if is_settled {
                (self.exhausted_at, self.induction, self.prover) = (Some(bound), None, None);
            }
        }
    }

    /// The obligations behind `safe`, as SMT-LIB.
    fn certificate(&self, report: &Report, deadline: &Deadline) -> Result<Option<Script>, Stop> {
        let complete = report.exhausted_at.or(report.cut.is_none().then_some(report.bound));
        match (complete, &self.prover) {
            _ if report.verdict != Verdict::Safe => Ok(None),
            (Some(bound), _) => {
                exhaust::script(&self.task, bound, &Budget::new(u64::MAX, deadline.clone()))
                    .map(Some)
            }
            (None, Some(prover)) => Ok(prover.script(&self.task)),
            // There is nothing to check.
            (None, None) => Ok(Some(Script::default())),
        }
    }

    fn conclude(&self, mut best: Decided) -> Report {
        let (request, properties) = (&self.task.request, &self.task.properties);
        best.adopt(self.guided_findings());
        let unweighted = vec![0; properties.places.len()];
        let hits = self.guided.as_ref().map_or(&unweighted, |guided| &guided.hits);
        ranking::rank(&mut best.findings, properties, hits);
        let inductive = self
            .induction
            .iter()
            .flat_map(|induction| &induction.proved)
            .map(|&property| property as usize);
        let exhausted = (0..best.statuses.len()).filter(|_| self.exhausted_at.is_some());
        for property in inductive.chain(exhausted) {
            if best.statuses[property] == Status::Bounded {
                best.statuses[property] = Status::Holds;
            }
        }
        let proved = self.exhausted_at.is_some()
            || self.induction.as_ref().is_some_and(|induction| induction.open.is_empty());
        let verdict = match () {
            () if !best.findings.is_empty() => Verdict::Unsafe,
            () if best.doubt.is_some() => Verdict::Unknown,
            () if best.cut.is_some() && !proved => Verdict::Bounded,
            () => Verdict::Safe,
        };
        let only_depth_is_open = |induction: &Induction| {
            induction.loops.iter().any(|each| each.is_recursion)
                && induction.open.iter().all(|&id| is_about_stack(&self.task, id))
        };
        let remarks = [
            (
                verdict == Verdict::Bounded
                    && self.induction.as_ref().is_some_and(only_depth_is_open),
                Remark::RecursionDepth,
            ),
            (self.task.program.unset_is_input, Remark::UnsetIsInput),
            (request.reads_succeed, Remark::AssumedReadsSucceed),
            (
                request.ordinary_inputs,
                Remark::AssumedOrdinaryInputs {
                    limit: ORDINARY_INPUT as u32,
                    line: ORDINARY_LINE as u32,
                },
            ),
        ];
        best.remarks.extend(
            remarks
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, remark)| Diagnostic::general(remark)),
        );
        let places = self.task.properties.places.iter().zip(best.statuses);
        Report {
            verdict,
            bound: best.bound,
            properties: places
                .map(|(place, status)| Property { kind: place.kind, span: place.span, status })
                .collect(),
            findings: best.findings,
            cut: best.cut,
            doubt: best.doubt,
            induction: self.induction.clone(),
            exhausted_at: self.exhausted_at,
            remarks: best.remarks,
            notices: self.task.program.notices.clone(),
            effort: best.effort,
        }
    }
}
