//! The work of each method, for the page to step through. Formulas and values are written as C.

use super::{Failure, Verdict};
use crate::c::Error;
use crate::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

/// What one method did, and what came of it. If the method cannot take the program at all, `work`
/// is empty and the verdict says why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson<Work> {
    pub work: Work,
    pub verdict: Verdict,
}

/// The program as all the methods see it: a control-flow graph with calls inlined. It has no
/// points if the methods cannot take the program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// In the program's order. The first is the start.
    pub points: Vec<Point>,
    pub edges: Vec<Edge>,
    /// The head of each of the user's loops, such as `while (i < n)`, in the order of the text.
    pub loops: Vec<Span>,
}

/// The moment just before a statement or a test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub kind: PointKind,
    /// Of that statement or test. For a failure, of its assertion.
    pub span: Span,
    /// That statement or test, on one line.
    pub text: String,
    /// How many loops it is in.
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PointKind {
    Statement,
    Branch,
    /// Where each round of a loop starts. For `while` and `for`, it is also the test.
    LoopHead,
    Assertion,
    /// An assertion has failed.
    Failure,
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: u32,
    /// An edge that goes round a loop has `to <= from`.
    pub to: u32,
    pub step: Statement,
}

/// One thing that a run does: `x = x + 1`, or a test that comes out so, such as `i >= n`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub span: Span,
    pub text: String,
    pub is_test: bool,
}

/// Symbolic execution, once with every path apart and once with states merged where paths meet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Merging {
    /// A tree. It is cut off, at a step, once it is too large to draw.
    pub apart: Vec<SymbolicState>,
    /// A graph, in which a state that a join has made has two parents.
    pub merged: Vec<SymbolicState>,
    pub steps: Vec<MergingStep>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymbolicState {
    /// The step that makes it. Parents come before their children.
    pub step: u32,
    pub point: u32,
    pub parents: Vec<u32>,
    /// The test on the way from its parent, if any.
    pub test: String,
    /// Such as `x = n₀ + 1`, for the variables that will still be read.
    pub values: Vec<String>,
    /// The path condition, as a conjunction.
    pub conditions: Vec<String>,
    /// False if no input satisfies the path condition, so that it is followed no further.
    pub is_feasible: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MergingStep {
    /// Where the states are that it moves on or joins.
    pub point: u32,
    pub deed: MergingDeed,
    /// How many states wait after it. `None` once those apart are too many to follow.
    pub apart: Option<u32>,
    pub merged: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MergingDeed {
    Start,
    /// Of the merged state's two ways, `feasible` can be taken.
    Branch {
        feasible: u32,
    },
    /// Runs straight-line code.
    Advance,
    /// `differing` are the variables on which the states disagree. `lost` is a state, such as
    /// `x = 1, y = 0`, that the joined one allows though neither of its parents does.
    Join {
        differing: Vec<String>,
        lost: Option<String>,
    },
    /// Whether the assertion holds in the merged state, and in all those apart (if they are known).
    Assertion {
        holds_merged: bool,
        holds_apart: Option<bool>,
    },
}

/// Abstract interpretation by a worklist.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataFlow {
    pub variables: Vec<String>,
    /// Every point starts as ⊥, and has the `values` of the latest step about it.
    pub steps: Vec<DataStep>,
}

/// For each variable an abstract value such as `[0, +∞)`, `+`, `even` or `⊤`; empty where it is not
/// in scope. `None` is ⊥: no run is known to get there.
pub type AbstractState = Option<Vec<String>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataStep {
    pub point: u32,
    pub deed: DataDeed,
    /// What each edge into the point brings, by its position in [`Outline::edges`].
    pub incoming: Vec<(u32, AbstractState)>,
    /// The point's state after this step.
    pub values: AbstractState,
    /// The points that wait after it, the next first.
    pub worklist: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DataDeed {
    Start,
    /// Only one edge brings anything.
    Flow,
    Join,
    /// At a loop head, `joined` has grown, so its moving bounds jump to the ends.
    Widen {
        joined: AbstractState,
    },
    /// Nothing has changed, so nothing is put on the worklist.
    Stable,
    /// Once all is stable, a loop head takes back bounds that widening gave up.
    Narrow,
    /// The last steps: the state at an assertion implies it.
    Proved,
    /// It does not. The alarm is false if the assertion holds.
    Alarm {
        /// A number for each variable, which the abstract values allow and the assertion does not.
        allowed: Option<Vec<String>>,
        /// A few states that real runs have there.
        seen: Vec<Vec<String>>,
    },
}

/// Predicate abstraction, refined by counterexamples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Refinement {
    /// The user's come first, and then those that refinement has added.
    pub predicates: Vec<String>,
    /// The user's that cannot be read, by position in the request. They are left out.
    pub unreadable: Vec<(u32, Error)>,
    /// The graphs' edges: each runs from one test or loop head to the next.
    pub blocks: Vec<Block>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub from: u32,
    pub to: u32,
    pub statements: Vec<Statement>,
}

/// One abstract reachability graph. It is stepped by its expansions; then, if it reaches a failure,
/// by the counterexample, by its path formula, and by its interpolants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// It uses this many of the first predicates.
    pub predicates: u32,
    /// A tree, whose root is first. Parents come before their children.
    pub nodes: Vec<AbstractNode>,
    /// The nodes in the order in which they were expanded. Each makes all its children at once.
    pub expansions: Vec<u32>,
    /// The Boolean program, with an entry for each block; empty if the predicates are too many.
    pub program: Vec<BooleanBlock>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbstractNode {
    pub point: u32,
    /// With the block that leads from it.
    pub parent: Option<(u32, u32)>,
    /// The predicates that are known here, by position, each with its truth and written so.
    pub literals: Vec<(u32, bool, String)>,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Reached,
    /// The parent's predicates rule out its block.
    Impossible,
    /// This earlier node at the same point knows no more, so has all its successors.
    Covered(u32),
}

/// What a block does to `b1`, `b2`, …, which stand for the predicates. `*` is either value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BooleanBlock {
    /// When it can be taken, such as `!b1 || b2`; or `true`, or `false`.
    pub assumed: String,
    /// All at once, such as (`b1`, `b1 ? true : *`). Those that stay as they are are left out.
    pub assignments: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    /// The nodes from the root to the failure.
    pub path: Vec<u32>,
    /// The path formula: for each block on the path, its conjuncts in SSA form.
    pub formula: Vec<Vec<Conjunct>>,
    /// Whether the formula is unsatisfiable. If not, the lesson's verdict has the failing run.
    pub is_spurious: bool,
    /// For each node of `path` an interpolant, from `true` to `false`. Empty if it is not spurious,
    /// or refinement is off. The next round has the predicates that they add.
    pub interpolants: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conjunct {
    pub span: Span,
    /// Such as `x₁ == x₀ + 1`.
    pub text: String,
    /// Whether it is one of a few that cannot hold together.
    pub clashes: bool,
}

/// k-induction on the assertions alone, for k = 1, 2, …
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Induction {
    pub variables: Vec<String>,
    /// A base case and then a step, for each k.
    pub cases: Vec<InductionCase>,
}

/// The base case: no assertion fails before the first loop head, nor in the k rounds from there.
/// The step: from any state at all, if k rounds do not fail then the next does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InductionCase {
    pub k: u32,
    pub is_step: bool,
    /// `None` if the solver could not tell.
    pub holds: Option<bool>,
    /// States at loop heads, each a round after the one before: a point, and a value for each
    /// variable (empty if it has none). If the case fails, the round from the last fails at
    /// `failing`, and for a step that is the counterexample to induction. If it holds, they are an
    /// example of the runs that it covers.
    pub states: Vec<(u32, Vec<String>)>,
    pub failing: Option<Span>,
}

