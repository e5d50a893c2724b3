//! Value ranges: bounds on each bit-vector of up to 64 bits, worked out from its operands' bounds.
//!
//! They settle comparisons before any clause exists, and tell the circuit which bits are constant.

use crate::{Node, Op, Sort, Term, Value, mask, to_signed};

/// Holds of a term whatever its variables are. Only bit-vectors of up to 64 bits have bounds;
/// they and integers have low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// Bounds when read as signed.
    pub min: i64,
    pub max: i64,
    /// Bounds when read as unsigned.
    pub umin: u64,
    pub umax: u64,
    /// The low `known_low` bits are those of `low`.
    pub low: u64,
    pub known_low: u8,
    /// For a tree of `Ite`s over constants, its number of leaves (saturating); otherwise 0.
    pub choices: u32,
}

impl Facts {
    /// Whether terms of this sort have ranges.
    pub fn cover(sort: Sort) -> bool {
        matches!(sort, Sort::Bits(..=64))
    }

    pub(crate) fn unknown(sort: Sort) -> Self {
        let umax = mask(sort.width().clamp(1, 64)) as u64;
        let max = (umax >> 1) as i64;
        Self { min: !max, max, umin: 0, umax, low: 0, known_low: 0, choices: 0 }
    }

    pub(crate) fn of_constant(sort: Sort, value: &Value) -> Self {
        if sort == Sort::Int {
            return Self {
                low: value.bits() as u64,
                known_low: 64,
                choices: 1,
                ..Self::unknown(sort)
            };
        }
        if !Self::cover(sort) {
            return Self { choices: 1, ..Self::unknown(sort) };
        }
        let (bits, known_low) = (value.bits() as u64, sort.width() as u8);
        let signed = to_signed(bits.into(), sort.width()) as i64;
        Self { min: signed, max: signed, umin: bits, umax: bits, low: bits, known_low, choices: 1 }
    }

    pub(crate) fn only_value(&self, sort: Sort) -> Option<u64> {
        match () {
            () if !Self::cover(sort) => None,
            () if u32::from(self.known_low) >= sort.width() => Some(self.low),
            () => (self.umin == self.umax).then_some(self.umin),
        }
    }

    /// Whether no value fits both.
    pub fn excludes(&self, other: &Self) -> bool {
        let shared = mask(self.known_low.min(other.known_low).into()) as u64;
        self.max < other.min
            || other.max < self.min
            || self.umax < other.umin
            || other.umax < self.umin
            || (self.low ^ other.low) & shared != 0
    }

    /// `known` gives an operand's sort and facts.
    pub(crate) fn of_node(node: &Node, known: impl Fn(Term) -> (Sort, Self)) -> Self {
        let [first, second, third] = node.operands.map(|operand| known(operand).1);
        let mut facts = Self::unknown(node.sort);
        if node.op == Op::Ite && second.choices > 0 && third.choices > 0 {
            facts.choices = second.choices.saturating_add(third.choices);
        }
        let (left, right, operand) = match node.op {
            Op::Ite => (second, third, node.operands[1]),
            _ => (first, second, node.operands[0]),
        };
        let operand = known(operand).0;
        if Self::cover(node.sort) && Self::cover(operand) {
            let width = node.sort.width();
            let low_width = width.saturating_sub(operand.width());
            if let Some(range) = signed_range(node.op, &left, &right) {
                facts.narrow(width, range);
            }
            if let Some(range) = unsigned_range(node.op, low_width, &left, &right) {
                facts.narrow(width, range);
            }
            let (low, known) = low_bits(node.op, operand.width(), low_width, &left, &right);
            facts.known_low = known.min(width) as u8;
            facts.low = low & mask(known.min(width)) as u64;
        } else if node.sort == Sort::Int && node.op != Op::Shl {
            let (low, known) = low_bits(node.op, 64, 0, &left, &right);
            (facts.low, facts.known_low) = (low & mask(known.min(64)) as u64, known.min(64) as u8);
        }
        facts
    }

    /// Takes in that the value is one of `least..=most`, modulo two to the width.
    pub(crate) fn narrow(&mut self, width: u32, (least, most): (i128, i128)) {
        if most.checked_sub(least).is_none_or(|spread| spread >> width != 0) {
            return;
        }
        let (umin, umax) = (least as u128 & mask(width), most as u128 & mask(width));
        if umin <= umax {
            (self.umin, self.umax) = (self.umin.max(umin as u64), self.umax.min(umax as u64));
        }
        let (min, max) = (to_signed(umin, width) as i64, to_signed(umax, width) as i64);
        if min <= max {
            (self.min, self.max) = (self.min.max(min), self.max.min(max));
        }
    }
}

