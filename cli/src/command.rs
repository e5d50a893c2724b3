//! What every analysis command has in common: its options, its run, and its exit status.

use crate::console::{Console, Level};
use crate::files::Failure;
use crate::limit::{Limit, Stopped};
use crate::watchdog;
use serde_json::{Value, json};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use stepcheck_api::Runnable;
use stepcheck_protocol::link::{Scene, pack};
use stepcheck_protocol::{Analysis, Deadline, Diagnostic, Encoding, Engine, Fact, Reading, Watch};
use stepcheck_words::Language;
use strum::VariantArray;

pub type Request<C> = <<C as Asks>::Analysis as Analysis>::Request;
pub type Report<C> = <<C as Asks>::Analysis as Analysis>::Report;
pub type EngineOf<C> = <<C as Asks>::Analysis as Runnable>::Engine;

/// Arguments that stand for a request, and so for a permalink.
pub trait Asks {
    type Analysis: Runnable;

    fn request(&self, options: &Options) -> Result<Request<Self>, Failure>;

    /// The name to show for the user's text, and the text that a refusal's span points into.
    fn source<'a>(&self, request: &'a Request<Self>) -> (String, &'a str);
}

/// A command that ends in a report.
pub trait Command: Asks {
    /// The work after which it stops if there is no `--timeout`: very roughly a minute's.
    const EFFORT: u64 = 200_000_000;

    fn status(&self, report: &Report<Self>) -> Status;

    /// What is wrong with C that was given as an option. The page shows that beside its field, and goes on.
    fn objection(_engine: &EngineOf<Self>) -> Option<stepcheck_protocol::c::Error> {
        None
    }

    /// Makes "unknown" of a verdict that the engine would have improved on, had it not been stopped.
    fn cut_short(_report: &mut Report<Self>) {}

    fn json(request: &Request<Self>, report: &Report<Self>) -> Value;

    fn print(&self, request: &Request<Self>, report: &Report<Self>, console: &Console);

    /// Writes any files that the options ask for.
    fn export(&self, _engine: &mut EngineOf<Self>, _deadline: &Deadline) -> Result<(), Failure> {
        Ok(())
    }

    /// The same, for files that are made from the report.
    fn save(&self, _: &Request<Self>, _: &Report<Self>, _: &Console) -> Result<(), Failure> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    NothingWrong = 0,
    Finding = 1,
    Refused = 2,
    Unknown = 3,
}

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Answer "unknown" after this long [default: after a fixed amount of work]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The files' encoding, such as gbk, big5, shift_jis or latin1 [default: detected]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    encoding: Option<Encoding>,
    /// The language of messages: en or zh
    #[arg(long, global = true, env = "LANG", hide_env_values = true, default_value = "en")]
    lang: String,
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn encoding(name: &str) -> Result<Encoding, String> {
    Encoding::for_label(name).ok_or_else(|| {
        let names: Vec<&str> = Encoding::VARIANTS.iter().map(Into::into).collect();
        format!("expected one of {}", names.join(", "))
    })
}

impl Options {
    pub fn reading(&self) -> Reading {
        Reading { chosen: self.encoding, language: self.lang.clone(), is_sgf: false }
    }

    /// Starts the clock.
    pub fn deadline(&self) -> Deadline {
        self.timeout.map_or_else(Deadline::never, |limit| self.deadline_or(limit))
    }

    pub fn deadline_or(&self, default: Duration) -> Deadline {
        let (start, limit) = (Instant::now(), self.timeout.unwrap_or(default));
        Deadline::when(move || start.elapsed() > limit)
    }

    pub fn console(&self) -> Console {
        Console::new(Language::from_tag(&self.lang.to_lowercase()))
    }
}

pub fn analyse<C: Command>(command: &C, options: &Options) -> ExitCode {
    let (limit, console) = (Limit::new(options.timeout, C::EFFORT), options.console());
    let request = match command.request(options) {
        Ok(request) => request,
        Err(failure) => return fail(failure, options),
    };
    let console = console.about(command.source(&request).1);
    let mut engine = match EngineOf::<C>::start(&request) {
        Ok(engine) => engine,
        Err(refusal) => return refuse(&refusal, command.source(&request), options),
    };
    if let Some(objection) = C::objection(&engine) {
        return refuse(&Diagnostic::general(objection), command.source(&request), options);
    }
    limit.show_progress(&console);
    let mut report = engine.finish(&mut Watch::silent(limit.deadline()));
    limit.hide_progress();
    watchdog::begin_answer();
    let (stopped, deadline) = (limit.stopped(), limit.deadline());
    let unwritten = match command.export(&mut engine, &deadline) {
        Err(failure) if !deadline.passed() => return fail(failure, options),
        exported => exported.err(),
    };
    if let Err(failure) = command.save(&request, &report, &console) {
        return fail(failure, options);
    }
    if !options.json {
        command.print(&request, &report, &console);
        limit.stopped().iter().for_each(|cause| console.line(console.words().fact(cause)));
    }
    if stopped.is_some() {
        C::cut_short(&mut report);
    }
    if options.json {
        let mut answer = C::json(&request, &report);
        answer["stopped"] = json!(limit.stopped());
        console.json(answer);
    }
    let status = unwritten.map_or(command.status(&report), |failure| {
        console.complain(Level::ERROR, &Diagnostic::general(failure), "", "");
        Status::Unknown
    });
    // The process is about to end; freeing a large formula piece by piece would only delay it.
    std::mem::forget(engine);
    ExitCode::from(status as u8)
}

pub fn link<C: Asks>(command: &C, base: &str, options: &Options) -> ExitCode {
    match command.request(options) {
        Ok(request) => {
            let page = base.split('#').next().unwrap_or(base);
            let link = format!("{page}#{}", pack(&Scene::of::<C::Analysis>(&request)));
            let text = if options.json { json!({ "link": link }).to_string() } else { link };
            options.console().line(text);
            ExitCode::SUCCESS
        }
        Err(failure) => fail(failure, options),
    }
}

/// Answers for an analysis that the time limit has overtaken before it could report.
pub fn overrun(unknown: &str, options: &Options) -> u8 {
    let console = options.console();
    let message = console.words().fact(&Failure::OutOfTime);
    if options.json {
        let mut answer: Value = serde_json::from_str(unknown).expect("it is a JSON object");
        answer["error"] = json!({ "message": message, "line": null });
        answer["stopped"] = json!(Stopped::Timeout);
        console.line(answer);
    } else {
        console.line(message);
    }
    Status::Unknown as u8
}

pub fn fail(failure: Failure, options: &Options) -> ExitCode {
    refuse(&Diagnostic::general(failure), (String::new(), ""), options)
}

fn refuse(refusal: &Diagnostic<impl Fact>, source: (String, &str), options: &Options) -> ExitCode {
    let (console, (name, text)) = (options.console().about(source.1), source);
    if options.json {
        let message = console.words().fact(&refusal.fact);
        let line = refusal.span.map(|span| span.line(text));
        console.json(json!({ "error": { "message": message, "line": line } }));
    } else {
        console.complain(Level::ERROR, refusal, &name, text);
    }
    ExitCode::from(Status::Refused as u8)
}
