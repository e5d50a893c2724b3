//! Abstract values for variables: what a term can be, and what a test says about its operands.
//!
//! A bit-vector is evaluated as any integer that is congruent to it. It is wrapped into its range
//! only where that matters: to be compared, divided or widened.

use super::value::Value;
use crate::limits;
use std::cell::Cell;
use std::collections::BTreeMap;
use stepcheck_solver::{Op, Sort, Term, Terms};

/// A variable that is missing may be anything.
#[derive(Clone, Default, PartialEq)]
pub struct Environment(pub BTreeMap<Term, Value>);

/// Terms share their parts, so evaluating one as a tree could take very long.
struct Evaluation<'t> {
    terms: &'t Terms,
    fuel: Cell<u32>,
}

impl Environment {
    /// The values of a term, read as signed or not.
    pub fn view(&self, terms: &Terms, term: Term, signed: bool) -> Value {
        Evaluation { terms, fuel: limits::ABSTRACT_FUEL.into() }.view(self, term, signed)
    }

    /// The part in which a condition comes out as `outcome`; `None` if there is none.
    pub fn assume(self, terms: &Terms, condition: Term, outcome: bool) -> Option<Self> {
        Evaluation { terms, fuel: limits::ABSTRACT_FUEL.into() }.assume(self, condition, outcome)
    }

    /// Combines the values of the variables that both have.
    pub fn zip(&self, other: &Self, combine: impl Fn(Term, Value, Value) -> Value) -> Self {
        Self(
            self.0
                .iter()
                .filter_map(|(&var, &ours)| Some((var, combine(var, ours, *other.0.get(&var)?))))
                .collect(),
        )
    }

    pub fn join(ours: Option<Self>, theirs: Option<Self>) -> Option<Self> {
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => {
                Some(ours.zip(&theirs, |_, ours, theirs| ours.join(theirs)))
            }
            (ours, theirs) => ours.or(theirs),
        }
    }
}

