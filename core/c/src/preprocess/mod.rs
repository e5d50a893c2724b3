//! The preprocessor: directives here, macro expansion in `macros`.
//!
//! Every token keeps a span in the user's text. One from a macro's body has the span of the
//! macro's use, and one from a local header that of the `#include`. Standard headers hold no
//! text: the library supplies a standard name when the program turns out not to declare it.

mod condition;
mod definition;
mod lexer;
mod macros;

pub use lexer::{Token, TokenKind, lex};

use crate::{Options, Result, library, limits, refuse};
use definition::Macro;
use rustc_hash::{FxHashMap, FxHashSet};
use std::{rc::Rc, vec};
use stepcheck_protocol::{Span, c::Error};

pub fn preprocess(source: &str, options: &Options) -> Result<Vec<Token>> {
    let tokens = lex(source)?;
    let mut output = Vec::with_capacity(tokens.len());
    let mut preprocessor = Preprocessor {
        source,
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
        tokens_made: 0,
        depth: 0,
    };
    while let Some(token) = preprocessor.next_expanded()? {
        output.push(Token { pack: preprocessor.packs.last().copied().unwrap_or(0), ..token });
    }
    match preprocessor.conditionals.last() {
        Some(open) => refuse(open.span, Error::UnclosedConditional),
        None => Ok(output),
    }
}

/// An expression as it would read after the last line of `source`, with that text's macros expanded.
pub fn expand_macros(expression: &str, source: &str, options: &Options) -> Option<String> {
    let tokens = preprocess(&format!("{source}\n\n{expression}"), options).ok()?;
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
        let local = self.options.headers.iter().find(|header| header.name == name);
        let Some(header) = local.filter(|_| quoted.is_some()) else {
            let stem = library::header(&name).or_else(|error| refuse(span, error))?;
            if !self.standard_headers.contains(&stem) {
                self.standard_headers.push(stem);
                for definition in library::header_macros(stem) {
                    self.define(&lex(definition)?, span)?;
                }
            }
            return Ok(());
        };
        if self.files.len() > limits::INCLUDE_DEPTH {
            return refuse(span, Error::IncludesTooDeep { limit: limits::INCLUDE_DEPTH });
        }
        if self.included_once.contains(&name) {
            return Ok(());
        }
        let mut tokens = lex(&header.text).or_else(|error| refuse(span, error.fact))?;
        if tokens.windows(2).any(|pair| pair[0].is("pragma") && pair[1].is("once")) {
            self.included_once.insert(name);
        }
        self.spend(tokens.len().max(header.text.len() / 16) + 1, span)?;
        tokens.iter_mut().for_each(|token| token.span = span);
        self.files.push(tokens.into_iter());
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
        self.line_starts.partition_point(|&start| start <= span.start) as i64 + self.line_shift
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.tokens_made += tokens;
        if self.tokens_made > limits::TOKENS {
            return refuse(span, Error::ExpansionTooLarge { limit: limits::TOKENS });
        }
        Ok(())
    }
}

fn bad_directive<T>(name: &Token, span: Span) -> Result<T> {
    refuse(span, Error::BadDirective { name: name.text.to_string() })
}
