//! The one representation of a C program, read by the interpreter and by both analyses.
//!
//! A function is a control-flow graph of [`Block`]s. Expressions have no side effects and never
//! fault: whatever can go wrong is an explicit [`InstrKind::Check`] ahead of the use. Every
//! conversion is written out and signed arithmetic is never folded, so one program serves both
//! integer models. A scalar whose address is never taken is a plain variable; all else is an
//! object in (object, offset) memory.
//!
//! Only scalars are passed and returned. A struct argument is passed by address and copied by the
//! callee, a struct result is written through a hidden first parameter, and the extra arguments of
//! a variadic call are packed into an object whose address is a hidden last parameter.
//!
//! Everything is reached by indexing: `program[expr]`, `program[var]`, `function[block]`.

mod claims;
mod effects;
mod expr;
mod ids;
mod instr;
mod io;
mod show;
mod types;

pub use claims::{Claims, Invariant, LoopClaims};
pub use effects::Effects;
pub use expr::{BinaryOp, CompareOp, Expr, ExprKind, IntType, MathFn, Scalar, UnaryOp};
pub use ids::{BlockId, ExprId, FunctionId, RecordId, TypeId, VarId};
pub use instr::{Callee, Exit, ExitKind, Instr, InstrKind, Origin, Region};
pub use io::{Conversion, HostFn, Place, ScanItem};
pub use stepcheck_protocol::c::{CheckKind, Site};
pub use types::{Bits, Field, IntKind, Length, Record, Signature, Type, Types};

use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use stepcheck_protocol::{Diagnostic, Span, c::Fault, c::Notice};

