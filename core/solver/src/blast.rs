//! Bit-blasting: each term becomes one wire for each of its bits.
//!
//! Floats and array reads are first restated as simpler terms. A read of an array variable becomes
//! fresh inputs; the solver ties together reads of one index only when a model shows the need.

use crate::circuit::{Circuit, Wire};
use crate::words::{Word, inverted, resized, sign};
use crate::{Facts, Node, Op, Sort, Term, Terms, limits};
use rustc_hash::FxHashMap;
use std::ops::Range;
use stepcheck_protocol::{Budget, Stop};

#[derive(Default)]
pub struct Blaster {
    pub circuit: Circuit,
    /// The variables and the reads of array variables, in the order met.
    pub inputs: Vec<Term>,
    /// Whether to leave value ranges unused.
    pub plain: bool,
    words: FxHashMap<Term, Range<u32>>,
    wires: Vec<Wire>,
}

impl Blaster {
    pub fn word(&self, term: Term) -> Option<&[Wire]> {
        self.words.get(&term).map(|range| &self.wires[range.start as usize..range.end as usize])
    }

    /// The wire of a Boolean term.
    pub fn blast(&mut self, terms: &Terms, root: Term, budget: &Budget) -> Result<Wire, Stop> {
        // Beside each term is the one that its gates are put down to.
        let mut pending = vec![(root, root)];
        let (given, mut charged) = (terms.count(), self.circuit.gates.len() + self.words.len());
        while let Some(&(term, origin)) = pending.last() {
            if self.words.contains_key(&term) {
                pending.pop();
                continue;
            }
            let node = terms.node(term);
            if node.sort == Sort::Int {
                return Err(Stop::Integers);
            }
            self.circuit.origin = origin;
            match self.attempt(terms, term, &node) {
                Ok(word) => self.record(terms, term, word),
                Err(missing) => {
                    pending.push((missing, if missing.index() < given { missing } else { origin }))
                }
            }
            let size = self.circuit.gates.len() + self.words.len();
            if size > charged + 16 * limits::GATES_PER_WORK_UNIT {
                budget.spend_conflicts(((size - charged) / limits::GATES_PER_WORK_UNIT) as u64)?;
                charged = size;
                if size.max(self.wires.len() / 8) > limits::GATES || terms.count() > limits::TERMS {
                    return Err(Stop::Size);
                }
            }
        }
        Ok(self.wires[self.words[&root].start as usize])
    }

    fn record(&mut self, terms: &Terms, term: Term, mut word: Word) {
        let width = terms.width(term) as usize;
        word.resize(width, sign(&word));
        if !self.plain && Facts::cover(terms.sort(term)) {
            let facts = terms.facts(term);
            let varying = 64 - (facts.umin ^ facts.umax).leading_zeros() as usize;
            for (bit, wire) in word.iter_mut().enumerate() {
                if bit >= varying {
                    *wire = Wire::FALSE.negate_if(facts.umin >> bit & 1 == 1);
                } else if bit < facts.known_low.into() {
                    *wire = Wire::FALSE.negate_if(facts.low >> bit & 1 == 1);
                }
            }
            word.truncate(self.needed_width(terms, term));
            word.resize(width, sign(&word));
        }
        let start = self.wires.len() as u32;
        self.wires.extend(word);
        self.words.insert(term, start..self.wires.len() as u32);
    }

    /// The width above which the term's bits are copies of its sign.
    fn needed_width(&self, terms: &Terms, term: Term) -> usize {
        (if self.plain { terms.width(term) } else { terms.needed_width(term) }) as usize
    }

