//! Each file in `programs` has gcc's output beside it. Random programs are given to gcc now:
//! set `STEPCHECK_PROGRAMS` to try more of them.

use crate::{generator, run};
use std::{fs, path::Path, process::Command};
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::Notice;

#[test]
fn programs_print_what_gcc_prints() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c/programs");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")) {
        let source = fs::read_to_string(&path).unwrap();
        let input = source.lines().next().and_then(|line| line.strip_prefix("// stdin: "));
        let (outcome, output) = run(&source, &input.unwrap_or_default().replace("\\n", "\n"));
        assert!(matches!(outcome, Outcome::Exited(_)), "{path:?}: {outcome:?}");
        assert_eq!(output, fs::read_to_string(path.with_extension("out")).unwrap(), "{path:?}");
    }
}

#[test]
fn random_programs_agree_with_gcc() {
    let count = std::env::var("STEPCHECK_PROGRAMS").map_or(12, |count| count.parse().unwrap());
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random");
    let file = binary.with_extension("c");
    for seed in 0..count {
        let source = generator::program(seed);
        fs::write(&file, &source).unwrap();
        let built = Command::new("gcc").args(["-w", "-o"]).args([&binary, &file]).status();
        assert!(built.expect("gcc is installed").success());
        let expected = String::from_utf8(Command::new(&binary).output().unwrap().stdout).unwrap();
        assert_eq!(
            run(&source, ""),
            (Outcome::Exited(0), expected.clone()),
            "seed {seed}: {file:?}"
        );

        // The machine that checkers step has code of its own.
        let program = compile(&source, &Options::default()).unwrap();
        let mut machine = Machine::new(&program, &Settings::default());
        while machine.step().is_none() {}
        assert_eq!(machine.output(), expected.as_bytes(), "seed {seed}: {file:?}");
    }
}

#[test]
fn every_library_item_compiles() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library");
    let mut uses = String::new();
    for file in [
        "builtins.c",
        "constants.h",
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
                None if line.starts_with([' ', '/']) => None,
                None => line.split_once('(').and_then(|(head, _)| head.rsplit([' ', '*']).next()),
            };
            uses.extend(name.map(|name| format!("(void){name};\n")));
        }
    }
    let program = compile(&uses, &Options::default()).unwrap();
    assert!(program.notices.iter().all(|notice| notice.fact == Notice::LongDouble));
    assert!(program.functions.len() > 150);
}
