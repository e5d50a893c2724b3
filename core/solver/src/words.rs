//! Circuits for arithmetic on words, lowest bit first: ripple-carry adders, shift-and-add
//! multipliers, restoring dividers and barrel shifters.

use crate::circuit::{Circuit, Wire};

pub type Word = Vec<Wire>;

pub fn inverted(word: &[Wire]) -> Word {
    word.iter().map(|&wire| !wire).collect()
}

pub fn sign(word: &[Wire]) -> Wire {
    word[word.len() - 1]
}

/// Cuts a word to `width`, or pads it with `fill`.
pub fn resized(word: &[Wire], width: usize, fill: Wire) -> Word {
    word.iter().copied().chain(std::iter::repeat(fill)).take(width).collect()
}

impl Circuit {
    pub fn bitwise(
        &mut self,
        left: &[Wire],
        right: &[Wire],
        gate: fn(&mut Self, Wire, Wire) -> Wire,
    ) -> Word {
        left.iter().zip(right).map(|(&left, &right)| gate(self, left, right)).collect()
    }

    pub fn choose(&mut self, condition: Wire, then: &[Wire], otherwise: &[Wire]) -> Word {
        then.iter()
            .zip(otherwise)
            .map(|(&then, &otherwise)| self.ite(condition, then, otherwise))
            .collect()
    }

    fn any(&mut self, wires: &[Wire]) -> Wire {
        wires.iter().rev().fold(Wire::FALSE, |any, &wire| self.or(any, wire))
    }

    pub fn equal(&mut self, left: &[Wire], right: &[Wire]) -> Wire {
        let width = significant_width(left, right);
        let differences = self.bitwise(&left[..width], &right[..width], Self::xor);
        !self.any(&differences)
    }

    /// The borrow out of `left - right`, with the sign bits' roles swapped if `signed`.
    pub fn less(&mut self, left: &[Wire], right: &[Wire], signed: bool) -> Wire {
        let width = significant_width(left, right);
        (0..width).fold(Wire::FALSE, |less, bit| {
            let swap = signed && bit == width - 1;
            self.majority([left[bit].negate_if(!swap), right[bit].negate_if(swap), less])
        })
    }

    /// The sum, and the carry out.
    pub fn add(&mut self, left: &[Wire], right: &[Wire], mut carry: Wire) -> (Word, Wire) {
        let mut sum = Vec::with_capacity(left.len());
        for (&left, &right) in left.iter().zip(right) {
            sum.push(self.parity([left, right, carry]));
            carry = self.majority([left, right, carry]);
        }
        (sum, carry)
    }

    pub fn subtract(&mut self, left: &[Wire], right: &[Wire]) -> Word {
        self.add(left, &inverted(right), Wire::TRUE).0
    }

    /// Negation flips each bit above the lowest that is set.
    pub fn negate_if(&mut self, condition: Wire, word: &[Wire]) -> Word {
        let mut set_below = Wire::FALSE;
        let mut flip = |wire| {
            let flips = self.and(condition, set_below);
            set_below = self.or(set_below, wire);
            self.xor(wire, flips)
        };
        word.iter().map(|&wire| flip(wire)).collect()
    }

    /// Whether a signed sum overflows: its operands agree in sign and it does not.
    pub fn add_overflows(&mut self, left: &[Wire], right: &[Wire], carry: Wire) -> Wire {
        let sum = self.add(left, right, carry).0;
        let (disagree, flipped) =
            (self.xor(sign(left), sign(right)), self.xor(sign(left), sign(&sum)));
        self.and(!disagree, flipped)
    }

    pub fn multiply(&mut self, left: &[Wire], right: &[Wire]) -> Word {
        let open_bits = |word: &[Wire]| word.iter().filter(|wire| !wire.is_const()).count();
        let (factor, rows) =
            if open_bits(left) < open_bits(right) { (right, left) } else { (left, right) };
        let width = left.len();
        let mut product = vec![Wire::FALSE; width];
        // From `top` up the rows repeat one sign bit, which together weighs minus two to the `top`.
        let top = significant_width(rows, rows) - 1;
        let mut shift = 0;
        while shift <= top {
            // A run of constant ones costs one subtraction and one addition.
            let ones = rows[shift..top].iter().take_while(|&&wire| wire == Wire::TRUE).count();
            if ones > 2 {
                self.add_row(&mut product[shift..], factor, Wire::TRUE, true);
                self.add_row(&mut product[shift + ones..], factor, Wire::TRUE, false);
                shift += ones;
            } else {
                self.add_row(
                    &mut product[shift..],
                    factor,
                    rows[shift],
                    shift == top && top < width - 1,
                );
                shift += 1;
            }
        }
        product
    }

