//! Products, division, bit operations and wrap-around, in terms of linear constraints.
//!
//! With a constant operand each is exact. Otherwise the result is a variable of which only simple
//! truths are told, so that a refutation is sound, and a solution has yet to be checked.

use crate::formula::{Formulas, Interval, Operation};
use crate::{Rational, Sum, Var, limits};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// The values of a bit-vector.
pub fn range(width: u32, signed: bool) -> [Rational; 2] {
    let least = if signed { -&Rational::power_of_two(width - 1) } else { Rational::ZERO };
    let most = &(&least + &Rational::power_of_two(width)) - &Rational::ONE;
    [least, most]
}

impl Formulas {
    /// The variable for `operation`, and whether it is new.
    fn result_of(&mut self, operation: Operation, interval: Interval) -> (Var, bool) {
        if let Some(&var) = self.results.get(&operation) {
            return (var, false);
        }
        let var = self.variable(interval);
        self.variables[var.index()].operation = Some(operation.clone());
        self.results.insert(operation, var);
        (var, true)
    }

    /// The factors of a monomial, in order.
    pub fn factors(&self, mut var: Var) -> Vec<Var> {
        let mut factors = Vec::new();
        while let Some(Operation::Product(rest, last)) = self.variables[var.index()].operation {
            factors.push(last);
            var = rest;
        }
        factors.push(var);
        factors.reverse();
        factors
    }

    fn product_of(&mut self, left: Var, right: Var) -> Var {
        let ends = |var: Var| self.variables[var.index()].interval.clone();
        let interval = match (ends(left), ends(right)) {
            ([Some(a), Some(b)], [Some(c), Some(d)]) => {
                let corners = [&a * &c, &a * &d, &b * &c, &b * &d];
                [corners.iter().min().cloned(), corners.into_iter().max()]
            }
            _ => [None, None],
        };
        let (product, is_new) = self.result_of(Operation::Product(left, right), interval);
        if is_new && left == right {
            self.define_rule(
                product,
                &[],
                &[&Sum::from(product) - &left.into(), &Sum::from(product) + &left.into()],
            );
        }
        product
    }

    /// Multiplies out, so that equal polynomials are equal sums. `None` if that is too long.
    pub fn multiply(&mut self, left: &Sum, right: &Sum) -> Option<Sum> {
        if left.parts().len() * right.parts().len() > limits::MONOMIALS {
            return None;
        }
        let mut result = right.scaled(&left.constant);
        result.add_scaled(&right.constant, &left.plus(-&left.constant));
        for (first, factor) in left.parts() {
            for (second, other_factor) in right.parts() {
                let mut factors = [self.factors(*first), self.factors(*second)].concat();
                if factors.len() > limits::DEGREE {
                    return None;
                }
                factors.sort();
                let monomial =
                    factors.into_iter().reduce(|rest, last| self.product_of(rest, last))?;
                result.add_scaled(&(factor * other_factor), &monomial.into());
            }
        }
        Some(result)
    }

    /// The quotient by a positive constant, rounded down.
    pub fn floor_divide(&mut self, dividend: &Sum, divisor: &Rational) -> Sum {
        let exact = dividend.scaled(&(&Rational::ONE / divisor));
        if exact.parts().iter().all(|part| part.1.is_integer()) {
            return exact.plus(&exact.constant.floor() - &exact.constant);
        }
        let interval = self.interval(&exact).map(|end| end.map(|end| end.floor()));
        if let [Some(least), Some(most)] = &interval
            && least == most
        {
            return least.clone().into();
        }
        if let Some(&quotient) = self.quotients.get(&exact) {
            return quotient.into();
        }
        let quotient = self.variable([None, None]);
        let remainder = dividend - &Sum::from(quotient).scaled(divisor);
        self.define_rule(quotient, &[], &[(-&remainder).plus(divisor.clone()).plus(-1), remainder]);
        self.variables[quotient.index()].interval = interval;
        self.variables[quotient.index()].is_confined = false;
        self.quotients.insert(exact, quotient);
        quotient.into()
    }

    fn low_bits(&mut self, value: &Sum, count: u32) -> Sum {
        let modulus = Rational::power_of_two(count);
        value - &self.floor_divide(value, &modulus).scaled(&modulus)
    }

    /// The value of a bit-vector that is congruent to `value`.
    pub fn wrap(&mut self, value: &Sum, width: u32, signed: bool) -> Sum {
        let (modulus, [least, most]) = (Rational::power_of_two(width), range(width, signed));
        let above_least = value.plus(-&least);
        let turns = self.interval(&above_least).map(|end| end.map(|end| (&end / &modulus).floor()));
        let mut cases = Vec::new();
        match turns {
            [Some(first), Some(last)] if first == last => return value.plus(-&(&first * &modulus)),
            [Some(mut turn), Some(last)] if &last - &turn < limits::WRAP_CASES.into() => {
                while turn <= last {
                    let wrapped = value.plus(-&(&turn * &modulus));
                    let fits = [wrapped.plus(-&least), (-&wrapped).plus(most.clone())]
                        .map(|gap| self.non_negative(&gap));
                    cases.push((self.all(fits), wrapped));
                    turn = &turn + &Rational::ONE;
                }
            }
            _ => {
                // The usual case is set apart, so that it is tried first and stays simple.
                let fits = [above_least.clone(), (-value).plus(most.clone())]
                    .map(|gap| self.non_negative(&gap));
                let fits = self.all(fits);
                cases.push((fits, value.clone()));
                cases.push((!fits, self.low_bits(&above_least, width).plus(least.clone())));
            }
        }
        self.by_cases([Some(least), Some(most)], &cases)
    }

