//! The functions of `<math.h>`, the same on every platform.
//!
//! glibc's `exp` and `log` are nearly always correctly rounded and libm's often are not, which
//! `exp(1)` and `(int)(log(n) / log(3))` would show. So these two sum a series here, keeping what
//! its leading terms lose to rounding.

use crate::ir::MathFn;

/// ln 2 in two parts. A multiple of the first is exact.
const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);

impl MathFn {
    /// The second operand is ignored by the functions that take one.
    pub fn apply(self, first: f64, second: f64) -> f64 {
        use MathFn::*;
        let unary = match self {
            Pow => return libm::pow(first, second),
            Fmod => return libm::fmod(first, second),
            Remainder => return libm::remainder(first, second),
            Atan2 => return libm::atan2(first, second),
            Hypot => return libm::hypot(first, second),
            Copysign => return libm::copysign(first, second),
            Fabs => libm::fabs,
            Floor => libm::floor,
            Ceil => libm::ceil,
            Trunc => libm::trunc,
            Round => libm::round,
            Rint => libm::rint,
            Sqrt => libm::sqrt,
            Cbrt => libm::cbrt,
            Exp => exp,
            Log => log,
            Exp2 => libm::exp2,
            Expm1 => libm::expm1,
            Log2 => libm::log2,
            Log10 => libm::log10,
            Log1p => libm::log1p,
            Sin => libm::sin,
            Cos => libm::cos,
            Tan => libm::tan,
            Asin => libm::asin,
            Acos => libm::acos,
            Atan => libm::atan,
            Sinh => libm::sinh,
            Cosh => libm::cosh,
            Tanh => libm::tanh,
            Asinh => libm::asinh,
            Acosh => libm::acosh,
            Atanh => libm::atanh,
            Erf => libm::erf,
            Tgamma => libm::tgamma,
            Lgamma => libm::lgamma,
        };
        unary(first)
    }
}

/// The rounded sum, and what rounding lost.
fn exact_sum(left: f64, right: f64) -> (f64, f64) {
    let sum = left + right;
    let from_right = sum - left;
    (sum, (left - (sum - from_right)) + (right - from_right))
}

/// With x = k ln 2 + r, it is 2^k (1 + r + r²/2 + r³/6 + ...).
fn exp(x: f64) -> f64 {
    if !(-700.0..700.0).contains(&x) {
        return libm::exp(x);
    }
    let k = libm::round(x / LN_2.0);
    let (r, r_lost) = exact_sum(x - k * LN_2.0, -k * LN_2.1);
    let square = r * r;
    let rest = (4..16).rev().fold(1.0, |sum, n| 1.0 + sum * r / f64::from(n)) * square * r / 6.0;
    let (linear, first_lost) = exact_sum(1.0, r);
    let (sum, second_lost) = exact_sum(linear, square / 2.0);
    let lost = first_lost + second_lost + libm::fma(r, r, -square) / 2.0 + r_lost * sum;
    libm::scalbn(sum + (lost + rest), k as i32)
}

/// With x = 2^k m and s = (m - 1)/(m + 1), it is k ln 2 + 2 (s + s³/3 + s⁵/5 + ...).
fn log(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (m, k) = libm::frexp(x);
    let (m, k) = if m < std::f64::consts::FRAC_1_SQRT_2 { (2.0 * m, k - 1) } else { (m, k) };
    let (above, above_lost) = exact_sum(m, 1.0);
    let s = (m - 1.0) / above;
    let s_lost = (libm::fma(-s, above, m - 1.0) - s * above_lost) / above;
    let rest = (1..13).rev().fold(0.0, |sum, n| (sum + 1.0 / f64::from(2 * n + 1)) * s * s) * s;
    let (sum, lost) = exact_sum(f64::from(k) * LN_2.0, 2.0 * s);
    sum + (lost + f64::from(k) * LN_2.1 + 2.0 * (s_lost + rest))
}
