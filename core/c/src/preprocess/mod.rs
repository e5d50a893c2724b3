//! The preprocessor: directives here, macro expansion in `macros`.
//!
//! Every token keeps a span in the user's text. One from a macro's body has the span of the
//! macro's use, and one from a header that is not part of that text has the span of the
//! `#include`. Standard headers hold next to no text: the library supplies a standard name when the
//! program turns out not to declare it.

mod condition;
mod definition;
mod lexer;
mod macros;

pub use lexer::{Token, TokenKind, lex};

use crate::{Options, Result, annotations, library, limits, refuse};
use definition::Macro;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::{rc::Rc, vec};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{Error, Files};

/// The tokens of each file that is compiled on its own. There is at least one.
pub fn preprocess(source: &str, options: &Options) -> Result<Vec<Vec<Token>>> {
    let parts = Files::of(source);
    let mut compiled: Vec<_> =
        parts.list.iter().filter(|file| !file.is_header).map(|file| file.range.clone()).collect();
    compiled.extend(compiled.is_empty().then_some(0..0));
    let mut tokens_made = 0;
    let unit = |own| {
        let mut tokens = lex_part(source, 0..parts.shared_bytes, options)?;
        tokens.extend(lex_part(source, own, options)?);
        preprocess_unit(source, &parts, tokens, &mut tokens_made, options)
    };
    compiled.into_iter().map(unit).collect()
}

fn lex_part(source: &str, part: Range<usize>, options: &Options) -> Result<Vec<Token>> {
    let moved =
        |span: Span| Span::new(part.start + span.range().start, part.start + span.range().end);
    let mut tokens = lex(&source[part.clone()])
        .or_else(|error| refuse(moved(error.span.unwrap_or_default()), error.fact))?;
    tokens.iter_mut().for_each(|token| token.span = moved(token.span));
    match options.annotations {
        Some(_) => annotations::weave(source, part.into(), tokens),
        None => Ok(tokens),
    }
}

fn preprocess_unit(
    source: &str,
    parts: &Files,
    tokens: Vec<Token>,
    tokens_made: &mut usize,
    options: &Options,
) -> Result<Vec<Token>> {
    let mut output = Vec::with_capacity(tokens.len());
    let mut preprocessor = Preprocessor {
        source,
        parts,
        open_braces: 0,
        options,
        files: vec![tokens.into_iter()],
        pending: Vec::new(),
        macros: FxHashMap::default(),
        expanding: FxHashSet::default(),
        conditionals: Vec::new(),
        included_once: FxHashSet::default(),
        pushed_macros: FxHashMap::default(),
        packs: vec![0],
        standard_headers: Vec::new(),
        line_starts: Vec::new(),
        line_shift: 0,
        counter: 0,
        tokens_made: *tokens_made,
        depth: 0,
    };
    while let Some(token) = preprocessor.next_expanded()? {
        preprocessor.open_braces += i32::from(token.is("{")) - i32::from(token.is("}"));
        output.push(Token { pack: preprocessor.packs.last().copied().unwrap_or(0), ..token });
    }
    *tokens_made = preprocessor.tokens_made;
    match preprocessor.conditionals.last() {
        Some(open) => refuse(open.span, Error::UnclosedConditional),
        None => Ok(output),
    }
}

/// An expression as it would read after the last line of `source`, with that text's macros expanded.
pub fn expand_macros(expression: &str, source: &str, options: &Options) -> Option<String> {
    let tokens = preprocess(&format!("{source}\n\n{expression}"), options).ok()?.pop()?;
    let own = tokens.iter().filter(|token| token.span.start as usize > source.len());
    let mut text = String::new();
    for token in own {
        // Two tokens must not run together, but `p.x` and `a[0]` must stay whole.
        let is_glue = |letter: char| ".[]".contains(letter);
        if !(text.is_empty() || text.ends_with(is_glue) || token.text.starts_with(is_glue)) {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    Some(text)
}

/// The names in a text's `#include "name"` lines, for a caller that can read files.
pub fn local_includes(source: &str) -> Vec<String> {
    let names = source.lines().filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let name = directive.strip_prefix("include")?.trim_start().strip_prefix('"')?;
        Some(name.split_once('"')?.0.to_owned())
    });
    names.collect()
}

