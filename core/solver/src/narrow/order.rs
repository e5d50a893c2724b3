//! Inputs that are only moved about and compared, as when they are sorted, need few bits: all that
//! matters of n of them is their order, and n values beyond the constants can stand in any order.

use super::graph::{Case, Graph, low_bits};
use crate::{Op, Sort, Term, Terms};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// Terms that are copied into or compared with one another.
#[derive(Clone, Default)]
struct Class {
    /// The variables and the reads of arrays.
    unknowns: Vec<Term>,
    /// The least and the greatest constant.
    constants: Option<(i128, i128)>,
    has_signed_test: bool,
    has_unsigned_test: bool,
    /// Whether two of its terms are compared, rather than one with a constant.
    has_mutual_test: bool,
    /// Whether one of its terms is computed, or is computed with.
    is_arithmetic: bool,
}

impl Class {
    /// A range in which the unknowns can stand in any way that the tests can tell.
    fn range(&self) -> Option<(i128, i128)> {
        let spare = if self.has_mutual_test { self.unknowns.len() as i128 } else { 1 };
        let range = match self.constants {
            _ if self.is_arithmetic || self.unknowns.len() < 3 => return None,
            None => (0, spare - 1),
            Some((least, most)) if self.has_signed_test => (least - spare, most + spare),
            Some((least, most)) => (least.min(0), most.max(0) + spare),
        };
        (range.0 >= 0 && !self.has_signed_test || !self.has_unsigned_test).then_some(range)
    }
}

/// Each case that results implies the one that it comes from, and can hold if that can.
pub(super) fn narrow(terms: &Terms, graph: &Graph, cases: &[Case]) -> Option<Vec<Case>> {
    let (mut map, mut tie) = (FxHashMap::default(), Term::TRUE);
    let mut reads = FxHashMap::default();
    for class in classes(terms, graph) {
        let Some((least, most)) = class.range() else { continue };
        for unknown in class.unknowns {
            if terms.op(unknown) == Op::Select {
                reads.insert(unknown, (least, most));
            } else if let Some(short) = low_bits(terms, unknown, (least, most)) {
                map.insert(unknown, short);
                tie = terms.and(tie, terms.eq(unknown, short));
            }
        }
    }
    // A read is restated first, since its index may depend on other unknowns.
    for (&read, &range) in graph.terms.iter().filter_map(|term| reads.get_key_value(term)) {
        let restated = terms.substitute(read, &mut map);
        if let Some(short) = low_bits(terms, restated, range) {
            map.insert(read, short);
            tie = terms.and(tie, terms.eq(restated, short));
        }
    }
    let restate = |&(index, case): &Case| (index, terms.and(tie, terms.substitute(case, &mut map)));
    (tie != Term::TRUE).then(|| cases.iter().map(restate).collect())
}

fn classes(terms: &Terms, graph: &Graph) -> Vec<Class> {
    // The operands that a term passes on or compares, by their place among its operands.
    let moved = |op| {
        match op {
            Op::Ite => 1..3,
            Op::Store => 0..3,
            Op::Select | Op::Fill | Op::Label(_) | Op::ZeroExtend => 0..1,
            Op::Eq | Op::Lt | Op::Ult => 0..2,
            _ => 0..0,
        }
        .filter(move |&place| (op, place) != (Op::Store, 1))
    };
    let is_test = |op| matches!(op, Op::Eq | Op::Lt | Op::Ult);
    // A constant belongs to each class that meets it, and does not join them.
    let is_open = |&position: &usize| !terms.is_const(graph.terms[position]);
    let mut sets = UnionFind::<usize>::new(graph.terms.len());
    let mut anchors = Vec::with_capacity(graph.terms.len());
    for (position, &(op, operands)) in graph.nodes.iter().enumerate() {
        let open = || moved(op).map(|place| operands[place]).filter(is_open);
        let anchor = open().next().filter(|_| is_test(op)).unwrap_or(position);
        for operand in open() {
            sets.union(anchor, operand);
        }
        anchors.push(anchor);
    }
    let mut classes = vec![Class::default(); graph.terms.len()];
    for (position, &(op, operands)) in graph.nodes.iter().enumerate() {
        let term = graph.terms[position];
        for place in (0..3).filter(|&place| !moved(op).any(|other| other == place)) {
            classes[sets.find_mut(operands[place])].is_arithmetic = true;
        }
        let class = &mut classes[sets.find_mut(anchors[position])];
        for constant in moved(op).filter_map(|place| terms.as_signed(graph.terms[operands[place]]))
        {
            let (least, most) = class.constants.unwrap_or((constant, constant));
            class.constants = Some((least.min(constant), most.max(constant)));
        }
        class.has_mutual_test |= is_test(op) && operands[..2].iter().all(is_open);
        match (op, terms.sort(term)) {
            (Op::Var(_) | Op::Select, Sort::Bits(..=64)) => class.unknowns.push(term),
            (Op::Lt, _) => class.has_signed_test = true,
            (Op::Ult | Op::ZeroExtend, _) => class.has_unsigned_test = true,
            (Op::Var(_), Sort::Array { .. }) => {}
            _ => class.is_arithmetic |= moved(op).next().is_none(),
        }
    }
    classes.retain(|class| !class.unknowns.is_empty());
    classes
}
