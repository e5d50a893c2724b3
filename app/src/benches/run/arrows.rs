//! Routes an arrow from each pointer to its target, clear of every label and cell.
//!
//! An arrow leaves its cell downwards, runs along the channel under that line, and changes lines in
//! a lane that is empty in all the lines that it passes. It comes to its target from the left if
//! that side is free, and otherwise from the channel below.

use super::layout::{CELL_HEIGHT, Item, Line};
use crate::draw::Point;
use stepcheck_protocol::run::{Address, Content};

/// Past this many, a pointer's cell still names its target.
const MOST_ARROWS: usize = 200;
/// Between lanes, and between the tracks of a channel.
const PITCH: f64 = 6.0;
/// How far an arrow keeps from what it passes, and the room that its head needs.
const CLEARANCE: f64 = 5.0;
const HEAD_ROOM: f64 = 11.0;
/// How far from a cell's corner an arrow leaves or arrives.
const INSET: f64 = 11.0;

pub struct Arrow {
    /// The corners, from the pointer to its target.
    pub points: Vec<Point>,
    pub is_changed: bool,
}

/// A corner, before the lines have their heights.
#[derive(Clone, Copy)]
struct Corner {
    x: f64,
    line: usize,
    level: Level,
}

#[derive(Clone, Copy)]
enum Level {
    Middle,
    Bottom,
    Track(usize),
}

/// A stretch of a track or a lane that is taken. Arrows to one target may share it.
struct Taken {
    place: f64,
    ends: [f64; 2],
    target: Address,
}

impl Taken {
    fn blocks(&self, other: &Self) -> bool {
        let apart = self.ends[1] < other.ends[0] || other.ends[1] < self.ends[0];
        (self.place - other.place).abs() < 1.0 && !apart && self.target != other.target
    }
}

pub struct Router<'a> {
    lines: &'a [Line<'a>],
    routes: Vec<(Vec<Corner>, bool)>,
    /// For each line's channel.
    tracks: Vec<Vec<Taken>>,
    lanes: Vec<Taken>,
}

