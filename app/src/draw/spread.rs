//! Layout of a small graph that is full of cycles, in a box that needs no panning.
//!
//! Ranks would stretch such a graph and send half its edges the long way round. Here the nodes
//! take places in rows, and simulated annealing moves them about until the edges are short, and
//! cross few nodes and few other edges. The first node stays near the top.

use super::detour::{THROUGH, crosses, distance, ear, hits, route};
use super::geometry::{Link, Placement, Point, Rect, Route, Size};

const GAP: Size = Size { width: 20.0, height: 29.0 };
const MARGIN: f64 = 9.0;
/// The box's width over its height, as a pane has it.
const ASPECT: f64 = 1.45;
/// A node is this many columns wide, so that rows can be staggered.
const SPAN: usize = 2;
/// Places for each node. Spare ones let edges through.
const ROOM: f64 = 1.2;
/// Comparisons that the search may make, which keeps it within a frame or two.
const EFFORT: usize = 1_200_000;
/// What a crossing costs, as a length of edge.
const CROSSING: f64 = 70.0;
/// Past this many edges, going round the nodes would take long and clear nothing up.
const MOST_DETOURS: usize = 160;

pub fn place(sizes: &[Size], links: &[Link]) -> Placement {
    let mut grid = Grid::new(sizes, links);
    grid.anneal();
    let nodes = grid.nodes;
    let draw = |link: &Link| {
        let points = match link.from == link.to {
            true => ear(&nodes[link.from]),
            false => route(&nodes, link, links.len() <= MOST_DETOURS),
        };
        Route { label: points[0], points }
    };
    framed(links.iter().map(draw).collect(), nodes)
}

/// Shifted and sized to hold everything.
fn framed(mut edges: Vec<Route>, mut nodes: Vec<Rect>) -> Placement {
    let bends = edges.iter().flat_map(|route| &route.points);
    let boxes: Vec<Rect> =
        bends.map(|&centre| Rect { centre, ..Rect::default() }).chain(nodes.clone()).collect();
    let least = |side: fn(&Rect) -> f64| boxes.iter().map(side).fold(f64::MAX, f64::min) - MARGIN;
    let (left, top) = (least(Rect::left), least(Rect::top));
    let width = -least(|rect| -rect.left() - rect.size.width) - left;
    let height = -least(|rect| -rect.top() - rect.size.height) - top;
    let bends =
        edges.iter_mut().flat_map(|route| route.points.iter_mut().chain([&mut route.label]));
    for point in nodes.iter_mut().map(|node| &mut node.centre).chain(bends) {
        *point = Point { x: point.x - left, y: point.y - top };
    }
    Placement { size: Size { width, height }, nodes, edges }
}

struct Grid {
    cell: Size,
    /// How many columns and rows there are to start a node in.
    extent: (usize, usize),
    places: Vec<(usize, usize)>,
    nodes: Vec<Rect>,
    /// The pairs of nodes that are joined either way.
    pairs: Vec<[usize; 2]>,
}

impl Grid {
    /// The nodes in reading order.
    fn new(sizes: &[Size], links: &[Link]) -> Self {
        let most = |side: fn(&Size) -> f64| sizes.iter().map(side).fold(0.0, f64::max);
        // One node may be wider than the rest by a mark, which takes its room from the gap.
        let others = sizes.iter().skip(1).map(|size| size.width).fold(0.0, f64::max);
        let width = (others + GAP.width).max(most(|size| size.width));
        let height = most(|size| size.height) + GAP.height;
        let places = ROOM * sizes.len() as f64;
        // A few nodes with many edges may as well have the whole pane to let them through.
        let is_dense = links.len() > 2 * sizes.len();
        let (width, places) =
            if is_dense { (width.max(135.0), places.max(15.0)) } else { (width, places) };
        let across = (ASPECT * places * height / width).sqrt().round().max(2.0);
        let rows = (places / across).ceil();
        // Spare height goes between the rows, where most edges run.
        let height = (across * width / ASPECT / rows).clamp(height, 1.5 * height);
        let across = across as usize;
        let mut pairs = Vec::new();
        for link in links.iter().filter(|link| link.from != link.to) {
            let pair = [link.from.min(link.to), link.from.max(link.to)];
            pairs.extend((!pairs.contains(&pair)).then_some(pair));
        }
        let mut grid = Self {
            cell: Size { width: width / SPAN as f64, height },
            extent: (SPAN * (across - 1) + 1, rows as usize),
            places: vec![(0, 0); sizes.len()],
            nodes: sizes.iter().map(|&size| Rect { size, ..Rect::default() }).collect(),
            pairs,
        };
        (0..sizes.len()).for_each(|node| grid.put(node, (node % across * SPAN, node / across)));
        grid
    }

