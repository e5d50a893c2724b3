//! The clauses of a C program's formula as a problem, with the program's names on the variables.

use crate::{clauses, limits, textbook};
use stepcheck_protocol::sat::{Literal, Problem, Settings, Stepped, Variable, Verdict, Word};
use stepcheck_protocol::{Budget, Span};
use stepcheck_solver::{Lit, Solver, Sort, Term, Terms};

/// A value of the program.
pub struct Named {
    pub name: String,
    pub term: Term,
    pub place: Option<Span>,
    pub is_input: bool,
    /// `None` if it is no integer.
    pub is_signed: Option<bool>,
}

/// What `solver` has been told, or `None` if that is too much to step through. The inputs' bits
/// come first, from the highest down, so that the search decides them and works out the rest.
pub fn problem_of(
    mut solver: Solver,
    terms: &Terms,
    named: &[Named],
    origin: impl Fn(Term) -> Option<Span>,
    budget: &Budget,
) -> Option<Problem> {
    solver.encode(terms, &[], budget).ok()?;
    (solver.clauses().count() <= limits::STEPPED_CLAUSES).then_some(())?;
    solver.tie_array_reads(terms).and_then(|()| solver.encode(terms, &[], budget)).ok()?;
    let mut numbering =
        Numbering { problem: Problem::default(), known: vec![None; solver.variable_count()] };
    let (inputs, others): (Vec<_>, Vec<_>) = named.iter().partition(|value| value.is_input);
    for Named { name, term, place, is_input, is_signed } in inputs.into_iter().chain(others) {
        let name_of = |bit| {
            if terms.sort(*term) == Sort::Bool { name.clone() } else { format!("{name}[{bit}]") }
        };
        let bit = |(bit, lit): (usize, Option<Lit>)| {
            Some(numbering.literal(lit?, || name_of(bit), *place))
        };
        let lits = Vec::from_iter(solver.literals(*term));
        let mut bits = Vec::from_iter(lits.into_iter().enumerate().rev().map(bit));
        bits.reverse();
        if *is_input && bits.iter().any(Option::is_some) {
            numbering.problem.words.push(Word { name: name.clone(), bits, is_signed: *is_signed });
        }
    }
    for (clause, term) in solver.clauses().iter() {
        let place = origin(term);
        let wire = |lit: &Lit| {
            let wire =
                numbering.literal(lit.var().positive(), || format!("t{}", lit.index() + 1), place);
            if lit.is_positive() { wire } else { !wire }
        };
        let literals: Vec<Literal> = clause.iter().map(wire).collect();
        clauses::add(&mut numbering.problem, literals, place);
    }
    Some(numbering.problem).filter(limits::can_be_stepped)
}

/// The textbook solver's search, if it does not contradict varisat's answer. It tries 0 first, so
/// that it finds small inputs.
pub fn search_program(problem: Problem, is_satisfiable: Option<bool>) -> Option<Stepped> {
    let settings = Settings { false_first: true, ..Settings::default() };
    let outcome = textbook::solve(&problem, settings, &[], limits::PROGRAM_STEPS);
    let is_confirmed =
        |verdict: &Verdict| is_satisfiable == Some(matches!(verdict, Verdict::Sat(_)));
    outcome
        .verdict
        .as_ref()
        .is_none_or(is_confirmed)
        .then(|| Stepped { problem: problem.into(), search: outcome.search.into() })
}

struct Numbering {
    problem: Problem,
    /// For each of the solver's variables, the literal that stands for it.
    known: Vec<Option<Literal>>,
}

impl Numbering {
    /// If `lit` is new, it gets a variable of this name that is true just when it is.
    fn literal(&mut self, lit: Lit, name: impl FnOnce() -> String, place: Option<Span>) -> Literal {
        let problem = &mut self.problem;
        let own = *self.known[lit.index()].get_or_insert_with(|| {
            problem.variables.push(name());
            problem.places.push(place);
            Variable(problem.variables.len() as u32 - 1).literal(lit.is_positive())
        });
        if lit.is_positive() { own } else { !own }
    }
}
