//! What the engine has sent so far, arranged by stage.

use super::scene::Stepped;
use crate::engine::Run;
use crate::frame::Stage;
use std::collections::HashMap;
use std::rc::Rc;
use stepcheck_protocol::proofs::{
    DataFlow, Event, Induction, Lesson, Merging, Outline, OwnProof, Point, PointKind, Proofs,
    Refinement, Report, Request, Verdict,
};
use stepcheck_protocol::{IntModel, Span};
use stepcheck_words::Words;

/// The stages of the five methods, as permalinks name them.
pub const METHODS: [&str; 5] = ["merging", "data", "predicates", "induction", "invariant"];
pub const PROOF: &str = "proof";
/// The steps of the last stage.
pub const MODELS: [IntModel; 2] = [IntModel::Ideal, IntModel::Machine];

#[derive(Default)]
pub struct Record {
    /// The one that all this is about.
    pub request: Rc<Request>,
    pub outline: Outline,
    /// Each point goes by its line: `7`, or `7a` and `7b` if the line has several.
    pub names: Vec<String>,
    pub merging: Option<Lesson<Merging>>,
    pub data: Option<Lesson<DataFlow>>,
    pub predicates: Option<Lesson<Refinement>>,
    pub induction: Option<Lesson<Induction>>,
    pub own: Option<Lesson<OwnProof>>,
    settled: Vec<(IntModel, Verdict)>,
    pub report: Option<Rc<Report>>,
}

impl Record {
    pub fn new(run: &Run<Proofs>) -> Self {
        let (request, report) = (run.request.clone(), run.report.clone());
        let mut record = Self { request, report, ..Self::default() };
        for event in run.events.iter() {
            match Event::clone(event) {
                Event::Outline(outline) => record.outline = outline,
                Event::Merging(lesson) => record.merging = Some(lesson),
                Event::Data(lesson) => record.data = Some(lesson),
                Event::Predicates(lesson) => record.predicates = Some(lesson),
                Event::Induction(lesson) => record.induction = Some(lesson),
                Event::Invariants(lesson) => record.own = Some(lesson),
                Event::Settled(ints, verdict) => record.settled.push((ints, verdict)),
            }
        }
        record.names = names(&record.outline, &record.request.program.source);
        record
    }

    pub fn lesson(&self, stage: &str) -> Option<(&dyn Stepped, &Verdict)> {
        fn parts<W: Stepped>(lesson: &Option<Lesson<W>>) -> Option<(&dyn Stepped, &Verdict)> {
            lesson.as_ref().map(|lesson| (&lesson.work as _, &lesson.verdict))
        }
        match stage {
            "data" => parts(&self.data),
            "predicates" => parts(&self.predicates),
            "induction" => parts(&self.induction),
            "invariant" => parts(&self.own),
            PROOF => None,
            _ => parts(&self.merging),
        }
    }

    /// Whether there is anything to show in a stage yet.
    pub fn has(&self, stage: &str) -> bool {
        self.lesson(stage).is_some() || stage == PROOF && self.own.is_some()
    }

    pub fn verdict(&self, ints: IntModel) -> Option<&Verdict> {
        let early = || self.settled.iter().find(|each| each.0 == ints).map(|each| &each.1);
        self.report.as_ref().map(|report| report.verdict(ints)).or_else(early)
    }

    pub fn stages(&self, words: &Words) -> Vec<Stage> {
        let stage = |id: &'static str, steps| {
            Stage::new(id, words.say(&format!("proofs-stage-{id}")), steps)
        };
        let of_method = |id| {
            let Some((work, _)) = self.lesson(id) else { return stage(id, 0) };
            let marks = work.marks();
            // One more step says what came of the method.
            let steps = marks.len() + 1;
            let marks = marks.into_iter().enumerate().filter_map(|(at, tone)| Some((at, tone?)));
            Stage { marks: marks.collect(), ..stage(id, steps) }
        };
        METHODS.into_iter().map(of_method).chain([stage(PROOF, MODELS.len())]).collect()
    }
}

fn names(outline: &Outline, source: &str) -> Vec<String> {
    let lines: Vec<u32> = outline.points.iter().map(|point| point.span.line(source)).collect();
    let is_lettered = |at: usize| {
        let Point { kind, span, .. } = outline.points[at];
        !matches!(kind, PointKind::Failure | PointKind::End) && span != Span::default()
    };
    let mut sharing: HashMap<u32, Vec<usize>> = HashMap::new();
    for at in (0..lines.len()).filter(|&at| is_lettered(at)) {
        sharing.entry(lines[at]).or_default().push(at);
    }
    let name = |(at, line): (usize, &u32)| {
        let others = sharing.get(line).filter(|others| others.len() > 1);
        match others.and_then(|others| others.binary_search(&at).ok()) {
            None => line.to_string(),
            Some(place @ ..26) => format!("{line}{}", char::from(b'a' + place as u8)),
            Some(place) => format!("{line}.{}", place + 1),
        }
    };
    lines.iter().enumerate().map(name).collect()
}
