//! The solver's limits.

/// Past any of these three a formula is too big, well before it takes 2 GB.
pub const GATES: usize = 8_000_000;
pub const CLAUSES: usize = 8_000_000;
pub const TERMS: usize = 4_000_000;
/// How many gates or clauses cost one unit of work, as one conflict does.
pub const GATES_PER_WORK_UNIT: usize = 200;
/// How many rewrite rules may be in progress at once.
pub const REWRITE_DEPTH: u32 = 200;
/// The most leaves that a choice among constants may have for arithmetic to be done on each.
pub const ARITHMETIC_CHOICES: u32 = 32;
/// How far down a chain of stores the rewriter looks for an element.
pub const STORES_SKIPPED: usize = 4096;
/// Learnt clauses up to this long outlive an interrupted search.
pub const KEPT_CLAUSE_LENGTH: usize = 8;
/// A conflict costs one more unit of work for each time that the formula has this many clauses.
pub const CLAUSES_PER_CONFLICT_UNIT: usize = 40_000;

/// A step is this many gates run on 256 inputs, or this many terms looked over.
pub const GATES_PER_STEP: u64 = 8;
pub const STEPS_PER_WORK_UNIT: u64 = 1_000;
/// How many times 256 samples are tried, and how many that meet the goals are checked each time.
pub const SAMPLE_PASSES: u64 = 3;
pub const SAMPLES_CHECKED: usize = 3;

/// Questions are narrowed if they would take this many gates, and an input if that saves this many
/// bits.
pub const NARROWED_COST: u64 = 1_500;
pub const NARROWED_BITS: u32 = 4;
/// With more terms than this there is no room for it.
pub const NARROWED_TERMS: usize = 1_000_000;
/// The most that the number of terms times the number of inputs looked into may be.
pub const NARROWED_VISITS: usize = 2_000_000;
/// By how many inputs a case may be split, into how many values of each, and how many terms may be
/// restated for it.
pub const SPLIT_INPUTS: u32 = 3;
pub const SPLIT_VALUES: u128 = 40;
pub const SPLIT_TERMS: u64 = 500_000;
