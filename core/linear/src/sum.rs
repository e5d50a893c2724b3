//! Linear sums: a constant plus multiples of variables.

use crate::Rational;
use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The parts are sorted by variable, and no coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sum {
    parts: Vec<(Var, Rational)>,
    pub constant: Rational,
}

impl Sum {
    pub fn parts(&self) -> &[(Var, Rational)] {
        &self.parts
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.parts.iter().map(|part| part.0)
    }

    pub fn as_constant(&self) -> Option<&Rational> {
        self.parts.is_empty().then_some(&self.constant)
    }

    pub fn coefficient(&self, var: Var) -> Option<&Rational> {
        self.position(var).map(|position| &self.parts[position].1)
    }

    fn position(&self, var: Var) -> Option<usize> {
        self.parts.binary_search_by_key(&var, |part| part.0).ok()
    }

    pub fn remove(&mut self, var: Var) -> Option<Rational> {
        self.position(var).map(|position| self.parts.remove(position).1)
    }

    /// `self += factor * other`.
    pub fn add_scaled(&mut self, factor: &Rational, other: &Self) {
        if factor.is_zero() {
            return;
        }
        self.constant = &self.constant + &(factor * &other.constant);
        if other.parts.is_empty() {
            return;
        }
        let mut merged = Vec::with_capacity(self.parts.len() + other.parts.len());
        let mut own = std::mem::take(&mut self.parts).into_iter().peekable();
        for (var, coefficient) in &other.parts {
            let mut total = factor * coefficient;
            while let Some(part) = own.next_if(|part| part.0 <= *var) {
                match part.0.cmp(var) {
                    Ordering::Equal => total = &total + &part.1,
                    _ => merged.push(part),
                }
            }
            if !total.is_zero() {
                merged.push((*var, total));
            }
        }
        merged.extend(own);
        self.parts = merged;
    }

    pub fn scaled(&self, factor: &Rational) -> Self {
        let parts = if factor.is_zero() { &[] } else { self.parts() };
        let parts = parts.iter().map(|(var, coefficient)| (*var, factor * coefficient)).collect();
        Self { parts, constant: factor * &self.constant }
    }

    pub fn plus(&self, constant: impl Into<Rational>) -> Self {
        Self { parts: self.parts.clone(), constant: &self.constant + &constant.into() }
    }

    /// Replaces `var` by `value`, and says whether it occurred.
    pub fn substitute(&mut self, var: Var, value: &Self) -> bool {
        self.remove(var).map(|coefficient| self.add_scaled(&coefficient, value)).is_some()
    }

    /// What `var` equals if this sum is zero.
    pub fn solved_for(&self, var: Var) -> Self {
        let mut rest = self.clone();
        let coefficient = rest.remove(var).expect("the variable occurs");
        rest.scaled(&-&(&Rational::ONE / &coefficient))
    }

    pub fn value(&self, value_of: impl Fn(Var) -> Rational) -> Rational {
        let add = |total: Rational, (var, coefficient): &(Var, Rational)| {
            &total + &(coefficient * &value_of(*var))
        };
        self.parts.iter().fold(self.constant.clone(), add)
    }

    /// Writes the sum as `scale * form + constant`, where the form has coprime whole coefficients,
    /// the first of them positive. Returns the scale and the form. The sum is not constant.
    pub fn primitive(&self) -> (Rational, Self) {
        let mut scale = self.parts.iter().fold(Rational::ZERO, |common, part| common.gcd(&part.1));
        if self.parts[0].1.is_negative() {
            scale = -&scale;
        }
        let parts =
            self.parts.iter().map(|(var, coefficient)| (*var, coefficient / &scale)).collect();
        (scale, Self { parts, constant: Rational::ZERO })
    }
}

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self { parts: vec![(var, Rational::ONE)], constant: Rational::ZERO }
    }
}

impl From<Rational> for Sum {
    fn from(constant: Rational) -> Self {
        Self { parts: Vec::new(), constant }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Rational::from(constant).into()
    }
}

impl FromIterator<(Var, Rational)> for Sum {
    /// The variables are distinct.
    fn from_iter<Parts: IntoIterator<Item = (Var, Rational)>>(parts: Parts) -> Self {
        let mut parts: Vec<_> = parts.into_iter().filter(|part| !part.1.is_zero()).collect();
        parts.sort_by_key(|part| part.0);
        Self { parts, constant: Rational::ZERO }
    }
}

impl Add for &Sum {
    type Output = Sum;

    fn add(self, other: Self) -> Sum {
        let mut result = self.clone();
        result.add_scaled(&Rational::ONE, other);
        result
    }
}

impl Sub for &Sum {
    type Output = Sum;

    fn sub(self, other: Self) -> Sum {
        let mut result = self.clone();
        result.add_scaled(&Rational::from(-1), other);
        result
    }
}

impl Neg for &Sum {
    type Output = Sum;

    fn neg(self) -> Sum {
        self.scaled(&Rational::from(-1))
    }
}