/// The user's invariants, checked by weakest preconditions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnProof {
    /// For each of [`Outline::loops`].
    pub loops: Vec<OwnInvariant>,
    /// One for each loop-free path. Empty if an invariant cannot be read.
    pub conditions: Vec<VerificationCondition>,
    /// How many more there are, all proved, that are not listed.
    pub unlisted: u32,
    /// A run on which an invariant is false, with that loop's position in `loops`, and how many
    /// rounds the run has gone by then. Its witness is for these lessons only, not for Run.
    pub refutation: Option<(u32, u32, Failure)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnInvariant {
    /// The clauses of its annotations.
    pub annotations: Vec<Span>,
    /// An error in the typed invariant has no span.
    pub errors: Vec<Diagnostic<Error>>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum Duty {
    /// The invariant holds when its loop is entered.
    Initiation,
    /// A round keeps it.
    Preservation,
    /// An assertion holds, after a loop or within it.
    Exit,
}

/// `given` must imply the weakest precondition of `goal` along a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerificationCondition {
    pub duty: Duty,
    /// The head of the loop where the path starts; `None` for the start of the program.
    pub from: Option<Span>,
    /// The head of the loop where it ends, or the assertion.
    pub to: Span,
    /// The invariant at its start, or `true`.
    pub given: String,
    pub goal: String,
    /// The path in order, each statement with the weakest precondition just before it. It is
    /// derived from the last to the first. What a statement has brought in is between `⟦` and `⟧`.
    pub derivation: Vec<(Statement, String)>,
    /// `None` if the solver could not tell.
    pub holds: Option<bool>,
    /// If it does not hold: a state at the start that satisfies `given`, and the state in which the
    /// path then ends, as lists such as `i = 0`, `a = [3, 1]`; and the part of `goal` that is false.
    pub counter_state: Option<(Vec<String>, Vec<String>, String)>,
}
