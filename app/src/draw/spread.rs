//! Layout of a small graph that is full of cycles, in a square that needs no panning.
//!
//! Ranks would stretch such a graph and send half its edges the long way round. Here the nodes
//! take places in rows, and simulated annealing moves them about until the edges are short, and
//! cross few nodes and few other edges. The first node stays near the top.

use super::geometry::{Link, Placement, Point, Rect, Route, Size};

const GAP: Size = Size { width: 22.0, height: 30.0 };
const MARGIN: f64 = 16.0;
/// A node is this many columns wide, so that rows can be staggered.
const SPAN: usize = 2;
/// Places for each node. Spare ones let edges through.
const ROOM: f64 = 1.3;
/// Comparisons that the search may make, which keeps it within a frame or two.
const EFFORT: usize = 1_200_000;
/// What an edge through a node costs, and a crossing, as lengths of edge.
const THROUGH: f64 = 260.0;
const CROSSING: f64 = 70.0;
/// How far an edge may swerve to either side, to miss a node or its own reverse.
const SWERVES: [f64; 7] = [0.0, 9.0, 26.0, -26.0, 48.0, -48.0, 80.0];

pub fn place(sizes: &[Size], links: &[Link]) -> Placement {
    let mut grid = Grid::new(sizes, links);
    grid.anneal();
    let least = |side: fn(&Rect) -> f64| grid.nodes.iter().map(side).fold(f64::MAX, f64::min);
    let (left, top) = (least(Rect::left) - MARGIN, least(Rect::top) - MARGIN);
    let size = Size {
        width: MARGIN - least(|node| -node.left() - node.size.width) - left,
        height: MARGIN - least(|node| -node.top() - node.size.height) - top,
    };
    let mut nodes = grid.nodes;
    for Rect { centre, .. } in &mut nodes {
        *centre = Point { x: centre.x - left, y: centre.y - top };
    }
    let route = |link: &Link| {
        let two_way = links.iter().any(|other| (other.to, other.from) == (link.from, link.to));
        let points = match link.from == link.to {
            true => ear(&nodes[link.from]),
            false => swerving(&nodes, link, &SWERVES[usize::from(two_way)..], size),
        };
        Route { label: points[1], points }
    };
    Placement { size, edges: links.iter().map(route).collect(), nodes }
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
        let width = most(|size| size.width) + GAP.width;
        let height = most(|size| size.height) + GAP.height;
        let places = ROOM * sizes.len() as f64;
        let across = (places * height / width).sqrt().round().max(2.0);
        let rows = (places / across).ceil();
        // Spare height goes between the rows, where most edges run.
        let height = (across * width / rows).clamp(height, 1.5 * height);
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
            cost += (to.x - from.x).hypot(to.y - from.y);
            cost += THROUGH * (0..self.nodes.len()).filter(blocks).count() as f64;
            for other in self.pairs.iter().filter(|other| crosses([from, to], ends(other))) {
                // A crossing of two moved edges is met from both.
                cost += if touches(other) { CROSSING / 2.0 } else { CROSSING };
            }
        }
        cost
    }
}

/// Which side of the line the point is on, times its distance and the line's length.
fn side([from, to]: [Point; 2], point: Point) -> f64 {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}

fn crosses(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |line, [first, second]: [Point; 2]| side(line, first) * side(line, second) < 0.0;
    parts(one, other) && parts(other, one)
}

/// Whether a segment passes through a node, or grazes it.
fn hits(from: Point, to: Point, Rect { centre, size }: &Rect) -> bool {
    let (across, down) = (size.width / 2.0 + 3.0, size.height / 2.0 + 3.0);
    let (run, rise) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    ((from.x + to.x) / 2.0 - centre.x).abs() < across + run / 2.0
        && ((from.y + to.y) / 2.0 - centre.y).abs() < down + rise / 2.0
        && side([from, to], *centre).abs() < across * rise + down * run
}

/// From border to border, by the first swerve that meets the fewest nodes.
fn swerving(nodes: &[Rect], link: &Link, swerves: &[f64], bounds: Size) -> Vec<Point> {
    let (from, to) = (nodes[link.from].centre, nodes[link.to].centre);
    let length = (to.x - from.x).hypot(to.y - from.y);
    let route = |swerve: &f64| {
        let bend = Point {
            x: ((from.x + to.x) / 2.0 - swerve * (to.y - from.y) / length)
                .clamp(2.0, bounds.width - 2.0),
            y: ((from.y + to.y) / 2.0 + swerve * (to.x - from.x) / length)
                .clamp(2.0, bounds.height - 2.0),
        };
        vec![border(&nodes[link.from], bend), bend, border(&nodes[link.to], bend)]
    };
    let obstacles = |points: &Vec<Point>| {
        let others = (0..nodes.len()).filter(|node| ![link.from, link.to].contains(node));
        others
            .filter(|&node| points.windows(2).any(|leg| hits(leg[0], leg[1], &nodes[node])))
            .count()
    };
    swerves.iter().map(route).min_by_key(obstacles).unwrap_or_default()
}

/// Where the way from a node's centre to a point leaves the node.
fn border(Rect { centre, size }: &Rect, towards: Point) -> Point {
    let (run, rise) = (towards.x - centre.x, towards.y - centre.y);
    let share = (size.width / 2.0 / run.abs()).min(size.height / 2.0 / rise.abs());
    Point { x: centre.x + share * run, y: centre.y + share * rise }
}

/// A loop round the top right corner.
fn ear(node: &Rect) -> Vec<Point> {
    let (right, top) = (node.left() + node.size.width, node.top());
    let offsets = [(-9.0, 0.0), (-9.0, -11.0), (12.0, -11.0), (12.0, 8.0), (0.0, 8.0)];
    offsets.iter().map(|(x, y)| Point { x: right + x, y: top + y }).collect()
}

#[test]
fn a_ladder_of_cycles_fits_a_square_with_nothing_in_the_way() {
    let link = |from, to| Link { from, to, label: Size::default(), back: false };
    let steps = |node: usize| [link(node, node ^ 1), link(node, (node + 2) % 12), link(node, node)];
    let links: Vec<Link> = (0..12).flat_map(steps).collect();
    let Placement { size, nodes, edges } =
        place(&[Size { width: 100.0, height: 28.0 }; 12], &links);
    assert!(size.width.max(size.height) < 400.0, "{size:?}");
    for (link, route) in links.iter().zip(&edges) {
        for (index, node) in nodes.iter().enumerate() {
            let is_met = route.points.windows(2).any(|leg| hits(leg[0], leg[1], node));
            assert_eq!(is_met, index == link.from || index == link.to);
        }
    }
}
