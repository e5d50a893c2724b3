//! The nodes and edges of a diagram, in as much detail as the part in view has room for.

use super::plot::Plot;
use crate::draw::Point;
use stepcheck_board::Side;
use stepcheck_protocol::games::{Diagram, DiagramNode, Target, Test, Trail};
use yew::prelude::*;

/// With more nodes than this in view, they share a few SVG paths: an element each would be slow.
const SEPARATE_NODES: usize = 130;
/// With more than this in view, edges are plain hairlines, as dashes would only blur.
const DASHED_NODES: usize = 700;
/// A smaller node has no room for its stone.
const MARKED_RADIUS: f64 = 5.5;

/// The `d` of an SVG path. Rust's own formatting of floats would take most of a frame.
#[derive(Default)]
struct Outline(String);

impl Outline {
    fn to(&mut self, command: char, Point { x, y }: Point) -> &mut Self {
        for (before, value) in [(command, x), (' ', y)] {
            let tenths = (value * 10.0) as u32;
            self.0.push(before);
            self.digits(tenths / 10);
            self.0.push('.');
            self.digits(tenths % 10);
        }
        self
    }

    fn digits(&mut self, number: u32) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.0.push(char::from(b'0' + (number % 10) as u8));
    }

    fn line(&mut self, from: Point, to: Point) -> &mut Self {
        self.to('M', from).to('L', to)
    }

    fn path(&mut self, class: Classes) -> Html {
        html! { <path {class} d={std::mem::take(&mut self.0)} /> }
    }
}

/// The stone that a level asks about, to fit a circle of this radius at the origin.
pub fn stone(test: Test, go: bool, radius: f64) -> Html {
    let transform = format!("scale({:.2})", radius / 10.0);
    match (test, go) {
        (Test::Digit(_), _) => Html::default(),
        (Test::Stone(_, Side::X), true) => {
            html! { <circle class="mark black" r="5.5" {transform} /> }
        }
        (Test::Stone(_, Side::O), true) => {
            html! { <circle class="mark white" r="5.5" {transform} /> }
        }
        (Test::Stone(_, Side::X), false) => {
            html! { <path class="mark" d="M-4-4l8 8M-4 4l8-8" {transform} /> }
        }
        (Test::Stone(_, Side::O), false) => html! { <circle class="mark" r="4.6" {transform} /> },
    }
}

pub struct Painter<'a> {
    pub diagram: &'a Diagram,
    pub plot: &'a Plot,
    pub go: bool,
}

fn age(new: bool) -> &'static str {
    if new { "new" } else { "shared" }
}

