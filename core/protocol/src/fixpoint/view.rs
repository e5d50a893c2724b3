//! A BDD as the page draws it.

use serde::{Deserialize, Serialize};

/// The top of a BDD, or of the part below one of its nodes, and the shape of the whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BddView {
    /// One for each rank, from the top. The terminals lie one rank below the last.
    pub labels: Vec<Label>,
    /// The first is the root of the slice.
    pub nodes: Vec<ViewNode>,
    /// How many nodes the whole BDD has in each rank.
    pub profile: Vec<u32>,
    /// The size of the whole BDD, terminals included.
    pub total: u32,
}

/// Names a BDD variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The index of the variable in the BDD's order.
    pub level: u16,
    pub name: String,
    /// What it helps to encode, such as a square or a model's variable. These light up together.
    pub group: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BddNodeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewNode {
    pub id: BddNodeId,
    pub rank: u32,
    pub branches: Branches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Branches {
    Terminal(bool),
    Decision {
        low: BddNodeId,
        high: BddNodeId,
    },
    /// The slice ends here; ask for the view from this node to see more.
    Cut,
}

impl BddView {
    pub fn node(&self, id: BddNodeId) -> Option<&ViewNode> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn is_whole(&self) -> bool {
        self.nodes.len() == self.total as usize
    }

    /// The nodes that a state passes, given its bit for each rank.
    pub fn path(&self, bits: &[bool]) -> Vec<BddNodeId> {
        let next = |node: &&ViewNode| match node.branches {
            Branches::Decision { low, high } => {
                self.node(if *bits.get(node.rank as usize)? { high } else { low })
            }
            _ => None,
        };
        std::iter::successors(self.nodes.first(), next).map(|node| node.id).collect()
    }
}
