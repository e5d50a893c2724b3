//! The front end and the interpreter, tested through their public interface.

mod against_gcc;
mod damaged;
mod faults;
mod formats;
mod generator;
mod refusals;
mod stepping;
mod warnings;
mod witnesses;

use std::{cell::RefCell, fs, path::PathBuf, rc::Rc};
use stepcheck_c::interp::{Machine, Outcome, Terminal};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::Checks;

/// Seeds for a test that tries `usual` cases, or `STEPCHECK_ROUNDS` times as many.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn pick<'a>(random: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// The path and text of each file in `programs`.
fn programs() -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir("tests/c/programs").unwrap().map(|entry| entry.unwrap().path());
    let mut programs: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    programs.sort();
    programs
}

#[derive(Default)]
struct Pipes {
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Terminal for Pipes {
    fn read(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.input)
    }

    fn write(&mut self, bytes: &[u8], _is_error: bool) {
        self.output.extend(bytes);
    }
}

/// Runs a program as `stepcheck run` does, with every check on.
fn run(source: &str, input: &str) -> (Outcome, String) {
    let program =
        compile(source, &Options::default()).unwrap_or_else(|error| panic!("{error:?}\n{source}"));
    let pipes = Rc::new(RefCell::new(Pipes { input: input.into(), ..Pipes::default() }));
    let outcome = Machine::on_terminal(&program, Checks::ALL, pipes.clone()).run(100_000_000);
    (
        outcome.expect("the program ends"),
        String::from_utf8_lossy(&pipes.borrow().output).into_owned(),
    )
}
