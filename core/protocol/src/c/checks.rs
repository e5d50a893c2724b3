//! What can be checked of a run, and which checks are on.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// A word of `--checks`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    Assert,
    Bounds,
    Pointer,
    DivByZero,
    SignedOverflow,
    Shift,
    Leak,
    Limits,
    Uninitialised,
}

/// What one check in a program guards against. It displays as the `kind` of `--json`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CheckKind {
    Assert,
    /// An index into something declared as an array.
    Bounds,
    /// Any other access.
    Pointer,
    DivByZero,
    SignedOverflow,
    /// A count that is negative, or at least the width.
    Shift,
    /// A left shift of a negative value.
    ShiftOfNegative,
    Free,
    /// An invalid access by a library function.
    Library,
    Leak,
    /// The calls in progress need more stack than a process has.
    Limits,
    /// The use of a value that was never set.
    Uninitialised,
    /// A library call that breaks a rule, yet can be carried out: its format does not fit its
    /// arguments, or it copies between overlapping places.
    #[strum(serialize = "library")]
    Misuse,
    /// A float that is too large for the integer that it is converted to.
    #[strum(serialize = "signed-overflow")]
    Conversion,
}

impl CheckKind {
    /// The check that turns it on; `None` if it is always reported.
    pub fn check(self) -> Option<Check> {
        Some(match self {
            Self::Assert => Check::Assert,
            Self::Bounds => Check::Bounds,
            Self::Pointer => Check::Pointer,
            Self::DivByZero => Check::DivByZero,
            Self::SignedOverflow | Self::Conversion => Check::SignedOverflow,
            Self::Shift | Self::ShiftOfNegative => Check::Shift,
            Self::Leak => Check::Leak,
            Self::Limits => Check::Limits,
            Self::Uninitialised => Check::Uninitialised,
            Self::Free | Self::Library | Self::Misuse => return None,
        })
    }

    /// Whether failing it ends the run even when its check is off.
    pub fn is_fatal(self) -> bool {
        use CheckKind::*;
        !self.is_slip()
            && !matches!(self, SignedOverflow | Conversion | ShiftOfNegative | Leak | Limits)
    }

    /// Whether the run goes on after failing it, even when its check is on.
    pub fn is_slip(self) -> bool {
        matches!(self, Self::Uninitialised | Self::Misuse)
    }
}

/// A set of checks. By default, all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Checks(u16);

/// Format 1 began with seven checks. The bit of a later one is stored inverted, so that it is on
/// in a link that was made before it.
const STORED_INVERTED: u16 = Checks::ALL.0 & !0x7f;

impl From<u16> for Checks {
    fn from(stored: u16) -> Self {
        Self(stored ^ STORED_INVERTED)
    }
}

impl From<Checks> for u16 {
    fn from(checks: Checks) -> Self {
        checks.0 ^ STORED_INVERTED
    }
}

impl Checks {
    pub const NONE: Self = Self(0);
    /// For asking whether a program ends. Arithmetic wraps, and `malloc` still refuses the impossible.
    pub const TERMINATION: Self = Self(1 << Check::Limits as u8);
    pub const ALL: Self = Self((1 << Check::VARIANTS.len()) - 1);

    pub fn has(self, check: Check) -> bool {
        self.0 >> check as u8 & 1 == 1
    }

    pub fn with(self, check: Check, on: bool) -> Self {
        Self(self.0 & !(1 << check as u8) | u16::from(on) << check as u8)
    }

    pub fn reports(self, kind: CheckKind) -> bool {
        kind.check().is_none_or(|check| self.has(check))
    }
}

impl Default for Checks {
    fn default() -> Self {
        Self::ALL
    }
}

impl FromIterator<Check> for Checks {
    fn from_iter<I: IntoIterator<Item = Check>>(checks: I) -> Self {
        checks.into_iter().fold(Self::NONE, |set, check| set.with(check, true))
    }
}
