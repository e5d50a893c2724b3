//! The terms of a question, laid out for narrowing, with what they would cost as gates.

use crate::{FloatOp, Op, Sort, Term, Terms, limits, mask, to_signed};
use rustc_hash::FxHashMap;

/// One way for a question to hold, with the question's index.
pub type Case = (usize, Term);

/// The subterms of some cases, operands first, with their operands by position.
pub struct Graph {
    pub terms: Vec<Term>,
    pub nodes: Vec<(Op, [usize; 3])>,
    pub tests: Vec<(usize, Test)>,
    /// The inputs that are compared with constants, oldest first, and for each term a bit for each
    /// of them that it mentions.
    pub inputs: Vec<Term>,
    pub mentions: Vec<u128>,
    /// A guess at the number of gates.
    pub cost: u64,
}

impl Graph {
    pub fn new(terms: &Terms, cases: &[Case]) -> Self {
        let all = terms.subterms(cases.iter().map(|&(_, case)| case).chain([Term::FALSE]));
        let positions: FxHashMap<Term, usize> = all.iter().copied().zip(0..).collect();
        let (mut nodes, mut tests, mut total) = (Vec::with_capacity(all.len()), Vec::new(), 0);
        for (position, &term) in all.iter().enumerate() {
            let node = terms.node(term);
            nodes.push((node.op, node.operands.map(|operand| positions[&operand])));
            tests.extend(Test::of(terms, term).map(|test| (position, test)));
            total += cost(terms, term);
        }
        let mut compared: Vec<Term> = tests.iter().map(|(_, test)| test.input).collect();
        compared.sort_unstable();
        let repeated = compared.chunk_by(PartialEq::eq).filter(|same| same.len() > 1);
        let inputs: Vec<Term> = repeated
            .map(|same| same[0])
            .take((limits::NARROWED_VISITS / all.len()).min(u128::BITS as usize))
            .collect();
        let mut mentions = vec![0; all.len()];
        (0..).zip(&inputs).for_each(|(bit, input)| mentions[positions[input]] = 1 << bit);
        for (position, (_, operands)) in nodes.iter().enumerate() {
            mentions[position] =
                operands.iter().fold(mentions[position], |all, &operand| all | mentions[operand]);
        }
        Self { terms: all, nodes, tests, inputs, mentions, cost: total }
    }

    pub fn position(&self, term: Term) -> usize {
        self.terms.partition_point(|&other| other < term)
    }
}

fn cost(terms: &Terms, term: Term) -> u64 {
    let node = terms.node(term);
    let width = |term| u64::from(terms.needed_width(term));
    let [left, right, _] = node.operands;
    match node.op {
        Op::Const(_)
        | Op::Not
        | Op::Label(_)
        | Op::Extract(_)
        | Op::Concat
        | Op::ZeroExtend
        | Op::SignExtend => 0,
        Op::Mul | Op::MulOverflows | Op::Div | Op::Rem | Op::Udiv | Op::Urem => {
            3 * width(left) * if terms.is_const(right) { width(right).min(4) } else { width(right) }
        }
        Op::Float(FloatOp::Eq | FloatOp::Lt) => 4 * width(left),
        Op::Float(_) => 2 * width(left) * width(left),
        Op::Store if !terms.is_const(right) => 200,
        Op::Select => 8 * width(term),
        Op::Eq | Op::Lt | Op::Ult => width(left).max(width(right)),
        Op::Add | Op::Sub => 2 * width(term),
        _ => width(term).max(1),
    }
}

/// As many of a term's bits as a range needs, extended again.
pub fn low_bits(terms: &Terms, term: Term, (least, most): (i128, i128)) -> Option<Term> {
    let signed = least < 0;
    let width = (i128::BITS + u32::from(signed) - most.max(!least).leading_zeros()).max(1);
    let saves = width + limits::NARROWED_BITS <= terms.needed_width(term);
    saves.then(|| terms.convert(terms.resize(term, width), signed, terms.sort(term)))
}

/// A condition that holds just if `input` is one of the values from `first` up to `last`, going
/// round from the greatest to the least.
#[derive(Clone, Copy)]
pub struct Test {
    pub input: Term,
    pub first: i64,
    pub last: i64,
}

impl Test {
    pub fn of(terms: &Terms, condition: Term) -> Option<Self> {
        let node = terms.node(condition);
        let [left, right, _] = node.operands;
        let (Op::Eq | Op::Lt | Op::Ult, Sort::Bits(width @ 2..=64)) = (node.op, terms.sort(left))
        else {
            return None;
        };
        let least = if node.op == Op::Lt { 1 << (width - 1) } else { 0 };
        // A comparison that can never hold has been folded away.
        let (side, first, last) = match (terms.as_signed(left), terms.as_signed(right)) {
            (_, Some(bound)) if node.op == Op::Eq => (left, bound, bound),
            (_, Some(bound)) => (left, least, bound - 1),
            (Some(bound), _) if node.op != Op::Eq => (right, bound + 1, least - 1),
            _ => return None,
        };
        let sum = terms.operands_of(Op::Add, side);
        let offset = sum.and_then(|[base, offset, _]| Some((base, terms.as_signed(offset)?)));
        let (input, offset) = offset.unwrap_or((side, 0));
        let wrapped = |value: i128| {
            to_signed((value - offset) as u128 & mask(width.into()), width.into()) as i64
        };
        is_input(terms, input).then(|| Self { input, first: wrapped(first), last: wrapped(last) })
    }
}

/// A variable, or what a read that may fail leaves in one.
fn is_input(terms: &Terms, term: Term) -> bool {
    let is_leaf = |term| matches!(terms.op(term), Op::Var(_) | Op::Const(_));
    match terms.operands_of(Op::Ite, term) {
        Some([_, read, old]) => matches!(terms.op(read), Op::Var(_)) && is_leaf(old),
        None => is_leaf(term),
    }
}
