//! `stepcheck atl`: checks the formulas of an ISPL model.

use crate::command::{Asks, Command, Options, Status};
use crate::console::{Console, Level};
use crate::files::{Failure, read_text};
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_protocol::models::{Models, Order, Report, Request, Trace, Verdict};
use stepcheck_words::{grouped, say};

#[derive(clap::Args)]
pub struct Args {
    /// The ISPL model, or - for standard input
    file: PathBuf,
    /// Check this formula too, after those of the file
    #[arg(long, allow_hyphen_values = true)]
    formula: Option<String>,
    /// The BDD variable order: derived, declared, or names to put first, such as P.Action,P.x
    #[arg(long, default_value = "derived")]
    order: String,
    /// Show witnesses and counterexamples, and which verdicts hang on a deadlock or an overflow
    #[arg(long)]
    explain: bool,
}

impl Asks for Args {
    type Analysis = Models;

    fn request(&self, options: &Options) -> Result<Request, Failure> {
        let order = match self.order.as_str() {
            "derived" => Order::Derived,
            "declared" => Order::Declared,
            names => Order::Custom(names.split(',').map(|name| name.trim().into()).collect()),
        };
        Ok(Request {
            source: read_text(&self.file, &options.reading(), options)?.text,
            formula: self.formula.clone().unwrap_or_default(),
            watched: if self.formula.is_some() { u32::MAX } else { 0 },
            order,
            explain_all: self.explain,
        })
    }

    fn source<'a>(&self, request: &'a Request) -> (String, &'a str) {
        (self.file.display().to_string(), &request.source)
    }
}

impl Command for Args {
    fn status(&self, report: &Report) -> Status {
        let any = |holds| report.verdicts.iter().any(|verdict| verdict.holds.ok() == holds);
        if report.outline.formula_error.is_some() {
            Status::Refused
        } else if any(Some(false)) {
            Status::Finding
        } else if any(None) || report.states.is_none() {
            Status::Unknown
        } else {
            Status::NothingWrong
        }
    }

    fn json(request: &Request, report: &Report) -> Value {
        if let Some(error) = &report.outline.formula_error {
            let message = Console::new(Default::default()).words().fact(&error.fact);
            return json!({ "error": { "message": message, "line": null } });
        }
        let formulas = report.verdicts.iter().map(|verdict| {
            json!({
                "formula": verdict.formula,
                "holds": verdict.holds.ok(),
                "unknown": verdict.holds.err(),
                "caveat": verdict.caveat,
                "trace": verdict.trace.as_ref().map(|trace| trace_json(report, trace)),
            })
        });
        let warnings = report.hazards.iter().map(|hazard| {
            json!({ "warning": hazard.fact, "line": hazard.span.map(|span| span.line(&request.source)) })
        });
        json!({
            "states": report.states,
            "formulas": formulas.collect::<Value>(),
            "cost": report.cost,
            "warnings": warnings.collect::<Value>(),
        })
    }

    fn print(&self, request: &Request, report: &Report, console: &Console) {
        let words = console.words();
        if let Some(error) = &report.outline.formula_error {
            return console.complain(Level::ERROR, error, "--formula", &request.formula);
        }
        let (name, source) = self.source(request);
        for hazard in &report.hazards {
            console.complain(Level::WARNING, hazard, &name, source);
        }
        console.line(match &report.states {
            Some(states) => say!(words, "models-states", states = grouped(states)),
            None => words.say("models-states-unknown"),
        });
        for (number, verdict) in (1..).zip(&report.verdicts) {
            print_verdict(number, verdict, report, console);
        }
    }
}

fn print_verdict(number: usize, verdict: &Verdict, report: &Report, console: &Console) {
    let (words, outline) = (console.words(), &report.outline);
    let word = match verdict.holds {
        Ok(true) => "models-holds",
        Ok(false) => "models-fails",
        Err(_) => "models-unknown",
    };
    console.line(format!("{number:>3}. {}: {}", words.say(word), verdict.formula));
    let note = |text: String| console.line(format!("     {text}"));
    if let Err(unknown) = verdict.holds {
        note(say!(
            words,
            unknown.message(),
            reason = words.fact(&unknown.stop),
            round = unknown.round
        ));
    }
    if let Some(caveat) = &verdict.caveat {
        note(words.fact(caveat));
    }
    let Some(trace) = &verdict.trace else { return };
    note(words.say(trace.title(verdict.holds == Ok(true))));
    note(format!("  0  {}", outline.show(&trace.start, None)));
    for (index, (before, step)) in trace.states().zip(&trace.steps).enumerate() {
        let actions = outline.show_actions(&step.actions, |_| true);
        let changes = Some(outline.show(&step.next, Some(before))).filter(|text| !text.is_empty());
        let changes = changes.unwrap_or_else(|| words.say("models-no-change"));
        note(format!("{:>3}  [{actions}]  {changes}", index + 1));
    }
    if let Some(step) = trace.loops_to {
        note(say!(words, "models-trace-loops", step = step));
    } else if trace.abridged {
        note(words.say("models-trace-abridged"));
    }
}

fn trace_json(report: &Report, trace: &Trace) -> Value {
    let outline = &report.outline;
    let states: Value = trace.states().map(|state| outline.show(state, None)).collect();
    let actions = trace.steps.iter().map(|step| outline.show_actions(&step.actions, |_| true));
    json!({ "states": states, "actions": actions.collect::<Value>(), "loops_to": trace.loops_to })
}
