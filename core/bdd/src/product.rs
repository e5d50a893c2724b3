//! The relational product, ∃ quantified. left ∧ right, where the checker spends most of its time.
//!
//! Both BDDs are walked together, and at a quantified variable the two branches are joined by
//! "or". The recursion is no deeper than the number of variables.
//!
//! This is the one operation that we do not leave to the library. Its version hashes every node
//! and pair, and walks all of `x` to find `0 ∨ x` or `x ∨ x`, which makes checking twice as slow.

use super::meter::Operation;
use super::tables::{FALSE, Index, Memo, Node, Nodes, TRUE};
use crate::limits;
use biodivine_lib_bdd::Bdd;

/// They are kept from one product to the next, as fresh memory is slow to get.
#[derive(Default)]
pub struct Tables {
    nodes: Nodes,
    products: Memo,
    unions: Memo,
}

struct Product<'a> {
    operation: &'a Operation<'a>,
    tables: &'a mut Tables,
    large: &'a Bdd,
    small: &'a Bdd,
    /// By level.
    quantified: &'a [bool],
}

pub fn relational_product(
    [left, right]: [&Bdd; 2],
    quantified: &[bool],
    tables: &mut Tables,
    operation: &Operation,
) -> Bdd {
    // Results are filed under the larger operand's nodes.
    let (large, small) = if left.size() < right.size() { (right, left) } else { (left, right) };
    tables.nodes.reset(large.num_vars());
    tables.products.reset(large.size());
    tables.unions.reset(0);
    let [one, other] = [large, small].map(|bdd| bdd.root_pointer().to_index() as Index);
    let root = Product { operation, tables, large, small, quantified }.and_exists(one, other);
    tables.nodes.extract(root)
}

impl Product<'_> {
    #[inline(always)]
    fn and_exists(&mut self, large: Index, small: Index) -> Index {
        match (large, small) {
            (FALSE, _) | (_, FALSE) => FALSE,
            (TRUE, TRUE) => TRUE,
            _ => self.tables.products.get(large, small).unwrap_or_else(|| self.split(large, small)),
        }
    }

    fn split(&mut self, large: Index, small: Index) -> Index {
        if !self.operation.may_go_on() {
            return FALSE;
        }
        let (one, other) = (Node::of(self.large, large), Node::of(self.small, small));
        let level = one.level.min(other.level);
        let (one, other) = (one.at(large, level), other.at(small, level));
        let high = self.and_exists(one.high, other.high);
        let result = if !self.quantified[level as usize] {
            let low = self.and_exists(one.low, other.low);
            self.make(Node { level, low, high })
        } else if high == TRUE {
            TRUE
        } else {
            let low = self.and_exists(one.low, other.low);
            self.or(low, high)
        };
        self.tables.products.put(large, small, result)
    }

    /// Of two of the nodes made here.
    #[inline(always)]
    fn or(&mut self, one: Index, other: Index) -> Index {
        match (one.max(other), one.min(other)) {
            (newer, older) if older == FALSE || older == newer => newer,
            (_, TRUE) => TRUE,
            (newer, older) => {
                self.tables.unions.get(newer, older).unwrap_or_else(|| self.unite(newer, older))
            }
        }
    }

    fn unite(&mut self, newer: Index, older: Index) -> Index {
        if !self.operation.may_go_on() {
            return FALSE;
        }
        let (one, other) = (self.tables.nodes[newer], self.tables.nodes[older]);
        let level = one.level.min(other.level);
        let (one, other) = (one.at(newer, level), other.at(older, level));
        let (high, low) = (self.or(one.high, other.high), self.or(one.low, other.low));
        let result = self.make(Node { level, low, high });
        self.tables.unions.put(newer, older, result)
    }

    #[inline(always)]
    fn make(&mut self, node: Node) -> Index {
        let index = self.tables.nodes.share(node);
        if index as usize >= limits::BDD_NODES {
            self.operation.give_up();
        }
        index
    }
}
