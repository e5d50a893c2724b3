//! The pipeline, stage by stage: the program is unrolled once more with a recorder, and the formula
//! for one property is solved on its own, so that every clause belongs to it.

mod clauses;
mod formula;
mod names;
mod nesting;
mod recorder;
mod simplified;
mod steps;

pub use names::show_constant;
pub use recorder::{Cause, Condition, Recorder, Versions};

use crate::limits;
use crate::properties::PropertyId;
use crate::task::Task;
use crate::unroll::{Failure, unroll};
use stepcheck_protocol::bugs::{Export, Focus, Pipeline, Report, Solving, Status};
use stepcheck_protocol::{Budget, Deadline, Stop};
use stepcheck_solver::{Outcome, Solver, Sort, Term};
use stepcheck_symex::Symex;

/// One formula, and the record of how it came about.
struct Staged {
    symex: Symex,
    recorder: Recorder,
    focus: Focus,
    failures: Vec<Failure>,
    /// That the property fails.
    goal: Term,
    /// Whether the goal leaves out the other checks.
    is_alone: bool,
    budget: Budget,
}

impl Staged {
    fn new(
        task: &Task,
        report: &Report,
        bound: u32,
        mut focus: Focus,
        deadline: &Deadline,
    ) -> Result<Self, Stop> {
        focus.property =
            focus.property.filter(|&property| (property as usize) < report.properties.len());
        let symex = task.symex(focus.simplify);
        let mut recorder = Recorder::new(&task.program, task.request.checks);
        let budget = Budget::new(limits::STAGE_WORK, deadline.clone());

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
    fn drop_other_checks(&mut self, report: &Report) {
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

    fn is_chosen(&self, property: Option<PropertyId>) -> bool {
        property.is_some_and(|id| self.focus.property.is_none_or(|chosen| chosen == id.0))
    }

    /// The formula as clauses; unless `sliced`, with every equation in it.
    fn encode(&self, sliced: bool, budget: &Budget) -> Result<Solver, Stop> {
        let terms = &*self.symex.terms;
        let mut solver = if self.focus.simplify { Solver::new() } else { Solver::plain() };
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

/// Deepening may have gone far past what can be read, or what a finding needs.
fn shown_bound(task: &Task, report: &Report, focus: Focus) -> u32 {
    match report.findings.iter().find(|finding| Some(finding.property) == focus.property) {
        Some(finding) => finding.bound,
        None if task.request.unwind.is_some()
            || report.cut.is_none() && report.bound <= limits::SHOWN_WHOLE_BOUND =>
        {
            report.bound
        }
        None => report.bound.min(limits::SHOWN_BOUND),
    }
}

pub fn pipeline(
    task: &Task,
    report: &Report,
    mut focus: Focus,
    deadline: &Deadline,
) -> Result<Pipeline, Stop> {
    focus.property = focus.property.or(report.findings.first().map(|finding| finding.property));
    let bound = shown_bound(task, report, focus);
    let staged = Staged::new(task, report, bound, focus, deadline)?;
    let budget = staged.budget.clone();
    let mut solver = staged.encode(focus.slice, &budget)?;
    let listing = formula::list(&staged);
    let mut cnf = clauses::list(&staged, &listing, &solver);
    if focus.slice && cnf.clause_count < limits::UNSLICED_CLAUSES {
        let unsliced = staged.encode(false, &Budget::new(limits::REMARK_WORK, deadline.clone()));
        cnf.unsliced_clause_count = unsliced.ok().map(|solver| solver.clauses().count() as u64);
    }
    let terms = &*staged.symex.terms;
    let outcome = solver.check(terms, &[], &budget);
    let literals = clauses::Literals::new(&staged, &listing, &solver);
    let solving = Solving {
        satisfiable: (!matches!(outcome, Outcome::Unknown(_)))
            .then_some(matches!(outcome, Outcome::Sat(_))),
        conflicts: solver.conflicts(),
        learnt: solver
            .learnt(limits::LEARNT_CLAUSES)
            .iter()
            .map(|clause| literals.clause(clause))
            .collect(),
        values: match outcome {
            Outcome::Sat(model) => formula::values(&staged, &listing, &model),
            _ => Vec::new(),
        },
    };
    let Staged { recorder, focus, .. } = staged;
    let mut pipeline = Pipeline {
        property: focus.property,
        bound,
        simplified: recorder.simplified.lines.clone(),
        unwound: recorder.unwound.lines.clone(),
        renamed: listing.renamed,
        formula: listing.formula,
        cnf,
        solving,
        steps: Vec::new(),
        truncated: recorder.is_full() || recorder.simplified.lines.len() >= limits::LISTED_LINES,
    };
    pipeline.steps = steps::list(task, report, focus, &pipeline, &recorder);
    Ok(pipeline)
}

/// The formula, which is satisfiable just if the property can fail within the bound.
pub fn export(
    task: &Task,
    report: &Report,
    focus: Focus,
    format: Export,
    deadline: &Deadline,
) -> Result<String, Stop> {
    let staged = Staged::new(task, report, report.bound, focus, deadline)?;
    let terms = &*staged.symex.terms;
    if format == Export::Smtlib {
        return Ok(terms.to_smtlib(&[staged.goal], &|term| staged.recorder.names.of(term)));
    }
    let budget = Budget::new(u64::MAX, deadline.clone());
    let mut solver = staged.encode(focus.slice, &budget)?;
    solver.tie_array_reads(terms)?;
    solver.encode(terms, &[], &budget)?;
    Ok(clauses::dimacs(&staged, &solver))
}