macro_rules! tables {
    ($($owner:ident.$table:ident[$id:ident] -> $item:ident),*) => {$(
        impl std::ops::Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

tables!(
    Program.functions[FunctionId] -> Function,
    Program.vars[VarId] -> Var,
    Program.exprs[ExprId] -> Expr,
    Function.blocks[BlockId] -> Block
);

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The user's functions and the library functions that they use. All have bodies.
    pub functions: Vec<Function>,
    /// Where a run starts. It has no parameters: if the user's function has some, this is a
    /// library function that chooses them and calls it.
    pub entry: FunctionId,
    /// The variables of every function, and the static ones.
    pub vars: Vec<Var>,
    /// The variables that last for the whole run, string literals among them.
    pub statics: Vec<Static>,
    /// Checks share operands with the instruction that they guard, so this is a DAG.
    pub exprs: Vec<Expr>,
    pub types: Types,
    /// For showing bytes as text.
    pub encoding: stepcheck_protocol::Encoding,
    /// Every [`Site`] is below this.
    pub site_count: u32,
    pub notices: Vec<Diagnostic<Notice>>,
    pub claims: Claims,
    /// For an access whose index has been checked: the array that it stays within, and its bytes.
    pub bounded: FxHashMap<ExprId, (ExprId, u64)>,
    /// Where the library is to write text that no check keeps within an array member.
    pub open_texts: Vec<ExprId>,
    /// The instructions that make an object whose contents are checked for being unset.
    pub unset_origins: FxHashSet<Site>,
    /// It calls a verifier's `assume` or `nondet`, so its unset variables were taken for inputs.
    pub unset_is_input: bool,
    /// For a strict check: what its failure is, and the plain variable that it is about.
    pub(crate) faults: FxHashMap<Site, (Fault, Option<VarId>)>,
    /// For printing: the offsets that select a member, and those that yield an array.
    pub(crate) members: FxHashMap<ExprId, Rc<str>>,
    pub(crate) arrays: FxHashSet<ExprId>,
    /// For captions: what a statement's whole condition is if this branch, its last, is taken.
    pub(crate) verdicts: FxHashMap<Site, bool>,
    /// For warnings: the type of each operand in the user's text.
    pub(crate) operand_types: Vec<(Span, TypeId)>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Rc<str>,
    /// Always plain variables. One whose address is taken is copied to an object on entry.
    pub params: Vec<VarId>,
    /// Every automatic variable, parameters and temporaries included.
    pub locals: Vec<VarId>,
    pub returns: Option<Scalar>,
    /// Starts at [`Function::ENTRY`], which no edge enters. In source order, all reachable but
    /// those that hold an assertion.
    pub blocks: Vec<Block>,
    /// Outer loops come first. Every cycle of the graph passes through one of their headers.
    pub loops: Vec<Loop>,
    /// Not the user's code: step over it. Its spans are empty, so report the call's.
    pub is_library: bool,
    /// Whether a call through a pointer may reach it.
    pub address_taken: bool,
    /// About how much stack a call takes under gcc, leaving aside arrays of variable length.
    pub frame_bytes: u64,
    pub span: Span,
}

impl Function {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn instructions(&self) -> impl Iterator<Item = &Instr> {
        self.blocks.iter().flat_map(|block| &block.instrs)
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len()).map(BlockId::new)
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub instrs: Vec<Instr>,
    pub exit: Exit,
}

/// A loop of the source. Blocks are numbered so that the edges that go backwards (to the same or
/// a lower id) are exactly those that go round a loop, to its header.
#[derive(Clone, Debug)]
pub struct Loop {
    pub kind: LoopKind,
    /// Where each round starts: the test of a `while` or `for`, else the body.
    pub header: BlockId,
    /// Entered once for each run of the body, which is what `--unwind` counts.
    pub body: BlockId,
    /// The last block that jumps back, here or in an inner loop. The loop lies within `header..=latch`.
    pub latch: BlockId,
    pub span: Span,
    pub condition: Option<Span>,
    pub body_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    While,
    DoWhile,
    For,
    Goto,
}

#[derive(Clone, Debug)]
pub struct Var {
    /// As in the source, so not unique. Temporaries are `tmp1`, `tmp2`, and so on.
    pub name: Rc<str>,
    pub ty: TypeId,
    /// The type of a plain variable. `None` for an object, which only
    /// [`ExprKind::AddressOf`] mentions.
    pub plain: Option<Scalar>,
    /// `None` for a static variable.
    pub owner: Option<FunctionId>,
    /// Made by the front end or the library, rather than named by the user.
    pub is_temporary: bool,
    /// The name in its declaration.
    pub span: Span,
    /// Where the name can be used.
    pub scope: Span,
}

/// The value of a static variable when the run starts: zero, but for `bytes` and `cells`.
#[derive(Clone, Debug, Default)]
pub struct Static {
    pub var: VarId,
    /// The text of a string literal.
    pub bytes: Vec<u8>,
    /// Byte offsets with values, which read no variable and no memory. A plain variable has at
    /// most one.
    pub cells: Vec<(u64, ExprId)>,
    /// Writing to it is an invalid access.
    pub read_only: bool,
    /// Declared `extern` and never defined: it starts with arbitrary contents, which a witness
    /// gives under this site.
    pub arbitrary: Option<Site>,
}

impl Program {
    pub fn instructions(&self) -> impl Iterator<Item = &Instr> {
        self.functions.iter().flat_map(Function::instructions)
    }

    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len()).map(FunctionId::new)
    }

    pub fn literals(&self) -> impl Iterator<Item = &Static> {
        self.statics.iter().filter(|item| self.is_literal(item.var))
    }

    /// A string literal's variable is named by its text.
    pub fn is_literal(&self, var: VarId) -> bool {
        self[var].name.ends_with('"')
    }

    /// Whether memory must know which of its bytes are unset.
    pub fn tracks_unset(&self) -> bool {
        !self.unset_origins.is_empty()
    }

    /// The variable that a pointer points into, if its expression names one.
    pub fn base(&self, pointer: ExprId) -> Option<VarId> {
        match self[pointer].kind {
            ExprKind::AddressOf(var) => Some(var),
            ExprKind::Offset { pointer, .. } => self.base(pointer),
            _ => None,
        }
    }

    /// Whether two pointers plainly point into different objects.
    pub fn are_apart(&self, first: ExprId, second: ExprId) -> bool {
        match [first, second].map(|pointer| self.base(pointer)) {
            [Some(first), Some(second)] => first != second,
            bases => bases.into_iter().flatten().any(|var| self.is_literal(var)),
        }
    }

    /// Calls `visit` on `root` and everything under it, parents first.
    pub fn walk(&self, root: ExprId, visit: &mut impl FnMut(&Expr)) {
        visit(&self[root]);
        self[root].kind.operands().for_each(|operand| self.walk(operand, visit));
    }
}
