//! The interpreter: `stepcheck run`, and the replayer of every witness.
#![allow(unused_variables)]

use crate::ir::{BlockId, CheckKind, FunctionId, Program, Site, VarId};
use num_bigint::BigInt;
use stepcheck_protocol::{
    IntModel, Span,
    c::{Checks, Fault, Limit, Witness},
};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub ints: IntModel,
    pub checks: Checks,
    pub witness: Witness,
}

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

/// The instruction that runs next. An `index` past the block's instructions is its exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub function: FunctionId,
    pub block: BlockId,
    pub index: usize,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(BigInt),
    Float(f64),
    /// Object 0 is no object.
    Pointer {
        object: u32,
        offset: i64,
    },
}

/// All that decides the rest of a run: if it comes round again, the run never ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot;

#[derive(Clone)]
pub struct Machine;

impl Machine {
    pub fn new(program: &Program, settings: &Settings) -> Self {
        todo!()
    }
    /// Runs one instruction or exit.
    pub fn step(&mut self) -> Option<Outcome> {
        todo!()
    }
    /// Runs at full speed, for about `fuel` jumps and calls.
    pub fn run(&mut self, fuel: u64) -> Option<Outcome> {
        todo!()
    }
    pub fn position(&self) -> Position {
        todo!()
    }
    /// The number of calls in progress: 1 in the entry.
    pub fn depth(&self) -> usize {
        todo!()
    }
    /// A plain variable, static or of the innermost call.
    pub fn value(&self, var: VarId) -> Option<Value> {
        todo!()
    }
    pub fn snapshot(&self) -> Snapshot {
        todo!()
    }
    /// As `snapshot`, less the callers' frames: if it recurs deeper, with no return from the first call in between, the recursion is endless.
    pub fn call_snapshot(&self) -> Snapshot {
        todo!()
    }
    /// Whether a signed operation has wrapped around.
    pub fn has_wrapped(&self) -> bool {
        todo!()
    }
    pub fn input_left(&self) -> usize {
        todo!()
    }
    pub fn output(&self) -> &[u8] {
        todo!()
    }
}
