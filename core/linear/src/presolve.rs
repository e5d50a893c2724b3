//! Simplifies a conjunction of integer constraints before the simplex sees it.
//!
//! Constraints on the same form are merged and rounded to whole bounds. Bounds that meet make an
//! equation, which is solved for one variable and substituted everywhere. An equation with no
//! coefficient of 1 is first shrunk by a change of variable, as in Euclid's algorithm. This is
//! what sees that an even number is never odd, which branching alone never would.

use crate::{Rational, Sum, Var};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use stepcheck_protocol::{Budget, Stop};

/// The given constraints from which a derived one follows, as a set of their numbers.
#[derive(Clone, Debug, Default)]
pub struct Reasons(SmallVec<[u64; 2]>);

impl Reasons {
    pub fn only(number: usize) -> Self {
        let mut words = smallvec::smallvec![0; number / 64 + 1];
        words[number / 64] = 1 << (number % 64);
        Self(words)
    }

    pub fn include(&mut self, other: &Self) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both.include(other);
        both
    }
}

/// `sum >= 0`.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub sum: Sum,
    pub reasons: Reasons,
}

/// The lower and the upper bound of a form.
pub type Range = [Option<(Rational, Reasons)>; 2];

/// An equivalent conjunction with no equations left.
#[derive(Default)]
pub struct Presolved {
    pub ranges: BTreeMap<Sum, Range>,
    /// In order: a value mentions only variables that are solved later, or never.
    pub solved: Vec<(Var, Sum)>,
    /// Forms whose bounds have met.
    equations: Vec<Sum>,
}

impl Presolved {
    /// Fails with the reasons for a contradiction.
    pub fn new(constraints: &[Constraint], budget: &Budget) -> Result<Result<Self, Reasons>, Stop> {
        let mut system = Self::default();
        budget.spend(2 * constraints.len())?;
        for constraint in constraints {
            if let Err(reasons) = system.add(&constraint.sum, &constraint.reasons) {
                return Ok(Err(reasons));
            }
        }
        while let Some(form) = system.equations.pop() {
            budget.spend(4 + system.ranges.len() / 4)?;
            if let Err(reasons) = system.eliminate(&form) {
                return Ok(Err(reasons));
            }
        }
        Ok(Ok(system))
    }

    fn add(&mut self, sum: &Sum, reasons: &Reasons) -> Result<(), Reasons> {
        if let Some(constant) = sum.as_constant() {
            return if constant.is_negative() { Err(reasons.clone()) } else { Ok(()) };
        }
        let (scale, form) = sum.primitive();
        let bound = -&(&sum.constant / &scale);
        let mut range: Range = [None, None];
        range[usize::from(scale.is_negative())] = Some((bound, reasons.clone()));
        self.narrow(form, range)
    }

    fn narrow(&mut self, form: Sum, [lower, upper]: Range) -> Result<(), Reasons> {
        let mut entry = match self.ranges.entry(form) {
            std::collections::btree_map::Entry::Occupied(entry) => entry,
            vacant => vacant.insert_entry([None, None]),
        };
        let range = entry.get_mut();
        if let Some((bound, reasons)) = lower
            && range[0].as_ref().is_none_or(|old| old.0 < bound)
        {
            range[0] = Some((bound.ceil(), reasons));
        }
        if let Some((bound, reasons)) = upper
            && range[1].as_ref().is_none_or(|old| old.0 > bound)
        {
            range[1] = Some((bound.floor(), reasons));
        }
        match range {
            [Some(lower), Some(upper)] if lower.0 > upper.0 => return Err(lower.1.union(&upper.1)),
            [Some(lower), Some(upper)] if lower.0 == upper.0 => {
                self.equations.push(entry.key().clone())
            }
            _ => {}
        }
        Ok(())
    }

    fn eliminate(&mut self, form: &Sum) -> Result<(), Reasons> {
        let Some([Some(lower), Some(upper)]) = self.ranges.get(form) else { return Ok(()) };
        let equation = form.plus(-&lower.0);
        // Among equals the latest variable goes, as it is the one defined by the others.
        let (var, least) =
            form.parts().iter().rev().min_by_key(|part| part.1.abs()).expect("a form has parts");
        let (value, reasons) = if least.is_unit() {
            (equation.solved_for(*var), lower.1.union(&upper.1))
        } else {
            // `var` now names `var + q1*x1 + ...`, which leaves only remainders as coefficients.
            let quotient = |(other, coefficient): &(Var, Rational)| {
                (*other, if other == var { Rational::ONE } else { -&(coefficient / least).round() })
            };
            (form.parts().iter().map(quotient).collect(), Reasons::default())
        };
        let affected: Vec<_> =
            self.ranges.extract_if(.., |form, _| form.coefficient(*var).is_some()).collect();
        for (mut sum, [lower, upper]) in affected {
            sum.substitute(*var, &value);
            if let Some((bound, own)) = lower {
                self.add(&sum.plus(-&bound), &own.union(&reasons))?;
            }
            if let Some((bound, own)) = upper {
                self.add(&(-&sum).plus(bound), &own.union(&reasons))?;
            }
        }
        self.solved.push((*var, value));
        Ok(())
    }

    /// `sum` over the variables that remain.
    pub fn rewrite(&self, sum: &Sum) -> Sum {
        let mut sum = sum.clone();
        for (var, value) in &self.solved {
            sum.substitute(*var, value);
        }
        sum
    }

    pub fn constraints(&self) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        for (form, [lower, upper]) in &self.ranges {
            let lower = lower.iter().map(|(bound, reasons)| (form.plus(-bound), reasons));
            let upper = upper.iter().map(|(bound, reasons)| ((-form).plus(bound.clone()), reasons));
            constraints.extend(
                lower
                    .chain(upper)
                    .map(|(sum, reasons)| Constraint { sum, reasons: reasons.clone() }),
            );
        }
        constraints
    }
}
