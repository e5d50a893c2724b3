//! `stepcheck prove`.

use crate::c_file::CFile;
use crate::command::{Asks, Command, EngineOf, Options, Status};
use crate::console::{Console, Level};
use crate::files::{Failure, write};
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::proofs::{
    Answer, Domain, Join, Method, Obstacle, Proofs, Query, Report, Request, Verdict,
    VerificationCondition,
};
use stepcheck_protocol::{Deadline, Engine, IntModel, Span};
use stepcheck_words::{Words, programs, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: CFile,
    /// ideal (unbounded) or machine (wrapping) [default: both]
    #[arg(long, value_name = "MODEL")]
    ints: Option<IntModel>,
    /// auto, merging, signs, parity, intervals, predicates, induction or invariants (only your own)
    #[arg(long, value_name = "METHOD", default_value = "auto", value_parser = method)]
    method: (Method, Domain),
    /// Start in this function, with arbitrary arguments
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,
    /// For merging: exact, or ranges
    #[arg(long, value_name = "JOIN", default_value = "exact")]
    join: Join,
    /// For intervals: do not widen
    #[arg(long)]
    no_widening: bool,
    /// For predicates: start with this one; may be repeated
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    predicate: Vec<String>,
    /// For predicates: add none
    #[arg(long)]
    no_refining: bool,
    /// The invariant of the first loop; given again, of the second, and so on
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    invariant: Vec<String>,
    /// Write the obligations of the proofs as SMT-LIB; each is unsatisfiable
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

fn method(name: &str) -> Result<(Method, Domain), &'static str> {
    let domain = name.parse().map(|domain| (Method::Data, domain));
    let method = domain.or_else(|_| name.parse().map(|method| (method, Domain::Intervals)));
    method.map_err(
        |_| "expected auto, merging, signs, parity, intervals, predicates, induction or invariants",
    )
}

impl Asks for Args {
    type Analysis = Proofs;

    fn request(&self, options: &Options) -> Result<Request, Failure> {
        Ok(Request {
            program: self.file.read(self.entry.clone(), options)?,
            ints: self.ints,
            method: self.method.0,
            stepped_ints: self.ints.unwrap_or(IntModel::Ideal),
            join: self.join,
            domain: self.method.1,
            widening: !self.no_widening,
            predicates: self.predicate.clone(),
            refine: !self.no_refining,
            invariants: self.invariant.clone(),
        })
    }

    fn source<'a>(&self, request: &'a Request) -> (String, &'a str) {
        (self.file.name(), &request.program.source)
    }
}

fn asked(report: &Report) -> impl Iterator<Item = (IntModel, &Verdict)> {
    let verdicts = [IntModel::Ideal, IntModel::Machine].map(|ints| (ints, report.verdict(ints)));
    verdicts.into_iter().filter(|(_, verdict)| **verdict != Verdict::Unknown(Obstacle::NotAsked))
}

impl Command for Args {
    fn status(&self, report: &Report) -> Status {
        match report.failure() {
            Some(_) => Status::Finding,
            None if asked(report).all(|(_, verdict)| verdict.is_proof()) => Status::NothingWrong,
            None => Status::Unknown,
        }
    }

    fn objection(engine: &EngineOf<Self>) -> Option<stepcheck_protocol::c::Error> {
        engine.unreadable()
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
        let program = &request.program;
        let unreached =
            report.unreached.iter().map(|span| json!({ "line": span.line(&program.source) }));
        json!({
            "ideal": describe(program, &report.ideal),
            "machine": describe(program, &report.machine),
            "may_fault": report.may_fault,
            "unreached": unreached.collect::<Value>(),
            "encoding": program.encoding,
        })
    }

