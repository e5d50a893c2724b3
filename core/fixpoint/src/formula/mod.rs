//! From the text of a formula to a tree whose names a game has resolved.

mod lexer;
mod parser;
mod resolve;

pub use lexer::{skip_blanks, visible};
pub use parser::{Dialect, parse, parse_within};
pub use resolve::{AgentId, Coalition, Resolved, Vocabulary, resolve};
