//! Translates the solver's terms into formulas over the integers.
//!
//! A bit-vector becomes any integer that is congruent to it, so that sums and products cost
//! nothing. It is wrapped into its range only where that matters: to be compared, divided or
//! widened. What has no translation, such as a float, becomes an arbitrary value.

use crate::formula::{Formula, Formulas};
use crate::operations::range;
use crate::{Rational, Sum, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_solver::{Op, Sort, Term, Terms, Value};

pub struct Lowering<'t> {
    pub terms: &'t Terms,
    pub formulas: Formulas,
    pub truths: FxHashMap<Term, Formula>,
    pub numbers: FxHashMap<Term, Sum>,
    /// Every read of an array variable.
    pub reads: Vec<Term>,
    views: FxHashMap<(Term, bool), Sum>,
    divisions: FxHashMap<(Sum, Sum), [Sum; 2]>,
    /// Variables that are first read as unsigned, and are best kept that way.
    unsigned: FxHashSet<Term>,
}

impl<'t> Lowering<'t> {
    pub fn new(terms: &'t Terms) -> Self {
        let (truths, numbers, views, divisions, unsigned) = Default::default();
        Self {
            terms,
            formulas: Formulas::default(),
            truths,
            numbers,
            reads: Vec::new(),
            views,
            divisions,
            unsigned,
        }
    }

    pub fn truth(&mut self, term: Term) -> Formula {
        self.lower(term);
        self.truths[&term]
    }

    pub fn number(&mut self, term: Term) -> Sum {
        self.lower(term);
        self.numbers[&term].clone()
    }

    fn is_done(&self, term: Term) -> bool {
        self.truths.contains_key(&term) || self.numbers.contains_key(&term)
    }

    fn lower(&mut self, root: Term) {
        let terms = self.terms;
        let is_array = |term| matches!(terms.sort(term), Sort::Array { .. });
        let mut pending = vec![root];
        while let Some(term) = pending.pop() {
            if self.is_done(term) {
                continue;
            }
            let node = terms.node(term);
            let reads_unsigned =
                [Op::UnsignedToInt, Op::ZeroExtend, Op::Ult, Op::Udiv, Op::Urem, Op::Ushr];
            if reads_unsigned.contains(&node.op) {
                self.unsigned.extend(node.args());
            }
            let alias = match node.op {
                Op::Label(_) => Some(node.operands[0]),
                Op::Select => self.read_through(node.operands[0], node.operands[1]),
                _ => None,
            };
            let needs = if alias.is_some() { alias.as_slice() } else { node.args() };
            let missing: Vec<_> = needs
                .iter()
                .rev()
                .filter(|&&need| !is_array(need) && !self.is_done(need))
                .collect();
            if !missing.is_empty() {
                pending.push(term);
                pending.extend(missing);
            } else if node.sort == Sort::Bool {
                let truth = match alias {
                    Some(alias) => self.truths[&alias],
                    None => self.lower_truth(term),
                };
                self.truths.insert(term, truth);
            } else {
                let number = alias
                    .map(|alias| self.numbers[&alias].clone())
                    .or_else(|| self.lower_number(term));
                let number = number.filter(|sum| {
                    let constant = (node.sort != Sort::Int).then_some(&sum.constant);
                    sum.parts()
                        .iter()
                        .map(|part| &part.1)
                        .chain(constant)
                        .all(|number| number.bits() < limits::NUMBER_BITS)
                });
                let number = number.unwrap_or_else(|| self.arbitrary(term));
                self.numbers.insert(term, number);
            }
        }
    }

    pub fn arbitrary(&mut self, term: Term) -> Sum {
        let interval = match self.terms.sort(term) {
            Sort::Bits(width) => range(width.into(), !self.unsigned.contains(&term)).map(Some),
            _ => [None, None],
        };
        self.formulas.variable(interval).into()
    }

    /// The number that a term stands for, read as signed or not.
    fn view(&mut self, term: Term, signed: bool) -> Sum {
        let (number, width) = (&self.numbers[&term], self.terms.width(term));
        if width == 0 {
            return number.clone();
        }
        self.views
            .entry((term, signed))
            .or_insert_with(|| self.formulas.wrap(number, width, signed))
            .clone()
    }

    pub fn equal(&mut self, left: Term, right: Term) -> Formula {
        let (gap, width) = (&self.numbers[&left] - &self.numbers[&right], self.terms.width(left));
        // Centring the range on zero makes the gap between two values of one type wrap least.
        let fits =
            self.formulas.interval(&gap).iter().all(|end| {
                end.as_ref().is_some_and(|end| end.abs() < Rational::power_of_two(width))
            });
        let gap = if width == 0 || fits { gap } else { self.formulas.wrap(&gap, width, true) };
        self.formulas.equal(&gap, &Sum::default())
    }

    fn lower_truth(&mut self, term: Term) -> Formula {
        let node = self.terms.node(term);
        let [first, second, third] = node.operands;
        let truth = |term| self.truths[&term];
        match node.op {
            Op::Const(_) => Formula::FALSE.negated_if(term == Term::TRUE),
            Op::Not => !truth(first),
            Op::And => self.formulas.all([truth(first), truth(second)]),
            Op::Or => self.formulas.any([truth(first), truth(second)]),
            Op::Ite => self.formulas.either(truth(first), truth(second), truth(third)),
            Op::Eq if self.terms.sort(first) == Sort::Bool => {
                self.formulas.either(truth(first), truth(second), !truth(second))
            }
            Op::Eq => self.equal(first, second),
            Op::Lt | Op::Ult => {
                let [left, right] = [first, second].map(|side| self.view(side, node.op == Op::Lt));
                self.formulas.less(&left, &right)
            }
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows
                if self.terms.width(first) > 0 =>
            {
                let [left, right] = [first, second].map(|side| self.view(side, true));
                let exact = match node.op {
                    Op::AddOverflows => Some(&left + &right),
                    Op::SubOverflows => Some(&left - &right),
                    _ => self.formulas.multiply(&left, &right),
                };
                let Some(exact) = exact else { return self.formulas.free() };
                let [least, most] = range(self.terms.width(first), true).map(Sum::from);
                let outside =
                    [self.formulas.less(&exact, &least), self.formulas.less(&most, &exact)];
                self.formulas.any(outside)
            }
            Op::Select => {
                self.reads.push(term);
                self.formulas.free()
            }
            _ => self.formulas.free(),
        }
    }

