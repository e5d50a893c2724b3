//! A graph or tree of labelled nodes. It is laid out again only when sizes or edges change, so
//! a step that changes classes moves nothing.

use super::geometry::{LINE_HEIGHT, Link, Placement, Rect, Route, Size, text_width};
use super::{Canvas, layered, spread, tree};
use crate::frame::use_words;
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// More nodes and edges than this would hold up the page, and could not be read.
const MAX_LAYERED: usize = 700;
const MAX_TREE: usize = 6000;
/// Above the drawing, for the tags of its top row.
const TAG_ROOM: f64 = 5.0;
const DOT: f64 = 18.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Downwards,
    Rightwards,
    /// Compactly, for a graph that is full of cycles.
    Spread,
    /// Parents come before their children.
    Tree,
}

#[derive(Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Box,
    Pill,
    /// A small circle, with room for one sign.
    Dot,
    /// SVG of this size, drawn from the node's top left corner in place of its lines.
    Picture(Size, Html),
}

#[derive(Clone, Default, PartialEq)]
pub struct Node {
    pub lines: Vec<String>,
    /// A short name on its corner, such as `B3`.
    pub tag: String,
    pub shape: Shape,
    /// `current`, `path`, `hover`, `good`, `bad`, `warn`, `faint`, `hidden`, or the bench's own.
    pub class: Classes,
}

#[derive(Clone, Default, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// Drawn dashed and against the flow.
    pub back: bool,
    pub class: Classes,
}

#[derive(Properties, PartialEq)]
pub struct GraphProps {
    pub label: AttrValue,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    #[prop_or_default]
    pub layout: Layout,
    /// The node to keep in view.
    #[prop_or_default]
    pub focus: Option<usize>,
    /// Nodes that form a region, which is shaded together with the edges inside it.
    #[prop_or_default]
    pub shaded: Vec<usize>,
    /// As for a [`Canvas`].
    #[prop_or_default]
    pub whole: bool,
    #[prop_or_default]
    pub on_hover: Callback<Option<usize>>,
    #[prop_or_default]
    pub on_node: Option<Callback<usize>>,
    #[prop_or_default]
    pub on_edge: Option<Callback<usize>>,
}

#[component]
pub fn Graph(props: &GraphProps) -> Html {
    let words = use_words();
    let sizes: Vec<Size> = props.nodes.iter().map(Node::size).collect();
    let links: Vec<Link> = props.edges.iter().map(Edge::link).collect();
    let placement = use_memo((sizes, links, props.layout), |(sizes, links, layout)| {
        let parts = sizes.len() + links.len();
        match layout {
            _ if links.iter().any(|link| link.from.max(link.to) >= sizes.len()) => None,
            Layout::Tree => (parts <= MAX_TREE).then(|| tree::place(sizes, links)),
            _ if parts > MAX_LAYERED => None,
            Layout::Spread => Some(spread::place(sizes, links)),
            _ => layered::place(sizes, links, *layout == Layout::Rightwards),
        }
    });
    let Some(placement) = &*placement else {
        return html! { <p class="empty">{ say!(words, "draw-too-large", nodes = grouped(props.nodes.len())) }</p> };
    };
    let edges = props.edges.iter().zip(&placement.edges).enumerate();
    let nodes = props.nodes.iter().zip(&placement.nodes).enumerate();
    let click = |callback: &Option<Callback<usize>>, index| {
        callback.as_ref().map(|callback| callback.reform(move |_: MouseEvent| index))
    };
    html! {
        <Canvas label={&props.label} whole={props.whole} size={Size { height: placement.size.height + TAG_ROOM, ..placement.size }} focus={props.focus.and_then(|node| placement.nodes.get(node).copied())}>
            <g transform={format!("translate(0 {TAG_ROOM})")}>
                { shade(props, placement) }
                for (index, (edge, route)) in edges {
                    <g class={classes!("edge", edge.back.then_some("back"), props.on_edge.as_ref().map(|_| "clickable"), edge.class.clone())}
                        onclick={click(&props.on_edge, index)}>{ edge.paint(route) }</g>
                }
            </g>
            <g transform={format!("translate(0 {TAG_ROOM})")}>
                for (index, (node, rect)) in nodes {
                    <g class={classes!("node", props.on_node.as_ref().map(|_| "clickable"), node.class.clone())}
                        transform={format!("translate({:.1} {:.1})", rect.left(), rect.top())} onclick={click(&props.on_node, index)}
                        onmouseenter={props.on_hover.reform(move |_| Some(index))} onmouseleave={props.on_hover.reform(|_| None)}>
                        { node.paint(rect) }
                    </g>
                }
            </g>
        </Canvas>
    }
}

