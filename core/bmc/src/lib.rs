//! Bounded model checking of C.

pub struct BugsEngine;

impl stepcheck_protocol::Engine<stepcheck_protocol::bugs::Bugs> for BugsEngine {
    fn start(
        _: &stepcheck_protocol::bugs::Request,
    ) -> Result<Self, stepcheck_protocol::Diagnostic<stepcheck_protocol::bugs::Refusal>> {
        Err(stepcheck_protocol::Diagnostic::general(stepcheck_protocol::bugs::Refusal::NotBuilt))
    }
    fn advance(&mut self, _: &mut stepcheck_protocol::Watch<()>) -> Option<()> {
        Some(())
    }
    fn answer(&mut self, _: &(), _: &stepcheck_protocol::Deadline) {}
}
