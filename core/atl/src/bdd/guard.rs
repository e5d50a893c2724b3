//! BDD operations that give up at the deadline or before memory runs out.
//!
//! The library cannot be interrupted, but it asks our operator about every pair of nodes. Once
//! the budget is spent the operator answers "false" to everything, so the operation unwinds at
//! once, and its meaningless result is thrown away.

use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use std::cell::{Cell, RefCell};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

const WORK_BETWEEN_CHECKS: u64 = 1 << 14;

#[derive(Default)]
pub struct Guard {
    deadline: RefCell<Deadline>,
    work: Cell<u64>,
    operation_began: Cell<u64>,
    stop: Cell<Option<Stop>>,
}

impl Guard {
    /// Call it at the start of each slice of work, and of each query.
    pub fn set_deadline(&self, deadline: &Deadline) {
        self.deadline.replace(deadline.clone());
    }

    /// Pairs of nodes visited so far: a deterministic measure of effort.
    pub fn work(&self) -> u64 {
        self.work.get()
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

    /// `operator` is one of the library's `op_function`s.
    pub fn apply(
        &self,
        left: &Bdd,
        right: &Bdd,
        operator: impl Fn(Option<bool>, Option<bool>) -> Option<bool>,
    ) -> Result<Bdd, Stop> {
        self.apply_within(limits::BDD_NODES, left, right, operator)?.ok_or(Stop::OutOfNodes)
    }

    /// Whether `left` lies within `right`. It stops at the first node of a counterexample.
    pub fn implies(&self, left: &Bdd, right: &Bdd) -> Result<bool, Stop> {
        Ok(self
            .apply_within(2, left, right, op_function::and_not)?
            .is_some_and(|rest| rest.is_false()))
    }

    /// As [`Guard::apply`], unless the result has more than `most` nodes.
    pub fn apply_within(
        &self,
        most: usize,
        left: &Bdd,
        right: &Bdd,
        operator: impl Fn(Option<bool>, Option<bool>) -> Option<bool>,
    ) -> Result<Option<Bdd>, Stop> {
        self.run(|| Bdd::binary_op_with_limit(most, left, right, self.metered(operator)))
    }

    /// Joins the operands in a balanced tree, which is cheaper than a fold as every result is
    /// built afresh. `None` if there are none.
    pub fn reduce(
        &self,
        mut operands: Vec<Bdd>,
        operator: impl Fn(Option<bool>, Option<bool>) -> Option<bool> + Copy,
    ) -> Result<Option<Bdd>, Stop> {
        while operands.len() > 1 {
            let join = |pair: &[Bdd]| match pair {
                [left, right] => self.apply(left, right, operator),
                _ => Ok(pair[0].clone()),
            };
            operands = operands.chunks(2).map(join).collect::<Result<_, _>>()?;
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
        let quantified: Vec<bool> = levels.map(quantified).collect();
        self.run(|| super::product::and_exists(self, left, right, &quantified))
    }

    pub fn exists(&self, set: &Bdd, quantified: impl Fn(BddVariable) -> bool) -> Result<Bdd, Stop> {
        self.and_exists(set, set, quantified)
    }

    fn run<T>(&self, operation: impl FnOnce() -> T) -> Result<T, Stop> {
        self.operation_began.set(self.work.get());
        // Even an operation on constants counts, so that no loop can outrun the deadline.
        self.tick();
        let result = operation();
        self.stop.take().map_or(Ok(result), Err)
    }

    fn metered(
        &self,
        operator: impl Fn(Option<bool>, Option<bool>) -> Option<bool>,
    ) -> impl Fn(Option<bool>, Option<bool>) -> Option<bool> {
        move |left, right| {
            if self.tick() { Some(false) } else { operator(left, right) }
        }
    }

    pub(super) fn halt(&self, stop: Stop) {
        self.stop.set(Some(stop));
    }

    /// Counts one unit of work, and says whether the operation must unwind.
    #[inline]
    pub(super) fn tick(&self) -> bool {
        let work = self.work.get() + 1;
        self.work.set(work);
        if work.is_multiple_of(WORK_BETWEEN_CHECKS) {
            self.check();
        }
        self.stop.get().is_some()
    }

    #[cold]
    fn check(&self) {
        if self.work.get() - self.operation_began.get() > limits::OPERATION_WORK {
            self.halt(Stop::OutOfNodes);
        } else if self.deadline.borrow().passed() {
            self.halt(Stop::OutOfTime);
        }
    }
}