fn answer(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

impl Painter<'_> {
    fn at(&self, target: Target) -> Point {
        self.plot.place(self.diagram, target)
    }

    fn centre(&self, node: &DiagramNode) -> Point {
        Point { x: self.plot.x(node.x), y: self.plot.y(node.level.into()) }
    }

    /// The nodes between two corners, and the edges that end at them.
    pub fn body(&self, [near, far]: [Point; 2]) -> Html {
        if !self.diagram.is_whole() {
            return self.bars();
        }
        let in_view = |Point { x, y }| x >= near.x && x <= far.x && y >= near.y && y <= far.y;
        let nodes: Vec<&DiagramNode> =
            self.diagram.nodes.iter().filter(|node| in_view(self.centre(node))).collect();
        let edges = self.diagram.nodes.iter().flat_map(|node| [(node, false), (node, true)]);
        let edges = edges.filter_map(|(node, yes)| {
            let to =
                Some(node.branches[usize::from(yes)]).filter(|&to| to != Target::Leaf(false))?;
            let (from, to) = (self.centre(node), self.at(to));
            (in_view(from) || in_view(to)).then_some((node, yes, from, to))
        });
        let mut entering = Outline::default();
        for entry in &self.diagram.entries {
            entering.line(self.plot.entry(entry.header), self.at(entry.to));
        }
        let entering = entering.path(classes!("wire", "shared"));
        if nodes.len() <= SEPARATE_NODES {
            // The keys let a shared node slide to its place in the next round.
            let edge = |(node, yes, from, to): (&DiagramNode, bool, Point, Point)| {
                let d = std::mem::take(&mut Outline::default().line(from, to).0);
                html! { <path key={node.key ^ u64::from(yes)} class={classes!("wire", age(node.new), answer(yes))} {d} /> }
            };
            return html! {
                <g class="separate">{ entering }<g>{ for edges.map(edge) }</g><g>{ for nodes.iter().map(|node| self.node(node, None)) }</g></g>
            };
        }
        let mut wires: [[Outline; 2]; 2] = Default::default();
        for (node, yes, from, to) in edges {
            wires[usize::from(node.new)][usize::from(yes)].line(from, to);
        }
        let wires =
            [(false, false), (false, true), (true, false), (true, true)].map(|(new, yes)| {
                wires[usize::from(new)][usize::from(yes)].path(classes!(
                    "wire",
                    age(new),
                    answer(yes)
                ))
            });
        html! {
            <g class={if nodes.len() > DASHED_NODES { "crowded" } else { "massed" }}>{ entering }{ for wires }{ self.dots(&nodes, None) }</g>
        }
    }

    fn node(&self, node: &DiagramNode, class: Option<&'static str>) -> Html {
        let (Point { x, y }, level) = (self.centre(node), usize::from(node.level));
        let radius = self.plot.radii[level];
        html! {
            <g key={node.key} class={classes!("test", age(node.new), class)} transform={format!("translate({x:.1} {y:.1})")}>
                <circle r={format!("{radius:.1}")} />
                if radius >= MARKED_RADIUS { { stone(self.diagram.levels[level].test, self.go, radius) } }
            </g>
        }
    }

    /// Each dot is a line of no length with round ends, so that one path holds a level's.
    fn dots(&self, nodes: &[&DiagramNode], class: Option<&'static str>) -> Html {
        let rows = nodes.chunk_by(|one, other| one.level == other.level);
        let row = |(row, new): (&[&DiagramNode], bool)| {
            let mut dots = Outline::default();
            for node in row.iter().filter(|node| node.new == new) {
                dots.to('M', self.centre(node)).0.push_str("h0");
            }
            let width = format!("{:.1}", 2.0 * self.plot.radii[usize::from(row[0].level)]);
            html! { <path class={classes!("dots", age(new), class)} stroke-width={width} d={dots.0} /> }
        };
        rows.flat_map(|nodes| [(nodes, false), (nodes, true)]).map(row).collect()
    }

    /// For a diagram too large to draw: a bar for each level, with its share of new nodes.
    fn bars(&self) -> Html {
        let bar = |(index, level): (usize, &stepcheck_protocol::games::Level)| {
            let share = |nodes: u32| nodes as f32 / self.diagram.widest.max(1) as f32;
            let (start, y) = (0.5 - share(level.nodes) / 2.0, self.plot.y(index));
            let part = |new: bool, from: f32, length: f32| {
                let [from, to] = [from, from + length].map(|share| self.plot.x(share));
                html! { <path class={classes!("bar", age(new))} stroke-width={format!("{:.1}", 0.7 * self.plot.gap)} d={format!("M{from:.1} {y:.1}H{to:.1}")} /> }
            };
            html! { <>{ part(false, start, share(level.nodes)) }{ part(true, start, share(level.new)) }</> }
        };
        self.diagram.levels.iter().enumerate().map(bar).collect()
    }

    /// A way down, over everything else. One that ends at 0 leaves by the side.
    pub fn trail(&self, trail: &Trail, class: &'static str) -> Html {
        let (mut from, mut lines) = (self.plot.entry(trail.header), <[Outline; 2]>::default());
        let mut yes = true;
        for &(index, given) in &trail.steps {
            let to = self.at(Target::Node(index));
            lines[usize::from(yes)].line(from, to);
            (from, yes) = (to, given);
        }
        let (line, end) = (&mut lines[usize::from(yes)], self.at(trail.end));
        if trail.end == Target::Leaf(false) {
            let y = from.y
                + (0.5 * self.plot.gap).max(if trail.steps.is_empty() {
                    17.0 * self.plot.unit
                } else {
                    0.0
                });
            let turn = Point { x: (from.x - 0.5 * self.plot.gap).max(end.x), y };
            line.line(from, turn).to('L', Point { x: end.x, y }).to('L', end);
        } else {
            line.line(from, end);
        }
        let nodes = trail.steps.iter().map(|&(index, _)| Target::Node(index)).chain([trail.end]);
        let nodes = nodes.filter_map(|target| match target {
            Target::Node(index) => {
                Some(self.node(&self.diagram.nodes[index as usize], Some("passed")))
            }
            Target::Leaf(_) => None,
        });
        html! {
            <g class={classes!("trail", class)}>
                for yes in [false, true] { { lines[usize::from(yes)].path(classes!("wire", answer(yes))) } }
                <g>{ for nodes }</g>
            </g>
        }
    }

    /// The edges below a node: the BDD of what may still be filled in.
    pub fn below(&self, top: u32) -> Html {
        let (mut reached, mut lines) =
            (vec![false; self.diagram.nodes.len()], <[Outline; 2]>::default());
        let mut nodes = Vec::new();
        reached[top as usize] = true;
        for (index, node) in self.diagram.nodes.iter().enumerate() {
            if !reached[index] {
                continue;
            }
            nodes.push(node);
            for (line, to) in
                lines.iter_mut().zip(node.branches).filter(|&(_, to)| to != Target::Leaf(false))
            {
                line.line(self.centre(node), self.at(to));
                if let Target::Node(to) = to {
                    reached[to as usize] = true;
                }
            }
        }
        html! {
            <g class={classes!("below", (nodes.len() > SEPARATE_NODES).then_some("crowded"))}>
                for yes in [false, true] { { lines[usize::from(yes)].path(classes!("wire", answer(yes))) } }
                if nodes.len() > SEPARATE_NODES { { self.dots(&nodes, None) } } else { <g>{ for nodes.iter().map(|node| self.node(node, None)) }</g> }
            </g>
        }
    }
}
