//! From the formula of an annotation to a C expression.
//!
//! Only what C lacks is read here: `==>`, `<==>`, chains such as `0 <= i <= n`, and the words that
//! start with a backslash. A `\forall` is treated by what its formula is for:
//!
//! - To *assert* that P holds for all k is to assert it for an arbitrary k.
//! - To *assume* it takes a loop that tries each k, and that loop comes with its invariant.
//! - In an *invariant*, k stays a free variable, which the provers read as "any index".

use super::clauses::RANGE;
use super::{BOUND, INVARIANT};
use crate::preprocess::{Token, TokenKind, lex};
use crate::syntax::bracketed;
use crate::{Result, limits, refuse};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::Error;

const COMPARISONS: [&str; 5] = ["<", "<=", ">", ">=", "=="];
/// Other signs that no formula ends with. `*` may end the type of a cast.
const INFIX: [&str; 9] = ["!=", "=", "!", "+", "-", "/", "%", "&", "|"];

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Asserted,
    Assumed,
    Invariant,
    Predicate,
}

/// A C expression that is claimed for all values of the `bound` variables.
#[derive(Clone)]
pub struct Formula {
    pub bound: Vec<Token>,
    pub tokens: Vec<Token>,
}

impl Formula {
    /// As tokens that can pass through the preprocessor.
    pub(super) fn marked(&self, span: Span) -> Vec<Token> {
        fill(&format!("{INVARIANT}($0; $1)"), &[&self.bound, &self.tokens], span)
    }

    pub(super) fn unmarked(inside: &[Token]) -> Self {
        let mut parts = inside.splitn(2, |token| token.is(";")).map(<[Token]>::to_vec);
        Self { bound: parts.next().unwrap_or_default(), tokens: parts.next().unwrap_or_default() }
    }
}

pub fn translate(tokens: &[Token], used: Use, span: Span) -> Result<Formula> {
    let mut reader =
        Reader { whole: tokens, used, span, bound: Vec::new(), depth: 0, is_bound: false };
    let tokens = reader.formula(tokens, true)?;
    Ok(Formula { bound: reader.bound, tokens })
}

/// The tokens of `template`, with `parts` in the place of `$0`, `$1` and so on.
pub fn fill(template: &str, parts: &[&[Token]], span: Span) -> Vec<Token> {
    let own = lex(template).expect("templates are C").into_iter();
    let tokens =
        own.flat_map(|token| match token.text.strip_prefix('$').map(str::parse::<usize>) {
            Some(Ok(number)) => parts[number].to_vec(),
            _ => vec![Token { span, starts_line: false, ..token }],
        });
    tokens.collect()
}

/// Declares each variable with an arbitrary value.
pub fn declare(bound: &[Token], span: Span) -> Vec<Token> {
    let template = format!("{BOUND}($0) int $0 = __VERIFIER_nondet_int();");
    let one = |name| fill(&template, &[std::slice::from_ref(name)], span);
    bound.iter().flat_map(one).collect()
}

/// The stretches between those `operators` that are in no bracket, and the operators. A quantifier
/// reaches as far to the right as it can.
fn split<'t>(tokens: &'t [Token], operators: &[&str]) -> (Vec<&'t [Token]>, Vec<&'t Token>) {
    let (mut parts, mut found, mut start, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while let Some(token) = tokens.get(at).filter(|token| !token.is("\\forall")) {
        if operators.contains(&&*token.text) {
            parts.push(&tokens[start..at]);
            found.push(token);
            start = at + 1;
        }
        at += bracketed(&tokens[at..]);
    }
    parts.push(&tokens[start..]);
    (parts, found)
}

/// The operands of a formula's outermost `&&`, or else just the formula.
pub fn conjuncts(tokens: &[Token]) -> Vec<&[Token]> {
    match split(tokens, &["?", ",", "<==>", "==>", "||"]).1.is_empty() {
        true => split(tokens, &["&&"]).0,
        false => vec![tokens],
    }
}

fn unbracketed(mut tokens: &[Token]) -> &[Token] {
    while let [open, inside @ .., close] = tokens
        && open.is("(")
        && close.is(")")
        && bracketed(tokens) == tokens.len()
    {
        tokens = inside;
    }
    tokens
}

struct Reader<'a> {
    whole: &'a [Token],
    used: Use,
    span: Span,
    bound: Vec<Token>,
    depth: usize,
    /// Whether this is within a quantifier.
    is_bound: bool,
}

