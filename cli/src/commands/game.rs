//! `stepcheck game`.

use crate::command::{Asks, Request};
use crate::files::{Failure, read_text};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file, or - for standard input
    file: PathBuf,
}

impl Asks for Args {
    type Analysis = stepcheck_protocol::games::Games;

    fn request(&self) -> Result<Request<Self>, Failure> {
        Ok(Request::<Self> { source: read_text(&self.file)?, ..Default::default() })
    }

    fn source<'a>(&self, request: &'a Request<Self>) -> (String, &'a str) {
        (self.file.display().to_string(), &request.source)
    }
}

impl crate::command::Command for Args {
    fn status(_: &crate::command::Report<Self>) -> crate::command::Status {
        crate::command::Status::Unknown
    }
    fn json(_: &Request<Self>, _: &crate::command::Report<Self>) -> serde_json::Value {
        serde_json::Value::Null
    }
    fn print(
        &self,
        _: &Request<Self>,
        _: &crate::command::Report<Self>,
        _: &crate::console::Console,
    ) {
    }
}