    /// C's quotient and remainder. For a divisor of zero they are 0 and the dividend.
    pub fn divide(&mut self, dividend: &Sum, divisor: &Sum) -> [Sum; 2] {
        if divisor.as_constant().is_some_and(Rational::is_zero) {
            return [Sum::default(), dividend.clone()];
        }
        let size = match self.interval(dividend) {
            [Some(least), Some(most)] => Some(least.abs().max(most.abs())),
            _ => None,
        };
        let quotient = self.variable([size.as_ref().map(|size| -size), size]);
        let mut ends = self.interval(dividend);
        ends = [
            ends[0].take().map(|least| least.min(Rational::ZERO)),
            ends[1].take().map(|most| most.max(Rational::ZERO)),
        ];
        if let Some(constant) = divisor.as_constant() {
            let most = &constant.abs() - &Rational::ONE;
            ends = [
                ends[0].take().max(Some(-&most)),
                Some(ends[1].take().map_or(most.clone(), |end| end.min(most))),
            ];
        }
        let remainder = self.variable(ends);
        let (whole, rest) = (Sum::from(quotient), Sum::from(remainder));
        if let Some(product) = self.multiply(&whole, divisor) {
            let gap = &(dividend - &product) - &rest;
            self.define_rule(remainder, &[], &[-&gap, gap]);
        }
        self.define_rule(remainder, &[divisor.clone(), -divisor], &[whole.clone(), -&whole]);
        for (top_sign, bottom_sign) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let [top, rest] = [dividend, &rest].map(|sum| sum.scaled(&top_sign.into()));
            let bottom = divisor.scaled(&bottom_sign.into());
            let whole = whole.scaled(&(top_sign * bottom_sign).into());
            let mut truths = vec![rest.clone(), (&bottom - &rest).plus(-1)];
            if divisor.as_constant().is_none() {
                truths.extend([whole.clone(), &(&top - &rest) - &whole]);
                let half = &top - &whole.scaled(&2.into());
                self.define_rule(remainder, &[top.clone(), bottom.plus(-2)], &[half]);
                self.define_rule(
                    remainder,
                    &[top.clone(), (&bottom - &top).plus(-1)],
                    &[-&whole, &rest - &top],
                );
                self.define_rule(
                    remainder,
                    &[&top - &bottom, bottom.plus(-1)],
                    &[whole.plus(-1), &(&top - &bottom) - &rest],
                );
            }
            self.define_rule(remainder, &[top, bottom.plus(-1)], &truths);
        }
        // Whoever needs one of the two needs all that is known of both.
        self.variables[quotient.index()].definitions =
            self.variables[remainder.index()].definitions.clone();
        [whole, rest]
    }

    /// In infinite two's complement.
    pub fn bit_and(&mut self, left: &Sum, right: &Sum) -> Sum {
        for (value, mask) in [(left, right), (right, left)] {
            if let Some(masked) =
                mask.as_constant().and_then(|mask| self.masked(value, &mask.to_integer()))
            {
                return masked;
            }
        }
        let interval = match (self.interval(left), self.interval(right)) {
            ([Some(a), Some(b)], [Some(c), Some(d)]) => {
                let least = if a.is_negative() && c.is_negative() {
                    &a.min(c) * &2.into()
                } else {
                    Rational::ZERO
                };
                [Some(least), Some(b.max(d))]
            }
            _ => [None, None],
        };
        let (var, is_new) = self.result_of(
            Operation::BitAnd(left.min(right).clone(), left.max(right).clone()),
            interval,
        );
        let result = Sum::from(var);
        if is_new {
            // `x | y` is `x + y - (x & y)`, and is negative just if one of the two is.
            let or = &(left + right) - &result;
            let negative = |sum: &Sum| (-sum).plus(-1);
            for (one, other) in [(left, right), (right, left)] {
                self.define_rule(var, std::slice::from_ref(one), &[result.clone(), one - &result]);
                self.define_rule(var, &[negative(one)], &[negative(&or), other - &result]);
            }
            let gap = left - right;
            self.define_rule(var, &[gap.clone(), -&gap], &[&result - left]);
        }
        result
    }

    /// `value & mask`, as a sum over the mask's runs of ones, if they are few.
    fn masked(&mut self, value: &Sum, mask: &BigInt) -> Option<Sum> {
        let changes: Vec<_> = (0..=mask.bits())
            .filter(|&bit| mask.bit(bit) != (bit > 0 && mask.bit(bit - 1)))
            .collect();
        if changes.len() > limits::MASK_EDGES {
            return None;
        }
        let mut result = if mask.is_negative() { value.clone() } else { Sum::default() };
        for bit in changes {
            let low = self.low_bits(value, bit as u32);
            result = if mask.bit(bit) { &result - &low } else { &result + &low };
        }
        let ends = (!mask.is_negative()).then(|| [Some(Rational::ZERO), Some(mask.into())]);
        Some(match ends {
            Some(ends) => self.by_cases(ends, &[(crate::formula::Formula::TRUE, result)]),
            None => result,
        })
    }

    /// `2 ** exponent`; 1 if that is negative.
    pub fn power_of_two(&mut self, exponent: &Sum) -> Sum {
        if let Some(power) = exponent.as_constant().and_then(power_of) {
            return power.into();
        }
        let (var, is_new) =
            self.result_of(Operation::PowerOfTwo(exponent.clone()), [Some(Rational::ONE), None]);
        if is_new {
            self.define_rule(var, &[exponent.plus(-1)], &[Sum::from(var).plus(-2)]);
        }
        var.into()
    }
}

/// `None` if it is too large to follow.
pub fn power_of(exponent: &Rational) -> Option<Rational> {
    let exponent = exponent.max(&Rational::ZERO).to_integer().to_u32()?;
    (u64::from(exponent) < limits::NUMBER_BITS).then(|| Rational::power_of_two(exponent))
}
