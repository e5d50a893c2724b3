//! The small model in which a student's formula and the one that was asked for disagree.

use crate::draw::{Edge, Graph, Layout, Node};
use crate::frame::use_words;
use std::collections::BTreeMap;
use stepcheck_protocol::course::Case;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CaseProps {
    pub case: Case,
}

#[component]
pub fn CaseDrawing(CaseProps { case }: &CaseProps) -> Html {
    let words = use_words();
    let node = |(index, lines): (usize, &Vec<String>)| Node {
        lines: lines.clone(),
        tag: format!("s{index}"),
        class: classes!((index == 0).then_some("current")),
        ..Node::default()
    };
    let mut labels = BTreeMap::<_, Vec<&str>>::new();
    for (from, to, label) in &case.moves {
        labels.entry((*from, *to)).or_default().push(label);
    }
    let edge = |(&(from, to), each): (&(usize, usize), &Vec<&str>)| {
        // Where every action leads to the same state, none needs naming.
        let is_only = labels.keys().filter(|(other, _)| *other == from).count() == 1;
        let mut each = each.clone();
        each.dedup();
        let label = if is_only { String::new() } else { each.join(" / ") };
        Edge { from, to, label, back: to <= from, ..Edge::default() }
    };
    html! {
        <div class="exercise-board exercise-case">
            <Graph label={words.say("mark-case")} layout={Layout::Rightwards}
                nodes={case.states.iter().enumerate().map(node).collect::<Vec<_>>()} edges={labels.iter().map(edge).collect::<Vec<_>>()} />
        </div>
    }
}
