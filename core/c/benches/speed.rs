//! `cargo bench -p stepcheck-c`: the interpreter against `gcc -O0`, and the front end by size.

use std::time::{Duration, Instant};
use std::{cell::RefCell, path::Path, process::Command, rc::Rc};
use stepcheck_c::interp::{Machine, Outcome, Terminal};
use stepcheck_c::{Options, compile};

struct Silent;

impl Terminal for Silent {
    fn read(&mut self) -> Vec<u8> {
        Vec::new()
    }

    fn write(&mut self, _: &[u8], _: bool) {}
}

fn best_of(runs: usize, work: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn main() {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    for name in ["sieve", "sort", "recursion"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/{name}.c"));
        assert!(
            Command::new("gcc")
                .args(["-O0", "-o"])
                .args([&binary, &path])
                .status()
                .unwrap()
                .success()
        );
        let theirs = best_of(5, || drop(Command::new(&binary).output()));
        let source = std::fs::read_to_string(path).unwrap();
        let ours = best_of(3, || {
            let program = compile(&source, &Options::default()).unwrap();
            let mut machine =
                Machine::on_terminal(&program, Default::default(), Rc::new(RefCell::new(Silent)));
            assert_eq!(machine.run(u64::MAX), Some(Outcome::Exited(0)));
        });
        println!(
            "{name}: {ours:.0?}, {:.1}x gcc -O0 ({theirs:.0?})",
            ours.div_duration_f64(theirs)
        );
    }
    for lines in [5, 200, 2000, 20_000] {
        let function = |index| {
            format!(
                "int f{index}(int *a, int n) {{\n  int sum = 0;\n  for (int i = 0; i < n; i++) sum += a[i] % 7;\n  return printf(\"%d\", sum);\n}}\n"
            )
        };
        let source = String::from("#include <stdio.h>\n")
            + &(0..lines / 5).map(function).collect::<String>();
        let time = best_of(3, || drop(compile(&source, &Options::default()).unwrap()));
        println!("front end, {lines} lines: {time:.2?}, {:.1?} a line", time / lines);
    }
}
