//! The parts of the instructions that read and write.

use super::{ExprId, Scalar, VarId};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct ScanItem {
    pub conversion: Conversion,
    /// The most bytes to read.
    pub width: Option<u32>,
    /// `None` for white space, literals and `%*d`. Memory has been checked for one element;
    /// text that overruns its object is a [`CheckKind::Library`] fault of the `Scan` itself.
    pub target: Option<Place>,
    /// It takes whole lines until one holds its value and nothing else, as `get_int` does. Such an
    /// item is the only one of its `Scan`, and its target is a plain variable.
    pub is_line: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Skips any white space, and never fails.
    Space,
    /// Must match the next byte.
    Literal(u8),
    /// `%d`, `%u`, `%x`, `%o`, or `%i` (radix 0), stored as `ty`.
    Int { radix: u8, ty: Scalar },
    /// `%f` and its kin, stored as `ty`.
    Float { ty: Scalar },
    /// `%c`: `width` bytes (one by default) with no terminator.
    Chars,
    /// `%s`
    Word,
    /// `%[...]`, with whether each byte belongs.
    Set(Rc<[bool; 256]>),
    /// `%n`, which does not count towards the result.
    Count { ty: Scalar },
}

impl Conversion {
    /// `None` for text, which is stored byte by byte.
    pub fn stored_type(&self) -> Option<Scalar> {
        match *self {
            Self::Int { ty, .. } | Self::Float { ty } | Self::Count { ty } => Some(ty),
            _ => None,
        }
    }
}

/// `scanf("%d", &n)` does not count as taking the address of `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Var(VarId),
    Memory(ExprId),
}

/// What the library rests on, where C cannot say it. [`super::Effects`] states what each does.
/// A stream is a small number cast to `FILE *`, and `list` is a `va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum HostFn {
    /// `(stream, format, list)`
    Print,
    /// `(stream, byte)`
    Put,
    /// `(stream or null for all)`
    Flush,
    /// `(buffer, size, format, list)`
    Format,
    /// `(stream, format, list)`
    Scan,
    /// `(text, format, list)`
    ScanText,
    /// `(stream)`
    Get,
    /// `(stream, byte)`
    Unget,
    /// `(stream)`, for `feof`
    AtEnd,
    /// `(stream)`, for `ferror`
    HasFailed,
    /// `(stream)`, for `clearerr`
    Clear,
    /// `(name)`: whether the run has already settled if that file exists
    Knows,
    /// `(name, mode, 1 if the file was there before the run, plus 2 if it cannot be written)`
    Open,
    /// `(name, mode, whether the file was there before the run, stream)`
    Reopen,
    /// `(stream, offset, whence)`, giving the new position
    Seek,
    /// `(stream)`
    Tell,
    /// `(stream)`
    Close,
    /// `(name, new name or null to remove the file, whether it was there before the run)`
    Rename,
    /// `(command)`, for `system`
    Command,
    /// `(seed)`, for `srand`
    Seed,
    /// `(microseconds)`
    Sleep,
    /// `(errno)`, giving what `errno` is after the instruction before
    Error,
    /// `(buffer)`, of a read that has failed. The rest of its object is not to be reported as unset.
    Excuse,
    /// `()`. The real library may go on in more ways than ours: in another locale, say.
    Loose,
    /// `()`. What follows is not what a real run does, as when a `long double` is computed with
    /// the precision of `double`. A replay gives up.
    Approximate,
    /// `()`. Anything may happen from here on, so no proof stands.
    Unmodelled,
}
