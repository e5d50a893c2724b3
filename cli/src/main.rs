//! The `stepcheck` program: the page's engines, for marking homework, scripts and benchmarks.

mod c_file;
mod command;
mod commands;
mod console;
mod files;
mod limit;
mod trace;
mod watchdog;

use clap::{Parser, Subcommand};
use command::{Options, analyse, link, overrun};
use commands::{atl, bmc, game, grade, loops, prove, run, sat};
use std::process::ExitCode;

/// Model checking that you can step through.
///
/// Exit status: 0 nothing wrong; 1 a divergence, bug or false formula; 2 input refused; 3 unknown.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Action {
    #[command(flatten)]
    Analyse(Analysis),
    /// Mark a folder of hand-ins afresh, and write a CSV
    Grade(grade::Args),
    /// Print the permalink that opens an analysis in the page
    Link {
        /// The page's address; without it only the fragment is printed
        #[arg(long, global = true, value_name = "URL", default_value = "")]
        base: String,
        #[command(subcommand)]
        analysis: Analysis,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Analysis {
    /// Decide whether a C program always ends
    Loops(loops::Args),
    /// Look for bugs in a C program by bounded model checking
    Bmc(bmc::Args),
    /// Prove that a C program's assertions hold on every run
    Prove(prove::Args),
    /// Check the formulas of an ISPL model
    Atl(atl::Args),
    /// Solve an m,n,k or Go position
    Game(game::Args),
    /// Decide whether a formula, some clauses or a DIMACS file can be satisfied
    Sat(sat::Args),
    /// Run a C program, stopping at undefined behaviour
    Run(run::Args),
}

impl Analysis {
    /// The JSON of an analysis that has found nothing out; `None` for `run`, which has none.
    fn unknown(&self) -> Option<&'static str> {
        Some(match self {
            Self::Loops(_) | Self::Prove(_) => {
                r#"{"ideal":{"verdict":"unknown"},"machine":{"verdict":"unknown"}}"#
            }
            Self::Bmc(_) => r#"{"verdict":"unknown","properties":[]}"#,
            Self::Atl(_) => r#"{"states":null,"formulas":[]}"#,
            Self::Game(_) => r#"{"result":"unknown"}"#,
            Self::Sat(_) => r#"{"verdict":"unknown"}"#,
            Self::Run(_) => return None,
        })
    }
}

fn main() -> ExitCode {
    let Arguments { action, options } = Arguments::parse();
    let Action::Analyse(analysis) = &action else {
        // `grade` gives each answer the whole time.
        return watchdog::supervise(None, || perform(&action, &options), || 0);
    };
    let overrun = || match analysis.unknown() {
        Some(fields) => overrun(fields, &options),
        None => run::overrun(&options),
    };
    watchdog::supervise(options.timeout, || perform(&action, &options), overrun)
}

fn perform(action: &Action, options: &Options) -> ExitCode {
    match action {
        Action::Analyse(Analysis::Loops(args)) => analyse(args, options),
        Action::Analyse(Analysis::Bmc(args)) => analyse(args, options),
        Action::Analyse(Analysis::Prove(args)) => analyse(args, options),
        Action::Analyse(Analysis::Atl(args)) => analyse(args, options),
        Action::Analyse(Analysis::Game(args)) => analyse(args, options),
        Action::Analyse(Analysis::Sat(args)) => analyse(args, options),
        Action::Analyse(Analysis::Run(args)) => run::execute(args, options),
        Action::Grade(args) => grade::execute(args, options),
        Action::Link { base, analysis } => match analysis {
            Analysis::Loops(args) => link(args, base, options),
            Analysis::Bmc(args) => link(args, base, options),
            Analysis::Prove(args) => link(args, base, options),
            Analysis::Atl(args) => link(args, base, options),
            Analysis::Game(args) => link(args, base, options),
            Analysis::Sat(args) => link(args, base, options),
            Analysis::Run(args) => link(args, base, options),
        },
    }
}
