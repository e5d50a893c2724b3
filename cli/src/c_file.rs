//! The arguments that name a C program, for every command that takes one.

use crate::files::{Failure, read_text};
use std::path::{Path, PathBuf};
use stepcheck_protocol::DataModel;
use stepcheck_protocol::c::{Header, Program};

const MOST_HEADERS: usize = 256;

#[derive(clap::Args)]
pub struct CFile {
    /// The C file, or - for standard input
    file: PathBuf,
    /// lp64, ilp32 or toy8
    #[arg(long, value_name = "MODEL", default_value_t)]
    data_model: DataModel,
}

impl CFile {
    pub fn name(&self) -> String {
        self.file.display().to_string()
    }

    pub fn read(&self, entry: Option<String>) -> Result<Program, Failure> {
        let source = read_text(&self.file)?;
        let headers = local_headers(&self.file, &source);
        Ok(Program { data_model: self.data_model, headers, entry, ..Program::new(source) })
    }
}

/// The files that `#include "name"` names, each sought beside the file that includes it. One that
/// cannot be read is left for the front end to miss.
fn local_headers(file: &Path, source: &str) -> Vec<Header> {
    let wanted_by = |file: &Path, text: &str| -> Vec<_> {
        let names = stepcheck_c::local_includes(text).into_iter();
        names.map(|name| (file.with_file_name("").join(&name), name)).collect()
    };
    let (mut headers, mut wanted) = (Vec::<Header>::new(), wanted_by(file, source));
    while let Some((path, name)) = wanted.pop() {
        let is_new =
            headers.len() < MOST_HEADERS && headers.iter().all(|header| header.name != name);
        if is_new
            && path.is_file()
            && let Ok(text) = read_text(&path)
        {
            wanted.extend(wanted_by(&path, &text));
            headers.push(Header { name, text });
        }
    }
    headers
}
