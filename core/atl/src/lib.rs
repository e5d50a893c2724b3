//! Symbolic ATL model checking, ISPL, and views of BDDs.

pub mod bdd;
pub mod checker;
pub mod formula;
mod ispl;
mod limits;
mod models;
mod symbolic;

pub use models::ModelsEngine;

pub struct BddsEngine;

impl stepcheck_protocol::Engine<stepcheck_protocol::bdds::Bdds> for BddsEngine {
    fn start(
        _: &stepcheck_protocol::bdds::Request,
    ) -> Result<Self, stepcheck_protocol::Diagnostic<stepcheck_protocol::bdds::Refusal>> {
        Err(stepcheck_protocol::Diagnostic::general(stepcheck_protocol::bdds::Refusal::NotBuilt))
    }
    fn advance(&mut self, _: &mut stepcheck_protocol::Watch<()>) -> Option<()> {
        Some(())
    }
    fn answer(&mut self, _: &(), _: &stepcheck_protocol::Deadline) {}
}
