//! Boolean combinations of linear constraints over the integers.
//!
//! Whatever is not linear is a variable of its own, tied to its operands by a *definition*: a
//! formula that some value of the variable always satisfies, and so may always be assumed.

use crate::{Rational, Sum, Var, limits};
use rustc_hash::FxHashMap;
use std::ops::Not;

/// A node, negated if the lowest bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula(u32);

impl Formula {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Free(u32),
    /// A primitive form is at least a whole number.
    AtLeast(Sum, Rational),
    All(Vec<Formula>),
}

/// The least and the greatest value, where there is one.
pub type Interval = [Option<Rational>; 2];

/// What a variable means, where its definition says less than that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Product(Var, Var),
    BitAnd(Sum, Sum),
    PowerOfTwo(Sum),
}

pub struct Variable {
    pub interval: Interval,
    /// The interval is a constraint, rather than a consequence of the definition.
    pub is_confined: bool,
    pub definitions: Vec<Formula>,
    pub operation: Option<Operation>,
}

pub struct Formulas {
    pub nodes: Vec<Node>,
    pub variables: Vec<Variable>,
    known: FxHashMap<Node, Formula>,
    /// The variables that choose among constants, and among how many.
    tables: FxHashMap<Var, u32>,
    pub(crate) results: FxHashMap<Operation, Var>,
    /// By the exact quotient that each rounds down.
    pub(crate) quotients: FxHashMap<Sum, Var>,
}

impl Default for Formulas {
    fn default() -> Self {
        let nodes = vec![Node::All(Vec::new())];
        Self {
            nodes,
            variables: Vec::new(),
            known: FxHashMap::default(),
            tables: FxHashMap::default(),
            results: FxHashMap::default(),
            quotients: FxHashMap::default(),
        }
    }
}

