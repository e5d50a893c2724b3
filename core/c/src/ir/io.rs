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

/// What the library's `<stdio.h>` rests on. A stream is a small number cast to `FILE *`, and
/// `list` is a `va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum HostFn {
    /// `(stream, format, list)`
    Print,
    /// `(stream, byte)`
    Put,
    /// `(seed)`, for `srand`
    Seed,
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
    /// `(stream)`
    AtEnd,
    /// `(name, mode, stream to reuse or null)`
    Open,
    /// `(stream, offset, whence)`, giving the new position
    Seek,
    /// `(stream)`
    Close,
    /// `(name, new name or null to remove the file)`
    Rename,
    /// `()`. What follows computes a `long double` with the precision of `double`, so the run may
    /// part from the real one here. A replay gives up.
    Approximate,
}

impl HostFn {
    /// Whether an analysis may treat it as doing nothing but return an arbitrary value.
    pub fn is_output(self) -> bool {
        matches!(self, Self::Print | Self::Put | Self::Seed | Self::Close)
    }
}
