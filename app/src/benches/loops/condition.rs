//! The path condition, each part as written and over the inputs, beside the symbolic store.

use super::clash::OpenClash;
use super::scene::{Hover, Scene};
use crate::frame::{Prose, Tone, badge};
use stepcheck_protocol::loops::{Binding, Condition, Ending, Node};
use stepcheck_words::say;
use yew::prelude::*;

/// Of a longer path condition only the parts that clash and the newest are listed, until the
/// student asks for all.
const ROWS: usize = 4;

/// Which parts to list: all that clash, and then the newest.
fn listed(clashes: &[bool]) -> Vec<bool> {
    let mut spare = ROWS.saturating_sub(clashes.iter().filter(|&&clashes| clashes).count());
    let mut listed = clashes.to_vec();
    for shown in listed.iter_mut().rev().filter(|shown| !**shown) {
        (*shown, spare) = (spare > 0, spare.saturating_sub(1));
    }
    listed
}

impl Scene<'_> {
    pub fn condition(&self) -> Html {
        let path = self.path();
        let Some(node) = path.last() else {
            return html! { <p class="empty">{ self.words.say("loops-no-path") }</p> };
        };
        let parts = Self::conditions(&path);
        let listed = listed(&parts.iter().map(|part| part.1).collect::<Vec<_>>());
        let row = |(at, &(condition, clashes)): (usize, &(&Condition, bool))| {
            let [onmouseenter, onmouseleave] = self.hovering(Hover::Span(condition.span));
            let is_hovered = matches!(self.hover, Some(Hover::Span(span)) if span == condition.span)
                || (0..).zip(&self.graph.blocks).any(|(block, each)| {
                    each.spans.last() == Some(&condition.span) && self.is_hovered(block)
                });
            let class = classes!(
                clashes.then_some("bad"),
                (at + 1 == parts.len()).then_some("current"),
                is_hovered.then_some("hover"),
                (at > 0 && !listed[at - 1] && !*self.lists_all).then_some("after-gap"),
            );
            html! {
                <tr {class} {onmouseenter} {onmouseleave}>
                    <td class="soft">{ at + 1 }</td><td>{ &condition.written }</td><td>{ &condition.text }</td>
                </tr>
            }
        };
        let rows = parts.iter().enumerate().filter(|&(at, _)| listed[at] || *self.lists_all);
        let lists_all = self.lists_all.clone();
        html! {
            <div class="loops-condition">
                <div class="loops-parts">
                    <table>
                        <thead><tr><td /><th>{ self.words.say("loops-as-written") }</th><th>{ self.words.say("loops-over-inputs") }</th></tr></thead>
                        <tbody class="mono">{ for rows.map(row) }</tbody>
                    </table>
                </div>
                <div class="loops-outcome">
                    { self.store(&path) }
                    <p class="row">
                        { self.feasibility(node) }
                        if matches!(node.ending, Ending::Pruned(_)) && parts.iter().any(|(part, clashes)| *clashes && !part.is_constant) && path.len() > 1 {
                            <OpenClash run={self.run.clone()} ways={Vec::from_iter(path[1..].iter().map(|node| node.way))} />
                        }
                        if listed.contains(&false) {
                            <button type="button" class="quiet" aria-pressed={lists_all.to_string()} onclick={move |_| lists_all.set(!*lists_all)}>
                                { say!(self.words, "loops-list-all", count = parts.len()) }
                            </button>
                        }
                    </p>
                </div>
            </div>
        }
    }

    /// Each variable's value where the path ends, with those that its last branch changed marked.
    fn store(&self, path: &[&Node]) -> Html {
        let mut store: Vec<(&Binding, bool)> = Vec::new();
        for (depth, node) in path.iter().enumerate() {
            for binding in &node.assigned {
                let entry = (binding, depth + 1 == path.len());
                match store.iter_mut().find(|(old, _)| old.name == binding.name) {
                    Some(old) => *old = entry,
                    None => store.push(entry),
                }
            }
        }
        html! {
            <p class="loops-store">
                if !store.is_empty() { <b><Prose text={self.words.say("loops-store")} /></b> }
                for (binding, changed) in store { <code class={changed.then_some("changed")}>{ format!("{} = {}", binding.name, binding.value) }</code> }
            </p>
        }
    }

    fn feasibility(&self, node: &Node) -> Html {
        match (&node.ending, &node.example) {
            (Ending::Pruned(_), _) => badge(Tone::Bad, self.words.say("loops-infeasible")),
            (_, None) => badge(Tone::Unknown, self.words.say("loops-undecided")),
            (_, Some(example)) => html! {
                <>
                    { badge(Tone::Good, self.words.say("loops-feasible")) }
                    if !example.is_empty() { <span><Prose text={say!(self.words, "loops-example", values = Binding::list(example))} /></span> }
                </>
            },
        }
    }
}

#[test]
fn the_parts_that_clash_are_listed_however_old() {
    let clashes = [true, false, false, false, false, false, true];
    assert_eq!(listed(&clashes), [true, false, false, false, true, true, true]);
}
