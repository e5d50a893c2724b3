//! The counts that stand for a pointer, a cell of memory and a stream.

use super::code::{COUNT, Code};
use super::copying::Copying;
use crate::files::Files;
use crate::pointers::Object;
use stepcheck_c::ir::{ExprId, HostFn, InstrKind, Scalar, VarId};

/// The parts of one value, as expressions of the abstraction.
pub type Parts = Vec<ExprId>;

/// The parts of a pointer. Its object is 0 if it is null or a plain number.
pub const OBJECT: usize = 0;

pub const OFFSET: usize = 1;

pub const SIZE: usize = 2;

/// More than the most links that can be followed from it.
pub const LENGTH: usize = 3;

#[derive(Clone)]
pub struct Cell {
    pub object: Object,
    pub(super) offset: i64,
    pub(super) ty: Scalar,
    pub(super) vars: Vec<VarId>,
}

/// `stdin`, `stdout` and `stderr` are the streams 1 to 3.
pub(super) const STDIN: i32 = 1;

pub(super) const STDERR: i32 = 3;

/// A stream points to no object, so its size is free to say that a read of it fails only at its end.
pub(super) const READABLE: i32 = -1;

pub struct Streams {
    /// At least the bytes left of standard input, and of all open files together.
    pub input_left: VarId,
    pub file_left: VarId,
    /// A stream that is known to have met its end.
    pub(super) ended: VarId,
    /// Not zero once standard input has been closed.
    pub(super) input_closed: VarId,
    pub(super) copying: Option<Copying>,
    pub(super) files: Files,
}

#[derive(Clone, Copy)]
pub struct Stream {
    pub(super) number: ExprId,
    pub(super) mark: ExprId,
}

impl Streams {
    pub fn new(files: Files, code: &mut Code) -> Self {
        let names = ["input_left", "file_left", "ended_file", "input_closed"];
        let [input_left, file_left, ended, input_closed] =
            names.map(|name| code.variable(name, COUNT, None));
        Self {
            input_left,
            file_left,
            ended,
            input_closed,
            copying: Copying::new(&files, code),
            files,
        }
    }

    /// Whether an instruction may add to standard input.
    pub fn may_refill_input(&self, kind: &InstrKind) -> bool {
        use HostFn::{Seek, Unget};
        matches!(kind, InstrKind::Host { function: Unget | Seek, .. })
            || self.files.reopens
                && (kind.effects().adds_input || matches!(kind, InstrKind::Print { .. }))
    }
}
