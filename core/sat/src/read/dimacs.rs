//! DIMACS CNF: a header `p cnf VARIABLES CLAUSES`, and then numbers. `-3` is the negation of
//! variable 3, and 0 ends a clause, wherever the lines break.
//!
//! A file that was cut short would have other models, so the counts must be the header's.

use super::{Read, is_name, quoted, span_of};
use crate::{clauses, limits};
use rustc_hash::FxHashSet;
use stepcheck_protocol::sat::{Literal, Problem, Refusal, Variable};
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// What else a `p` line may announce.
const OTHER_FORMATS: [&str; 7] = ["wcnf", "dnf", "sat", "edge", "col", "gcnf", "inccnf"];

pub fn has_header(text: &str) -> bool {
    lines(text).any(|line| {
        let mut words = line.split_whitespace();
        words.next() == Some("p")
            && words.next().is_some_and(|format| format == "cnf" || OTHER_FORMATS.contains(&format))
    })
}

pub fn starts_with_numbers(text: &str) -> bool {
    lines(text).find(|line| !is_comment(line)).is_some_and(|line| {
        line.contains(char::is_whitespace)
            && line.split_whitespace().all(|word| word.parse::<i64>().is_ok())
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

fn is_comment(line: &str) -> bool {
    line.starts_with('c')
}

/// A count of the header, and where it stands.
type Declared = (u32, Span);

pub fn read(text: &str) -> Read<Problem> {
    let mut reader = Reader { text, ..Reader::default() };
    // SATLIB's files end in `%` and a stray 0, and old DOS files in Control-Z.
    for line in lines(text).take_while(|line| !line.starts_with(['%', '\u{1a}'])) {
        if is_comment(line) {
            reader.comment(line);
        } else if line.starts_with('p') {
            reader.header(line)?;
        } else {
            line.split_whitespace().try_for_each(|word| reader.number(word))?;
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    problem: Problem,
    /// The numbers of variables and of clauses.
    declared: Option<[Declared; 2]>,
    names: Vec<(usize, &'a str)>,
    /// The clause that has not ended yet.
    literals: Vec<Literal>,
    span: Option<Span>,
}

impl<'a> Reader<'a> {
    /// `c var 7 NAME` names a variable.
    fn comment(&mut self, line: &'a str) {
        if let ["c", "var", number, name] = Vec::from_iter(line.split_whitespace().take(5))[..] {
            self.names.extend(number.parse().ok().map(|number| (number, name)));
        }
    }

    fn header(&mut self, line: &str) -> Read<()> {
        let refuse = |refusal| Err(Diagnostic::at(span_of(line, self.text), refusal));
        let count = |word: &str| Some((word.parse().ok()?, span_of(word, self.text)));
        let declared = match Vec::from_iter(line.split_whitespace())[..] {
            ["p", "cnf", variables, clauses] => count(variables).zip(count(clauses)),
            ["p", format, ..] if OTHER_FORMATS.contains(&format) => {
                return refuse(Refusal::OtherFormat { format: format.into() });
            }
            _ => None,
        };
        let Some((variables, clauses)) = declared else { return refuse(Refusal::BadHeader) };
        if self.declared.is_some() || self.span.is_some() || !self.problem.clauses.is_empty() {
            return refuse(Refusal::SecondHeader);
        }
        if variables.0 > limits::VARIABLES {
            return refuse(Refusal::TooManyVariables { limit: limits::VARIABLES });
        }
        self.declared = Some([variables, clauses]);
        self.problem.variables.resize(variables.0 as usize, String::new());
        Ok(())
    }

    fn number(&mut self, word: &str) -> Read<()> {
        let span = span_of(word, self.text);
        let refuse = |refusal| Diagnostic::at(span, refusal);
        let number: i64 =
            word.parse().map_err(|_| refuse(Refusal::NotANumber { found: quoted(word) }))?;
        self.span = Some(self.span.map_or(span, |start| start.cover(span)));
        if number == 0 {
            clauses::add(&mut self.problem, self.literals.drain(..), self.span.take());
            return Ok(());
        }
        let variable =
            u32::try_from(number.unsigned_abs()).ok().filter(|&each| each <= limits::VARIABLES);
        let variable = variable
            .ok_or_else(|| refuse(Refusal::TooManyVariables { limit: limits::VARIABLES }))?;
        if variable as usize > self.problem.variables.len() {
            if let Some([(declared, count), _]) = self.declared {
                let refusal = refuse(Refusal::UndeclaredVariable { variable, declared });
                return Err(with_fix(refusal, count, variable));
            }
            self.problem.variables.resize(variable as usize, String::new());
        }
        self.literals.push(Variable(variable - 1).literal(number > 0));
        Ok(())
    }

    fn finish(mut self) -> Read<Problem> {
        if let Some(span) = self.span {
            let refusal = Diagnostic::at(span, Refusal::Unterminated);
            return Err(with_fix(refusal, Span { start: span.end, ..span }, " 0"));
        }
        let found = self.problem.clauses.len() as u32;
        if let Some([_, (declared, count)]) =
            self.declared.filter(|[_, clauses]| clauses.0 != found)
        {
            let refusal = Diagnostic::at(count, Refusal::ClauseCount { declared, found });
            return Err(with_fix(refusal, count, found));
        }
        let problem = &mut self.problem;
        for &(number, name) in
            self.names.iter().filter(|(_, name)| is_name(&Problem::without_brackets(name)))
        {
            if let Some(variable) = problem.variables.get_mut(number.wrapping_sub(1)) {
                *variable = name.into();
            }
        }
        // Two variables of one name would pass for one, so then they all go by their numbers.
        let name = |index| Problem::without_brackets(&problem.name(Variable(index)));
        let count = problem.variables.len();
        if !self.names.is_empty() && FxHashSet::from_iter((0..count as u32).map(name)).len() < count
        {
            problem.variables.fill(String::new());
        }
        Ok(self.problem)
    }
}

fn with_fix(
    refusal: Diagnostic<Refusal>,
    span: Span,
    replacement: impl ToString,
) -> Diagnostic<Refusal> {
    Diagnostic { fixes: vec![Fix { span, replacement: replacement.to_string() }], ..refusal }
}
