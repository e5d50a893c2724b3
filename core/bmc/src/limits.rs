//! The limits of bounded model checking.

use stepcheck_invariants::Level;
use stepcheck_protocol::Budget;

/// The interpreter runs in slices of this many jumps and calls, a tenth of a millisecond or so.
pub const SLICE_FUEL: u64 = 10_000;
/// The slices within which it must replay a failure, and the first instructions, which it logs.
pub const REPLAYED_SLICES: u32 = 10_000;
pub const LOGGED_STEPS: u64 = 100_000;
/// For how many instructions a harness has the choices.
pub const HARNESS_STEPS: u64 = 5_000_000;
/// How many guided runs there are, and the slices that they share beyond the first of each.
pub const GUIDED_RUNS: u64 = 450;
pub const GUIDED_SLICES: u32 = 400;
pub const SLICES_WITHOUT_INPUT: u32 = 3_000;
/// They end early once they have filled this much memory between them.
pub const GUIDED_BYTES: usize = 400 << 20;
/// How many of their crashes are replayed, and how many of their slips.
pub const GUIDED_FINDINGS: usize = 6;
/// How many of a run's unset values are tried as the cause of its failure.
pub const SUSPECTED_SLIPS: usize = 6;

/// With no bound given: the deepest bound, and the work for all bounds, which is less once there is
/// something to report.
pub const DEEPEST_BOUND: u32 = 1 << 17;
pub const DEEPENING_WORK: u64 = 25_000 * Budget::CONFLICT;
pub const WORK_AFTER_A_FINDING: u64 = 4_000 * Budget::CONFLICT;
/// The work for the first bound, without which there would be no answer at all.
pub const FIRST_BOUND_WORK: u64 = 3_000_000 * Budget::CONFLICT;
/// The work after which a search first reports its progress.
pub const PROGRESS_WORK: u64 = 4_000 * Budget::CONFLICT;
/// The work for making one finding's inputs small, and for the remarks on reachability.
pub const POLISH_WORK: u64 = 600 * Budget::CONFLICT;
pub const REMARK_WORK: u64 = 2_000 * Budget::CONFLICT;
/// The size within which a finding keeps its arrays, if it can.
pub const REPLAYED_BYTES: i128 = 1 << 20;
/// How much longer the same run may take in another world.
pub const SPARE_SLICES: u32 = 50;
/// How many of a finding's inputs are listed, and how many steps its trace has once it is folded.
pub const INPUTS_LISTED: usize = 5_000;
pub const TRACE_LENGTH: usize = 60;
/// Of a step that reads a whole string or struct, the cells whose writes bear on it.
pub const CELLS_FOLLOWED: usize = 64;
/// A loop of more rounds is folded, but for so many at each end; down to this depth of nesting.
pub const ROUNDS_UNFOLDED: usize = 9;
pub const ROUNDS_KEPT: usize = 2;
pub const FOLDED_NESTING: usize = 8;
/// The arrays of a trace; and the most rows, cells, members and letters that are shown of one.
pub const ARRAYS_SHOWN: usize = 4;
pub const ROWS_SHOWN: i64 = 5;
pub const CELLS_SHOWN: i64 = 12;
pub const PARTS_SHOWN: usize = 6;
pub const TEXT_SHOWN: usize = 40;

/// The values of k above 0 that induction tries, and the work for each.
pub const INDUCTION_DEPTHS: [u32; 3] = [1, 2, 4];
pub const INDUCTION_WORK: u64 = 4_000 * Budget::CONFLICT;
/// The work for finding which properties some invariants rule out.
pub const SIFTING_WORK: u64 = 20_000 * Budget::CONFLICT;
/// The work for building the transition system.
pub const SYSTEM_WORK: u64 = 20_000 * Budget::CONFLICT;
/// The kinds of invariant that are looked for, in turn, and the work for each.
pub const INVARIANT_LEVELS: [(Level, u64); 6] = [
    (Level::Tables, 8_000 * Budget::CONFLICT),
    (Level::Guesses, 40_000 * Budget::CONFLICT),
    (Level::Unset, 40_000 * Budget::CONFLICT),
    (Level::Relations, 1_500 * Budget::CONFLICT),
    (Level::Fitted, 3_000 * Budget::CONFLICT),
    (Level::Cases, 3_000 * Budget::CONFLICT),
];
/// The work for predicate refinement, which comes after them.
pub const REFINEMENT_WORK: u64 = 2_000 * Budget::CONFLICT;
/// How many invariants of a loop are shown of an attempt that leaves something open.
pub const SHOWN_INVARIANTS: usize = 6;
/// The work for looking for a bound at which every run has ended.
pub const EXHAUSTION_WORK: u64 = 60_000 * Budget::CONFLICT;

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
/// Up to this many equations, and this much work, a formula is shown unfolded unless the user says.
pub const TEXTBOOK_ROWS: usize = 80;
pub const TEXTBOOK_WORK: u64 = 1_000 * Budget::CONFLICT;
