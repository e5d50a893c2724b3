mod common;

use common::stepcheck;
use std::path::Path;
use std::process::{Command, Stdio};
use stepcheck_protocol::c::{Error, Fault, Limit, Notice, Warning};
use stepcheck_protocol::run::Interruption;
use stepcheck_words::{Language, Words};

fn file(name: &str, text: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn it_behaves_as_the_compiled_program() {
    file("run-square.h", "#define SQUARE(x) ((x) * (x))\n");
    let source = r#"#include "run-square.h"
        int main() { int n; scanf("%d", &n); printf("%d\n", SQUARE(n)); fputs("done", stderr); return n; }"#;
    let outcome = stepcheck(&["run", &file("run-square.cpp", source)], "7");
    assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (7, "49\n", "done"));
}

#[test]
fn each_way_of_stopping_has_its_status_and_message() {
    let overflows = "int n = 2147483647; n++;";
    let cases: [(&[&str], _, _, _); 6] = [
        (&["--timeout", "0.05"], "for (;;);", 124, "Time ran out"),
        (&[], "int n = 1；", 125, "looks like `;`"),
        (&["--lang", "zh"], "int a[2]; a[2] = 0;", 126, "数组越界"),
        (&[], overflows, 126, "`2147483647 + 1` does not fit"),
        (&["--wrap"], overflows, 0, ""),
        (&[], "assert(0);", 134, "assertion fails"),
    ];
    for (options, source, status, message) in cases {
        let outcome = stepcheck(&[&["run", "-"], options].concat(), source);
        assert_eq!(outcome.status, status, "{source}");
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}

#[test]
fn an_unset_value_is_a_warning_and_the_run_goes_on() {
    let outcome = stepcheck(&["run", "-"], "int sum;\nsum += 2;\nputs(\"done\");");
    assert_eq!((outcome.status, &*outcome.stdout), (0, "done\n"));
    assert!(
        outcome.stderr.contains("`sum` is used before it is given a value"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn every_fact_is_worded() {
    for words in [Language::English, Language::Chinese].map(Words::embedded) {
        let missing = [
            words.missing::<Error>(),
            words.missing::<Notice>(),
            words.missing::<Warning>(),
            words.missing::<Fault>(),
            words.missing::<Limit>(),
            words.missing::<Interruption>(),
        ];
        // That one wraps a warning, and is worded as that.
        assert_eq!(missing.concat(), ["c-notice-warning"]);
    }
}

#[test]
fn the_time_limit_holds_while_input_is_awaited() {
    let program = file("run-waits.c", "int main() { return getchar(); }");
    for (arguments, status) in [(["run", &*program], 124), (["bmc", "-"], 3)] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_stepcheck"))
            .args(arguments)
            .args(["--timeout", "0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _kept_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}
