//! Finds the slip behind a syntax error, which often shows only a little further on.

use super::lexer::Lexer;
use super::syntax::Name;
use stepcheck_fixpoint::formula::{Dialect, parse_within};
use stepcheck_protocol::models::Refusal;
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// The words that open a part of a file or of an agent.
pub const SECTIONS: [&str; 14] = [
    "Semantics",
    "Agent",
    "Lobsvars",
    "Obsvars",
    "Vars",
    "RedStates",
    "Actions",
    "Protocol",
    "Evolution",
    "Evaluation",
    "InitStates",
    "Groups",
    "Fairness",
    "Formulae",
];
/// How many of a formula's lines are tried as the place of a missing semicolon.
const LINES_TRIED: usize = 20;

/// The refusal for a word that is nearly, but not quite, one of the keywords.
pub fn misspelt(word: Name, keywords: &[&str]) -> Option<Diagnostic<Refusal>> {
    let typed: String = word.text.to_lowercase().chars().take(64).collect();
    let distance = |keyword: &&str| strsim::osa_distance(&typed, &keyword.to_lowercase());
    let meant = keywords.iter().copied().min_by_key(distance)?;
    if keywords.contains(&word.text) || distance(&meant) > (meant.len() / 3).min(2) {
        return None;
    }
    let refusal = Refusal::Misspelt { found: word.text.into(), meant: meant.into() };
    let fixes = vec![Fix { span: word.span, replacement: meant.into() }];
    Some(Diagnostic { fixes, ..Diagnostic::at(word.span, refusal) })
}

/// Why an item of a section could not be read, if it is no item but what follows the section.
/// `lexer` stands at its start.
pub fn unclosed(mut lexer: Lexer, section: &str) -> Option<Diagnostic<Refusal>> {
    let (before, first) = (lexer.previous, lexer.advance());
    let end = format!("end {section}");
    if first.text == section {
        // Either the `end` was left out, or the section is opened a second time.
        return Some(Diagnostic::at(
            first.span,
            Refusal::Expected { expected: end, found: section.into() },
        ));
    }
    if SECTIONS.contains(&first.text) {
        return Some(missing_end(before, section));
    }
    if lexer.at(section) { misspelt(first, &["end"]) } else { misspelt(first, &[&end]) }
}

pub fn missing_end(after: Span, section: &str) -> Diagnostic<Refusal> {
    let fixes = vec![Fix {
        span: Span { start: after.end, ..after },
        replacement: format!("\nend {section}"),
    }];
    Diagnostic { fixes, ..Diagnostic::at(after, Refusal::MissingEnd { section: section.into() }) }
}

/// For a formula that was refused: the token after which it is really two, each on its own line.
pub fn end_of_first_formula(source: &str, formula: Span) -> Option<Span> {
    let mut lexer = Lexer::starting_at(source, formula.start);
    let mut breaks = Vec::new();
    while lexer.advance().span.end < formula.end && breaks.len() < LINES_TRIED {
        breaks.extend(lexer.on_new_line().then_some(lexer.previous));
    }
    let is_formula =
        |start, end| parse_within(source, Span { start, end }, Dialect::Temporal).is_ok();
    let ends = || breaks.iter().map(|token| token.end).chain([formula.end]);
    breaks.iter().copied().find(|token| {
        is_formula(formula.start, token.end)
            && ends().any(|end| end > token.end && is_formula(token.end, end))
    })
}
