//! Reads C expressions over a loop's variables, as exact integer terms.

use std::cell::{Cell, RefCell};
use stepcheck_solver::{Sort, Term, Terms};
use winnow::Parser;
use winnow::ascii::{dec_uint, multispace0};
use winnow::combinator::{alt, delimited, opt, separated};
use winnow::error::EmptyError;
use winnow::token::take_while;

/// Keeps the native stack small.
const MOST_NESTING: u32 = 40;

/// From the loosest to the tightest. Where one symbol starts another, the longer comes first.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub enum Mistake {
    /// With the text from where it goes wrong.
    Syntax(String),
    UnknownName(String),
}

struct Reader<'a> {
    terms: &'a Terms,
    lookup: &'a dyn Fn(&str) -> Option<Term>,
    unknown: RefCell<Option<String>>,
    nesting: Cell<u32>,
}

type Parsed = Result<Term, EmptyError>;

/// One or more expressions with commas between, in brackets or not.
pub fn parse(
    terms: &Terms,
    text: &str,
    lookup: &dyn Fn(&str) -> Option<Term>,
) -> Result<Vec<Term>, Mistake> {
    let reader = Reader { terms, lookup, unknown: RefCell::default(), nesting: Cell::new(0) };
    let list = |text| {
        separated(1.., |input: &mut &str| reader.conditional(input), ",")
            .parse(text)
            .map_err(|error| error.offset())
    };
    let text = text.trim();
    let unbracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let parsed =
        list(text).or_else(|offset| unbracketed.and_then(|inner| list(inner).ok()).ok_or(offset));
    match (parsed, reader.unknown.take()) {
        (_, Some(name)) => Err(Mistake::UnknownName(name)),
        (parsed, None) => parsed.map_err(|offset| Mistake::Syntax(text[offset..].to_owned())),
    }
}

pub fn truth(terms: &Terms, number: Term) -> Term {
    terms.not(terms.is_zero(number))
}

fn token<'i>(symbol: &'static str) -> impl Parser<&'i str, &'i str, EmptyError> {
    delimited(multispace0, symbol, multispace0)
}

impl Reader<'_> {
    fn number(&self, truth: Term) -> Term {
        self.terms.ite(truth, self.terms.int(1), self.terms.int(0))
    }

    fn nested(&self, input: &mut &str, read: impl FnOnce(&mut &str) -> Parsed) -> Parsed {
        self.nesting.set(self.nesting.get() + 1);
        let parsed = if self.nesting.get() > MOST_NESTING { Err(EmptyError) } else { read(input) };
        self.nesting.set(self.nesting.get() - 1);
        parsed
    }

    fn conditional(&self, input: &mut &str) -> Parsed {
        self.nested(input, |input| {
            let condition = self.binary(input, 0)?;
            if opt(token("?")).parse_next(input)?.is_none() {
                return Ok(condition);
            }
            let (then, _, otherwise) =
                (self.conditional(input)?, token(":").parse_next(input)?, self.conditional(input)?);
            Ok(self.terms.ite(truth(self.terms, condition), then, otherwise))
        })
    }

    /// Operators of this level and tighter, by precedence climbing.
    fn binary(&self, input: &mut &str, loosest: usize) -> Parsed {
        let mut left = self.unary(input)?;
        loop {
            let operators = OPERATORS
                .iter()
                .enumerate()
                .flat_map(|(level, symbols)| symbols.iter().map(move |symbol| (level, *symbol)));
            let next = operators
                .filter(|(_, symbol)| input.starts_with(symbol))
                .max_by_key(|(_, symbol)| symbol.len());
            let Some((level, symbol)) = next.filter(|next| next.0 >= loosest) else {
                return Ok(left);
            };
            token(symbol).parse_next(input)?;
            left = self.apply(
                symbol,
                left,
                self.nested(input, |input| self.binary(input, level + 1))?,
            );
        }
    }

    fn apply(&self, symbol: &str, left: Term, right: Term) -> Term {
        let terms = self.terms;
        match symbol {
            "||" => self.number(terms.or(truth(terms, left), truth(terms, right))),
            "&&" => self.number(terms.and(truth(terms, left), truth(terms, right))),
            "==" => self.number(terms.eq(left, right)),
            "!=" => self.number(terms.ne(left, right)),
            "<" => self.number(terms.lt(left, right)),
            "<=" => self.number(terms.le(left, right)),
            ">" => self.number(terms.lt(right, left)),
            ">=" => self.number(terms.le(right, left)),
            "|" => terms.bit_or(left, right),
            "^" => terms.bit_xor(left, right),
            "&" => terms.bit_and(left, right),
            "<<" => terms.shl(left, right),
            ">>" => terms.shr(left, right),
            "+" => terms.add(left, right),
            "-" => terms.sub(left, right),
            "*" => terms.mul(left, right),
            "/" => terms.div(left, right),
            _ => terms.rem(left, right),
        }
    }

    fn unary(&self, input: &mut &str) -> Parsed {
        let terms = self.terms;
        let Some(symbol) = opt(alt((token("-"), token("!"), token("~")))).parse_next(input)? else {
            return delimited(multispace0, |input: &mut &str| self.primary(input), multispace0)
                .parse_next(input);
        };
        let operand = self.nested(input, |input| self.unary(input))?;
        Ok(match symbol {
            "-" => terms.neg(operand),
            "!" => self.number(terms.is_zero(operand)),
            _ => terms.bit_not(operand),
        })
    }

    fn primary(&self, input: &mut &str) -> Parsed {
        let (terms, inner) = (self.terms, |input: &mut &str| self.conditional(input));
        if let Some(value) =
            opt(alt((delimited("(", inner, ")"), dec_uint.map(|number: u64| terms.int(number)))))
                .parse_next(input)?
        {
            return Ok(value);
        }
        let name =
            take_while(1.., |letter: char| letter.is_alphanumeric() || "_.[]".contains(letter))
                .parse_next(input)?;
        let arguments: Option<Vec<Term>> =
            opt(delimited(token("("), separated(1..=2, inner, ","), ")")).parse_next(input)?;
        let known = match (name, arguments.as_deref()) {
            ("abs", Some(&[value])) => {
                Some(terms.ite(terms.lt(value, terms.int(0)), terms.neg(value), value))
            }
            ("max", Some(&[left, right])) => Some(terms.ite(terms.lt(left, right), right, left)),
            ("min", Some(&[left, right])) => Some(terms.ite(terms.lt(left, right), left, right)),
            (_, Some(_)) => None,
            (_, None) => (self.lookup)(name),
        };
        known.filter(|&term| terms.sort(term) == Sort::Int).ok_or_else(|| {
            self.unknown.replace(Some(name.to_owned()));
            EmptyError
        })
    }
}
