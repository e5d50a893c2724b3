//! The order of work: the lessons, if anyone is watching, and then a verdict for each integer model.

use crate::search::Search;
use crate::subject::{self, Evidence, Outcome, Subject};
use crate::{bounded, data, failure, hoare, induction, limits, merging, predicates, runs};
use std::rc::Rc;
use stepcheck_c::ir::{CheckKind, ExprKind, InstrKind, Program};
use stepcheck_c::{Annotations, Options, compile};
use stepcheck_check::Script;
use stepcheck_protocol::course::narrowed;
use stepcheck_protocol::proofs::{
    Answer, Event, Lesson, Method, Obstacle, Outline, Proofs, Query, Report, Request,
    VerificationCondition,
};
use stepcheck_protocol::{Budget, Deadline, Diagnostic, Engine, IntModel, Span, Watch, c};

const LESSONS: [Method; 5] =
    [Method::Merging, Method::Data, Method::Predicates, Method::Induction, Method::Invariants];

pub struct ProofsEngine {
    request: Request,
    /// What the lessons are about, and how many have been given.
    stepped: Subject,
    lessons: usize,
    /// Ideal, then machine.
    trials: [Trial; 2],
}

/// The way to the verdict under one integer model.
struct Trial {
    subject: Subject,
    search: Search,
    outcome: Option<Outcome>,
    flaw: Option<VerificationCondition>,
}

fn compiled(
    request: &Request,
    asserts_invariants: bool,
) -> Result<Rc<Program>, Diagnostic<c::Error>> {
    let [invariants, predicates] = [&request.invariants, &request.predicates]
        .map(|texts| Vec::from_iter(texts.iter().map(|text| narrowed(text))));
    let annotations =
        Some(Annotations { invariants: &invariants, predicates: &predicates, asserts_invariants });
    compile(&request.program.source, &Options { annotations, ..(&request.program).into() })
        .map(Rc::new)
}

impl Engine<Proofs> for ProofsEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<c::Error>> {
        let (program, source) = (compiled(request, false)?, Rc::from(&*request.program.source));
        let loops = || program.claims.loops.iter().filter(|each| !each.is_generated);
        if let Some(error) =
            loops().flat_map(|each| &each.errors).find(|error| error.span.is_some())
        {
            return Err(error.clone());
        }
        // An invariant about all of an array needs it whole.
        let is_quantified = program
            .claims
            .loops
            .iter()
            .flat_map(|each| &each.invariants)
            .any(|each| !each.bound.is_empty());
        let trial = |ints| Trial {
            subject: Subject::new(
                &program,
                &source,
                ints,
                is_quantified || request.method != Method::Auto,
            ),
            search: Search::default(),
            flaw: None,
            outcome: request.ints.filter(|&asked| asked != ints).map(|_| Err(Obstacle::NotAsked)),
        };
        let trials = [IntModel::Ideal, IntModel::Machine].map(trial);
        Ok(Self {
            request: request.clone(),
            stepped: Subject::new(&program, &source, request.stepped_ints, true),
            lessons: 0,
            trials,
        })
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        if let Some(&method) = LESSONS.get(self.lessons).filter(|_| watch.is_listening()) {
            self.teach(method, watch);
            return None;
        }
        let open = (0..2).filter(|&at| self.trials[at].outcome.is_none());
        // A proof on ideal integers is the likelier, so that search keeps a few tactics ahead.
        let Some(at) = open.min_by_key(|&at| self.trials[at].search.progress + 3 * at) else {
            return Some(self.report(&watch.deadline));
        };
        let (Trial { subject, search, flaw, .. }, budget) =
            (&mut self.trials[at], Budget::new(limits::METHOD_WORK, watch.deadline.clone()));
        let outcome = match self.request.method {
            Method::Auto => search.advance(subject, &budget)?,
            method => {
                let (event, outcome) = apply(&self.request, method, subject, false, &budget);
                if let Event::Invariants(Lesson { work, .. }) = event {
                    *flaw = work.conditions.into_iter().find(|each| each.holds == Some(false));
                }
                outcome
            }
        };
        self.settle(at, outcome, watch);
        None
    }

    fn answer(&mut self, Query::Certificate: &Query, _: &Deadline) -> Answer {
        let mut script = None::<Script>;
        for trial in &self.trials {
            if let Some(Ok(Evidence::Proof(certificate))) = &trial.outcome {
                let script = script.get_or_insert_default();
                script.comment(&format!("{} integers", trial.subject.ints));
                certificate.write(script, &self.request.program.source);
            }
        }
        Answer::Certificate(script.map(|script| script.0))
    }
}

