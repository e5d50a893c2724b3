//! Macro definition and expansion.
//!
//! An expansion is pushed back onto the input above an `End` token that names the macro. Until
//! that token is read the macro is off, and any use of it is painted never to expand.

use super::definition::{Macro, spell_with};
use super::{Preprocessor, Token, TokenKind, lex, lexer::first_token};
use crate::{Result, library, limits, refuse};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use stepcheck_protocol::{Span, c::Error};

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, line: &[Token], span: Span) -> Result<()> {
        let malformed = || refuse(span, Error::BadDirective { name: "define".into() });
        let [name @ Token { kind: TokenKind::Word, .. }, rest @ ..] = line else {
            return malformed();
        };
        let mut definition = Macro { params: None, is_variadic: false, body: rest.to_vec() };
        if rest.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let Some(close) = rest.iter().position(|token| token.is(")")) else {
                return malformed();
            };
            let mut params = FxHashMap::default();
            for param in rest[1..close].split(|token| token.is(",")).filter(|_| close > 1) {
                definition.is_variadic = param.last().is_some_and(|last| last.is("..."));
                let name = match param {
                    [_] if definition.is_variadic => "__VA_ARGS__".into(),
                    [name, ..] if name.kind == TokenKind::Word => name.text.clone(),
                    _ => return malformed(),
                };
                if params.insert(name, params.len()).is_some() {
                    return malformed();
                }
            }
            definition.params = Some(params);
            definition.body.drain(..=close);
        }
        self.macros.insert(name.text.clone(), Rc::new(definition));
        Ok(())
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name)
            || matches!(
                name,
                "__LINE__" | "__COUNTER__" | "__has_include" | "__has_builtin" | "__has_attribute"
            )
            || name == "bool" && self.standard_headers.contains(&"stdbool")
            || library::predefined(name, self.options.data_model).is_some()
            || library::included_constant(name, &self.standard_headers).is_some()
    }

    fn next_raw(&mut self) -> Result<Option<Token>> {
        while let Some(mut token) = self.pending.pop() {
            if token.kind != TokenKind::End {
                token.is_painted |= self.expanding.contains(&token.text);
                return Ok(Some(token));
            }
            self.expanding.remove(&token.text);
        }
        if self.depth > 0 { Ok(None) } else { self.next_from_file() }
    }

    pub(super) fn next_expanded(&mut self) -> Result<Option<Token>> {
        while let Some(mut token) = self.next_raw()? {
            if token.kind != TokenKind::Word || token.is_painted || !self.expand(&token)? {
                // `stdin` and its kin expand to themselves.
                if self.depth > 0 && !token.text.starts_with("std") {
                    token.constant =
                        library::included_constant(&token.text, &self.standard_headers);
                }
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// Expands tokens on their own, as if they were the whole input.
    pub(super) fn expand_all(&mut self, tokens: &[Token], span: Span) -> Result<Vec<Token>> {
        if self.depth > limits::BRACKET_DEPTH {
            return refuse(span, Error::NestedTooDeeply { limit: limits::BRACKET_DEPTH });
        }
        self.spend(tokens.len(), span)?;
        let outer = std::mem::replace(&mut self.pending, tokens.iter().rev().cloned().collect());
        self.depth += 1;
        let expanded = std::iter::from_fn(|| self.next_expanded().transpose()).collect();
        self.depth -= 1;
        self.pending = outer;
        expanded
    }

    /// Whether `name` starts the use of a macro, whose expansion is then pending.
    fn expand(&mut self, name: &Token) -> Result<bool> {
        let Some(definition) = self.macros.get(&name.text).cloned().or_else(|| self.built_in(name))
        else {
            return Ok(false);
        };
        let (mut args, mut span) = (Vec::new(), name.span);
        if let Some(params) = &definition.params {
            let next = self.next_raw()?;
            if !next.as_ref().is_some_and(|open| open.is("(")) {
                self.pending.extend(next);
                return Ok(false);
            }
            (args, span) = self.arguments(name, params.len(), definition.is_variadic)?;
        }
        let mut expansion = self.substitute(&definition, &args, span)?;
        if let Some(first) = expansion.first_mut() {
            first.follows_space = name.follows_space;
        }
        self.expanding.insert(name.text.clone());
        self.pending.push(Token { kind: TokenKind::End, ..name.clone() });
        self.pending.extend(expansion.into_iter().rev());
        Ok(true)
    }

    fn built_in(&mut self, name: &Token) -> Option<Rc<Macro>> {
        let (text, ignores_arguments) = match &*name.text {
            "__LINE__" => (self.line_of(name.span).to_string(), false),
            "__FILE__" if let Some(file) = self.parts.at(name.span) => {
                (format!("\"{}\"", file.name.replace('\\', "\\\\").replace('"', "\\\"")), false)
            }
            "__COUNTER__" => {
                self.counter += 1;
                ((self.counter - 1).to_string(), false)
            }
            "_Pragma" => (String::new(), true),
            "assert" if self.macros.contains_key("NDEBUG") => ("((void)0)".into(), true),
            name => (library::predefined(name, self.options.data_model)?, false),
        };
        let params = ignores_arguments.then(|| FxHashMap::from_iter([("__VA_ARGS__".into(), 0)]));
        Some(Rc::new(Macro { is_variadic: ignores_arguments, params, body: lex(&text).ok()? }))
    }

    /// Reads up to the closing parenthesis. Also gives the span of the whole use.
    fn arguments(
        &mut self,
        name: &Token,
        expected: usize,
        is_variadic: bool,
    ) -> Result<(Vec<Vec<Token>>, Span)> {
        let (mut args, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        let span = loop {
            let Some(token) = self.next_raw()? else {
                return refuse(name.span, Error::Unclosed { bracket: format!("{}(", name.text) });
            };
            match &*token.text {
                ")" if depth == 0 => break name.span.cover(token.span),
                "," if depth == 0 && !(is_variadic && args.len() + 1 == expected) => {
                    args.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        };
        if expected > 0 || !args.is_empty() || !current.is_empty() {
            args.push(current);
        }
        if is_variadic && args.len() + 1 == expected {
            args.push(Vec::new());
        }
        if args.len() != expected {
            let (name, given) = (name.text.to_string(), args.len());
            return refuse(span, Error::ArgumentCount { name, expected, given });
        }
        Ok((args, span))
    }

    fn substitute(&mut self, used: &Macro, args: &[Vec<Token>], span: Span) -> Result<Vec<Token>> {
        let position = |token: &Token| used.params.as_ref()?.get(&token.text).copied();
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; args.len()];
        let mut output: Vec<Token> = Vec::new();
        let (mut pastes, mut left_is_empty) = (false, true);
        let has_rest = args.last().is_some_and(|rest| !rest.is_empty());
        let mut body = with_optional_parts(&used.body, has_rest).peekable();
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let next = body.peek().copied();
            let mut part = match (position(token), next.and_then(position)) {
                (_, Some(index)) if token.is("#") => {
                    body.next();
                    vec![stringify(&args[index], span)]
                }
                (Some(index), _) if pastes || next.is_some_and(|next| next.is("##")) => {
                    args[index].clone()
                }
                (Some(index), _) => match &expanded[index] {
                    Some(tokens) => tokens.clone(),
                    None => expanded[index].insert(self.expand_all(&args[index], span)?).clone(),
                },
                (None, _) => vec![Token { span, ..token.clone() }],
            };
            let is_empty = part.is_empty();
            if let Some(first) = part.first_mut() {
                first.follows_space = token.follows_space;
            }
            // As in gcc, `, ## __VA_ARGS__` drops the comma if there are no arguments.
            let is_rest =
                used.is_variadic && position(token).is_some_and(|at| at + 1 == args.len());
            if pastes && is_rest && output.last().is_some_and(|comma| comma.is(",")) {
                output.pop_if(|_| is_empty);
            } else if pastes && let Some(left) = output.pop_if(|_| !left_is_empty && !is_empty) {
                part[0] = paste(&left, &part[0], span)?;
            }
            self.spend(
                part.iter().map(|made| 1 + made.text.len() / 16).sum::<usize>().max(1),
                span,
            )?;
            left_is_empty = is_empty && (left_is_empty || !pastes);
            pastes = false;
            output.append(&mut part);
        }
        Ok(output)
    }
}

/// A macro's body, with the inside of each `__VA_OPT__(...)` if `is_kept`.
fn with_optional_parts(body: &[Token], is_kept: bool) -> impl Iterator<Item = &Token> {
    // The parentheses open within one, if the token is.
    let mut open: Option<u32> = None;
    body.iter().filter(move |token| {
        let (depth, is_inside) = match (open, &*token.text) {
            (None, "__VA_OPT__") => (Some(0), false),
            (None, _) => return true,
            (Some(depth), "(") => (Some(depth + 1), depth > 0),
            (Some(0 | 1), ")") => (None, false),
            (Some(depth), ")") => (Some(depth - 1), true),
            _ => (open, true),
        };
        open = depth;
        is_inside && is_kept
    })
}

fn stringify(tokens: &[Token], span: Span) -> Token {
    let text = spell_with(tokens, |token| match token.kind {
        TokenKind::Text | TokenKind::Char => token.text.replace('\\', "\\\\").replace('"', "\\\""),
        _ => token.constant.unwrap_or(&token.text).to_string(),
    });
    Token::new(TokenKind::Text, &format!("\"{text}\""), span)
}

fn paste(left: &Token, right: &Token, span: Span) -> Result<Token> {
    let text = format!("{}{}", left.text, right.text);
    match first_token(&text) {
        (kind, length) if length == text.len() => {
            Ok(Token { follows_space: left.follows_space, ..Token::new(kind, &text, span) })
        }
        _ => refuse(span, Error::BadPaste { text }),
    }
}
