//! Conversions between scalar types, as gcc makes them on x86-64.

use crate::expr::is_signed;
use crate::{Gap, Symex, Value};
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{FloatOp, Sort, Term};

impl Symex {
    pub(crate) fn convert(&self, value: Value, from: Scalar, to: Scalar) -> Value {
        let (terms, sort) = (&*self.terms, self.sort(to));
        match (from, to) {
            _ if from == to => value,
            (Scalar::Bool, _) => {
                let one = if to.is_float() {
                    self.float_constant(sort, 1.0).into()
                } else {
                    self.constant(to, 1)
                };
                self.choose(value.term(), &one, &self.constant(to, 0))
            }
            (Scalar::Pointer, _) => {
                terms.convert(self.address(value.pointer()), false, sort).into()
            }
            (_, Scalar::Pointer) => self
                .pointer_at(terms.convert(value.term(), is_signed(from), self.address_sort()))
                .into(),
            _ if from.is_float() && to.is_float() => {
                terms.float_convert(FloatOp::Resize, value.term(), sort.width()).into()
            }
            _ if from.is_float() => self.float_to_int(value.term(), to).into(),
            _ if to.is_float() => {
                let op = if is_signed(from) { FloatOp::FromSigned } else { FloatOp::FromUnsigned };
                terms.float_convert(op, self.machine_bits(value.term(), 64), sort.width()).into()
            }
            _ => terms.convert(value.term(), is_signed(from), sort).into(),
        }
    }

    /// A bit-vector as it is; an unbounded integer as `width` bits, which is a gap unless it fits.
    pub(crate) fn machine_bits(&self, integer: Term, width: u32) -> Term {
        let terms = &*self.terms;
        if terms.sort(integer) != Sort::Int {
            return integer;
        }
        let limit = 1i128 << (width - 1);
        self.raise(
            Gap::IdealBytes,
            terms.or(terms.lt(integer, terms.int(-limit)), terms.le(terms.int(limit), integer)),
        );
        terms.resize(integer, width)
    }

    fn float_to_int(&self, float: Term, to: Scalar) -> Term {
        let (terms, sort) = (&*self.terms, self.sort(to));
        let truncate = |float, width| terms.float_convert(FloatOp::ToSigned, float, width);
        let top_bit = terms.bits(64, 1 << 63);
        let whole = match (sort, is_signed(to)) {
            (Sort::Bits(..32), _) | (Sort::Bits(32), true) => truncate(float, 32),
            (Sort::Bits(64), false) => {
                let half = self.float_constant(terms.sort(float), 2f64.powi(63));
                let upper = terms.bit_xor(
                    truncate(terms.float(FloatOp::Add, float, terms.float_neg(half)), 64),
                    top_bit,
                );
                terms.ite(terms.float(FloatOp::Lt, float, half), truncate(float, 64), upper)
            }
            _ => truncate(float, 64),
        };
        if sort == Sort::Int {
            self.raise(Gap::IdealBytes, terms.eq(whole, top_bit));
        }
        terms.convert(whole, true, sort)
    }

    pub(crate) fn float_constant(&self, sort: Sort, number: f64) -> Term {
        let bits = if sort == Sort::Bits(32) {
            (number as f32).to_bits().into()
        } else {
            number.to_bits()
        };
        self.terms.bits(sort.width(), bits.into())
    }
}

pub(crate) fn float_of_bits(bits: u128, width: u32) -> f64 {
    if width == 32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}
