//! States, as a graph when they are few and as a list otherwise.

use super::Context;
use crate::draw::{Edge, Graph, Layout, Node, Shape};
use crate::frame::Pane;
use stepcheck_protocol::models::{State, StateFacts};
use stepcheck_words::say;
use yew::prelude::*;

const VALUES_A_LINE: usize = 3;

/// How a stage wants one state drawn.
#[derive(Default)]
pub struct Look {
    pub class: Classes,
    pub tag: String,
}

/// The pane of the state graph, if the model has one. `edge` gives the class of each edge.
pub fn graph(
    context: &Context,
    look: impl Fn(usize, &State) -> Look,
    edge: impl Fn(usize, usize) -> Option<&'static str>,
    focus: Option<usize>,
) -> Option<Pane> {
    let Context { digest, words, .. } = context;
    let states = &digest.graph.states;
    if states.is_empty() {
        return None;
    }
    let node = |(index, facts): (usize, &StateFacts)| {
        let Look { mut class, tag } = look(index, &facts.state);
        class.extend([
            facts.initial.then_some("initial"),
            (!facts.fair).then_some("faint"),
            (context.hovered.as_ref() == Some(&facts.state)).then_some("hover"),
            (context.selected.as_ref() == Some(&facts.state)).then_some("selected"),
        ]);
        let values = digest.values(&facts.state);
        let a_line = values.len().div_ceil(values.len().div_ceil(VALUES_A_LINE).max(1)).max(1);
        let mut lines: Vec<String> = values.chunks(a_line).map(|line| line.join(", ")).collect();
        if let Some(first) = lines.first_mut().filter(|_| facts.initial) {
            first.insert_str(0, "▸ ");
        }
        Node { lines, tag, class, shape: Shape::Box }
    };
    let nodes: Vec<Node> = states.iter().enumerate().map(node).collect();
    let focused = context.focus().and_then(|state| digest.place(state));
    let link = |&(from, to): &(u32, u32)| {
        let (from, to) = (from as usize, to as usize);
        let leaving = (focused == Some(from)).then_some("hover");
        Edge { class: classes!(edge(from, to).or(leaving)), ..Edge::new(from, to) }
    };
    let edges: Vec<Edge> = digest.graph.edges.iter().map(link).collect();
    let all: Vec<State> = states.iter().map(|facts| facts.state.clone()).collect();
    let on_node = {
        let (all, selected) = (all.clone(), context.selected.clone());
        context.on_select.reform(move |index: usize| {
            all.get(index).cloned().filter(|state| Some(state) != selected.as_ref())
        })
    };
    let on_hover = context.on_hover.reform(move |index: Option<usize>| all.get(index?).cloned());
    let layout = if digest.has_cycle { Layout::Spread } else { Layout::Downwards };
    let body = html! {
        <div class="state-graph"><Graph label={words.say("models-graph")} {nodes} {edges} {layout} {on_node} {on_hover} {focus} /></div>
    };
    let legend = html! { <code class="legend">{ say!(words, "models-legend", names = digest.legend().join(", ")) }</code> };
    Some(Pane::new(words.say("models-graph"), body).tools(legend).width(1.45))
}

/// A state in running text or a list, which lights its node and its path.
pub fn chip(context: &Context, state: &State, text: String, tone: Option<&'static str>) -> Html {
    let (hovered, chosen) = (Some(state.clone()), Some(state.clone()));
    html! {
        <button type="button" class={classes!("state", tone, (context.focus() == Some(state)).then_some("hover"))}
            onmouseenter={context.on_hover.reform(move |_| hovered.clone())} onmouseleave={context.on_hover.reform(|_| None)}
            onclick={context.on_select.reform(move |_| chosen.clone())}>{ text }</button>
    }
}

/// Every variable of a state, with those that differ from the state before lit.
pub fn table(context: &Context, state: &State, before: Option<&State>) -> Html {
    let row = |(index, (name, value)): (usize, (&str, String))| {
        let changed = before.is_some_and(|before| before.0.get(index) != state.0.get(index));
        html! { <li class={classes!(changed.then_some("current"))}>{ format!("{name} = {value}") }</li> }
    };
    html! { <ul class="lines">{ for context.digest.outline.values(state).enumerate().map(row) }</ul> }
}
