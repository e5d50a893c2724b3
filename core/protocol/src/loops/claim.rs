//! A ranking function or a recurrent set of the student's own.

use crate::{Fact, IntModel};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub kind: ClaimKind,
    /// A C expression over the variables at the loop's head, whose arithmetic is exact. A
    /// lexicographic ranking function is several, with commas between.
    pub text: String,
    pub ints: IntModel,
    /// A position in [`super::Graph::loops`].
    pub focus: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClaimKind {
    Ranking,
    RecurrentSet,
}

/// States are written as in `m = 0, n = 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
pub enum Judgement {
    Ranks,
    Recurs {
        state: String,
    },
    Negative {
        state: String,
        value: String,
    },
    DoesNotFall {
        state: String,
        before: String,
        after: String,
    },
    LeavesLoop {
        state: String,
    },
    LeavesSet {
        state: String,
        next: String,
    },
    /// It is closed, but no run was found to get there.
    NotReached,
    Syntax {
        rest: String,
    },
    UnknownName {
        name: String,
        known: Vec<String>,
    },
    /// A float or a pointer where a whole number is needed.
    NotAnInteger {
        text: String,
    },
    Undecided,
}

impl Judgement {
    pub fn is_proof(&self) -> bool {
        matches!(self, Self::Ranks | Self::Recurs { .. })
    }
}

impl Fact for Judgement {
    const TOPIC: &'static str = "loops-claim";
}
