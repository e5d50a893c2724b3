//! The limits of bounded model checking.

use stepcheck_protocol::Budget;

/// Past any of these an unrolling is too big, well before it takes 2 GB.
pub const TERMS: usize = 3_000_000;
pub const OBJECTS: usize = 500_000;
pub const STEPS: u64 = 50_000_000;
pub const CALL_DEPTH: usize = 5_000;
/// How many states may wait to be joined, and how much they may hold.
pub const WAITING_PATHS: usize = 40_000;
pub const WAITING_BYTES: u64 = 600_000_000;
/// How many instructions cost one unit of work, and how many a new term counts as.
pub const STEPS_PER_WORK_UNIT: u64 = 128;
pub const STEPS_PER_TERM: u64 = 3;
/// How many more rounds and recursive calls than the user's the library gets, not counting those that must happen.
pub const LIBRARY_ROUNDS: u32 = 128;
pub const LIBRARY_CALLS: u32 = 8;
/// It gets them until the user's call, or the whole unrolling, has made this many terms.
pub const LIBRARY_CALL_TERMS: usize = 30_000;
pub const LIBRARY_TERMS: usize = 300_000;

/// With no bound given: the deepest bound, and the work for all bounds, which is less once there is
/// something to report.
pub const DEEPEST_BOUND: u32 = 1 << 17;
pub const DEEPENING_WORK: u64 = 25_000 * Budget::CONFLICT;
pub const WORK_AFTER_A_FINDING: u64 = 8_000 * Budget::CONFLICT;
/// The work for the first bound, without which there would be no answer at all.
pub const FIRST_BOUND_WORK: u64 = 3_000_000 * Budget::CONFLICT;
/// The work after which a search first reports its progress.
pub const PROGRESS_WORK: u64 = 4_000 * Budget::CONFLICT;
/// The work for making one finding's inputs small, and for the remarks on reachability.
pub const POLISH_WORK: u64 = 600 * Budget::CONFLICT;
pub const REMARK_WORK: u64 = 2_000 * Budget::CONFLICT;
/// The size within which a finding keeps its arrays, if it can.
pub const REPLAYED_BYTES: i128 = 1 << 20;
/// How many assignments of a trace, and how many inputs, are reported.
pub const TRACE_LENGTH: usize = 200;
/// How many of an unrolling's writes to memory a trace can show.
pub const NAMED_STORES: usize = 5_000;

/// The values of k that induction tries, and the work for each.
pub const INDUCTION_DEPTHS: [u32; 4] = [0, 1, 2, 4];
pub const INDUCTION_WORK: u64 = 40_000 * Budget::CONFLICT;
/// The work for looking for a bound at which every run has ended.
pub const EXHAUSTION_WORK: u64 = 60_000 * Budget::CONFLICT;
/// The work for checking one guess at an invariant, and how many are shown of a failed attempt.
pub const GUESS_WORK: u64 = 4_000 * Budget::CONFLICT;
pub const SHOWN_INVARIANTS: usize = 6;
/// The work for finding which invariants a proof can do without.
pub const SUPPORT_WORK: u64 = 6_000 * Budget::CONFLICT;
/// How many of a loop's variables, and of the program's constants, invariants may mention.
pub const INVARIANT_VARIABLES: usize = 12;
pub const INVARIANT_CONSTANTS: usize = 12;
/// The most subterms that a comparison may have to be tried as an invariant.
pub const GUESS_SIZE: usize = 24;
/// How many comparisons are tried two at a time, as "this or that".
pub const PAIRED_COMPARISONS: usize = 5;
/// At how many indices an invariant about a whole array is assumed.
pub const QUANTIFIER_POINTS: usize = 24;

/// With no bound given: up to which bound a complete unwinding is shown, and the bound shown of any other.
pub const SHOWN_WHOLE_BOUND: u32 = 16;
pub const SHOWN_BOUND: u32 = 2;
/// How much of each stage is shown.
pub const LISTED_LINES: usize = 1_500;
pub const LISTED_CLAUSES: usize = 6_000;
pub const CLAUSES_PER_LINE: usize = 200;
pub const LEARNT_CLAUSES: usize = 40;
/// The work for the formula that is shown, and its size up to which slicing's saving is counted.
pub const STAGE_WORK: u64 = 100_000 * Budget::CONFLICT;
pub const UNSLICED_CLAUSES: u64 = 200_000;

/// The most products that a polynomial may have, the most factors to each, and how far into a term
/// one is looked for.
pub const POLYNOMIAL_PRODUCTS: usize = 40;
pub const POLYNOMIAL_DEGREE: usize = 4;
pub const POLYNOMIAL_DEPTH: u32 = 24;
/// By how many conditions a function's results are taken apart, to check an equation about them.
pub const RETURN_CASES: u32 = 3;
