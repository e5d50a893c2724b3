//! Instructions, and the ways out of a block.

use super::{BlockId, CheckKind, ExprId, FunctionId, HostFn, Place, ScanItem, Site, TypeId, VarId};
use std::rc::Rc;
use stepcheck_protocol::{Span, c::World};

#[derive(Clone, Debug)]
pub struct Instr {
    pub kind: InstrKind,
    /// Unique in the program. It names a property, and keys a witness's choices.
    pub site: Site,
    /// In the text that the user typed: code from a macro has the span of the macro's use.
    pub span: Span,
    /// On the first instruction of a statement or condition, the span of the whole.
    pub starts: Option<Span>,
}

/// Every `VarId` that receives a result is a plain variable.
#[derive(Clone, Debug)]
pub enum InstrKind {
    Assign {
        var: VarId,
        value: ExprId,
    },
    /// If `value` is a `Load` of something unset, what it is stored in becomes unset too.
    Store {
        pointer: ExprId,
        value: ExprId,
    },
    /// Gives `var` a fresh arbitrary value of its type.
    Havoc {
        var: VarId,
        origin: Origin,
    },
    /// If `holds` is false the run ends: with a finding if that check is on, else without.
    /// The exceptions are the kinds that [`CheckKind::is_fatal`] excludes, where it goes on.
    Check {
        kind: CheckKind,
        holds: ExprId,
    },
    /// Drops the run unless the condition holds.
    Assume(ExprId),
    /// Gives `var` a new object of `size` bytes, with zero or arbitrary contents. An object that
    /// it still has ends.
    Declare {
        var: VarId,
        size: ExprId,
        zeroed: bool,
    },
    /// Ends `var`'s object, if it has one. Returning ends all of a call's objects with no such instruction.
    Release(VarId),
    /// `malloc`, `calloc` or `alloca`. `element` is a guess at what the block is an array of.
    Allocate {
        result: VarId,
        region: Region,
        size: ExprId,
        zeroed: bool,
        element: Option<TypeId>,
    },
    /// Follows a check of [`super::ExprKind::Freeable`]. Does nothing to null.
    Free(ExprId),
    /// `memmove`, after checks of both ranges.
    Copy {
        to: ExprId,
        from: ExprId,
        size: ExprId,
    },
    /// `memset`, after a check of the range. `byte` is an `unsigned char`.
    Fill {
        to: ExprId,
        byte: ExprId,
        size: ExprId,
    },
    /// A direct call's arguments and result match the function exactly. A call through a pointer
    /// is a `pointer` fault unless it reaches a function with as many parameters.
    Call {
        result: Option<VarId>,
        callee: Callee,
        args: Vec<ExprId>,
    },
    /// `scanf` with a literal format. It stops at the first item that fails; `result` is the number
    /// of targets written, or -1 if input ended before the first.
    Scan {
        result: Option<VarId>,
        items: Vec<ScanItem>,
    },
    /// `getchar`: 0 to 255, or -1 at the end of input.
    ReadChar {
        result: VarId,
    },
    /// `printf`, `puts` and `putchar`. It changes nothing that the program can read, but for
    /// `result`, the number of bytes written.
    Print {
        result: Option<VarId>,
        format: Rc<[u8]>,
        args: Vec<ExprId>,
    },
    /// Any other input or output, and whatever else the library cannot do in C.
    Host {
        result: Option<VarId>,
        function: HostFn,
        args: Vec<ExprId>,
    },
    /// A statement with no effect, such as `break`, kept so that a run can pause on it. Only
    /// present if [`crate::Options::every_statement`] is set.
    Skip,
}

