//! One step of path analysis: the path that it is about, and what is lit in every pane.

use super::record::{Record, STAGES};
use crate::benches::BenchProps;
use crate::engine::Run;
use crate::frame::{Highlight, Pane};
use stepcheck_protocol::Span;
use stepcheck_protocol::loops::{Condition, Ending, Graph, Loops, Node, NodeId, Order, Step};
use stepcheck_words::Words;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Hover {
    Source(u32),
    Block(u32),
    Node(NodeId),
    Span(Span),
}

pub struct Scene<'a> {
    pub words: &'a Words,
    pub props: &'a BenchProps<Loops>,
    /// The text that the record is about.
    pub run: &'a Run<Loops>,
    pub source: &'a str,
    pub record: &'a Record,
    pub graph: &'a Graph,
    pub step: &'a Step,
    /// Of the step, among those of all stages.
    pub position: usize,
    pub own_path: Option<&'a [Node]>,
    /// Whether a long path condition is listed whole.
    pub lists_all: UseStateHandle<bool>,
    pub hover: Option<Hover>,
    pub on_hover: Callback<Option<Hover>>,
    /// Walks a path of the student's own, or goes back to the search's.
    pub on_ways: Callback<Option<Vec<bool>>>,
}

impl Scene<'_> {
    pub fn panes(&self) -> Vec<Vec<Pane>> {
        let pane = |id: &str, body| Pane::new(self.words.say(id), body);
        let name = html! { <code class="soft">{ &self.graph.function }{ "()" }</code> };
        let graph = pane("loops-graph", self.control_flow()).tools(name);
        let mut left = vec![if self.step.stage() <= 2 { graph.main() } else { graph }];
        let right = match self.step.stage() {
            1 => vec![pane("loops-loops", self.loops()).kept()],
            2 => vec![pane("loops-candidates", self.candidates()).kept()],
            3 => {
                if self.props.request.order == Order::BreadthFirst {
                    left.push(pane("loops-frontier", self.frontier()).height(0.5));
                }
                vec![
                    Pane::new(self.tree_title(), self.tree()).tools(self.legend()).width(1.25),
                    pane("loops-condition", self.condition())
                        .tools(self.own_ways())
                        .height(0.0)
                        .kept(),
                ]
            }
            4 => vec![pane("loops-classes", self.classes())],
            _ => vec![pane("loops-patterns", self.patterns())],
        };
        vec![left, right]
    }

    /// The nodes of the path on show, from the root.
    pub fn path(&self) -> Vec<&Node> {
        match (self.own_path, self.step) {
            (Some(own), _) => own.iter().collect(),
            (_, Step::Branch { node, .. }) => self.record.path_to(node.id),
            (_, Step::Class(class)) => self.record.path_to(class.node),
            (_, Step::Pattern(pattern)) => self.record.path_to(pattern.path.leaf),
            _ => Vec::new(),
        }
    }

    /// The blocks of that path, and how many of the last are new at this step.
    pub fn blocks(&self) -> (Vec<u32>, usize) {
        let path = self.path();
        match self.step {
            Step::Candidates { example, .. } => (example.clone(), 0),
            step => {
                let newest =
                    path.last().filter(|_| step.stage() == 3).map_or(0, |node| node.blocks.len());
                (path.iter().flat_map(|node| &node.blocks).copied().collect(), newest)
            }
        }
    }

    /// The path condition, each part with whether it is among those that clash.
    pub fn conditions<'n>(path: &[&'n Node]) -> Vec<(&'n Condition, bool)> {
        let core = match path.last().map(|node| &node.ending) {
            Some(Ending::Pruned(core)) => &core[..],
            _ => &[],
        };
        let all = (0..)
            .zip(path.iter().flat_map(|node| &node.conditions))
            .map(|(at, condition)| (condition, core.contains(&at)));
        all.filter(|(condition, clashes)| condition.is_branch || *clashes).collect()
    }

    pub fn is_hovered(&self, block: u32) -> bool {
        let spans = &self.graph.blocks[block as usize].spans;
        match self.hover {
            Some(Hover::Block(hovered)) => hovered == block,
            Some(Hover::Source(byte)) => {
                spans.iter().any(|span| span.range().contains(&(byte as usize)))
            }
            Some(Hover::Span(hovered)) => spans.iter().any(|span| span.overlaps(hovered)),
            Some(Hover::Node(id)) => self
                .record
                .nodes
                .get(id.0 as usize)
                .is_some_and(|node| node.blocks.contains(&block)),
            None => false,
        }
    }

    /// The mouse handlers that light something everywhere.
    pub fn hovering(&self, hover: Hover) -> [Callback<MouseEvent>; 2] {
        [Some(hover), None].map(|hover| self.on_hover.reform(move |_| hover))
    }

    pub fn highlights(&self) -> Vec<Highlight> {
        let of_block = |block: u32, class| {
            self.graph.blocks[block as usize]
                .spans
                .iter()
                .map(move |&span| Highlight { span, class })
        };
        let all = || 0..self.graph.blocks.len() as u32;
        let (path, (blocks, _)) = (self.path(), self.blocks());
        let is_pruned = path.last().is_some_and(|node| matches!(node.ending, Ending::Pruned(_)));
        let run = &blocks[..blocks.len() - usize::from(is_pruned)];
        let mut lit: Vec<_> = all()
            .filter(|block| run.contains(block))
            .flat_map(|block| of_block(block, "path"))
            .collect();
        let current = |span| Highlight { span, class: "current" };
        match self.step {
            Step::Loop(at) => lit.push(current(self.graph.loops[*at as usize].head)),
            Step::Pattern(pattern) => {
                lit.push(current(self.graph.loops[pattern.suspect as usize].head))
            }
            Step::Abstraction => lit.extend(
                all()
                    .filter(|&block| !self.graph.blocks[block as usize].is_relevant)
                    .flat_map(|block| of_block(block, "struck")),
            ),
            step if step.stage() == 3 => {
                let clashing =
                    Self::conditions(&path).into_iter().filter(|part| part.1 && part.0.is_branch);
                lit.extend(
                    clashing.map(|(condition, _)| Highlight { span: condition.span, class: "bad" }),
                );
                lit.extend(
                    path.last()
                        .and_then(|node| node.conditions.first())
                        .filter(|test| test.is_branch)
                        .map(|test| current(test.span)),
                );
            }
            _ => {}
        }
        lit.extend(
            all()
                .filter(|&block| self.is_hovered(block))
                .flat_map(|block| of_block(block, "hover")),
        );
        // A test that clashes keeps that colour.
        let clashes: Vec<_> =
            lit.iter().filter(|light| light.class == "bad").map(|light| light.span).collect();
        lit.retain(|light| light.class != "path" || !clashes.contains(&light.span));
        lit.dedup();
        lit
    }

    /// Buttons to the next pruned path and the next suspect one.
    pub fn jumps(&self) -> Html {
        let after = if let Step::Branch { node, .. } = self.step { node.id.0 as usize } else { 0 };
        let jump = |id: &str, wanted: &dyn Fn(&Node) -> bool| {
            let nodes = &self.record.nodes;
            let next =
                (after + 1..nodes.len()).chain(1..nodes.len()).find(|&at| wanted(&nodes[at]));
            html! {
                <button type="button" class="quiet" disabled={next.is_none()} onclick={next.map(|at| self.props.go_to(STAGES[2], at - 1))}>
                    { self.words.say(id) }
                </button>
            }
        };
        html! {
            <>
                { jump("loops-next-pruned", &|node| matches!(node.ending, Ending::Pruned(_))) }
                { jump("loops-next-suspect", &|node| self.record.is_suspect(node)) }
            </>
        }
    }
}

pub fn block_name(block: u32) -> String {
    format!("B{}", block + 1)
}