    fn lower_number(&mut self, term: Term) -> Option<Sum> {
        let node = self.terms.node(term);
        let ([first, second, third], width) = (node.operands, node.sort.width());
        // A value that has been wrapped already is smaller to go on from.
        let number = |term| {
            let plain = &self.numbers[&term];
            let wrapped = [true, false].iter().find_map(|&signed| self.views.get(&(term, signed)));
            wrapped.filter(|_| plain.parts().len() > 1).unwrap_or(plain).clone()
        };
        Some(match node.op {
            Op::Const(_) => Rational::from(&self.terms.value(term)?.integer(width, true)).into(),
            Op::Ite => {
                let (then, otherwise) = (number(second), number(third));
                self.formulas.choose(self.truths[&first], &then, &otherwise)
            }
            Op::Neg => -&number(first),
            Op::BitNot => (-&number(first)).plus(-1),
            Op::Add => &number(first) + &number(second),
            Op::Sub => &number(first) - &number(second),
            Op::Mul => {
                let (left, right) = (number(first), number(second));
                self.formulas.multiply(&left, &right)?
            }
            Op::IntToBits | Op::Extract(0) => number(first),
            Op::Extract(low) => {
                let whole = number(first);
                self.formulas.floor_divide(&whole, &Rational::power_of_two(low.into()))
            }
            Op::Concat => {
                let high = number(first).scaled(&Rational::power_of_two(self.terms.width(second)));
                &high + &self.view(second, false)
            }
            Op::ZeroExtend | Op::UnsignedToInt => self.view(first, false),
            Op::SignExtend | Op::SignedToInt => self.view(first, true),
            Op::Div | Op::Rem | Op::Udiv | Op::Urem => self.lower_division(node.op, first, second),
            Op::BitAnd | Op::BitOr | Op::BitXor => {
                let signed = !self.is_natural(first)
                    || !(self.is_natural(second) || self.terms.is_const(second));
                let [left, right] = [first, second].map(|side| self.view(side, signed));
                let both = self.formulas.bit_and(&left, &right);
                match node.op {
                    Op::BitAnd => both,
                    Op::BitOr => &(&left + &right) - &both,
                    _ => &(&left + &right) - &both.scaled(&2.into()),
                }
            }
            Op::Shl | Op::Shr | Op::Ushr => self.lower_shift(node.op, first, second)?,
            Op::Select if matches!(self.terms.op(first), Op::Var(_)) => self.lower_read(term),
            _ => return None,
        })
    }

    fn is_natural(&self, term: Term) -> bool {
        self.formulas.interval(&self.numbers[&term])[0]
            .as_ref()
            .is_some_and(|least| !least.is_negative())
    }

    fn divide(&mut self, dividend: Sum, divisor: Sum) -> [Sum; 2] {
        let divide = |(dividend, divisor): &(Sum, Sum)| self.formulas.divide(dividend, divisor);
        self.divisions.entry((dividend, divisor)).or_insert_with_key(divide).clone()
    }

    fn lower_division(&mut self, op: Op, first: Term, second: Term) -> Sum {
        let [dividend, divisor] =
            [first, second].map(|side| self.view(side, matches!(op, Op::Div | Op::Rem)));
        let [quotient, remainder] = self.divide(dividend.clone(), divisor.clone());
        if matches!(op, Op::Rem | Op::Urem) {
            return remainder;
        }
        let by_zero = self.formulas.equal(&divisor, &Sum::default());
        if self.terms.width(first) == 0 || by_zero == Formula::FALSE {
            return quotient;
        }
        let is_natural = self.formulas.non_negative(&dividend);
        let instead = self.formulas.choose(is_natural, &(-1).into(), &1.into());
        self.formulas.choose(by_zero, &instead, &quotient)
    }

    fn lower_shift(&mut self, op: Op, first: Term, second: Term) -> Option<Sum> {
        let (count, width) = (self.view(second, false), self.terms.width(first));
        // On a bit-vector, shifting by more than the width does as shifting by the width.
        let count = match count.as_constant() {
            Some(constant) if width > 0 => constant.clone().min(i64::from(width).into()).into(),
            _ => count,
        };
        let power = self.formulas.power_of_two(&count);
        if op == Op::Shl {
            let value = self.numbers[&first].clone();
            return self.formulas.multiply(&value, &power);
        }
        let value = self.view(first, op == Op::Shr);
        if let Some(power) = power.as_constant() {
            return Some(self.formulas.floor_divide(&value, power));
        }
        let [quotient, remainder] = self.divide(value, power);
        let is_exact_or_natural = self.formulas.non_negative(&remainder);
        Some(self.formulas.choose(is_exact_or_natural, &quotient, &quotient.plus(-1)))
    }
}

/// The value of sort `sort` that is congruent to `number`.
pub fn to_value(number: &Rational, sort: Sort) -> Value {
    let integer = Value::Int(number.to_integer());
    match sort {
        Sort::Bits(width) => Value::Bits(integer.bits() & stepcheck_solver::mask(width.into())),
        _ => integer,
    }
}
