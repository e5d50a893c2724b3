//! Precedence climbing over ISPL's expressions.
//!
//! From loosest to tightest: `or`, `and`, `!`, comparisons, `|` and `^`, `&`, `+` and `-`, `*` and
//! `/`, then `~` and the minus sign.

use super::lexer::Lexer;
use super::syntax::{Arithmetic, Checked, Expression, Infix, Kind};
use crate::limits;
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::fixpoint::Comparison;
use stepcheck_protocol::models::Refusal;

const COMPARISON: u8 = 2;
const PREFIX: u8 = 7;

pub fn expression<'a>(lexer: &mut Lexer<'a>) -> Checked<Expression<'a>> {
    binding(lexer, 0)
}

/// An expression whose operators bind at least as tightly as `least`.
fn binding<'a>(lexer: &mut Lexer<'a>, least: u8) -> Checked<Expression<'a>> {
    if lexer.depth == 2 * limits::NESTING {
        return Err(Diagnostic::at(lexer.next.span, Refusal::TooDeep { limit: limits::NESTING }));
    }
    lexer.depth += 1;
    let start = lexer.next.span;
    let mut left = operand(lexer)?;
    let mut compared = false;
    loop {
        let kind = match (comparison(lexer.next.text), infix(lexer.next.text)) {
            (Some(comparison), _) if least <= COMPARISON && !compared => {
                lexer.advance();
                compared = true;
                Kind::Compare(comparison, Box::new([left, binding(lexer, COMPARISON + 1)?]))
            }
            (_, Some((power, _))) if power >= least => {
                let mut rest = Vec::new();
                while let Some((_, infix)) = infix(lexer.next.text).filter(|next| next.0 == power) {
                    lexer.advance();
                    rest.push((infix, binding(lexer, power + 1)?));
                }
                Kind::Chain(Box::new(left), rest)
            }
            _ => break,
        };
        left = Expression { kind, span: start.cover(lexer.previous) };
    }
    lexer.depth -= 1;
    Ok(left)
}

/// operand = "(" expression ")" | prefix operand | "true" | "false" | number | [ agent "." ] name
fn operand<'a>(lexer: &mut Lexer<'a>) -> Checked<Expression<'a>> {
    let start = lexer.next.span;
    let kind = if lexer.eat("(") {
        let inner = expression(lexer)?;
        lexer.expect(")")?;
        return Ok(inner);
    } else if lexer.eat("!") {
        Kind::Not(Box::new(binding(lexer, COMPARISON)?))
    } else if lexer.eat("~") {
        Kind::Not(Box::new(binding(lexer, PREFIX)?))
    } else if lexer.eat("-") {
        match binding(lexer, PREFIX)? {
            Expression { kind: Kind::Number(number), .. } => Kind::Number(-number),
            other => Kind::Negate(Box::new(other)),
        }
    } else if lexer.at("true") || lexer.at("false") {
        Kind::Boolean(lexer.advance().text == "true")
    } else if lexer.at_name() {
        let first = lexer.advance();
        if lexer.eat(".") {
            Kind::Name { agent: Some(first), name: lexer.name()? }
        } else {
            Kind::Name { agent: None, name: first }
        }
    } else {
        Kind::Number(lexer.number()?)
    };
    Ok(Expression { kind, span: start.cover(lexer.previous) })
}

fn infix(text: &str) -> Option<(u8, Infix)> {
    Some(match text {
        "or" => (0, Infix::Or),
        "and" => (1, Infix::And),
        "|" => (3, Infix::Or),
        "^" => (3, Infix::Xor),
        "&" => (4, Infix::And),
        "+" => (5, Infix::Arithmetic(Arithmetic::Add)),
        "-" => (5, Infix::Arithmetic(Arithmetic::Subtract)),
        "*" => (6, Infix::Arithmetic(Arithmetic::Multiply)),
        "/" => (6, Infix::Arithmetic(Arithmetic::Divide)),
        _ => return None,
    })
}

fn comparison(text: &str) -> Option<Comparison> {
    Some(match text {
        "=" | "==" => Comparison::Equal,
        "<>" | "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        _ => return None,
    })
}
