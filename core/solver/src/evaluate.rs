//! The values of terms once their variables have values.

use crate::{Op, Term, Terms, Value, fold};
use rustc_hash::FxHashMap;

/// Values for variables. Whatever it does not mention is zero.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub scalars: FxHashMap<Term, Value>,
    /// The elements of array variables, by variable and index.
    pub elements: FxHashMap<(Term, Value), Value>,
}

/// Evaluates terms under one model, each subterm once, and only the side of an `Ite` that counts.
pub struct Evaluator<'a> {
    terms: &'a Terms,
    model: &'a Model,
    values: FxHashMap<Term, Value>,
}

impl Model {
    pub fn evaluator<'a>(&'a self, terms: &'a Terms) -> Evaluator<'a> {
        Evaluator { terms, model: self, values: FxHashMap::default() }
    }
}

impl Evaluator<'_> {
    pub fn holds(&mut self, term: Term) -> bool {
        self.value(term).is_true()
    }

    /// The value of any term but an array.
    pub fn value(&mut self, root: Term) -> Value {
        // Beside each term is how far down its array a `Select` has looked.
        let mut pending = vec![(root, None)];
        while let Some((term, array)) = pending.last_mut() {
            if self.values.contains_key(term) {
                pending.pop();
                continue;
            }
            match self.attempt(*term, array) {
                Ok(value) => drop(self.values.insert(*term, value)),
                Err(missing) => pending.push((missing, None)),
            }
        }
        self.values[&root].clone()
    }

    fn known(&self, term: Term) -> Result<&Value, Term> {
        self.values.get(&term).ok_or(term)
    }

    /// The value, or an operand whose value is needed first.
    fn attempt(&self, term: Term, array: &mut Option<Term>) -> Result<Value, Term> {
        let node = self.terms.node(term);
        let [first, second, third] = node.operands;
        let or_zero = |value: Option<Value>| value.unwrap_or_else(|| Value::zero(node.sort));
        Ok(match node.op {
            Op::Const(_) => or_zero(self.terms.value(term)),
            Op::Var(_) => or_zero(self.model.scalars.get(&term).cloned()),
            Op::Label(_) => self.known(first)?.clone(),
            Op::Ite => {
                self.known(if self.known(first)?.is_true() { second } else { third })?.clone()
            }
            Op::And if !self.known(first)?.is_true() => Value::Bool(false),
            Op::Or if self.known(first)?.is_true() => Value::Bool(true),
            Op::Select => or_zero(self.element(array.get_or_insert(first), self.known(second)?)?),
            _ => {
                let left = self.known(first)?;
                let right = if node.args().len() > 1 { self.known(second)? } else { left };
                fold::apply(&node, self.terms.width(first), left, right)
            }
        })
    }

    fn element(&self, array: &mut Term, index: &Value) -> Result<Option<Value>, Term> {
        loop {
            let node = self.terms.node(*array);
            let [first, second, third] = node.operands;
            *array = match node.op {
                Op::Fill => return Ok(Some(self.known(first)?.clone())),
                Op::Store if self.known(second)? == index => {
                    return Ok(Some(self.known(third)?.clone()));
                }
                Op::Store | Op::Label(_) => first,
                Op::Ite if self.known(first)?.is_true() => second,
                Op::Ite => third,
                _ => return Ok(self.model.elements.get(&(*array, index.clone())).cloned()),
            };
        }
    }
}
