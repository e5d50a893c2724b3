//! ISPL, the language of MCMAS: from its text to a model whose names and types are checked.

mod conditions;
mod expression;
mod lexer;
mod lower;
pub mod model;
mod names;
mod numbers;
mod parser;
mod slips;
mod syntax;

use syntax::Checked;

pub fn read(source: &str) -> Checked<model::Model> {
    lower::lower(&parser::parse(source)?, source)
}
