//! The record of the failures that a run has gone on after.

use super::Failure;
use crate::ir::VarId;

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub failure: Failure,
    /// For an unset value: the variable that holds it, unless it is a result or in a heap block.
    pub variable: Option<VarId>,
    /// How many statements had begun, if the machine counts them.
    pub statement: u64,
}

#[derive(Clone, Default)]
pub(super) struct Slips {
    /// The first of each kind at each place, with the offset if it is in a variable's object.
    pub made: Vec<(Slip, Option<u64>)>,
    /// The address of the byte that was last found to be unset.
    pub unset_byte: Option<u64>,
    /// A function with no body has been handed memory, and may have set any of it.
    pub has_lost_track: bool,
}
