//! k-induction: each base case and step as a chain of states. Step 0 introduces the method.

use super::evidence::paragraph;
use super::scene::{Scene, Shown, Stepped, lit, node_lines};
use crate::draw::{self, Edge, Layout, Shape};
use crate::frame::{Question, Tone, badge};
use stepcheck_protocol::proofs::{Induction, InductionCase, PointKind};
use stepcheck_words::say;
use yew::prelude::*;

/// Of a case or a condition that holds, does not, or was not settled.
pub fn judged(holds: Option<bool>) -> (Tone, &'static str) {
    match holds {
        Some(true) => (Tone::Good, "holds"),
        Some(false) => (Tone::Bad, "fails"),
        None => (Tone::Unknown, "unknown"),
    }
}

fn kind(case: &InductionCase) -> &'static str {
    if case.is_step { "step" } else { "base" }
}

impl Stepped for Induction {
    fn marks(&self) -> Vec<Option<Tone>> {
        let introduction = self.cases.first().map(|_| None);
        introduction
            .into_iter()
            .chain(self.cases.iter().map(|case| Some(judged(case.holds).0)))
            .collect()
    }

    fn show(&self, scene: &Scene, at: usize) -> Shown {
        let (words, case) = (scene.words, at.checked_sub(1).map(|at| &self.cases[at]));
        let picture = match case {
            Some(case) => scene.picture(
                say!(words, "proofs-case", kind = kind(case), k = case.k),
                chain(self, scene, case),
            ),
            None => scene.pane("proofs-induction-plan", plan(scene)),
        };
        let mut highlights: Vec<_> =
            scene.record.outline.loops.iter().map(|&head| lit(head, "path")).collect();
        let failing = case.and_then(|case| case.failing);
        highlights
            .extend(failing.iter().flat_map(|&span| [lit(span, "bad"), lit(span, "current")]));
        let cases = scene.or_outcome(scene.pane("proofs-cases", cases(self, scene, at)));
        Shown {
            panes: vec![vec![picture.main(), cases.height(0.5).kept()]],
            caption: case
                .map_or_else(|| words.say("proofs-induction-start"), |case| caption(scene, case)),
            highlights,
            ..Shown::default()
        }
    }

    fn question(&self, scene: &Scene, at: usize) -> Option<Question> {
        let case = &self.cases[at - 1];
        let prompt = say!(scene.words, &format!("proofs-ask-{}", kind(case)), k = case.k);
        Some(scene.yes_or_no(prompt, case.holds?, caption(scene, case)))
    }
}

fn caption(scene: &Scene, case: &InductionCase) -> String {
    let id = match case.holds {
        None => "proofs-obstacle-undecided".into(),
        Some(true)
            if scene.record.outline.points.iter().all(|it| it.kind != PointKind::LoopHead) =>
        {
            format!("proofs-induction-{}-no-loop", kind(case))
        }
        holds => format!("proofs-induction-{}-{}", kind(case), judged(holds).1),
    };
    say!(scene.words, &id, k = case.k, line = case.failing.map_or(0, |span| scene.line(span)))
}

/// The two claims, each as a chain with no values in it.
fn plan(scene: &Scene) -> Html {
    let say = |id: &str| scene.words.say(&format!("proofs-chain-{id}"));
    let pill = |id, class: &'static str| draw::Node {
        shape: Shape::Pill,
        class: class.into(),
        ..draw::Node::text(say(id))
    };
    let tagged = |tag, node| draw::Node { tag: say(tag), ..node };
    let nodes = vec![
        tagged("base", pill("start", "")),
        pill("first-rounds", "path"),
        tagged("step", pill("any", "warn")),
        pill("good-rounds", ""),
        pill("next-round", "path"),
    ];
    let edges = [(0, 1), (2, 3), (3, 4)].map(|(from, to)| Edge::new(from, to)).to_vec();
    html! { <draw::Graph label={scene.words.say("proofs-induction-plan")} layout={Layout::Rightwards} {nodes} {edges} /> }
}

