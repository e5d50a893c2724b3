//! The variations of a problem, and which of them its author calls right.
//!
//! SGF has no one way to say so. Collections write "RIGHT", "Correct" or "正解" at the end of a
//! right line, or mark only the wrong ones. With no marks at all, the main line is the solution.

use super::comments::mark;
use super::read::{SET_UP, choice};
use super::syntax::Node;
use crate::{Branch, Grid, Move, Side, Variations};

/// The moves from the nodes `firsts` on. A variation that changes the position is left out.
pub fn read(nodes: &[Node], firsts: &[usize], grid: &Grid, first: Side) -> Variations {
    let mut tree = Variations { first, branches: Vec::new() };
    let mut parents: Vec<Option<usize>> = Vec::new();
    // Each with the move before it, and the mark of a heading such as `N[Wrong]` since that move.
    let mut waiting: Vec<(usize, Option<usize>, Option<bool>)> =
        firsts.iter().rev().map(|&at| (at, None, None)).collect();
    while let Some((at, mut branch, heading)) = waiting.pop() {
        let node = &nodes[at];
        let Ok(choice) = choice(grid, node) else { continue };
        // A file may have its set-up and its first move in one node.
        if node.has_any(&SET_UP) && (branch.is_some() || choice.is_none() || firsts.len() > 1) {
            continue;
        }
        if let Some((side, choice)) = choice {
            let depth = branch.map_or(0, |parent| tree.branches[parent].depth + 1);
            let skipped = ((side == first) != depth.is_multiple_of(2)).then_some(Move::Pass);
            for (depth, choice) in (depth..).zip(skipped.into_iter().chain([choice])) {
                parents.push(branch.replace(tree.branches.len()));
                tree.branches.push(Branch { depth, name: choice.name(grid), ..Branch::default() });
            }
        }
        let mut right = mark(node, first).or(heading);
        let is_heading = choice.is_none() && !node.children.is_empty();
        if let Some(branch) = branch.filter(|_| !is_heading).map(|at| &mut tree.branches[at]) {
            branch.right = right.take().or(branch.right);
            branch.comment = node.get("C").map_or(branch.comment.clone(), Into::into);
        }
        waiting.extend(node.children.iter().rev().map(|&child| (child, branch, right)));
    }
    spread_marks(&mut tree.branches, &parents);
    tree
}

/// A move is right if a right line goes through it, and wrong if every line through it is wrong.
fn spread_marks(branches: &mut [Branch], parents: &[Option<usize>]) {
    let has = |mark| branches.iter().any(|branch: &Branch| branch.right == Some(mark));
    let (has_right, has_wrong) = (has(true), has(false));
    if !has_right && !has_wrong {
        let main = branches.iter_mut().enumerate().take_while(|(at, branch)| *at == branch.depth);
        return main.for_each(|(_, branch)| branch.right = Some(true));
    }
    // Down: a line has the last mark on it.
    for (at, parent) in parents.iter().enumerate() {
        branches[at].right =
            branches[at].right.or(parent.and_then(|parent| branches[parent].right));
    }
    // Up: a line without any has the mark that the file does not use.
    let unmarked = (has_right != has_wrong).then_some(has_wrong);
    let rank = |mark: &Option<bool>| mark.map_or(1, |right| 2 * u8::from(right));
    let mut best: Vec<Option<Option<bool>>> = vec![None; branches.len()];
    for (at, parent) in parents.iter().enumerate().rev() {
        let mark = best[at].unwrap_or(branches[at].right.or(unmarked));
        branches[at].right = mark;
        if let Some(parent) = *parent {
            best[parent] = best[parent].into_iter().chain([mark]).max_by_key(rank);
        }
    }
}
