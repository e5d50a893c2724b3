//! Where the parts of a diagram go, in pixels. Zooming spreads the nodes, and leaves the type as
//! it is.

use crate::draw::{Point, Size};
use stepcheck_board::Side;
use stepcheck_protocol::games::{Diagram, Entry, Header, Target};

// At the normal type size:
const GUTTER: f64 = 84.0;
/// Beside the gutter, for a path on its way to the leaf 0.
const LANE: f64 = 30.0;
/// From the top to the middle of the entries, and from that of the leaves to the bottom.
const EDGE: f64 = 17.0;
/// The least distance from the entries to the first level, and from the last to the leaves.
const END_GAP: f64 = 30.0;
/// The least height of one point's levels, which its name needs.
const BAND: f64 = 15.0;
/// Nodes have room for all their detail at this distance from each other.
const ROOMY: f64 = 44.0;
const NARROWEST: f64 = 260.0;
/// The width of the label of an entry, or of the leaf 1.
const LABEL: f64 = 112.0;
const LARGEST_RADIUS: f64 = 13.0;

#[derive(Clone, PartialEq)]
pub struct Plot {
    /// The type size, as a multiple of the normal one.
    pub unit: f64,
    pub size: Size,
    pub gutter: f64,
    /// Between levels.
    pub gap: f64,
    /// Of the nodes of each level.
    pub radii: Vec<f64>,
    /// The zoom at which every node has room.
    pub deepest: f64,
    left: f64,
    width: f64,
    end_gap: f64,
}

impl Plot {
    /// At a `zoom` of 1 the diagram fits `room`, if its levels can be told apart there.
    pub fn new(diagram: &Diagram, room: Size, unit: f64, zoom: f64) -> Self {
        let (levels, widest) = (diagram.levels.len(), f64::from(diagram.widest.max(1)));
        let (gutter, margin) = (GUTTER * unit, 6.0 * unit);
        let free = (room.width - gutter - LANE * unit - margin).max(100.0);
        let fitted = (1.5 * ROOMY * widest).max(NARROWEST).min(free / unit) * unit;
        let deepest = (ROOMY * unit * widest / fitted).max(2.0);
        let zoom = zoom.clamp(1.0, deepest);

        let thinnest = bands(diagram).map(|band| band.len()).min().unwrap_or(1);
        let (height, gaps) = (room.height - 2.0 * EDGE * unit, levels.saturating_sub(1) as f64);
        let gap = (height / (gaps + 2.0)).min((height - 2.0 * END_GAP * unit) / gaps.max(1.0));
        let gap = gap.clamp(BAND * unit / thinnest as f64, 1.5 * ROOMY * unit);
        let gap = gap + ((1.3 * ROOMY * unit).max(1.3 * gap) - gap) * zoom.ln() / deepest.ln();
        let (width, end_gap) = (fitted * zoom, gap.max(END_GAP * unit));
        let radius = |nodes| {
            let across = width * f64::from(diagram.spacing(nodes));
            (0.43 * across).min(0.35 * gap).clamp(0.8, LARGEST_RADIUS * unit)
        };
        Self {
            unit,
            size: Size {
                width: room.width + (width - free).max(0.0),
                height: 2.0 * (EDGE * unit + end_gap) + gap * gaps,
            },
            gutter,
            gap,
            radii: diagram.levels.iter().map(|level| radius(level.nodes)).collect(),
            deepest,
            left: gutter + LANE * unit + (free - width).max(0.0) / 2.0,
            width,
            end_gap,
        }
    }

    pub fn x(&self, share: f32) -> f64 {
        self.left + self.width * f64::from(share)
    }

    pub fn y(&self, level: usize) -> f64 {
        EDGE * self.unit + self.end_gap + self.gap * level as f64
    }

    pub fn entry(&self, header: Option<Header>) -> Point {
        let labels_after =
            if header.is_some_and(|header| header.turn == Side::X) { 1.5 } else { 0.5 };
        let x = self.x(Entry::x(header)).min(self.size.width - labels_after * LABEL * self.unit);
        Point { x, y: EDGE * self.unit }
    }

    pub fn leaf(&self, inside: bool) -> Point {
        let x = if inside {
            self.x(0.5).min(self.size.width - LABEL * self.unit)
        } else {
            self.left - 0.5 * LANE * self.unit
        };
        Point { x, y: self.size.height - EDGE * self.unit }
    }

    pub fn place(&self, diagram: &Diagram, target: Target) -> Point {
        match target {
            Target::Leaf(inside) => self.leaf(inside),
            Target::Node(index) => {
                let node = &diagram.nodes[index as usize];
                Point { x: self.x(node.x), y: self.y(node.level.into()) }
            }
        }
    }

    pub fn level_at(&self, y: f64) -> Option<usize> {
        let level = ((y - self.y(0)) / self.gap).round();
        (0.0..self.radii.len() as f64).contains(&level).then_some(level as usize)
    }

    /// The nearest node of the level that is pointed at, unless that is far off.
    pub fn node_at(&self, diagram: &Diagram, at: Point) -> Option<u32> {
        let level = self.level_at(at.y)?;
        let row = (0..).zip(&diagram.nodes).filter(|(_, node)| usize::from(node.level) == level);
        let distances = row.map(|(index, node)| (index, (self.x(node.x) - at.x).abs()));
        let (index, distance) = distances.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (distance <= self.radii[level] + 6.0).then_some(index)
    }
}

/// The levels of each point, which lie together. A digit has a band to itself.
pub fn bands(diagram: &Diagram) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut start = 0;
    let points = diagram.levels.chunk_by(|one, other| {
        one.test.point().is_some_and(|_| one.test.point() == other.test.point())
    });
    points.map(move |levels| {
        start += levels.len();
        start - levels.len()..start
    })
}

#[test]
fn a_diagram_fits_its_room_until_it_is_zoomed() {
    use stepcheck_protocol::games::{Level, Test};
    let level = |point, side| Level { test: Test::Stone(point, side), nodes: 300, new: 0 };
    let levels = (0..9).flat_map(|point| Side::BOTH.map(|side| level(point, side))).collect();
    let diagram = Diagram { levels, widest: 300, ..Diagram::default() };
    let room = Size { width: 500.0, height: 380.0 };
    let fitted = Plot::new(&diagram, room, 1.0, 1.0);
    assert!(fitted.size.width <= room.width + 0.01 && fitted.size.height <= room.height + 0.01);
    assert_eq!((fitted.level_at(fitted.y(17) + 2.0), fitted.level_at(0.0)), (Some(17), None));
    assert_eq!(Plot::new(&diagram, room, 1.0, f64::MAX).radii[0], LARGEST_RADIUS);
}
