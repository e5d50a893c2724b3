//! Reduce first, then check symbolically: the quotient automaton as BDDs, with each orbit's
//! number written in binary. It has fewer states than the board, but the numbers have lost the
//! board's regularity, so its BDDs are often the larger.

use super::bits::{Logic, Time, variable};
use super::{Encoding, Symbolic};
use crate::atoms::Atom;
use crate::explicit::Automaton;
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable};
use rustc_hash::FxHashMap;
use stepcheck_board::{Bits, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::Test;

pub struct Numbered<B> {
    automaton: Automaton<B>,
    digits: usize,
}

impl<B: Bits> Symbolic<Numbered<B>> {
    pub fn of_automaton(automaton: Automaton<B>, deadline: &Deadline) -> Result<Self, Stop> {
        if automaton.edges.len() > limits::QUOTIENT_EDGES {
            return Err(Stop::OutOfNodes);
        }
        let digits = (usize::BITS - automaton.len().leading_zeros()) as usize;
        let (logic, numbered) = (Logic::new(digits, deadline), Numbered { automaton, digits });
        let (start, all) = (numbered.automaton.table.states[0].cast(), numbered.select(|_| true));
        let relations = Side::BOTH.map(|side| numbered.relation(side));
        Self::new(numbered, logic, &start, all, relations)
    }
}

impl<B: Bits> Numbered<B> {
    fn numbers(&self, wanted: impl Fn(&State<B>) -> bool) -> impl Iterator<Item = usize> {
        self.automaton
            .table
            .states
            .iter()
            .enumerate()
            .filter(move |(_, state)| wanted(state))
            .map(|(number, _)| number)
    }

    fn select(&self, wanted: impl Fn(&State<B>) -> bool) -> Bdd {
        let variables: Vec<_> = (0..self.digits).map(|digit| variable(digit, Time::Now)).collect();
        self.set_of(self.numbers(wanted).map(|number| number as u64).collect(), &variables)
    }

    fn relation(&self, side: Side) -> Bdd {
        let spaced = |number: u64| {
            (0..self.digits).fold(0, |spaced, digit| spaced | (number >> digit & 1) << (2 * digit))
        };
        let edges = self.numbers(|state| state.turn == side).flat_map(|from| {
            self.automaton
                .successors(from)
                .iter()
                .map(move |&to| spaced(from as u64) << 1 | spaced(to.into()))
        });
        let variables: Vec<_> = (0..2 * self.digits).map(BddVariable::from_index).collect();
        self.set_of(edges.collect(), &variables)
    }

    /// The BDD of some numbers, whose digits are `variables` from the most significant.
    fn set_of(&self, mut numbers: Vec<u64>, variables: &[BddVariable]) -> Bdd {
        numbers.sort_unstable();
        let levels = 2 * self.digits as u16;
        let mut nodes = vec![BddNode::mk_zero(levels), BddNode::mk_one(levels)];
        let root = build(&numbers, variables, &mut nodes, &mut FxHashMap::default());
        nodes.truncate(root.to_index() + 1);
        Bdd::from_nodes(&nodes).expect("the nodes were made from the bottom up")
    }
}

/// Splits sorted numbers on their first digit, applying the two reduction rules on the way back.
fn build(
    numbers: &[u64],
    variables: &[BddVariable],
    nodes: &mut Vec<BddNode>,
    made: &mut FxHashMap<BddNode, BddPointer>,
) -> BddPointer {
    let Some((&first, rest)) = variables.split_first().filter(|_| !numbers.is_empty()) else {
        return BddPointer::from_bool(!numbers.is_empty());
    };
    let (zeros, ones) =
        numbers.split_at(numbers.partition_point(|number| number >> rest.len() & 1 == 0));
    let (high, low) = (build(ones, rest, nodes, made), build(zeros, rest, nodes, made));
    if low == high {
        return low;
    }
    *made.entry(BddNode::mk_node(first, low, high)).or_insert_with_key(|&node| {
        nodes.push(node);
        BddPointer::from_index(nodes.len() - 1)
    })
}

impl<B: Bits> Encoding for Numbered<B> {
    const REDUCED: bool = true;

    fn tests(&self) -> Vec<Option<Test>> {
        (0..self.digits).rev().map(|digit| Some(Test::Digit(digit as u8))).collect()
    }

    fn encode(&self, state: &State) -> Option<Vec<bool>> {
        let number = self.automaton.table.find(&state.cast())?;
        Some((0..self.digits).rev().map(|digit| number >> digit & 1 == 1).collect())
    }

    fn decode(&self, bits: &[bool]) -> State {
        self.automaton.table.states
            [bits.iter().fold(0, |number, &digit| 2 * number + usize::from(digit))]
        .cast()
    }

    fn atom(&self, atom: Atom, _: &Logic) -> Result<Bdd, Stop> {
        Ok(self.select(|state| atom.holds(&self.automaton.rules, state)))
    }
}
