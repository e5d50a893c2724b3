//! Test paths, divergence and termination proofs for C loops.

pub struct LoopsEngine;

impl stepcheck_protocol::Engine<stepcheck_protocol::loops::Loops> for LoopsEngine {
    fn start(
        _: &stepcheck_protocol::loops::Request,
    ) -> Result<Self, stepcheck_protocol::Diagnostic<stepcheck_protocol::loops::Refusal>> {
        Err(stepcheck_protocol::Diagnostic::general(stepcheck_protocol::loops::Refusal::NotBuilt))
    }
    fn advance(&mut self, _: &mut stepcheck_protocol::Watch<()>) -> Option<()> {
        Some(())
    }
    fn answer(&mut self, _: &(), _: &stepcheck_protocol::Deadline) {}
}