/// Why a value is arbitrary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Uninitialised,
    MissingReturn,
    /// A parameter of the function that the run starts in.
    Parameter,
    /// `__VERIFIER_nondet_int()` and its kin. For a `_Bool`, an `Assume` of its range follows.
    Nondet(Rc<str>),
    /// `rand()`. An `Assume` of its range follows. With no witness, a run has glibc's sequence.
    Rand,
    /// Any other choice of the world's. An `Assume` of its range follows. `name` is that of the
    /// parameter, if it is about one.
    Outside {
        world: World,
        name: Rc<str>,
    },
    /// A function with no body. If `may_write`, it was handed a pointer to writable memory, so
    /// that no proof about a run through here stands.
    Unknown {
        name: Rc<str>,
        may_write: bool,
    },
}

impl Origin {
    /// Who chooses, and the name of the function or parameter, if it is not an input.
    pub fn world(&self) -> Option<(World, &str)> {
        match self {
            Self::Rand => Some((World::Rand, "")),
            Self::Outside { world, name } => Some((*world, name)),
            Self::Unknown { name, .. } => Some((World::Function, name)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// With the `limits` check on, a request for more than [`super::Types::largest_block`] gives null.
    Heap,
    /// Lasts for the whole run and is nobody's to free, like what `getenv` gives.
    Lasting,
    /// Lasts until the function returns.
    Stack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Direct(FunctionId),
    Pointer(ExprId),
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub kind: ExitKind,
    pub site: Site,
    /// For a branch, the condition.
    pub span: Span,
    /// As [`Instr::starts`].
    pub starts: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Jump(BlockId),
    /// `&&`, `||` and `switch` become chains of these.
    Branch {
        condition: ExprId,
        then: BlockId,
        otherwise: BlockId,
    },
    /// Has a value exactly if the function returns one. Leaks are judged when the entry returns.
    Return(Option<ExprId>),
    /// `exit(status)`, or `abort()` with no status.
    Halt(Option<ExprId>),
}

impl ExitKind {
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        let successors = match *self {
            Self::Jump(target) => [Some(target), None],
            Self::Branch { then, otherwise, .. } => [Some(then), Some(otherwise)],
            Self::Return(_) | Self::Halt(_) => [None, None],
        };
        successors.into_iter().flatten()
    }

    pub fn operand(&self) -> Option<ExprId> {
        match *self {
            Self::Jump(_) => None,
            Self::Branch { condition, .. } => Some(condition),
            Self::Return(value) | Self::Halt(value) => value,
        }
    }
}

impl InstrKind {
    /// The expressions that it evaluates.
    pub fn operands(&self) -> Vec<ExprId> {
        use InstrKind::*;
        match self {
            Havoc { .. } | Release(_) | ReadChar { .. } | Skip => Vec::new(),
            Assign { value: only, .. }
            | Check { holds: only, .. }
            | Assume(only)
            | Declare { size: only, .. }
            | Allocate { size: only, .. }
            | Free(only) => vec![*only],
            Store { pointer, value } => vec![*pointer, *value],
            Copy { to, from: source, size } | Fill { to, byte: source, size } => {
                vec![*to, *source, *size]
            }
            Call { callee: Callee::Pointer(target), args, .. } => [&args[..], &[*target]].concat(),
            Call { args, .. } | Print { args, .. } | Host { args, .. } => args.clone(),
            Scan { items, .. } => items
                .iter()
                .filter_map(|item| match item.target? {
                    Place::Memory(pointer) => Some(pointer),
                    Place::Var(_) => None,
                })
                .collect(),
        }
    }

    /// The plain variables that it may write itself, leaving aside what a callee does.
    pub fn written(&self) -> Vec<VarId> {
        use InstrKind::*;
        match self {
            Assign { var, .. }
            | Havoc { var, .. }
            | Allocate { result: var, .. }
            | ReadChar { result: var } => vec![*var],
            Call { result, .. } | Print { result, .. } | Host { result, .. } => {
                result.iter().copied().collect()
            }
            Scan { result, items } => {
                let targets = items.iter().filter_map(|item| match item.target? {
                    Place::Var(var) => Some(var),
                    Place::Memory(_) => None,
                });
                targets.chain(*result).collect()
            }
            _ => Vec::new(),
        }
    }
}
