//! State merging: the tree of states that doubles, beside the graph in which they are joined.

use super::scene::{Hover, Scene, Shown, Stepped, brief, chips, code, lit, node_lines, one_of};
use crate::draw::{self, Chart, Edge, Layout, Series, Shape, clipped};
use crate::frame::{Choice, Prose, Question, Tone};
use stepcheck_protocol::proofs::{Merging, MergingDeed, SymbolicState};
use stepcheck_protocol::subscripted;
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// A tree with more leaves, or more states, is drawn as dots.
const LEAVES_WRITTEN: usize = 4;
const STATES_WRITTEN: usize = 24;
/// Of the merged graph, only the latest states are drawn.
const MERGED_DRAWN: usize = 40;

impl Stepped for Merging {
    fn marks(&self) -> Vec<Option<Tone>> {
        let mark = |deed: &MergingDeed| match deed {
            MergingDeed::Join { lost: Some(_), .. } => Some(Tone::Warn),
            MergingDeed::Join { .. } => Some(Tone::Info),
            MergingDeed::Assertion { holds_merged: false, .. } => Some(Tone::Bad),
            _ => None,
        };
        self.steps.iter().map(|step| mark(&step.deed)).collect()
    }

    fn show(&self, scene: &Scene, at: usize) -> Shown {
        let (words, step, view) = (scene.words, &self.steps[at], View { work: self, scene, at });
        let title = |id: &str, count: Option<u32>| match count {
            Some(count) => say!(words, id, count = count, number = grouped(count)),
            None => words.say("proofs-apart-too-many"),
        };
        let apart = scene.picture(title("proofs-apart-title", step.apart), view.tree());
        let merged = scene.picture(title("proofs-merged-title", Some(step.merged)), view.graph());
        let state = scene.or_outcome(scene.pane("proofs-state", view.state()));
        Shown {
            panes: vec![
                vec![apart.kept(), scene.pane("proofs-counts", view.chart()).height(0.55)],
                vec![merged.tools(scene.controls()).width(1.25).main(), state.height(0.55).kept()],
            ],
            caption: view.caption(),
            highlights: vec![lit(scene.point(step.point).span, "current")],
            ..Shown::default()
        }
    }

    fn question(&self, scene: &Scene, at: usize) -> Option<Question> {
        let (words, step, view) = (scene.words, &self.steps[at], View { work: self, scene, at });
        let (text, why) = (brief(&scene.point(step.point).text), view.caption());
        match &step.deed {
            MergingDeed::Branch { .. } => {
                let (before, after) = (self.steps[at - 1].apart?, step.apart?);
                let others = [before, before + 1, 2 * before].map(|count| count.to_string());
                let prompt = say!(words, "proofs-ask-count", count = before, test = text);
                one_of(prompt, &after.to_string(), others.to_vec(), why)
            }
            MergingDeed::Join { differing, .. } => {
                let names = view.made().next()?.values.iter().filter_map(|it| it.split_once(" = "));
                let choice =
                    |(name, _)| Choice::new(code(name), differing.iter().any(|it| it == name));
                let choices: Vec<_> = names.map(choice).collect();
                let prompt = say!(words, "proofs-ask-differing", place = scene.place(step.point));
                (!choices.is_empty()).then_some(Question { prompt, choices, several: true, why })
            }
            MergingDeed::Assertion { holds_merged, .. } => Some(scene.yes_or_no(
                say!(words, "proofs-ask-merged", text = scene.claim(step.point)),
                *holds_merged,
                why,
            )),
            MergingDeed::Start | MergingDeed::Advance => None,
        }
    }
}

struct View<'a> {
    work: &'a Merging,
    scene: &'a Scene<'a>,
    at: usize,
}

/// The last of the states that exist by a step. One that is feasible is preferred.
fn newest(states: &[&SymbolicState], step: usize) -> Option<usize> {
    let so_far = (0..states.len()).filter(|&at| states[at].step as usize <= step);
    so_far.max_by_key(|&at| (states[at].step, states[at].is_feasible))
}

/// The values, without those that are still as they came, such as `n = n₀`, unless all are.
fn worth_drawing(state: &SymbolicState) -> Vec<String> {
    let is_changed = |value: &&String| {
        value.split_once(" = ").is_none_or(|(name, value)| value != subscripted(name, 0_usize))
    };
    let changed: Vec<_> = state.values.iter().filter(is_changed).cloned().collect();
    if changed.is_empty() { state.values.clone() } else { changed }
}

