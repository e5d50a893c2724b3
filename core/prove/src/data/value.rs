//! An abstract value: a set of integers, given by its ends and its parity.
//!
//! Operations are computed on these, and each domain then keeps what it can express. A sign is an
//! interval whose ends are rounded outwards to -1, 0, 1 or infinity.

use stepcheck_protocol::proofs::Domain;
use stepcheck_solver::{Sort, Term, Terms};

/// An end this far out stands for infinity.
const INFINITY: i128 = 1 << 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub low: i128,
    pub high: i128,
    pub is_odd: Option<bool>,
}

impl Default for Value {
    /// ⊤, which has every integer.
    fn default() -> Self {
        Self { low: -INFINITY, high: INFINITY, is_odd: None }
    }
}

fn is_infinite(end: i128) -> bool {
    end.abs() >= INFINITY
}

impl Value {
    pub fn between(low: i128, high: i128) -> Self {
        let (low, high) = (low.clamp(-INFINITY, INFINITY - 1), high.clamp(1 - INFINITY, INFINITY));
        Self { low, high, is_odd: (low == high).then_some(low & 1 == 1) }
    }

    /// All values of a sort.
    pub fn of_sort(sort: Sort, signed: bool) -> Self {
        match sort {
            Sort::Bits(width @ ..=64) if signed => {
                Self::between(-1 << (width - 1), (1 << (width - 1)) - 1)
            }
            Sort::Bits(width @ ..=64) => Self::between(0, (1 << width) - 1),
            _ => Self::default(),
        }
    }

    pub fn with_parity(self, is_odd: Option<bool>) -> Self {
        Self { is_odd: self.is_odd.or(is_odd), ..self }
    }

    pub fn without_parity(self) -> Self {
        Self { is_odd: None, ..self }
    }

    pub fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// Wrapping around keeps parity. It keeps the ends too, if all values wrap equally often.
    pub fn wrapped(self, range: Self) -> Self {
        if self.is_within(range) {
            return self;
        }
        let size = range.high - range.low + 1;
        let shift = (self.low - range.low).div_euclid(size) * size;
        let moved = Self { low: self.low - shift, high: self.high - shift, ..self };
        let is_finite = !is_infinite(self.low) && !is_infinite(self.high);
        if is_finite && moved.is_within(range) { moved } else { range.with_parity(self.is_odd) }
    }

    pub fn join(self, other: Self) -> Self {
        let is_odd = self.is_odd.filter(|_| self.is_odd == other.is_odd);
        Self { low: self.low.min(other.low), high: self.high.max(other.high), is_odd }
    }

    /// `None` is ⊥.
    pub fn meet(self, other: Self) -> Option<Self> {
        let both = Self::between(self.low.max(other.low), self.high.min(other.high));
        let parities = [self.is_odd, other.is_odd, both.is_odd];
        let agree = !(parities.contains(&Some(true)) && parities.contains(&Some(false)));
        (both.low <= both.high && agree).then(|| both.with_parity(self.is_odd.or(other.is_odd)))
    }

    /// An end that has moved jumps to that of `range`, so it can move only once.
    pub fn widen(self, grown: Self, range: Self) -> Self {
        let low = if grown.low < self.low { range.low } else { self.low };
        Self { low, high: if grown.high > self.high { range.high } else { self.high }, ..grown }
    }

    /// Only an end that widening may have given up is taken back.
    pub fn narrow(self, smaller: Self, range: Self) -> Self {
        let low = if self.low == range.low { smaller.low } else { self.low };
        Self { low, high: if self.high == range.high { smaller.high } else { self.high }, ..self }
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |ours: i128, theirs: i128| {
            [ours, theirs].into_iter().find(|&end| is_infinite(end)).unwrap_or(ours + theirs)
        };
        let is_odd = self.is_odd.zip(other.is_odd).map(|(ours, theirs)| ours != theirs);
        Self::between(sum(self.low, other.low), sum(self.high, other.high)).with_parity(is_odd)
    }

    fn at_corners(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [self.low, self.high]
            .map(|ours| [other.low, other.high].map(|theirs| apply(ours, theirs)));
        let (low, high) = corners
            .as_flattened()
            .iter()
            .fold((i128::MAX, i128::MIN), |(low, high), &each| (low.min(each), high.max(each)));
        Self::between(low, high)
    }

