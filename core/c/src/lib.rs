//! Stepcheck's C front end and interpreter.
//!
//! [`compile`] runs three passes, `preprocess`, `syntax` and `lower`, to reach the [`ir`] that
//! [`interp`] and both analyses read.

mod annotations;
pub mod format;
pub mod interp;
pub mod ir;
pub mod junk;
mod library;
pub mod limits;
mod literal;
mod lower;
mod options;
mod preprocess;
mod refusal;
mod run;
mod syntax;
mod warnings;

pub use library::{Contract, Promise, contract};
pub use literal::has_non_ascii_literal;
pub use options::{Annotations, Options, Strict};
pub use preprocess::{expand_macros, local_includes};
pub use run::RunEngine;

use refusal::{Result, closest, misspelling, refuse};
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::c::Error;

pub fn compile(source: &str, options: &Options) -> Result<ir::Program, Diagnostic<Error>> {
    if source.len() > limits::SOURCE_BYTES {
        return Err(Diagnostic::general(Error::SourceTooLarge { limit: limits::SOURCE_BYTES }));
    }
    let passes = |source: &str| -> Result<_> {
        let mut parser = syntax::Parser::new();
        let mut tokens = preprocess::preprocess(source, options)?;
        let claims = annotations::Claims::take(&mut tokens, source, options)?;
        tokens.iter().try_for_each(|unit| literal::check_encodable(unit, options.encoding))?;
        let units = tokens.iter().map(|unit| parser.parse(unit)).collect::<Result<Vec<_>>>()?;
        let mut program = lower::lower(&units, &tokens, &claims, parser, options)?;
        annotations::keep_harmless(&mut program, &claims.evaluated)?;
        Ok((program, units))
    };
    let first_error = |text: &str| passes(text).err().map(|error| *error);
    let (mut program, units) =
        passes(source).map_err(|error| syntax::explain(source, *error, &first_error))?;
    warnings::add(&mut program, source, &units);
    Ok(program)
}
