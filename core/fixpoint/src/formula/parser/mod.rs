//! Precedence climbing over the tokens of a formula.
//!
//! From loosest to tightest: `U`, `<->`, `->`, `or`, `xor`, `and`, then the prefix operators. A
//! quantifier merges with a tense over state formulas into one CTL or ATL operator. Any other
//! path formula where a state formula is needed is read as LTL: it must hold on every path.
//!
//! After MCMAS's markers `LTL` and `CTL*` its grouping applies. Nothing merges, as only endless
//! paths count. `U` binds more tightly than any connective, and after `CTL*` a tense reaches over
//! the first connective that follows a state formula: `F p and q or r` is `F (p and q) or r`.

mod build;

use super::lexer::{Token, tokens};
use stepcheck_protocol::fixpoint::{
    Atom, Comparison, Formula, FormulaError, Knowledge, Names, Node, NodeId, Operator, Quantifier,
    Tense,
};
use stepcheck_protocol::{Diagnostic, Span};

type Parsed<T> = Result<T, Diagnostic<FormulaError>>;

/// The binding power of `U` after a marker.
const TIGHT_UNTIL: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Temporal,
    /// Connectives only, so `A`, `F` and `X` are ordinary names.
    Boolean,
}

pub fn parse(text: &str, dialect: Dialect) -> Parsed<Formula> {
    parse_tokens(text, tokens(text, Span::new(0, text.len()), false)?, dialect)
}

/// Parses a part of an ISPL file, to which the spans then refer.
pub fn parse_within(text: &str, within: Span, dialect: Dialect) -> Parsed<Formula> {
    parse_tokens(text, tokens(text, within, true)?, dialect)
}

