//! One door to both decision procedures: arithmetic first, then bit-blasting for what is left.

use crate::algebra::restate_last;
use crate::{Outcome, Search, limits};
use rustc_hash::FxHashMap;
use stepcheck_protocol::Budget;
use stepcheck_solver::{self as bits, MAX_WIDTH, Op, Sort, Term, Terms};

pub struct Decider<'t> {
    terms: &'t Terms,
    pub arithmetic: Search<'t>,
    blaster: Option<bits::Solver>,
    tries_bits_first: bool,
    /// Each term with its integers as bit-vectors that are wide enough; `None` if none are.
    narrowed: FxHashMap<Term, Option<Term>>,
    /// Whether a term has an operation that arithmetic only approximates.
    bitwise: FxHashMap<Term, bool>,
}

impl<'t> Decider<'t> {
    pub fn new(terms: &'t Terms) -> Self {
        Self::observing(terms, &[])
    }

    /// See [`Search::new`].
    pub fn observing(terms: &'t Terms, observed: &[Term]) -> Self {
        let (narrowed, bitwise) = Default::default();
        Self {
            terms,
            arithmetic: Search::new(terms, observed),
            blaster: None,
            tries_bits_first: false,
            narrowed,
            bitwise,
        }
    }

    /// Bit-blasting is the quicker where numbers wrap around, and the solutions are many.
    pub fn bits_first(self, tries_bits_first: bool) -> Self {
        Self { tries_bits_first, ..self }
    }

    pub fn refutes(&mut self, assumptions: &[Term], budget: &Budget) -> bool {
        self.check(assumptions, budget).is_unsat()
    }

    /// Whether all of `assumptions` can hold at once.
    pub fn check(&mut self, assumptions: &[Term], budget: &Budget) -> Outcome {
        if let Some(position) = assumptions.iter().position(|&term| term == Term::FALSE) {
            return Outcome::Unsat(vec![position]);
        }
        if self.tries_bits_first
            && let Some(narrowed) = self.narrow(assumptions)
            && let Some(outcome) =
                self.blast(narrowed, &budget.portion(limits::UNITS_BEFORE_ARITHMETIC))
        {
            return outcome;
        }
        let is_bitwise = self.is_bitwise(assumptions);
        let share =
            if is_bitwise { limits::UNITS_BEFORE_BITS / 10 } else { limits::UNITS_BEFORE_BITS };
        let first = self.arithmetic.check(assumptions, &budget.portion(share));
        let Outcome::Unknown(near_miss) = first else { return first };
        match self.narrow(assumptions) {
            Some(narrowed) => self.blast(narrowed, budget).unwrap_or(Outcome::Unknown(near_miss)),
            None if near_miss.is_none() => self.arithmetic.check(assumptions, budget),
            None => Outcome::Unknown(near_miss),
        }
    }

    fn blast(&mut self, mut assumptions: Vec<Term>, budget: &Budget) -> Option<Outcome> {
        if let Some(restated) = restate_last(self.terms, &assumptions) {
            assumptions.pop();
            assumptions.push(restated);
        }
        let outcome = self.blaster.get_or_insert_default().check(self.terms, &assumptions, budget);
        _ = budget.spend_conflicts(1);
        match outcome {
            bits::Outcome::Sat(model) => Some(Outcome::Sat(model)),
            bits::Outcome::Unsat(core) => Some(Outcome::Unsat(
                (0..assumptions.len()).filter(|&at| core.contains(&assumptions[at])).collect(),
            )),
            bits::Outcome::Unknown(_) => None,
        }
    }

    fn is_bitwise(&mut self, roots: &[Term]) -> bool {
        use Op::*;
        for term in self
            .terms
            .subterms_until(roots.iter().copied(), |term| self.bitwise.contains_key(&term))
        {
            let node = self.terms.node(term);
            let is_own = match node.op {
                Float(_) => true,
                BitAnd | BitOr | BitXor | Shl | Shr | Ushr => {
                    !self.terms.is_const(node.operands[1])
                }
                _ => false,
            };
            self.bitwise.insert(term, is_own || node.args().iter().any(|arg| self.bitwise[arg]));
        }
        roots.iter().any(|root| self.bitwise[root])
    }

    /// The same terms with bit-vectors for their integers. Integers that are computed from
    /// bit-vectors alone are bounded, so nothing is lost. `None` if there are others.
    pub fn narrow(&mut self, roots: &[Term]) -> Option<Vec<Term>> {
        for term in self
            .terms
            .subterms_until(roots.iter().copied(), |term| self.narrowed.contains_key(&term))
        {
            self.narrowed.insert(term, self.narrow_one(term));
        }
        roots.iter().map(|root| self.narrowed[root]).collect()
    }

    fn narrow_one(&self, term: Term) -> Option<Term> {
        let (terms, node) = (self.terms, self.terms.node(term));
        let is_integer = |term| terms.sort(term) == Sort::Int;
        let mut args =
            node.args().iter().map(|arg| self.narrowed[arg]).collect::<Option<Vec<_>>>()?;
        if !is_integer(term) && !node.args().iter().any(|&arg| is_integer(arg)) {
            return Some(if args == node.args() {
                term
            } else {
                terms.apply(node.op, node.sort, &args)
            });
        }
        let widest = args.iter().map(|&arg| terms.width(arg)).max().unwrap_or(0);
        let width = match node.op {
            Op::Const(_) => {
                let value = terms.as_signed(term)?;
                return Some(
                    terms.bits(
                        (129 - (value ^ (value >> 127)).leading_zeros()).max(2),
                        value as u128,
                    ),
                );
            }
            Op::SignedToInt => return Some(args[0]),
            Op::UnsignedToInt => {
                return (widest < MAX_WIDTH).then(|| terms.resize(args[0], widest + 1));
            }
            Op::IntToBits => return Some(terms.convert(args[0], true, node.sort)),
            Op::Eq | Op::Lt | Op::Ite | Op::BitNot | Op::BitAnd | Op::BitOr | Op::BitXor => widest,
            Op::Add | Op::Sub | Op::Neg | Op::Rem => widest + 1,
            Op::Div if terms.as_signed(args[1])? != 0 => widest + 1,
            Op::Mul => terms.width(args[0]) + terms.width(args[1]),
            _ => return None,
        };
        let sort = (width <= MAX_WIDTH).then(|| Sort::bits(width))?;
        for arg in args.iter_mut().filter(|arg| terms.sort(**arg) != Sort::Bool) {
            *arg = terms.convert(*arg, true, sort);
        }
        Some(terms.apply(node.op, if is_integer(term) { sort } else { node.sort }, &args))
    }
}
