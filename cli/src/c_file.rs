//! The arguments that name a C program, for every command that takes one.

use crate::command::Options;
use crate::files::{Failure, read_quietly, read_text};
use std::path::{Path, PathBuf};
use stepcheck_protocol::c::{Files, Header, Program};
use stepcheck_protocol::{DataModel, Decoded, Encoding, Reading};

const MOST_HEADERS: usize = 256;

#[derive(clap::Args)]
pub struct CFile {
    /// The C files of one program, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Define a macro in every file, as 1 if no value is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = definition)]
    definitions: Vec<String>,
    /// lp64, ilp32 or toy8
    #[arg(long, value_name = "MODEL", default_value_t)]
    data_model: DataModel,
}

/// The `#define` line for an option such as `N=8` or `TWICE(x)=2*(x)`.
fn definition(option: &str) -> Result<String, &'static str> {
    let (head, value) = option.split_once('=').unwrap_or((option, "1"));
    let name = head.split_once('(').filter(|_| head.ends_with(')')).map_or(head, |parts| parts.0);
    let is_name = name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    match is_name && !option.contains(['\n', '\r']) && !value.ends_with('\\') {
        true => Ok(format!("#define {head} {value}\n")),
        false => Err("expected NAME or NAME=VALUE, on one line"),
    }
}

struct Named {
    name: String,
    file: Decoded,
}

impl CFile {
    pub fn name(&self) -> String {
        self.files[0].display().to_string()
    }

    pub fn read(&self, entry: Option<String>, options: &Options) -> Result<Program, Failure> {
        let read = |path: &PathBuf| {
            let file = read_text(path, &options.reading(), options)?;
            Ok(Named { name: path.display().to_string(), file })
        };
        let mut sources = self.files.iter().map(read).collect::<Result<Vec<_>, Failure>>()?;
        let is_joined = sources.len() > 1 || !self.definitions.is_empty();
        let headers = local_headers(&sources, is_joined, &options.reading())?;
        let encoding = common_encoding(&sources[0], sources.iter().chain(&headers))?;
        let program =
            Program { data_model: self.data_model, entry, encoding, ..Program::default() };
        if !is_joined {
            let header = |Named { name, file }| Header { name, text: file.text };
            let headers = headers.into_iter().map(header).collect();
            return Ok(Program { source: sources.remove(0).file.text, headers, ..program });
        }
        let mut source = self.definitions.concat();
        for (files, is_header) in [(&headers, true), (&sources, false)] {
            for Named { name, file } in files {
                Files::append(&mut source, name, is_header, &file.text);
            }
        }
        Ok(Program { source, ..program })
    }
}

/// A program has one encoding: that of the files in which it changes a literal.
fn common_encoding<'a>(
    first: &Named,
    all: impl Iterator<Item = &'a Named>,
) -> Result<Encoding, Failure> {
    let mut deciding = all.filter(|each| stepcheck_c::has_non_ascii_literal(&each.file.text));
    let encoding = deciding.next().map_or(first.file.encoding, |each| each.file.encoding);
    match deciding.find(|each| each.file.encoding != encoding) {
        Some(Named { name, file }) => {
            Err(Failure::MixedEncodings { path: name.clone(), encoding, other: file.encoding })
        }
        None => Ok(encoding),
    }
}

/// The files that `#include "name"` names, each sought beside the file that includes it. One that
/// cannot be read is left for the front end to miss. They are known `by_path`, or else by the name
/// in the `#include`.
fn local_headers(
    sources: &[Named],
    by_path: bool,
    reading: &Reading,
) -> Result<Vec<Named>, Failure> {
    let wanted_by = |includer: &str, text: &str| -> Vec<_> {
        let wanted = |name: String| {
            let path = Path::new(includer).with_file_name("").join(&name);
            (path, if by_path { Files::resolve(includer, &name) } else { name })
        };
        stepcheck_c::local_includes(text).into_iter().map(wanted).collect()
    };
    let mut wanted: Vec<_> =
        sources.iter().flat_map(|each| wanted_by(&each.name, &each.file.text)).collect();
    let mut headers: Vec<Named> = Vec::new();
    while let Some((path, name)) = wanted.pop() {
        let is_new = headers.len() < MOST_HEADERS && headers.iter().all(|known| known.name != name);
        match (is_new && path.is_file()).then(|| read_quietly(&path, reading)) {
            Some(Ok(file)) => {
                wanted.extend(wanted_by(&path.to_string_lossy(), &file.text));
                headers.push(Named { name, file });
            }
            Some(Err(failure @ Failure::WrongEncoding { .. })) => return Err(failure),
            _ => {}
        }
    }
    Ok(headers)
}
