//! Edges between nodes that may lie anywhere.

use super::geometry::{Link, Point, Rect};

/// What an edge through a node costs, as a length of edge.
pub const THROUGH: f64 = 300.0;
/// How far from a node's corner an edge goes round it.
const BERTH: f64 = 9.0;

/// Which side of the line the point is on, times its distance and the line's length.
fn side([from, to]: [Point; 2], point: Point) -> f64 {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}

pub fn crosses(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |line, [first, second]: [Point; 2]| side(line, first) * side(line, second) < 0.0;
    parts(one, other) && parts(other, one)
}

/// Whether a segment passes through a node, or grazes it.
pub fn hits(from: Point, to: Point, Rect { centre, size }: &Rect) -> bool {
    let (across, down) = (size.width / 2.0 + 3.0, size.height / 2.0 + 3.0);
    let (run, rise) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    ((from.x + to.x) / 2.0 - centre.x).abs() < across + run / 2.0
        && ((from.y + to.y) / 2.0 - centre.y).abs() < down + rise / 2.0
        && side([from, to], *centre).abs() <= across * rise + down * run
}

/// From border to border: straight, or else round one or two corners of what is in the way.
pub fn route(nodes: &[Rect], link: &Link, may_detour: bool) -> Vec<Point> {
    let (from, to) = (&nodes[link.from], &nodes[link.to]);
    let others = || nodes.iter().filter(|&node| node != from && node != to);
    let in_the_way = others().filter(|node| may_detour && hits(from.centre, to.centre, node));
    let corners: Vec<Point> = in_the_way.take(2).flat_map(corners).collect();
    let mut ways = vec![Vec::new()];
    for &first in &corners {
        ways.push(vec![first]);
        ways.extend(
            corners.iter().filter(|&&second| second != first).map(|&second| vec![first, second]),
        );
    }
    let through = |bends: Vec<Point>| {
        let start = border(from, bends.first().copied().unwrap_or(to.centre));
        let end = border(to, bends.last().copied().unwrap_or(from.centre));
        [&[start], &bends[..], &[end]].concat()
    };
    let cost = |points: &Vec<Point>| {
        let obstacles = |leg: &[Point]| others().filter(|node| hits(leg[0], leg[1], node)).count();
        let leg = |leg: &[Point]| distance(leg[0], leg[1]) + THROUGH * obstacles(leg) as f64;
        points.windows(2).map(leg).sum::<f64>() as u32
    };
    let points = ways.into_iter().map(through).min_by_key(cost).unwrap_or_default();
    // A corner is rounded off as far as its neighbours, so each gets close ones.
    let near = |one: Point, other: Point| {
        let share = (2.0 * BERTH / distance(one, other)).min(1.0 / 3.0);
        Point { x: one.x + share * (other.x - one.x), y: one.y + share * (other.y - one.y) }
    };
    let legs =
        points.windows(2).flat_map(|leg| [near(leg[0], leg[1]), near(leg[1], leg[0]), leg[1]]);
    points[..1].iter().copied().chain(legs).collect()
}

fn corners(Rect { centre, size }: &Rect) -> [Point; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(across, down)| Point {
        x: centre.x + across * (size.width / 2.0 + BERTH),
        y: centre.y + down * (size.height / 2.0 + BERTH),
    })
}

pub fn distance(one: Point, other: Point) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

/// Where the way from a node's centre to a point leaves the node.
fn border(Rect { centre, size }: &Rect, towards: Point) -> Point {
    let (run, rise) = (towards.x - centre.x, towards.y - centre.y);
    let share = (size.width / 2.0 / run.abs()).min(size.height / 2.0 / rise.abs());
    Point { x: centre.x + share * run, y: centre.y + share * rise }
}

/// A loop on top of the node, at its right end.
pub fn ear(node: &Rect) -> Vec<Point> {
    let (right, top) = (node.left() + node.size.width, node.top());
    let offsets = [(-20.0, 0.0), (-23.0, -16.0), (-3.0, -16.0), (-6.0, 0.0)];
    offsets.iter().map(|(x, y)| Point { x: right + x, y: top + y }).collect()
}
