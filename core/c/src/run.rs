pub struct RunEngine;

impl stepcheck_protocol::Engine<stepcheck_protocol::run::Run> for RunEngine {
    fn start(
        _: &stepcheck_protocol::run::Request,
    ) -> Result<Self, stepcheck_protocol::Diagnostic<stepcheck_protocol::run::Refusal>> {
        Err(stepcheck_protocol::Diagnostic::general(stepcheck_protocol::run::Refusal::NotBuilt))
    }
    fn advance(&mut self, _: &mut stepcheck_protocol::Watch<()>) -> Option<()> {
        Some(())
    }
    fn answer(&mut self, _: &(), _: &stepcheck_protocol::Deadline) {}
}
