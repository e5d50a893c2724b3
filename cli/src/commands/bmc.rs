//! `stepcheck bmc`.

use crate::c_file::CFile;
use crate::command::{Asks, Command, EngineOf, Options, Status};
use crate::console::{Console, Level};
use crate::files::{Failure, write};
use crate::trace;
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_protocol::bugs::{
    self, Answer, Export, Finding, Focus, Query, Report, Request, Verdict,
};
use stepcheck_protocol::c::{Check, Checks};
use stepcheck_protocol::{Deadline, Engine};
use stepcheck_words::{grouped, programs, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: CFile,
    /// How often a loop's body may run [default: deepen until there is an answer]
    #[arg(long, value_name = "N")]
    unwind: Option<u32>,
    /// Any of assert,bounds,pointer,div-by-zero,signed-overflow,shift,leak,uninitialised,limits [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    checks: Option<Vec<Check>>,
    /// Try k-induction on what the bound leaves open
    #[arg(long)]
    prove: bool,
    /// Start in this function, with arbitrary arguments
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,
    /// Let malloc return NULL
    #[arg(long)]
    malloc_may_fail: bool,
    /// Assume that reads whose results are ignored succeed
    #[arg(long)]
    reads_succeed: bool,
    /// Assume that every input is within 30000 of zero, and that no word is overlong
    #[arg(long)]
    ordinary_inputs: bool,
    /// Write the formula as DIMACS CNF; it is satisfiable if a property fails
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// Write the formula as SMT-LIB
    #[arg(long, value_name = "FILE")]
    smtlib: Option<PathBuf>,
    /// Write the obligations of the proof behind `safe` as SMT-LIB; each is unsatisfiable
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the first finding's standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write C that reproduces the first finding when linked with the program
    #[arg(long, value_name = "FILE")]
    harness: Option<PathBuf>,
    /// Export the formula without constant propagation and rewriting
    #[arg(long)]
    no_simplify: bool,
    /// Export the formula unsliced
    #[arg(long)]
    no_slice: bool,
}

impl Args {
    fn focus(&self) -> Focus {
        Focus { property: None, simplify: Some(!self.no_simplify), slice: !self.no_slice }
    }

    fn print_finding(
        &self,
        request: &Request,
        report: &Report,
        finding: &Finding,
        console: &Console,
    ) {
        let (words, (name, text)) = (console.words(), self.source(request));
        let level = if finding.exception.is_some() { Level::WARNING } else { Level::ERROR };
        let label = (report.properties[finding.property as usize].span, words.fact(&finding.fault));
        console.excerpt(
            level,
            &programs::finding(words, report, finding, text),
            &name,
            text,
            &[label],
        );
        trace::print(finding, &request.program, console);
        console.line("");
    }
}

impl Asks for Args {
    type Analysis = bugs::Bugs;

    fn request(&self, options: &Options) -> Result<Request, Failure> {
        Ok(Request {
            program: self.file.read(self.entry.clone(), options)?,
            unwind: self.unwind,
            checks: self
                .checks
                .as_ref()
                .map_or(Checks::ALL, |checks| checks.iter().copied().collect()),
            insists_on_unset: self.checks.is_some(),
            prove: self.prove,
            malloc_may_fail: self.malloc_may_fail,
            reads_succeed: self.reads_succeed,
            ordinary_inputs: self.ordinary_inputs,
            focus: self.focus(),
        })
    }

    fn source<'a>(&self, request: &'a Request) -> (String, &'a str) {
        (self.file.name(), &request.program.source)
    }
}

impl Command for Args {
    fn status(&self, report: &Report) -> Status {
        match report.verdict {
            Verdict::Unsafe => Status::Finding,
            Verdict::Safe | Verdict::Bounded => Status::NothingWrong,
            Verdict::Unknown => Status::Unknown,
        }
    }

    fn cut_short(report: &mut Report) {
        if report.verdict == Verdict::Bounded {
            report.verdict = Verdict::Unknown;
        }
    }

