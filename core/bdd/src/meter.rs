//! Counts the work of BDD operations, and says when one must stop.

use crate::limits;
use std::cell::{Cell, RefCell};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

#[derive(Default)]
pub struct Meter {
    pub deadline: RefCell<Deadline>,
    /// Pairs of nodes visited so far.
    pub work: Cell<u64>,
    /// The work at which the task in hand is given up.
    pub task_limit: Cell<Option<u64>>,
}

/// The account of one operation. It reports to the meter in batches, since a step must be cheap.
pub struct Operation<'a> {
    meter: &'a Meter,
    limit: u64,
    unreported: Cell<u32>,
    stop: Cell<Option<Stop>>,
}

impl Meter {
    pub fn begin(&self, most_work: u64) -> Operation<'_> {
        let limit = (self.work.get() + most_work).min(self.task_limit.get().unwrap_or(u64::MAX));
        // Even an operation on constants counts, so that no loop can outrun the deadline.
        Operation { meter: self, limit, unreported: Cell::new(1), stop: Cell::new(None) }
    }
}

impl Operation<'_> {
    /// Counts one step. Once it says no, the operation's result means nothing.
    #[inline(always)]
    pub fn may_go_on(&self) -> bool {
        self.unreported.set(self.unreported.get() + 1);
        if self.unreported.get() >= limits::WORK_BETWEEN_CHECKS {
            self.report();
        }
        self.stop.get().is_none()
    }

    pub fn count(&self, steps: usize) {
        self.unreported.set(self.unreported.get() + steps as u32);
    }

    pub fn give_up(&self) {
        self.stop.set(self.stop.get().or(Some(Stop::OutOfNodes)));
    }

    pub fn finish(self) -> Result<(), Stop> {
        self.report();
        self.stop.get().map_or(Ok(()), Err)
    }

    fn report(&self) {
        let (steps, deadline) = (self.unreported.take(), self.meter.deadline.borrow());
        let before = self.meter.work.get();
        let after = before + u64::from(steps);
        self.meter.work.set(after);
        deadline.count(steps.div_ceil(limits::WORK_PER_UNIT).into());
        let checks = |work| work / u64::from(limits::WORK_BETWEEN_CHECKS);
        if after > self.limit {
            self.give_up();
        } else if checks(before) < checks(after) && deadline.passed() {
            self.stop.set(Some(Stop::OutOfTime));
        }
    }
}