fn shade(GraphProps { shaded, edges, .. }: &GraphProps, placement: &Placement) -> Html {
    let is_inside = |edge: &Edge| shaded.contains(&edge.from) && shaded.contains(&edge.to);
    let routes = edges.iter().zip(&placement.edges).filter(|(edge, _)| is_inside(edge));
    html! {
        <g class="shade">
            for (_, route) in routes { <path d={route.path()} /> }
            for rect in shaded.iter().filter_map(|&node| placement.nodes.get(node)) {
                <rect x={rect.left().to_string()} y={rect.top().to_string()} width={rect.size.width.to_string()} height={rect.size.height.to_string()} rx="8" />
            }
        </g>
    }
}

impl Node {
    pub fn text(text: impl Into<String>) -> Self {
        Self { lines: vec![text.into()], ..Self::default() }
    }

    fn size(&self) -> Size {
        match self.shape {
            Shape::Picture(size, _) => return size,
            Shape::Dot => return Size { width: DOT, height: DOT },
            Shape::Box | Shape::Pill => {}
        }
        let widest =
            self.lines.iter().chain([&self.tag]).map(|line| text_width(line)).fold(10.0, f64::max);
        Size { width: widest + 18.0, height: self.lines.len().max(1) as f64 * LINE_HEIGHT + 11.0 }
    }

    fn paint(&self, Rect { size, .. }: &Rect) -> Html {
        let radius = if matches!(self.shape, Shape::Pill | Shape::Dot) { 14 } else { 5 };
        let (x, anchor) =
            if self.lines.len() > 1 { (9.0, "start") } else { (size.width / 2.0, "middle") };
        let first_line = (size.height - (self.lines.len() as f64 - 1.0) * LINE_HEIGHT) / 2.0 + 4.5;
        let tag_width = text_width(&self.tag) + 6.0;
        html! {
            <>
                <rect width={size.width.to_string()} height={size.height.to_string()} rx={radius.to_string()} />
                if let Shape::Picture(_, picture) = &self.shape { { picture.clone() } } else {
                    for (row, line) in self.lines.iter().enumerate() {
                        <text x={x.to_string()} y={(first_line + row as f64 * LINE_HEIGHT).to_string()} text-anchor={anchor}>{ line }</text>
                    }
                }
                if !self.tag.is_empty() {
                    <g class="tag">
                        <rect x="-6" y="-10" width={tag_width.to_string()} height="15" rx="4" />
                        <text x="-3" y="2">{ &self.tag }</text>
                    </g>
                }
            </>
        }
    }
}

impl Edge {
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to, ..Self::default() }
    }

    fn link(&self) -> Link {
        let label = if self.label.is_empty() {
            Size::default()
        } else {
            Size { width: text_width(&self.label), height: 14.0 }
        };
        Link { from: self.from, to: self.to, label, back: self.back }
    }

    fn paint(&self, route: &Route) -> Html {
        let path = AttrValue::from(route.path());
        html! {
            <>
                <path class="reach" d={&path} />
                <path class="line" d={path} />
                <path class="head" d="M0 0l-8-3.8v7.6z" transform={route.tip()} />
                if !self.label.is_empty() {
                    <text x={route.label.x.to_string()} y={(route.label.y + 4.0).to_string()} text-anchor="middle">{ &self.label }</text>
                }
            </>
        }
    }
}
