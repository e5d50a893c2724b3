//! Groups the test paths into classes of input, and leaves out the blocks that do not matter.
//!
//! Two paths are in one class if, without those blocks, they are the same up to the end of the
//! first round of the loop under test.

use super::nest::Nest;
use crate::limits;
use std::rc::Rc;
use stepcheck_protocol::loops::{AbstractPath, Class, Ending, Graph, Node, NodeId};

pub struct Tree<'a> {
    pub nest: &'a Nest,
    pub graph: &'a Graph,
    /// By id, so parents come first.
    pub nodes: &'a [Rc<Node>],
}

impl Tree<'_> {
    /// From the root down.
    pub fn path_to(&self, id: NodeId) -> Vec<&Node> {
        let node = |id: NodeId| &*self.nodes[id.0 as usize];
        let mut path: Vec<_> =
            std::iter::successors(Some(node(id)), |each| each.parent.map(node)).collect();
        path.reverse();
        path
    }

    /// The relevant blocks of some nodes. One that a path stops short of running is left out.
    pub fn abstracted(&self, nodes: &[&Node]) -> Vec<u32> {
        let mut blocks: Vec<_> = nodes.iter().flat_map(|node| &node.blocks).copied().collect();
        if nodes.last().is_some_and(|last| matches!(last.ending, Ending::AtBound(_))) {
            blocks.pop();
        }
        blocks.retain(|&block| self.graph.blocks[block as usize].is_relevant);
        blocks
    }

    pub fn classes(&self) -> Vec<Class> {
        let tested = self.nest.source.get(self.nest.tested());
        let mut classes: Vec<(Vec<u32>, Class)> = Vec::new();
        for leaf in self
            .nodes
            .iter()
            .filter(|node| matches!(node.ending, Ending::Leaves | Ending::AtBound(_)))
        {
            let path = self.path_to(leaf.id);
            let mut arrivals = 0;
            let came_round = path.iter().position(|node| {
                arrivals += node.blocks.iter().filter(|&&block| block == tested.header.0).count();
                arrivals > 1
            });
            let shared = &path[..came_round.map_or(path.len(), |at| at + 1)];
            let (key, own) = (
                self.abstracted(shared),
                AbstractPath { leaf: leaf.id, blocks: self.abstracted(&path) },
            );
            let Some((_, class)) = classes.iter_mut().find(|class| class.0 == key) else {
                classes.push((
                    key,
                    Class { node: shared[shared.len() - 1].id, paths: vec![own], count: 1 },
                ));
                continue;
            };
            let common = self
                .path_to(class.node)
                .into_iter()
                .zip(shared)
                .take_while(|(old, new)| old.id == new.id);
            class.node = common.last().map_or(NodeId(0), |(node, _)| node.id);
            class.count += 1;
            let is_same = |other: &AbstractPath| {
                other.blocks == own.blocks
                    && self.nodes[other.leaf.0 as usize].ending == leaf.ending
            };
            if class.paths.len() < limits::LISTED && !class.paths.iter().any(is_same) {
                class.paths.push(own);
            }
        }
        classes.into_iter().take(limits::LISTED).map(|class| class.1).collect()
    }
}
