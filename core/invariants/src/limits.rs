//! Where the search for invariants gives up.

use stepcheck_protocol::Budget;

/// Numbers and conditions that are tracked at one location.
pub const FEATURES: usize = 40;
pub const PREDICATES: usize = 80;
/// Features among which sums, differences and products are tracked.
pub const RELATED_FEATURES: usize = 10;
/// Conditions under each of which facts are kept apart.
pub const SPLITS: usize = 6;
/// How often a bound may give way before it is dropped.
pub const BOUND_MOVES: u8 = 5;

/// How many of a loop's variables, and of the program's constants, guesses may mention.
pub const GUESSED_VARIABLES: usize = 12;
pub const GUESSED_CONSTANTS: usize = 12;
/// The most subterms that a comparison may have to be tried as an invariant.
pub const GUESS_SIZE: usize = 24;
/// How many comparisons are tried two at a time, as "this or that".
pub const PAIRED_COMPARISONS: usize = 5;
/// The work for checking all of a location's guesses at once, and then for each on its own.
pub const UNITS_FOR_ALL_GUESSES: u64 = 300 * Budget::CONFLICT;
pub const UNITS_PER_GUESS: u64 = 4_000 * Budget::CONFLICT;

/// Sample runs: how many, their steps, the tries at each step's inputs, the states that are kept of
/// each location, and the elements of an array that are filled in and looked at.
pub const SAMPLED_RUNS: usize = 28;
pub const SAMPLED_STEPS: usize = 160;
pub const SAMPLED_CHOICES: usize = 6;
pub const SAMPLES: usize = 90;
pub const SAMPLED_ELEMENTS: i128 = 9;
pub const SAMPLING_WORK: u64 = 100_000;
/// The numbers among which equations are fitted, and the monomials that are tried.
pub const FITTED_NUMBERS: usize = 10;
pub const FITTED_MONOMIALS: usize = 40;
/// The arguments by which a recursive function is tabulated, and the greatest value of each.
pub const TABLE_ARGUMENTS: usize = 2;
pub const TABLE_ROWS: i128 = 64;
