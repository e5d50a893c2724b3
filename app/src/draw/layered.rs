//! Layered layout of a directed graph, by dagre.

use super::geometry::{Link, Placement, Point, Rect, Route, Size};
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

const MARGIN: f64 = 10.0;

pub fn place(sizes: &[Size], links: &[Link], rightwards: bool) -> Placement {
    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    for (index, &Size { width, height }) in sizes.iter().enumerate() {
        graph
            .set_node(index.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
    }
    let ends = |link: &Link| {
        let (from, to) = if link.back { (link.to, link.from) } else { (link.from, link.to) };
        (from.to_string(), to.to_string())
    };
    for (index, link) in links.iter().enumerate() {
        let ((from, to), Size { width, height }) = (ends(link), link.label);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        graph.set_edge(from, to, Some(label), Some(&index.to_string()));
    }
    let rankdir = if rightwards { RankDir::LR } else { RankDir::TB };
    let options = LayoutOptions {
        rankdir,
        nodesep: 20.0,
        edgesep: 14.0,
        ranksep: 26.0,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut graph, Some(options));

    let point = |x: Option<f64>, y: Option<f64>| Point {
        x: x.unwrap_or_default(),
        y: y.unwrap_or_default(),
    };
    let node = |(index, &size): (usize, &Size)| {
        let centre = graph.node(&index.to_string()).map(|node| point(node.x, node.y));
        Rect { centre: centre.unwrap_or_default(), size }
    };
    let route = |(index, link): (usize, &Link)| {
        let (from, to) = ends(link);
        let Some(edge) = graph.edge(&from, &to, Some(&index.to_string())) else {
            return Route::default();
        };
        let mut points: Vec<_> = edge.points.iter().map(|at| Point { x: at.x, y: at.y }).collect();
        if link.back {
            points.reverse();
        }
        let middle = points.get(points.len() / 2).copied().unwrap_or_default();
        Route { label: if edge.x.is_some() { point(edge.x, edge.y) } else { middle }, points }
    };
    let mut placement = Placement {
        size: Size::default(),
        nodes: sizes.iter().enumerate().map(node).collect(),
        edges: links.iter().enumerate().map(route).collect(),
    };
    frame(&mut placement, links);
    placement
}

/// Shifts and sizes the drawing to hold everything; dagre's own bounds leave out the edges.
fn frame(placement: &mut Placement, links: &[Link]) {
    let labels = placement
        .edges
        .iter()
        .zip(links)
        .map(|(route, link)| Rect { centre: route.label, size: link.label });
    let bends = placement
        .edges
        .iter()
        .flat_map(|route| &route.points)
        .map(|&centre| Rect { centre, size: Size::default() });
    let boxes: Vec<Rect> = placement.nodes.iter().copied().chain(labels).chain(bends).collect();
    let least =
        |side: fn(&Rect) -> f64| boxes.iter().map(side).reduce(f64::min).unwrap_or_default();
    let (left, top) = (least(Rect::left) - MARGIN, least(Rect::top) - MARGIN);
    let right = MARGIN - least(|rect| -rect.left() - rect.size.width);
    let bottom = MARGIN - least(|rect| -rect.top() - rect.size.height);
    placement.size = Size { width: right - left, height: bottom - top };
    let on_edges = placement
        .edges
        .iter_mut()
        .flat_map(|route| route.points.iter_mut().chain([&mut route.label]));
    for point in placement.nodes.iter_mut().map(|node| &mut node.centre).chain(on_edges) {
        (point.x, point.y) = (point.x - left, point.y - top);
    }
}

#[test]
fn a_loop_runs_downwards_with_its_back_edge_pointing_up() {
    let link = |from, to, back| Link { from, to, label: Size::default(), back };
    let links = [link(0, 1, false), link(1, 2, false), link(2, 1, true), link(2, 2, false)];
    let Placement { size, nodes, edges } =
        place(&[Size { width: 40.0, height: 20.0 }; 3], &links, false);
    assert!(nodes.is_sorted_by(|above, below| above.centre.y < below.centre.y));
    assert!(edges[2].points[0].y > edges[2].points.last().unwrap().y);
    let inside = |point: &Point| {
        (0.0..size.width).contains(&point.x) && (0.0..size.height).contains(&point.y)
    };
    assert!(edges.iter().all(|route| route.points.len() > 1 && route.points.iter().all(inside)));
}
