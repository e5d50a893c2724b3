//! The explicit engine: every state in a table, one for each orbit.

mod automaton;
mod table;
mod zobrist;

pub use automaton::Automaton;
pub use table::Table;
pub use zobrist::Zobrist;