impl Reader<'_> {
    fn fill(&self, template: &str, parts: &[&[Token]]) -> Vec<Token> {
        fill(template, parts, self.span)
    }

    /// `is_positive` says that no negation is around it.
    fn formula(&mut self, tokens: &[Token], is_positive: bool) -> Result<Vec<Token>> {
        self.depth += 1;
        if self.depth > limits::FORMULA_DEPTH {
            return refuse(self.span, Error::NestedTooDeeply { limit: limits::FORMULA_DEPTH });
        }
        let made = self.connectives(unbracketed(tokens), is_positive)?;
        self.depth -= 1;
        if made.len() > limits::FORMULA_TOKENS {
            return refuse(self.span, Error::ExpansionTooLarge { limit: limits::FORMULA_TOKENS });
        }
        Ok(made)
    }

    fn connectives(&mut self, tokens: &[Token], is_positive: bool) -> Result<Vec<Token>> {
        let levels: [&[&str]; 5] = [&["?", ":", ","], &["<==>"], &["==>"], &["||"], &["&&"]];
        let Some((parts, operators)) =
            levels.iter().map(|level| split(tokens, level)).find(|(_, found)| !found.is_empty())
        else {
            return match tokens {
                [] => refuse(self.span, Error::UnfinishedFormula),
                [.., last] if COMPARISONS.iter().chain(&INFIX).any(|sign| last.is(sign)) => {
                    refuse(self.span, Error::UnfinishedFormula)
                }
                [first, rest @ ..] if first.is("\\forall") => {
                    self.quantifier(first, rest, is_positive)
                }
                _ => self.chain(tokens),
            };
        };
        let (mut made, mut quantified) = (Vec::new(), 0);
        for (at, part) in parts.iter().enumerate() {
            let (operator, before) = (&*operators[0].text, self.bound.len());
            let keeps_sign =
                matches!(operator, "||" | "&&") || operator == "==>" && at == operators.len();
            let own = self.formula(part, is_positive && keeps_sign)?;
            // The provers have one variable for any index, and ∀ does not distribute over "or".
            quantified += usize::from(self.bound.len() > before && operator != "&&");
            if quantified > 1 && self.used == Use::Invariant {
                return refuse(self.span, Error::MisplacedQuantifier);
            }
            made.extend(match (operator, operators.get(at)) {
                ("==>", Some(_)) => self.fill("!($0) ||", &[&own]),
                ("<==>", Some(_)) => self.fill("!!($0) ==", &[&own]),
                ("<==>", None) => self.fill("!!($0)", &[&own]),
                (_, Some(&next)) => self.fill("($0) $1", &[&own, std::slice::from_ref(next)]),
                (_, None) => self.fill("($0)", &[&own]),
            });
        }
        Ok(made)
    }

    /// `a <= b < c` is `a <= b && b < c`.
    fn chain(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        let (operands, operators) = split(tokens, &COMPARISONS);
        if operators.len() < 2 || !split(tokens, &["&", "|", "^", "!="]).1.is_empty() {
            return self.operand(tokens);
        }
        let operands = operands.into_iter().map(|each| self.operand(each));
        let (operands, mut made) = (operands.collect::<Result<Vec<_>>>()?, Vec::new());
        for (pair, operator) in operands.windows(2).zip(operators) {
            let template = if made.is_empty() { "$0 $1 $2" } else { "&& $0 $1 $2" };
            made.extend(self.fill(template, &[&pair[0], std::slice::from_ref(operator), &pair[1]]));
        }
        Ok(made)
    }

    /// C, but for what is in its brackets and the words with a backslash.
    fn operand(&mut self, mut rest: &[Token]) -> Result<Vec<Token>> {
        let mut made = Vec::new();
        while let [first, after @ ..] = rest {
            let takes_arguments =
                matches!(&*first.text, "\\old" | "\\valid" | "\\valid_read" | "\\separated");
            let group;
            (group, rest) =
                rest.split_at(if takes_arguments { 1 + bracketed(after) } else { bracketed(rest) });
            made.extend(match (&*first.text, group) {
                ("\\true", _) => self.fill("1", &[]),
                ("\\false" | "\\null", _) => self.fill("0", &[]),
                ("\\result", _) if self.used == Use::Asserted => fill("__CPROVER_return_value", &[], first.span),
                ("\\old", [_, _, inside @ .., _]) if self.used == Use::Asserted => {
                    let operand = self.formula(inside, false)?;
                    self.fill("__CPROVER_old($0)", &[&operand])
                }
                // A contract has kept the value under this name.
                ("\\old", [_, _, name, _]) => {
                    vec![Token::new(TokenKind::Word, &format!("\\old({})", name.text), name.span)]
                }
                ("\\valid" | "\\valid_read", [_, _, inside @ .., _]) => {
                    let [pointer, low, high] = self.stretch(inside)?;
                    let template = "((($2) < ($1)) | __CPROVER_r_ok(($0) + ($1), (($2) - ($1) + 1L) * sizeof *($0)))";
                    let check = if first.is("\\valid") { "_w_ok" } else { "_r_ok" };
                    self.fill(&template.replace("_r_ok", check), &[&pointer, &low, &high])
                }
                ("\\separated", [_, _, inside @ .., _]) => self.separated(inside)?,
                ("\\forall", _) => return refuse(first.span, Error::MisplacedQuantifier),
                (word, _) if word.starts_with('\\') => {
                    return refuse(first.span, Error::NotModelled { name: word.into() });
                }
                ("(" | "[", [open, inside @ .., close]) if !inside.is_empty() => {
                    // The arguments of a call stay apart, and so does the type of a cast.
                    let (arguments, commas) = split(inside, &[","]);
                    let mut own = vec![open.clone()];
                    for (argument, end) in arguments.into_iter().zip(commas.into_iter().chain([close])) {
                        own.extend(self.formula(argument, false)?);
                        own.push(end.clone());
                    }
                    own
                }
                _ => group.to_vec(),
            });
        }
        Ok(made)
    }

    /// `p + (low .. high)`, or just `p`.
    fn stretch(&mut self, tokens: &[Token]) -> Result<[Vec<Token>; 3]> {
        let (terms, _) = split(tokens, &["+"]);
        let last = terms[terms.len() - 1];
        match split(unbracketed(last), &[RANGE]).0[..] {
            [low, high] if terms.len() > 1 => {
                let pointer = &tokens[..tokens.len() - last.len() - 1];
                Ok([
                    self.formula(pointer, false)?,
                    self.formula(low, false)?,
                    self.formula(high, false)?,
                ])
            }
            _ => Ok([self.formula(tokens, false)?, self.fill("0", &[]), self.fill("0", &[])]),
        }
    }

    fn separated(&mut self, arguments: &[Token]) -> Result<Vec<Token>> {
        const APART: &str = "&& (!__CPROVER_same_object($0, $3) || ($2) < ($1) || ($5) < ($4) \
            || ($0) + ($2) < ($3) + ($4) || ($3) + ($5) < ($0) + ($1))";
        let stretches = split(arguments, &[","]).0.into_iter().map(|each| self.stretch(each));
        let (stretches, mut made) = (stretches.collect::<Result<Vec<_>>>()?, self.fill("1", &[]));
        for (at, [pointer, low, high]) in stretches.iter().enumerate() {
            for [other, start, end] in stretches[..at].iter().take(limits::FORMULA_DEPTH) {
                made.extend(self.fill(APART, &[pointer, low, high, other, start, end]));
            }
        }
        Ok(self.fill("($0)", &[&made]))
    }

    /// `\forall int k; body`. `rest` is what follows the keyword.
    fn quantifier(
        &mut self,
        keyword: &Token,
        rest: &[Token],
        is_positive: bool,
    ) -> Result<Vec<Token>> {
        let Some(end) = rest.iter().position(|token| token.is(";")) else {
            return refuse(keyword.span, Error::BadQuantifier);
        };
        let name = match &rest[..end] {
            [name] => name,
            [ty, name] if ty.is("int") || ty.is("integer") => name,
            _ => return refuse(keyword.span, Error::BadQuantifier),
        };
        let is_allowed = match self.used {
            Use::Asserted => is_positive,
            Use::Assumed => !self.is_bound,
            Use::Invariant => is_positive && !self.is_bound,
            Use::Predicate => false,
        };
        if !is_allowed || name.kind != TokenKind::Word {
            return refuse(keyword.span, Error::MisplacedQuantifier);
        }
        // A contract keeps one old value for each `\old`, and not one for each index.
        for at in (0..rest.len()).filter(|&at| rest[at].is("\\old")) {
            let old = &rest[at..=at + bracketed(&rest[at + 1..])];
            if old.iter().any(|token| token.is(&name.text)) {
                let name = old.iter().map(|token| &*token.text).collect();
                return refuse(rest[at].span, Error::NotModelled { name });
            }
        }
        // It is declared ahead of the whole formula, where it must hide nothing.
        let count = |tokens: &[Token]| tokens.iter().filter(|token| token.is(&name.text)).count();
        let primes = if count(rest) < count(self.whole) { 1 + self.bound.len() } else { 0 };
        let own =
            Token { text: format!("{}{}", name.text, "_".repeat(primes)).into(), ..name.clone() };
        let renamed = |token: &Token| match token.is(&name.text) {
            true => Token { span: token.span, ..own.clone() },
            false => token.clone(),
        };
        let body: Vec<Token> = rest[end + 1..].iter().map(renamed).collect();
        self.bound.extend((self.used != Use::Assumed).then(|| own.clone()));
        let was_bound = std::mem::replace(&mut self.is_bound, true);
        let claim = self.formula(&body, is_positive)?;
        self.is_bound = was_bound;
        if self.used != Use::Assumed {
            return Ok(claim);
        }
        let [Some(first), Some(limit)] = self.range(&own, &body)? else {
            return refuse(keyword.span, Error::BadQuantifier);
        };
        let (span, own) = (keyword.span, [own]);
        let checked = fill(
            "__checked >= ($1) && (!(($1) <= $0 && $0 < __checked) || ($2))",
            &[&own, &first, &claim],
            span,
        );
        let invariant = Formula { bound: own.to_vec(), tokens: checked }.marked(span);
        const LOOP: &str = "({ int __checked = $1; $4 while (__checked < ($2)) { $5($0) int $0 = __checked; \
            if (!($3)) break; __checked++; } __checked >= ($2); })";
        Ok(fill(LOOP, &[&own, &first, &limit, &claim, &invariant, &fill(BOUND, &[], span)], span))
    }

    /// The least value of `name`, and one more than the greatest, for which a body's premise holds.
    fn range(&mut self, name: &Token, body: &[Token]) -> Result<[Option<Vec<Token>>; 2]> {
        let mut ends = [None, None];
        let (parts, _) = split(unbracketed(body), &["==>"]);
        let premise = unbracketed(parts[0]);
        if parts.len() < 2 || !split(premise, &["||", "?"]).1.is_empty() {
            return Ok(ends);
        }
        for conjunct in split(premise, &["&&"]).0 {
            let (operands, operators) = split(unbracketed(conjunct), &COMPARISONS);
            for (pair, operator) in operands.windows(2).zip(operators) {
                let is_it = |side: &[Token]| matches!(side, [only] if only.is(&name.text));
                let (other, is_upper) = match (is_it(pair[0]), is_it(pair[1])) {
                    _ if operator.is("==") => continue,
                    (true, false) => (pair[1], operator.text.starts_with('<')),
                    (false, true) => (pair[0], operator.text.starts_with('>')),
                    _ => continue,
                };
                let (other, is_strict) = (self.formula(other, false)?, operator.text.len() == 1);
                let template = if is_strict == is_upper { "$0" } else { "($0) + 1" };
                ends[usize::from(is_upper)] = Some(self.fill(template, &[&other]));
            }
        }
        Ok(ends)
    }
}
