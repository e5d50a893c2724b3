//! One step of one stage, and what the stages have in common.

use super::record::{PROOF, Record};
use crate::benches::BenchProps;
use crate::engine::{Phase, Run};
use crate::frame::{Choice, Code, Highlight, Mode, Pane, Question, Tone};
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{Point, PointKind, Proofs, Verdict};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// A method's work, as steps.
pub trait Stepped {
    /// An entry for each step, with a tone if it is worth a mark on the slider.
    fn marks(&self) -> Vec<Option<Tone>>;
    fn show(&self, scene: &Scene, step: usize) -> Shown;
    /// The question whose answer is this step.
    fn question(&self, scene: &Scene, step: usize) -> Option<Question>;
}

#[derive(Default)]
pub struct Shown {
    pub panes: Vec<Vec<Pane>>,
    pub caption: String,
    pub highlights: Vec<Highlight>,
    pub question: Option<Question>,
    /// For a step that would give a hidden verdict away.
    pub concealed_caption: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hover {
    Span(Span),
    /// A symbolic state of the tree, or of the merged graph.
    Apart(usize),
    Merged(usize),
}

pub struct Scene<'a> {
    pub words: &'a Words,
    pub props: &'a BenchProps<Proofs>,
    pub run: &'a Run<Proofs>,
    pub record: &'a Record,
    pub mode: &'a Mode,
    pub stage: &'static str,
    pub step: usize,
    pub hover: Option<Hover>,
    pub on_hover: Callback<Option<Hover>>,
}

