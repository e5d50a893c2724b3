//! Warns of the classic slips that are legal C, such as `if (x = 0)`.
//!
//! Each rule reads the syntax tree of a program that has compiled. A false alarm teaches students
//! to ignore warnings, so a rule stays silent wherever tidy code could look the same, and offers a
//! fix only if nothing else can have been meant. What a macro expands to is left alone.

mod conditions;
mod context;
mod divisions;
mod keywords;
mod parameters;
mod reads;
mod semicolons;
mod shapes;
mod switches;

use crate::ir::{Program, Scalar, TypeId};
use crate::preprocess::{Token, TokenKind};
use crate::syntax::{Kind, Node, target_of};
use context::*;
use shapes::*;
use std::cell::OnceCell;
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{Notice, Warning};

const MOST_WARNINGS: usize = 50;

/// Adds the warnings to the program's notices, ahead of the others.
pub fn add(program: &mut Program, source: &str, units: &[Vec<Node>]) {
    let types = std::mem::take(&mut program.operand_types).into_iter().collect();
    let context = Context { source, program, types, tokens: OnceCell::new() };
    let mut found = Vec::new();
    for unit in units {
        let (functions, others): (Vec<_>, Vec<_>) =
            unit.iter().partition(|item| item.kind == Kind::FunctionDefinition);
        // Bare statements are the body of one function.
        found.extend(reads::check(&context, &others));
        for &function in &functions {
            found.extend(reads::check(&context, &[function.last()]));
            found.extend(parameters::check(&context, function));
        }
        for item in unit {
            for node in item.descendants() {
                found.extend(conditions::assignments(&context, node));
                found.extend(conditions::strings(&context, node, item));
                found.extend(semicolons::check(&context, node));
                found.extend(switches::check(&context, node));
                found.extend(keywords::check(&context, node, item));
                found.extend(divisions::check(&context, node, item));
            }
        }
    }
    // A header is read once for each file that includes it.
    found.sort_by_key(|warning| warning.span);
    found.dedup_by_key(|warning| warning.span);
    found.truncate(MOST_WARNINGS);
    program.notices.retain(|notice| found.iter().all(|warning| warning.span != notice.span));
    program.notices.splice(..0, found);
}
