//! `stepcheck sat`: decides a formula, and prints the lines that SAT solvers print.

use crate::command::{Asks, Command, Options, Status};
use crate::console::Console;
use crate::files::{Failure, read_text};
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_protocol::sat::{Method, Problem, Report, Request, Sat, Settings, Variable, Verdict};
use stepcheck_words::{sat::effort, say};

const NUMBERS_PER_LINE: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// DIMACS, formulas, clauses or a puzzle; - for standard input
    file: PathBuf,
    /// The textbook solver's method: dpll or cdcl
    #[arg(long, default_value = "cdcl")]
    method: Method,
    /// Watch two literals of each clause
    #[arg(long)]
    watched_literals: bool,
    /// Decide the variable that recent conflicts mention most
    #[arg(long)]
    activity: bool,
    /// Restart CDCL by Luby's sequence
    #[arg(long)]
    restarts: bool,
    /// Make a decided variable false, rather than true
    #[arg(long)]
    false_first: bool,
    /// Literals to decide first, such as 'p,!q' or '3,-1'
    #[arg(long, value_name = "LITERALS", default_value = "", allow_hyphen_values = true)]
    decisions: String,
}

impl Asks for Args {
    type Analysis = Sat;

    fn request(&self, options: &Options) -> Result<Request, Failure> {
        let Self { method, watched_literals, activity, restarts, false_first, .. } = *self;
        Ok(Request {
            source: read_text(&self.file, &options.reading(), options)?.text,
            settings: Settings { method, watched_literals, activity, restarts, false_first },
            decisions: self.decisions.clone(),
        })
    }

    fn source<'a>(&self, request: &'a Request) -> (String, &'a str) {
        (self.file.display().to_string(), &request.source)
    }
}

/// The values of the user's own variables, without those of gates.
fn values(report: &Report) -> Option<impl Iterator<Item = (Variable, bool)>> {
    let Verdict::Sat(model) = &report.verdict else { return None };
    Some((0..).map(Variable).zip(model[..report.inputs.len()].iter().copied()))
}

impl Command for Args {
    fn status(&self, report: &Report) -> Status {
        match report.verdict {
            Verdict::Sat(_) => Status::NothingWrong,
            Verdict::Unsat(_) => Status::Finding,
            Verdict::Unknown(_) => Status::Unknown,
        }
    }

    fn json(_: &Request, report: &Report) -> Value {
        let named =
            |(variable, value)| (Problem::name_among(&report.inputs, variable), json!(value));
        let core = match &report.verdict {
            Verdict::Unsat(Some(refutation)) => {
                Some(Vec::from_iter(refutation.core.iter().map(|id| id.0 + 1)))
            }
            _ => None,
        };
        json!({
            "verdict": report.verdict.to_string(),
            "model": values(report).map(|values| Value::Object(values.map(named).collect())),
            "core": core,
            "variables": report.variable_count.to_string(),
            "clauses": report.clause_count.to_string(),
            "decisions": report.tally.map(|tally| tally.decisions.to_string()),
            "conflicts": report.tally.map(|tally| tally.conflicts.to_string()),
            "unknown_decision": report.unknown_decision,
        })
    }

    fn print(&self, request: &Request, report: &Report, console: &Console) {
        let words = console.words();
        let unknown = report
            .unknown_decision
            .iter()
            .map(|word| say!(words, "sat-unknown-decision", word = word));
        let remarks = unknown.chain([effort(words, request.settings.method, report)]);
        let mut lines = Vec::from_iter(remarks.map(|remark| format!("c {remark}")));
        let names = (1..)
            .zip(&report.inputs)
            .filter(|(_, name)| !name.is_empty() && values(report).is_some());
        lines.extend(names.map(|(number, name)| format!("c var {number} {name}")));
        lines.push(format!(
            "s {}",
            match report.verdict {
                Verdict::Sat(_) => "SATISFIABLE",
                Verdict::Unsat(_) => "UNSATISFIABLE",
                Verdict::Unknown(_) => "UNKNOWN",
            }
        ));
        if let Some(values) = values(report) {
            let numbers =
                values.map(|(variable, value)| variable.literal(value).to_dimacs()).chain([0]);
            let numbers = Vec::from_iter(numbers.map(|number| number.to_string()));
            lines.extend(
                numbers.chunks(NUMBERS_PER_LINE).map(|line| format!("v {}", line.join(" "))),
            );
        }
        console.line(lines.join("\n"));
    }
}
