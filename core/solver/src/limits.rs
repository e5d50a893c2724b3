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
/// How many gates, each run on 64 inputs, cost one unit of work.
pub const GATE_RUNS_PER_WORK_UNIT: u64 = 16_000;
/// How many times 64 samples are tried, and the most work that trying every input may take.
pub const SAMPLE_ROUNDS: u32 = 12;
pub const EXHAUSTIVE_WORK: u64 = 40_000;
/// A conflict costs one more unit of work for each time that the formula has this many clauses.
pub const CLAUSES_PER_CONFLICT_UNIT: usize = 40_000;
/// Up to this much work, trying every input comes before varisat.
pub const CHEAP_EXHAUSTIVE_WORK: u64 = 200;
