//! Where a run is.

use crate::ir::{BlockId, FunctionId, Site};

/// The instruction that runs next. An `index` past the block's instructions is its exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub function: FunctionId,
    pub block: BlockId,
    pub index: usize,
    pub site: Site,
}

/// What a machine is for, which decides how its code is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Can stop at every instruction.
    Check,
    /// As `Check`, and knows which bytes belong to pointers.
    Audit,
    /// Runs as fast as it can.
    Run,
    /// Counts statements, and knows what is uninitialised.
    Watch,
}
