//! Variables, literals and clauses, and the rule of resolution.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Variable(pub u32);

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Literal(u32);

/// No literal stands in it twice.
pub type Clause = Vec<Literal>;

/// The given clauses come first, and then the learnt ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClauseId(pub u32);

impl Variable {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that is true when the variable has this value.
    pub fn literal(self, value: bool) -> Literal {
        Literal(2 * self.0 + u32::from(!value))
    }
}

impl Literal {
    pub fn variable(self) -> Variable {
        Variable(self.0 / 2)
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table with two entries for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn holds_in(self, model: &[bool]) -> bool {
        model[self.variable().index()] == self.is_positive()
    }

    /// As DIMACS writes it: the variable counted from 1, with a minus sign for negation.
    pub fn to_dimacs(self) -> i64 {
        i64::from(self.variable().0 + 1) * if self.is_positive() { 1 } else { -1 }
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl ClauseId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for ClauseId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "c{}", self.0 + 1)
    }
}

/// From `A ∨ pivot` and `B ∨ ¬pivot` follows `A ∨ B`.
pub fn resolve(left: &[Literal], right: &[Literal], pivot: Variable) -> Clause {
    let added = right.iter().filter(|literal| !left.contains(literal));
    left.iter().chain(added).copied().filter(|literal| literal.variable() != pivot).collect()
}
