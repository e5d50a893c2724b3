//! Stepcheck's C front end and interpreter.
//!
//! [`compile`] runs three passes, `preprocess`, `syntax` and `lower`, to reach the [`ir`] that
//! [`interp`] and both analyses read.

pub mod format;
pub mod interp;
pub mod ir;
mod library;
pub mod limits;
mod literal;
mod lower;
mod preprocess;
mod run;
mod syntax;

pub use library::{Contract, Promise, contract};
pub use literal::has_non_ascii_literal;
pub use preprocess::local_includes;
pub use run::RunEngine;

use stepcheck_protocol::c::{self, Error, Header};
use stepcheck_protocol::{DataModel, Diagnostic, Encoding, Fix, Span};

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub data_model: DataModel,
    /// What `#include "name"` can find.
    pub headers: &'a [Header],
    /// The function to start in. By default `main`, else the last that no other calls.
    pub entry: Option<&'a str>,
    /// Decides the bytes of string and character literals.
    pub encoding: Encoding,
    pub malloc_may_fail: bool,
    /// Keep statements that do nothing, so that a run can pause on them. Sites stay the same.
    pub every_statement: bool,
}

impl<'a> From<&'a c::Program> for Options<'a> {
    fn from(program: &'a c::Program) -> Self {
        Self {
            data_model: program.data_model,
            headers: &program.headers,
            entry: program.entry.as_deref(),
            encoding: program.encoding,
            ..Self::default()
        }
    }
}

pub fn compile(source: &str, options: &Options) -> Result<ir::Program, Diagnostic<Error>> {
    if source.len() > limits::SOURCE_BYTES {
        return Err(Diagnostic::general(Error::SourceTooLarge { limit: limits::SOURCE_BYTES }));
    }
    let passes = || {
        let mut parser = syntax::Parser::new();
        let tokens = preprocess::preprocess(source, options)?;
        literal::check_encodable(&tokens, options.encoding)?;
        let items = parser.parse(&tokens)?;
        lower::lower(&items, &tokens, parser, options)
    };
    passes().map_err(|error| syntax::explain(source, *error))
}

/// The error is boxed to keep the frames of the recursive passes small.
type Result<T, E = Box<Diagnostic<Error>>> = std::result::Result<T, E>;

fn refuse<T>(span: Span, error: Error) -> Result<T> {
    Err(Box::new(Diagnostic::at(span, error)))
}

/// The known name that `name` is most likely a slip for.
fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lowered = name.to_lowercase();
    let allowed = (name.chars().count() / 3).min(2);
    let similar = known.filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= 2 && other.len() < 64
    });
    let scored =
        similar.map(|other| (strsim::osa_distance(&lowered, &other.to_lowercase()), other));
    scored.min().filter(|(distance, _)| *distance <= allowed).map(|(_, other)| other)
}

fn misspelling<'a>(
    name: &str,
    span: Span,
    known: impl Iterator<Item = &'a str>,
) -> Option<Diagnostic<Error>> {
    let meant = closest(name, known)?.to_owned();
    // A name from a macro's body is not what the span holds.
    let fix = (span.range().len() == name.len()).then(|| Fix { span, replacement: meant.clone() });
    let fact = Error::Misspelt { name: name.into(), meant };
    Some(Diagnostic { span: Some(span), fact, fixes: fix.into_iter().collect() })
}