    fn put(&mut self, node: usize, (column, row): (usize, usize)) {
        self.places[node] = (column, row);
        self.nodes[node].centre =
            Point { x: column as f64 * self.cell.width, y: row as f64 * self.cell.height };
    }

    /// Moves a node, or swaps two, keeping a change for the worse less and less often.
    fn anneal(&mut self) {
        let (count, mut random) = (self.nodes.len(), fastrand::Rng::with_seed(1));
        let a_move = (2 * self.pairs.len() / count.max(1) + 1) * (self.pairs.len() + count) * 3;
        let moves = (EFFORT / a_move.max(1)).min(400 * count);
        for step in 0..moves {
            let temperature = THROUGH / 2.0 * (1.0 - step as f64 / moves as f64).powi(2);
            let mut below = |limit: usize| random.u32(..limit as u32) as usize;
            let (node, to) = (below(count), (below(self.extent.0), below(self.extent.1)));
            let overlaps = |other: &usize| {
                let (column, row) = self.places[*other];
                *other != node && row == to.1 && column.abs_diff(to.0) < SPAN
            };
            let (other, from) = ((0..count).find(overlaps), self.places[node]);
            let to = other.map_or(to, |other| self.places[other]);
            let moved = [node, other.unwrap_or(node)];
            let before = self.cost(moved);
            self.put(moved[1], from);
            self.put(node, to);
            if self.cost(moved) - before > temperature * -random.f64().ln() {
                self.put(moved[1], to);
                self.put(node, from);
            }
        }
    }

    /// The part of the drawing's cost that depends on where these nodes are.
    fn cost(&self, moved: [usize; 2]) -> f64 {
        let ends = |pair: &[usize; 2]| pair.map(|node| self.nodes[node].centre);
        let touches = |pair: &[usize; 2]| pair.iter().any(|node| moved.contains(node));
        let mut cost = self.nodes[0].centre.y;
        for pair in &self.pairs {
            let [from, to] = ends(pair);
            let blocks = |node: &usize| !pair.contains(node) && hits(from, to, &self.nodes[*node]);
            if !touches(pair) {
                let moved = moved[..1 + usize::from(moved[0] != moved[1])].iter().copied();
                cost += THROUGH * moved.filter(blocks).count() as f64;
                continue;
            }
            cost += distance(from, to);
            cost += THROUGH * (0..self.nodes.len()).filter(blocks).count() as f64;
            for other in self.pairs.iter().filter(|other| crosses([from, to], ends(other))) {
                // A crossing of two moved edges is met from both.
                cost += if touches(other) { CROSSING / 2.0 } else { CROSSING };
            }
        }
        cost
    }
}

#[test]
fn a_ladder_of_cycles_fits_a_pane_with_nothing_in_the_way() {
    let link = |from, to| Link { from, to, label: Size::default(), back: false };
    let steps = |node: usize| [link(node, node ^ 1), link(node, (node + 2) % 12), link(node, node)];
    let links: Vec<Link> = (0..12).flat_map(steps).collect();
    let Placement { size, nodes, edges } =
        place(&[Size { width: 100.0, height: 28.0 }; 12], &links);
    assert!(size.width < 420.0 && size.height < 310.0, "{size:?}");
    for (link, route) in links.iter().zip(&edges) {
        for (index, node) in nodes.iter().enumerate() {
            let is_met = route.points.windows(2).any(|leg| hits(leg[0], leg[1], node));
            assert_eq!(is_met, index == link.from || index == link.to);
        }
    }
}
