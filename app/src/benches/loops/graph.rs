//! The control-flow graph, on which a path of one's own can be walked.

use super::scene::{Hover, Scene, block_name};
use crate::draw::{self, Edge, Shape};
use stepcheck_protocol::loops::{Block, Ending, Link, Node, Step};
use yew::prelude::*;

/// A block shows this much of its code; the rest is in the source.
const LINES: usize = 4;
const LINE_LENGTH: usize = 24;

fn lines_of(block: &Block) -> Vec<String> {
    let clip = |line: &String| draw::clipped(line, LINE_LENGTH);
    let mut lines: Vec<String> = block.lines.iter().map(clip).collect();
    if lines.len() > LINES {
        lines.splice(LINES / 2..=lines.len() - LINES / 2, ["⋮".into()]);
    }
    lines.extend(block.test.iter().map(|test| clip(test) + " ?"));
    lines
}

impl Scene<'_> {
    pub fn way_label(&self, way: bool) -> String {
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
}