/// Runs one method alone.
fn apply(
    request: &Request,
    method: Method,
    subject: &Subject,
    is_lesson: bool,
    budget: &Budget,
) -> (Event, Outcome) {
    fn lesson<Work>(
        event: fn(Lesson<Work>) -> Event,
        (work, outcome): (Work, Outcome),
    ) -> (Event, Outcome) {
        (event(Lesson { work, verdict: subject::verdict(&outcome) }), outcome)
    }
    match method {
        Method::Merging => {
            lesson(Event::Merging, merging::run(subject, request.join, is_lesson, budget))
        }
        Method::Data => lesson(
            Event::Data,
            data::run(subject, request.domain, request.widening, is_lesson, budget),
        ),
        Method::Predicates => {
            lesson(Event::Predicates, predicates::run(subject, request.refine, is_lesson, budget))
        }
        Method::Induction => lesson(Event::Induction, induction::run(subject, is_lesson, budget)),
        Method::Invariants | Method::Auto => {
            let asserting = || {
                Some(Subject::new(
                    &compiled(request, true).ok()?,
                    &subject.source,
                    subject.ints,
                    false,
                ))
            };
            lesson(Event::Invariants, hoare::run(subject, &asserting, is_lesson, budget))
        }
    }
}

impl ProofsEngine {
    /// The loops that an invariant can be typed for.
    pub fn loop_count(&self) -> usize {
        hoare::users_loops(&self.stepped).count()
    }

    /// What is wrong with the first typed invariant or predicate that cannot be read.
    pub fn unreadable(&self) -> Option<c::Error> {
        let invariants = hoare::users_loops(&self.stepped)
            .flat_map(|each| &each.errors)
            .map(|error| &error.fact);
        let predicates =
            self.stepped.program.claims.predicates.iter().filter_map(|each| each.as_ref().err());
        invariants.chain(predicates).next().cloned()
    }

    fn teach(&mut self, method: Method, watch: &mut Watch<Event>) {
        if self.lessons == 0 {
            let (points, edges) =
                self.stepped.automaton().map(|automaton| automaton.outline()).unwrap_or_default();
            let trimmed = |head: Span| Span {
                end: head.start + head.text(&self.request.program.source).trim_end().len() as u32,
                ..head
            };
            let loops = hoare::users_loops(&self.stepped).map(|each| trimmed(each.head)).collect();
            watch.emit(|| Event::Outline(Outline { points, edges, loops }));
        }
        self.lessons += 1;
        let budget = Budget::new(limits::LESSON_WORK, watch.deadline.clone());
        let (event, outcome) = apply(&self.request, method, &self.stepped, true, &budget);
        watch.emit(|| event);
        // The search does much the same, but should it miss this, the verdict must not fall behind.
        let trial = &mut self.trials[usize::from(self.request.stepped_ints == IntModel::Machine)];
        trial.search.fallback = trial.search.fallback.take().or(outcome.ok());
    }

    fn settle(&mut self, at: usize, outcome: Outcome, watch: &mut Watch<Event>) {
        if at == 0 && matches!(outcome, Ok(Evidence::Proof(_))) {
            self.trials[1].search.favourite = self.trials[0].search.progress.checked_sub(1);
        }
        let other = &self.trials[1 - at];
        let same_run = match &outcome {
            Ok(Evidence::Run(run)) if other.outcome.is_none() => {
                failure::replay(&other.subject, run.witness.clone(), &watch.deadline)
            }
            _ => None,
        };
        for (at, outcome) in
            [(at, outcome)].into_iter().chain(same_run.map(|run| (1 - at, Ok(run))))
        {
            watch.emit(|| Event::Settled(self.trials[at].subject.ints, subject::verdict(&outcome)));
            self.trials[at].outcome = Some(outcome);
        }
    }

    fn report(&self, deadline: &Deadline) -> Report {
        let program = &*self.stepped.program;
        let [ideal, machine] = self.trials.each_ref().map(|trial| {
            subject::verdict(trial.outcome.as_ref().unwrap_or(&Err(Obstacle::NotAsked)))
        });
        let checks = || {
            program.instructions().filter_map(|instr| match instr.kind {
                InstrKind::Check { kind, holds } => Some((kind, instr.span, holds)),
                _ => None,
            })
        };
        let spans = |is_wanted: &dyn Fn(ExprKind) -> bool| {
            let own = checks().filter(|&(kind, span, holds)| {
                kind == CheckKind::Assert
                    && span != Span::default()
                    && is_wanted(program[holds].kind)
            });
            Vec::from_iter(own.map(|check| check.1).collect::<std::collections::BTreeSet<_>>())
        };
        let proved =
            self.trials.iter().find(|trial| matches!(trial.outcome, Some(Ok(Evidence::Proof(_)))));
        let budget = Budget::new(limits::POLISH_WORK, deadline.clone());
        // That `assert(0)` is never reached is the very claim.
        let unreached = proved.map(|trial| {
            let conditional = spans(&|holds| !matches!(holds, ExprKind::Int(_)));
            let mut missed = runs::unreached(&trial.subject, conditional);
            missed.retain(|&assertion| !bounded::reaches(&trial.subject, assertion, &budget));
            missed
        });
        Report {
            ideal,
            machine,
            assertions: spans(&|_| true),
            unreached: unreached.unwrap_or_default(),
            may_fault: checks().any(|(kind, ..)| kind != CheckKind::Assert && kind.is_fatal()),
            has_invariants: hoare::users_loops(&self.stepped)
                .any(|each| !each.invariants.is_empty()),
            flaws: (self.trials.iter())
                .filter_map(|trial| Some((trial.subject.ints, trial.flaw.clone()?)))
                .collect(),
            notices: program.notices.clone(),
        }
    }
}
