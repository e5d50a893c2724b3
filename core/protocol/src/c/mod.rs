//! Facts about C programs, shared by the interpreter and both analyses.

mod checks;
mod facts;
mod files;
mod program;
mod warnings;
mod witness;
mod world;

pub use checks::{Check, CheckKind, Checks};
pub use facts::{Error, Fault, Feature, Limit, Notice};
pub use files::{File, Files};
pub use program::{Header, ORDINARY_INPUT, ORDINARY_LINE, Program};
pub use warnings::Warning;
pub use witness::{Cell, Choices, Site, Witness};
pub use world::{Condition, Exception, World};