fn chain(work: &Induction, scene: &Scene, case: &InductionCase) -> Html {
    let words = scene.words;
    let state = |(at, (point, values)): (usize, &(u32, Vec<String>))| {
        let known = work.variables.iter().zip(values).filter(|(_, value)| !value.is_empty());
        let lines: Vec<_> = known.map(|(name, value)| format!("{name} = {value}")).collect();
        let is_arbitrary = case.is_step && at == 0;
        draw::Node {
            lines: node_lines(&lines),
            tag: if is_arbitrary { words.say("proofs-chain-any") } else { scene.place(*point) },
            class: classes!(
                is_arbitrary.then_some("warn"),
                scene.is_hovered(scene.point(*point).span).then_some("hover")
            ),
            ..draw::Node::default()
        }
    };
    let pill =
        |text: String, class| draw::Node { shape: Shape::Pill, class, ..draw::Node::text(text) };
    let (tone, word) = judged(case.holds);
    let line = case.failing.map_or(0, |span| scene.line(span));
    let start = (!case.is_step).then(|| pill(words.say("proofs-chain-start"), classes!()));
    let end = pill(
        say!(words, "proofs-chain-end", outcome = word, line = line),
        classes!(tone.class(), "current"),
    );
    let nodes: Vec<_> =
        start.into_iter().chain(case.states.iter().enumerate().map(state)).chain([end]).collect();
    let edge = |to: usize| {
        let is_last = to + 1 == nodes.len();
        // The step takes its first rounds on trust.
        let is_assumed = case.is_step && !is_last;
        let label = match (case.is_step, is_last) {
            (false, _) if to == 1 => String::new(),
            (_, true) if case.holds != Some(true) => String::new(),
            _ if is_assumed => words.say("proofs-chain-assumed"),
            _ => "✓".into(),
        };
        Edge {
            label,
            class: classes!(is_assumed.then_some("dashed"), is_last.then_some(tone.class())),
            ..Edge::new(to - 1, to)
        }
    };
    let edges: Vec<_> = (1..nodes.len()).map(edge).collect();
    let about = match case.holds {
        Some(true) if case.states.is_empty() => None,
        Some(true) => Some("proofs-about-example"),
        Some(false) if case.is_step => Some("proofs-about-cti"),
        Some(false) => Some("proofs-about-base-fails"),
        None => None,
    };
    html! {
        <>
            <div class="proofs-about soft">{ about.map(|id| paragraph(words.say(id))) }</div>
            <draw::Graph label={say!(words, "proofs-case", kind = kind(case), k = case.k)} layout={Layout::Rightwards}
                focus={nodes.len() - 1} {nodes} {edges} />
        </>
    }
}

/// The cases so far, a column for each k.
fn cases(work: &Induction, scene: &Scene, shown: usize) -> Html {
    let so_far = || (1..).zip(&work.cases).take(shown);
    let ks = 1..=so_far().map(|(_, case)| case.k).max().unwrap_or(1);
    let cell = |is_step: bool, k: u32| {
        let found = so_far().find(|(_, case)| (case.is_step, case.k) == (is_step, k));
        let Some((step, case)) = found else { return html! { <td /> } };
        let (tone, word) = judged(case.holds);
        html! {
            <td><button type="button" class="quiet" aria-pressed={(step == shown).to_string()} onclick={scene.props.go_to(scene.stage, step)}>
                { badge(tone, scene.words.say(&format!("proofs-judged-{word}"))) }
            </button></td>
        }
    };
    html! {
        <table class="proofs-table proofs-cases">
            <thead><tr><td />for k in ks.clone() { <th>{ format!("k = {k}") }</th> }</tr></thead>
            <tbody>
                for (is_step, id) in [(false, "proofs-chain-base"), (true, "proofs-chain-step")] {
                    <tr><th>{ scene.words.say(id) }</th>{ for ks.clone().map(|k| cell(is_step, k)) }</tr>
                }
            </tbody>
        </table>
    }
}
