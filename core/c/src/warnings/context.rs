//! What a rule is given, and what it gives back.

use crate::ir::{Program, Scalar, TypeId};
use crate::preprocess::{Token, lex};
use crate::syntax::Node;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use stepcheck_protocol::c::{Notice, Warning};
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// A warning with its place and its fix.
pub type Placed = Diagnostic<Notice>;

pub fn warning(span: Span, slip: Warning, fixes: impl IntoIterator<Item = Fix>) -> Placed {
    Diagnostic { span: Some(span), fact: Notice::Warning(slip), fixes: fixes.into_iter().collect() }
}

pub fn replace(span: Span, text: &str) -> Fix {
    Fix { span, replacement: text.into() }
}

pub fn insert(at: u32, text: &str) -> Fix {
    replace(Span { start: at, end: at }, text)
}

pub struct Context<'a> {
    pub source: &'a str,
    pub program: &'a Program,
    pub types: FxHashMap<Span, TypeId>,
    /// The text as it was typed. Few programs need it.
    pub tokens: OnceCell<Vec<Token>>,
}

impl Context<'_> {
    /// Whether a token stands in the text, rather than coming from a macro.
    pub fn is_typed(&self, token: &Token) -> bool {
        token.is(token.span.text(self.source))
    }

    pub fn text(&self, node: &Node) -> &str {
        node.span.text(self.source)
    }

    /// A piece of code, short enough for a message.
    pub fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 40;
        let words: Vec<_> = span.text(self.source).split_whitespace().collect();
        let text = words.join(" ").replace('`', "'");
        text.char_indices()
            .nth(LONGEST)
            .map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut]))
    }

    /// The type of an operand, in which an array is still an array.
    pub fn type_of(&self, operand: &Node) -> Option<TypeId> {
        self.types.get(&operand.span).copied()
    }

    pub fn scalar_of(&self, operand: &Node) -> Option<Scalar> {
        self.program.types.scalar(self.type_of(operand)?)
    }

    pub fn token_after(&self, span: Span) -> Option<&Token> {
        let tokens = self.tokens.get_or_init(|| lex(self.source).unwrap_or_default());
        tokens.get(tokens.partition_point(|token| token.span.start < span.end))
    }

    /// The white space at the start of the line on which a span starts.
    pub fn indent(&self, span: Span) -> &str {
        let before = self.source.get(..span.start as usize).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }
}
