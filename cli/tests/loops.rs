mod common;

use common::stepcheck;
use std::io::Write;
use std::process::{Command, Stdio};
use stepcheck_protocol::loops::{
    Cause, Evidence, Headline, Judgement, Method, Obstacle, RankShape,
};
use stepcheck_words::{Language, Words};

fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\nint a, b;\n{body}\n}}\n")
}

const SUBTRACTING: &str =
    "scanf(\"%d %d\", &a, &b);\nwhile (a != b) if (a > b) a -= b; else b -= a;";

#[test]
fn every_fact_is_worded() {
    for words in [Language::English, Language::Chinese].map(Words::embedded) {
        let missing = [
            words.missing::<Cause>(),
            words.missing::<Evidence>(),
            words.missing::<Headline>(),
            words.missing::<Judgement>(),
            words.missing::<Method>(),
            words.missing::<Obstacle>(),
            words.missing::<RankShape>(),
        ];
        assert_eq!(missing.concat(), [""; 0]);
    }
}

#[test]
fn the_exit_status_follows_the_verdict() {
    let outcome = stepcheck(&["loops", "-", "--json"], program(SUBTRACTING));
    assert_eq!(
        (outcome.status, &outcome.json()["ideal"]["verdict"], &outcome.json()["machine"]["line"]),
        (1, &"diverges".into(), &5.into())
    );
    let outcome = stepcheck(&["loops", "-"], program("for (a = 0; a < 9; a++);"));
    assert!(
        outcome.status == 0
            && outcome.stdout.starts_with("Always ends.")
            && outcome.stdout.contains("`9 - a`"),
        "{}",
        outcome.stdout
    );
    assert_eq!(stepcheck(&["loops", "-", "--timeout", "0"], program(SUBTRACTING)).status, 3);
    let outcome = stepcheck(&["loops", "-", "--json"], program("while (a"));
    assert!(outcome.status == 2 && outcome.json()["error"]["line"].is_number());
}

#[test]
fn an_exception_can_be_assumed_away() {
    let source = program("scanf(\"%d\", &b);\nfor (a = 0; a <= b; a++);");
    assert!(stepcheck(&["loops", "-"], &source).stdout.starts_with("Ends, unless"));
    assert_eq!(stepcheck(&["loops", "-", "--ordinary-inputs"], &source).status, 0);
    assert_eq!(stepcheck(&["loops", "-", "--ints", "ideal"], &source).status, 0);
}

/// A limit on processor time, unlike one on the clock, does not depend on how busy the machine is.
#[test]
#[cfg(unix)]
fn witnesses_hang_the_compiled_program() {
    if Command::new("gcc").arg("--version").output().is_err() {
        return eprintln!("skipped: there is no gcc");
    }
    let bodies = [
        SUBTRACTING,
        "scanf(\"%d\", &b);\nfor (a = 0; a <= b; a++);",
        "while (scanf(\"%d\", &a) != 1);",
        "scanf(\"%d\", &a);\nif (a * 3 == 3003) while (getchar() != ';');",
    ];
    let start = |(number, body)| {
        let (source, file) =
            (program(body), format!("{}/endless-{number}", env!("CARGO_TARGET_TMPDIR")));
        let answer = stepcheck(&["loops", "-", "--json", "--ints", "machine"], &source).json();
        std::fs::write(format!("{file}.c"), source).unwrap();
        assert!(
            Command::new("gcc")
                .args(["-O0", "-fwrapv", "-w", "-o", &file, &format!("{file}.c")])
                .status()
                .unwrap()
                .success()
        );
        let mut child = Command::new("sh")
            .args(["-c", "ulimit -t 1; exec \"$0\"", &file])
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(answer["machine"]["stdin"].as_str().unwrap().as_bytes())
            .unwrap();
        child
    };
    let children: Vec<_> = bodies.into_iter().enumerate().map(start).collect();
    for (mut child, body) in children.into_iter().zip(bodies) {
        assert_eq!(child.wait().unwrap().code(), None, "{body}");
    }
}
