//! Each file in `programs` has gcc's output beside it. Random programs are given to gcc now.

use crate::{formats, generator, programs, run, seeds};
use std::{fs, path::Path, process::Command};
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, RunEngine, compile};
use stepcheck_protocol::c::Notice;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::{Deadline, Engine, Watch, run::Query, run::Request};

#[test]
fn programs_print_what_gcc_prints() {
    for (path, source) in programs() {
        let input = source.lines().next().and_then(|line| line.strip_prefix("// stdin: "));
        let (outcome, output) = run(&source, &input.unwrap_or_default().replace("\\n", "\n"));
        assert!(matches!(outcome, Outcome::Exited(_)), "{path:?}: {outcome:?}");
        assert_eq!(output, fs::read_to_string(path.with_extension("out")).unwrap(), "{path:?}");
    }
}

/// Each of the three kinds of machine has code of its own.
fn assert_agrees_with_gcc(name: &str, source: &str) {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let file = binary.with_extension("c");
    fs::write(&file, source).unwrap();
    let built = Command::new("gcc").args(["-w", "-o"]).args([&binary, &file]).arg("-lm").status();
    assert!(built.expect("gcc is installed").success());
    let expected = String::from_utf8(Command::new(&binary).output().unwrap().stdout).unwrap();

    let (outcome, output) = run(source, "");
    assert_eq!(outcome, Outcome::Exited(0), "{file:?}");
    for (number, (ours, theirs)) in (1..).zip(output.lines().zip(expected.lines())) {
        assert_eq!(ours, theirs, "line {number} of the output of {file:?}");
    }
    assert_eq!(output, expected, "{file:?}");

    let program = compile(source, &Options::default()).unwrap();
    let mut machine = Machine::new(&program, &Settings::default());
    while machine.step().is_none() {}
    assert_eq!(machine.output(), expected.as_bytes(), "{file:?}");

    let mut engine =
        RunEngine::start(&Request { program: Program::new(source), ..Request::default() }).unwrap();
    let steps = engine.finish(&mut Watch::silent(Deadline::never())).steps;
    let end = engine.answer(&Query { step: steps, whole_output: true }, &Deadline::never());
    assert_eq!(
        end.console.iter().map(|piece| &*piece.text).collect::<String>(),
        expected,
        "{file:?}"
    );
}

#[test]
fn random_programs_agree_with_gcc() {
    seeds(12).for_each(|seed| assert_agrees_with_gcc("random", &generator::program(seed)));
}

#[test]
fn random_formats_agree_with_glibc() {
    seeds(4).for_each(|seed| assert_agrees_with_gcc("formats", &formats::program(seed)));
}

#[test]
fn every_library_item_compiles() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library");
    let mut uses = String::new();
    for file in [
        "builtins.c",
        "constants.h",
        "cs50.c",
        "ctype.c",
        "math.c",
        "stdio.c",
        "stdlib.c",
        "string.c",
        "time.c",
    ] {
        for line in fs::read_to_string(folder.join(file)).unwrap().lines() {
            let name = match line.strip_prefix("#define ") {
                Some(definition) => definition.split(' ').next(),
                None if line.starts_with([' ', '/']) || line.starts_with("typedef") => None,
                None => line.split_once('(').and_then(|(head, _)| head.rsplit([' ', '*']).next()),
            };
            uses.extend(name.map(|name| format!("(void){name};\n")));
        }
    }
    let program = compile(&uses, &Options::default()).unwrap();
    assert!(program.notices.iter().all(|notice| notice.fact == Notice::LongDouble));
    assert!(program.functions.len() > 150);
}
