//! A run of a transition system on concrete values.

use crate::{Edge, LocationId, Place, System, limits};
use stepcheck_solver::{Evaluator, Model, Op, Sort, Term, Terms, Value};

#[derive(Clone)]
pub struct Run<'s> {
    system: &'s System,
    pub at: LocationId,
    /// The values of the location's variables; during a step, of its inputs too.
    pub values: Model,
}

/// An array as changes to an array variable, or to one of zeros.
struct Changes {
    base: Option<Term>,
    /// The latest first.
    stores: Vec<(Value, Value)>,
}

impl<'s> Run<'s> {
    pub fn new(system: &'s System) -> Self {
        Self { system, at: LocationId::START, values: Model::default() }
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        self.values.evaluator(self.system.terms())
    }

    /// Sets the inputs of the next step. Those not given keep their last value, or are zero.
    pub fn choose(&mut self, choices: &Model) {
        let inputs = &self.system[self.at].inputs;
        for input in inputs {
            self.values
                .scalars
                .extend(choices.scalars.get(input).map(|value| (*input, value.clone())));
        }
        let elements = choices.elements.iter().filter(|((array, _), _)| inputs.contains(array));
        self.values.elements.extend(elements.map(|(key, value)| (key.clone(), value.clone())));
    }

    /// The edge that the chosen inputs lead along; `None` if the run ends here.
    pub fn next_edge(&self) -> Option<&'s Edge> {
        let (system, mut values) = (self.system, self.evaluator());
        let mut edges = system[self.at]
            .edges
            .iter()
            .filter(|edge| !matches!(system[edge.to].place, Place::Return(_)));
        edges
            .find(|edge| values.holds(edge.guard))
            .filter(|_| values.holds(system.is_exact(self.at)))
    }

    /// Fails, and stays where it is, if a value has grown too large to follow.
    pub fn follow(&mut self, edge: &Edge) -> Option<()> {
        let (terms, mut values) = (self.system.terms(), self.evaluator());
        let (mut scalars, mut arrays) = (Vec::new(), Vec::new());
        for (var, &update) in self.system[edge.to]
            .vars
            .iter()
            .zip(&edge.updates)
            .filter(|(var, update)| var.term != **update)
        {
            if matches!(terms.sort(update), Sort::Array { .. }) {
                arrays.push((var.term, changes(terms, update, &mut values)?));
            } else {
                let value = values.value(update);
                if matches!(&value, Value::Int(integer) if integer.bits() > limits::VALUE_BITS) {
                    return None;
                }
                scalars.push((var.term, value));
            }
        }
        let elements = &mut self.values.elements;
        let mut written = Vec::new();
        for (array, changes) in &arrays {
            if changes.base != Some(*array) {
                let copied = elements.iter().filter(|((base, _), _)| Some(*base) == changes.base);
                written.extend(
                    copied.map(|((_, index), value)| ((*array, index.clone()), value.clone())),
                );
            }
            written.extend(
                changes
                    .stores
                    .iter()
                    .rev()
                    .map(|(index, value)| ((*array, index.clone()), value.clone())),
            );
        }
        for (array, _) in arrays.iter().filter(|(array, changes)| changes.base != Some(*array)) {
            elements.retain(|(owner, _), _| owner != array);
        }
        elements.extend(written);
        self.values.scalars.extend(scalars);
        self.at = edge.to;
        Some(())
    }
}

fn changes(terms: &Terms, mut array: Term, values: &mut Evaluator) -> Option<Changes> {
    let mut stores = Vec::new();
    loop {
        let node = terms.node(array);
        let [first, second, third] = node.operands;
        array = match node.op {
            Op::Store => {
                stores.push((values.value(second), values.value(third)));
                first
            }
            Op::Ite if values.holds(first) => second,
            Op::Ite => third,
            Op::Fill => {
                return (values.value(first) == Value::zero(terms.sort(first)))
                    .then_some(Changes { base: None, stores });
            }
            _ => return Some(Changes { base: Some(array), stores }),
        };
    }
}
