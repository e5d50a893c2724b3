//! The plain data that Stepcheck's engines, page and command line exchange.
//!
//! Each analysis has a module whose marker type implements [`Analysis`]. Requests are stored in
//! permalinks as JSON, so they take `#[serde(default)]` and never lose or rename a field.
//! They cross to the worker as JSON too. All else crosses as postcard, which rules out serde's
//! `tag`, `untagged`, `flatten` and `skip_serializing_if`.

mod analysis;
mod budget;
mod c_options;
mod diagnostic;
mod encoding;
pub mod link;
mod span;
mod watch;
pub mod wire;

pub use analysis::{Analysis, Data, Engine, Kind};
pub use budget::{Budget, Stop};
pub use c_options::{DataModel, IntModel};
pub use diagnostic::{Diagnostic, Fact, FactParts, Fix};
pub use encoding::{Decoded, Encoding, Reading};
pub use span::Span;
pub use watch::{Deadline, Watch};

pub mod bdds;

pub mod bugs;

pub mod c;

pub mod fixpoint;

pub mod course;

pub mod games;

pub mod loops;

pub mod models;

pub mod proofs;

pub mod run;

pub mod sat;

/// `Z₃`, from `Z` and 3.
pub fn subscripted(name: &str, number: usize) -> String {
    let lowered = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
    name.chars().chain(number.to_string().chars().filter_map(lowered)).collect()
}
