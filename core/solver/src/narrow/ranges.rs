//! Which values of an input each question allows.
//!
//! The constants that the input is compared with cut its values into regions. The connectives are
//! evaluated in all the regions at once, one to each bit, with all other conditions unknown.

use super::graph::{Graph, Test};
use crate::{Op, Terms};

/// The regions in which a condition may be true, and those in which it may be false.
#[derive(Clone, Copy)]
struct Truth {
    may_hold: u128,
    may_fail: u128,
}

const UNKNOWN: Truth = Truth { may_hold: !0, may_fail: !0 };

/// Some values of an input, as intervals in rising order.
#[derive(Clone, Default)]
pub struct Values(Vec<(i64, i64)>);

impl Values {
    pub fn count(&self) -> u128 {
        self.0.iter().map(|&(least, most)| u128::from(most.abs_diff(least)) + 1).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&(least, most)| least..=most)
    }

    pub fn hull(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }
}

/// What the conditions of a graph say of one input.
pub struct Ranges<'a> {
    graph: &'a Graph,
    regions: Vec<(i64, i64)>,
    /// By position. Only those of the terms that mention the input are up to date.
    truths: Vec<Truth>,
}

impl<'a> Ranges<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self { graph, regions: Vec::new(), truths: vec![UNKNOWN; graph.terms.len()] }
    }

    /// Turns to the graph's input with this number.
    pub fn turn_to(&mut self, terms: &Terms, number: usize) {
        let (graph, input) = (self.graph, self.graph.inputs[number]);
        let facts = terms.facts(input);
        let tests = || graph.tests.iter().filter(|(_, test)| test.input == input);
        let mut starts = vec![facts.min];
        for start in tests().flat_map(|(_, test)| [test.first, test.last.wrapping_add(1)]) {
            if let Err(place) = starts.binary_search(&start)
                && (facts.min..=facts.max).contains(&start)
                && starts.len() < u128::BITS as usize
            {
                starts.insert(place, start);
            }
        }
        let ends = starts[1..].iter().map(|start| start - 1).chain([facts.max]);
        self.regions = starts.iter().copied().zip(ends).collect();
        let (mut tests, truths) = (tests().peekable(), &mut self.truths);
        let mentions = |position: usize| graph.mentions[position] >> number & 1 == 1;
        for position in
            (graph.position(input)..graph.terms.len()).filter(|&position| mentions(position))
        {
            if let Some((_, test)) = tests.next_if(|&&(at, _)| at == position) {
                truths[position] = test.truth(&self.regions);
                continue;
            }
            let (op, operands) = graph.nodes[position];
            let [first, second, third] =
                operands.map(|operand| if mentions(operand) { truths[operand] } else { UNKNOWN });
            let (may_hold, may_fail) = match op {
                Op::Not => (first.may_fail, first.may_hold),
                Op::And => (first.may_hold & second.may_hold, first.may_fail | second.may_fail),
                Op::Or => (first.may_hold | second.may_hold, first.may_fail & second.may_fail),
                Op::Ite => (
                    first.may_hold & second.may_hold | first.may_fail & third.may_hold,
                    first.may_hold & second.may_fail | first.may_fail & third.may_fail,
                ),
                _ => (!0, !0),
            };
            truths[position] = Truth { may_hold, may_fail };
        }
    }

    /// The values for which any of the conditions at these positions, which mention the input, may hold.
    pub fn allowed(&self, positions: impl IntoIterator<Item = usize>) -> Values {
        let regions =
            positions.into_iter().fold(0, |all, position| all | self.truths[position].may_hold);
        let allowed = self.regions.iter().enumerate().filter(|(bit, _)| regions >> bit & 1 == 1);
        Values(allowed.map(|(_, &region)| region).collect())
    }
}

impl Test {
    fn truth(self, regions: &[(i64, i64)]) -> Truth {
        let mut truth = Truth { may_hold: 0, may_fail: 0 };
        for (bit, &(least, most)) in regions.iter().enumerate() {
            let (meets, is_inside) = match self.first <= self.last {
                true => (
                    least <= self.last && self.first <= most,
                    self.first <= least && most <= self.last,
                ),
                false => (
                    least <= self.last || self.first <= most,
                    self.first <= least || most <= self.last,
                ),
            };
            truth.may_hold |= u128::from(meets) << bit;
            truth.may_fail |= u128::from(!is_inside) << bit;
        }
        truth
    }
}
