//! The limits of the SAT analysis.

use stepcheck_protocol::sat::Problem;

pub const VARIABLES: u32 = 1_000_000;
/// Sets of clauses inside one another.
pub const NESTING: u32 = 8;

/// What the textbook solver takes on. A 9×9 sudoku fits.
const STEPPED_VARIABLES: usize = 5_000;
pub const STEPPED_CLAUSES: usize = 20_000;
const STEPPED_LITERALS: usize = 200_000;
const STEPPED_CLAUSE_LENGTH: usize = 1_000;
/// It gives up after this many steps, visits to clauses, or literals in all its resolvents.
pub const STEPS: usize = 120_000;
pub const VISITS: u64 = 30_000_000;
pub const DERIVED_LITERALS: usize = 2_000_000;
/// A program's formula gets fewer steps, since Bugs waits for them before it shows any stage.
pub const PROGRAM_STEPS: usize = 30_000;

pub const PIGEONS: u32 = 12;
pub const QUEENS: u32 = 16;
pub const COLOURS: u32 = 6;
pub const NODES: u32 = 60;

pub fn can_be_stepped(problem: &Problem) -> bool {
    let lengths = || problem.clauses.iter().map(Vec::len);
    problem.variables.len() <= STEPPED_VARIABLES
        && problem.clauses.len() <= STEPPED_CLAUSES
        && lengths().sum::<usize>() <= STEPPED_LITERALS
        && lengths().all(|length| length <= STEPPED_CLAUSE_LENGTH)
}