impl Formulas {
    fn intern(&mut self, node: Node) -> Formula {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Formula(2 * (self.nodes.len() as u32 - 1))
        })
    }

    pub fn free(&mut self) -> Formula {
        self.intern(Node::Free(self.nodes.len() as u32))
    }

    /// A variable that may take any value in the interval.
    pub fn variable(&mut self, interval: Interval) -> Var {
        self.variables.push(Variable {
            interval,
            is_confined: true,
            definitions: Vec::new(),
            operation: None,
        });
        Var(self.variables.len() as u32 - 1)
    }

    pub fn define(&mut self, var: Var, definition: Formula) {
        self.variables[var.index()].definitions.push(definition);
    }

    /// Defines that `conclusions` are non-negative whenever `premises` are.
    pub fn define_rule(&mut self, var: Var, premises: &[Sum], conclusions: &[Sum]) {
        let [premise, conclusion] = [premises, conclusions].map(|sums| {
            let atoms: Vec<_> = sums.iter().map(|sum| self.non_negative(sum)).collect();
            self.all(atoms)
        });
        let rule = self.any([!premise, conclusion]);
        self.define(var, rule);
    }

    /// An end that has grown too large is dropped, or products of products would square it again.
    pub fn interval(&self, sum: &Sum) -> Interval {
        [0, 1].map(|side| {
            sum.parts()
                .iter()
                .try_fold(sum.constant.clone(), |total, (var, factor)| {
                    let end = &self.variables[var.index()].interval
                        [side ^ usize::from(factor.is_negative())];
                    Some(&total + &(factor * end.as_ref()?))
                })
                .filter(|end| end.bits() < limits::NUMBER_BITS)
        })
    }

    pub fn non_negative(&mut self, sum: &Sum) -> Formula {
        if let Some(constant) = sum.as_constant() {
            return Formula::TRUE.negated_if(constant.is_negative());
        }
        match self.interval(sum) {
            [Some(least), _] if !least.is_negative() => return Formula::TRUE,
            [_, Some(most)] if most.is_negative() => return Formula::FALSE,
            _ => {}
        }
        let (scale, form) = sum.primitive();
        let bound = -&(&sum.constant / &scale);
        if scale.is_positive() {
            self.intern(Node::AtLeast(form, bound.ceil()))
        } else {
            !self.intern(Node::AtLeast(form, &bound.floor() + &Rational::ONE))
        }
    }

    pub fn less(&mut self, left: &Sum, right: &Sum) -> Formula {
        !self.non_negative(&(left - right))
    }

    pub fn equal(&mut self, left: &Sum, right: &Sum) -> Formula {
        let sides = [!self.less(left, right), !self.less(right, left)];
        self.all(sides)
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut parts: Vec<_> = parts.into_iter().filter(|&part| part != Formula::TRUE).collect();
        parts.sort();
        parts.dedup();
        match parts[..] {
            [] => Formula::TRUE,
            [only] | [only @ Formula::FALSE, ..] => only,
            _ if parts.windows(2).any(|pair| pair[0] == !pair[1]) => Formula::FALSE,
            _ => self.intern(Node::All(parts)),
        }
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        !self.all(parts.into_iter().map(Not::not))
    }

    pub fn either(&mut self, condition: Formula, then: Formula, otherwise: Formula) -> Formula {
        let cases = [self.all([condition, then]), self.all([!condition, otherwise])];
        self.any(cases)
    }

    /// `condition ? then : otherwise`.
    pub fn choose(&mut self, condition: Formula, then: &Sum, otherwise: &Sum) -> Sum {
        if condition == Formula::TRUE || then == otherwise {
            return then.clone();
        }
        if condition == Formula::FALSE {
            return otherwise.clone();
        }
        // In `c ? n - 1 : n - 2` the choice is only among constants, so its range says a lot.
        let shared = then.parts().iter().filter(|part| otherwise.parts().contains(part));
        let shared: Sum = shared.cloned().collect();
        if !shared.parts().is_empty() {
            return &shared + &self.choose(condition, &(then - &shared), &(otherwise - &shared));
        }
        let ([low, high], [other_low, other_high]) =
            (self.interval(then), self.interval(otherwise));
        let least = low.zip(other_low).map(|(left, right)| left.min(right));
        let most = high.zip(other_high).map(|(left, right)| left.max(right));
        let entries = self
            .entries(then)
            .zip(self.entries(otherwise))
            .map(|(left, right)| left.saturating_add(right));
        // Of a long table, such as a large `switch` makes, only the range is told.
        let choice: Sum = match entries.is_some_and(|entries| entries > limits::TABLE_ENTRIES) {
            true => self.variable([least, most]).into(),
            false => self.by_cases(
                [least, most],
                &[(condition, then.clone()), (!condition, otherwise.clone())],
            ),
        };
        self.tables.extend(choice.vars().zip(entries));
        choice
    }

    /// Among how many constants a sum chooses, if that is all it does.
    fn entries(&self, sum: &Sum) -> Option<u32> {
        match sum.parts() {
            [] => Some(1),
            [(var, _)] => self.tables.get(var).copied(),
            _ => None,
        }
    }

    /// The value of whichever case holds. Exactly one does, and its value is in the interval.
    pub fn by_cases(&mut self, interval: Interval, cases: &[(Formula, Sum)]) -> Sum {
        let var = self.variable([None, None]);
        let mut options = Vec::new();
        for (condition, value) in cases {
            let takes = self.equal(&var.into(), value);
            options.push(self.all([*condition, takes]));
        }
        let definitions = vec![self.any(options)];
        self.variables[var.index()] =
            Variable { interval, is_confined: false, definitions, operation: None };
        var.into()
    }
}

impl Operation {
    pub fn operands(&self) -> Vec<Var> {
        match self {
            Self::Product(left, right) => vec![*left, *right],
            Self::BitAnd(left, right) => left.vars().chain(right.vars()).collect(),
            Self::PowerOfTwo(exponent) => exponent.vars().collect(),
        }
    }
}
