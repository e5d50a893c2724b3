//! The verdict under each integer model, with its evidence.

use super::Method;
use crate::bugs::{Assignment, LoopProof};
use crate::c::{Condition, Exception, Notice, Witness};
use crate::{Diagnostic, Fact, IntModel, Span};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub ideal: Verdict,
    pub machine: Verdict,
    pub assertions: Vec<Span>,
    /// The assertions that hold, but that none of the runs which were tried got to.
    pub unreached: Vec<Span>,
    /// Whether the program has operations that can fault, such as an index or a division. A fault
    /// ends a run, and is not looked for.
    pub may_fault: bool,
    /// Whether the user has given a loop an invariant.
    pub has_invariants: bool,
    /// If only those invariants were tried, the first condition that fails under each model.
    pub flaws: Vec<(IntModel, super::VerificationCondition)>,
    pub notices: Vec<Diagnostic<Notice>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Holds(Proof),
    Fails(Box<Failure>),
    Unknown(Obstacle),
}

/// A certificate that the checker has accepted, cut down to what it needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// `Auto` stands for the search for invariants, and `Merging` for a complete unwinding.
    pub method: Method,
    pub loops: Vec<LoopProof>,
    /// The invariants rule out a failure by k-induction. With 0 they do so at once.
    pub k: u32,
    /// For a complete unwinding, a number of rounds that no loop or recursion exceeds.
    pub bound: Option<u32>,
}

/// A run that fails an assertion, which the interpreter has replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub span: Span,
    pub witness: Witness,
    /// The run's first choices, other than of standard input.
    pub inputs: Vec<Assignment>,
    /// The variables in scope as it fails, such as `i = 3`.
    pub state: Vec<String>,
    /// Whether a signed operation wraps around on the way.
    pub wraps: bool,
    pub exception: Option<Exception>,
    pub conditions: Vec<Condition>,
}

/// Why there is no verdict, or why a method is not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Obstacle {
    NotAsked,
    OutOfTime,
    /// `auto` found neither an invariant nor a failing run.
    NothingFound,
    /// The program does something that is not modelled, such as handing memory to an unknown function.
    NotModelled,
    /// The stepped methods follow every call, so they take no recursion, nor calls through pointers.
    Recursion,
    TooBig,
    /// The solver or the checker could not settle a question.
    Undecided,
    /// Merging: some run goes round a loop more often than this.
    Unbounded {
        rounds: u32,
    },
    /// Merging or data abstraction: the abstract states allow a failure that no run was found for.
    Alarm,
    /// Data abstraction: without widening, the values were still growing after this many steps.
    Climbs {
        steps: u32,
    },
    /// Predicates: with refinement off, a spurious counterexample is left.
    Spurious,
    /// Predicates: there were still spurious counterexamples after this many refinements.
    KeepsRefining {
        refinements: u32,
    },
    /// Induction: the step fails for every k up to this.
    NotKInductive {
        k: u32,
    },
    /// The user's invariants: one cannot be read, and so on.
    Unreadable,
    FalseOnARun,
    TrueButNotInductive,
    /// It is not inductive, and whether it is true could not be settled.
    NotInductive,
    /// It is inductive, but does not imply an assertion.
    TooWeak,
    /// What is known after one loop does not imply the invariant of the next.
    TooWeakForNext,
}

impl Verdict {
    /// As in `--json`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Holds(_) => "holds",
            Self::Fails(_) => "fails",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn is_proof(&self) -> bool {
        matches!(self, Self::Holds(_))
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Fails(failure) = self { Some(failure) } else { None }
    }
}

/// The verdicts as one sentence that is true when read alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, VariantNames)]
pub enum Headline {
    NothingToProve,
    Holds {
        may_fault: bool,
    },
    /// Proved under this model. The other is unknown, or was not asked for.
    HoldsUnder {
        ints: IntModel,
        may_fault: bool,
    },
    /// A run fails, and no model is proved. It fails under both, or needs no wrap-around.
    Fails {
        line: u32,
    },
    /// The same, but the run needs something unusual.
    FailsOnlyIf {
        line: u32,
        exception: Exception,
    },
    /// A run fails under this model only. The other is proved if `other_holds`, else not settled.
    FailsUnder {
        ints: IntModel,
        line: u32,
        other_holds: bool,
    },
    Unknown,
}

impl Report {
    pub fn verdict(&self, ints: IntModel) -> &Verdict {
        if ints == IntModel::Ideal { &self.ideal } else { &self.machine }
    }

    /// The failing run to show: a machine's, if there is one.
    pub fn failure(&self) -> Option<(IntModel, &Failure)> {
        [IntModel::Machine, IntModel::Ideal]
            .into_iter()
            .find_map(|ints| Some((ints, self.verdict(ints).failure()?)))
    }

    pub fn headline(&self, source: &str) -> Headline {
        let (may_fault, holds) =
            (self.may_fault, [&self.ideal, &self.machine].map(Verdict::is_proof));
        if let Some((ints, failure)) = self.failure() {
            let (line, other_holds) = (failure.span.line(source), holds.contains(&true));
            let is_everywhere = self.ideal.failure().is_some() && self.machine.failure().is_some()
                || ints == IntModel::Machine && !failure.wraps && !other_holds;
            return match failure.exception {
                _ if !is_everywhere => Headline::FailsUnder { ints, line, other_holds },
                Some(exception) => Headline::FailsOnlyIf { line, exception },
                None => Headline::Fails { line },
            };
        }
        match holds {
            _ if self.assertions.is_empty() => Headline::NothingToProve,
            [true, true] => Headline::Holds { may_fault },
            [true, false] => Headline::HoldsUnder { ints: IntModel::Ideal, may_fault },
            [false, true] => Headline::HoldsUnder { ints: IntModel::Machine, may_fault },
            [false, false] => Headline::Unknown,
        }
    }
}

impl Fact for Headline {
    const TOPIC: &'static str = "proofs-headline";
}

impl Fact for Obstacle {
    const TOPIC: &'static str = "proofs-obstacle";
}
