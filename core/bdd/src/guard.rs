//! The library's operations, made to give up at the deadline or before memory runs out.
//!
//! The library cannot be interrupted, but it asks our connective about every pair of nodes. Once
//! the work must stop, the connective says "false" to all, and the operation is over at once.

use super::meter::{Meter, Operation};
use super::product::{Tables, relational_product};
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use std::cell::RefCell;
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

/// One of the library's `op_function`s: the result, as far as the known operands decide it.
pub type Connective = fn(Option<bool>, Option<bool>) -> Option<bool>;

#[derive(Default)]
pub struct Guard {
    meter: Meter,
    tables: RefCell<Tables>,
}

impl Guard {
    /// Call it at the start of each slice of work, and of each query.
    pub fn set_deadline(&self, deadline: &Deadline) {
        self.meter.deadline.replace(deadline.clone());
    }

    /// Pairs of nodes visited so far: a deterministic measure of effort.
    pub fn work(&self) -> u64 {
        self.meter.work.get()
    }

    pub fn and(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::and)
    }

    pub fn or(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::or)
    }

    pub fn minus(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::and_not)
    }

    pub fn apply(&self, left: &Bdd, right: &Bdd, connective: Connective) -> Result<Bdd, Stop> {
        self.apply_within(limits::BDD_NODES, left, right, connective)?.ok_or(Stop::OutOfNodes)
    }

    /// Whether `left` lies within `right`. It stops at the first node of a counterexample.
    pub fn implies(&self, left: &Bdd, right: &Bdd) -> Result<bool, Stop> {
        let rest = self.apply_within(2, left, right, op_function::and_not)?;
        Ok(rest.is_some_and(|rest| rest.is_false()))
    }

    /// Whether the two have a member in common.
    pub fn meet(&self, left: &Bdd, right: &Bdd) -> Result<bool, Stop> {
        let common = self.apply_within(2, left, right, op_function::and)?;
        Ok(common.is_none_or(|common| !common.is_false()))
    }

    /// As [`Guard::apply`], unless the result has more than `most_nodes`.
    pub fn apply_within(
        &self,
        most_nodes: usize,
        left: &Bdd,
        right: &Bdd,
        connective: Connective,
    ) -> Result<Option<Bdd>, Stop> {
        let operation = self.meter.begin(limits::LIBRARY_WORK);
        let result = match unchanged_operand(left, right, connective) {
            Some(same) => {
                operation.count(same.size() / limits::COPIES_PER_PAIR);
                (same.size() <= most_nodes).then(|| same.clone())
            }
            None => {
                Bdd::binary_op_with_limit(most_nodes, left, right, metered(connective, &operation))
            }
        };
        operation.finish().map(|()| result)
    }

    /// Joins the operands in a balanced tree, which is cheaper than a fold as every result is
    /// built afresh. `None` if there are none.
    pub fn reduce(
        &self,
        mut operands: Vec<Bdd>,
        connective: Connective,
    ) -> Result<Option<Bdd>, Stop> {
        while operands.len() > 1 {
            let mut rest = operands.into_iter();
            operands = gather(&mut std::iter::from_fn(|| match (rest.next()?, rest.next()) {
                (left, Some(right)) => Some(self.apply(&left, &right, connective)),
                (last, None) => Some(Ok(last)),
            }))?;
        }
        Ok(operands.pop())
    }

    /// The relational product: ∃ quantified. left ∧ right.
    pub fn and_exists(
        &self,
        left: &Bdd,
        right: &Bdd,
        quantified: impl Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        let levels = (0..left.num_vars().into()).map(BddVariable::from_index);
        let quantified = &levels.map(quantified).collect::<Vec<bool>>();
        let operation = self.meter.begin(limits::PRODUCT_WORK);
        let result = relational_product(
            [left, right],
            quantified,
            &mut self.tables.borrow_mut(),
            &operation,
        );
        operation.finish().map(|()| result)
    }

    pub fn exists(&self, set: &Bdd, quantified: impl Fn(BddVariable) -> bool) -> Result<Bdd, Stop> {
        let operation = self.meter.begin(limits::LIBRARY_WORK);
        let [and, or] = [op_function::and, op_function::or].map(|each| metered(each, &operation));
        let result = Bdd::binary_op_nested(set, set, quantified, and, or);
        operation.finish().map(|()| result)
    }

    /// Does a task; `None` if that would take more than about this much work.
    pub fn within<T>(
        &self,
        work: u64,
        task: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.meter.task_limit.set(Some(self.work().saturating_add(work)));
        let result = task();
        let exhausted = self.meter.task_limit.take().is_some_and(|limit| self.work() > limit);
        match result {
            Err(Stop::OutOfNodes) if exhausted => Ok(None),
            result => result.map(Some),
        }
    }
}

/// The operand that is the result, as in `x ∧ 1`, `x ∧ 0` or `x ∨ x`. The library would build it anew.
fn unchanged_operand<'a>(left: &'a Bdd, right: &'a Bdd, connective: Connective) -> Option<&'a Bdd> {
    let is_identity = |of: &dyn Fn(Option<bool>) -> Option<bool>| {
        [Some(false), Some(true)].into_iter().all(|value| of(value) == value)
    };
    match (left.as_bool(), right.as_bool()) {
        (known @ Some(_), _) if connective(known, None) == known => Some(left),
        (_, known @ Some(_)) if connective(None, known) == known => Some(right),
        (_, known @ Some(_)) => is_identity(&|value| connective(value, known)).then_some(left),
        (known @ Some(_), _) => is_identity(&|value| connective(known, value)).then_some(right),
        _ => (left == right && is_identity(&|value| connective(value, value))).then_some(left),
    }
}

fn metered(
    connective: Connective,
    operation: &Operation,
) -> impl Fn(Option<bool>, Option<bool>) -> Option<bool> {
    move |left, right| match connective(left, right) {
        None if !operation.may_go_on() => Some(false),
        decided => decided,
    }
}

/// Collects sets, unless together they are too large to hold.
pub fn gather(sets: &mut dyn Iterator<Item = Result<Bdd, Stop>>) -> Result<Vec<Bdd>, Stop> {
    let mut nodes = 0;
    let mut counted = |set: Bdd| {
        nodes += set.size();
        if nodes > limits::KEPT_NODES { Err(Stop::OutOfNodes) } else { Ok(set) }
    };
    sets.map(|set| set.and_then(&mut counted)).collect()
}