impl Evaluation<'_> {
    fn is_spent(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) == 0
    }

    fn view(&self, known: &Environment, term: Term, signed: bool) -> Value {
        self.value(known, term).wrapped(Value::of_sort(self.terms.sort(term), signed))
    }

    fn value(&self, known: &Environment, term: Term) -> Value {
        let node = self.terms.node(term);
        let [first, second, third] = node.operands;
        let (value, view) =
            (|term| self.value(known, term), |term, signed| self.view(known, term, signed));
        let shift = || {
            self.terms
                .as_signed(second)
                .filter(|count| (0..64).contains(count))
                .map(|count| Value::between(1 << count, 1 << count))
        };
        let found = match node.op {
            _ if self.is_spent() || node.sort.width() > 64 => None,
            Op::Const(_) => self.terms.as_signed(term).map(|number| Value::between(number, number)),
            Op::Var(_) => known.0.get(&term).copied(),
            Op::Neg => Some(value(first).negated()),
            Op::BitNot => Some(value(first).negated().plus(Value::between(-1, -1))),
            Op::Add => Some(value(first).plus(value(second))),
            Op::Sub => Some(value(first).plus(value(second).negated())),
            Op::Mul => Some(value(first).times(value(second))),
            Op::Shl => shift().map(|factor| value(first).times(factor)),
            Op::Div | Op::Udiv => {
                Some(view(first, node.op == Op::Div).over(view(second, node.op == Op::Div)))
            }
            Op::Rem | Op::Urem => {
                Some(view(first, node.op == Op::Rem).remainder(view(second, node.op == Op::Rem)))
            }
            Op::Shr | Op::Ushr => {
                shift().map(|power| view(first, node.op == Op::Shr).shifted_down(power))
            }
            Op::BitAnd => self.terms.as_signed(second).filter(|&mask| mask >= 0).map(|mask| {
                match value(first).is_odd {
                    Some(is_odd) if mask == 1 => Value::between(is_odd.into(), is_odd.into()),
                    is_odd => Value::between(0, mask).with_parity(if mask & 1 == 0 {
                        Some(false)
                    } else {
                        is_odd
                    }),
                }
            }),
            Op::Ite => {
                let arm = |outcome, arm| {
                    Some(self.value(&self.assume(known.clone(), first, outcome)?, arm))
                };
                arm(true, second).into_iter().chain(arm(false, third)).reduce(Value::join)
            }
            Op::IntToBits | Op::Extract(0) => Some(value(first)),
            Op::SignExtend | Op::SignedToInt => Some(view(first, true)),
            Op::ZeroExtend | Op::UnsignedToInt => Some(view(first, false)),
            _ => None,
        };
        found.unwrap_or_default()
    }

    fn assume(&self, known: Environment, condition: Term, outcome: bool) -> Option<Environment> {
        let node = self.terms.node(condition);
        let [first, second, _] = node.operands;
        match node.op {
            Op::Const(_) => (outcome == (condition == Term::TRUE)).then_some(known),
            _ if self.is_spent() => Some(known),
            Op::Not => self.assume(known, first, !outcome),
            Op::And | Op::Or if outcome == (node.op == Op::And) => {
                self.assume(self.assume(known, first, outcome)?, second, outcome)
            }
            Op::And | Op::Or => Environment::join(
                self.assume(known.clone(), first, outcome),
                self.assume(known, second, outcome),
            ),
            Op::Lt | Op::Ult => {
                let (signed, gap) =
                    (node.op == Op::Lt, Value::between(outcome.into(), outcome.into()));
                let (lesser, greater) = if outcome { (first, second) } else { (second, first) };
                let (low, high) = (
                    self.view(&known, lesser, signed).plus(gap).low,
                    self.view(&known, greater, signed).plus(gap.negated()).high,
                );
                let known =
                    self.refine(known, lesser, Value { high, ..Value::default() }, signed)?;
                self.refine(known, greater, Value { low, ..Value::default() }, signed)
            }
            Op::Eq if self.terms.sort(first) != Sort::Bool => {
                let fits = |side| {
                    self.value(&known, side).is_within(Value::of_sort(self.terms.sort(side), true))
                };
                let signed = fits(first) && fits(second)
                    || !self
                        .value(&known, first)
                        .is_within(Value::of_sort(self.terms.sort(first), false));
                let [left, right] = [first, second].map(|side| self.view(&known, side, signed));
                let allowed = |own: Value, other: Value| match other.constant() {
                    _ if outcome => other,
                    Some(only) => Value {
                        low: own.low + i128::from(own.low == only),
                        high: own.high - i128::from(own.high == only),
                        is_odd: None,
                    },
                    None => own,
                };
                let known = self.refine(known, first, allowed(left, right), signed)?;
                let known = self.refine(known, second, allowed(right, left), signed)?;
                // A remainder by two that is not zero is odd.
                let is_by_two = matches!(self.terms.op(first), Op::Rem | Op::Urem | Op::BitAnd)
                    && left.is_within(Value::between(-1, 1));
                match !outcome && is_by_two && right.constant() == Some(0) {
                    true => {
                        self.refine(known, first, Value::default().with_parity(Some(true)), signed)
                    }
                    false => Some(known),
                }
            }
            _ => Some(known),
        }
    }

    /// The part in which `term`, read as signed or not, is among `allowed`.
    fn refine(
        &self,
        mut known: Environment,
        term: Term,
        allowed: Value,
        signed: bool,
    ) -> Option<Environment> {
        let (node, exact) = (self.terms.node(term), self.value(&known, term));
        let ([first, second, _], range) = (node.operands, Value::of_sort(node.sort, signed));
        let left = exact.wrapped(range).meet(allowed)?;
        let parity = Value::default().with_parity(left.is_odd);
        // Once it may have wrapped around, only its parity says anything about its operands.
        let own = if exact.is_within(range) { left } else { parity };
        let operand = |known: &Environment, term| {
            Some(self.value(known, term)).filter(|value| value.is_within(range))
        };
        match node.op {
            _ if self.is_spent() => Some(known),
            Op::Var(_) => {
                known
                    .0
                    .insert(term, if exact == Value::default() { left } else { exact.meet(own)? });
                Some(known)
            }
            Op::Neg if operand(&known, first).is_some() => {
                self.refine(known, first, own.negated(), signed)
            }
            Op::Add | Op::Sub => {
                let Some(ours) = operand(&known, first) else { return Some(known) };
                let theirs = self.value(&known, second);
                let added = |value: Value| if node.op == Op::Add { value } else { value.negated() };
                let known = self.refine(known, first, own.plus(added(theirs).negated()), signed)?;
                match theirs.is_within(range) {
                    true => self.refine(known, second, added(own.plus(ours.negated())), signed),
                    false => Some(known),
                }
            }
            Op::Rem | Op::Urem if self.value(&known, second).is_odd == Some(false) => {
                self.refine(known, first, parity, node.op == Op::Rem)
            }
            Op::BitAnd if self.value(&known, second).is_odd == Some(true) => {
                self.refine(known, first, parity, signed)
            }
            Op::SignExtend | Op::SignedToInt => self.refine(known, first, own, true),
            Op::ZeroExtend | Op::UnsignedToInt => self.refine(known, first, own, false),
            _ => Some(known),
        }
    }
}
