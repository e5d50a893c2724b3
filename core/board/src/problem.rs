//! The solution that comes with a problem: a tree of moves, some marked right or wrong.

use crate::Side;
use serde::{Deserialize, Serialize};

/// The tree in depth-first order, which no depth of nesting can make overflow the stack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variations {
    /// Who makes the first move. After that the sides alternate.
    pub first: Side,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Branch {
    /// How many moves come before this one.
    pub depth: usize,
    /// A point such as `b2`, or `pass`.
    pub name: String,
    /// Whether it is on a line that solves the problem, if the file says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

impl Variations {
    pub fn is_empty(&self) -> bool {
        self.branches.is_empty()
    }

    /// The indices of the moves that may follow a branch, or of the first moves.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let (start, depth) = parent.map_or((0, 0), |at| (at + 1, self.branches[at].depth + 1));
        let below =
            (start..self.branches.len()).take_while(move |&at| self.branches[at].depth >= depth);
        below.filter(move |&at| self.branches[at].depth == depth)
    }

    /// Where these moves lead: to a branch, or with none to the root. `None` if they leave the tree.
    pub fn follow(&self, first: Side, moves: &[String]) -> Option<Option<usize>> {
        let step = |parent, name: &String| {
            let is_named = |&at: &usize| self.branches[at].name.eq_ignore_ascii_case(name);
            self.children(parent).find(is_named).map(Some)
        };
        moves.iter().try_fold(None, step).filter(|_| first == self.first && !self.is_empty())
    }

    /// Adds a line, which shares its first moves with the one before as far as they are the same.
    pub fn add_line(&mut self, names: &[String], right: Option<bool>) {
        let mut parent = None;
        for (depth, name) in names.iter().enumerate() {
            let shared = self.children(parent).last().filter(|&at| self.branches[at].name == *name);
            parent = shared.or_else(|| {
                self.branches.push(Branch {
                    depth,
                    name: name.clone(),
                    right,
                    ..Branch::default()
                });
                Some(self.branches.len() - 1)
            });
        }
    }
}