    pub fn times(self, other: Self) -> Self {
        let is_odd = match (self.is_odd, other.is_odd) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (ours, theirs) => ours.and(theirs),
        };
        self.at_corners(other, i128::saturating_mul).with_parity(is_odd)
    }

    /// C's division. A run that divides by zero has ended, but what the term gives then is kept too.
    pub fn over(self, divisor: Self) -> Self {
        if divisor.low <= 0 && divisor.high >= 0 {
            return Self::default();
        }
        self.at_corners(divisor, |top, bottom| {
            if is_infinite(top) { top * bottom.signum() } else { top / bottom }
        })
    }

    /// A shift to the right, which divides by a power of two and rounds down.
    pub fn shifted_down(self, power: Self) -> Self {
        self.at_corners(
            power,
            |top, power| if is_infinite(top) { top } else { top.div_euclid(power) },
        )
    }

    pub fn remainder(self, divisor: Self) -> Self {
        if let Some((top, bottom)) =
            self.constant().zip(divisor.constant().filter(|&bottom| bottom != 0))
        {
            return Self::between(top % bottom, top % bottom);
        }
        let largest = divisor.low.abs().max(divisor.high.abs());
        let most = if is_infinite(largest) || divisor.low <= 0 && divisor.high >= 0 {
            INFINITY
        } else {
            largest - 1
        };
        let is_odd = self.is_odd.filter(|_| divisor.is_odd == Some(false));
        match Self::between(self.low.clamp(-most, 0), self.high.clamp(0, most)) {
            _ if most == 1 && is_odd == Some(false) => Self::between(0, 0),
            Self { low: 0, high: 1, .. } if is_odd == Some(true) => Self::between(1, 1),
            range => range.with_parity(is_odd),
        }
    }

    /// What a domain keeps of it. `range` is that of its type.
    pub fn in_domain(self, domain: Domain, range: Self) -> Self {
        match domain {
            Domain::Intervals => self.without_parity(),
            Domain::Parity => range.with_parity(self.is_odd),
            Domain::Signs => Self {
                low: if self.low < 0 { range.low } else { self.low.min(1) },
                high: if self.high > 0 { range.high } else { self.high.max(-1) },
                is_odd: None,
            },
        }
    }

    pub fn text(self, domain: Domain) -> String {
        let end = |end: i128| if end < 0 { format!("−{}", -end) } else { end.to_string() };
        match (domain, self.is_odd, self.low.signum(), self.high.signum()) {
            (Domain::Parity, Some(true), ..) => "odd".into(),
            (Domain::Parity, Some(false), ..) => "even".into(),
            (Domain::Parity, ..) | (Domain::Signs, _, -1, 1) => "⊤".into(),
            (Domain::Signs, _, 1, _) => "+".into(),
            (Domain::Signs, _, _, -1) => "−".into(),
            (Domain::Signs, _, 0, 0) => "0".into(),
            (Domain::Signs, _, 0, _) => "≥0".into(),
            (Domain::Signs, ..) => "≤0".into(),
            (Domain::Intervals, ..) => {
                let low = if is_infinite(self.low) {
                    "(−∞".into()
                } else {
                    format!("[{}", end(self.low))
                };
                format!(
                    "{low}, {}",
                    if is_infinite(self.high) {
                        "+∞)".into()
                    } else {
                        format!("{}]", end(self.high))
                    }
                )
            }
        }
    }

    /// That `term` has one of these values.
    pub fn conditions(self, terms: &Terms, term: Term, signed: bool) -> Vec<Term> {
        let (range, like) =
            (Self::of_sort(terms.sort(term), signed), |number| terms.like(term, number));
        let at_most =
            |left, right| if signed { terms.le(left, right) } else { terms.ule(left, right) };
        if let Some(only) = self.constant() {
            return vec![terms.eq(term, like(only))];
        }
        let is_even = || {
            terms.is_zero(if signed { terms.rem(term, like(2)) } else { terms.urem(term, like(2)) })
        };
        let parts = [
            (self.low > range.low).then(|| at_most(like(self.low), term)),
            (self.high < range.high).then(|| at_most(term, like(self.high))),
            self.is_odd.map(|is_odd| if is_odd { terms.not(is_even()) } else { is_even() }),
        ];
        parts.into_iter().flatten().collect()
    }
}
