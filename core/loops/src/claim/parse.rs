//! Reads the text of a claim: C expressions without side effects.

use std::cell::Cell;
use winnow::Parser;
use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, separated};
use winnow::error::EmptyError;
use winnow::token::{any, take_while};

/// Keeps the native stack small.
const MOST_NESTING: u32 = 40;
const MOST_OPERATORS: u32 = 1_000;

/// From the loosest to the tightest.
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
const TYPE_WORDS: [&str; 8] =
    ["signed", "unsigned", "char", "short", "int", "long", "float", "double"];

pub struct Expr<'a> {
    /// As it was typed.
    pub text: &'a str,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Integer(u64),
    /// With its width in bits.
    Float(f64, u32),
    Name,
    Call(&'a str, Vec<Expr<'a>>),
    Index(Box<[Expr<'a>; 2]>),
    /// Either `.` or `->`.
    Member(Box<Expr<'a>>, &'a str),
    /// With the name of the type.
    Cast(&'a str, Box<Expr<'a>>),
    Unary(char, Box<Expr<'a>>),
    /// Applied from the left, so that a long sum is not a deep tree.
    Chain(Box<Expr<'a>>, Vec<(&'static str, Expr<'a>)>),
    Conditional(Box<[Expr<'a>; 3]>),
}

type Parsed<T> = Result<T, EmptyError>;

#[derive(Default)]
struct Reader {
    nesting: Cell<u32>,
    operators: Cell<u32>,
}

/// One or more expressions with commas between, in brackets or not. An error has the text from
/// where it goes wrong.
pub fn parse(text: &str) -> Result<Vec<Expr<'_>>, &str> {
    let list = |text| {
        let reader = Reader::default();
        separated(1.., |input: &mut _| reader.conditional(input), ",")
            .parse(text)
            .map_err(|error| error.offset())
    };
    let text = text.trim();
    let unbracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    list(text)
        .or_else(|offset| unbracketed.and_then(|inner| list(inner).ok()).ok_or(&text[offset..]))
}

fn token<'a>(symbol: &'static str) -> impl Parser<&'a str, &'a str, EmptyError> {
    delimited(multispace0, symbol, multispace0)
}

/// `@` is in the page's own names for bytes that are no whole scalar, such as `node@4`.
fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    take_while(1.., |letter: char| letter.is_alphanumeric() || "_@".contains(letter))
        .parse_next(input)
}

/// The expression that has been read since `start`.
fn since<'a>(start: &'a str, rest: &str, kind: Kind<'a>) -> Expr<'a> {
    Expr { text: start[..start.len() - rest.len()].trim(), kind }
}

impl Reader {
    fn nested<T>(&self, read: impl FnOnce() -> Parsed<T>) -> Parsed<T> {
        self.nesting.update(|nesting| nesting + 1);
        self.operators.update(|operators| operators + 1);
        let is_too_big = self.nesting.get() > MOST_NESTING || self.operators.get() > MOST_OPERATORS;
        let parsed = if is_too_big { Err(EmptyError) } else { read() };
        self.nesting.update(|nesting| nesting - 1);
        parsed
    }

    /// `binary ('?' conditional ':' conditional)?`
    fn conditional<'a>(&self, input: &mut &'a str) -> Parsed<Expr<'a>> {
        self.nested(|| {
            let (start, condition) = (*input, self.binary(input, 0)?);
            if opt(token("?")).parse_next(input)?.is_none() {
                return Ok(condition);
            }
            let (then, _, otherwise) =
                (self.conditional(input)?, token(":").parse_next(input)?, self.conditional(input)?);
            Ok(since(start, input, Kind::Conditional([condition, then, otherwise].into())))
        })
    }

    /// Operators of this level and tighter, by precedence climbing.
    fn binary<'a>(&self, input: &mut &'a str, loosest: usize) -> Parsed<Expr<'a>> {
        let (start, first, mut rest) = (*input, self.unary(input)?, Vec::new());
        loop {
            let operators = (0..).zip(OPERATORS);
            let next = operators
                .flat_map(|(level, symbols)| symbols.iter().map(move |&symbol| (level, symbol)))
                .filter(|(_, symbol)| input.starts_with(symbol))
                .max_by_key(|(_, symbol)| symbol.len());
            let Some((level, symbol)) = next.filter(|next| next.0 >= loosest) else { break };
            token(symbol).parse_next(input)?;
            rest.push((symbol, self.nested(|| self.binary(input, level + 1))?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            since(start, input, Kind::Chain(first.into(), rest))
        })
    }

    /// `('-' | '+' | '!' | '~' | '*' | '(' type ')') unary | postfix`
    fn unary<'a>(&self, input: &mut &'a str) -> Parsed<Expr<'a>> {
        *input = input.trim_start();
        let start = *input;
        let is_type = |name: &str| {
            let is_part = |word: &str| TYPE_WORDS.contains(&word) || word.ends_with("_t");
            !name.trim().is_empty() && name.split_whitespace().all(is_part)
        };
        let words =
            take_while(1.., |letter: char| letter.is_alphanumeric() || "_ ".contains(letter));
        let kind =
            if let Some(ty) = opt(delimited("(", words.verify(is_type), ")")).parse_next(input)? {
                Kind::Cast(ty, self.nested(|| self.unary(input))?.into())
            } else if let Some(sign) =
                opt(any.verify(|&sign| "-+!~*".contains(sign))).parse_next(input)?
            {
                Kind::Unary(sign, self.nested(|| self.unary(input))?.into())
            } else {
                let first = self.primary(input)?;
                return self.postfix(start, first, input);
            };
        Ok(since(start, input, kind))
    }

    /// `primary ('[' conditional ']' | '.' name | '->' name)*`
    fn postfix<'a>(&self, start: &'a str, base: Expr<'a>, input: &mut &'a str) -> Parsed<Expr<'a>> {
        *input = input.trim_start();
        let kind = match opt(alt((token("["), token("."), token("->")))).parse_next(input)? {
            None => return Ok(base),
            Some("[") => {
                let (index, _) = (self.conditional(input)?, token("]").parse_next(input)?);
                Kind::Index([base, index].into())
            }
            Some(_) => Kind::Member(base.into(), word(input)?),
        };
        let whole = since(start, input, kind);
        self.nested(|| self.postfix(start, whole, input))
    }

    /// `'(' conditional ')' | constant | name | name '(' arguments ')'`
    fn primary<'a>(&self, input: &mut &'a str) -> Parsed<Expr<'a>> {
        let (start, inner) = (*input, |input: &mut &'a str| self.conditional(input));
        let kind = match input.chars().next() {
            Some('(') => return delimited("(", inner, ")").parse_next(input),
            Some('\'') => character(input)?,
            Some('0'..='9') => number(input)?,
            _ => {
                let name = word(input)?;
                let arguments = opt(delimited(token("("), separated(1..=2, inner, ","), ")"));
                { arguments }.parse_next(input)?.map_or(Kind::Name, |all| Kind::Call(name, all))
            }
        };
        Ok(since(start, input, kind))
    }
}

