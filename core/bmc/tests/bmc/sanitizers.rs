//! Every finding's input makes gcc's build fail at the same line, under the sanitizers.

use crate::analyse;
use std::process::Command;
use std::{fs, path::Path};
use stepcheck_protocol::bugs::{Answer, Export, Finding, Focus, Query, Request};
use stepcheck_protocol::c::{CheckKind, Fault, Program};
use stepcheck_protocol::{DataModel, Deadline, Engine};

const FLAGS: &str = "-w -g -include assert.h -fsanitize=address,undefined,float-cast-overflow \
    -fno-sanitize-recover main.c harness.c -o main -lm";

const BODIES: [&str; 9] = [
    r#"int a[5]; for (int i = 0; i <= 5; i++) scanf("%d", &a[i]);"#,
    r#"int a[2]; for (int i = 0; i <= 2; i++) if (scanf("%d", a + i) != 1) break;"#,
    r#"double d[2]; int n; for (int i = 0; i <= 2; i++) scanf("%d,%lf", &n, &d[i]);"#,
    r#"char c[2]; for (int i = 0; i < 3; i++) scanf(" %c", &c[i]);"#,
    r#"char w[2][8]; for (int i = 0; i < 3; i++) scanf("%7s", w[i]);"#,
    r#"int *p = malloc(8); for (int i = 0; i < 3; i++) scanf("%d", &p[i]); free(p);"#,
    r#"int a[2]; for (int i = 0; i <= 2; i++) fscanf(stdin, "%d", &a[i]);"#,
    r#"char s[3]; scanf("%s", s);"#,
    r#"int a[3] = {0}, i = 0; if (scanf("%d", &i) == 1 && i > 0 && i < 4) return a[i];"#,
];

/// gcc has no sanitizer for unset values, or for the types of a format's arguments.
fn is_unseen(finding: &Finding, kind: CheckKind) -> bool {
    kind == CheckKind::Uninitialised
        || finding.unset.is_some()
        || matches!(finding.fault, Fault::WrongArgument { .. } | Fault::BadConversion { .. })
}

/// Links the program with the harness of each finding, and runs it. Returns how many there were.
fn confirm(request: &Request, folder: &str) -> usize {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&folder).unwrap();
    let ((mut engine, report), source, mut count) = (analyse(request), &request.program.source, 0);
    fs::write(folder.join("main.c"), source).unwrap();
    for finding in &report.findings {
        let property = &report.properties[finding.property as usize];
        if is_unseen(finding, property.kind) {
            continue;
        }
        let focus = Focus { property: Some(finding.property), ..Focus::default() };
        let answer = engine.answer(&Query::Export(Export::Harness, focus), &Deadline::never());
        let Answer::File(harness) = answer else { panic!("{answer:?}") };
        fs::write(folder.join("harness.c"), harness).unwrap();
        let built = Command::new("gcc")
            .args(FLAGS.split_whitespace())
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(built.status.success(), "{source}\n{}", String::from_utf8_lossy(&built.stderr));

        let mut program = Command::new(folder.join("main"));
        // A block is leaked even if some variable still points to it.
        program.env("LSAN_OPTIONS", "use_stacks=0:use_registers=0");
        program.env("ASAN_OPTIONS", "handle_abort=1:detect_stack_use_after_return=1");
        let run = program.output().unwrap();
        let (complaint, line) = (String::from_utf8_lossy(&run.stderr), property.span.line(source));
        let mut places = complaint.split("main.c:").skip(1);
        let is_there = places.any(|rest| rest.split([':', '\n']).next() == Some(&line.to_string()));
        assert!(
            is_there && !run.status.success(),
            "line {line} of\n{source}\n{finding:?}\n{complaint}"
        );
        count += 1;
    }
    count
}

#[test]
fn every_finding_about_input_fails_under_gcc_too() {
    for body in BODIES {
        let source = format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{\n{body}\n}}");
        let request = Request { program: Program::new(&source), ..Request::default() };
        assert!(confirm(&request, "reading") > 0, "{body}");
    }
}

#[test]
fn every_finding_of_the_gallery_fails_under_gcc_too() {
    let mut count = 0;
    for file in fs::read_dir("../../static/examples/bugs").unwrap() {
        let mut example: toml::Table =
            fs::read_to_string(file.unwrap().path()).unwrap().parse().unwrap();
        let mut request: Request = example.remove("request").unwrap().try_into().unwrap();
        // gcc has no `int` of 8 bits.
        request.program.data_model = DataModel::Lp64;
        count += confirm(&request, "gallery");
    }
    assert!(count >= 10, "{count}");
}
