//! The `stepcheck` program: the page's engines, for marking homework, scripts and benchmarks.

mod command;
mod commands;
mod console;
mod files;

use clap::{Parser, Subcommand};
use command::{Options, analyse, link};
use commands::{atl, bmc, game, grade, loops, run};
use std::process::ExitCode;

/// The front end and the solvers recurse as deep as the limits on nesting allow.
const STACK_BYTES: usize = 256 << 20;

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
enum Analysis {
    /// Decide whether a C program always ends
    Loops(loops::Args),
    /// Look for bugs in a C program by bounded model checking
    Bmc(bmc::Args),
    /// Check the formulas of an ISPL model
    Atl(atl::Args),
    /// Solve an m,n,k or Go position
    Game(game::Args),
    /// Run a C program, stopping at undefined behaviour
    Run(run::Args),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| perform(arguments));
    let outcome = thread.expect("the system can start a thread").join();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn perform(Arguments { action, options }: Arguments) -> ExitCode {
    match action {
        Action::Analyse(Analysis::Loops(args)) => analyse(&args, &options),
        Action::Analyse(Analysis::Bmc(args)) => analyse(&args, &options),
        Action::Analyse(Analysis::Atl(args)) => analyse(&args, &options),
        Action::Analyse(Analysis::Game(args)) => analyse(&args, &options),
        Action::Analyse(Analysis::Run(args)) => run::execute(&args, &options),
        Action::Grade(args) => grade::execute(&args, &options),
        Action::Link { base, analysis } => match analysis {
            Analysis::Loops(args) => link(&args, &base, &options),
            Analysis::Bmc(args) => link(&args, &base, &options),
            Analysis::Atl(args) => link(&args, &base, &options),
            Analysis::Game(args) => link(&args, &base, &options),
            Analysis::Run(args) => link(&args, &base, &options),
        },
    }
}
