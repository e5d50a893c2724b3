//! The interpreter, every view, every tactic, both engines and gcc must agree about the library.

mod gcc;
mod generate;
mod simulation;

use crate::{after_looks, report, request, rounds};
use gcc::{Build, Ending};
use std::rc::Rc;
use stepcheck_bmc::BugsEngine;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::{Check, Checks, Fault, Witness};
use stepcheck_protocol::{Engine, IntModel, Watch, bugs};
use stepcheck_system::{View, Views};

const INPUTS: [&str; 5] = ["", "2 1 0\n", "5\nab 3\n", "x", "-3 abcdefghijk 7\n"];

/// `STEPCHECK_SEED` starts elsewhere, so that several processes can share a long search.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let first = std::env::var("STEPCHECK_SEED").map_or(0, |seed| seed.parse().unwrap());
    first..first + usual * rounds()
}

fn typed(input: &str) -> Witness {
    Witness { stdin: input.into(), ..Witness::default() }
}

/// Holds each seed's program against `check`, and reports every one that fails.
fn for_programs(usual: u64, check: impl Fn(&str, u64) -> Result<(), String>) {
    let failures = seeds(usual).filter_map(|seed| {
        let source = generate::program(seed);
        let why = check(&source, seed).err()?;
        let (_, body) = source.split_once("*g = stdout;\n").unwrap();
        println!("seed {seed}: {why}\n{body}");
        Some(seed)
    });
    assert_eq!(failures.collect::<Vec<u64>>(), [0u64; 0]);
}

fn ensure(holds: bool, why: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why()) }
}

#[test]
fn every_run_is_a_run_of_every_view() {
    for_programs(40, |source, _| {
        let views = Views::new(Rc::new(compile(source, &Options::default()).unwrap()));
        let walker = |view| views.walker(view, IntModel::Machine, Default::default());
        let exact = walker(View::Exact).unwrap();
        for view in [View::Loose, View::Bounded, View::Exact] {
            for (input, walker) in INPUTS.iter().filter_map(|input| Some((input, walker(view)?))) {
                let slice = &exact.symex.program;
                let machine = exact.machine_for(slice, &typed(input));
                ensure(simulation::allows(&walker, machine, slice), || {
                    format!("{view:?} lacks the run on {input:?}")
                })?;
            }
        }
        Ok(())
    });
}

#[test]
fn no_two_tactics_contradict_each_other() {
    for_programs(8, |source, seed| {
        let ints = if seed % 4 == 0 { IntModel::Ideal } else { IntModel::Machine };
        let opinions = stepcheck_loops::opinions(&request(source), ints);
        ensure(opinions.iter().all(|opinion| opinion.1 == opinions[0].1), || {
            format!("{ints}: {opinions:?}")
        })
    });
}

/// The sanitizers see no overrun within one struct.
fn is_hidden(fault: &Fault) -> bool {
    *fault == Fault::PastArray
}

/// Whether gcc's build can be given this run.
fn is_typed(witness: &Witness) -> bool {
    let is_zero = |choices: &stepcheck_protocol::c::Choices<i128>| {
        choices.first.iter().chain(&choices.repeat).all(|&value| value == 0)
    };
    witness.values.values().all(is_zero)
}

#[test]
fn verdicts_agree_with_gcc() {
    for_programs(8, |source, seed| {
        let (build, program) =
            (Build::new(source, seed), compile(source, &Options::default()).unwrap());
        let checks = Checks::ALL.with(Check::SignedOverflow, false);
        let loops = report(
            &stepcheck_protocol::loops::Request {
                ints: Some(IntModel::Machine),
                ..request(source)
            },
            after_looks(1_500),
        );
        let asked =
            bugs::Request { program: request(source).program, checks, ..bugs::Request::default() };
        let bugs = BugsEngine::start(&asked).unwrap().finish(&mut Watch::silent(after_looks(300)));
        for input in INPUTS {
            let real = build.run(input.as_bytes());
            let why = |who: &str| format!("{who}, but on {input:?} gcc's build has {real:?}");
            let ends = loops.machine.word() == "terminates" && loops.fault.is_none();
            // A counter that ends by wrapping around takes more rounds than gcc's build is given.
            let may_wrap =
                || report(&request(source), after_looks(1_500)).ideal.word() != "terminates";
            ensure(!ends || real != Ending::Stuck || may_wrap(), || {
                why("Loops says that it ends")
            })?;
            ensure(bugs.verdict != bugs::Verdict::Safe || real != Ending::Fails, || {
                why("Bugs says safe")
            })?;
            let mut machine = Machine::new(
                &program,
                &Settings { checks, witness: typed(input), ..Settings::default() },
            );
            let agrees = match machine.run(20_000) {
                // A replay's `rand` is not glibc's.
                _ if source.contains("rand()") => true,
                Some(Outcome::Exited(_)) => real == Ending::Exits(machine.output().into()),
                Some(Outcome::Failed(failure)) => {
                    real == Ending::Fails || is_hidden(&failure.fault)
                }
                _ => true,
            };
            ensure(agrees, || why(&format!("the interpreter has {:?}", machine.run(0))))?;
        }
        if let Some(run) = loops
            .machine
            .divergence()
            .filter(|run| run.conditions.is_empty() && is_typed(&run.witness))
        {
            let real = build.run(&run.witness.stdin);
            ensure(real == Ending::Stuck, || {
                format!("Loops has {run:?}, but gcc's build has {real:?}")
            })?;
        }
        for found in bugs
            .findings
            .iter()
            .filter(|found| found.conditions.is_empty() && !is_hidden(&found.fault))
        {
            let real = build.run(&found.witness.stdin);
            ensure(real == Ending::Fails, || {
                format!(
                    "Bugs has {:?} on {:?}, but gcc's build has {real:?}",
                    found.fault, found.witness
                )
            })?;
        }
        Ok(())
    });
}