impl Scene<'_> {
    pub fn show(&self) -> Shown {
        let mut shown = match self.record.lesson(self.stage) {
            _ if self.stage == PROOF => self.proof(),
            Some((work, verdict)) => self.method(work, verdict),
            None => {
                let is_coming = self.run.phase == Phase::Running;
                let text = is_coming.then(|| self.words.say("proofs-preparing"));
                let pane = self.pane("bench-stages", html! { <p class="empty">{ text }</p> });
                Shown { panes: vec![vec![pane]], ..Shown::default() }
            }
        };
        if self.mode.hide_verdict && (self.stage == PROOF || self.closing().is_some()) {
            shown.highlights.clear();
        }
        let hovered = self.record.outline.points.iter().filter(|point| self.is_hovered(point.span));
        let hovered = hovered.filter(|point| point.kind != PointKind::End);
        shown.highlights.extend(hovered.map(|point| lit(point.span, "hover")));
        shown.highlights.dedup();
        shown
    }

    /// The closing step keeps the last picture, beside the outcome.
    fn method(&self, work: &dyn Stepped, verdict: &Verdict) -> Shown {
        let steps = work.marks().len();
        if self.step < steps {
            let next = Some(self.step + 1).filter(|&next| next < steps);
            let question = next.and_then(|next| work.question(self, next));
            return Shown { question, ..work.show(self, self.step) };
        }
        let panes = match steps.checked_sub(1) {
            Some(last) => work.show(self, last).panes,
            None => vec![vec![self.outcome(verdict).tools(self.controls())]],
        };
        Shown {
            panes,
            caption: self.closing_caption(verdict),
            highlights: self.evidence_lights(verdict),
            question: None,
            concealed_caption: Some(self.words.say("pane-concealed")),
        }
    }

    /// The method's verdict, if this is the step that closes its stage.
    pub fn closing(&self) -> Option<&Verdict> {
        let (work, verdict) = self.record.lesson(self.stage)?;
        (self.step >= work.marks().len()).then_some(verdict)
    }

    /// At the closing step, the outcome takes this pane's place.
    pub fn or_outcome(&self, pane: Pane) -> Pane {
        self.closing().map_or(pane, |verdict| self.outcome(verdict))
    }

    /// A pane of a method's work. At the closing step it shows how that ended.
    pub fn picture(&self, title: String, body: Html) -> Pane {
        let pane = Pane::new(title, body);
        if self.closing().is_some() { pane.spoiler() } else { pane }
    }

    pub fn pane(&self, id: &str, body: Html) -> Pane {
        self.picture(self.words.say(id), body)
    }

    pub fn source(&self) -> &str {
        &self.record.request.program.source
    }

    pub fn line(&self, span: Span) -> u32 {
        span.line(self.source())
    }

    pub fn point(&self, at: u32) -> &Point {
        &self.record.outline.points[at as usize]
    }

    /// Whether a point comes before the first statement.
    pub fn is_start(&self, at: u32) -> bool {
        at == 0 && self.point(at).span == Span::default()
    }

    /// What the assertion at a point claims, such as `x > 0`.
    pub fn claim(&self, at: u32) -> String {
        let passing = self.record.outline.edges.iter().find(|edge| {
            edge.from == at && edge.step.is_test && self.point(edge.to).kind != PointKind::Failure
        });
        brief(passing.map_or(&self.point(at).text, |edge| &edge.step.text))
    }

    /// A point's short name, as on a node's corner.
    pub fn tag(&self, at: u32) -> String {
        match self.point(at).kind {
            PointKind::End => self.words.say("loops-end"),
            PointKind::Failure => self.words.say("proofs-failure"),
            _ if self.is_start(at) => self.words.say("loops-start"),
            _ => self.record.names[at as usize].clone(),
        }
    }

    /// A point's name in a sentence, such as "line 7".
    pub fn place(&self, at: u32) -> String {
        match self.point(at).kind {
            PointKind::End => self.words.say("proofs-place-end"),
            _ if self.is_start(at) => self.words.say("proofs-chain-start"),
            _ => say!(self.words, "proofs-place", name = &self.record.names[at as usize]),
        }
    }

    pub fn is_hovered(&self, span: Span) -> bool {
        matches!(self.hover, Some(Hover::Span(hovered)) if hovered.overlaps(span))
    }

    /// The mouse handlers that light a part of the source everywhere.
    pub fn hovering(&self, span: Span) -> [Callback<MouseEvent>; 2] {
        [Some(Hover::Span(span)), None].map(|hover| self.on_hover.reform(move |_| hover))
    }

    /// The same for a drawing whose nodes are at these points.
    pub fn hovering_nodes(&self, points: impl Iterator<Item = u32>) -> Callback<Option<usize>> {
        let spans: Vec<Span> = points.map(|at| self.point(at).span).collect();
        self.on_hover.reform(move |node: Option<usize>| Some(Hover::Span(*spans.get(node?)?)))
    }

    pub fn yes_or_no(&self, prompt: String, is_yes: bool, why: String) -> Question {
        let choice = |(id, right)| Choice::new(self.words.say(id), right);
        let choices = [("proofs-yes", is_yes), ("proofs-no", !is_yes)].map(choice).to_vec();
        Question { prompt, choices, several: false, why }
    }
}

/// A choice between texts, in an order that says nothing. `None` if they are all the same.
pub fn one_of(prompt: String, right: &str, mut all: Vec<String>, why: String) -> Option<Question> {
    all.push(right.into());
    all.sort_by_key(|text| (text.parse::<u64>().ok(), text.clone()));
    all.dedup();
    let choice = |text: &String| Choice::new(code(text), text == right);
    let choices: Vec<_> = all.iter().map(choice).collect();
    (choices.len() > 1).then_some(Question { prompt, choices, several: false, why })
}

pub fn lit(span: Span, class: &'static str) -> Highlight {
    Highlight { span, class }
}

pub fn code(text: &str) -> Html {
    html! { <code><Code text={text.to_owned()} /></code> }
}

/// Values such as `i = 3`, each in a box of its own.
pub fn chips(texts: &[String]) -> Html {
    html! { <span class="proofs-chips">{ for texts.iter().map(|text| code(text)) }</span> }
}

/// What a node has room for of some lines.
pub fn node_lines(lines: &[String]) -> Vec<String> {
    const LINES: usize = 5;
    let mut lines: Vec<String> = lines.iter().map(|line| crate::draw::clipped(line, 28)).collect();
    if lines.len() > LINES {
        lines.splice(LINES - 1.., ["⋮".into()]);
    }
    lines
}

/// Code that is short enough for a caption.
pub fn brief(text: &str) -> String {
    crate::draw::clipped(text, 32)
}
