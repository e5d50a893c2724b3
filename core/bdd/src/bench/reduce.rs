//! Reduces a decision tree to its ordered BDD, one rule at a time.
//!
//! A test whose two branches lead to the same node is removed, and two nodes with the same
//! variable and branches are merged. Working from the leaves up, one pass is enough.

use super::sketch::sketch;
use stepcheck_protocol::Watch;
use stepcheck_protocol::bdds::{Caption, Step};
use stepcheck_protocol::fixpoint::{BddNodeId, Branches, Label, ViewNode};

/// Each step shows the diagram before the rule that its caption names.
pub fn steps(column: &[bool], labels: &[Label], watch: &mut Watch<Step>) {
    // Node n has the branches 2n and 2n + 1, so the leaves are the rows of the truth table.
    let rows = column.len() as u32;
    let node = |id: u32| ViewNode {
        id: BddNodeId(id),
        rank: id.ilog2(),
        branches: match id.checked_sub(rows) {
            Some(row) => Branches::Terminal(column[row as usize]),
            None => Branches::Decision { low: BddNodeId(2 * id), high: BddNodeId(2 * id + 1) },
        },
    };
    let mut nodes: Vec<ViewNode> = (1..2 * rows).map(node).collect();
    let before = nodes.len() as u32;
    let mut show = |caption, nodes: &[ViewNode], marked| {
        watch.emit(|| Step { caption, panels: vec![sketch("f", labels, nodes, marked)] });
    };
    show(Caption::Tree { rows, nodes: before }, &nodes, Vec::new());

    let leaves: Vec<ViewNode> = (rows..2 * rows).map(node).collect();
    let repeated: Vec<_> =
        leaves.iter().filter_map(|leaf| Some((leaf.id, twin(&leaves, leaf)?))).collect();
    if !repeated.is_empty() {
        show(Caption::MergeLeaves, &nodes, leaves.iter().map(|leaf| leaf.id).collect());
        repeated.into_iter().for_each(|(leaf, first)| replace(&mut nodes, leaf, first));
    }

    for id in (0..labels.len()).rev().flat_map(|rank| 1 << rank..2 << rank).map(BddNodeId) {
        let Some(&node) = nodes.iter().find(|node| node.id == id) else { continue };
        let variable = labels[node.rank as usize].name.clone();
        match (node.branches, twin(&nodes, &node)) {
            (Branches::Decision { low, high }, _) if low == high => {
                show(Caption::RemoveTest { variable }, &nodes, vec![id]);
                replace(&mut nodes, id, low);
            }
            (_, Some(twin)) => {
                show(Caption::MergeTwins { variable }, &nodes, vec![id, twin]);
                replace(&mut nodes, id, twin);
            }
            _ => {}
        }
    }
    show(Caption::Reduced { before, nodes: nodes.len() as u32 }, &nodes, Vec::new());
}

/// An earlier node just like this one.
fn twin(nodes: &[ViewNode], node: &ViewNode) -> Option<BddNodeId> {
    let alike = |other: &&ViewNode| (other.rank, other.branches) == (node.rank, node.branches);
    nodes.iter().find(alike).map(|other| other.id).filter(|&other| other != node.id)
}

/// Drops a node, and sends its incoming edges to another. The root stays first, being the least.
fn replace(nodes: &mut Vec<ViewNode>, dropped: BddNodeId, kept: BddNodeId) {
    nodes.retain(|node| node.id != dropped);
    for node in nodes {
        if let Branches::Decision { low, high } = &mut node.branches {
            [low, high]
                .into_iter()
                .filter(|branch| **branch == dropped)
                .for_each(|branch| *branch = kept);
        }
    }
}
