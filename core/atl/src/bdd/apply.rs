//! The relational product, ∃ quantified. left ∧ right, where the checker spends its time.
//!
//! Both BDDs are walked together, and at a quantified variable the two branches are joined by
//! "or". The library has this operation too, but cannot know that `1 ∨ x`, `0 ∨ x` and `x ∨ x`
//! need no work, and that costs it several times as much. The recursion is no deeper than the
//! number of variables.

use super::Guard;
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable};
use stepcheck_protocol::fixpoint::Stop;

/// Indices of nodes. In every BDD the first two are the terminals.
type Index = u32;
const FALSE: Index = 0;
const TRUE: Index = 1;

#[derive(Clone, Copy, PartialEq)]
struct Node {
    level: u32,
    low: Index,
    high: Index,
}

impl Node {
    fn of(bdd: &Bdd, index: Index) -> Self {
        let pointer = BddPointer::from_index(index as usize);
        Self {
            level: bdd.var_of(pointer).to_index() as u32,
            low: bdd.low_link_of(pointer).to_index() as Index,
            high: bdd.high_link_of(pointer).to_index() as Index,
        }
    }

    /// Its branches at a level that is its own or above it.
    fn branches(self, index: Index, level: u32) -> (Index, Index) {
        if self.level == level { (self.low, self.high) } else { (index, index) }
    }

    fn hash(self) -> usize {
        mix(self.low ^ self.level.rotate_right(12), self.high)
    }
}

/// If the guard stops it, the result means nothing.
pub fn and_exists(guard: &Guard, left: &Bdd, right: &Bdd, quantified: &[bool]) -> Bdd {
    let slots = (left.size() + right.size()).next_power_of_two().clamp(64, limits::CACHE_SLOTS);
    let terminal = |index| Node { level: quantified.len() as u32, low: index, high: index };
    let mut product = Product {
        guard,
        left,
        right,
        quantified,
        nodes: vec![terminal(FALSE), terminal(TRUE)],
        unique: vec![FALSE; 2 * slots],
        products: Cache::new(2 * slots),
        unions: Cache::new(slots),
    };
    let [left_root, right_root] = [left, right].map(|bdd| bdd.root_pointer().to_index() as Index);
    let root = product.and_exists(left_root, right_root);
    product.extract(root)
}

struct Product<'a> {
    guard: &'a Guard,
    left: &'a Bdd,
    right: &'a Bdd,
    quantified: &'a [bool],
    /// Every node made so far, each after its branches.
    nodes: Vec<Node>,
    /// An open-addressed set of those nodes, in which `FALSE` marks a free slot.
    unique: Vec<Index>,
    products: Cache,
    unions: Cache,
}

