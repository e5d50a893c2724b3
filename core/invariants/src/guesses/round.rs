//! One round of a loop, as the templates look at it.

use crate::limits;
use stepcheck_solver::{Op, Term, Terms};
use stepcheck_symex::Part;
use stepcheck_system::{LocationId, Place, System, Variable};

/// A variable that the loop changes: on entry, at the start of a round, and at its end.
pub struct Moving<'s> {
    pub var: &'s Variable,
    pub entry: Term,
    pub head: Term,
    pub next: Term,
}

pub struct Round<'s> {
    pub terms: &'s Terms,
    pub values: Vec<Moving<'s>>,
    /// The numbers that the loop leaves alone, if they are not constants.
    pub fixed: Vec<Term>,
    /// The terms before this one are the same in every round.
    first_term: usize,
}

fn is_number(var: &Variable) -> bool {
    var.ty.is_some_and(|ty| ty.int().is_some()) && !matches!(var.part, Part::NextByte | Part::Unset)
}

impl<'s> Round<'s> {
    pub fn new(system: &'s System, id: LocationId) -> Self {
        let (terms, location) = (system.terms(), &system[id]);
        let back: Vec<_> = system.edges().filter(|edge| edge.to == id && !edge.is_entry).collect();
        let is_moving =
            |var: &Variable| var.entry != var.term || matches!(location.place, Place::Return(_));
        let moving = |(at, var): (usize, &'s Variable)| {
            let ways = back.iter().map(|edge| (edge.guard, edge.updates[at]));
            let next =
                ways.reduce(|(_, other), (guard, own)| (guard, terms.ite(guard, own, other)));
            // With no past, a function's calls have no common entry.
            let has_entry = location.has_past()
                || matches!(location.place, Place::Loop(..))
                || terms.is_const(var.entry);
            let entry = if has_entry { var.entry } else { var.term };
            Moving { var, entry, head: var.term, next: next.map_or(var.term, |way| way.1) }
        };
        let own = location.vars.iter().enumerate();
        let values =
            own.filter(|(_, var)| is_moving(var) && var.part != Part::NextByte).map(moving);
        let fixed = location
            .vars
            .iter()
            .filter(|var| !is_moving(var))
            .chain(&location.constants)
            .filter(|var| is_number(var) && !terms.is_const(var.term));
        Self {
            terms,
            values: values.collect(),
            fixed: fixed.map(|var| var.term).take(limits::GUESSED_VARIABLES).collect(),
            first_term: location.own_terms.start,
        }
    }

    pub fn numbers(&self) -> Vec<&Moving<'s>> {
        let numbers = self.values.iter().filter(|value| is_number(value.var));
        numbers.take(limits::GUESSED_VARIABLES).collect()
    }

    pub fn is_old(&self, term: Term) -> bool {
        term.index() < self.first_term
    }

    /// Whether a term is small, and mentions what the loop changes, and otherwise only what is old.
    pub fn is_about(&self, term: Term) -> bool {
        let mut size = 0;
        let parts = self.terms.subterms_until([term], |part| {
            size += 1;
            self.is_old(part) || size > limits::GUESS_SIZE
        });
        let is_variable = |&part: &Term| matches!(self.terms.op(part), Op::Var(_));
        let is_it =
            |value: &Moving, variable| value.head == variable && value.var.part != Part::Unset;
        let mut mentioned = parts.into_iter().filter(is_variable).peekable();
        size <= limits::GUESS_SIZE
            && mentioned.peek().is_some()
            && mentioned.all(|variable| self.values.iter().any(|value| is_it(value, variable)))
    }

    /// Whether a guess is an equation with a product of unknowns in it.
    pub fn is_nonlinear(&self, guess: Term) -> bool {
        let terms = self.terms;
        let equation = terms.operands_of(Op::Not, guess).map_or(guess, |[inner, ..]| inner);
        let is_product = |term| {
            terms.operands_of(Op::Mul, term).is_some_and(|[_, factor, _]| !terms.is_const(factor))
        };
        terms.op(equation) == Op::Eq
            && terms
                .subterms_until([equation], |term| self.is_old(term))
                .into_iter()
                .any(is_product)
    }
}
