//! From preprocessed tokens to a syntax tree, by way of tree-sitter-c.
//!
//! tree-sitter-c knows no typedefs, so `T * x;` and `(T) - 1` are ambiguous to it, and it lacks
//! some old habits. It is therefore given a *skeleton* of the program, one piece to a line, in
//! which every type is `int`, every declared name `x`, and every operand `0`. A node's rows lead
//! back to the real tokens.

mod contracts;
mod declarations;
mod foreign;
mod piece;
mod repair;
mod skeleton;
mod slips;
mod specifiers;
mod tree;
mod words;

pub use contracts::{bracketed, is_clause};
pub use foreign::explain;
pub use piece::{Specifiers, Storage};
pub use tree::{Kind, Node, Role, target_of};

use crate::{Result, limits, preprocess::Token, refuse};
use stepcheck_protocol::c::Error;

pub struct Parser {
    parser: tree_sitter::Parser,
    vocabulary: tree::Vocabulary,
}

impl Parser {
    pub fn new() -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser
            .set_language(&tree_sitter_c::LANGUAGE.into())
            .expect("the grammar is pinned to a version that the runtime reads");
        Self { parser, vocabulary: tree::Vocabulary::default() }
    }

    /// The declarations, definitions and bare statements of a file.
    pub fn parse(&mut self, tokens: &[Token]) -> Result<Vec<Node>> {
        let tokens = contracts::move_into_bodies(tokens)?;
        let skeleton = skeleton::Skeleton::of(&tokens)?;
        if let Some(piece) = skeleton.pieces.get(limits::TOKENS) {
            return refuse(piece.tokens[0].span, Error::TooManyTokens { limit: limits::TOKENS });
        }
        let spellings: Vec<_> = skeleton.pieces.iter().map(|piece| piece.spelling).collect();
        let text = spellings.join("\n");
        if let Some(tree) = repair::parse_strictly(&mut self.parser, &text) {
            return tree::convert(tree.root_node(), &skeleton, &mut self.vocabulary);
        }
        // The grammar takes some bare statements, such as `a && f();`, only within braces.
        let braced = repair::parse_strictly(&mut self.parser, &format!("{{{text}}}"));
        let root =
            braced.as_ref().map(|tree| tree.root_node()).filter(|root| root.child_count() == 1);
        match root.and_then(|root| root.child(0)) {
            Some(block) => tree::convert(block, &skeleton, &mut self.vocabulary),
            None => Err(repair::diagnose(&mut self.parser, &skeleton.pieces, spellings).into()),
        }
    }
}
