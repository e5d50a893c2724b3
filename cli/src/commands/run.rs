//! `stepcheck run`, which behaves as the compiled program would.

use crate::c_file::CFile;
use crate::command::{Asks, Options, Request};
use crate::console::{Console, Level};
use crate::files::Failure;
use std::cell::RefCell;
use std::io::{BufRead, Write};
use std::process::ExitCode;
use std::rc::Rc;
use stepcheck_c::interp::{Machine, Outcome, Slip, Terminal};
use stepcheck_protocol::c::Check;
use stepcheck_protocol::run::{self, Interruption};
use stepcheck_protocol::{Deadline, Diagnostic, Fact};

const OUT_OF_TIME: u8 = 124;
const REFUSED: u8 = 125;
const UNDEFINED: u8 = 126;
/// What a shell reports for SIGABRT and for SIGPIPE.
const ABORTED: u8 = 134;
const BROKEN_PIPE: i32 = 141;
/// About a millisecond's work.
const SLICE: u64 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: CFile,
    /// Let signed arithmetic wrap around, as gcc -fwrapv does
    #[arg(long)]
    wrap: bool,
    /// Report heap blocks that are still allocated when main returns
    #[arg(long)]
    leaks: bool,
}

impl Asks for Args {
    type Analysis = run::Run;

    fn request(&self, options: &Options) -> Result<Request<Self>, Failure> {
        let checks = run::Request::default().checks.with(Check::Leak, self.leaks);
        Ok(run::Request {
            program: self.file.read(None, options)?,
            checks: checks.with(Check::SignedOverflow, !self.wrap).with(Check::Shift, !self.wrap),
            ..Default::default()
        })
    }

    fn source<'a>(&self, request: &'a Request<Self>) -> (String, &'a str) {
        (self.file.name(), &request.program.source)
    }
}

struct StandardStreams;

impl Terminal for StandardStreams {
    fn read(&mut self) -> Vec<u8> {
        let mut stdin = std::io::stdin().lock();
        let bytes = stdin.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
        stdin.consume(bytes.len());
        bytes
    }

    fn write(&mut self, bytes: &[u8], is_error: bool) {
        let stream: &mut dyn Write =
            if is_error { &mut std::io::stderr() } else { &mut std::io::stdout() };
        if stream.write_all(bytes).and_then(|()| stream.flush()).is_err() {
            std::process::exit(BROKEN_PIPE);
        }
    }
}

pub fn execute(args: &Args, options: &Options) -> ExitCode {
    ExitCode::from(match args.request(options) {
        Ok(request) => Runner {
            args,
            console: options.console().about(&request.program.source),
            request: &request,
        }
        .run(&options.deadline()),
        Err(failure) => {
            options.console().complain(Level::ERROR, &Diagnostic::general(failure), "", "");
            REFUSED
        }
    })
}

/// Ends a run that is still being compiled, or waiting for input, past its time limit.
pub fn overrun(options: &Options) -> u8 {
    options.console().complain(Level::ERROR, &Diagnostic::general(Failure::OutOfTime), "", "");
    OUT_OF_TIME
}

struct Runner<'a> {
    args: &'a Args,
    console: Console,
    request: &'a run::Request,
}

impl Runner<'_> {
    fn run(&self, deadline: &Deadline) -> u8 {
        let program = match stepcheck_c::compile(
            &self.request.program.source,
            &stepcheck_c::Options::from(self.request),
        ) {
            Ok(program) => program,
            Err(error) => return self.stop(&error, REFUSED),
        };
        program.notices.iter().for_each(|notice| self.say(Level::WARNING, notice));
        let mut machine = Machine::on_terminal(
            &program,
            self.request.checks,
            Rc::new(RefCell::new(StandardStreams)),
        );
        let outcome = loop {
            match machine.run(SLICE) {
                None if !deadline.passed() => {}
                outcome => break outcome,
            }
        };
        let span = machine.span();
        for Slip { failure, .. } in machine.slips(&program) {
            self.say(Level::WARNING, &Diagnostic::at(failure.span, failure.fault));
        }
        // The process is about to end; freeing its memory piece by piece would only delay it.
        std::mem::forget((machine, program));
        match outcome {
            Some(Outcome::Exited(status)) => status as u8,
            Some(Outcome::Aborted) => ABORTED,
            Some(Outcome::Failed(failure)) => {
                let status =
                    if failure.kind.check() == Some(Check::Assert) { ABORTED } else { UNDEFINED };
                self.stop(&Diagnostic::at(failure.span, failure.fault), status)
            }
            Some(Outcome::GaveUp(limit)) => self.stop(&Diagnostic::at(span, limit), REFUSED),
            Some(Outcome::Dropped) => {
                self.stop(&Diagnostic::at(span, Interruption::FalseAssumption), REFUSED)
            }
            None => self.stop(&Diagnostic::at(span, Interruption::OutOfTime), OUT_OF_TIME),
        }
    }

    fn say(&self, level: Level<'static>, diagnostic: &Diagnostic<impl Fact>) {
        let (name, text) = self.args.source(self.request);
        self.console.complain(level, diagnostic, &name, text);
    }

    fn stop(&self, diagnostic: &Diagnostic<impl Fact>, status: u8) -> u8 {
        self.say(Level::ERROR, diagnostic);
        status
    }
}
