//! The text of one `printf` conversion. It is exact, except that a float or a pointer is any bytes
//! of a length that it might have.

use super::Field;
use crate::memory::Text;
use crate::{Gap, State, Symex, limits};
use stepcheck_solver::{Sort, Term, mask};

/// Up to this many digits before the point, a float's length under `%f` is exact.
const EXACT_DIGITS: i32 = 20;
/// The most digits that a `double` has before its point.
const MOST_DIGITS: u32 = 309;
/// The most bytes of `%e`, `%g`, `%a` or `%p`, besides the precision.
const LONGEST_OTHER: u32 = 24;

/// Part of the output.
pub(super) struct Run {
    pub text: Text,
    /// Whether its bytes are listed from the right, as digits are.
    pub is_backwards: bool,
}

impl Run {
    fn new(bytes: Vec<Term>, length: Term) -> Self {
        Self { text: Text { bytes, length }, is_backwards: false }
    }
}

impl Symex {
    pub(super) fn literal_run(&self, text: &[u8]) -> Run {
        let bytes = text.iter().map(|&byte| self.terms.bits(8, byte.into()));
        Run::new(bytes.collect(), self.offset(text.len() as i64))
    }

    pub(super) fn field_runs(&self, state: &State, field: Field) -> Result<[Run; 3], Gap> {
        let (terms, Field { spec, value, ty, .. }) = (&*self.terms, &field);
        let (width, precision) = (field.width?.unwrap_or(0), field.precision?);
        let widest =
            width.unsigned_abs().max(precision.filter(|_| spec.letter != b's').unwrap_or(0));
        if spec.alternate || u64::from(widest) > limits::UNBOUNDED_BLOCK {
            return Err(Gap::HostFunction);
        }
        let is_signed = ty.is_float() || b"di".contains(&spec.letter);
        let negative = if is_signed {
            terms.bit(value.term(), terms.width(value.term()) - 1)
        } else {
            Term::FALSE
        };
        let has_sign = terms.or(negative, (is_signed && (spec.plus || spec.space)).into());
        let positive = terms.bits(8, if spec.plus { b'+' } else { b' ' }.into());
        let sign = Run::new(
            vec![terms.ite(negative, terms.bits(8, b'-'.into()), positive)],
            self.one_if(has_sign),
        );
        let body = match spec.letter {
            b'c' => Run::new(vec![terms.resize(value.term(), 8)], self.offset(1)),
            b's' => Run { text: self.text(state, value.pointer(), precision), is_backwards: false },
            b'f' | b'F' => self.fixed_point_run(value.term(), precision.unwrap_or(6)),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => {
                let magnitude = terms.ite(negative, terms.neg(value.term()), value.term());
                self.digit_run(magnitude, spec.letter, precision.unwrap_or(1))
            }
            _ => {
                let most = precision.unwrap_or(0) + LONGEST_OTHER;
                self.arbitrary_run(most, self.up_to(most))
            }
        };
        let (used, full) = (terms.add(sign.text.length, body.text.length), width.unsigned_abs());
        let spare = terms.sub(self.offset(full.into()), used);
        let spare = terms.ite(terms.lt(self.offset(0), spare), spare, self.offset(0));
        let spare =
            terms.bit_and(spare, self.offset(i64::from((full + 1).next_power_of_two()) - 1));
        let padding = |byte: u8| Run::new(vec![terms.bits(8, byte.into()); full as usize], spare);
        Ok(match body.is_backwards {
            _ if spec.left || width < 0 => [sign, body, padding(b' ')],
            true if spec.zero && precision.is_none() => [sign, padding(b'0'), body],
            false if spec.zero && ty.is_float() => {
                let length = terms.add(used, spare);
                let all = self.arbitrary_run(body.text.bytes.len() as u32 + full + 1, length);
                [all, self.literal_run(b""), self.literal_run(b"")]
            }
            _ => [padding(b' '), sign, body],
        })
    }

    fn one_if(&self, condition: Term) -> Term {
        self.terms.ite(condition, self.offset(1), self.offset(0))
    }

    /// Any length up to `most`.
    fn up_to(&self, most: u32) -> Term {
        let any = self.terms.resize(self.terms.var(Sort::Bits(9)), 64);
        self.terms.urem(any, self.offset(i64::from(most) + 1))
    }

    /// Bytes that are anything but terminators.
    fn arbitrary_run(&self, most: u32, length: Term) -> Run {
        let terms = &*self.terms;
        let byte = |_| terms.add(terms.resize(terms.var(Sort::Bits(7)), 8), terms.bits(8, 1));
        Run::new((0..most).map(byte).collect(), length)
    }

    fn digit_run(&self, magnitude: Term, letter: u8, least: u32) -> Run {
        let terms = &*self.terms;
        let (radix, ten) = match letter {
            b'o' => (8u128, b'a'),
            b'x' => (16, b'a'),
            b'X' => (16, b'A'),
            _ => (10, b'a'),
        };
        let powers = (0..).map(|exponent| radix.pow(exponent));
        let powers = powers.take_while(|&power| power <= mask(terms.width(magnitude)));
        let (mut bytes, mut length, mut rest) = (Vec::new(), self.offset(least.into()), magnitude);
        for (count, power) in (1..).zip(powers) {
            let base = terms.like(rest, radix as i128);
            let digit = terms.resize(terms.urem(rest, base), 8);
            let start = terms.ite(
                terms.ult(digit, terms.bits(8, 10)),
                terms.bits(8, b'0'.into()),
                terms.bits(8, (ten - 10).into()),
            );
            bytes.push(terms.add(digit, start));
            rest = terms.udiv(rest, base);
            let reaches = terms.ule(terms.like(magnitude, power as i128), magnitude);
            length = terms.ite(reaches, self.offset(least.max(count).into()), length);
        }
        bytes.resize(bytes.len().max(least as usize), terms.bits(8, b'0'.into()));
        Run { is_backwards: true, ..Run::new(bytes, length) }
    }

    fn fixed_point_run(&self, float: Term, places: u32) -> Run {
        let terms = &*self.terms;
        let magnitude = terms.bit_and(float, terms.bits(64, mask(63)));
        let reaches = |least: f64| terms.ule(terms.bits(64, least.to_bits().into()), magnitude);
        let fraction = places + u32::from(places > 0);
        let mut length = self.offset((1 + fraction).into());
        for digits in 1..=EXACT_DIGITS {
            // The least number that has more digits than these once it is rounded.
            let is_longer = |number: f64| {
                format!("{number:.*}", places as usize).len() > (digits as u32 + fraction) as usize
            };
            let [power, unit] = [format!("1e{digits}"), format!("5e-{}", places + 1)]
                .map(|number| number.parse::<f64>().unwrap_or_default());
            let mut least = (power - unit).next_down().next_down();
            while !is_longer(least) {
                least = least.next_up();
            }
            let mut longer = self.offset((digits as u32 + 1 + fraction).into());
            if digits == EXACT_DIGITS {
                longer = terms.add(longer, self.up_to(MOST_DIGITS - 1 - EXACT_DIGITS as u32));
            }
            length = terms.ite(reaches(least), longer, length);
        }
        let length = terms.ite(reaches(f64::INFINITY), self.offset("inf".len() as i64), length);
        self.arbitrary_run(MOST_DIGITS + fraction, length)
    }
}
