//! The arguments that name a C program, for every command that takes one.

use crate::command::Options;
use crate::files::{Failure, read_quietly, read_text};
use std::path::{Path, PathBuf};
use stepcheck_protocol::c::{Header, Program};
use stepcheck_protocol::{DataModel, Decoded, Reading};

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

    pub fn read(&self, entry: Option<String>, options: &Options) -> Result<Program, Failure> {
        let Decoded { text: source, mut encoding } =
            read_text(&self.file, &options.reading(), options)?;
        let found = local_headers(&self.file, &source, &options.reading())?;
        // A program has one encoding: that of the files in which it changes a literal.
        let mut is_settled = stepcheck_c::has_non_ascii_literal(&source);
        for (name, header) in &found {
            if stepcheck_c::has_non_ascii_literal(&header.text) {
                if is_settled && header.encoding != encoding {
                    let (path, other) = (name.clone(), header.encoding);
                    return Err(Failure::MixedEncodings { path, encoding, other });
                }
                (encoding, is_settled) = (header.encoding, true);
            }
        }
        let headers = found.into_iter().map(|(name, header)| Header { name, text: header.text });
        Ok(Program {
            source,
            data_model: self.data_model,
            headers: headers.collect(),
            entry,
            encoding,
        })
    }
}

/// The files that `#include "name"` names, each sought beside the file that includes it. One that
/// cannot be read is left for the front end to miss.
fn local_headers(
    file: &Path,
    source: &str,
    reading: &Reading,
) -> Result<Vec<(String, Decoded)>, Failure> {
    let wanted_by = |file: &Path, text: &str| -> Vec<_> {
        let names = stepcheck_c::local_includes(text).into_iter();
        names.map(|name| (file.with_file_name("").join(&name), name)).collect()
    };
    let (mut headers, mut wanted) = (Vec::new(), wanted_by(file, source));
    while let Some((path, name)) = wanted.pop() {
        let is_new =
            headers.len() < MOST_HEADERS && headers.iter().all(|(known, _)| *known != name);
        match (is_new && path.is_file()).then(|| read_quietly(&path, reading)) {
            Some(Ok(header)) => {
                wanted.extend(wanted_by(&path, &header.text));
                headers.push((name, header));
            }
            Some(Err(failure @ Failure::WrongEncoding { .. })) => return Err(failure),
            _ => {}
        }
    }
    Ok(headers)
}
