//! The nodes that a relational product has made, and the results that it remembers.
//!
//! Most nodes have one parent and meet one partner. So each has a place of its own for the first,
//! which lies near the last one used, and only the others are hashed.

use crate::limits;
use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable};

/// Of a node. In every BDD the first two are the terminals.
pub type Index = u32;
pub const FALSE: Index = 0;
pub const TRUE: Index = 1;
const FIRST_SLOTS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub level: u32,
    pub low: Index,
    pub high: Index,
}

impl Node {
    #[inline(always)]
    pub fn of(bdd: &Bdd, index: Index) -> Self {
        let pointer = BddPointer::from_index(index as usize);
        Self {
            level: bdd.var_of(pointer).to_index() as u32,
            low: bdd.low_link_of(pointer).to_index() as Index,
            high: bdd.high_link_of(pointer).to_index() as Index,
        }
    }

    /// As a test at a level that is its own or above it.
    #[inline(always)]
    pub fn at(self, index: Index, level: u32) -> Self {
        if self.level == level { self } else { Self { level, low: index, high: index } }
    }
}

/// Reduced nodes, each after its branches.
#[derive(Default)]
pub struct Nodes {
    /// Each with the first node of which it is the newer branch, or `FALSE`.
    list: Vec<(Node, Index)>,
    /// An open-addressed set of the other nodes, in which `FALSE` marks a free slot.
    slots: Vec<Index>,
    hashed: Vec<Index>,
}

impl std::ops::Index<Index> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: Index) -> &Node {
        &self.list[index as usize].0
    }
}

impl Nodes {
    pub fn reset(&mut self, levels: u16) {
        let terminal = |index| (Node { level: levels.into(), low: index, high: index }, FALSE);
        self.list.clear();
        self.list.extend([FALSE, TRUE].map(terminal));
        self.hashed.clear();
        refill(&mut self.slots, FIRST_SLOTS);
    }

    /// The two reduction rules: no needless test, and no node twice.
    #[inline(always)]
    pub fn share(&mut self, node: Node) -> Index {
        if node.low == node.high {
            return node.low;
        }
        let (fresh, newer) = (self.list.len() as Index, node.low.max(node.high) as usize);
        match self.list[newer].1 {
            FALSE => self.list[newer].1 = fresh,
            first if self[first] == node => return first,
            _ => return self.share_by_hash(node),
        }
        self.list.push((node, FALSE));
        fresh
    }

    fn share_by_hash(&mut self, node: Node) -> Index {
        let slot = self.slot_of(node);
        if self.slots[slot] != FALSE {
            return self.slots[slot];
        }
        let fresh = self.list.len() as Index;
        self.list.push((node, FALSE));
        self.hashed.push(fresh);
        self.slots[slot] = fresh;
        if 2 * self.hashed.len() > self.slots.len() {
            refill(&mut self.slots, 8 * (self.hashed.len() - 1));
            for &index in &self.hashed {
                let slot = self.slot_of(self[index]);
                self.slots[slot] = index;
            }
        }
        fresh
    }

    /// The slot that holds the node, or else the free one where it belongs.
    #[inline(always)]
    fn slot_of(&self, node: Node) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = mix(node.low ^ node.level.rotate_right(12), node.high) & mask;
        while self.slots[slot] != FALSE && self[self.slots[slot]] != node {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The BDD below the root, without the nodes that were only steps on the way.
    pub fn extract(&self, root: Index) -> Bdd {
        let levels = self[FALSE].level as u16;
        let mut kept = vec![BddNode::mk_zero(levels)];
        kept.extend((root != FALSE).then(|| BddNode::mk_one(levels)));
        if root > TRUE {
            let mut copies = vec![BddPointer::zero(); root as usize + 1];
            copies[TRUE as usize] = BddPointer::one();
            self.copy(root, &mut copies, &mut kept);
        }
        Bdd::from_nodes(&kept).expect("each node tests a variable above those of its branches")
    }

    fn copy(&self, index: Index, copies: &mut [BddPointer], kept: &mut Vec<BddNode>) -> BddPointer {
        let Node { level, low, high } = self[index];
        let mut branch = |index: Index| match copies[index as usize] {
            copy if copy.is_zero() && index != FALSE => self.copy(index, copies, kept),
            copy => copy,
        };
        // The library puts the high branch first, and equal functions then compare equal.
        let (high, low) = (branch(high), branch(low));
        copies[index as usize] = BddPointer::from_index(kept.len());
        kept.push(BddNode::mk_node(BddVariable::from_index(level as usize), low, high));
        copies[index as usize]
    }
}

/// Results by pair of operands. Partners are stored plus one, so that 0 marks a free place.
#[derive(Default)]
pub struct Memo {
    /// Each node's first partner, and their result.
    firsts: Vec<[Index; 2]>,
    /// The other pairs. A new one evicts the one in its slot.
    slots: Vec<[Index; 3]>,
    written: usize,
}

impl Memo {
    pub fn reset(&mut self, nodes: usize) {
        refill(&mut self.firsts, nodes);
        refill(&mut self.slots, FIRST_SLOTS);
        self.written = 0;
    }

    #[inline(always)]
    pub fn get(&self, node: Index, partner: Index) -> Option<Index> {
        match *self.firsts.get(node as usize)? {
            [0, _] => None,
            [first, result] if first == partner + 1 => Some(result),
            _ => {
                let [one, other, result] = self.slots[self.slot_of(node, partner + 1)];
                (one == node && other == partner + 1).then_some(result)
            }
        }
    }

    #[inline(always)]
    pub fn put(&mut self, node: Index, partner: Index, result: Index) -> Index {
        match self.firsts.get_mut(node as usize) {
            Some(first @ [0, _]) => *first = [partner + 1, result],
            Some(_) => {
                let slot = self.slot_of(node, partner + 1);
                self.slots[slot] = [node, partner + 1, result];
                self.written += 1;
                if 2 * self.written > self.slots.len() && self.slots.len() < limits::CACHE_SLOTS {
                    self.grow();
                }
            }
            None => {
                self.firsts.resize(2 * node as usize + 1, [0; 2]);
                self.firsts[node as usize] = [partner + 1, result];
            }
        }
        result
    }

    #[inline(always)]
    fn slot_of(&self, node: Index, stored_partner: Index) -> usize {
        mix(node, stored_partner) & (self.slots.len() - 1)
    }

    /// A slot is the low bits of a hash, so copies side by side leave every pair where it is sought.
    #[cold]
    fn grow(&mut self) {
        self.slots.extend_from_within(..);
        self.slots.extend_from_within(..);
    }
}

fn refill<T: Clone + Default>(table: &mut Vec<T>, length: usize) {
    table.clear();
    table.resize(length, T::default());
}

#[inline(always)]
fn mix(first: u32, second: u32) -> usize {
    let pair = u64::from(first) << 32 | u64::from(second);
    let spread = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize
}
