//! The order in which tactics are tried.

use super::ending::Scope::{self, Local, Upstream};
use super::regions::Regions;
use crate::limits::ALLOWANCE_SCALES;
use stepcheck_protocol::loops::Method;
use stepcheck_system::View::{self, Bounded, Exact, Inlined, Loose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    /// Guesses that the loop counts towards its bound.
    Count,
    Rank(Regions),
    /// Finds invariants, and ranks with them.
    Strengthen(Scope, Level),
    Guess,
    /// Follows the only run, if there is just one.
    Run,
    Unwind,
    Sample,
    /// Tries the bounds of loops at the ends of their types.
    Probe,
    /// Gives one read the largest number of its type, and then ends the input.
    Overshoot,
    Seek,
    Fuzz,
}
use Tactic::*;
use stepcheck_invariants::Level;

/// With the base allowance of each, which for most is given for each open cycle.
pub const SCHEDULE: &[(View, Tactic, u64)] = &[
    (Loose, Count, 10_000),
    (Bounded, Fuzz, 12_000),
    (Loose, Strengthen(Local, Level::Signs), 20_000),
    (Loose, Rank(Regions::Whole), 15_000),
    (Bounded, Strengthen(Local, Level::Signs), 20_000),
    (Bounded, Rank(Regions::Whole), 15_000),
    (Bounded, Run, 300_000),
    (Exact, Count, 10_000),
    (Exact, Sample, 15_000),
    (Exact, Strengthen(Local, Level::Signs), 15_000),
    (Exact, Probe, 15_000),
    (Exact, Rank(Regions::Whole), 60_000),
    (Exact, Sample, 45_000),
    (Bounded, Strengthen(Local, Level::Staying), 120_000),
    (Bounded, Rank(Regions::Whole), 30_000),
    (Exact, Overshoot, 100_000),
    (Loose, Rank(Regions::ByTests), 30_000),
    (Loose, Strengthen(Upstream, Level::Relations), 200_000),
    (Bounded, Strengthen(Upstream, Level::Bounds), 60_000),
    (Exact, Strengthen(Upstream, Level::Bounds), 120_000),
    (Exact, Seek, 80_000),
    (Exact, Fuzz, 60_000),
    (Exact, Run, 3_000_000),
    (Inlined, Strengthen(Upstream, Level::Bounds), 60_000),
    (Exact, Rank(Regions::ByTests), 80_000),
    (Inlined, Strengthen(Upstream, Level::Relations), 150_000),
    (Exact, Strengthen(Upstream, Level::Relations), 200_000),
    (Exact, Unwind, 100_000),
    (Inlined, Rank(Regions::ByTests), 60_000),
    (Exact, Rank(Regions::ByTests), 100_000),
    (Exact, Guess, 150_000),
    (Loose, Guess, 50_000),
    (Exact, Rank(Regions::ByTestsAndOne), 200_000),
    (Exact, Strengthen(Upstream, Level::Cases), 300_000),
    (Inlined, Strengthen(Upstream, Level::Cases), 150_000),
    (Exact, Rank(Regions::ByTests), 100_000),
    (Exact, Rank(Regions::ByAll), 300_000),
    (Exact, Strengthen(Upstream, Level::Products), 60_000),
    (Exact, Strengthen(Upstream, Level::Guesses), 300_000),
];

impl Tactic {
    pub fn method(self) -> Method {
        match self {
            Count | Rank(Regions::Whole) | Guess => Method::Ranking,
            Rank(_) => Method::PiecewiseRanking,
            Strengthen(..) => Method::Invariants,
            Run | Unwind => Method::Unwinding,
            Sample | Probe | Overshoot => Method::RecurrentSets,
            Seek | Fuzz => Method::RepeatedStates,
        }
    }

    /// Whether it takes only the interpreter. Its view then says no more than when it is worth a try.
    pub fn is_concrete(self) -> bool {
        matches!(self, Run | Fuzz)
    }

    pub fn is_for_ending(self) -> bool {
        matches!(self, Count | Rank(_) | Strengthen(..) | Guess)
    }

    /// How many passes it takes part in, if it keeps running out of work.
    pub fn passes(self) -> usize {
        match self {
            Rank(Regions::ByTestsAndOne | Regions::ByAll) | Seek | Probe | Overshoot | Run => 2,
            _ => ALLOWANCE_SCALES.len(),
        }
    }
}
