//! How a program is to be compiled.

use stepcheck_protocol::c::{Checks, Header};
use stepcheck_protocol::{DataModel, Encoding, c};

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub data_model: DataModel,
    /// What `#include "name"` can find.
    pub headers: &'a [Header],
    /// The function to start in. By default `main`, else the last that no other calls.
    pub entry: Option<&'a str>,
    /// Decides the bytes of string and character literals.
    pub encoding: Encoding,
    pub malloc_may_fail: bool,
    /// Keep statements that do nothing, so that a run can pause on them. Sites stay the same.
    pub every_statement: bool,
    /// Add the checks that only Bugs and Run make. The sites that a witness names stay the same.
    pub strict: Option<Strict>,
    /// Read `//@` annotations, which are otherwise comments.
    pub annotations: Option<Annotations<'a>>,
}

/// What the user has typed beside the program. See [`crate::ir::Claims`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Annotations<'a> {
    /// For each loop, in the order of the text.
    pub invariants: &'a [String],
    pub predicates: &'a [String],
    /// Make each invariant an assertion at its loop's head, to learn whether it is true at all.
    pub asserts_invariants: bool,
}

/// Which of the checks of unset values and of conversions to add. Those of formats and of
/// overlapping copies are always added with them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strict {
    pub checks: Checks,
    /// Check for unset values even in a program that is written for a verifier.
    pub insists_on_unset: bool,
}

impl<'a> From<&'a c::Program> for Options<'a> {
    fn from(program: &'a c::Program) -> Self {
        Self {
            data_model: program.data_model,
            headers: &program.headers,
            entry: program.entry.as_deref(),
            encoding: program.encoding,
            ..Self::default()
        }
    }
}
