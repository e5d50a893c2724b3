//! Panels for the steps that the library does not show.

use stepcheck_protocol::bdds::Panel;
use stepcheck_protocol::fixpoint::{BddNodeId, BddView, Label, ViewNode};

/// A diagram that is being made or reduced by hand.
pub fn sketch(title: &str, labels: &[Label], nodes: &[ViewNode], marked: Vec<BddNodeId>) -> Panel {
    let profile = (0..labels.len() as u32)
        .map(|rank| nodes.iter().filter(|node| node.rank == rank).count() as u32);
    let view = BddView {
        labels: labels.to_vec(),
        nodes: nodes.to_vec(),
        profile: profile.collect(),
        total: nodes.len() as u32,
    };
    Panel { title: title.into(), view, marked, diagram: None }
}
