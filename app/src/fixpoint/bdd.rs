//! A BDD in ranks. One too large to draw whole shows a slice, beside its nodes per level.

use super::layout::{Wire, place};
use crate::draw::{Canvas, Point, Rect, Size, text_width};
use crate::frame::use_words;
use std::fmt::Write;
use stepcheck_protocol::fixpoint::{BddNodeId, BddView, Branches, Label, ViewNode};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

const RADIUS: f64 = 12.0;
const MARGIN: f64 = 20.0;
const LONGEST_NAME: usize = 22;
/// A drawing narrower than this is spread out.
const NARROW: f64 = 190.0;
/// In a larger drawing the edges into 0 recede, as they carry no information.
const UNCLUTTERED: usize = 12;

#[derive(Properties, PartialEq)]
pub struct BddProps {
    pub view: BddView,
    /// A state's bit for each label. Its path is lit.
    #[prop_or_default]
    pub bits: Option<Vec<bool>>,
    /// The nodes that the caption speaks of.
    #[prop_or_default]
    pub marked: Vec<BddNodeId>,
    /// The group of labels to light, such as those of one square.
    #[prop_or_default]
    pub lit_group: Option<u32>,
    /// The group of the rank under the pointer.
    #[prop_or_default]
    pub on_group: Callback<Option<u32>>,
    /// Asks for the view from a node, or from the root again.
    #[prop_or_default]
    pub on_explore: Option<Callback<Option<BddNodeId>>>,
}

#[component]
pub fn BddDrawing(props: &BddProps) -> Html {
    let words = use_words();
    let view = &props.view;
    let placed = use_memo(view.clone(), place);
    let name = |rank: u32| view.labels.get(rank as usize).map(|label| shortened(&label.name));
    let names_fit_nodes = view.labels.iter().all(|label| text_width(&label.name) < 1.8 * RADIUS);
    let gutter =
        placed.rows.iter().filter_map(|&rank| name(rank)).map(|name| text_width(&name) + 14.0);
    let gutter = if names_fit_nodes { 6.0 } else { gutter.fold(6.0, f64::max) };
    let gap = match placed.rows.len() {
        ..=5 if names_fit_nodes => 70.0,
        ..=5 => 50.0,
        _ if names_fit_nodes => 46.0,
        _ => 39.0,
    };
    let spread = (NARROW / placed.width).clamp(1.0, 1.5);
    let size = Size {
        width: gutter + spread * placed.width + 6.0,
        height: 2.0 * MARGIN + gap * placed.rows.len().saturating_sub(1) as f64,
    };
    let at = |point: &Point| Point { x: gutter + spread * point.x, y: MARGIN + gap * point.y };
    let path = props.bits.as_ref().map(|bits| view.path(bits)).unwrap_or_default();
    let group = |rank: u32| view.labels.get(rank as usize).map(|label| label.group);
    let is_lit = |rank: u32| props.lit_group.is_some() && group(rank) == props.lit_group;

    let row = |(row, &rank): (usize, &u32)| {
        let (y, group) = (MARGIN + gap * row as f64, group(rank));
        html! {
            <g class={classes!("rank", is_lit(rank).then_some("hover"))}
                onmouseenter={props.on_group.reform(move |_| group)} onmouseleave={props.on_group.reform(|_| None)}>
                <rect y={(y - 15.0).to_string()} width={size.width.to_string()} height="30" rx="6" />
                if let Some(name) = name(rank).filter(|_| !names_fit_nodes) {
                    <path d={format!("M{gutter} {y}H{}", size.width)} />
                    <text x={(gutter - 8.0).to_string()} y={(y + 4.5).to_string()} text-anchor="end">{ name }</text>
                }
            </g>
        }
    };
    let edge = |wire: &Wire| {
        let (from, to) = (view.nodes.get(wire.from)?, view.nodes.get(wire.to)?);
        let bit = props.bits.as_ref().and_then(|bits| bits.get(from.rank as usize));
        let taken = path.contains(&from.id) && bit == Some(&wire.high);
        let recedes = !names_fit_nodes
            && view.nodes.len() > UNCLUTTERED
            && to.branches == Branches::Terminal(false)
            && !taken;
        let class = classes!(
            "edge",
            (!wire.high).then_some("dashed"),
            taken.then_some("current"),
            props.marked.contains(&from.id).then_some("warn"),
            recedes.then_some("faint"),
        );
        let doubled = from.branches == Branches::Decision { low: to.id, high: to.id };
        let bow = if doubled && wire.points.len() == 2 {
            if wire.high { 14.0 } else { -14.0 }
        } else {
            0.0
        };
        let points: Vec<Point> = wire.points.iter().map(at).collect();
        Some(html! { <g {class}><path class="line" d={curve(&points, bow)} /></g> })
    };
    let explore = props.on_explore.as_ref().filter(|_| !view.is_whole());
    let node = |(node, point): (&ViewNode, &Point)| {
        let (Point { x, y }, id) = (at(point), node.id);
        let (kind, text) = match node.branches {
            Branches::Terminal(value) => {
                (if value { "one" } else { "zero" }, u8::from(value).to_string())
            }
            Branches::Cut => ("cut", "…".into()),
            Branches::Decision { .. } => {
                ("test", name(node.rank).filter(|_| names_fit_nodes).unwrap_or_default())
            }
        };
        let is_terminal = matches!(node.branches, Branches::Terminal(_));
        let onclick =
            explore.filter(|_| !is_terminal).map(|explore| explore.reform(move |_| Some(id)));
        let class = classes!(
            "node",
            kind,
            path.contains(&id).then_some("current"),
            props.marked.contains(&id).then_some("marked"),
            onclick.as_ref().map(|_| "clickable"),
        );
        html! {
            <g {class} transform={format!("translate({x:.1} {y:.1})")} {onclick}>
                <rect x="-12" y="-12" width="24" height="24" rx={if is_terminal { "3" } else { "12" }} />
                <text y="4.5" text-anchor="middle">{ text }</text>
            </g>
        }
    };
    let focused =
        props.marked.first().and_then(|&id| view.nodes.iter().position(|node| node.id == id));
    let focus = placed
        .nodes
        .get(focused.unwrap_or(0))
        .filter(|_| names_fit_nodes || focused.is_some())
        .map(|point| Rect { centre: at(point), size: Size::default() });
    html! {
        <div class="bdd" data-nodes={view.total.to_string()}>
            if !view.is_whole() {
                <div class="bdd-slice">
                    <span>{ say!(words, "fixpoint-slice", shown = view.nodes.len(), total = grouped(view.total), explorable = explore.is_some().to_string()) }</span>
                    if let Some(explore) = explore {
                        <button type="button" class="quiet" onclick={explore.reform(|_| None)}>{ words.say("fixpoint-root") }</button>
                    }
                </div>
            }
            <div class="bdd-body">
                if !view.is_whole() { { profile(props, words.say("fixpoint-profile")) } }
                <Canvas label={words.say("fixpoint-bdd")} {size} {focus}>
                    <g>{ for placed.rows.iter().enumerate().map(row) }</g>
                    <g>{ for placed.edges.iter().filter_map(edge) }</g>
                    <g>{ for view.nodes.iter().zip(&placed.nodes).map(node) }</g>
                </Canvas>
            </div>
        </div>
    }
}

