//! What a failed read has to do with a run that never ends.
//!
//! The end of input is how `while (scanf("%d", &x) == 1)` is meant to stop. If the program looks at
//! the result, and reads no more, then whatever goes wrong later does so for ordinary input.

use stepcheck_c::interp::{Machine, Position};
use stepcheck_c::ir::{HostFn, InstrKind, Program};
use stepcheck_protocol::loops::Cause;

/// Watches the interpreter's steps.
#[derive(Default)]
pub struct Reading {
    /// Whether the user's latest instruction throws its result away.
    is_ignoring: bool,
    has_failed: bool,
    /// Whether the only read to fail has met the end of input, and the program has noticed.
    pub has_ended_well: bool,
}

impl Reading {
    /// Takes note of the instruction at `position`, which the machine has just run.
    pub fn note(&mut self, program: &Program, position: Position, machine: &Machine) {
        use InstrKind::*;
        let function = &program[position.function];
        let Some(instr) = function[position.block].instrs.get(position.index) else { return };
        if !function.is_library {
            self.is_ignoring =
                matches!(instr.kind, Scan { result: None, .. } | Call { result: None, .. });
        }
        if matches!(
            instr.kind,
            Scan { .. } | ReadChar { .. } | Host { function: HostFn::Get | HostFn::Scan, .. }
        ) {
            let has_ended = machine.has_met_end_of_input();
            self.has_ended_well = has_ended && !self.has_failed && !self.is_ignoring;
            self.has_failed = has_ended || machine.has_failed_read();
        }
    }
}

/// Why the reads of a loop keep failing, with this much of the input `unread`.
pub fn cause(has_ended: bool, unread: &[u8]) -> Cause {
    match unread.first() {
        _ if has_ended => Cause::EndOfInput,
        Some(&byte) if byte.is_ascii_alphabetic() => Cause::TypedLetter { letter: byte.into() },
        _ => Cause::FailedRead,
    }
}