    fn json(request: &Request, report: &Report) -> Value {
        let starts: Vec<usize> =
            request.program.source.match_indices('\n').map(|(at, _)| at).collect();
        let line = |span: stepcheck_protocol::Span| {
            1 + starts.partition_point(|&at| at < span.start as usize)
        };
        let property = |property: &bugs::Property| json!({ "line": line(property.span), "kind": property.kind.to_string(), "status": property.status });
        let finding = |finding: &Finding| {
            let inputs = finding.inputs.iter().map(|input| json!({ "line": line(input.span), "name": input.name, "value": input.value }));
            json!({
                "property": finding.property,
                "exception": finding.exception,
                "conditions": finding.conditions,
                "unset_line": finding.unset.as_ref().and_then(|unset| unset.span).map(line),
                "stdin": request.program.encoding.decode(&finding.witness.stdin),
                "inputs": inputs.collect::<Value>(),
            })
        };
        let loop_proof = |proof: &bugs::LoopProof| {
            let calls: Value =
                proof.calls.iter().map(|&call| json!({ "line": line(call) })).collect();
            json!({ "line": line(proof.span), "calls": calls, "invariants": proof.invariants })
        };
        json!({
            "verdict": report.verdict,
            "encoding": request.program.encoding,
            "unwind": report.bound.to_string(),
            "properties": report.properties.iter().map(property).collect::<Value>(),
            "findings": report.findings.iter().map(finding).collect::<Value>(),
            "induction": report.induction.as_ref().map(|induction| {
                json!({ "k": induction.k.to_string(), "loops": induction.loops.iter().map(loop_proof).collect::<Value>() })
            }),
            "doubt": report.doubt.as_ref().map(|doubt| doubt.fact),
            "variables": report.effort.variables.to_string(),
            "clauses": report.effort.clauses.to_string(),
            "conflicts": report.effort.conflicts.to_string(),
        })
    }

    fn print(&self, request: &Request, report: &Report, console: &Console) {
        let (words, (name, text)) = (console.words(), self.source(request));
        if report.findings.is_empty() {
            console.line(programs::bugs_headline(words, report, text));
        }
        if let Some(checked) = programs::checked(words, report, text) {
            console.line(checked);
        }
        report
            .findings
            .iter()
            .for_each(|finding| self.print_finding(request, report, finding, console));
        let note = |level, title: String, span: Option<_>| {
            console.excerpt(
                level,
                &title,
                &name,
                text,
                &Vec::from_iter(span.map(|span| (span, String::new()))),
            );
        };
        if let Some(cut) = report.cut.filter(|_| report.verdict == Verdict::Bounded) {
            let span = stepcheck_protocol::Span {
                end: cut.start + cut.text(text).find('\n').unwrap_or(cut.range().len()) as u32,
                ..cut
            };
            note(
                Level::NOTE,
                say!(words, "bugs-cut", line = cut.line(text), bound = report.bound),
                Some(span),
            );
        }
        for proof in report
            .induction
            .iter()
            .filter(|_| report.verdict == Verdict::Safe)
            .flat_map(|induction| &induction.loops)
        {
            if !proof.invariants.is_empty() {
                console.line(say!(
                    words,
                    if proof.is_recursion {
                        "bugs-recursion-invariants"
                    } else {
                        "bugs-invariants"
                    },
                    line = proof.span.line(text),
                    invariants =
                        programs::in_calls(words, proof.invariants.join(",  "), proof, text)
                ));
            }
        }
        report
            .doubt
            .iter()
            .for_each(|doubt| note(Level::WARNING, words.fact(&doubt.fact), doubt.span));
        report
            .remarks
            .iter()
            .for_each(|remark| note(Level::NOTE, words.fact(&remark.fact), remark.span));
        report
            .notices
            .iter()
            .for_each(|notice| note(Level::NOTE, words.fact(&notice.fact), notice.span));
        let counts = report
            .tally()
            .into_iter()
            .map(|(status, count)| format!("{} {}", grouped(count), words.fact(&status)));
        if !report.properties.is_empty() {
            console.line(say!(words, "bugs-tally", counts = counts.collect::<Vec<_>>().join(", ")));
        }
    }

    fn export(&self, engine: &mut EngineOf<Self>, deadline: &Deadline) -> Result<(), Failure> {
        let wanted = [
            (Export::Dimacs, &self.dimacs),
            (Export::Smtlib, &self.smtlib),
            (Export::Certificate, &self.certificate),
            (Export::Input, &self.input),
            (Export::Harness, &self.harness),
        ];
        for (format, file) in
            wanted.into_iter().filter_map(|(format, file)| Some((format, file.as_ref()?)))
        {
            match engine.answer(&Query::Export(format, self.focus()), deadline) {
                Answer::File(contents) => write(file, contents)?,
                Answer::Unavailable(doubt) => {
                    let cause = Console::new(Default::default()).words().fact(&doubt);
                    return Err(Failure::Unwritable { path: file.display().to_string(), cause });
                }
                Answer::Nothing | Answer::Pipeline(_) => {}
            }
        }
        Ok(())
    }
}
