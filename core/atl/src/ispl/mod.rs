//! ISPL, the language of MCMAS: from its text to a model whose names and types are checked.

mod conditions;
mod expression;
mod lexer;
mod lower;
pub mod model;
mod names;
mod numbers;
mod parser;
mod syntax;

use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::models::Refusal;

type Checked<T> = Result<T, Diagnostic<Refusal>>;

pub fn read(source: &str) -> Checked<model::Model> {
    lower::lower(&parser::parse(source)?, source)
}
