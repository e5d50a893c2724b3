//! Whether what is written to one file may be read back from another.
//!
//! Any two names may mean the same file, so in general it may, and a loop that copies a file need
//! not end. But `fopen(name, "w")` empties its file. If a read succeeds before anything has been
//! written, it is of some other file, and from then on no write adds to what is left to read.
//!
//! The variable `feedback` says what is known, until all files are closed:
//!
//! | value | meaning |
//! |---|---|
//! | 0 | At most one file is open to be read, the others were emptied, and none has been used. |
//! | -1 | And then a read succeeded. |
//! | 1 | Nothing. |

use super::code::{COUNT, Code};
use crate::files::Files;
use stepcheck_c::ir::{CompareOp, ExprId, Site, VarId};

#[derive(Clone, Copy)]
pub struct Copying {
    feedback: VarId,
    /// At least how many files are open, and how many have been opened with "r" since none was.
    open: VarId,
    readers: VarId,
}

impl Copying {
    /// `None` if the program's text leaves nothing to learn.
    pub fn new(files: &Files, code: &mut Code) -> Option<Self> {
        let applies =
            !(files.reopens || files.only_reading.is_empty() || files.emptying.is_empty());
        let names = applies.then_some(["feedback", "open_files", "files_read"])?;
        let [feedback, open, readers] = names.map(|name| code.variable(name, COUNT, None));
        Some(Self { feedback, open, readers })
    }

    fn is(self, code: &mut Code, op: CompareOp) -> ExprId {
        let feedback = code.read(self.feedback);
        code.is(feedback, op, 0)
    }

    fn set_if(self, code: &mut Code, conditions: &[ExprId], value: i32) {
        let (when, value) = (code.all(conditions), code.count(value));
        code.assign_if(when, self.feedback, value);
    }

    /// Notes a read of a file, if it `succeeds`.
    pub fn read(self, code: &mut Code, succeeds: ExprId) {
        let is_fresh = self.is(code, CompareOp::Eq);
        self.set_if(code, &[succeeds, is_fresh], -1);
    }

    /// Notes a write or the like, if it `happens`. Returns whether it may then be read back.
    pub fn write(self, code: &mut Code, happens: ExprId) -> ExprId {
        let may_feed = self.is(code, CompareOp::Ge);
        self.set_if(code, &[happens, may_feed], 1);
        code.all(&[happens, may_feed])
    }

    /// Notes that some file is opened, in any mode.
    pub fn open(self, code: &mut Code) {
        code.increase(self.open, 1);
        self.set_if(code, &[], 1);
    }

    /// Before a call at `site`: whether `feedback` will still be 0 after it, though it opens a file.
    pub fn stays_fresh(self, code: &mut Code, files: &Files, site: Site) -> Option<ExprId> {
        if files.only_reading.contains(&site) {
            code.increase(self.readers, 1);
        } else if !files.emptying.contains(&site) {
            return None;
        }
        let readers = code.read(self.readers);
        let conditions = [self.is(code, CompareOp::Eq), code.is(readers, CompareOp::Le, 1)];
        let stays_fresh = code.all(&conditions);
        Some(code.saved(stays_fresh))
    }

    pub fn refresh(self, code: &mut Code, when: ExprId) {
        self.set_if(code, &[when], 0);
    }

    /// Notes that a stream is closed, which may be a file.
    pub fn close(self, code: &mut Code, is_file: ExprId) {
        let (open, zero) = (code.read(self.open), code.count(0));
        let fewer = code.plus(open, -1);
        code.assign_if(is_file, self.open, fewer);
        let none_is_open = code.is(open, CompareOp::Eq, 0);
        code.assign_if(none_is_open, self.readers, zero);
        self.refresh(code, none_is_open);
    }
}
