//! What the grammar rules stand on: taking tokens, and adding nodes within the limits.

use super::{Parsed, Parser, Token};
use crate::limits;
use stepcheck_protocol::fixpoint::{FormulaError, Node, NodeId, Operator, Quantifier};
use stepcheck_protocol::{Diagnostic, Fix, Span};

impl<'a> Parser<'a> {
    /// `path` is the newest node, so a quantifier can take its place.
    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        path: NodeId,
        start: usize,
    ) -> Parsed<NodeId> {
        let Node { operator, operands, .. } = self.nodes[path.index()].clone();
        let over_states = operands.iter().all(|operand| !self.nodes[operand.index()].is_path);
        let merges = self.marker.is_none() || matches!(quantifier, Quantifier::Coalition(_));
        match (operator, quantifier) {
            (Operator::Tense(tense), quantifier) if over_states && merges => {
                self.nodes.pop();
                self.push(Operator::Modal(quantifier, tense), operands, start)
            }
            (_, Quantifier::Coalition(_)) => {
                Err(Diagnostic::at(self.since(start), FormulaError::CoalitionNeedsTense))
            }
            (_, quantifier) => {
                let every = quantifier == Quantifier::Every;
                self.push(Operator::Paths { every }, vec![path], start)
            }
        }
    }

    pub(super) fn push(
        &mut self,
        operator: Operator,
        operands: Vec<NodeId>,
        start: usize,
    ) -> Parsed<NodeId> {
        let is_path = match operator {
            Operator::Tense(_) => true,
            Operator::Paths { .. } => false,
            _ => operands.iter().any(|operand| self.nodes[operand.index()].is_path),
        };
        let height =
            operands.iter().map(|operand| self.heights[operand.index()] + 1).max().unwrap_or(0);
        if height > limits::NESTING {
            return self.fail(FormulaError::TooDeep { limit: limits::NESTING });
        }
        self.heights.truncate(self.nodes.len());
        self.heights.push(height);
        let id = NodeId(self.nodes.len() as u32);
        if id.0 == limits::FORMULA_NODES {
            return self.fail(FormulaError::TooLong { limit: limits::FORMULA_NODES });
        }
        self.nodes.push(Node { operator, operands, span: self.since(start), is_path });
        Ok(id)
    }

    pub(super) fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<NodeId>,
    ) -> Parsed<NodeId> {
        if self.depth == limits::NESTING {
            return self.fail(FormulaError::TooDeep { limit: limits::NESTING });
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.at + ahead).map_or(Token::End, |(token, _)| *token)
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let matches = self.peek(0) == token;
        self.at += usize::from(matches);
        matches
    }

    pub(super) fn expect(&mut self, token: Token, spelling: &str) -> Parsed<()> {
        if self.eat(token) {
            return Ok(());
        }
        let before = self.tokens[self.at - 1].1;
        let mut missing =
            Diagnostic::at(before, FormulaError::Missing { expected: spelling.into() });
        let span = Span { start: before.end, end: before.end };
        missing.fixes.push(Fix { span, replacement: spelling.into() });
        Err(missing)
    }

    pub(super) fn since(&self, start: usize) -> Span {
        self.tokens[start].1.cover(self.tokens[self.at - 1].1)
    }

    pub(super) fn found(&self) -> String {
        self.tokens[self.at].1.text(self.text).into()
    }

    pub(super) fn fail<T>(&self, error: FormulaError) -> Parsed<T> {
        Err(Diagnostic::at(self.tokens[self.at].1, error))
    }
}