fn parse_tokens<'a>(
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    dialect: Dialect,
) -> Parsed<Formula> {
    let mut parser = Parser {
        text,
        tokens,
        at: 0,
        depth: 0,
        dialect,
        marker: None,
        nodes: Vec::new(),
        heights: Vec::new(),
    };
    match parser.peek(0) {
        Token::End => return Err(Diagnostic::general(FormulaError::Empty)),
        Token::Word("LDL" | "CDL") if parser.peek(1) != Token::End => {
            return parser.fail(FormulaError::NoDynamicLogic);
        }
        Token::Word(marker @ ("LTL" | "CTL*")) if parser.starts_formula(1) => {
            (parser.at, parser.marker) = (1, Some(marker));
        }
        _ => {}
    }
    parser.state_formula()?;
    parser.eat(Token::Semicolon);
    match parser.peek(0) {
        Token::End => Ok(Formula { nodes: parser.nodes }),
        _ => parser.fail(FormulaError::ExpectedOperator { found: parser.found() }),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    at: usize,
    depth: u32,
    dialect: Dialect,
    marker: Option<&'a str>,
    nodes: Vec<Node>,
    /// Of each node's tree. Bounding it lets later passes recurse.
    heights: Vec<u32>,
}

impl<'a> Parser<'a> {
    fn state_formula(&mut self) -> Parsed<NodeId> {
        let start = self.at;
        let formula = self.infix(0)?;
        if self.nodes[formula.index()].is_path {
            self.quantify(Quantifier::Every, formula, start)
        } else {
            Ok(formula)
        }
    }

    /// infix = prefix { operator infix }, for operators that bind at least as tightly as `least`.
    fn infix(&mut self, least: u8) -> Parsed<NodeId> {
        let start = self.at;
        let mut left = self.prefix()?;
        loop {
            let token = self.peek(0);
            if self.marker.is_some() && self.eat(Token::Word("U")) {
                let operands = vec![left, self.nested(Self::tense_operand)?];
                left = self.push(Operator::Tense(Tense::Until), operands, start)?;
                continue;
            }
            let Some((_, right_power, operator)) = self.binary().filter(|found| found.0 >= least)
            else {
                return Ok(left);
            };
            let mut operands = vec![left];
            while self.eat(token) {
                operands.push(self.nested(|parser| parser.infix(right_power))?);
            }
            left = self.push(operator, operands, start)?;
        }
    }

    /// The operator that comes next, after its binding power and that of its right operand. The
    /// associative operators gather a chain; the others group to the right.
    fn binary(&self) -> Option<(u8, u8, Operator)> {
        Some(match self.peek(0) {
            Token::Word("U") if self.dialect == Dialect::Temporal => {
                (0, 0, Operator::Tense(Tense::Until))
            }
            Token::Iff => (1, 1, Operator::Iff),
            Token::Implies => (2, 2, Operator::Implies),
            Token::Or => (3, 4, Operator::Or),
            Token::Xor => (4, 5, Operator::Xor),
            Token::And => (5, 6, Operator::And),
            _ => return None,
        })
    }

    /// prefix = ( "!" | tense | quantifier ) prefix | knowledge | "(" infix ")" | constant | atom
    fn prefix(&mut self) -> Parsed<NodeId> {
        let start = self.at;
        let token = self.peek(0);
        let temporal = self.dialect == Dialect::Temporal;
        if !self.starts_formula(0) {
            return self.fail(match token {
                Token::End => FormulaError::Unfinished,
                _ => FormulaError::ExpectedFormula { found: self.found() },
            });
        }
        self.at += 1;
        match token {
            Token::Constant(value) => self.push(Operator::Constant(value), vec![], start),
            Token::Number(digit) => self.push(Operator::Constant(digit == "1"), vec![], start),
            Token::Not => {
                let tight = |parser: &mut Self| match parser.marker {
                    Some(_) => parser.infix(TIGHT_UNTIL),
                    None => parser.prefix(),
                };
                let operand = self.nested(tight)?;
                self.push(Operator::Not, vec![operand], start)
            }
            Token::Tense(tense) => {
                let operand = self.nested(Self::tense_operand)?;
                self.push(Operator::Tense(tense), vec![operand], start)
            }
            Token::Paths { every } => self.letters(if every { "A" } else { "E" }, start),
            Token::Open => {
                let inner = self.nested(|parser| parser.infix(0))?;
                self.expect(Token::Close, ")")?;
                Ok(inner)
            }
            Token::Word(word @ ("K" | "GK" | "DK" | "GCK" | "O"))
                if temporal && self.peek(0) == Token::Open =>
            {
                self.knowledge(word, start)
            }
            Token::Word(word)
                if temporal
                    && word.chars().all(|letter| "AEXFG".contains(letter))
                    && (self.starts_formula(0)
                        || self.peek(0) == Token::End && word.len() <= 2) =>
            {
                self.letters(word, start)
            }
            Token::Word(name) => self.atom(name, start),
            Token::OpenCoalition => self.coalition(Token::CloseCoalition, ">>", start),
            _ => self.coalition(Token::Compare(Comparison::Greater), ">", start),
        }
    }

    fn starts_formula(&self, ahead: usize) -> bool {
        match self.peek(ahead) {
            Token::Constant(_) | Token::Number("0" | "1") | Token::Not | Token::Open => true,
            Token::Word(word) => word != "U" || self.dialect == Dialect::Boolean,
            Token::Tense(_)
            | Token::Paths { .. }
            | Token::OpenCoalition
            | Token::Compare(Comparison::Less) => self.dialect == Dialect::Temporal,
            _ => false,
        }
    }

    fn tense_operand(&mut self) -> Parsed<NodeId> {
        let start = self.at;
        let reaches = self.marker == Some("CTL*") && self.peek(0) != Token::Not;
        let operand = self.prefix()?;
        match self.binary() {
            Some((1.., right_power, operator))
                if reaches && !self.nodes[operand.index()].is_path =>
            {
                self.at += 1;
                let right = self.nested(|parser| parser.infix(right_power))?;
                self.push(operator, vec![operand, right], start)
            }
            _ => Ok(operand),
        }
    }

    /// A run of one-letter operators, such as `AG` or `GF`, and their operand.
    fn letters(&mut self, letters: &str, start: usize) -> Parsed<NodeId> {
        let (first, rest) = letters.split_at(1);
        let operand = self.nested(|parser| match (first, rest) {
            ("A" | "E", "") => parser.prefix(),
            (_, "") => parser.tense_operand(),
            _ => parser.letters(rest, start),
        })?;
        let tense = match first {
            "A" => return self.quantify(Quantifier::Every, operand, start),
            "E" => return self.quantify(Quantifier::Some, operand, start),
            "X" => Tense::Next,
            "F" => Tense::Eventually,
            _ => Tense::Always,
        };
        self.push(Operator::Tense(tense), vec![operand], start)
    }

    /// coalition = "<<" [ name { "," name } ] ">>" prefix [ "U" prefix ]
    fn coalition(&mut self, close: Token, spelling: &str, start: usize) -> Parsed<NodeId> {
        let names = if self.peek(0) == close { Vec::new() } else { self.names()? };
        self.expect(close, spelling)?;
        let mut path = self.nested(Self::prefix)?;
        if !self.nodes[path.index()].is_path && self.eat(Token::Word("U")) {
            let goal = self.nested(Self::prefix)?;
            path = self.push(Operator::Tense(Tense::Until), vec![path, goal], start)?;
        }
        self.quantify(Quantifier::Coalition(Names(names)), path, start)
    }

    /// knowledge = ( "K" | "GK" | "DK" | "GCK" | "O" ) "(" name "," infix ")"
    fn knowledge(&mut self, word: &str, start: usize) -> Parsed<NodeId> {
        self.at += 1;
        let who = Names(vec![self.name()?]);
        self.expect(Token::Comma, ",")?;
        let operand = self.nested(Self::state_formula)?;
        self.expect(Token::Close, ")")?;
        let operator = match word {
            "K" => Operator::Knows(Knowledge::Individual, who),
            "GK" => Operator::Knows(Knowledge::Everybody, who),
            "DK" => Operator::Knows(Knowledge::Distributed, who),
            "GCK" => Operator::Knows(Knowledge::Common, who),
            _ => Operator::Obliged(who),
        };
        self.push(operator, vec![operand], start)
    }

    /// atom = name [ "(" name { "," name } ")" ] [ comparison name ]
    fn atom(&mut self, name: &str, start: usize) -> Parsed<NodeId> {
        let mut atom = Atom { name: name.into(), arguments: Vec::new(), comparison: None };
        if self.dialect == Dialect::Temporal {
            if self.eat(Token::Open) {
                atom.arguments = self.names()?.into_iter().map(|(name, _)| name).collect();
                self.expect(Token::Close, ")")?;
            }
            if let Token::Compare(comparison) = self.peek(0) {
                self.at += 1;
                atom.comparison = Some((comparison, self.name()?.0));
            }
        }
        self.push(Operator::Atom(atom), vec![], start)
    }

    fn names(&mut self) -> Parsed<Vec<(String, Span)>> {
        let mut names = vec![self.name()?];
        while self.eat(Token::Comma) {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn name(&mut self) -> Parsed<(String, Span)> {
        match self.peek(0) {
            Token::Word(_) | Token::Number(_) | Token::Constant(_) => {
                let name = (self.found(), self.tokens[self.at].1);
                self.at += 1;
                Ok(name)
            }
            Token::End => self.fail(FormulaError::Unfinished),
            _ => self.fail(FormulaError::ExpectedName { found: self.found() }),
        }
    }
}
