//! Every limit of this crate.

/// The memory that a game automaton, or a proof search's table, may take.
pub const TABLE_BYTES: usize = 700 << 20;
/// A game estimated to have more states than this goes to the proof search, if that can answer.
pub const AUTOMATON_STATES: f64 = 12e6;
/// The same, where nobody will look at the rounds.
pub const SILENT_AUTOMATON_STATES: f64 = 3e6;
/// Up to this estimate of its orbits, a game that has been searched is also built, for its rounds.
pub const SHOWN_ORBITS: f64 = 1.5e6;
/// Up to this estimate the rounds on show are BDDs, unless the user chooses otherwise.
pub const BDD_STATES: f64 = 1.5e5;
/// Past this estimate the user is warned that there may be no answer.
pub const REACH_STATES: f64 = 4e8;
/// Past this one, which is 5x5 Go, the proof search stops to ask before it goes on.
pub const SEARCH_STATES: f64 = 4e12;
/// Edges of an automaton that is turned into a BDD.
pub const QUOTIENT_EDGES: usize = 3_000_000;
/// States of the automaton that are expanded in one slice.
pub const SLICE_STATES: usize = 10_000;
/// The work of the proof search in one slice, in successors looked at.
pub const SLICE_WORK: u64 = 100_000;
/// How much of that work makes one unit of a deadline's.
pub const WORK_PER_UNIT: u64 = 4;
/// Past this estimate, the proof search gives the winner before the automaton is built.
pub const GLANCE_STATES: f64 = 1e5;
/// Moves from the root at which the proof search turns back.
pub const SEARCH_DEPTH: usize = 300;
/// Work after which the proof search leaves the value of one more move unknown.
pub const HINT_WORK: u64 = 300_000;
/// The same for a move of a problem, on top of twice what the problem itself took.
pub const TRY_WORK: u64 = 10_000_000;
/// Work after which the search of a game beyond reach stops to ask.
pub const BRIEF_WORK: u64 = 5_000_000;
/// Moves in a line of best play, and in one of a problem.
pub const LINE_MOVES: usize = 200;
pub const PROBLEM_MOVES: usize = 15;
/// Moves of a file's own solution that are checked, beyond the first ones.
pub const CHECKS: usize = 500;
/// Boards shown from one round.
pub const SAMPLES: usize = 8;
/// Nodes of a BDD that is drawn whole. Of a larger one only the width of each level is shown.
pub const DIAGRAM_NODES: usize = 20_000;
/// Patterns shown for one set.
pub const PATTERNS: usize = 6;
/// States that are widened in the search for each pattern.
pub const PATTERN_TRIES: usize = 12;
/// A BDD with more nodes than this gets fewer tries, in proportion.
pub const PATTERN_NODES: usize = 10_000;
/// Nodes of the graph that is shown folding. The position's own moves are all shown regardless.
pub const FOLD_NODES: usize = 22;
