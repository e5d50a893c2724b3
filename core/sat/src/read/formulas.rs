//! Formulas and clauses as a textbook writes them. All the statements must hold.
//!
//! ```text
//! statement = [ label ] ( formula | set { set } | "□" )
//! set       = "{" literal { "," literal } "}"        a clause
//!           | "{" statement { "," statement } "}"
//! ```
//!
//! A formula that is already in CNF gives its clauses as they stand. Any other goes to `tseitin`.

use super::statements::{self, COMMAS, Groups, OPENERS};
use super::{Read, is_name, is_name_letter, quoted, span_of, without_comments};
use crate::tseitin::Encoder;
use crate::{clauses, limits};
use std::collections::BTreeSet;
use stepcheck_fixpoint::formula::{Dialect, parse};
use stepcheck_protocol::fixpoint::{Formula, FormulaError, NodeId, Operator};
use stepcheck_protocol::sat::{Problem, Refusal, Rule};
use stepcheck_protocol::{Diagnostic, Span};

const NEGATIONS: [char; 6] = ['!', '¬', '~', '！', '-', '−'];

enum Statement {
    Clause(Vec<(String, bool)>, Span),
    Formula(Formula),
}

pub fn read(original: &str) -> Read<Problem> {
    // `-->` is an arrow, and `--p` may be a double negation.
    let is_comment = |rest: &str| {
        let after = rest
            .strip_prefix("--")
            .filter(|after| !after.starts_with(char::is_alphabetic) && !after.starts_with(OPENERS));
        after.is_some_and(|after| !after.trim_start_matches(['-', ' ']).starts_with('>'))
    };
    let text = &without_comments(original, is_comment);
    let mut reader = Reader { text, statements: Vec::new(), labels: Vec::new() };
    let parts = statements::split(text, text)?;
    if parts.is_empty() {
        return Err(Diagnostic::general(Refusal::Empty));
    }
    refuse_bare_commas(&parts, text)?;
    parts.iter().try_for_each(|part| reader.statement(part, 0))?;
    let mut problem = encode(&reader.statements)?;
    refuse_misleading_names(&problem, &reader.labels, text)?;
    // A formula that came from the BDDs bench goes back as it was typed.
    if parts.len() == 1 && !parts[0].contains('\n') && parse(parts[0], Dialect::Boolean).is_ok() {
        problem.formula = Some(parts[0].into());
    }
    Ok(problem)
}

fn refuse_misleading_names(problem: &Problem, labels: &[Span], text: &str) -> Read<()> {
    let inputs = &problem.variables[..problem.input_count()];
    let names = BTreeSet::from_iter(inputs.iter().map(String::as_str));
    if let Some(&label) = labels.iter().find(|label| names.contains(label.text(text))) {
        return Err(Diagnostic::at(
            label,
            Refusal::LabelIsVariable { name: label.text(text).into() },
        ));
    }
    let mut words = text.split(|letter| !is_name_letter(letter));
    match words.find(|word| ["True", "TRUE", "False", "FALSE"].contains(word)) {
        Some(word) => {
            Err(Diagnostic::at(span_of(word, text), Refusal::CapitalConstant { name: word.into() }))
        }
        None => Ok(()),
    }
}

/// A line `p, q` means two clauses in one book and one clause in the next.
fn refuse_bare_commas(parts: &[&str], text: &str) -> Read<()> {
    let gap =
        |one, other| &text[span_of(one, text).end as usize..span_of(other, text).start as usize];
    let mut lines = parts.chunk_by(|one, other| {
        let gap = gap(*one, *other);
        gap.contains(COMMAS) && !gap.contains(['\n', '\r'])
    });
    match lines.find(|line| line.len() > 1 && line.iter().all(|part| is_one_word(part))) {
        Some([first, .., last]) => Err(Diagnostic::at(
            span_of(first, text).cover(span_of(last, text)),
            Refusal::BareCommas,
        )),
        _ => Ok(()),
    }
}

struct Reader<'a> {
    text: &'a str,
    statements: Vec<Statement>,
    /// The names that stood before an `=`.
    labels: Vec<Span>,
}

