//! A formula's tree, with the sub-formula being computed and the sizes of those that are done.

use crate::frame::use_words;
use stepcheck_protocol::fixpoint::{Formula, Iteration, NodeId};
use stepcheck_words::{grouped, say};
use web_sys::HtmlElement;
use yew::prelude::*;

const MOST_ROWS: usize = 300;

#[derive(Properties, PartialEq)]
pub struct TreeProps {
    pub formula: Formula,
    /// Every step of the run.
    pub iterations: Vec<Iteration>,
    /// The index of the step on show.
    pub current: usize,
    /// Goes to the first step of the sub-formula that was clicked.
    #[prop_or_default]
    pub on_step: Callback<usize>,
    #[prop_or_default]
    pub on_hover: Callback<Option<NodeId>>,
}

#[component]
pub fn FormulaTree(props: &TreeProps) -> Html {
    let (words, list, lit) = (use_words(), use_node_ref(), use_node_ref());
    let computing = props.iterations.get(props.current).map(|iteration| iteration.node);
    use_effect_with((computing, list.clone(), lit.clone()), |(_, list, lit)| {
        if let (Some(list), Some(lit)) = (list.cast::<HtmlElement>(), lit.cast::<HtmlElement>()) {
            list.set_scroll_top(
                lit.offset_top() - (list.client_height() - lit.client_height()) / 2,
            );
        }
    });
    let mut rows = Vec::new();
    let mut waiting = vec![(props.formula.root(), 0)];
    while let Some((id, depth)) = waiting.pop().filter(|_| rows.len() < MOST_ROWS) {
        let node = &props.formula[id];
        waiting.extend(node.operands.iter().rev().map(|&operand| (operand, depth + 1)));
        let so_far = props.iterations.iter().take(props.current + 1);
        let latest = so_far.rev().find(|iteration| iteration.node == id);
        let first = props.iterations.iter().position(|iteration| iteration.node == id);
        let is_current = computing == Some(id);
        let count = latest.map(|iteration| {
            say!(
                words,
                "fixpoint-states",
                count = grouped(&iteration.states),
                one = (iteration.states == "1").to_string()
            )
        });
        rows.push(html! {
            <li ref={if is_current { lit.clone() } else { NodeRef::default() }} style={format!("--depth: {depth}")}
                class={classes!(is_current.then_some("current"), latest.is_none().then_some("waiting"))}>
                <button type="button" disabled={first.is_none()} onclick={first.map(|step| props.on_step.reform(move |_| step))}
                    onmouseenter={props.on_hover.reform(move |_| Some(id))} onmouseleave={props.on_hover.reform(|_| None)}>
                    <code>{ node.operator.to_string() }</code><span>{ count }</span>
                </button>
            </li>
        });
    }
    html! { <ol class="formula-tree" ref={list} aria-label={words.say("fixpoint-tree")}>{ for rows }</ol> }
}
