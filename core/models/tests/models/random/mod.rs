//! Seeded random models and formulas, as data for the oracle and as ISPL for the product.

mod expression;
mod formula;
mod model;

pub use expression::Assignment;
pub use formula::{Formula, Path, Who, formula, path};
pub use model::{FLAVOURS, Flavour, Model, model};

pub const AGENTS: [&str; 3] = ["Environment", "P", "Q"];
pub const ACTIONS: usize = 3;
/// The agent of each variable.
pub const OWNERS: [usize; 5] = [0, 0, 1, 1, 2];
pub const GROUPS: [&[usize]; 5] = [&[1], &[2], &[1, 2], &[0, 2], &[0, 1, 2]];
const PROPOSITIONS: usize = 3;

/// The code of each variable's value.
pub type Values = [i32; OWNERS.len()];
pub type Actions = [usize; AGENTS.len()];

/// Everyone sees the environment's first variable, and P its second too.
pub fn sees(agent: usize, variable: usize) -> bool {
    variable == 0 || (agent, variable) == (1, 1) || OWNERS[variable] == agent
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    text: impl Fn(T) -> String,
) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(separator)
}
