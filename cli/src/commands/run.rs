//! `stepcheck run`.

use crate::command::{Asks, Request};
use crate::files::{Failure, read_text};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file, or - for standard input
    file: PathBuf,
}

impl Asks for Args {
    type Analysis = stepcheck_protocol::run::Run;

    fn request(&self) -> Result<Request<Self>, Failure> {
        Ok(Request::<Self> { source: read_text(&self.file)?, ..Default::default() })
    }

    fn source<'a>(&self, request: &'a Request<Self>) -> (String, &'a str) {
        (self.file.display().to_string(), &request.source)
    }
}

pub fn execute(_args: &Args, _options: &crate::command::Options) -> std::process::ExitCode {
    std::process::ExitCode::from(125)
}