    fn add_row(&mut self, total: &mut [Wire], factor: &[Wire], enabled: Wire, subtract: bool) {
        if enabled != Wire::FALSE {
            let row: Word =
                factor[..total.len()].iter().map(|&wire| self.and(wire, enabled)).collect();
            let sum = if subtract {
                self.subtract(total, &row)
            } else {
                self.add(total, &row, Wire::FALSE).0
            };
            total.copy_from_slice(&sum);
        }
    }

    /// Either the factors have too many significant bits between them, or one more bit of the
    /// product tells.
    pub fn multiply_overflows(&mut self, left: &[Wire], right: &[Wire]) -> Wire {
        let width = left.len();
        let (mut too_long, mut right_reaches) = (Wire::FALSE, Wire::FALSE);
        for bit in 1..width - 1 {
            let right_bit = self.xor(right[width - 1 - bit], sign(right));
            right_reaches = self.or(right_reaches, right_bit);
            let left_bit = self.xor(left[bit], sign(left));
            let both = self.and(left_bit, right_reaches);
            too_long = self.or(too_long, both);
        }
        let [left, right] = [left, right].map(|word| resized(word, width + 1, sign(word)));
        let product = self.multiply(&left, &right);
        let flipped = self.xor(product[width], product[width - 1]);
        self.or(too_long, flipped)
    }

    /// Unsigned quotient and remainder. The running remainder is no wider than the divisor, nor
    /// than the part of the dividend brought down so far.
    pub fn divide(&mut self, dividend: &[Wire], divisor: &[Wire]) -> (Word, Word) {
        let width = dividend.len();
        let length = divisor.iter().rposition(|&wire| wire != Wire::FALSE).map_or(0, |top| top + 1);
        let mut quotient = vec![Wire::FALSE; width];
        let mut remainder = Word::new();
        for bit in (0..width).rev() {
            if !remainder.is_empty() || dividend[bit] != Wire::FALSE {
                remainder.insert(0, dividend[bit]);
            }
            let (low, high) = divisor.split_at(remainder.len());
            let (difference, no_borrow) = self.add(&remainder, &inverted(low), Wire::TRUE);
            let too_big = self.any(high);
            quotient[bit] = self.and(no_borrow, !too_big);
            remainder = self.choose(quotient[bit], &difference, &remainder);
            remainder.truncate(length);
        }
        let nonzero = self.any(divisor);
        (quotient, self.choose(nonzero, &resized(&remainder, width, Wire::FALSE), dividend))
    }

    pub fn divide_signed(&mut self, dividend: &[Wire], divisor: &[Wire]) -> (Word, Word) {
        let [top, bottom] = [dividend, divisor].map(|word| {
            let short = &word[..significant_width(word, word)];
            resized(&self.negate_if(sign(word), short), word.len(), Wire::FALSE)
        });
        let (quotient, remainder) = self.divide(&top, &bottom);
        let negative = self.xor(sign(dividend), sign(divisor));
        (self.negate_if(negative, &quotient), self.negate_if(sign(dividend), &remainder))
    }

    pub fn shift_right(&mut self, word: &[Wire], count: &[Wire], fill: Wire) -> Word {
        let width = word.len();
        let stages = width.next_power_of_two().ilog2() as usize;
        let mut word = word.to_vec();
        for (stage, &enabled) in count[..stages].iter().enumerate() {
            word = self.choose(enabled, &resized(&word[1 << stage..], width, fill), &word);
        }
        let too_far = self.any(&count[stages..]);
        self.choose(too_far, &vec![fill; width], &word)
    }

    pub fn shift_left(&mut self, word: &[Wire], count: &[Wire]) -> Word {
        let reversed: Word = word.iter().rev().copied().collect();
        self.shift_right(&reversed, count, Wire::FALSE).into_iter().rev().collect()
    }
}

/// The width above which both words only repeat their top wires.
fn significant_width(left: &[Wire], right: &[Wire]) -> usize {
    let changes = |&bit: &usize| left[bit] != left[bit - 1] || right[bit] != right[bit - 1];
    (1..left.len()).rev().find(changes).map_or(1, |bit| bit + 1)
}
