//! Work is counted in units, so that a run gives the same answer on every machine.

use std::cell::Cell;
use std::rc::Rc;
use stepcheck_protocol::Deadline;

/// How many units pass between two looks at the clock.
const UNITS_PER_LOOK: u64 = 2_000;

/// An allowance of work; a unit is roughly one operation on a row of a tableau. Clones and
/// portions draw on the same account.
#[derive(Clone, Debug)]
pub struct Effort {
    account: Rc<Account>,
    limit: u64,
}

#[derive(Debug)]
struct Account {
    spent: Cell<u64>,
    late: Cell<bool>,
    deadline: Deadline,
}

/// The allowance is used up, or the deadline has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

impl Effort {
    pub fn new(units: u64, deadline: Deadline) -> Self {
        let account = Account { spent: Cell::new(0), late: Cell::new(deadline.passed()), deadline };
        Self { account: Rc::new(account), limit: units }
    }

    /// At most `units` of what is left.
    pub fn portion(&self, units: u64) -> Self {
        let limit = self.limit.min(self.spent().saturating_add(units));
        Self { account: self.account.clone(), limit }
    }

    /// A new allowance, with the same deadline.
    pub fn afresh(&self, units: u64) -> Self {
        Self::new(units, self.account.deadline.clone())
    }

    pub fn spent(&self) -> u64 {
        self.account.spent.get()
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent())
    }

    pub fn deadline(&self) -> &Deadline {
        &self.account.deadline
    }

    pub fn spend(&self, units: usize) -> Result<(), Exhausted> {
        let before = self.spent();
        let after = before + units as u64;
        self.account.spent.set(after);
        if before / UNITS_PER_LOOK != after / UNITS_PER_LOOK && self.account.deadline.passed() {
            self.account.late.set(true);
        }
        if after > self.limit || self.account.late.get() { Err(Exhausted) } else { Ok(()) }
    }
}
