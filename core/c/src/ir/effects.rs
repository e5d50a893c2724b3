//! What each instruction does besides giving a result, stated once.
//!
//! The library is C, so a function's effects are those of the instructions that it runs. The
//! slicer, the points-to analysis, the abstraction and `symex` all read them here.

use super::{HostFn, InstrKind, Origin, Region};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// It may read, or write, what its pointer operands lead to.
    pub reads_memory: bool,
    pub writes_memory: bool,
    /// It may change what later reads of a stream or a file find.
    pub changes_streams: bool,
    /// It may leave more to be read than there was, so that finite input is no longer a bound.
    pub adds_input: bool,
    /// Its result depends on input, or on the world outside the program.
    pub looks_outside: bool,
    pub sets_errno: bool,
    /// What it does is not stated: it may write anything, and need not return.
    pub is_unknown: bool,
}

impl InstrKind {
    pub fn effects(&self) -> Effects {
        use InstrKind::*;
        let none = Effects::default();
        match self {
            Store { .. } | Fill { .. } | Free(_) => Effects { writes_memory: true, ..none },
            Copy { .. } => Effects { reads_memory: true, writes_memory: true, ..none },
            Allocate { region, .. } => Effects { sets_errno: *region == Region::Heap, ..none },
            Scan { .. } => Effects { writes_memory: true, ..HostFn::Get.effects() },
            ReadChar { .. } => HostFn::Get.effects(),
            Print { .. } => Effects { reads_memory: true, sets_errno: true, ..none },
            Host { function, .. } => function.effects(),
            Havoc { origin: Origin::Unknown { may_write, .. }, .. } => {
                Effects { is_unknown: *may_write, sets_errno: true, ..none }
            }
            // Those of a call are the callee's.
            Call { .. } | Assign { .. } | Havoc { .. } | Check { .. } | Assume(_) => none,
            Declare { .. } | Release(_) | Skip => none,
        }
    }
}

impl HostFn {
    pub fn effects(self) -> Effects {
        use HostFn::*;
        let none = Effects::default();
        let asks = Effects { looks_outside: true, sets_errno: true, ..none };
        let takes = Effects { changes_streams: true, ..asks };
        let gives = Effects { adds_input: true, ..takes };
        // `%n` makes even `printf` write.
        let formats = |effects| Effects { reads_memory: true, writes_memory: true, ..effects };
        match self {
            Format | ScanText => formats(Effects { sets_errno: true, ..none }),
            Scan => formats(takes),
            Print => formats(gives),
            // What is flushed was counted as input when it was written.
            Get | Clear | Flush | Close => takes,
            Put | Unget | Seek => gives,
            Rename => Effects { reads_memory: true, ..takes },
            Open | Reopen | Command => Effects { reads_memory: true, ..gives },
            Knows => Effects { reads_memory: true, looks_outside: true, ..none },
            Tell => asks,
            AtEnd | HasFailed | Error | Loose | Approximate => {
                Effects { looks_outside: true, ..none }
            }
            Seed | Sleep | Excuse => none,
            Unmodelled => Effects { is_unknown: true, looks_outside: true, ..none },
        }
    }

    /// Whether its first operand must be an open stream.
    pub fn takes_stream(self) -> bool {
        use HostFn::*;
        matches!(self, Print | Put | Flush | Scan | Get | Unget)
            || matches!(self, AtEnd | HasFailed | Clear | Seek | Tell | Close)
    }
}
