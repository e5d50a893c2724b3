//! Where the search for proofs and paths gives up. Work is in the units of `Budget`.

/// Each tactic is given its base allowance times each of these in turn, until it settles the
/// question or fails with work to spare.
pub const ALLOWANCE_SCALES: [u64; 3] = [1, 5, 20];
/// Building the transition system of a view, and ranking with new invariants, in the first pass.
pub const UNITS_TO_BUILD: u64 = 300_000;
pub const UNITS_TO_RANK: u64 = 100_000;
/// Checking a certificate.
pub const UNITS_TO_CHECK: u64 = 12_000_000;
/// Improving a finished answer: a shorter proof, or a plainer input.
pub const UNITS_TO_POLISH: u64 = 60_000;
/// The bound and the work of a brief search for faults.
pub const BRIEF_UNWINDING: u32 = 2;
pub const UNITS_FOR_BRIEF_SEARCH: u64 = 500 * stepcheck_protocol::Budget::CONFLICT;
/// The work for each bound of a thorough one. Guided runs and induction come on top.
pub const UNITS_PER_BOUND: u64 = 2_000 * stepcheck_protocol::Budget::CONFLICT;
/// The steps of that search, each a bound or an induction, after which it counts as slow.
pub const QUICK_BOUNDS: usize = 9;
/// One branch of a test path.
pub const UNITS_PER_BRANCH: u64 = 300_000;
/// All test paths together, or one claim of the user's.
pub const UNITS_FOR_PATHS: u64 = 3_000_000;

/// Convex cases of a cycle's steps that a ranking function is fitted to.
pub const CASES: usize = 150;
pub const PHASES: usize = 4;
pub const RANK_COMPONENTS: usize = 24;
/// A coefficient above this makes a ranking function a last resort.
pub const PLAIN_COEFFICIENT: i64 = 12;

/// Nodes in the tree of test paths.
pub const PATH_NODES: usize = 30_000;
/// Blocks between two branches of a test path.
pub const BLOCKS_PER_NODE: usize = 4_000;
/// Rounds of a loop in another function that test paths take into account.
pub const ROUNDS_ELSEWHERE: usize = 8;
/// Classes and patterns that get a step each, and paths listed for a class.
pub const LISTED: usize = 24;
/// Inputs that are listed, and rounds that are tabled or plotted.
pub const INPUTS_SHOWN: usize = 8;
pub const ROUNDS_TABLED: usize = 6;
pub const ROUNDS_PLOTTED: usize = 40;
/// Variables in the symbolic store that is shown beside a path.
pub const VARIABLES_STORED: usize = 10;
