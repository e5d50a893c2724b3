//! How a run ends.

use crate::ir::{CheckKind, Site};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{Fault, Limit};

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// By returning from the entry, or by `exit`.
    Exited(i32),
    Aborted,
    /// A check failed. If that check is off, the run ended without a finding.
    Failed(Failure),
    /// An assumption was false.
    Dropped,
    /// The interpreter cannot go on, which says nothing about the program.
    GaveUp(Limit),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: CheckKind,
    /// The instruction that failed; for a leak, the one that allocated the block.
    pub site: Site,
    /// In the user's code: the call, if a library function failed.
    pub span: Span,
    pub fault: Fault,
    pub is_checked: bool,
}

/// Why an operation cannot complete.
pub(super) enum Stop {
    Fault(CheckKind, Fault),
    End(Outcome),
}

impl From<Limit> for Box<Stop> {
    fn from(limit: Limit) -> Self {
        Box::new(Stop::End(Outcome::GaveUp(limit)))
    }
}

pub(super) type Stopping<T> = Result<T, Box<Stop>>;

pub(super) fn fail<T>(kind: CheckKind, fault: Fault) -> Stopping<T> {
    Err(Box::new(Stop::Fault(kind, fault)))
}
