//! Where the methods give up. Work is in the units of `Budget`.

/// Statements, once calls are inlined, and how much of one is shown.
pub const NODES: usize = 1_500;
pub const STATEMENT_LETTERS: usize = 60;
/// The changes to an array that one formula spells out, and the bytes of a value that is put in one.
pub const STORES_SHOWN: u32 = 12;
pub const VALUE_BYTES: usize = 400;

/// The work for a method that is stepped in the page, and for one that is to give the verdict.
pub const LESSON_WORK: u64 = 500_000;
pub const METHOD_WORK: u64 = 15_000_000;
/// The work, on machine integers, for the tactic that has succeeded on ideal ones, and for the others.
pub const FAVOURITE_WORK: u64 = 2_500_000;
pub const BRIEF_WORK: u64 = 200_000;
/// Building a transition system, cutting a certificate down, and checking it.
pub const SYSTEM_WORK: u64 = 3_000_000;
pub const SUPPORT_WORK: u64 = 1_800_000;
pub const TRIMMING_WORK: u64 = 40_000;
pub const CHECKING_WORK: u64 = 12_000_000;
/// Making a failing run's inputs small.
pub const POLISH_WORK: u64 = 100_000;

/// Merging: the rounds of one loop, in a lesson and otherwise.
pub const MERGED_ROUNDS: [u32; 2] = [12, 300];
/// The states that are followed apart, and those that are drawn.
pub const STATES_APART: usize = 256;
pub const STATES_DRAWN: usize = 260;
pub const MERGING_STEPS: usize = 200;

/// Data abstraction: the steps of the worklist, and of a climb without widening.
pub const DATA_STEPS: usize = 20_000;
pub const CLIMBING_STEPS: usize = 400;
pub const DATA_STEPS_SHOWN: usize = 1_500;
/// The subterms that are looked at to evaluate one statement.
pub const ABSTRACT_FUEL: u32 = 2_000;

/// Predicates: the refinements and the nodes of one graph, in a lesson and otherwise.
pub const REFINEMENTS: [u32; 2] = [6, 40];
pub const GRAPH_NODES: [usize; 2] = [250, 4_000];
/// The most predicates for which the Boolean program is written out.
pub const BOOLEAN_VARIABLES: usize = 6;
/// The convex cases of either side of an interpolant, and the variables that it may relate.
pub const INTERPOLANT_CASES: usize = 8;
pub const INTERPOLANT_VARIABLES: usize = 10;
/// One question to the solver, after which a predicate counts as unknown.
pub const QUERY_WORK: u64 = 100_000;

/// Induction: the greatest k, in a lesson and otherwise.
pub const DEEPEST_K: [u32; 2] = [4, 10];

/// The user's invariants: the loop-free paths that are checked, and those that are listed.
pub const PATHS: usize = 2_000;
pub const PATHS_LISTED: usize = 24;
/// The work for learning whether an invariant that is not inductive is true.
pub const TRUTH_WORK: u64 = 1_500_000;
/// The most elements of an array that a counter-state shows.
pub const ELEMENTS_SHOWN: i128 = 8;

/// Runs on random inputs: how many, and the jumps that each may make.
pub const SHORT_RUNS: (usize, u64) = (40, 1_500);
pub const LONG_RUNS: (usize, u64) = (3, 3_000_000);
/// The rounds within which the solver looks for a way to an assertion that those runs have missed.
pub const REACHING_ROUNDS: u32 = 5;
/// The jumps within which a failure must be replayed, and the steps whose inputs are listed.
pub const REPLAY_FUEL: u64 = 30_000_000;
pub const LOGGED_STEPS: usize = 5_000;
pub const INPUTS_LISTED: usize = 24;
/// How many states that really occur are shown beside an alarm.
pub const STATES_SEEN: usize = 3;
