//! The tree of test paths, and the size of its frontier.

use super::record::STAGES;
use super::scene::{Hover, Scene};
use crate::draw::{self, Chart, Edge, Layout, Series, Shape};
use std::ops::Range;
use std::rc::Rc;
use stepcheck_protocol::loops::{Ending, Node, NodeId, Step};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// A larger tree is drawn this many branches at a time, with the paths that lead to them.
const BRANCHES_DRAWN: usize = 60;
/// A longer chart has one point for several steps.
const POINTS_CHARTED: usize = 400;
/// A longer condition is cut short on its edge; the pane below has it whole.
const LONGEST_LABEL: usize = 28;

impl Scene<'_> {
    fn current_node(&self) -> NodeId {
        match self.step {
            Step::Branch { node, .. } => node.id,
            _ => NodeId(self.record.nodes.len().saturating_sub(1) as u32),
        }
    }

    /// The ids of the branches on show.
    fn window(&self) -> Range<usize> {
        let first = 1
            + (self.current_node().0 as usize).saturating_sub(1) / BRANCHES_DRAWN * BRANCHES_DRAWN;
        first..self.record.nodes.len().min(first + BRANCHES_DRAWN)
    }

    fn drawn_nodes(&self) -> Rc<[NodeId]> {
        let (window, nodes) = (self.window(), &self.record.nodes);
        let mut is_drawn = vec![false; window.end];
        for id in (0..window.end).rev() {
            is_drawn[id] |= id == 0 || window.contains(&id);
            if let (true, Some(parent)) = (is_drawn[id], nodes[id].parent) {
                is_drawn[parent.0 as usize] = true;
            }
        }
        nodes.iter().zip(is_drawn).filter(|pair| pair.1).map(|pair| pair.0.id).collect()
    }

    pub fn tree(&self) -> Html {
        let (ids, last) = (self.drawn_nodes(), self.current_node());
        let nodes = || ids.iter().map(|&id| self.record.node(id));
        let position = |id: NodeId| ids.binary_search(&id).ok();
        let path = if self.own_path.is_some() { Vec::new() } else { self.path() };
        let class = |node: &Node| {
            let is_on_path = path.iter().any(|each| each.id == node.id);
            classes!((node.id > last).then_some("hidden"), is_on_path.then_some("path"))
        };
        let draw_node = |node: &Node| {
            let (sign, tone) = match node.ending {
                Ending::Pruned(_) => ("✕", Some("bad")),
                Ending::Leaves => ("✓", Some("good")),
                Ending::Misses => ("–", None),
                Ending::AtBound(_) => ("⋯", Some("warn")),
                Ending::Branches if node.repeats => ("↻", Some("warn")),
                Ending::Branches => ("", None),
            };
            let is_hovered = match self.hover {
                Some(Hover::Node(id)) => id == node.id,
                _ => {
                    node.ending == Ending::Branches
                        && node.blocks.last().is_some_and(|&block| self.is_hovered(block))
                }
            };
            let is_current = path.last().is_some_and(|last| last.id == node.id);
            let class = classes!(
                tone,
                class(node),
                is_current.then_some("current"),
                is_hovered.then_some("hover")
            );
            match node.parent {
                Some(_) => draw::Node { shape: Shape::Dot, class, ..draw::Node::text(sign) },
                None => draw::Node {
                    shape: Shape::Pill,
                    class,
                    ..draw::Node::text(self.words.say("loops-start") + sign)
                },
            }
        };
        let edge = |node: &Node| {
            Some(Edge {
                label: node
                    .conditions
                    .first()
                    .map(|test| draw::clipped(&test.written, LONGEST_LABEL))
                    .unwrap_or_default(),
                class: classes!(
                    class(node),
                    matches!(node.ending, Ending::Pruned(_)).then_some("bad")
                ),
                ..Edge::new(position(node.parent?)?, position(node.id)?)
            })
        };
        let (hovered, clicked) = (ids.clone(), ids.clone());
        html! {
            <draw::Graph label={self.words.say("loops-tree")} layout={Layout::Tree}
                nodes={nodes().map(draw_node).collect::<Vec<_>>()} edges={nodes().filter_map(edge).collect::<Vec<_>>()}
                focus={position(last)}
                on_hover={self.on_hover.reform(move |at: Option<usize>| at.map(|at| Hover::Node(hovered[at])))}
                on_node={self.props.on_step(STAGES[2]).reform(move |at: usize| clicked[at].0.saturating_sub(1) as usize)} />
        }
    }

    /// Which part of the tree is on show, if it is not the whole.
    pub fn tree_title(&self) -> String {
        match (self.window(), self.record.nodes.len().saturating_sub(1)) {
            (_, ..=BRANCHES_DRAWN) => self.words.say("loops-tree"),
            (window, _) => say!(
                self.words,
                "loops-tree-part",
                first = grouped(window.start),
                last = grouped(window.end - 1)
            ),
        }
    }

    pub fn legend(&self) -> Html {
        let entry = |(sign, tone, id): (&str, &'static str, &str)| html! { <span class={tone}><b>{ sign }</b>{ self.words.say(id) }</span> };
        let entries = [
            ("✓", "good", "loops-legend-leaves"),
            ("✕", "bad", "loops-legend-pruned"),
            ("⋯", "warn", "loops-legend-bound"),
        ];
        html! { <span class="loops-legend">{ for entries.map(entry) }</span> }
    }

    /// What breadth first keeps waiting, beside what depth first would on the same tree.
    pub fn frontier(&self) -> Html {
        let stride = 1 + self.record.nodes.len() / POINTS_CHARTED;
        let waiting = |step: &Step| {
            if let Step::Branch { frontier, .. } = step { Some(f64::from(*frontier)) } else { None }
        };
        let queued = self.record.steps.iter().filter_map(waiting).step_by(stride).collect();
        let stacked = self.record.depth_first_frontier().iter().copied().step_by(stride).collect();
        let series = [("loops-breadth-first", queued), ("loops-depth-first", stacked)]
            .map(|(id, values)| Series { name: self.words.say(id), values });
        let names: Vec<_> =
            (0..self.record.nodes.len()).step_by(stride).map(|step| step.to_string()).collect();
        let current = (self.current_node().0 as usize).saturating_sub(1) / stride;
        html! { <Chart label={self.words.say("loops-frontier")} series={series.to_vec()} {names} {current} /> }
    }
}
