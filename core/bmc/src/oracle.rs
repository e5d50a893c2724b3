//! The solver as the analyses use it: with progress reports, and asked about many terms at once.

use crate::limits;
use std::rc::Rc;
use stepcheck_protocol::{Budget, Stop, Watch, bugs::Progress};
use stepcheck_solver::{Model, Outcome, Solver, Term, Terms};
use stepcheck_symex::Symex;

pub struct Oracle<'a, 'w> {
    pub terms: Rc<Terms>,
    solver: Solver,

    pub progress: Progress,
    pub watch: &'a mut Watch<'w, Progress>,
}

impl<'a, 'w> Oracle<'a, 'w> {
    pub fn new(symex: &Symex, progress: Progress, watch: &'a mut Watch<'w, Progress>) -> Self {
        let mut solver = Solver::new();
        solver.samples_first = true;
        Self { terms: symex.terms.clone(), solver, progress, watch }
    }

    /// A model of all the terms, if there is one.
    pub fn satisfy(&mut self, goals: &[Term], budget: &Budget) -> Result<Option<Model>, Stop> {
        let mut slice = if self.watch.is_listening() { limits::PROGRESS_WORK } else { u64::MAX };
        loop {
            let outcome = self.solver.check(&self.terms, goals, &budget.portion(slice));
            self.progress.variables = self.solver.variable_count() as u64;
            self.progress.clauses = self.solver.clauses().count() as u64;
            self.progress.conflicts = self.solver.conflicts();
            match outcome {
                Outcome::Sat(model) => return Ok(Some(model)),
                Outcome::Unsat(_) => return Ok(None),
                Outcome::Unknown(Stop::Work) if budget.left() > 0 => {
                    slice = slice.saturating_mul(3)
                }
                Outcome::Unknown(stop) => return Err(stop),
            }
            self.watch.emit(|| self.progress);
        }
    }

    fn narrow<T>(&self, items: &mut [(T, Term)], budget: &Budget) -> Result<(), Stop> {
        let mut questions: Vec<Term> = items.iter().map(|&(_, term)| term).collect();
        self.terms.narrow(&mut questions, budget)?;
        items.iter_mut().zip(questions).for_each(|((_, term), narrowed)| *term = narrowed);
        Ok(())
    }

    /// A model of one question that stands alone, if there is one.
    pub fn ask(&mut self, question: Term, budget: &Budget) -> Result<Option<Model>, Stop> {
        let mut items = [((), question)];
        self.narrow(&mut items, budget)?;
        self.satisfy(&[items[0].1], budget)
    }

    /// Removes from `open` each term that can hold, and tells `found` of it.
    pub fn sift<T: Copy>(
        &mut self,
        open: &mut Vec<(T, Term)>,
        budget: &Budget,
        mut found: impl FnMut(T, &Model),
    ) -> Result<(), Stop> {
        let terms = self.terms.clone();
        self.narrow(open, budget)?;
        while let Some(model) =
            self.satisfy(&[terms.any(open.iter().map(|&(_, term)| term))], budget)?
        {
            let mut values = model.evaluator(&terms);
            let holding: Vec<T> = open
                .extract_if(.., |&mut (_, term)| values.holds(term))
                .map(|(item, _)| item)
                .collect();
            debug_assert!(!holding.is_empty(), "a model satisfies its question");
            if holding.is_empty() {
                return Err(Stop::Size);
            }
            holding.into_iter().for_each(|item| found(item, &model));
        }
        Ok(())
    }

    /// One of the items whose term can hold.
    pub fn find<T: Copy>(
        &mut self,
        items: &[(T, Term)],
        budget: &Budget,
    ) -> Result<Option<T>, Stop> {
        let terms = self.terms.clone();
        // The first is the cheapest to ask about, and often enough.
        let (first, rest) = items.split_at(items.len().min(1));
        let mut model = None;
        for part in [first, rest] {
            if model.is_none() {
                model = self.ask(terms.any(part.iter().map(|&(_, term)| term)), budget)?;
            }
        }
        Ok(model.and_then(|model| {
            let mut values = model.evaluator(&terms);
            items
                .iter()
                .find(|&&(_, term)| values.holds(term))
                .or(items.first())
                .map(|&(item, _)| item)
        }))
    }
}
