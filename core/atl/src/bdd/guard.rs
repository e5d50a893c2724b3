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
        self.run(|| {
            Bdd::binary_op_with_limit(limits::BDD_NODES, left, right, self.metered(operator))
        })
    }

    /// The relational product: ∃ quantified. left ∧ right.
    pub fn and_exists(
        &self,
        left: &Bdd,
        right: &Bdd,
        quantified: impl Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        let (and, or) = (self.metered(op_function::and), self.metered(op_function::or));
        self.run(|| Some(Bdd::binary_op_nested(left, right, quantified, and, or)))
    }

    pub fn exists(&self, set: &Bdd, quantified: impl Fn(BddVariable) -> bool) -> Result<Bdd, Stop> {
        self.and_exists(set, set, quantified)
    }

    fn run(&self, operation: impl FnOnce() -> Option<Bdd>) -> Result<Bdd, Stop> {
        self.operation_began.set(self.work.get());
        // Even an operation on constants counts, so that no loop can outrun the deadline.
        self.tick();
        let result = operation().filter(|bdd| bdd.size() <= limits::BDD_NODES);
        self.stop.take().map_or(result.ok_or(Stop::OutOfNodes), Err)
    }

    fn metered(
        &self,
        operator: impl Fn(Option<bool>, Option<bool>) -> Option<bool>,
    ) -> impl Fn(Option<bool>, Option<bool>) -> Option<bool> {
        move |left, right| {
            self.tick();
            if self.stop.get().is_some() { Some(false) } else { operator(left, right) }
        }
    }

    #[inline]
    fn tick(&self) {
        let work = self.work.get() + 1;
        self.work.set(work);
        if work.is_multiple_of(WORK_BETWEEN_CHECKS) {
            self.check();
        }
    }

    #[cold]
    fn check(&self) {
        if self.work.get() - self.operation_began.get() > limits::OPERATION_WORK {
            self.stop.set(Some(Stop::OutOfNodes));
        } else if self.deadline.borrow().passed() {
            self.stop.set(Some(Stop::OutOfTime));
        }
    }
}