/// Bounds on the exact result, before it wraps, with the operands read as signed.
pub(crate) fn signed_range(op: Op, left: &Facts, right: &Facts) -> Option<(i128, i128)> {
    let [min, max, right_min, right_max] =
        [left.min, left.max, right.min, right.max].map(i128::from);
    let corners = |apply: fn(i128, i128) -> i128| {
        let all = [min, max].map(|left| [apply(left, right_min), apply(left, right_max)]);
        Some((*all.as_flattened().iter().min()?, *all.as_flattened().iter().max()?))
    };
    match op {
        Op::Ite => Some((min.min(right_min), max.max(right_max))),
        Op::SignExtend | Op::Extract(0) => Some((min, max)),
        Op::Neg => Some((-max, -min)),
        Op::BitNot => Some((!max, !min)),
        Op::Add => Some((min + right_min, max + right_max)),
        Op::Sub => Some((min - right_max, max - right_min)),
        Op::Mul => corners(|left, right| left * right),
        Op::Div if right_min > 0 || right_max < 0 => corners(|left, right| left / right),
        Op::Rem if right_min > 0 => {
            Some((min.min(0).max(1 - right_max), max.max(0).min(right_max - 1)))
        }
        Op::Rem => Some((min.min(0), max.max(0))),
        Op::Shr if right_min >= 0 => corners(|left, count| left >> count.min(127)),
        Op::Shl if right_min >= 0 && right_max < 63 => corners(|left, count| left << count),
        _ => None,
    }
}

fn unsigned_range(op: Op, low_width: u32, left: &Facts, right: &Facts) -> Option<(i128, i128)> {
    let [min, max, right_min, right_max] =
        [left.umin, left.umax, right.umin, right.umax].map(i128::from);
    let all_ones = || mask(128 - (max | right_max).leading_zeros()) as i128;
    Some(match op {
        Op::Ite => (min.min(right_min), max.max(right_max)),
        Op::ZeroExtend => (min, max),
        Op::Extract(low) => (min >> low, max >> low),
        Op::Concat => (min << low_width | right_min, max << low_width | right_max),
        Op::Add => (min + right_min, max + right_max),
        Op::Sub => (min - right_max, max - right_min),
        Op::Mul => (min.checked_mul(right_min)?, max.checked_mul(right_max)?),
        Op::Udiv if right_min > 0 => (min / right_max, max / right_min),
        Op::Urem if right_min > 0 => (0, max.min(right_max - 1)),
        Op::Urem => (0, max),
        Op::BitAnd => (0, max.min(right_max)),
        Op::BitOr => (min.max(right_min), all_ones()),
        Op::BitXor => (0, all_ones()),
        Op::Ushr => (min >> right_max.min(127), max >> right_min.min(127)),
        _ => return None,
    })
}

/// The result's low bits, and how many of them are known.
fn low_bits(op: Op, width: u32, low_width: u32, left: &Facts, right: &Facts) -> (u64, u32) {
    let (known, right_known) = (u32::from(left.known_low), u32::from(right.known_low));
    let both = known.min(right_known);
    let zeros = left.low.trailing_zeros().min(known);
    let right_zeros = right.low.trailing_zeros().min(right_known);
    match op {
        Op::Ite => (left.low, both.min((left.low ^ right.low).trailing_zeros())),
        Op::ZeroExtend | Op::SignExtend => (left.low, known),
        Op::Extract(low) => (left.low >> low, known.saturating_sub(low.into())),
        Op::Concat if right_known == low_width => {
            (left.low << low_width | right.low, known + low_width)
        }
        Op::Concat => (right.low, right_known),
        Op::Neg => (left.low.wrapping_neg(), known),
        Op::BitNot => (!left.low, known),
        Op::Add => (left.low.wrapping_add(right.low), both),
        Op::Sub => (left.low.wrapping_sub(right.low), both),
        Op::Mul => {
            (left.low.wrapping_mul(right.low), (known + right_zeros).min(right_known + zeros))
        }
        Op::BitAnd => (left.low & right.low, both.max(zeros).max(right_zeros)),
        Op::BitOr => (left.low | right.low, both),
        Op::BitXor => (left.low ^ right.low, both),
        Op::Shl if right_known == width && right.low < 64 => {
            (left.low << right.low, known + right.low as u32)
        }
        _ => (0, 0),
    }
}