    fn print(&self, request: &Request, report: &Report, console: &Console) {
        let ((name, text), words) = (self.source(request), console.words());
        report
            .notices
            .iter()
            .for_each(|notice| console.complain(Level::WARNING, notice, &name, text));
        console.line(programs::proofs_headline(words, report, text));
        report.unreached.iter().for_each(|span| {
            console.line(say!(words, "cli-prove-unreached", line = span.line(text)))
        });
        if report.has_invariants && request.method == Method::Auto {
            console.line(words.say("cli-prove-only-hints"));
        }
        for (ints, verdict) in asked(report) {
            let title =
                say!(words, "cli-prove-verdict", ints = ints.to_string(), verdict = verdict.word());
            let (labels, notes) = match verdict {
                Verdict::Holds(proof) => {
                    let loops = proof.loops.iter();
                    let first_line = |span: Span| Span {
                        end: span.start + span.text(text).lines().next().map_or(0, str::len) as u32,
                        ..span
                    };
                    let how = match proof.bound {
                        Some(bound) => say!(words, "cli-prove-unwound", bound = bound),
                        None => say!(words, "cli-prove-inductive", k = proof.k),
                    };
                    let labels = loops.flat_map(|each| {
                        each.invariants.iter().map(move |fact| {
                            (
                                first_line(each.span),
                                programs::in_calls(words, fact.clone(), each, text),
                            )
                        })
                    });
                    (labels.collect(), vec![how])
                }
                Verdict::Fails(run) => {
                    let stdin = request.program.encoding.decode(&run.witness.stdin);
                    let inputs: Vec<_> = run
                        .inputs
                        .iter()
                        .map(|input| format!("{} = {}", input.name, input.value))
                        .collect();
                    let notes = [
                        (!stdin.is_empty())
                            .then(|| format!("{} {stdin:?}", words.say("bugs-stdin"))),
                        (!inputs.is_empty())
                            .then(|| format!("{} {}", words.say("bugs-inputs"), inputs.join(", "))),
                    ];
                    (vec![(run.span, run.state.join(", "))], notes.into_iter().flatten().collect())
                }
                Verdict::Unknown(obstacle) => {
                    let flaw = report.flaws.iter().find(|flaw| flaw.0 == ints);
                    let label = flaw.and_then(|(_, flaw)| counter_state(words, flaw));
                    (Vec::from_iter(label), vec![words.fact(obstacle)])
                }
            };
            console.line("");
            console.excerpt(Level::NOTE.no_name(), &title, &name, text, &labels);
            notes.iter().for_each(|note| console.line(format!("  {note}")));
        }
    }
}

fn counter_state(words: &Words, flaw: &VerificationCondition) -> Option<(Span, String)> {
    let (before, after, goal) = flaw.counter_state.as_ref()?;
    let duty = words.say(&format!("proofs-duty-{}", flaw.duty));
    let [before, after] = [before, after].map(|state| format!("({})", state.join(", ")));
    Some((
        flaw.to,
        say!(words, "cli-prove-flaw", duty = duty, before = before, after = after, goal = goal),
    ))
}

fn describe(program: &Program, verdict: &Verdict) -> Value {
    let text = &program.source;
    let mut object = match verdict {
        Verdict::Holds(proof) => {
            let loops = proof.loops.iter().map(|each| {
                let calls: Value = each.calls.iter().map(|call| json!({ "line": call.line(text) })).collect();
                json!({ "line": each.span.line(text), "calls": calls, "invariants": each.invariants })
            });
            json!({ "method": proof.method, "loops": loops.collect::<Value>(), "k": proof.k.to_string(), "unwind": proof.bound.map(|bound| bound.to_string()) })
        }
        Verdict::Fails(run) => {
            let inputs = run.inputs.iter().map(|input| json!({ "line": input.span.line(text), "name": input.name, "value": input.value }));
            json!({
                "line": run.span.line(text),
                "inputs": inputs.collect::<Value>(),
                "stdin": program.encoding.decode(&run.witness.stdin),
                "wraps": run.wraps,
                "exception": run.exception,
                "conditions": run.conditions,
            })
        }
        Verdict::Unknown(obstacle) => json!({ "reason": obstacle }),
    };
    object["verdict"] = verdict.word().into();
    object
}
