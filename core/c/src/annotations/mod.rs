//! Annotations in the style of ACSL: comments that start with `//@` or `/*@`.
//!
//! They become C before the preprocessor runs, so macros work in them. `assert`, `requires` and
//! `ensures` become the assertions and contracts that the front end already has. A `loop invariant`
//! changes no run, so it is taken out of the tokens again and compiled apart, by `lower/claims.rs`.
//! So are the invariants and predicates that the user types beside the program.

mod clauses;
mod formula;
mod harmless;

use crate::preprocess::{Token, TokenKind, expand_macros, lex};
use crate::syntax::bracketed;
use crate::{Options, Result, refuse};
use clauses::{Clause, Keyword};
use formula::{Use, fill, translate};
use stepcheck_protocol::c::{Error, Notice};
use stepcheck_protocol::{Diagnostic, Span};

pub use formula::Formula;
pub use harmless::keep_harmless;

/// These stand in the tokens, each before a bracket, until [`Claims::take`] removes them.
const INVARIANT: &str = "__stepcheck_invariant";
const UNCHECKED: &str = "__stepcheck_unchecked";
const EVALUATED: &str = "__stepcheck_evaluated";
const BOUND: &str = "__stepcheck_bound";

/// Adds to the tokens of `source` those of the annotations between them. `part` is their stretch of it.
pub fn weave(source: &str, part: Span, tokens: Vec<Token>) -> Result<Vec<Token>> {
    if !part.text(source).contains('@') {
        return Ok(tokens);
    }
    let (mut woven, mut contract) = (Vec::<Token>::new(), Vec::new());
    let (mut since, mut may_start_statement, mut is_directive) = (part.start, true, false);
    for at in 0..=tokens.len() {
        let (rest, first) = (&tokens[at..], woven.len());
        let gap = Span { start: since, end: rest.first().map_or(part.end, |next| next.span.start) };
        for Clause { keyword, word, span, formula } in clauses::read(source, gap)? {
            let is_at_loop = rest.first().is_some_and(|next| next.kind == TokenKind::Word);
            let statement = |call: &str, used| -> Result<_> {
                let Formula { bound, tokens } = translate(&formula, used, span)?;
                let call = fill(call, &[&tokens], span);
                Ok(fill("{ $0 $1; }", &[&formula::declare(&bound, span), &call], span))
            };
            if matches!(keyword, Keyword::Assert | Keyword::Requires | Keyword::Ensures) {
                woven.extend(fill(&format!("{EVALUATED}()"), &[], span));
            }
            match keyword {
                Keyword::Unchecked => {
                    let word = Token::new(TokenKind::Text, &word, span);
                    woven.extend(fill(&format!("{UNCHECKED}($0)"), &[&[word]], span));
                }
                Keyword::Invariant if is_at_loop => {
                    woven.extend(translate(&formula, Use::Invariant, span)?.marked(span))
                }
                Keyword::Requires if after_parameters(rest) == Some("{") => {
                    // As one, they would compile to branches, each with its own path to prove.
                    for conjunct in formula::conjuncts(&formula) {
                        let claim = translate(conjunct, Use::Assumed, span)?.tokens;
                        contract.extend(fill("__CPROVER_requires($0)", &[&claim], span));
                    }
                }
                Keyword::Ensures if after_parameters(rest) == Some("{") => {
                    let Formula { bound, tokens } = translate(&formula, Use::Asserted, span)?;
                    let template = match bound.is_empty() {
                        true => "__CPROVER_ensures($1)",
                        false => "__CPROVER_ensures(({ $0 $1; }))",
                    };
                    contract.extend(fill(
                        template,
                        &[&formula::declare(&bound, span), &tokens],
                        span,
                    ));
                }
                // Among bare statements there is no function to put it on.
                Keyword::Requires if may_start_statement && after_parameters(rest).is_none() => {
                    woven.extend(statement("__CPROVER_assume($0)", Use::Assumed)?)
                }
                Keyword::Assert if may_start_statement => {
                    woven.extend(statement("__CPROVER_assert($0, 0)", Use::Asserted)?)
                }
                _ => return refuse(span, Error::MisplacedAnnotation { keyword: word }),
            }
        }
        // They must not become part of a directive on the line above.
        woven.get_mut(first).into_iter().for_each(|token| token.starts_line = true);
        let Some(token) = rest.first() else { break };
        if token.is("{") {
            woven.append(&mut contract);
        }
        is_directive = if token.starts_line { token.is("#") } else { is_directive };
        if !is_directive {
            may_start_statement = matches!(&*token.text, ";" | "{" | "}" | ":");
        }
        since = token.span.end;
        woven.push(token.clone());
    }
    Ok(woven)
}

