//! What is left of a program once it is unwound: terms for the solver.

use crate::properties::PropertyId;
use std::collections::BTreeSet;
use stepcheck_protocol::bugs::Doubt;
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_protocol::{Span, c::Check};
use stepcheck_solver::{Term, Terms};
use stepcheck_symex::executor::CutPoint;
use stepcheck_symex::{Draw, Symex, Trail};

/// The questions that an unrolling leaves for the solver.
pub struct Unrolled {
    pub bound: u32,
    /// For each property, the times that it is checked and may fail.
    pub failures: Vec<Vec<Failure>>,
    /// For each property, that some run gets to it.
    pub reached: Vec<Term>,
    /// That a run goes past the bound, for each place where one may.
    pub cuts: Vec<(Span, Term)>,
    /// The loops and recursions that they are in.
    pub unfinished: Vec<CutPoint>,
    /// That a run does something that is not modelled.
    pub gaps: Vec<(Span, Doubt, Term)>,
    pub assumptions: Vec<Assumption>,
    /// That a run ends at an assumption, the user's or the library's.
    pub is_dropped: Term,
    /// That no read fails whose result the program ignores.
    pub reads_succeed: Term,
    /// The checks that are off, though a run may end at one.
    pub unchecked: BTreeSet<Check>,
}

#[derive(Clone, Copy)]
pub struct Failure {
    pub happens: Term,
    /// As `happens`, but whether or not an earlier check has ended the run.
    pub happens_alone: Term,
    pub trail: Trail,
}

/// One of the user's assumptions: that some run gets to it, and that some run gets past.
pub struct Assumption {
    pub span: Span,
    pub reached: Term,
    pub passed: Term,
    /// That some run ends at it.
    pub drops: Term,
}

impl Unrolled {
    /// Every choice that a run may make before it fails the property.
    pub fn draws(&self, symex: &Symex, property: PropertyId) -> Vec<Draw> {
        let last = self.failures[property.index()].iter().map(|failure| failure.trail).max();
        symex.draws(Trail::START, last.unwrap_or(Trail::START))
    }

    /// That the property fails with no failed read, no extreme input and no overlong word.
    pub fn fails_ordinarily(&self, symex: &Symex, property: PropertyId) -> Term {
        let (terms, mut draws) = (&*symex.terms, self.draws(symex, property));
        draws.retain(Draw::has_size);
        terms.all(symex.smallness(&draws, ORDINARY_INPUT).into_iter().chain([
            symex.words_are_short(&draws),
            self.reads_succeed,
            self.fails(terms, property),
        ]))
    }

    pub fn fails(&self, terms: &Terms, property: PropertyId) -> Term {
        terms.any(self.failures[property.index()].iter().map(|failure| failure.happens))
    }
}
