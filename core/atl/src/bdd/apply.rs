//! Apply and the relational product, ∃ quantified. left ∘ right, where the checker spends its time.
//!
//! Both BDDs are walked together, and at a quantified variable the two branches are joined by
//! "or". The library has these operations too, but they cannot be stopped, and hash every node and
//! pair, which costs several times as much. The recursion is no deeper than the number of variables.

use super::tables::{FALSE, Index, Node, TRUE};
use super::workshop::Workshop;
use biodivine_lib_bdd::Bdd;

/// One of the library's `op_function`s: the result, as far as the known operands decide it.
pub type Connective = fn(Option<bool>, Option<bool>) -> Option<bool>;

pub struct Apply<'a, 'g> {
    shop: &'a mut Workshop<'g>,
    large: &'a Bdd,
    small: &'a Bdd,
    /// The connective's table, for operands that are 0, 1 or neither.
    decided: [[Option<Index>; 3]; 3],
    /// By level; empty if none is.
    quantified: &'a [bool],
}

impl<'a, 'g> Apply<'a, 'g> {
    /// The root of the result.
    pub fn run(
        shop: &'a mut Workshop<'g>,
        [left, right]: [&'a Bdd; 2],
        connective: Connective,
        quantified: &'a [bool],
    ) -> Index {
        // Results are filed under the larger operand's nodes.
        let swapped = left.size() < right.size();
        let (large, small) = if swapped { (right, left) } else { (left, right) };
        let decide = |large, small| {
            if swapped { connective(small, large) } else { connective(large, small) }
        };
        let known = [Some(false), Some(true), None];
        let decided = known.map(|one| known.map(|other| decide(one, other).map(Index::from)));
        shop.tables.results.reset(large.size());
        let [one, other] = [large, small].map(|bdd| bdd.root_pointer().to_index() as Index);
        Self { shop, large, small, decided, quantified }.apply(one, other)
    }

    #[inline(always)]
    fn apply(&mut self, large: Index, small: Index) -> Index {
        let decided = self.decided[large.min(2) as usize][small.min(2) as usize];
        match decided.or_else(|| self.shop.tables.results.get(large, small)) {
            Some(result) => result,
            None => self.split(large, small),
        }
    }

    fn split(&mut self, large: Index, small: Index) -> Index {
        if !self.shop.may_go_on() {
            return FALSE;
        }
        let (one, other) = (Node::of(self.large, large), Node::of(self.small, small));
        let level = one.level.min(other.level);
        let (one, other) = (one.at(large, level), other.at(small, level));
        // The library puts the high branch first, and equal functions then compare equal.
        let high = self.apply(one.high, other.high);
        let result = match self.quantified.get(level as usize) {
            Some(true) if high == TRUE => TRUE,
            Some(true) => {
                let low = self.apply(one.low, other.low);
                self.shop.or(low, high)
            }
            _ => {
                let low = self.apply(one.low, other.low);
                self.shop.make(Node { level, low, high })
            }
        };
        self.shop.tables.results.put(large, small, result)
    }
}
