//! A finding's input makes gcc's build fail at the same line, under the sanitizers.

use crate::analyse;
use std::process::{Command, Stdio};
use std::{fs, path::Path};
use stepcheck_protocol::bugs::Request;
use stepcheck_protocol::c::Program;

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

#[test]
fn the_input_of_a_finding_fails_under_gcc_too() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sanitizers");
    fs::create_dir_all(&folder).unwrap();
    for body in BODIES {
        let source = format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{\n{body}\n}}");
        let (_, report) =
            analyse(&Request { program: Program::new(&source), ..Request::default() });
        let input = &report.findings.first().expect(body).witness.stdin;
        fs::write(folder.join("main.c"), &source).unwrap();
        fs::write(folder.join("input"), input).unwrap();
        let flags = "-w -g -fsanitize=address,bounds -fno-sanitize-recover main.c -o main";
        assert!(
            Command::new("gcc")
                .args(flags.split(' '))
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );
        let stdin = Stdio::from(fs::File::open(folder.join("input")).unwrap());
        let run = Command::new(folder.join("main")).stdin(stdin).output().unwrap();
        let complaint = String::from_utf8_lossy(&run.stderr);
        assert!(complaint.contains("main.c:4"), "{body}\n{}\n{complaint}", input.escape_ascii());
    }
}
