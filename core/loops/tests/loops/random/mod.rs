//! Random programs with memory, calls, input and lists, held against the interpreter and gcc.
//!
//! Each reads two small numbers, so that all its runs can be tried, but for what it reads later. If
//! it is said to end, none may come back to a state. If not, its witness must keep running.

pub mod lists;
pub mod mixed;

use crate::{after_looks, report, request, rounds};
use fastrand::Rng;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::{Checks, Limit, Witness};
use stepcheck_protocol::loops::{Request, Verdict};
use stepcheck_protocol::{DataModel, IntModel};

const START: &str =
    r#"if (scanf("%d %d", &x, &y) != 2 || x < -2 || x > 4 || y < -2 || y > 4) return 0;"#;
/// What may follow the two numbers.
const TAILS: [&str; 5] = ["", " 1 2 0\n3 -1 ", "\nab 7\n", "\n\n-", " 2 x"];

#[derive(Debug, PartialEq)]
enum Fate {
    Ends,
    Repeats,
    KeepsGoing,
    /// A million calls deep, which no counter of 8 bits can explain.
    IsTooDeep,
    /// The interpreter cannot follow it.
    IsLost,
}

/// Compares the state after every few jumps with one saved at ever longer intervals.
fn fate(mut machine: Machine, looks: u32) -> Fate {
    let mut saved = machine.snapshot();
    for look in 1..looks {
        match machine.run(60) {
            Some(Outcome::GaveUp(Limit::CallDepth)) => return Fate::IsTooDeep,
            Some(Outcome::GaveUp(_)) => return Fate::IsLost,
            Some(_) => return Fate::Ends,
            // A snapshot of a deep recursion is too large to take often.
            None if machine.depth() > 100 => _ = machine.run(3_000),
            None if machine.snapshot() == saved => return Fate::Repeats,
            None if look.is_power_of_two() => saved = machine.snapshot(),
            None => {}
        }
    }
    Fate::KeepsGoing
}

fn hangs_under_gcc(name: &str, source: &str, stdin: &[u8]) -> bool {
    let path = format!("{}/{name}-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let [code, input] = ["c", "in"].map(|extension| format!("{path}.{extension}"));
    std::fs::write(&code, source).unwrap();
    std::fs::write(&input, stdin).unwrap();
    let flags = ["-w", "-O0", "-fwrapv", &code, "-o", &path];
    assert!(Command::new("gcc").args(flags).status().unwrap().success(), "{source}");
    let stdin = std::fs::File::open(&input).unwrap();
    let mut child = Command::new(&path).stdin(stdin).stdout(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while start.elapsed() < Duration::from_millis(60) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let hangs = child.try_wait().unwrap().is_none();
    _ = (child.kill(), child.wait());
    [path, code, input].iter().for_each(|file| std::fs::remove_file(file).unwrap());
    hangs
}

fn compare(name: &str, count: u64, generate: fn(&mut Rng) -> String) {
    let (mut ending, mut endless, mut compiled, mut failures) = (0, 0, 0, Vec::new());
    let first = std::env::var("STEPCHECK_SEED").map_or(0, |seed| seed.parse().unwrap());
    for seed in (first..).take((count * rounds()) as usize) {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{}",
            generate(&mut Rng::with_seed(seed))
        );
        let (ints, data_model) = [
            (IntModel::Machine, DataModel::Toy8),
            (IntModel::Machine, DataModel::Lp64),
            (IntModel::Ideal, DataModel::Toy8),
        ][seed as usize % 3];
        let program =
            compile(&source, &Options { data_model, ..Options::default() }).expect(&source);
        let start =
            |witness| Machine::new(&program, &Settings { ints, checks: Checks::NONE, witness });
        let mut request = Request { ints: Some(ints), ..request(&source) };
        request.program.data_model = data_model;
        let report = report(&request, after_looks(120));
        let mut fail = |why: String| {
            failures.push(format!("seed {seed}, {ints} {data_model}: {why}\n{source}"))
        };
        match if ints == IntModel::Ideal { report.ideal } else { report.machine } {
            Verdict::Terminates(_) => {
                ending += 1;
                let pairs = (-2..=4).flat_map(|x| (-2..=4).map(move |y| (x, y)));
                let inputs = pairs.flat_map(|(x, y)| TAILS.map(|tail| format!("{x} {y}{tail}")));
                let fates = inputs.map(|stdin| {
                    (
                        fate(
                            start(Witness { stdin: stdin.clone().into(), ..Witness::default() }),
                            4_000,
                        ),
                        stdin,
                    )
                });
                match fates
                    .filter(|(fate, _)| !matches!(fate, Fate::Ends | Fate::IsLost))
                    .take(3)
                    .min_by_key(|run| run.0 != Fate::Repeats)
                {
                    Some((Fate::Repeats, stdin)) => fail(format!("it repeats on {stdin:?}")),
                    Some((Fate::IsTooDeep, stdin)) if data_model == DataModel::Toy8 => {
                        fail(format!("it recurses on {stdin:?}"))
                    }
                    Some((_, stdin)) => {
                        println!("seed {seed}, {ints} {data_model}: slow on {stdin:?}\n{source}")
                    }
                    None => {}
                }
            }
            Verdict::Diverges(run) => {
                endless += 1;
                let is_native =
                    data_model == DataModel::Lp64 && !run.is_recursion && !run.needs_choices;
                compiled += usize::from(is_native);
                if fate(start(run.witness.clone()), 1_000) == Fate::Ends {
                    fail(format!("it ends on {:?}", run.witness));
                } else if is_native && !hangs_under_gcc(name, &source, &run.witness.stdin) {
                    fail(format!("gcc's build ends on {:?}", run.witness));
                }
            }
            Verdict::Unknown(_) => {}
        }
    }
    let total = count * rounds();
    println!("{name}: of {total}, {ending} end and {endless} do not, {compiled} of them under gcc");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(ending > total / 8 && endless > total / 50);
}

#[test]
fn programs_with_memory_and_calls_get_no_false_verdict() {
    compare("mixed", 90, mixed::program);
}

#[test]
fn programs_with_lists_get_no_false_verdict() {
    compare("lists", 60, lists::program);
}
