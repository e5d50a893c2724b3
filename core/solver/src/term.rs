//! What a term is made of.

/// The widest bit-vector.
pub const MAX_WIDTH: u32 = 128;

/// A term of some [`crate::Terms`]. Equal ids mean equal terms, and operands have smaller ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(crate) u32);

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    /// A bit-vector of this width. A float is its 32 or 64 IEEE bits.
    Bits(u8),
    /// An unbounded integer.
    Int,
    Array {
        index: Scalar,
        element: Scalar,
    },
}

/// The sorts that index and fill arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Bits(u8),
    Int,
}

impl Sort {
    pub fn bits(width: u32) -> Self {
        debug_assert!((1..=MAX_WIDTH).contains(&width));
        Self::Bits(width as u8)
    }

    /// Arrays do not nest.
    pub fn array(index: Self, element: Self) -> Self {
        let scalar = |sort| match sort {
            Self::Bool => Scalar::Bool,
            Self::Bits(width) => Scalar::Bits(width),
            Self::Int => Scalar::Int,
            Self::Array { .. } => unreachable!("arrays do not nest"),
        };
        Self::Array { index: scalar(index), element: scalar(element) }
    }

    /// How many bits a value takes: 1 for a Boolean, 0 for an integer or an array.
    pub fn width(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Bits(width) => width.into(),
            Self::Int | Self::Array { .. } => 0,
        }
    }
}

impl From<Scalar> for Sort {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool,
            Scalar::Bits(width) => Self::Bits(width),
            Scalar::Int => Self::Int,
        }
    }
}

/// Operators. Those of arithmetic serve both bit-vectors, which wrap around, and integers, which
/// count as signed and have infinite two's complement. On bit-vectors they mean what they mean in
/// SMT-LIB; on integers `x / 0` is 0 and `x % 0` is `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Read it with [`crate::Terms::value`].
    Const(u32),
    Var(u32),
    /// Equal to its operand, but opaque to rewriting, so that it can be shown under a name.
    Label(u32),
    Not,
    And,
    Or,
    Ite,
    /// On any sort but arrays.
    Eq,
    /// Signed `<`. There is no `<=`: it is `Not(Lt)` with the operands swapped.
    Lt,
    Ult,
    Neg,
    Add,
    Sub,
    Mul,
    /// Signed, truncating towards zero.
    Div,
    Rem,
    Udiv,
    Urem,
    BitNot,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    /// Signed `>>`, which floors.
    Shr,
    Ushr,
    /// The signed result does not fit the width.
    AddOverflows,
    SubOverflows,
    MulOverflows,
    /// As many bits as the sort has, from this one upwards.
    Extract(u8),
    /// High part, then low part.
    Concat,
    ZeroExtend,
    SignExtend,
    /// The integer that a bit-vector stands for.
    SignedToInt,
    UnsignedToInt,
    /// An integer's low bits.
    IntToBits,
    Float(FloatOp),
    /// An array with its operand at every index.
    Fill,
    Select,
    Store,
}

/// IEEE 754 on 32 and 64 bits, rounding to nearest even. Every NaN made is the positive quiet one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatOp {
    Add,
    Mul,
    Div,
    Eq,
    Lt,
    /// To the other precision.
    Resize,
    FromSigned,
    FromUnsigned,
    /// Truncates to a signed bit-vector; the least value if that does not fit, as on x86-64.
    ToSigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub sort: Sort,
    arity: u8,
    /// Padded with [`Term::FALSE`], so that it can be destructured whatever the operator.
    pub operands: [Term; 3],
}

impl Node {
    pub(crate) fn new(op: Op, sort: Sort, args: &[Term]) -> Self {
        let operand = |position: usize| args.get(position).copied().unwrap_or(Term::FALSE);
        Self { op, sort, arity: args.len() as u8, operands: [operand(0), operand(1), operand(2)] }
    }

    pub fn args(&self) -> &[Term] {
        &self.operands[..self.arity.into()]
    }
}
