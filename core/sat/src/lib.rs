//! The SAT analysis.
//!
//! `read` turns the user's text into clauses, with the help of `tseitin` and `puzzles`. varisat does
//! not report its decisions, so the search on show is that of `textbook`. Its answer counts once
//! `check` has accepted the evidence and varisat agrees. varisat alone answers what is too large
//! to step.

mod check;
mod clauses;
mod limits;
mod marking;
mod program;
mod puzzles;
mod read;
mod textbook;
mod tseitin;

pub use limits::STEPPED_CLAUSES;
pub use marking::{mark_learnt_clause, mark_model};
pub use program::{Named, problem_of, search_program};
pub use read::read;

use std::rc::Rc;
use stepcheck_protocol::sat::{
    Doubt, Literal, Problem, Refusal, Report, Request, Sat, Settings, Stepped, Tally, Verdict,
};
use stepcheck_protocol::{Budget, Deadline, Diagnostic, Engine, Watch};
use stepcheck_solver::Lit;

pub struct SatEngine {
    problem: Rc<Problem>,
    settings: Settings,
    decisions: Result<Vec<Literal>, String>,
}

impl Engine<Sat> for SatEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        let problem = read(&request.source)?;
        let decisions = read::literals(&request.decisions, &problem);
        Ok(Self { problem: problem.into(), settings: request.settings, decisions })
    }

    fn advance(&mut self, watch: &mut Watch<Stepped>) -> Option<Report> {
        let problem = &*self.problem;
        let (stepped, tally) = self.step(watch).unzip();
        let verdict = match (stepped, ask_varisat(problem, &watch.deadline)) {
            (Some(ours @ Verdict::Sat(_)), Verdict::Sat(_))
            | (Some(ours @ Verdict::Unsat(_)), Verdict::Unsat(_)) => ours,
            (None, theirs) | (_, theirs @ Verdict::Unknown(_)) => theirs,
            _ => Verdict::Unknown(Doubt::Rejected),
        };
        let is_accepted = check::accepts(&problem.clauses, &verdict);
        Some(Report {
            verdict: if is_accepted { verdict } else { Verdict::Unknown(Doubt::Rejected) },
            inputs: problem.variables[..problem.input_count()].to_vec(),
            variable_count: problem.variables.len() as u32,
            clause_count: problem.clauses.len() as u32,
            tally,
            unknown_decision: self.decisions.clone().err(),
        })
    }

    fn answer(&mut self, (): &(), _: &Deadline) {}
}

impl SatEngine {
    /// The textbook solver's answer, if it gets to one.
    fn step(&self, watch: &mut Watch<Stepped>) -> Option<(Verdict, Tally)> {
        if !limits::can_be_stepped(&self.problem) {
            return None;
        }
        let decisions = self.decisions.as_deref().unwrap_or_default();
        let textbook::Outcome { search, verdict, tally } =
            textbook::solve(&self.problem, self.settings, decisions, limits::STEPS);
        watch.emit(|| Stepped { problem: self.problem.clone(), search: search.into() });
        Some((verdict?, tally))
    }
}

fn ask_varisat(problem: &Problem, deadline: &Deadline) -> Verdict {
    let lit =
        |literal: &Literal| Lit::from_index(literal.variable().index(), literal.is_positive());
    let clauses = problem.clauses.iter().map(|clause| clause.iter().map(lit));
    match stepcheck_solver::solve_clauses(clauses, &Budget::new(u64::MAX, deadline.clone())) {
        Ok(Some(mut model)) => {
            // varisat leaves out the variables that no clause mentions.
            model.resize(problem.variables.len(), false);
            Verdict::Sat(model)
        }
        Ok(None) => Verdict::Unsat(None),
        Err(_) => Verdict::Unknown(Doubt::Stopped),
    }
}
