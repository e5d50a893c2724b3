//! Data abstraction: each point's abstract values beside its line, as the worklist changes them.

use super::scene::{Scene, Shown, Stepped, brief, code, lit, one_of};
use crate::draw::{self, Edge, Shape, clipped};
use crate::frame::{Prose, Question, Tone};
use stepcheck_protocol::proofs::{
    self, AbstractState, DataDeed, DataFlow, DataStep, Domain, Point, PointKind, Verdict,
};
use stepcheck_words::say;
use yew::prelude::*;

/// A longer program is tabled this many points at a time.
const ROWS: usize = 80;

impl Stepped for DataFlow {
    fn marks(&self) -> Vec<Option<Tone>> {
        let mark = |step: &DataStep| match step.deed {
            DataDeed::Widen { .. } | DataDeed::Narrow => Some(Tone::Info),
            DataDeed::Proved => Some(Tone::Good),
            DataDeed::Alarm { .. } => Some(Tone::Warn),
            _ => None,
        };
        self.steps.iter().map(mark).collect()
    }

    fn show(&self, scene: &Scene, at: usize) -> Shown {
        let view = View::new(self, scene, at);
        let table = scene.pane("proofs-abstract-values", view.table()).tools(scene.controls());
        let working =
            scene.or_outcome(scene.pane("proofs-working", view.working()).tools(view.worklist()));
        let span = scene.point(view.step.point).span;
        Shown {
            panes: vec![
                vec![table.width(1.9).main(), working.height(0.85).kept()],
                vec![scene.pane("loops-graph", view.graph())],
            ],
            caption: view.caption(view.alarm()),
            concealed_caption: Some(view.caption("open")),
            highlights: [Some("current"), view.tone()]
                .iter()
                .flatten()
                .map(|class| lit(span, class))
                .collect(),
            ..Shown::default()
        }
    }

    fn question(&self, scene: &Scene, at: usize) -> Option<Question> {
        let (words, view) = (scene.words, View::new(self, scene, at));
        let (step, why) = (view.step, view.caption("open"));
        if view.tone().is_some() {
            let prompt = say!(words, "proofs-ask-implied", text = scene.claim(step.point));
            return Some(scene.yes_or_no(prompt, step.deed == DataDeed::Proved, why));
        }
        // The wrong answers are the values that the variable has nearby.
        let from = |(edge, _): &(u32, _)| {
            view.states[scene.record.outline.edges[*edge as usize].from as usize]
        };
        let mut nearby: Vec<&AbstractState> = step.incoming.iter().map(from).collect();
        nearby.extend(step.incoming.iter().map(|(_, state)| state).chain([view.before]));
        nearby.extend(if let DataDeed::Widen { joined } = &step.deed {
            Some(joined)
        } else {
            None
        });
        let values = step.values.as_ref()?;
        let ask = |variable: usize| {
            let others = nearby.iter().copied().flatten().map(|state| state[variable].clone());
            let name = &self.variables[variable];
            let prompt =
                say!(words, "proofs-ask-value", name = name, place = scene.place(step.point));
            one_of(
                prompt,
                &values[variable],
                others.filter(|it| !it.is_empty()).collect(),
                why.clone(),
            )
        };
        view.changed().find_map(ask)
    }
}

struct View<'a> {
    work: &'a DataFlow,
    scene: &'a Scene<'a>,
    step: &'a DataStep,
    /// Each point's state after the step.
    states: Vec<&'a AbstractState>,
    /// That of the step's point, before it.
    before: &'a AbstractState,
    /// Whether bounds are being taken back.
    is_narrowing: bool,
}

impl<'a> View<'a> {
    fn new(work: &'a DataFlow, scene: &'a Scene<'a>, at: usize) -> Self {
        let (step, mut states) = (&work.steps[at], vec![&None; scene.record.outline.points.len()]);
        work.steps[..at].iter().for_each(|step| states[step.point as usize] = &step.values);
        let before = std::mem::replace(&mut states[step.point as usize], &step.values);
        let is_narrowing = work.steps[..=at].iter().any(|step| step.deed == DataDeed::Narrow);
        Self { work, scene, step, states, before, is_narrowing }
    }

    /// The variables whose value this step changes.
    fn changed(&self) -> impl Iterator<Item = usize> {
        let values = self.step.values.iter().flatten().enumerate();
        let is_new = |&(at, value): &(usize, &String)| {
            !value.is_empty() && self.before.as_ref().is_none_or(|old| old[at] != *value)
        };
        values.filter(is_new).map(|(at, _)| at)
    }

