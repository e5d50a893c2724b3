//! What this crate adds to biodivine-lib-bdd: operations that can be stopped, and views.

mod guard;
mod product;
mod view;

pub use guard::Guard;
pub use view::{node_count, view};