impl<'a> Router<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        let tracks = lines.iter().map(|_| Vec::new()).collect();
        let mut router = Self { lines, routes: Vec::new(), tracks, lanes: Vec::new() };
        let cells = || {
            let items = lines
                .iter()
                .enumerate()
                .flat_map(|(at, line)| line.items.iter().map(move |item| (at, item)));
            items.filter_map(|(at, item)| Some(((at, item), item.cell()?)))
        };
        let pointers = cells().filter_map(|(from, cell)| match cell.content {
            Content::Pointer(target, _) => Some((from, target, cell.is_changed)),
            _ => None,
        });
        for (from, target, is_changed) in pointers.take(MOST_ARROWS) {
            if let Some((to, _)) = cells().find(|(_, cell)| cell.address == Some(target)) {
                let corners = router.route(from, to, target);
                router.routes.push((corners, is_changed));
            }
        }
        router
    }

    /// How high the channel under a line must be.
    pub fn channel(&self, line: usize) -> f64 {
        let depths =
            self.tracks[line].iter().map(|taken| HEAD_ROOM + taken.place * PITCH + CLEARANCE);
        depths.fold(0.0, f64::max)
    }

    /// `bottoms` says where each line's cells end.
    pub fn arrows(&self, bottoms: &[f64]) -> Vec<Arrow> {
        let point = |&Corner { x, line, level }: &Corner| {
            let below = match level {
                Level::Middle => -CELL_HEIGHT / 2.0,
                Level::Bottom => 0.0,
                Level::Track(track) => HEAD_ROOM + track as f64 * PITCH,
            };
            Point { x, y: bottoms[line] + below }
        };
        let arrow = |(corners, is_changed): &(Vec<Corner>, bool)| {
            let mut points: Vec<_> = corners.iter().map(point).collect();
            points.dedup();
            Arrow { points, is_changed: *is_changed }
        };
        self.routes.iter().map(arrow).collect()
    }

    fn route(
        &mut self,
        (start, from): (usize, &Item),
        (end, to): (usize, &Item),
        target: Address,
    ) -> Vec<Corner> {
        let corner = |x, line, level| Corner { x, line, level };
        let side = corner(to.left, end, Level::Middle);
        if start == end
            && to.left - from.right() > HEAD_ROOM
            && self.is_open(end, from.right(), to.left)
        {
            return vec![corner(from.right(), start, Level::Middle), side];
        }
        let (out, into) = (from.right() - INSET, to.left + INSET);
        let mut corners = vec![corner(out, start, Level::Bottom)];
        let mut x = out;
        if start != end {
            let (lane, is_from_side) = self.lane(start, end, out, to, target);
            corners.extend(self.along(start, [out, lane], target));
            if is_from_side {
                corners.extend([corner(lane, end, Level::Middle), side]);
                return corners;
            }
            x = lane;
        }
        corners.extend(self.along(end, [x, into], target));
        corners.push(corner(into, end, Level::Bottom));
        corners
    }

    /// Takes the highest free track of a channel between two places.
    fn along(&mut self, line: usize, [from, to]: [f64; 2], target: Address) -> [Corner; 2] {
        let ends = [from.min(to) - PITCH / 2.0, from.max(to) + PITCH / 2.0];
        let on = |track: usize| Taken { place: track as f64, ends, target };
        let is_free =
            |&track: &usize| !self.tracks[line].iter().any(|taken| taken.blocks(&on(track)));
        let track = (0..).find(is_free).unwrap_or_default();
        self.tracks[line].push(on(track));
        [from, to].map(|x| Corner { x, line, level: Level::Track(track) })
    }

    /// Takes the lane that makes the shortest arrow, and says if it leads to the target's side.
    fn lane(
        &mut self,
        start: usize,
        end: usize,
        out: f64,
        to: &Item,
        target: Address,
    ) -> (f64, bool) {
        /// Coming from the side is worth a detour of this length.
        const PREFERENCE: f64 = 80.0;
        let passed = if start < end { start + 1..=end } else { end..=start };
        let ends = [start.min(end) as f64, start.max(end) as f64];
        let at = |place| Taken { place, ends, target };
        let is_free = |&x: &f64| {
            let is_hit = |item: &Item| item.left - CLEARANCE < x && x < item.right() + CLEARANCE;
            !self.lines[passed.clone()].iter().any(|line| line.items.iter().any(is_hit))
                && !self.lanes.iter().any(|taken| taken.blocks(&at(x)))
        };
        let is_beside = |x: f64| x <= to.left - HEAD_ROOM && self.is_open(end, x, to.left);
        let length = |x: f64| {
            // Of equally short ones, that nearest to the target.
            (x - out).abs() + 1.01 * (x - to.left).abs()
                - if is_beside(x) { PREFERENCE } else { 0.0 }
        };
        // Past the widest line there is always room.
        let widest = self.lines[passed.clone()].iter().map(Line::right).fold(0.0, f64::max);
        let count = (widest / PITCH) as usize + self.lanes.len() + 3;
        let mut places: Vec<_> =
            (2..count).map(|index| index as f64 * PITCH).map(|x| (length(x), x)).collect();
        places.sort_by(|one, other| one.0.total_cmp(&other.0));
        let x = places.into_iter().map(|place| place.1).find(is_free).unwrap_or_default();
        let is_from_side = is_beside(x);
        self.lanes.push(at(x));
        (x, is_from_side)
    }

    /// Whether nothing stands among a line's cells between two places.
    fn is_open(&self, line: usize, left: f64, right: f64) -> bool {
        let is_between = |item: &Item| item.right() > left + 0.5 && item.left < right - 0.5;
        !self.lines[line].items.iter().any(|item| item.level == 0 && is_between(item))
    }
}

impl Arrow {
    /// The line, with its corners rounded, and the head.
    pub fn paths(&self) -> [String; 2] {
        const HEAD: f64 = 7.0;
        const RADIUS: f64 = 4.0;
        let towards = |from: Point, to: Point, most: f64| {
            let length = (to.x - from.x).hypot(to.y - from.y);
            let share = (most / length).min(if most == HEAD { 1.0 } else { 0.5 });
            Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
        };
        let [.., before, tip] = self.points[..] else { return Default::default() };
        let text = |Point { x, y }: Point| format!("{x:.1} {y:.1}");
        let mut line = format!("M{}", text(self.points[0]));
        for bend in self.points.windows(3) {
            let [enter, leave] = [bend[0], bend[2]].map(|end| text(towards(bend[1], end, RADIUS)));
            line += &format!("L{enter}Q{} {leave}", text(bend[1]));
        }
        let base = towards(tip, before, HEAD);
        let (across, down) = ((base.y - tip.y) * 0.55, (base.x - tip.x) * 0.55);
        let wing = |side: f64| text(Point { x: base.x + side * across, y: base.y + side * down });
        [format!("{line}L{}", text(base)), format!("M{}L{}L{}Z", text(tip), wing(1.0), wing(-1.0))]
    }
}
