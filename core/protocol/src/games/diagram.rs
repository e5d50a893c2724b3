//! A set of a game's states as the page draws it: its BDD, and patterns that sum it up.
//!
//! The BDD is drawn without the bits that say nothing about the board. Those that are the same in
//! every reachable state are left out, and the turn, the passes and the ko point together choose
//! the [`Entry`] at which a path starts.

use serde::{Deserialize, Serialize};
use stepcheck_board::{Point, Points, Side, State};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    /// From the top.
    pub levels: Vec<Level>,
    /// Level by level. There are none if the BDD is too large to draw.
    pub nodes: Vec<DiagramNode>,
    /// A state that matches none of these is outside the set.
    pub entries: Vec<Entry>,
    /// The most nodes in one level of any round, so that all rounds are drawn to one scale.
    pub widest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub test: Test,
    pub nodes: u32,
    /// How many of them the round before did not have.
    pub new: u32,
}

/// What the nodes of a level ask.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    Stone(Point, Side),
    /// A binary digit of an orbit's number.
    Digit(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiagramNode {
    pub level: u16,
    /// Where "no" leads, and where "yes" does.
    pub branches: [Target; 2],
    /// The same in every round that has this node.
    pub key: u64,
    /// The round before did not have it.
    pub new: bool,
    /// From 0 at the left to 1 at the right.
    pub x: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Leaf(bool),
    Node(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// `None` where states are numbered, so that all start at the root.
    pub header: Option<Header>,
    pub to: Target,
}

/// What a state holds besides its stones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub turn: Side,
    pub passes: u8,
    pub ko: Option<Point>,
}

/// A way down the diagram.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub header: Option<Header>,
    /// Each node passed, and the answer given there.
    pub steps: Vec<(u32, bool)>,
    pub end: Target,
}

/// A board with don't-care points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    /// One of the states that match.
    pub example: State,
    /// The points on which anything may stand. Every other is as in the example.
    pub free: Points,
    /// It matches finished games; otherwise games that go on, with the example's side to move.
    pub over: bool,
    /// The passes and the ko point must be the example's, too.
    pub same_header: bool,
    /// How many reachable states match, and how many of those it sets out to describe.
    pub states: String,
    pub wanted: String,
    /// How many other patterns, its rotations and reflections, hold as well.
    pub images: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patterns {
    pub patterns: Vec<Pattern>,
    /// How many states they set out to describe, and how many of those they and their images do.
    pub wanted: String,
    pub covered: String,
}

impl Header {
    pub fn of(state: &State) -> Self {
        Self { turn: state.turn, passes: state.passes, ko: state.ko }
    }
}

impl Test {
    pub fn point(self) -> Option<Point> {
        if let Self::Stone(point, _) = self { Some(point) } else { None }
    }
}

impl Entry {
    /// Where the entries of a side start from, on the scale of a node's `x`.
    pub fn x(header: Option<Header>) -> f32 {
        header.map_or(0.5, |header| if header.turn == Side::X { 0.25 } else { 0.75 })
    }
}

impl Diagram {
    pub fn is_whole(&self) -> bool {
        self.levels.iter().map(|level| level.nodes as usize).sum::<usize>() == self.nodes.len()
    }

    /// The least distance between the nodes of a level that has `nodes`. A level with fewer nodes
    /// than the widest is both narrower and less crowded.
    pub fn spacing(&self, nodes: u32) -> f32 {
        1.0 / (self.widest.max(1) as f32 * nodes.max(1) as f32).sqrt()
    }

    /// The leaves lie one level below the last.
    pub fn level_of(&self, target: Target) -> usize {
        match target {
            Target::Leaf(_) => self.levels.len(),
            Target::Node(index) => self.nodes[index as usize].level.into(),
        }
    }

    /// The path of a state, given its bit for each level.
    pub fn trail(&self, state: &State, bits: &[bool]) -> Trail {
        let numbered = matches!(self.levels.first(), Some(Level { test: Test::Digit(_), .. }));
        let header = (!numbered).then(|| Header::of(state));
        let entry =
            self.entries.iter().find(|entry| entry.header.is_none_or(|_| entry.header == header));
        let (mut steps, mut end) =
            (Vec::new(), entry.map_or(Target::Leaf(false), |entry| entry.to));
        while let Target::Node(index) = end {
            let node = &self.nodes[index as usize];
            let answer = bits.get(usize::from(node.level)) == Some(&true);
            steps.push((index, answer));
            end = node.branches[usize::from(answer)];
        }
        Trail { header, steps, end }
    }

    /// One of the ways that lead to a node.
    pub fn trail_to(&self, index: u32) -> Trail {
        let (mut steps, mut reached) = (Vec::new(), Target::Node(index));
        // Parents come before their children, so one pass upwards finds a whole chain of them.
        for parent in (0..index).rev() {
            let branches = self.nodes[parent as usize].branches;
            if branches.contains(&reached) {
                steps.push((parent, branches[1] == reached));
                reached = Target::Node(parent);
            }
        }
        steps.reverse();
        let entry = self.entries.iter().find(|entry| entry.to == reached);
        Trail { header: entry.and_then(|entry| entry.header), steps, end: Target::Node(index) }
    }

    /// For each node, how many ways of answering the levels from its own downwards end at 1.
    pub fn counts_below(&self) -> Vec<u128> {
        let mut counts = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let [low, high] =
                node.branches.map(|to| self.count_from(usize::from(node.level) + 1, to, &counts));
            counts[index] = low.saturating_add(high);
        }
        counts
    }

    /// The same count for an edge that leaves from just above `level`. Each level that it skips
    /// may be answered either way.
    pub fn count_from(&self, level: usize, to: Target, below: &[u128]) -> u128 {
        let count = match to {
            Target::Leaf(inside) => inside.into(),
            Target::Node(index) => below[index as usize],
        };
        count.saturating_mul(2u128.saturating_pow((self.level_of(to) - level) as u32))
    }
}
