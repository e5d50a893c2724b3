//! Beside the abstract graph: one path with its formula and interpolants, and the Boolean program.

use super::predicates::{Phase, View, knowledge};
use super::scene::code;
use crate::frame::Prose;
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{Block, BooleanBlock};
use yew::prelude::*;

impl View<'_> {
    /// A row for each node: how the path gets there, and what is known there.
    pub fn path_table(&self) -> Html {
        let (scene, path) = (self.scene, self.path());
        let found = self.round.counterexample.as_ref().filter(|_| self.phase >= Phase::Formula);
        let interpolants =
            found.filter(|_| self.phase == Phase::Interpolants).map(|it| &it.interpolants);
        let part = |span: Span, text: &str, clashes: bool| {
            let [onmouseenter, onmouseleave] = scene.hovering(span);
            let class = classes!(
                clashes.then_some("proofs-clash"),
                scene.is_hovered(span).then_some("hover")
            );
            html! { <p {class} {onmouseenter} {onmouseleave}>{ code(text) }</p> }
        };
        let row = |(index, &at): (usize, &usize)| {
            let node = &self.round.nodes[at];
            let parts: Html = match found {
                Some(found) => {
                    let conjuncts = index.checked_sub(1).and_then(|block| found.formula.get(block));
                    conjuncts
                        .into_iter()
                        .flatten()
                        .map(|it| part(it.span, &it.text, it.clashes))
                        .collect()
                }
                None => {
                    let statements =
                        self.block(node).into_iter().flat_map(|block| &block.statements);
                    statements.map(|it| part(it.span, &it.text, false)).collect()
                }
            };
            let known = match (interpolants.and_then(|all| all.get(index)), found) {
                (Some(interpolant), _) => {
                    html! { <span class="proofs-value changed">{ code(interpolant) }</span> }
                }
                (None, Some(_)) => Html::default(),
                (None, None) => code(&knowledge(node)),
            };
            html! { <tr class={classes!((index + 1 == path.len()).then_some("current"))}><td>{ parts }</td><th>{ scene.tag(node.point) }</th><td>{ known }</td></tr> }
        };
        let head = |id: &str| html! { <th><Prose text={scene.words.say(id)} /></th> };
        html! {
            <table class="proofs-table proofs-path">
                <thead><tr>
                    { head(if found.is_some() { "proofs-column-formula" } else { "proofs-column-code" }) }
                    { head("proofs-column-to") }
                    if interpolants.is_some() { { head("proofs-column-interpolant") } }
                    else if found.is_none() { { head("proofs-column-known") } }
                    else { <td /> }
                </tr></thead>
                <tbody>{ for path.iter().enumerate().map(row) }</tbody>
            </table>
        }
    }

    pub fn boolean_program(&self) -> Html {
        let (scene, round) = (self.scene, self.round);
        if round.program.is_empty() {
            return html! { <p class="empty">{ scene.words.say("proofs-program-too-large") }</p> };
        }
        let taken: Vec<u32> =
            self.children().iter().filter_map(|&at| Some(round.nodes[at].parent?.1)).collect();
        let line = |(at, (block, boolean)): (u32, (&Block, &BooleanBlock))| {
            let mut parts = Vec::new();
            parts.extend(
                (boolean.assumed != "true").then(|| format!("assume({});", boolean.assumed)),
            );
            if !boolean.assignments.is_empty() {
                let (names, values): (Vec<_>, Vec<_>) = boolean.assignments.iter().cloned().unzip();
                parts.push(format!("{} = {};", names.join(", "), values.join(", ")));
            }
            parts.push(format!("goto {};", scene.tag(block.to)));
            let [onmouseenter, onmouseleave] = scene.hovering(scene.point(block.from).span);
            html! { <tr class={classes!(taken.contains(&at).then_some("current"))} {onmouseenter} {onmouseleave}><th>{ scene.tag(block.from) }{ ":" }</th><td>{ code(&parts.join(" ")) }</td></tr> }
        };
        let predicates = &self.work.predicates[..round.predicates as usize];
        html! {
            <table class="proofs-table proofs-program">
                <caption class="soft"><Prose text={scene.words.say("proofs-about-program")} /></caption>
                <tbody>for (number, predicate) in (1..).zip(predicates) { <tr><th>{ format!("b{number}") }</th><td>{ code(&format!("⇔ {predicate}")) }</td></tr> }</tbody>
                <tbody>{ for (0..).zip(self.work.blocks.iter().zip(&round.program)).map(line) }</tbody>
            </table>
        }
    }
}