    /// The term's word, which may lack copies of its sign; or a term whose word is needed first.
    fn attempt(&mut self, terms: &Terms, term: Term, node: &Node) -> Result<Word, Term> {
        let width = node.sort.width() as usize;
        let [first, second, third] = node.operands;
        let known = |term| self.word(term).map(<[Wire]>::to_vec).ok_or(term);
        match node.op {
            Op::Const(_) => {
                let bits = terms.value(term).map_or(0, |value| value.bits());
                return Ok((0..width)
                    .map(|bit| Wire::FALSE.negate_if(bits >> bit & 1 == 1))
                    .collect());
            }
            Op::Var(_) => return Ok(self.input(term, width)),
            Op::Select if matches!(terms.op(first), Op::Var(_)) => {
                known(second)?;
                return Ok(self.input(term, width));
            }
            Op::Select => return known(read_one_level(terms, first, second)),
            Op::Float(op) => {
                node.args().iter().try_for_each(|&arg| known(arg).map(drop))?;
                return known(crate::float::restate(terms, op, node));
            }
            _ => {}
        }
        let left = known(first)?;
        match (node.op, left[0]) {
            (Op::Ite, Wire::TRUE) => return known(second),
            (Op::Ite, Wire::FALSE) => return known(third),
            (Op::And, Wire::FALSE) | (Op::Or, Wire::TRUE) => return Ok(left),
            _ => {}
        }
        let right = if node.args().len() > 1 { known(second)? } else { Word::new() };
        let otherwise = if node.op == Op::Ite { known(third)? } else { Word::new() };
        let needed = self.needed_width(terms, term);
        let circuit = &mut self.circuit;
        Ok(match node.op {
            Op::Label(_) | Op::SignExtend => left,
            Op::Not | Op::BitNot => inverted(&left),
            Op::And | Op::BitAnd => circuit.bitwise(&left, &right, Circuit::and),
            Op::Or | Op::BitOr => circuit.bitwise(&left, &right, Circuit::or),
            Op::BitXor => circuit.bitwise(&left, &right, Circuit::xor),
            Op::Ite => circuit.choose(left[0], &right[..needed], &otherwise),
            Op::Eq => vec![circuit.equal(&left, &right)],
            Op::Lt | Op::Ult => vec![circuit.less(&left, &right, node.op == Op::Lt)],
            Op::Neg => circuit.negate_if(Wire::TRUE, &left[..needed]),
            Op::Add => circuit.add(&left[..needed], &right, Wire::FALSE).0,
            Op::Sub => circuit.subtract(&left[..needed], &right),
            Op::Mul => circuit.multiply(&left[..needed], &right[..needed]),
            Op::Div => circuit.divide_signed(&left, &right).0,
            Op::Rem => circuit.divide_signed(&left, &right).1,
            Op::Udiv => circuit.divide(&left, &right).0,
            Op::Urem => circuit.divide(&left, &right).1,
            Op::Shl => circuit.shift_left(&left, &right),
            Op::Shr => circuit.shift_right(&left, &right, sign(&left)),
            Op::Ushr => circuit.shift_right(&left, &right, Wire::FALSE),
            Op::AddOverflows => vec![circuit.add_overflows(&left, &right, Wire::FALSE)],
            Op::SubOverflows => vec![circuit.add_overflows(&left, &inverted(&right), Wire::TRUE)],
            Op::MulOverflows => vec![circuit.multiply_overflows(&left, &right)],
            Op::Extract(low) => left[low.into()..][..width].to_vec(),
            Op::Concat => [right, left].concat(),
            Op::ZeroExtend => resized(&left, width, Wire::FALSE),
            op => unreachable!("{op:?} has an operand or a result with no bits"),
        })
    }

    fn input(&mut self, term: Term, width: usize) -> Word {
        self.inputs.push(term);
        (0..width).map(|_| self.circuit.input()).collect()
    }
}

/// A read of an array, in terms of the arrays that it is made from.
fn read_one_level(terms: &Terms, array: Term, index: Term) -> Term {
    let node = terms.node(array);
    let [first, second, third] = node.operands;
    match node.op {
        Op::Fill => first,
        Op::Store => terms.ite(terms.eq(second, index), third, terms.select(first, index)),
        Op::Ite => terms.ite(first, terms.select(second, index), terms.select(third, index)),
        _ => terms.select(first, index),
    }
}
