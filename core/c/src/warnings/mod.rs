//! Warns of the classic slips that are legal C, such as `if (x = 0)`.
//!
//! Each rule reads the syntax tree of a program that has compiled. A false alarm teaches students
//! to ignore warnings, so a rule stays silent wherever tidy code could look the same, and offers a
//! fix only if nothing else can have been meant. What a macro expands to is left alone.

mod conditions;
mod divisions;
mod keywords;
mod parameters;
mod reads;
mod semicolons;
mod switches;

use crate::ir::{Program, Scalar, TypeId};
use crate::preprocess::{Token, TokenKind, lex};
use crate::syntax::{Kind, Node};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use stepcheck_protocol::c::{Notice, Warning};
use stepcheck_protocol::{Diagnostic, Fix, Span};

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

/// A warning with its place and its fix.
type Placed = Diagnostic<Notice>;

fn warning(span: Span, slip: Warning, fixes: impl IntoIterator<Item = Fix>) -> Placed {
    Diagnostic { span: Some(span), fact: Notice::Warning(slip), fixes: fixes.into_iter().collect() }
}

fn replace(span: Span, text: &str) -> Fix {
    Fix { span, replacement: text.into() }
}

fn insert(at: u32, text: &str) -> Fix {
    replace(Span { start: at, end: at }, text)
}

struct Context<'a> {
    source: &'a str,
    program: &'a Program,
    types: FxHashMap<Span, TypeId>,
    /// The text as it was typed. Few programs need it.
    tokens: OnceCell<Vec<Token>>,
}

impl Context<'_> {
    /// Whether a token stands in the text, rather than coming from a macro.
    fn is_typed(&self, token: &Token) -> bool {
        token.is(token.span.text(self.source))
    }

    fn text(&self, node: &Node) -> &str {
        node.span.text(self.source)
    }

    /// A piece of code, short enough for a message.
    fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 40;
        let words: Vec<_> = span.text(self.source).split_whitespace().collect();
        let text = words.join(" ").replace('`', "'");
        text.char_indices()
            .nth(LONGEST)
            .map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut]))
    }

    /// The type of an operand, in which an array is still an array.
    fn type_of(&self, operand: &Node) -> Option<TypeId> {
        self.types.get(&operand.span).copied()
    }

    fn scalar_of(&self, operand: &Node) -> Option<Scalar> {
        self.program.types.scalar(self.type_of(operand)?)
    }

    fn token_after(&self, span: Span) -> Option<&Token> {
        let tokens = self.tokens.get_or_init(|| lex(self.source).unwrap_or_default());
        tokens.get(tokens.partition_point(|token| token.span.start < span.end))
    }

    /// The white space at the start of the line on which a span starts.
    fn indent(&self, span: Span) -> &str {
        let before = self.source.get(..span.start as usize).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }
}

/// The name and the arguments of a call.
fn as_call(node: &Node) -> Option<(&str, &[Node])> {
    let name = node.children.first().filter(|_| node.kind == Kind::CallExpression)?.name()?;
    Some((name, &node.last().children))
}

/// The expression of a statement that is nothing else.
fn as_expression(statement: &Node) -> Option<&Node> {
    let only = statement.children.first().filter(|_| statement.kind == Kind::ExpressionStatement);
    only.map(Node::unparenthesized)
}

fn is_literal(node: &Node, kind: TokenKind) -> bool {
    node.unparenthesized().kind == Kind::Leaf && node.unparenthesized().token.kind == kind
}

fn is_operation(node: &Node, operators: &[&str]) -> bool {
    node.kind == Kind::BinaryExpression && operators.contains(&&*node.token.text)
}

fn is_named(node: &Node, name: &str) -> bool {
    node.kind == Kind::Leaf && node.token.is(name)
}

/// What an assignment, `++` or `--` changes.
fn target_of(node: &Node) -> Option<&Node> {
    use Kind::*;
    let changes = matches!(node.kind, AssignmentExpression | UpdateExpression | PostfixUpdate);
    changes.then(|| node.children[0].unparenthesized())
}

/// The operand of `&`.
fn as_address(node: &Node) -> Option<&Node> {
    (node.kind == Kind::UnaryExpression && node.token.is("&"))
        .then(|| node.last().unparenthesized())
}

/// A `case` or `default` label, which the tree gives the statement after it as a child.
fn is_case(node: &Node) -> bool {
    matches!(
        (node.kind, &*node.token.text),
        (Kind::WhileStatement, "case") | (Kind::LabeledStatement, "default")
    )
}

fn is_loop(node: &Node) -> bool {
    matches!(node.kind, Kind::ForStatement | Kind::DoStatement)
        || node.kind == Kind::WhileStatement && node.token.is("while")
}

/// The names of a function's parameters.
fn parameters_of(item: &Node) -> impl Iterator<Item = &Token> {
    let head = item.children.get(1).filter(|_| item.kind == Kind::FunctionDefinition);
    let list = head.and_then(crate::lower::parameters_of);
    let declarators = list.into_iter().flat_map(|list| &list.children);
    declarators.filter_map(|param| Some(&crate::lower::name_of(param.children.get(1)?)?.token))
}
