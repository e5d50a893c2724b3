//! Stepcheck's C front end and interpreter.

pub mod interp;
pub mod ir;

use stepcheck_protocol::{
    DataModel, Diagnostic,
    c::{Error, Header},
};

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub data_model: DataModel,
    /// What `#include "name"` can find.
    pub headers: &'a [Header],
    /// The function to start in. By default `main`, else the last that no other calls.
    pub entry: Option<&'a str>,
    pub malloc_may_fail: bool,
    /// Keep statements that do nothing, so that a run can pause on them. Sites stay the same.
    pub every_statement: bool,
}

pub fn compile(_source: &str, _options: &Options) -> Result<ir::Program, Diagnostic<Error>> {
    Err(Diagnostic::general(Error::NoCode))
}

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
