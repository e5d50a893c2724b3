//! `stepcheck loops`.

use crate::c_file::CFile;
use crate::command::{Asks, Command, EngineOf, Options, Status};
use crate::console::{Console, Level};
use crate::files::{Failure, write};
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::loops::{
    Answer, Assumptions, Evidence, Loops, Obstacle, Proof, Query, Report, Request, Summary, Verdict,
};
use stepcheck_protocol::{Deadline, Engine, IntModel};
use stepcheck_words::{programs, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: CFile,
    /// ideal (unbounded) or machine (wrapping) [default: both]
    #[arg(long, value_name = "MODEL")]
    ints: Option<IntModel>,
    /// Start in this function, with arbitrary arguments
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,
    /// Assume that every scanf matches
    #[arg(long)]
    reads_succeed: bool,
    /// Assume that every input is within 30000 of zero
    #[arg(long)]
    ordinary_inputs: bool,
    /// Write the obligations of the proofs as SMT-LIB; each is unsatisfiable
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Asks for Args {
    type Analysis = Loops;

    fn request(&self, options: &Options) -> Result<Request, Failure> {
        Ok(Request {
            program: self.file.read(self.entry.clone(), options)?,
            ints: self.ints,
            assumptions: Assumptions {
                reads_succeed: self.reads_succeed,
                moderate_values: self.ordinary_inputs,
            },
            ..Request::default()
        })
    }

    fn source<'a>(&self, request: &'a Request) -> (String, &'a str) {
        (self.file.name(), &request.program.source)
    }
}

fn asked(report: &Report) -> impl Iterator<Item = (IntModel, &Verdict)> {
    let verdicts = [(IntModel::Ideal, &report.ideal), (IntModel::Machine, &report.machine)];
    verdicts.into_iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Unknown(open) if open.obstacle == Obstacle::NotAsked))
}

impl Command for Args {
    fn status(&self, report: &Report) -> Status {
        if asked(report).any(|(_, verdict)| verdict.divergence().is_some()) {
            Status::Finding
        } else if asked(report).all(|(_, verdict)| matches!(verdict, Verdict::Terminates(_))) {
            Status::NothingWrong
        } else {
            Status::Unknown
        }
    }

    fn export(&self, engine: &mut EngineOf<Self>, deadline: &Deadline) -> Result<(), Failure> {
        if let Some(file) = &self.certificate
            && let Answer::Certificate(Some(script)) = engine.answer(&Query::Certificate, deadline)
        {
            write(file, script)?;
        }
        Ok(())
    }

    fn json(request: &Request, report: &Report) -> Value {
        let fault = report
            .fault
            .as_ref()
            .map(|fault| json!({ "line": fault.span.line(&request.program.source), "fault": fault.fault, "exception": fault.exception, "conditions": fault.conditions, "stdin": request.program.encoding.decode(&fault.witness.stdin) }));
        json!({ "ideal": describe(&request.program, &report.ideal), "machine": describe(&request.program, &report.machine), "fault": fault, "memory_safe": report.is_memory_safe, "encoding": request.program.encoding })
    }

    fn print(&self, request: &Request, report: &Report, console: &Console) {
        let ((name, text), words) = (self.source(request), console.words());
        report
            .notices
            .iter()
            .for_each(|notice| console.complain(Level::WARNING, notice, &name, text));
        let summary = Summary::new(report);
        console.line(programs::loops_headline(words, report, text));
        summary.caveats.iter().for_each(|caveat| console.line(words.fact(caveat)));
        for (ints, verdict) in asked(report) {
            let title = say!(
                words,
                "loops-model-verdict",
                ints = ints.to_string(),
                verdict = verdict.word()
            );
            let (labels, notes) = match verdict {
                Verdict::Diverges(run) => {
                    let cause =
                        run.cause.as_ref().map(|cause| words.fact(cause)).unwrap_or_default();
                    (
                        vec![(run.span, cause)],
                        run.evidence().iter().map(|part| words.fact(part)).collect(),
                    )
                }
                Verdict::Terminates(proofs) => {
                    let label = |parts: Vec<Evidence>| {
                        parts.iter().map(|part| words.fact(part)).collect::<Vec<_>>().join("\n")
                    };
                    let labels =
                        proofs.iter().map(|proof| (proof.span, label(proof.evidence()))).collect();
                    (
                        labels,
                        Vec::from_iter(proofs.is_empty().then(|| words.fact(&Evidence::NoLoops))),
                    )
                }
                Verdict::Unknown(open) => {
                    let methods = open
                        .tried
                        .iter()
                        .map(|method| words.fact(method))
                        .collect::<Vec<_>>()
                        .join(", ");
                    let tried = (!methods.is_empty())
                        .then(|| say!(words, "loops-tried", methods = methods));
                    let labels = open.span.map(|span| (span, String::new())).into_iter().collect();
                    (labels, [words.fact(&open.obstacle)].into_iter().chain(tried).collect())
                }
            };
            console.line("");
            console.excerpt(Level::NOTE.no_name(), &title, &name, text, &labels);
            notes.iter().for_each(|note| console.line(format!("  {note}")));
        }
    }
}

fn describe(program: &Program, verdict: &Verdict) -> Value {
    let text = &program.source;
    let mut object = match verdict {
        Verdict::Diverges(run) => json!({
            "line": run.span.line(text),
            "inputs": run.inputs,
            "needs_choices": run.needs_choices,
            "recursion": run.is_recursion,
            "recurrent_set": run.recurrent_set,
            "period": run.period.map(|period| period.to_string()),
            "exception": run.exception,
            "conditions": run.conditions,
            "cause": run.cause,
        }),
        Verdict::Terminates(proofs) => {
            let loops = proofs.iter().map(|each| {
                let (ranking, rounds) = match &each.proof {
                    Proof::Ranking { parts, .. } => (Some(parts), None),
                    Proof::Unwound { rounds } => (None, Some(rounds.to_string())),
                };
                json!({ "line": each.span.line(text), "ranking": ranking, "rounds": rounds, "invariants": each.invariants })
            });
            json!({ "loops": loops.collect::<Vec<_>>() })
        }
        Verdict::Unknown(open) => {
            json!({ "line": open.span.map(|span| span.line(text)), "reason": open.obstacle, "tried": open.tried })
        }
    };
    object["verdict"] = verdict.word().into();
    if let Some(run) = verdict.divergence().filter(|run| run.reads_input) {
        object["stdin"] = program.encoding.decode(&run.witness.stdin).into();
    }
    object
}