impl View<'_> {
    /// The merged states that this step makes.
    fn made(&self) -> impl Iterator<Item = &SymbolicState> {
        self.work.merged.iter().filter(|state| state.step as usize == self.at)
    }

    fn caption(&self) -> String {
        let (words, step) = (self.scene.words, &self.work.steps[self.at]);
        let (text, place) =
            (brief(&self.scene.point(step.point).text), self.scene.place(step.point));
        match &step.deed {
            MergingDeed::Start => words.say("proofs-merging-start"),
            MergingDeed::Branch { feasible } => {
                let split = say!(words, "proofs-merging-branch", test = text, ways = *feasible);
                let apart = step.apart.filter(|&count| count > step.merged);
                let apart = apart.map(|count| say!(words, "proofs-count-apart", count = count));
                [Some(split), apart].into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
            MergingDeed::Advance if text.is_empty() => words.say("proofs-merging-enter"),
            MergingDeed::Advance => {
                say!(words, "proofs-merging-advance", place = place, text = text)
            }
            MergingDeed::Join { lost: Some(lost), .. } => {
                say!(words, "proofs-merging-loses", place = place, lost = brief(lost))
            }
            MergingDeed::Join { differing, .. } => say!(
                words,
                "proofs-merging-join",
                place = place,
                count = differing.len(),
                names = brief(&differing.join(", ")),
                join = self.scene.record.request.join.to_string()
            ),
            MergingDeed::Assertion { holds_merged, holds_apart } => {
                let id = match (holds_merged, holds_apart) {
                    (true, _) => "proofs-merging-holds",
                    (false, Some(true)) => "proofs-merging-alarm",
                    (false, _) => "proofs-merging-open",
                };
                say!(words, id, text = self.scene.claim(step.point))
            }
        }
    }

    /// Some of `all`, by position, with the edges between them.
    fn drawing(
        &self,
        all: &[SymbolicState],
        drawn: Vec<usize>,
        is_tree: bool,
        as_dots: bool,
    ) -> Html {
        let (scene, words) = (self.scene, self.scene.words);
        let states: Vec<&SymbolicState> = drawn.iter().map(|&at| &all[at]).collect();
        let is_new = |state: &SymbolicState| state.step as usize == self.at;
        let node = |state: &&SymbolicState| {
            let is_hovered = scene.is_hovered(scene.point(state.point).span);
            let class = classes!(
                (is_new(state) && state.is_feasible).then_some("current"),
                (!state.is_feasible).then_some("proofs-impossible"),
                (state.parents.len() > 1).then_some("proofs-joined"),
                is_hovered.then_some("hover"),
            );
            match (as_dots, state.is_feasible) {
                (true, _) => draw::Node { shape: Shape::Dot, class, ..draw::Node::default() },
                (_, false) => draw::Node { shape: Shape::Dot, class, ..draw::Node::text("✕") },
                _ => {
                    let (lines, tag) = (node_lines(&worth_drawing(state)), scene.tag(state.point));
                    draw::Node { lines, tag, class, ..draw::Node::default() }
                }
            }
        };
        let mut edges = Vec::new();
        for (to, state) in states.iter().enumerate() {
            let label = if as_dots { String::new() } else { clipped(&state.test, 18) };
            let parents = state.parents.iter().map(|&at| drawn.binary_search(&(at as usize)));
            edges.extend(parents.flatten().map(|from| Edge {
                label: label.clone(),
                class: classes!(is_new(state).then_some("path")),
                ..Edge::new(from, to)
            }));
        }
        let (label, layout, hover): (_, _, fn(usize) -> Hover) = match is_tree {
            true => ("proofs-apart", Layout::Tree, Hover::Apart),
            false => ("proofs-merged", Layout::Downwards, Hover::Merged),
        };
        html! {
            <draw::Graph label={words.say(label)} {layout} {edges} nodes={states.iter().map(node).collect::<Vec<_>>()}
                focus={newest(&states, self.at)} whole={as_dots}
                on_hover={scene.on_hover.reform(move |at: Option<usize>| Some(hover(*drawn.get(at?)?)))} />
        }
    }

    /// Only what exists so far is laid out, so that the tree is seen to outgrow its pane.
    fn tree(&self) -> Html {
        let all = &self.work.apart;
        let drawn: Vec<usize> =
            (0..all.len()).filter(|&at| all[at].step as usize <= self.at).collect();
        let mut parents: Vec<_> = drawn.iter().flat_map(|&at| &all[at].parents).collect();
        parents.sort_unstable();
        parents.dedup();
        let as_dots = drawn.len() - parents.len() > LEAVES_WRITTEN || drawn.len() > STATES_WRITTEN;
        self.drawing(all, drawn, true, as_dots)
    }

    fn graph(&self) -> Html {
        let all = &self.work.merged;
        let made = all.partition_point(|state| state.step as usize <= self.at);
        let drawn = (made.saturating_sub(MERGED_DRAWN)..made).collect();
        self.drawing(all, drawn, false, false)
    }

    fn chart(&self) -> Html {
        let (words, steps) = (self.scene.words, &self.work.steps);
        let apart = steps.iter().map(|step| step.apart.map_or(f64::NAN, f64::from)).collect();
        let merged = steps.iter().map(|step| f64::from(step.merged)).collect();
        let series = [("proofs-merged", merged), ("proofs-apart", apart)]
            .map(|(id, values)| Series { name: words.say(id), values });
        let names: Vec<_> = (1..=steps.len()).map(|step| step.to_string()).collect();
        html! { <Chart label={words.say("proofs-counts")} series={series.to_vec()} {names} current={self.at} /> }
    }

    /// The state under the pointer, or else the newest merged one, in full.
    fn state(&self) -> Html {
        let (words, work) = (self.scene.words, self.work);
        let hovered = match self.scene.hover {
            Some(Hover::Apart(at)) => work.apart.get(at),
            Some(Hover::Merged(at)) => work.merged.get(at),
            _ => None,
        };
        let latest = newest(&work.merged.iter().collect::<Vec<_>>(), self.at);
        let Some(state) = hovered.or(latest.map(|at| &work.merged[at])) else {
            return Html::default();
        };
        let lost = match &work.steps[self.at].deed {
            MergingDeed::Join { lost, .. } if hovered.is_none() => lost.as_ref(),
            _ => None,
        };
        let term = |id: &str| html! { <dt><Prose text={words.say(id)} /></dt> };
        html! {
            <dl class="proofs-facts padded">
                if let Some(lost) = lost { { term("proofs-lost") }<dd class="warn">{ chips(std::slice::from_ref(lost)) }</dd> }
                if !state.values.is_empty() { { term("proofs-values") }<dd>{ chips(&state.values) }</dd> }
                { term("loops-condition") }
                <dd>if state.conditions.is_empty() { { chips(&["true".into()]) } } else { { chips(&state.conditions) } }</dd>
            </dl>
        }
    }
}
