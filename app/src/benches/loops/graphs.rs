//! The drawings: the control-flow graph, the tree of test paths, and the size of the frontier.

use super::record::STAGES;
use super::scene::{Hover, Scene, block_name};
use crate::draw::{self, Chart, Edge, Layout, Series, Shape};
use stepcheck_protocol::link::View;
use stepcheck_protocol::loops::{Block, Ending, Link, Node, NodeId, Step};
use yew::prelude::*;

/// A block shows this much of its code; the rest is in the source.
const LINES: usize = 4;
const LINE_LENGTH: usize = 24;

fn lines_of(block: &Block) -> Vec<String> {
    let clip = |line: &String| match line.char_indices().nth(LINE_LENGTH) {
        Some(_) => line.chars().take(LINE_LENGTH - 1).chain(['…']).collect(),
        None => line.clone(),
    };
    let mut lines: Vec<String> = block.lines.iter().map(clip).collect();
    if lines.len() > LINES {
        lines.splice(LINES / 2..=lines.len() - LINES / 2, ["⋮".into()]);
    }
    lines.extend(block.test.iter().map(|test| clip(test) + " ?"));
    lines
}

impl Scene<'_> {
    fn way_label(&self, way: bool) -> String {
        self.words.say(if way { "loops-way-true" } else { "loops-way-false" })
    }

    pub fn control_flow(&self) -> Html {
        let (graph, path, (blocks, newest)) = (self.graph, self.path(), self.blocks());
        let stops_short = path.last().and_then(|node| match node.ending {
            Ending::Pruned(_) => Some("bad"),
            Ending::AtBound(_) => Some("warn"),
            _ => None,
        });
        let ran = &blocks[..blocks.len() - usize::from(stops_short.is_some())];
        let fresh = blocks.len() - newest;
        let framed =
            if let Step::Loop(at) = self.step { graph.loops[*at as usize].blocks } else { None };
        let node = |(at, block): (u32, &Block)| draw::Node {
            lines: match lines_of(block) {
                lines if !lines.is_empty() => lines,
                _ if at == 0 => vec![self.words.say("loops-start")],
                _ if graph.links.iter().all(|link| link.from != at) => {
                    vec![self.words.say("loops-end")]
                }
                _ => vec!["↓".into()],
            },
            tag: block_name(at),
            shape: if block.test.is_some() { Shape::Pill } else { Shape::Box },
            class: classes!(
                (ran.contains(&at)
                    || framed.is_some_and(|(first, last)| (first..=last).contains(&at)))
                .then_some("path"),
                (newest > 0 && ran.last() == Some(&at)).then_some("current"),
                (self.step.stage() > 3 && !block.is_relevant).then_some("faint"),
                self.is_hovered(at).then_some("hover"),
            ),
        };
        let edge = |link: &Link| {
            let last_use = blocks.windows(2).rposition(|pair| pair == [link.from, link.to]);
            let class = match last_use {
                Some(at) if at + 2 == blocks.len() && stops_short.is_some() => stops_short,
                Some(at) if at + 1 >= fresh => Some("current"),
                Some(_) => Some("path"),
                None => {
                    framed.filter(|frame| link.is_back() && link.to == frame.0).map(|_| "current")
                }
            };
            let label = link.way.map(|way| self.way_label(way)).unwrap_or_default();
            Edge {
                label,
                back: link.is_back(),
                class: classes!(class),
                ..Edge::new(link.from as usize, link.to as usize)
            }
        };
        html! {
            <draw::Graph label={self.words.say("loops-graph")}
                nodes={(0..).zip(&graph.blocks).map(node).collect::<Vec<_>>()} edges={graph.links.iter().map(edge).collect::<Vec<_>>()}
                focus={ran.last().or(framed.as_ref().map(|frame| &frame.0)).map(|&block| block as usize)}
                on_hover={self.on_hover.reform(|block: Option<usize>| block.map(|block| Hover::Block(block as u32)))}
                on_edge={(self.step.stage() == 3).then(|| self.on_edge(&path))} />
        }
    }

    /// A click on a way out of a branch takes it, from the last time that the path was there.
    fn on_edge(&self, path: &[&Node]) -> Callback<usize> {
        let taken: Vec<bool> = path.iter().skip(1).map(|node| node.way).collect();
        let branches: Vec<_> = path
            .iter()
            .map(|node| node.blocks.last().copied().filter(|_| node.ending == Ending::Branches))
            .collect();
        let links = self.graph.links.clone();
        let on_ways = self.on_ways.clone();
        Callback::from(move |at: usize| {
            let Some(&Link { from, way: Some(way), .. }) = links.get(at) else { return };
            if let Some(depth) = branches.iter().rposition(|&block| block == Some(from)) {
                on_ways.emit(Some([&taken[..depth], &[way]].concat()));
            }
        })
    }

    /// The same as clicking an edge, for the keyboard.
    pub fn own_ways(&self) -> Html {
        let path = self.path();
        let goes_on = path.last().is_some_and(|node| node.ending == Ending::Branches);
        let button = |way: bool| {
            let ways: Vec<bool> = path.iter().skip(1).map(|node| node.way).chain([way]).collect();
            let title = self.words.say(if way { "loops-own-true" } else { "loops-own-false" });
            html! {
                <button type="button" class="quiet" disabled={!goes_on} aria-label={title.clone()} {title}
                    onclick={self.on_ways.reform(move |_| Some(ways.clone()))}>{ "+ " }{ self.way_label(way) }</button>
            }
        };
        html! {
            <span class="loops-own">
                if self.own_path.is_some() {
                    <button type="button" class="quiet" onclick={self.on_ways.reform(|_| None)}>{ self.words.say("loops-own-back") }</button>
                }
                { button(true) }{ button(false) }
            </span>
        }
    }

    pub fn tree(&self) -> Html {
        let nodes = &self.record.nodes;
        let last =
            if let Step::Branch { node, .. } = self.step { node.id } else { NodeId(u32::MAX) };
        let path = if self.own_path.is_some() { Vec::new() } else { self.path() };
        let is_on_path = |node: &Node| path.iter().any(|each| each.id == node.id);
        let draw_node = |node: &Node| {
            let (sign, tone) = match node.ending {
                Ending::Pruned(_) => ("✕", Some("bad")),
                Ending::Leaves => ("✓", Some("good")),
                Ending::Misses => ("–", None),
                Ending::AtBound(_) => ("⋯", Some("warn")),
                Ending::Branches if node.repeats => ("↻", Some("warn")),
                Ending::Branches => ("", None),
            };
            let name = node
                .parent
                .map_or_else(|| self.words.say("loops-start"), |_| self.way_label(node.way));
            let is_hovered = match self.hover {
                Some(Hover::Node(id)) => id == node.id,
                _ => {
                    node.ending == Ending::Branches
                        && node.blocks.last().is_some_and(|&block| self.is_hovered(block))
                }
            };
            let class = classes!(
                tone,
                (node.id > last).then_some("hidden"),
                is_on_path(node).then_some("path"),
                (node.id == last && self.own_path.is_none()).then_some("current"),
                is_hovered.then_some("hover")
            );
            draw::Node { shape: Shape::Pill, class, ..draw::Node::text(name + sign) }
        };
        let edge = |node: &Node| {
            let class =
                classes!((node.id > last).then_some("hidden"), is_on_path(node).then_some("path"));
            Some(Edge { class, ..Edge::new(node.parent?.0 as usize, node.id.0 as usize) })
        };
        html! {
            <draw::Graph label={self.words.say("loops-tree")} layout={Layout::Tree}
                nodes={nodes.iter().map(draw_node).collect::<Vec<_>>()} edges={nodes.iter().filter_map(edge).collect::<Vec<_>>()}
                focus={Some(last.0 as usize)}
                on_hover={self.on_hover.reform(|node: Option<usize>| node.map(|node| Hover::Node(NodeId(node as u32))))}
                on_node={self.props.on_view.reform(|node: usize| View { stage: STAGES[2].into(), step: node.saturating_sub(1) as u32 })} />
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
        let waiting = |step: &Step| {
            if let Step::Branch { frontier, .. } = step { Some(f64::from(*frontier)) } else { None }
        };
        let mut paths: Vec<(Vec<bool>, bool)> = (self.record.nodes.iter().skip(1))
            .map(|node| {
                (
                    self.record.path_to(node.id).iter().skip(1).map(|each| !each.way).collect(),
                    node.ending == Ending::Branches,
                )
            })
            .collect();
        paths.sort();
        let stacked = |(falses, branches): &(Vec<bool>, bool)| {
            (falses.iter().filter(|&&is_false| !is_false).count() + 2 * usize::from(*branches))
                as f64
        };
        let series = vec![
            Series {
                name: self.words.say("loops-breadth-first"),
                values: self.record.steps.iter().filter_map(waiting).collect(),
            },
            Series {
                name: self.words.say("loops-depth-first"),
                values: paths.iter().map(stacked).collect(),
            },
        ];
        let current = if let Step::Branch { node, .. } = self.step {
            Some(node.id.0 as usize - 1)
        } else {
            None
        };
        html! { <Chart label={self.words.say("loops-frontier")} {series} {current} /> }
    }
}