/// If tokens start as `int f(int x) {` or `int f(int x);` does, what follows the parameters.
fn after_parameters(tokens: &[Token]) -> Option<&str> {
    let is_head = |token: &&Token| token.kind == TokenKind::Word || token.is("*");
    let head = tokens.iter().take_while(is_head).count();
    let is_statement =
        |token: &Token| matches!(&*token.text, "if" | "while" | "for" | "switch" | "return");
    let next = tokens.get(head + bracketed(&tokens[head..]))?;
    // With no type, `f(x);` is a call.
    let is_function = head > usize::from(!next.is("{"))
        && !tokens[..head].iter().any(is_statement)
        && tokens[head].is("(");
    is_function.then_some(&*next.text)
}

/// The formulas that are compiled apart from the program.
#[derive(Default)]
pub struct Claims {
    pub annotated: Vec<Annotated>,
    /// The clauses of what was typed for each loop.
    pub invariants: Vec<Result<Vec<Formula>>>,
    pub predicates: Vec<Result<Vec<Formula>>>,
    pub notices: Vec<Diagnostic<Notice>>,
    /// The clauses that a run evaluates.
    pub evaluated: Vec<Span>,
    /// Where a `\forall` names its variable.
    pub bound: Vec<Span>,
}

/// A `loop invariant` clause.
pub struct Annotated {
    /// Of the first token of its loop.
    pub keyword: Span,
    pub span: Span,
    pub formula: Formula,
}

impl Claims {
    /// Takes the loop invariants out of preprocessed files, and reads what the user has typed.
    pub fn take(units: &mut [Vec<Token>], source: &str, options: &Options) -> Result<Self> {
        let Some(typed) = options.annotations else { return Ok(Self::default()) };
        let plain = Options { annotations: None, ..options.clone() };
        let read = |texts: &[String], used| {
            texts.iter().map(|text| read_typed(text, used, source, &plain)).collect()
        };
        let mut claims = Self {
            invariants: read(typed.invariants, Use::Invariant),
            predicates: read(typed.predicates, Use::Predicate),
            ..Self::default()
        };
        for unit in units {
            *unit = claims.take_from(unit)?;
        }
        Ok(claims)
    }

    fn take_from(&mut self, mut rest: &[Token]) -> Result<Vec<Token>> {
        let (mut kept, mut waiting) = (Vec::new(), Vec::new());
        while let [token, after @ ..] = rest {
            if ![INVARIANT, UNCHECKED, EVALUATED, BOUND].contains(&&*token.text) {
                for (span, formula) in waiting.drain(..) {
                    if !matches!(&*token.text, "while" | "for" | "do") {
                        let keyword = "loop invariant".into();
                        return refuse(span, Error::MisplacedAnnotation { keyword });
                    }
                    self.annotated.push(Annotated { keyword: token.span, span, formula });
                }
                kept.push(token.clone());
                rest = after;
                continue;
            }
            let group;
            (group, rest) = after.split_at(bracketed(after));
            match group {
                [_, inside @ .., _] if token.is(INVARIANT) => {
                    waiting.push((token.span, Formula::unmarked(inside)))
                }
                _ if token.is(EVALUATED) => self.evaluated.push(token.span),
                [_, name, _] if token.is(BOUND) => self.bound.push(name.span),
                [_, word, _] => {
                    let notice = Notice::UncheckedClause { keyword: word.text.to_string() };
                    self.notices.push(Diagnostic::at(token.span, notice));
                }
                _ => {}
            }
        }
        Ok(kept)
    }
}

/// Clauses with `;` or `,` between, each of which may start with `loop invariant`. They have no spans.
fn read_typed(text: &str, used: Use, source: &str, options: &Options) -> Result<Vec<Formula>> {
    let text = text.trim().trim_start_matches("//@");
    if text.is_empty() {
        return Ok(Vec::new());
    }
    lex(text)?;
    let expanded = expand_macros(&clauses::spelt_out(text), source, options);
    let mut tokens = clauses::tokens(expanded.as_deref().unwrap_or(text), 0)?;
    tokens.iter_mut().for_each(|token| token.span = Span::default());
    // C's comma would silently drop all but the last.
    let (mut at, mut is_binding) = (0, false);
    while at < tokens.len() {
        is_binding = tokens[at].is("\\forall") || is_binding && !tokens[at].is(";");
        if tokens[at].is(",") && !is_binding {
            tokens[at].text = ";".into();
        }
        at += bracketed(&tokens[at..]);
    }
    let formula = |clause: &[Token]| match clause {
        [first, second, rest @ ..] if first.is("loop") && second.is("invariant") => {
            translate(rest, used, Span::default())
        }
        _ => translate(clause, used, Span::default()),
    };
    clauses::split(&tokens).into_iter().map(formula).collect()
}
