//! The steps of path analysis. Blocks are named by their position in [`Graph::blocks`].

use super::Binding;
use crate::Span;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    DepthFirst,
    BreadthFirst,
}

/// The control-flow graph of the function that holds the loop under test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graph {
    pub function: String,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    /// Every loop of the program, in the order of the source.
    pub loops: Vec<LoopInfo>,
    pub focus: u32,
    /// The loop under test is inside another, so a path may enter it more than once.
    pub is_inner: bool,
    pub max_times: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// Its statements as the user wrote them.
    pub lines: Vec<String>,
    /// The condition on which it branches.
    pub test: Option<String>,
    pub spans: Vec<Span>,
    /// Whether it can affect how often the loop under test goes round.
    pub is_relevant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// The outcome of the test, if it leaves a branch.
    pub way: Option<bool>,
}

impl Link {
    pub fn is_back(&self) -> bool {
        self.to <= self.from
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoopInfo {
    pub head: Span,
    pub span: Span,
    pub class: LoopClass,
    /// Its first and last block, if it is in this graph.
    pub blocks: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LoopClass {
    Simple,
    Concatenated,
    Nested,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Stage 1: the graph as a whole, then each of its loops.
    Blocks,
    Loop(u32),
    /// Stage 2: how many paths go round this often, feasible or not, and one of them. An inner
    /// loop is counted at the entry to it that has most rounds.
    Candidates {
        rounds: u32,
        count: f64,
        example: Vec<u32>,
    },
    /// Stage 3. With how many branches are then waiting to be tried.
    Branch {
        node: Rc<Node>,
        frontier: u32,
    },
    /// The search stopped with this many branches yet to try.
    Stopped {
        frontier: u32,
    },
    /// Stage 4: the blocks that are left out, then each class.
    Abstraction,
    Class(Class),
    /// Stage 5.
    Pattern(Pattern),
    NoPattern,
}

impl Step {
    /// From 1 to 5.
    pub fn stage(&self) -> u8 {
        match self {
            Self::Blocks | Self::Loop(_) => 1,
            Self::Candidates { .. } => 2,
            Self::Branch { .. } | Self::Stopped { .. } => 3,
            Self::Abstraction | Self::Class(_) => 4,
            Self::Pattern(_) | Self::NoPattern => 5,
        }
    }
}

/// Nodes are numbered in the order in which they are visited; the root is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

/// One way out of a branch, and the blocks from there to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub id: NodeId,
    pub parent: Option<NodeId>,
    pub way: bool,
    /// What it adds to the path condition: first that of its branch, unless it is the root, then
    /// any that its blocks need so as not to fail.
    pub conditions: Vec<Condition>,
    pub blocks: Vec<u32>,
    /// The variables to which its blocks give new values, in terms of the inputs. Laid over those of
    /// the nodes above, they make the symbolic store.
    pub assigned: Vec<Binding>,
    /// How often the path has come to the loop under test, and the rounds begun since it last did.
    pub entries: u32,
    pub rounds: u32,
    pub ending: Ending,
    /// An input that drives the path, if one was found.
    pub example: Option<Vec<Binding>>,
    /// Whether, on that input, a loop's head is reached in the same state as before.
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// In the source's own words, negated if the branch is not taken.
    pub written: String,
    /// In terms of the inputs.
    pub text: String,
    pub span: Span,
    pub is_branch: bool,
    /// Whether it is the same for every input.
    pub is_constant: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// At the next branch.
    Branches,
    /// With the positions, along the path, of the few conditions that clash.
    Pruned(Vec<u32>),
    /// It has left the loop under test and all around it.
    Leaves,
    /// It does not get to the loop under test.
    Misses,
    /// It would go round this loop once more than is allowed.
    AtBound(u32),
}

/// The test paths that get to the loop, and through its first round, in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// The last node that all its paths share.
    pub node: NodeId,
    /// With duplicates dropped.
    pub paths: Vec<AbstractPath>,
    pub count: u32,
}

/// A test path with only the relevant blocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbstractPath {
    pub leaf: NodeId,
    pub blocks: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    pub kind: PatternKind,
    /// The loop that may never end.
    pub suspect: u32,
    /// The first node from which no way out is feasible.
    pub node: NodeId,
    pub path: AbstractPath,
    /// Where in the path the match starts. It runs to the end.
    pub start: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PatternKind {
    Simple,
    Concatenated,
    Inner,
    Outer,
}