fn character<'a>(input: &mut &'a str) -> Parsed<Kind<'a>> {
    let escape = any.verify_map(|letter| match letter {
        '0' => Some('\0'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '\\' | '\'' | '"' => Some(letter),
        _ => None,
    });
    let letter = alt((('\\', escape).map(|pair| pair.1), any.verify(char::is_ascii)));
    delimited('\'', letter, '\'').map(|letter| Kind::Integer(letter.into())).parse_next(input)
}

fn number<'a>(input: &mut &'a str) -> Parsed<Kind<'a>> {
    let is_hex = input.starts_with("0x") || input.starts_with("0X");
    let goes_on = |(at, letter): &(usize, char)| {
        let is_exponent = !is_hex && "+-".contains(*letter) && input[..*at].ends_with(['e', 'E']);
        letter.is_ascii_alphanumeric() || *letter == '.' || is_exponent
    };
    let (text, rest) = input.split_at(input.char_indices().take_while(goes_on).count());
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let integer = |digits, radix| u64::from_str_radix(digits, radix).ok().map(Kind::Integer);
    let kind = if is_hex {
        integer(&digits[2..], 16)
    } else if digits.bytes().all(|digit| digit.is_ascii_digit()) {
        integer(digits, if digits.starts_with('0') { 8 } else { 10 })
    } else if let Some(single) = text.strip_suffix(['f', 'F']) {
        single.parse::<f32>().ok().map(|value| Kind::Float(value.into(), 32))
    } else {
        digits.parse().ok().map(|value| Kind::Float(value, 64))
    };
    kind.inspect(|_| *input = rest).ok_or(EmptyError)
}
