//! The pipeline, stage by stage: the program is unrolled once more with a recorder, and the formula
//! for one property is solved on its own, so that every clause belongs to it.

mod clauses;
mod formula;
mod names;
mod nesting;
mod recorder;
mod same_run;
mod simplified;
mod staged;
mod steps;
mod wording;

pub use recorder::{Cause, Condition, Recorder, Versions};

use crate::limits;
use crate::task::Task;
use staged::Staged;
use stepcheck_protocol::bugs::{Export, Focus, Pipeline, Report, Solving};
use stepcheck_protocol::{Budget, Deadline, Stop};
use stepcheck_solver::{Outcome, Solver};

/// The formula for a focus. Unless that says otherwise it is the textbook's, with nothing folded,
/// if it is then short and easy.
fn stage(
    task: &Task,
    report: &Report,
    bound: u32,
    focus: Focus,
    deadline: &Deadline,
) -> Result<Staged, Stop> {
    let new = |simplify, work| {
        let focus = Focus { simplify: Some(simplify), ..focus };
        Staged::new(task, report, bound, focus, &Budget::new(work, deadline.clone()))
    };
    let is_small = |plain: Staged| {
        let solve = |mut solver: Solver| solver.check(&plain.symex.terms, &[], &plain.budget);
        plain.recorder.rows.len() <= limits::TEXTBOOK_ROWS
            && matches!(
                plain.encode(focus.slice, &plain.budget).map(solve),
                Ok(Outcome::Sat(_) | Outcome::Unsat(_))
            )
    };
    let simplify =
        focus.simplify.unwrap_or_else(|| !new(false, limits::TEXTBOOK_WORK).is_ok_and(is_small));
    new(simplify, limits::STAGE_WORK)
}

/// Deepening may have gone far past what can be read, or what a finding needs.
fn shown_bound(task: &Task, report: &Report, focus: Focus) -> u32 {
    match report.findings.iter().find(|finding| Some(finding.property) == focus.property) {
        Some(finding) => finding.bound.unwrap_or(limits::SHOWN_BOUND),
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
    let staged = stage(task, report, bound, focus, deadline)?;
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
    let satisfiable =
        (!matches!(outcome, Outcome::Unknown(_))).then_some(matches!(outcome, Outcome::Sat(_)));
    let problem = clauses::problem(&staged, &listing, cnf.clause_count);
    let mut solving = Solving {
        stepped: problem.and_then(|problem| stepcheck_sat::search_program(problem, satisfiable)),
        satisfiable,
        conflicts: solver.conflicts(),
        learnt: solver
            .learnt(limits::LEARNT_CLAUSES)
            .iter()
            .map(|clause| literals.clause(clause))
            .collect(),
        values: Vec::new(),
    };
    if let Outcome::Sat(model) = outcome {
        let finding =
            report.findings.iter().find(|finding| Some(finding.property) == focus.property);
        let model = match finding {
            Some(finding) => same_run::find(&staged, &mut solver, model, &finding.witness),
            None => Some(model),
        };
        solving.values =
            model.map(|model| formula::values(&staged, &listing, &model)).unwrap_or_default();
    }
    let is_folded = staged.is_folded();
    let Staged { recorder, focus, .. } = staged;
    let mut pipeline = Pipeline {
        property: focus.property,
        bound,
        is_folded,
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
    let staged = stage(task, report, report.bound, focus, deadline)?;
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
