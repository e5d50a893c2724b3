//! The program, unrolled once more with a recorder.

use super::recorder::Recorder;
use crate::limits;
use crate::properties::PropertyId;
use crate::task::Task;
use crate::unroll::{Failure, unroll};
use stepcheck_protocol::bugs::{Focus, Report, Status};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Outcome, Solver, Sort, Term};
use stepcheck_symex::Symex;

/// One formula, and the record of how it came about.
pub(super) struct Staged {
    pub(super) symex: Symex,
    pub(super) recorder: Recorder,
    pub(super) focus: Focus,
    pub(super) failures: Vec<Failure>,
    /// That the property fails.
    pub(super) goal: Term,
    /// Whether the goal leaves out the other checks.
    pub(super) is_alone: bool,
    pub(super) budget: Budget,
}

impl Staged {
    pub(super) fn new(
        task: &Task,
        report: &Report,
        bound: u32,
        mut focus: Focus,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        focus.property =
            focus.property.filter(|&property| (property as usize) < report.properties.len());
        let symex = task.symex(focus.simplify != Some(false));
        let mut recorder =
            Recorder::new(&task.program, &task.request.program.source, task.request.checks);
        let budget = budget.clone();

        symex.start_journal();
        let unrolled = unroll(task, &symex, bound, Some(&mut recorder), &budget)?;
        let chosen = task
            .properties
            .ids()
            .filter(|id| focus.property.is_none_or(|property| property == id.0));
        let failures: Vec<Failure> =
            chosen.flat_map(|id| &unrolled.failures[id.index()]).copied().collect();
        let goal = symex.terms.any(failures.iter().map(|failure| failure.happens));
        let mut staged = Self { symex, recorder, focus, failures, goal, is_alone: false, budget };
        if focus.slice && focus.property.is_some() {
            staged.drop_other_checks(report);
        }
        Ok(staged)
    }

    /// A run ends at its first fault, so the other checks bear on this one. They can be left out
    /// all the same if that lets in no failing run, or if there is one anyway.
    pub(super) fn drop_other_checks(&mut self, report: &Report) {
        let terms = &*self.symex.terms;
        let alone = terms.any(self.failures.iter().map(|failure| failure.happens_alone));
        let fails = self
            .focus
            .property
            .is_some_and(|property| report.properties[property as usize].status == Status::Fails);
        let budget = self.budget.afresh(limits::REMARK_WORK);
        if fails || matches!(Solver::new().check(terms, &[alone], &budget), Outcome::Unsat(_)) {
            (self.goal, self.is_alone) = (alone, true);
        }
    }

    pub(super) fn is_folded(&self) -> bool {
        self.focus.simplify != Some(false)
    }

    pub(super) fn is_chosen(&self, property: Option<PropertyId>) -> bool {
        property.is_some_and(|id| self.focus.property.is_none_or(|chosen| chosen == id.0))
    }

    /// The formula as clauses; unless `sliced`, with every equation in it.
    pub(super) fn encode(&self, sliced: bool, budget: &Budget) -> Result<Solver, Stop> {
        let terms = &*self.symex.terms;
        let mut solver = if self.is_folded() { Solver::new() } else { Solver::plain() };
        if !sliced {
            let cone = terms.subterms([self.goal]);
            for &term in self.recorder.rows.iter().flat_map(|row| &row.terms) {
                if cone.binary_search(&term).is_err()
                    && !matches!(terms.sort(term), Sort::Array { .. })
                {
                    solver.define(terms, term, budget)?;
                }
            }
        }
        solver.assert(self.goal);
        solver.encode(terms, &[], budget)?;
        Ok(solver)
    }
}