impl Reader<'_> {
    fn statement(&mut self, labelled: &str, depth: u32) -> Read<()> {
        let (part, span) = (without_label(labelled), span_of(labelled, self.text));
        if let Some((name, _)) = labelled[..labelled.len() - part.len()].split_once('=') {
            self.labels.push(span_of(name.trim_end(), self.text));
        }
        if depth > limits::NESTING {
            let too_deep = FormulaError::TooDeep { limit: limits::NESTING };
            return Err(Diagnostic::at(span, Refusal::Formula(too_deep)));
        }
        if matches!(part, "□" | "◻" | "☐") {
            self.statements.push(Statement::Clause(Vec::new(), span));
            return Ok(());
        }
        let is_set = |group: &&str| group.starts_with(['{', '｛']) || group.contains(COMMAS);
        match statements::groups(part) {
            Some(Groups { groups, is_juxtaposed })
                if depth > 0 || is_juxtaposed || groups.iter().any(is_set) =>
            {
                groups.iter().try_for_each(|group| self.set(group, depth))
            }
            _ => self.formula(part),
        }
    }

    fn set(&mut self, group: &str, depth: u32) -> Read<()> {
        let members = statements::split(statements::inside(group), self.text)?;
        if !members.iter().all(|member| is_one_word(member)) {
            return members.iter().try_for_each(|member| self.statement(member, depth + 1));
        }
        let literals = members.iter().map(|member| {
            let refusal = || Refusal::NotALiteral { found: quoted(member) };
            literal(member).ok_or_else(|| Diagnostic::at(span_of(member, self.text), refusal()))
        });
        let clause = Statement::Clause(literals.collect::<Read<_>>()?, span_of(group, self.text));
        self.statements.push(clause);
        Ok(())
    }

    fn formula(&mut self, part: &str) -> Read<()> {
        let whole = span_of(part, self.text);
        let placed =
            |span: Span| Span { start: whole.start + span.start, end: whole.start + span.end };
        let mut formula = parse(&with_minus_as_not(part), Dialect::Boolean).map_err(|error| {
            Diagnostic::at(error.span.map_or(whole, placed), Refusal::Formula(error.fact))
        })?;
        formula.nodes.iter_mut().for_each(|node| node.span = placed(node.span));
        match as_clauses(&formula) {
            Some(clauses) => self.statements.extend(clauses),
            None => self.statements.push(Statement::Formula(formula)),
        }
        Ok(())
    }
}

/// Drops `NAME:`. `NAME =` could be meant as an equivalence, so it is a label only before a set, or
/// as in `c1 = a ∨ b`.
fn without_label(statement: &str) -> &str {
    let rest = statement.trim_start_matches(is_name_letter);
    let (name, rest) = (&statement[..statement.len() - rest.len()], rest.trim_start());
    let number = name.strip_prefix(['c', 'C', 'ω']).map(|number| number.trim_start_matches('_'));
    let is_numbered = number.is_some_and(|number| number.starts_with(char::is_numeric));
    let is_in_clause = |letter: char| {
        is_name_letter(letter)
            || letter.is_whitespace()
            || NEGATIONS.contains(&letter)
            || "()[],|∨+".contains(letter)
    };
    let body = match rest.strip_prefix(":=").or(rest.strip_prefix('=')).map(str::trim_start) {
        Some(body) => Some(body)
            .filter(|body| body.starts_with('{') || is_numbered && body.chars().all(is_in_clause)),
        None => rest.strip_prefix([':', '：']).map(str::trim_start),
    };
    body.filter(|body| !name.is_empty() && !body.is_empty()).unwrap_or(statement)
}

/// Takes the negations off a word, and says whether they cancel out. `¬(p)` gives `p` and false.
fn without_negations(part: &str) -> (&str, bool) {
    let (mut rest, mut value) = (part, true);
    while let Some(negated) = rest.strip_prefix(NEGATIONS).or(rest.strip_prefix("not ")) {
        rest = negated.trim_start();
        rest =
            rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(rest).trim();
        value = !value;
    }
    (rest, value)
}

