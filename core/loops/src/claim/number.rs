//! The numbers that a claim computes with, and C's operators on them.

use stepcheck_c::ir::Scalar;
use stepcheck_solver::{FloatOp, Sort, Term, Terms};

#[derive(Clone, Copy)]
pub enum Number {
    /// An unbounded integer.
    Exact(Term),
    /// A bit-vector, which wraps around.
    Machine { bits: Term, signed: bool },
    /// A float's bits.
    Float(Term),
}

use Number::{Exact, Float, Machine};

impl Number {
    pub fn of(terms: &Terms, term: Term, ty: Scalar) -> Self {
        match terms.sort(term) {
            Sort::Bool => Self::from_truth(terms, term),
            Sort::Int => Exact(term),
            _ if ty.is_float() => Float(term),
            _ => Machine { bits: term, signed: ty.int().is_some_and(|int| int.signed) },
        }
    }

    pub fn from_truth(terms: &Terms, truth: Term) -> Self {
        Exact(terms.ite(truth, terms.int(1), terms.int(0)))
    }

    pub fn from_float(terms: &Terms, value: f64, width: u32) -> Self {
        let bits = if width == 32 { (value as f32).to_bits().into() } else { value.to_bits() };
        Float(terms.bits(width, bits.into()))
    }

    fn term(self) -> Term {
        let (Exact(term) | Machine { bits: term, .. } | Float(term)) = self;
        term
    }

    /// The same kind of number, with another term.
    fn with(self, term: Term) -> Self {
        match self {
            Exact(_) => Exact(term),
            Machine { signed, .. } => Machine { bits: term, signed },
            Float(_) => Float(term),
        }
    }

    /// As an unbounded integer; `None` for a float.
    pub fn integer(self, terms: &Terms) -> Option<Term> {
        match self {
            Exact(term) => Some(term),
            Machine { bits, signed } => Some(terms.convert(bits, signed, Sort::Int)),
            Float(_) => None,
        }
    }

    pub fn truth(self, terms: &Terms) -> Term {
        terms.not(match self {
            Float(bits) => terms.float(FloatOp::Eq, bits, terms.like(bits, 0)),
            _ => terms.is_zero(self.term()),
        })
    }

    pub fn to_machine(self, terms: &Terms, width: u32, signed: bool) -> Self {
        let bits = match self {
            Float(bits) => terms.resize(terms.float_convert(FloatOp::ToSigned, bits, 64), width),
            Machine { bits, signed } => terms.convert(bits, signed, Sort::bits(width)),
            Exact(term) => terms.convert(term, true, Sort::bits(width)),
        };
        Machine { bits, signed }
    }

    pub fn to_float(self, terms: &Terms, width: u32) -> Self {
        let (op, from) = match self {
            Float(bits) if terms.width(bits) == width => return self,
            Float(bits) => (FloatOp::Resize, bits),
            Machine { bits, signed: false } => (FloatOp::FromUnsigned, bits),
            Machine { bits, .. } => (FloatOp::FromSigned, bits),
            Exact(_) => (FloatOp::FromSigned, self.to_machine(terms, 64, true).term()),
        };
        Float(terms.float_convert(op, from, width))
    }

    /// Both as one kind of number: C's usual conversions, where a constant that fits takes the
    /// type of the other side.
    fn alike(terms: &Terms, pair: [Self; 2]) -> [Self; 2] {
        let width = |number: Self| terms.width(number.term());
        let floats = pair.into_iter().filter(|number| matches!(number, Float(_)));
        if let Some(width) = floats.map(width).max() {
            return pair.map(|number| number.to_float(terms, width));
        }
        let fits = |constant, bits| {
            let most = 1 << (terms.width(bits).min(64) - 1);
            terms.as_signed(constant).is_some_and(|value| (-most..2 * most).contains(&value))
        };
        let (width, signed) = match pair {
            [Machine { bits, signed }, Exact(other)] | [Exact(other), Machine { bits, signed }]
                if fits(other, bits) =>
            {
                (terms.width(bits), signed)
            }
            [Machine { .. }, Machine { .. }] => {
                let widest = width(pair[0]).max(width(pair[1]));
                let is_unsigned = |each| matches!(each, Machine { signed: false, .. });
                (widest, !pair.into_iter().any(|each| width(each) == widest && is_unsigned(each)))
            }
            _ => return pair.map(|number| number.integer(terms).map_or(number, Exact)),
        };
        pair.map(|number| number.to_machine(terms, width, signed))
    }

