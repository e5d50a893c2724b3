//! Evaluates the condition of `#if`, by precedence climbing over 64-bit integers.

use super::{Preprocessor, Token, TokenKind, lex};
use crate::{Result, library, limits, literal};
use stepcheck_protocol::Span;

impl Preprocessor<'_> {
    /// `None` if the condition is malformed.
    pub(super) fn condition(&mut self, line: &[Token], span: Span) -> Result<Option<bool>> {
        let mut tokens = Vec::new();
        let mut rest = line;
        while let [first, after @ ..] = rest {
            let (truth, after) = match after {
                [open, name, _, after @ ..] if first.is("defined") && open.is("(") => {
                    (self.is_defined(&name.text), after)
                }
                [name, after @ ..] if first.is("defined") => (self.is_defined(&name.text), after),
                // Of what a compiler may be asked that it has, only headers are owned up to.
                [open, after @ ..]
                    if first.text.starts_with("__has_")
                        && open.is("(")
                        && !self.macros.contains_key(&first.text)
                        && let Some(close) = after.iter().position(|token| token.is(")")) =>
                {
                    let spelled = super::definition::spell(&after[..close]);
                    let name = spelled.trim_matches(['<', '>', '"']);
                    let is_local = self.options.headers.iter().any(|header| header.name == name);
                    (is_local || library::header(name).is_ok(), &after[close + 1..])
                }
                _ => {
                    tokens.push(first.clone());
                    rest = after;
                    continue;
                }
            };
            tokens.push(Token::new(TokenKind::Number, if truth { "1" } else { "0" }, span));
            rest = after;
        }
        let tokens = self.expand_all(&tokens, span)?;
        let mut reader = Reader { preprocessor: self, rest: &tokens, depth: 0 };
        Ok(reader.binary(0).filter(|_| reader.rest.is_empty()).map(|number| number.value != 0))
    }
}

#[derive(Clone, Copy)]
struct Number {
    value: i128,
    is_unsigned: bool,
}

impl Number {
    fn new(value: i128, is_unsigned: bool) -> Self {
        let value = if is_unsigned { i128::from(value as u64) } else { i128::from(value as i64) };
        Self { value, is_unsigned }
    }
}

struct Reader<'a> {
    preprocessor: &'a Preprocessor<'a>,
    rest: &'a [Token],
    depth: usize,
}

impl Reader<'_> {
    fn expect(&mut self, text: &str) -> Option<()> {
        self.rest.split_off_first()?.is(text).then_some(())
    }

    fn binary(&mut self, loosest: usize) -> Option<Number> {
        const LEVELS: [&str; 11] =
            ["?", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"];
        self.depth += 1;
        let mut left = self.unary()?;
        while let Some(operator) = self.rest.first()
            && let Some(level) =
                LEVELS.iter().position(|ops| ops.split(' ').any(|op| operator.is(op)))
            && level >= loosest
        {
            self.rest = &self.rest[1..];
            left = if level == 0 {
                let then = self.binary(0)?;
                self.expect(":")?;
                let otherwise = self.binary(0)?;
                let chosen = if left.value != 0 { then } else { otherwise };
                Number::new(chosen.value, then.is_unsigned || otherwise.is_unsigned)
            } else {
                apply(&operator.text, left, self.binary(level + 1)?)
            };
        }
        self.depth -= 1;
        Some(left)
    }

    fn unary(&mut self) -> Option<Number> {
        let token = self.rest.split_off_first().filter(|_| self.depth < limits::BRACKET_DEPTH)?;
        let Preprocessor { standard_headers, options, .. } = self.preprocessor;
        Some(match (token.kind, &*token.text) {
            (TokenKind::Number, text) => {
                let integer = literal::integer(text)?;
                Number::new(integer.value.into(), integer.is_unsigned || integer.value >> 63 == 1)
            }
            (TokenKind::Char, text) => {
                Number::new(literal::character(text, options.encoding)?, false)
            }
            (TokenKind::Word, name) => {
                let text = library::predefined(name, options.data_model)
                    .or_else(|| library::included_constant(name, standard_headers).map(Into::into));
                let tokens = lex(text.as_deref().unwrap_or("0")).ok()?;
                Reader { rest: &tokens, ..*self }.binary(0)?
            }
            (_, "(") => self.binary(0).filter(|_| self.expect(")").is_some())?,
            (_, operator) => {
                let Number { value, is_unsigned } = self.binary(usize::MAX)?;
                match operator {
                    "!" => Number::new((value == 0).into(), false),
                    "-" => Number::new(-value, is_unsigned),
                    "~" => Number::new(!value, is_unsigned),
                    "+" => Number::new(value, is_unsigned),
                    _ => return None,
                }
            }
        })
    }
}

fn apply(operator: &str, left: Number, right: Number) -> Number {
    let is_unsigned = left.is_unsigned || right.is_unsigned && !matches!(operator, "<<" | ">>");
    let [left, right] = [left, right].map(|side| Number::new(side.value, is_unsigned).value);
    let truth = |holds: bool| Number::new(holds.into(), false);
    let value = match operator {
        "||" => return truth(left != 0 || right != 0),
        "&&" => return truth(left != 0 && right != 0),
        "==" => return truth(left == right),
        "!=" => return truth(left != right),
        "<" => return truth(left < right),
        "<=" => return truth(left <= right),
        ">" => return truth(left > right),
        ">=" => return truth(left >= right),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "<<" => left << (right & 63),
        ">>" => left >> (right & 63),
        "+" => left + right,
        "-" => left - right,
        "*" => left.wrapping_mul(right),
        // A zero divisor is harmless in an operand that `&&`, `||` or `?:` ignores.
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    };
    Number::new(value, is_unsigned)
}
