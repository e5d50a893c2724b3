//! Turns a set's BDD into the diagram that the page draws.

use super::arrange::arrange;
use super::bits::{Time, variable};
use super::{Encoding, Symbolic};
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddPointer};
use rustc_hash::FxHashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use stepcheck_protocol::games::{Diagram, DiagramNode, Entry, Header, Level, Target, Test};

impl<E: Encoding> Symbolic<E> {
    fn constants(&self) -> &[Option<bool>] {
        self.constants.get_or_init(|| {
            let shared = self.reachable.necessary_clause().unwrap_or_default();
            (0..self.logic.bits()).map(|bit| shared.get_value(variable(bit, Time::Now))).collect()
        })
    }

    /// The bit behind each level of a diagram, and what it says.
    pub(super) fn drawn_bits(&self) -> Vec<(usize, Test)> {
        let tests = self.encoding.tests().into_iter().enumerate();
        let changing = tests.filter(|&(bit, _)| self.constants()[bit].is_none());
        changing.filter_map(|(bit, test)| Some((bit, test?))).collect()
    }

    pub(super) fn draw(&self, set: &Bdd, before: Option<&Bdd>, series: &[Bdd]) -> Diagram {
        let (drawn, keys) = (self.drawn_bits(), fingerprints(set));
        let old: Option<FxHashSet<u64>> = before.map(|set| fingerprints(set).into_iter().collect());
        let is_new = |node: BddPointer| {
            old.as_ref().is_some_and(|old| !old.contains(&keys[node.to_index()]))
        };
        let rows = rows(set, &drawn);
        let level = |(&(_, test), row): (&(usize, Test), &Vec<BddPointer>)| Level {
            test,
            nodes: row.len() as u32,
            new: row.iter().filter(|&&node| is_new(node)).count() as u32,
        };
        let is_drawn = |set: &Bdd| set.size() <= limits::DIAGRAM_NODES;
        let alike = series.iter().filter(|other| is_drawn(other) == is_drawn(set)).chain([set]);
        let widths = alike.flat_map(|set| self::rows(set, &drawn)).map(|row| row.len() as u32);
        let mut diagram = Diagram {
            levels: drawn.iter().zip(&rows).map(level).collect(),
            widest: widths.max().unwrap_or(0),
            ..Diagram::default()
        };
        if !is_drawn(set) {
            return diagram;
        }

        let mut targets = vec![Target::Leaf(false); set.size()];
        for (index, node) in (0..).zip(rows.iter().flatten()) {
            targets[node.to_index()] = Target::Node(index);
        }
        let target = |node: BddPointer, header: &[bool]| {
            let node = self.next_drawn(set, node, header);
            node.as_bool().map_or_else(|| targets[node.to_index()], Target::Leaf)
        };
        for (level, row) in (0..).zip(&rows) {
            diagram.nodes.extend(row.iter().map(|&node| DiagramNode {
                level,
                branches: [set.low_link_of(node), set.high_link_of(node)].map(|to| target(to, &[])),
                key: keys[node.to_index()],
                new: is_new(node),
                x: 0.5,
            }));
        }
        let entries = self
            .headers()
            .map(|(header, bits)| Entry { header, to: target(set.root_pointer(), &bits) });
        diagram.entries = entries.filter(|entry| entry.to != Target::Leaf(false)).collect();
        arrange(&mut diagram);
        diagram
    }

    /// Every value of the bits that come before the board's, and what it means.
    fn headers(&self) -> impl Iterator<Item = (Option<Header>, Vec<bool>)> {
        let length = self.encoding.tests().iter().take_while(|test| test.is_none()).count();
        (0..1usize << length).map(move |number| {
            let mut bits = vec![false; self.logic.bits()];
            (0..length).for_each(|bit| bits[bit] = number >> bit & 1 == 1);
            let header = self.encoding.board().map(|board| Header::of(&board.decode(&bits)));
            bits.truncate(length);
            (header, bits)
        })
    }

    /// Goes down past the nodes that test the header or a constant.
    fn next_drawn(&self, set: &Bdd, mut node: BddPointer, header: &[bool]) -> BddPointer {
        while !node.is_terminal() {
            let bit = set.var_of(node).to_index() / 2;
            let Some(value) = header.get(bit).copied().or(self.constants()[bit]) else { break };
            node = if value { set.high_link_of(node) } else { set.low_link_of(node) };
        }
        node
    }
}

/// The nodes of each level that is drawn.
fn rows(set: &Bdd, drawn: &[(usize, Test)]) -> Vec<Vec<BddPointer>> {
    let mut rows = vec![Vec::new(); drawn.len()];
    for node in set.pointers().skip(2) {
        let bit = set.var_of(node).to_index() / 2;
        if let Ok(level) = drawn.binary_search_by_key(&bit, |&(bit, _)| bit) {
            rows[level].push(node);
        }
    }
    rows
}

/// A hash of each node's variable and branches. BDDs are canonical, so two that share a function
/// give its node the same hash, though each has an array of its own.
fn fingerprints(set: &Bdd) -> Vec<u64> {
    let (hasher, mut keys) = (BuildHasherDefault::<DefaultHasher>::default(), vec![0, 1]);
    for node in set.pointers().skip(2) {
        let [low, high] =
            [set.low_link_of(node), set.high_link_of(node)].map(|to| keys[to.to_index()]);
        keys.push(hasher.hash_one((set.var_of(node).to_index() as u64, low, high)));
    }
    keys
}