fn is_one_word(part: &str) -> bool {
    let word = without_negations(part).0;
    !word.is_empty() && word.chars().all(|letter| is_name_letter(letter) || "⊤⊥".contains(letter))
}

/// A member of a set. As in DIMACS, the number 3 stands for `x3`.
fn literal(member: &str) -> Option<(String, bool)> {
    let (word, value) = without_negations(member);
    match word.parse::<u32>() {
        Ok(number) => (number > 0).then(|| (format!("x{number}"), value)),
        Err(_) => is_name(word).then(|| (word.into(), value)),
    }
}

/// `-p` is how many write `¬p`. Each sign keeps its length, so that spans still fit.
fn with_minus_as_not(part: &str) -> String {
    let respelt = |(at, letter): (usize, char)| {
        let rest = || part[at + letter.len_utf8()..].trim_start_matches(['-', ' ']);
        let negates = || rest().starts_with(char::is_alphabetic) || rest().starts_with(OPENERS);
        match letter {
            '-' if negates() && !part[..at].ends_with('<') => '!',
            '−' if negates() => '！',
            _ => letter,
        }
    };
    part.char_indices().map(respelt).collect()
}

/// The clauses of a formula that is in CNF.
fn as_clauses(formula: &Formula) -> Option<Vec<Statement>> {
    let literal = |id: NodeId| {
        let is_negated = formula[id].operator == Operator::Not;
        match &formula[if is_negated { formula[id].operands[0] } else { id }].operator {
            Operator::Atom(atom) => Some((atom.name.clone(), !is_negated)),
            _ => None,
        }
    };
    let clause = |id: NodeId| {
        let literals = operands(formula, id, &Operator::Or).into_iter().map(literal);
        Some(Statement::Clause(literals.collect::<Option<_>>()?, formula[id].span))
    };
    operands(formula, formula.root(), &Operator::And).into_iter().map(clause).collect()
}

/// The parts that `operator` joins, however they are bracketed.
fn operands(formula: &Formula, id: NodeId, operator: &Operator) -> Vec<NodeId> {
    if formula[id].operator != *operator {
        return vec![id];
    }
    formula[id].operands.iter().flat_map(|&part| operands(formula, part, operator)).collect()
}

fn encode(statements: &[Statement]) -> Read<Problem> {
    let mut names = BTreeSet::new();
    for statement in statements {
        match statement {
            Statement::Clause(literals, _) => names.extend(literals.iter().map(|(name, _)| name)),
            Statement::Formula(formula) => {
                names.extend(formula.nodes.iter().filter_map(|node| match &node.operator {
                    Operator::Atom(atom) => Some(&atom.name),
                    _ => None,
                }))
            }
        }
    }
    let mut names: Vec<String> = names.into_iter().cloned().collect();
    names.sort_by(|one, other| natord::compare(one, other));
    let mut encoder = Encoder::new(names);
    for statement in statements {
        match statement {
            Statement::Clause(literals, span) => encoder.add_clause(literals, *span),
            Statement::Formula(formula) => encoder.add_formula(formula),
        }
    }
    let mut problem = encoder.problem;
    if problem.variables.len() > limits::VARIABLES as usize {
        return Err(Diagnostic::general(Refusal::TooManyVariables { limit: limits::VARIABLES }));
    }
    if !problem.groups.is_empty() {
        clauses::close_group(&mut problem, Rule::AsWritten);
        problem.formula = Some(Vec::from_iter(statements.iter().map(Statement::show)).join(" ∧ "));
    }
    Ok(problem)
}

impl Statement {
    fn show(&self) -> String {
        match self {
            Self::Formula(formula) => formula.show_operand(formula.root()),
            Self::Clause(literals, _) if literals.is_empty() => "false".into(),
            Self::Clause(literals, _) => {
                let show = |(name, value): &(String, bool)| {
                    format!("{}{name}", if *value { "" } else { "¬" })
                };
                format!("({})", Vec::from_iter(literals.iter().map(show)).join(" ∨ "))
            }
        }
    }
}