    /// For a step that judges an assertion.
    fn tone(&self) -> Option<&'static str> {
        match self.step.deed {
            DataDeed::Proved => Some("good"),
            DataDeed::Alarm { .. } => Some("bad"),
            _ => None,
        }
    }

    /// An alarm is called false only once the assertions have been proved in some other way.
    fn alarm(&self) -> &'static str {
        let (record, span) = (self.scene.record, self.scene.point(self.step.point).span);
        match record.verdict(record.request.stepped_ints) {
            Some(Verdict::Holds(_)) => "false",
            Some(Verdict::Fails(run)) if run.span.overlaps(span) => "real",
            _ => "open",
        }
    }

    fn caption(&self, alarm: &str) -> String {
        let (scene, step) = (self.scene, self.step);
        let news =
            |at: usize| Some(format!("{}: {}", self.work.variables[at], step.values.as_ref()?[at]));
        let news = clipped(&self.changed().filter_map(news).collect::<Vec<_>>().join(", "), 40);
        let by = step.incoming.iter().find(|(_, state)| state.is_some()).or(step.incoming.first());
        let by = by.map(|(edge, _)| &scene.record.outline.edges[*edge as usize].step);
        let id = match step.deed {
            DataDeed::Start => "start",
            DataDeed::Proved if step.values.is_none() => "unreached",
            DataDeed::Proved => "proved",
            DataDeed::Alarm { .. } => "alarm",
            _ if step.values.is_none() => "bottom",
            DataDeed::Stable => "stable",
            _ if news.is_empty() => "reached",
            DataDeed::Widen { .. } => "widen",
            DataDeed::Narrow => "narrow",
            _ if self.is_narrowing => "tighter",
            DataDeed::Join => "join",
            DataDeed::Flow if by.is_none_or(|by| by.text.is_empty()) => "reached",
            DataDeed::Flow if by.is_some_and(|by| by.is_test) => "test",
            DataDeed::Flow => "flow",
        };
        say!(
            scene.words,
            &format!("proofs-data-{id}"),
            place = scene.place(step.point),
            text = scene.claim(step.point),
            by = by.map(|by| brief(&by.text)).unwrap_or_default(),
            news = news,
            alarm = alarm,
            domain = scene.record.request.domain.to_string()
        )
    }

    fn head(&self, first: String, span: usize) -> Html {
        html! { <thead><tr><th colspan={span.to_string()}>{ first }</th>for name in &self.work.variables { <th class="mono">{ name }</th> }</tr></thead> }
    }

    fn cells(&self, state: &AbstractState, is_result: bool) -> Html {
        let Some(values) = state else {
            return html! { <td class="soft" colspan={self.work.variables.len().max(1).to_string()}>{ "⊥" }</td> };
        };
        let cell = |(at, value): (usize, &String)| {
            let is_new = is_result && self.changed().any(|changed| changed == at);
            let value = match (self.scene.record.request.domain, value.as_str()) {
                (Domain::Parity, "even" | "odd") => {
                    self.scene.words.say(&format!("proofs-{value}"))
                }
                _ => value.clone(),
            };
            html! { <td><span class={classes!("proofs-value", is_new.then_some("changed"))}>{ value }</span></td> }
        };
        values.iter().enumerate().map(cell).collect()
    }

    fn table(&self) -> Html {
        let (scene, now) = (self.scene, self.step.point);
        let row = |(at, point): (u32, &Point)| {
            let [onmouseenter, onmouseleave] = scene.hovering(point.span);
            let class = classes!(
                (at == now).then_some("current"),
                self.tone().filter(|_| at == now),
                scene.is_hovered(point.span).then_some("hover")
            );
            html! {
                <tr {class} {onmouseenter} {onmouseleave}>
                    <th>{ scene.tag(at) }</th>
                    <td class="proofs-source" style={format!("--depth: {}", point.depth)}>{ code(&clipped(&point.text, 36)) }</td>
                    { self.cells(self.states[at as usize], at == now) }
                </tr>
            }
        };
        let points =
            (0..).zip(&scene.record.outline.points).skip(now as usize / ROWS * ROWS).take(ROWS);
        let points = points.filter(|&(at, point)| point.kind != PointKind::Failure || at == now);
        html! { <table class="proofs-table proofs-values">{ self.head(scene.words.say("proofs-just-before"), 2) }<tbody>{ for points.map(row) }</tbody></table> }
    }

    /// The step as a sum: what comes in, and what is made of it.
    fn working(&self) -> Html {
        let (scene, words, step) = (self.scene, self.scene.words, self.step);
        let row = |label: String, state: &AbstractState, is_result: bool, is_bad: bool| {
            html! { <tr class={classes!(is_result.then_some("proofs-result current"), is_bad.then_some("bad"))}><td class="proofs-label"><Prose text={label} /></td>{ self.cells(state, is_result) }</tr> }
        };
        let incoming = |(edge, state): &(u32, AbstractState)| {
            let edge = &scene.record.outline.edges[*edge as usize];
            let id = if edge.step.text.is_empty() { "proofs-row-from" } else { "proofs-row-after" };
            row(
                say!(words, id, place = scene.place(edge.from), by = clipped(&edge.step.text, 24)),
                state,
                false,
                false,
            )
        };
        let mut rows: Vec<Html> =
            step.incoming.iter().filter(|_| self.tone().is_none()).map(incoming).collect();
        let mut add = |id: &str, state: &AbstractState, is_result| {
            rows.push(row(
                words.say(&format!("proofs-row-{id}")),
                state,
                is_result,
                id == "allowed",
            ));
        };
        match &step.deed {
            DataDeed::Start => add("start", &step.values, true),
            DataDeed::Flow | DataDeed::Join => {
                if self.before.is_some() {
                    add("before", self.before, false);
                }
                add(if step.deed == DataDeed::Join { "join" } else { "now" }, &step.values, true);
            }
            DataDeed::Widen { joined } => {
                add("join", joined, false);
                add("before", self.before, false);
                add("widen", &step.values, true);
            }
            DataDeed::Narrow => {
                add("before", self.before, false);
                add("narrow", &step.values, true);
            }
            DataDeed::Stable => add("stable", &step.values, true),
            DataDeed::Proved => add("abstract", &step.values, false),
            DataDeed::Alarm { allowed, seen } => {
                match allowed {
                    Some(_) => add("allowed", allowed, false),
                    None => add("abstract", &step.values, false),
                }
                seen.iter().for_each(|state| add("seen", &Some(state.clone()), false));
                if seen.is_empty() {
                    add("unseen", &Some(Vec::new()), false);
                }
            }
        }
        html! { <table class="proofs-table proofs-working">{ self.head(String::new(), 1) }<tbody>{ for rows }</tbody></table> }
    }

    fn worklist(&self) -> Html {
        const LISTED: usize = 6;
        let (scene, waiting) = (self.scene, &self.step.worklist);
        html! {
            <span class="proofs-chips proofs-worklist">
                <Prose text={scene.words.say("proofs-worklist")} />
                for &at in waiting.iter().take(LISTED) { <code>{ scene.tag(at) }</code> }
                if waiting.len() > LISTED { { "…" } }
                if waiting.is_empty() { <i>{ scene.words.say("proofs-worklist-empty") }</i> }
            </span>
        }
    }

    fn graph(&self) -> Html {
        let (scene, step, outline) = (self.scene, self.step, &self.scene.record.outline);
        let node = |(at, point): (u32, &Point)| {
            let class = classes!(
                (at == step.point).then_some("current"),
                step.worklist.contains(&at).then_some("warn proofs-waiting"),
                scene.is_hovered(point.span).then_some("hover"),
            );
            let shape = if point.kind == PointKind::Statement { Shape::Box } else { Shape::Pill };
            let (text, tag) = match point.kind {
                PointKind::End | PointKind::Failure => (scene.tag(at), String::new()),
                _ if point.text.is_empty() => (scene.tag(at), String::new()),
                _ => (clipped(&point.text, 18), scene.tag(at)),
            };
            draw::Node { lines: vec![text], tag, shape, class }
        };
        let edge = |(at, edge): (u32, &proofs::Edge)| Edge {
            label: if edge.step.is_test { clipped(&edge.step.text, 12) } else { String::new() },
            back: edge.to <= edge.from,
            class: classes!(
                step.incoming.iter().any(|it| it.0 == at && it.1.is_some()).then_some("path")
            ),
            ..Edge::new(edge.from as usize, edge.to as usize)
        };
        html! {
            <draw::Graph label={scene.words.say("loops-graph")} focus={step.point as usize}
                nodes={(0..).zip(&outline.points).map(node).collect::<Vec<_>>()} edges={(0..).zip(&outline.edges).map(edge).collect::<Vec<_>>()}
                on_hover={scene.hovering_nodes(0..outline.points.len() as u32)} />
        }
    }
}