struct Preprocessor<'a> {
    source: &'a str,
    parts: &'a Files,
    open_braces: i32,
    options: &'a Options<'a>,
    /// What is left of each open file, innermost last.
    files: Vec<vec::IntoIter<Token>>,
    /// Tokens to read before the file's, last first.
    pending: Vec<Token>,
    macros: FxHashMap<Rc<str>, Rc<Macro>>,
    expanding: FxHashSet<Rc<str>>,
    conditionals: Vec<Conditional>,
    included_once: FxHashSet<String>,
    pushed_macros: FxHashMap<Rc<str>, Vec<Option<Rc<Macro>>>>,
    packs: Vec<u8>,
    /// The stems of those that have been included.
    standard_headers: Vec<&'static str>,
    line_starts: Vec<u32>,
    /// What `#line` adds to `__LINE__`.
    line_shift: i64,
    counter: u32,
    tokens_made: usize,
    /// Macro arguments being expanded, one within another.
    depth: usize,
}

struct Conditional {
    span: Span,
    is_active: bool,
    /// An arm has been taken, or the whole lies in a skipped group.
    is_settled: bool,
}

impl Preprocessor<'_> {
    /// The next token of the files that no directive hides.
    fn next_from_file(&mut self) -> Result<Option<Token>> {
        while let Some(file) = self.files.last_mut() {
            let Some(token) = file.next() else {
                self.files.pop();
                continue;
            };
            if token.starts_line && token.is("#") {
                let length = file.as_slice().iter().take_while(|next| !next.starts_line).count();
                let line: Vec<_> = file.take(length).collect();
                if let (Some((name, rest)), Some(last)) = (line.split_first(), line.last()) {
                    self.directive(name, rest, token.span.cover(last.span))?;
                }
            } else if self.is_active() {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|open| open.is_active)
    }

    fn directive(&mut self, name: &Token, rest: &[Token], span: Span) -> Result<()> {
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_reached = self.is_active();
                let is_active = is_reached && self.test(name, rest, span)?;
                let is_settled = is_active || !is_reached;
                self.conditionals.push(Conditional { span, is_active, is_settled });
            }
            "elif" | "else" | "endif" => {
                let Some(mut open) = self.conditionals.pop() else {
                    return refuse(span, Error::DirectiveWithoutIf { name: name.text.to_string() });
                };
                if !name.is("endif") {
                    open.is_active =
                        !open.is_settled && (name.is("else") || self.test(name, rest, span)?);
                    open.is_settled |= open.is_active;
                    self.conditionals.push(open);
                }
            }
            _ if !self.is_active() => {}
            "define" => self.define(rest, span)?,
            "undef" => drop(rest.first().and_then(|name| self.macros.remove(&name.text))),
            "include" => self.include(rest, span)?,
            "error" => {
                return refuse(span, Error::ErrorDirective { text: definition::spell(rest) });
            }
            "pragma" => self.pragma(rest),
            "line" => {
                let number = self.expand_all(rest, span)?.first().map(|line| line.text.parse());
                let Some(Ok::<u32, _>(number)) = number else { return bad_directive(name, span) };
                self.line_shift += i64::from(number) - 1 - self.line_of(span);
            }
            "warning" | "ident" | "sccs" => {}
            _ if name.kind == TokenKind::Number => {}
            _ => return refuse(span, Error::UnknownDirective { name: name.text.to_string() }),
        }
        Ok(())
    }

    fn test(&mut self, name: &Token, rest: &[Token], span: Span) -> Result<bool> {
        match (&*name.text, rest.first()) {
            (_, None) => bad_directive(name, span),
            ("ifdef", Some(word)) => Ok(self.is_defined(&word.text)),
            ("ifndef", Some(word)) => Ok(!self.is_defined(&word.text)),
            _ => self.condition(rest, span)?.map_or_else(|| bad_directive(name, span), Ok),
        }
    }

    fn include(&mut self, rest: &[Token], span: Span) -> Result<()> {
        let spelled = match rest.first() {
            Some(first) if first.kind == TokenKind::Word => {
                definition::spell(&self.expand_all(rest, span)?)
            }
            _ => definition::spell(rest),
        };
        let quoted = spelled.strip_prefix('"').and_then(|name| name.split_once('"'));
        let angled = spelled.strip_prefix('<').and_then(|name| name.split_once('>'));
        let Some((name, _)) = quoted.or(angled) else {
            return refuse(span, Error::BadDirective { name: "include".into() });
        };
        let name = name.trim().to_owned();
        let path = Files::resolve(self.parts.at(span).map_or("", |file| &file.name), &name);
        let part = self.parts.list.iter().find(|file| file.is_header && file.name == path);
        let apart = self.options.headers.iter().find(|header| header.name == name);
        let (name, text) = match (part, apart) {
            (Some(file), _) if quoted.is_some() => (path, &self.source[file.range.clone()]),
            (_, Some(header)) if quoted.is_some() => (name, &*header.text),
            _ => return self.include_standard(&name, span),
        };
        if self.files.len() > limits::INCLUDE_DEPTH {
            return refuse(span, Error::IncludesTooDeep { limit: limits::INCLUDE_DEPTH });
        }
        if self.included_once.contains(&name) {
            return Ok(());
        }
        // Within braces the span of what is around the `#include` would reach into the header.
        let tokens = match part.filter(|_| self.open_braces == 0) {
            Some(file) => lex_part(self.source, file.range.clone(), self.options)?,
            None => lex_at(text, span)?,
        };
        if tokens.windows(2).any(|pair| pair[0].is("pragma") && pair[1].is("once")) {
            self.included_once.insert(name);
        }
        self.spend(tokens.len().max(text.len() / 16) + 1, span)?;
        self.files.push(tokens.into_iter());
        Ok(())
    }

    fn include_standard(&mut self, name: &str, span: Span) -> Result<()> {
        let stem = library::header(name).or_else(|error| refuse(span, error))?;
        if !self.standard_headers.contains(&stem) {
            self.standard_headers.push(stem);
            for definition in library::header_macros(stem) {
                self.define(&lex(definition)?, span)?;
            }
            if let Some(text) = library::header_text(stem) {
                self.files.push(lex_at(text, span)?.into_iter());
            }
        }
        Ok(())
    }

    fn pragma(&mut self, words: &[Token]) {
        let has = |word| words.iter().any(|token| token.is(word));
        let named = words.get(2).map(|name| Rc::from(name.text.trim_matches('"')));
        match (words.first().map(|word| &*word.text), named) {
            (Some("pack"), _) if has("pop") => drop(self.packs.pop()),
            (Some("pack"), _) => {
                let size = words.iter().find_map(|word| word.text.parse().ok());
                let old = if has("push") { self.packs.last().copied() } else { self.packs.pop() };
                self.packs.push(size.or(old.filter(|_| has("push"))).unwrap_or(0));
            }
            (Some("push_macro"), Some(name)) => {
                let definition = self.macros.get(&name).cloned();
                self.pushed_macros.entry(name).or_default().push(definition);
            }
            (Some("pop_macro"), Some(name)) => {
                match self.pushed_macros.get_mut(&name).and_then(Vec::pop) {
                    Some(Some(definition)) => self.macros.insert(name, definition),
                    Some(None) => self.macros.remove(&name),
                    None => None,
                };
            }
            _ => {}
        }
    }

    fn line_of(&mut self, span: Span) -> i64 {
        if self.line_starts.is_empty() {
            let after_breaks = self.source.match_indices('\n').map(|(at, _)| at as u32 + 1);
            self.line_starts = [0].into_iter().chain(after_breaks).collect();
        }
        let before = self.parts.at(span).map_or(0, |file| file.lines_before);
        self.line_starts.partition_point(|&start| start <= span.start) as i64 - i64::from(before)
            + self.line_shift
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.tokens_made += tokens;
        if self.tokens_made > limits::TOKENS {
            return refuse(span, Error::ExpansionTooLarge { limit: limits::TOKENS });
        }
        Ok(())
    }
}

/// The tokens of a text that the user's does not hold, all with one span.
fn lex_at(text: &str, span: Span) -> Result<Vec<Token>> {
    let mut tokens = lex(text).or_else(|error| refuse(span, error.fact))?;
    tokens.iter_mut().for_each(|token| token.span = span);
    Ok(tokens)
}

fn bad_directive<T>(name: &Token, span: Span) -> Result<T> {
    refuse(span, Error::BadDirective { name: name.text.to_string() })
}