    pub fn choose(terms: &Terms, condition: Term, then: Self, otherwise: Self) -> Self {
        let [then, otherwise] = Self::alike(terms, [then, otherwise]);
        then.with(terms.ite(condition, then.term(), otherwise.term()))
    }

    /// `None` where C has no such operator, as for `~` on a float.
    pub fn unary(self, terms: &Terms, symbol: char) -> Option<Self> {
        Some(match (symbol, self) {
            ('!', _) => Self::from_truth(terms, terms.not(self.truth(terms))),
            ('+', _) => self,
            ('-', Float(bits)) => Float(terms.float_neg(bits)),
            (_, Float(_)) => return None,
            ('-', _) => self.with(terms.neg(self.term())),
            _ => self.with(terms.bit_not(self.term())),
        })
    }

    pub fn binary(self, terms: &Terms, symbol: &str, other: Self) -> Option<Self> {
        let [kind, converted] = Self::alike(terms, [self, other]);
        let (left, right) = (kind.term(), converted.term());
        let is_unsigned = matches!(kind, Machine { signed: false, .. });
        let less = |left, right| match kind {
            Float(_) => terms.float(FloatOp::Lt, left, right),
            _ if is_unsigned => terms.ult(left, right),
            _ => terms.lt(left, right),
        };
        let equal = || match kind {
            Float(_) => terms.float(FloatOp::Eq, left, right),
            _ => terms.eq(left, right),
        };
        // With a NaN, a float is neither less nor greater nor equal.
        let at_most = |left, right| match kind {
            Float(_) => terms.or(less(left, right), equal()),
            _ => terms.not(less(right, left)),
        };
        let truth = |truth| Some(Self::from_truth(terms, truth));
        let term = match (symbol, kind) {
            ("||", _) => return truth(terms.or(self.truth(terms), other.truth(terms))),
            ("&&", _) => return truth(terms.and(self.truth(terms), other.truth(terms))),
            ("==", _) => return truth(equal()),
            ("!=", _) => return truth(terms.not(equal())),
            ("<", _) => return truth(less(left, right)),
            (">", _) => return truth(less(right, left)),
            ("<=", _) => return truth(at_most(left, right)),
            (">=", _) => return truth(at_most(right, left)),
            ("+", Float(_)) => terms.float(FloatOp::Add, left, right),
            ("-", Float(_)) => terms.float(FloatOp::Add, left, terms.float_neg(right)),
            ("*", Float(_)) => terms.float(FloatOp::Mul, left, right),
            ("/", Float(_)) => terms.float(FloatOp::Div, left, right),
            (_, Float(_)) => return None,
            ("|", _) => terms.bit_or(left, right),
            ("^", _) => terms.bit_xor(left, right),
            ("&", _) => terms.bit_and(left, right),
            ("+", _) => terms.add(left, right),
            ("-", _) => terms.sub(left, right),
            ("*", _) => terms.mul(left, right),
            ("<<", _) => terms.shl(left, right),
            (">>", _) if is_unsigned => terms.ushr(left, right),
            (">>", _) => terms.shr(left, right),
            ("/", _) if is_unsigned => terms.udiv(left, right),
            ("/", _) => terms.div(left, right),
            _ if is_unsigned => terms.urem(left, right),
            _ => terms.rem(left, right),
        };
        Some(kind.with(term))
    }
}
