//! How much work an engine may yet do.
//!
//! Work is counted in units, not in seconds, so that a run gives the same answer on every machine.
//! A unit is roughly one operation on a row of a simplex tableau.

use crate::Deadline;
use std::cell::Cell;
use std::rc::Rc;

/// How many units pass between two looks at the clock.
const UNITS_PER_LOOK: u64 = 2_000;

/// An allowance of work. Clones and portions draw on the same account.
///
/// ```
/// use stepcheck_protocol::{Budget, Deadline, Stop};
///
/// let budget = Budget::new(100, Deadline::never());
/// assert_eq!(budget.portion(10).spend(30), Err(Stop::Work));
/// assert_eq!(budget.left(), 70);
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    account: Rc<Account>,
    limit: u64,
}

#[derive(Debug)]
struct Account {
    spent: Cell<u64>,
    is_late: Cell<bool>,
    deadline: Deadline,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Work,
    Deadline,
    Size,
    /// A question for the bit-blaster is about unbounded integers, which have no bits.
    Integers,
}

impl Budget {
    /// The units that one conflict of the SAT solver costs, or a few hundred gates: some 50 µs.
    pub const CONFLICT: u64 = 150;

    pub fn new(units: u64, deadline: Deadline) -> Self {
        let is_late = Cell::new(deadline.passed());
        Self { account: Rc::new(Account { spent: Cell::new(0), is_late, deadline }), limit: units }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX, Deadline::never())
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

    pub fn spend(&self, units: usize) -> Result<(), Stop> {
        self.charge(units as u64)
    }

    /// The SAT solver pays afterwards, and in lumps. A lump takes no more than is left, so that a
    /// portion cannot use up the budget that it is a part of.
    pub fn spend_conflicts(&self, count: u64) -> Result<(), Stop> {
        self.charge((count * Self::CONFLICT).min(self.left().saturating_add(1)))
    }

    fn charge(&self, units: u64) -> Result<(), Stop> {
        let (before, account) = (self.spent(), &*self.account);
        let after = before + units;
        account.spent.set(after);
        account.deadline.count(units);
        if before / UNITS_PER_LOOK != after / UNITS_PER_LOOK && account.deadline.passed() {
            account.is_late.set(true);
        }
        if account.is_late.get() {
            return Err(Stop::Deadline);
        }
        if after > self.limit { Err(Stop::Work) } else { Ok(()) }
    }
}
