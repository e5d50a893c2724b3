//! Matches the infinite-loop patterns against the tree of test paths.
//!
//! A loop is *stuck* below a node if no feasible path there leaves it, while one goes round twice
//! more and is still going at the bound. That is a suspicion only: a loop to a million fits it, and
//! an endless run that shares its path with one that ends does not.

use super::classes::Tree;
use crate::limits;
use crate::source::{blocks_of, encloses};
use stepcheck_c::ir::{BlockId, Loop};
use stepcheck_protocol::loops::{AbstractPath, Ending, Pattern, PatternKind};

pub fn matches(tree: &Tree) -> Vec<Pattern> {
    let (loops, mut patterns) = (&tree.nest.function().loops, Vec::<Pattern>::new());
    for (index, each) in loops.iter().enumerate().filter(|(_, each)| tree.nest.includes(each)) {
        let (suspect, may_leave) = (tree.nest.number(index), may_leave(tree, each));
        let inner: Vec<_> = loops.iter().filter(|other| encloses(each, other)).collect();
        let kind = match () {
            () if !inner.is_empty() => PatternKind::Outer,
            () if loops.iter().any(|other| encloses(other, each)) => PatternKind::Inner,
            () if loops.iter().any(|other| other.latch < each.header) => PatternKind::Concatenated,
            () => PatternKind::Simple,
        };
        for leaf in tree.nodes.iter().filter(|node| node.ending == Ending::AtBound(suspect)) {
            let path = tree.path_to(leaf.id);
            let ends_inside = |at: usize| {
                path[at]
                    .blocks
                    .last()
                    .is_some_and(|&block| blocks_of(each).contains(&BlockId(block)))
            };
            let mut top = path.len() - 1;
            while top > 0 && !may_leave[path[top - 1].id.0 as usize] && ends_inside(top - 1) {
                top -= 1;
            }
            let rounds = path[top..]
                .iter()
                .flat_map(|node| &node.blocks)
                .filter(|&&block| block == each.body.0)
                .count();
            // The round that the node's own test begins is not counted, where the bound leaves room.
            let has_room = each.body != each.header && tree.nest.max_times > 1;
            let is_own_branch =
                has_room && top > 0 && path[top].blocks.first() == Some(&each.body.0);
            if rounds < 2 + usize::from(is_own_branch) {
                continue;
            }
            // The rounds of inner loops are abstracted away, leaving the head of each.
            let outline = |mut blocks: Vec<u32>| {
                blocks.retain(|&block| {
                    inner.iter().all(|other| {
                        other.header.0 == block || !blocks_of(other).contains(&BlockId(block))
                    })
                });
                blocks.dedup_by(|next, last| next == last && *next != each.header.0);
                blocks
            };
            let (blocks, before) =
                (outline(tree.abstracted(&path)), outline(tree.abstracted(&path[..top])).len());
            // The test that leads into the first stuck round is part of the match.
            let before =
                before - usize::from(before > 0 && blocks.get(before - 1) == Some(&each.header.0));
            let head_after = blocks.iter().skip(before).position(|&block| block == each.header.0);
            let pattern = Pattern {
                kind,
                suspect,
                node: path[top].id,
                start: (before + head_after.unwrap_or(0)) as u32,
                path: AbstractPath { leaf: leaf.id, blocks },
            };
            let is_same = |other: &Pattern| {
                other.suspect == suspect
                    && (other.node == pattern.node || other.path.blocks == pattern.path.blocks)
            };
            if !patterns.iter().any(is_same) {
                patterns.push(pattern);
            }
        }
    }
    patterns.truncate(limits::LISTED);
    patterns
}

/// For each node, whether a path through it gets out of the loop, or has not been followed.
fn may_leave(tree: &Tree, each: &Loop) -> Vec<bool> {
    let is_inside = |block: &u32| blocks_of(each).contains(&BlockId(*block));
    let (mut leaves, mut children) = (vec![false; tree.nodes.len()], vec![0; tree.nodes.len()]);
    for node in tree.nodes.iter().rev() {
        let (at, parent) = (node.id.0 as usize, node.parent.map(|parent| parent.0 as usize));
        let from = parent.and_then(|parent| tree.nodes[parent].blocks.last());
        let blocks: Vec<_> = from.into_iter().chain(&node.blocks).collect();
        leaves[at] |= match node.ending {
            Ending::Pruned(_) => false,
            Ending::Leaves => true,
            Ending::Branches if children[at] < 2 => true,
            _ => blocks.windows(2).any(|pair| is_inside(pair[0]) && !is_inside(pair[1])),
        };
        if let Some(parent) = parent {
            leaves[parent] |= leaves[at];
            children[parent] += 1;
        }
    }
    leaves
}
