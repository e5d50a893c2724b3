//! The cycles of a system, one within another (Bourdoncle's decomposition).
//!
//! Each strongly connected set of locations is a cycle, and its *head* is the one that comes first
//! in the program: a recursive function before any loop, an outer loop before those inside. Without
//! its head it falls apart into inner cycles. An endless run stays in the end within some cycle and
//! passes its head for ever. As the order is the program's own, that head is the same loop or
//! function in every view.

use super::{Location, LocationId, Place};
use crate::components;

#[derive(Clone, Debug)]
pub struct Cycle {
    pub head: LocationId,
    /// In order, the head among them.
    pub members: Vec<LocationId>,
}

impl Cycle {
    pub fn contains(&self, id: LocationId) -> bool {
        self.members.binary_search(&id).is_ok()
    }
}

/// Outer ones come before those inside them.
pub(super) fn find(locations: &[Location]) -> Vec<Cycle> {
    let mut pending = vec![Vec::from_iter((0..locations.len()).map(LocationId))];
    let mut cycles = Vec::new();
    while let Some(ids) = pending.pop() {
        let mut edges = Vec::new();
        for (from, id) in ids.iter().enumerate() {
            let targets =
                locations[id.0].edges.iter().filter_map(|edge| ids.binary_search(&edge.to).ok());
            edges.extend(targets.map(|to| (from, to)));
        }
        let component = components(ids.len(), edges.iter().copied());
        let mut is_done = vec![false; ids.len()];
        for (from, to) in edges {
            if component[from] != component[to]
                || std::mem::replace(&mut is_done[component[from]], true)
            {
                continue;
            }
            let within = ids.iter().zip(&component).filter(|(_, own)| **own == component[from]);
            let members: Vec<_> = within.map(|(id, _)| *id).collect();
            let order = |id: &LocationId| {
                (matches!(locations[id.0].place, Place::Loop(..)), &locations[id.0].point)
            };
            let head = members.iter().copied().min_by_key(order).expect("an edge has ends");
            pending.push(members.iter().copied().filter(|&id| id != head).collect());
            cycles.push(Cycle { head, members });
        }
    }
    cycles
}
