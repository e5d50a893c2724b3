//! An ISPL model as BDDs, and as a game for the checker.

mod arithmetic;
mod encode;
mod layers;
mod layout;
mod order;
mod race;
mod relation;
mod search;
mod states;
mod structure;
mod system;
mod tableau;
mod turns;

pub use layout::{Layout, Role};
pub use order::candidates;
pub use race::Race;
pub use search::Search;
pub use structure::Structure;
pub use system::System;
pub use tableau::{Tableau, tableau_bits};
