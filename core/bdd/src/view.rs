//! Cuts a slice that fits on a screen out of a BDD of any size.

use biodivine_lib_bdd::{Bdd, BddPointer};
use std::collections::BTreeSet;
use stepcheck_protocol::fixpoint::{BddNodeId, BddView, Branches, Label, ViewNode};

/// The nodes that a drawing shows: a constant has one.
pub fn node_count(bdd: &Bdd) -> usize {
    if bdd.is_true() { 1 } else { bdd.size() }
}

/// The whole BDD if it has at most `most` nodes. Otherwise a third as many, as the top of a large
/// BDD is a tree and so far wider, from the node `from` or else from the root. `labels` names
/// every variable that the BDD may test, in ascending order of level.
pub fn view(bdd: &Bdd, labels: &[Label], from: Option<BddNodeId>, most: usize) -> BddView {
    let rank = |pointer: BddPointer| {
        let level = bdd.var_of(pointer).to_index();
        labels.partition_point(|label| usize::from(label.level) < level)
    };
    let id = |pointer: BddPointer| BddNodeId(pointer.to_index() as u32);

    let mut profile = vec![0; labels.len()];
    for pointer in bdd.pointers().skip(2) {
        if let Some(count) = profile.get_mut(rank(pointer)) {
            *count += 1;
        }
    }

    let from = from.map(|node| node.0 as usize).filter(|&index| index < bdd.size());
    let root = from.map_or(bdd.root_pointer(), BddPointer::from_index);
    let mut waiting = BTreeSet::from([(rank(root), root)]);
    let mut nodes = Vec::new();
    let whole = node_count(bdd) <= most;
    while let Some((node_rank, pointer)) = waiting.pop_first() {
        let branches = match pointer.as_bool() {
            Some(value) => Branches::Terminal(value),
            None if !whole && nodes.len() + waiting.len() + 1 >= most / 3 => Branches::Cut,
            None => {
                let (low, high) = (bdd.low_link_of(pointer), bdd.high_link_of(pointer));
                waiting.extend([(rank(low), low), (rank(high), high)]);
                Branches::Decision { low: id(low), high: id(high) }
            }
        };
        nodes.push(ViewNode { id: id(pointer), rank: node_rank as u32, branches });
    }
    BddView { labels: labels.to_vec(), nodes, profile, total: node_count(bdd) as u32 }
}