/// A bar for each level, as long as it has nodes.
fn profile(props: &BddProps, label: String) -> Html {
    let view = &props.view;
    let widest = view.profile.iter().copied().max().unwrap_or(1).max(1);
    let bar = |(rank, (label, &count)): (u32, (&Label, &u32))| {
        let (group, drawn) = (label.group, view.nodes.iter().any(|node| node.rank == rank));
        html! {
            <li class={classes!(drawn.then_some("drawn"), (props.lit_group == Some(group)).then_some("hover"))}
                title={format!("{}: {}", label.name, grouped(count))}
                onmouseenter={props.on_group.reform(move |_| Some(group))} onmouseleave={props.on_group.reform(|_| None)}>
                <i style={format!("width: {:.1}%", 100.0 * f64::from(count) / f64::from(widest))} />
            </li>
        }
    };
    html! {
        <figure class="bdd-profile">
            <ol aria-hidden="true">{ for (0..).zip(view.labels.iter().zip(&view.profile)).map(bar) }</ol>
            <figcaption>{ label }{ format!(" ≤ {}", grouped(widest)) }</figcaption>
        </figure>
    }
}

/// Two edges into one node are each `bowed` to their own side.
fn curve(points: &[Point], bow: f64) -> String {
    let mut path =
        points.first().map(|Point { x, y }| format!("M{x:.1} {y:.1}")).unwrap_or_default();
    for (index, pair) in points.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let (across, down) = ((to.x - from.x) / 3.0, (to.y - from.y) / 3.0);
        // At a node it heads straight for its other end; through a waypoint it runs downwards.
        let leaving = if index == 0 { across + bow } else { 0.0 };
        let arriving = if index + 2 == points.len() { across - bow } else { 0.0 };
        let (first, second) = ((from.x + leaving, from.y + down), (to.x - arriving, to.y - down));
        let _ = write!(
            path,
            "C{:.1} {:.1} {:.1} {:.1} {:.1} {:.1}",
            first.0, first.1, second.0, second.1, to.x, to.y
        );
    }
    path
}

/// The end of a name says most.
fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
        _ => name.into(),
    }
}