impl Product<'_> {
    fn and_exists(&mut self, left: Index, right: Index) -> Index {
        if left == FALSE || right == FALSE {
            return FALSE;
        }
        if left == TRUE && right == TRUE {
            return TRUE;
        }
        if let Some(known) = self.products.get(left, right) {
            return known;
        }
        if self.guard.tick() {
            return FALSE;
        }
        let (left_node, right_node) = (Node::of(self.left, left), Node::of(self.right, right));
        let level = left_node.level.min(right_node.level);
        let (left_low, left_high) = left_node.branches(left, level);
        let (right_low, right_high) = right_node.branches(right, level);
        let quantified = self.quantified[level as usize];
        let low = self.and_exists(left_low, right_low);
        let high =
            if quantified && low == TRUE { TRUE } else { self.and_exists(left_high, right_high) };
        let result =
            if quantified { self.or(low, high) } else { self.node(Node { level, low, high }) };
        self.products.put(left, right, result)
    }

    fn or(&mut self, one: Index, other: Index) -> Index {
        let (older, newer) = (one.min(other), one.max(other));
        if older == FALSE || older == newer {
            return newer;
        }
        if older == TRUE {
            return TRUE;
        }
        if let Some(known) = self.unions.get(older, newer) {
            return known;
        }
        if self.guard.tick() {
            return FALSE;
        }
        let (older_node, newer_node) = (self.nodes[older as usize], self.nodes[newer as usize]);
        let level = older_node.level.min(newer_node.level);
        let (older_low, older_high) = older_node.branches(older, level);
        let (newer_low, newer_high) = newer_node.branches(newer, level);
        let (low, high) = (self.or(older_low, newer_low), self.or(older_high, newer_high));
        let result = self.node(Node { level, low, high });
        self.unions.put(older, newer, result)
    }

    /// The two reduction rules: no needless test, and no node twice.
    fn node(&mut self, node: Node) -> Index {
        if node.low == node.high {
            return node.low;
        }
        let slot = self.slot_of(node);
        if self.unique[slot] != FALSE {
            return self.unique[slot];
        }
        let index = self.nodes.len() as Index;
        self.unique[slot] = index;
        self.nodes.push(node);
        if self.nodes.len() > limits::BDD_NODES {
            self.guard.halt(Stop::OutOfNodes);
        } else if 2 * self.nodes.len() > self.unique.len() {
            self.grow();
        }
        index
    }

    /// The slot that holds the node, or else the free one where it belongs.
    fn slot_of(&self, node: Node) -> usize {
        let mask = self.unique.len() - 1;
        let mut slot = node.hash() & mask;
        while self.unique[slot] != FALSE && self.nodes[self.unique[slot] as usize] != node {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.unique = vec![FALSE; 4 * self.unique.len()];
        for index in 2..self.nodes.len() {
            let slot = self.slot_of(self.nodes[index]);
            self.unique[slot] = index as Index;
        }
    }

    /// Copies out the nodes below the root, leaving behind those that were only steps on the way.
    fn extract(&self, root: Index) -> Bdd {
        let levels = self.quantified.len() as u16;
        let mut kept = vec![BddNode::mk_zero(levels), BddNode::mk_one(levels)];
        let mut copies = vec![BddPointer::zero(); self.nodes.len()];
        copies[TRUE as usize] = BddPointer::one();
        self.copy(root, &mut copies, &mut kept);
        kept.truncate(if root == FALSE { 1 } else { kept.len() });
        Bdd::from_nodes(&kept).expect("each node tests a variable above those of its branches")
    }

    fn copy(&self, index: Index, copies: &mut [BddPointer], kept: &mut Vec<BddNode>) -> BddPointer {
        if index != FALSE && copies[index as usize].is_zero() {
            let Node { level, low, high } = self.nodes[index as usize];
            // The library puts the high branch first, and equal functions then compare equal.
            let (high, low) = (self.copy(high, copies, kept), self.copy(low, copies, kept));
            copies[index as usize] = BddPointer::from_index(kept.len());
            kept.push(BddNode::mk_node(BddVariable::from_index(level as usize), low, high));
        }
        copies[index as usize]
    }
}

/// Results by pair of operands. A new entry evicts the one in its slot; `FALSE` is never an operand.
struct Cache {
    entries: Vec<[Index; 3]>,
    written: usize,
}

impl Cache {
    fn new(slots: usize) -> Self {
        Self { entries: vec![[FALSE; 3]; slots], written: 0 }
    }

    fn get(&self, first: Index, second: Index) -> Option<Index> {
        let [one, other, result] = self.entries[mix(first, second) & (self.entries.len() - 1)];
        (one == first && other == second).then_some(result)
    }

    fn put(&mut self, first: Index, second: Index, result: Index) -> Index {
        self.written += 1;
        if 2 * self.written > self.entries.len() && self.entries.len() < limits::CACHE_SLOTS {
            self.grow();
        }
        let slot = mix(first, second) & (self.entries.len() - 1);
        self.entries[slot] = [first, second, result];
        result
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self::new(4 * self.entries.len());
        for [first, second, result] in std::mem::replace(self, larger).entries {
            if first != FALSE {
                self.put(first, second, result);
            }
        }
    }
}

fn mix(first: u32, second: u32) -> usize {
    let pair = u64::from(first) << 32 | u64::from(second);
    let spread = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize
}
