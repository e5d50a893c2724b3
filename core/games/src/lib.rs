//! Solvers for m,n,k games and small-board Go.

pub struct GamesEngine;

impl stepcheck_protocol::Engine<stepcheck_protocol::games::Games> for GamesEngine {
    fn start(
        _: &stepcheck_protocol::games::Request,
    ) -> Result<Self, stepcheck_protocol::Diagnostic<stepcheck_protocol::games::Refusal>> {
        Err(stepcheck_protocol::Diagnostic::general(stepcheck_protocol::games::Refusal::NotBuilt))
    }
    fn advance(&mut self, _: &mut stepcheck_protocol::Watch<()>) -> Option<()> {
        Some(())
    }
    fn answer(&mut self, _: &(), _: &stepcheck_protocol::Deadline) {}
}
