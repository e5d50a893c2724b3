//! What the analyses rely on: witnesses, both integer models, loops and snapshots.

use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{InstrKind, LoopKind, Program};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::{Cell, Checks, Choices, Header, Limit, Site, Witness};
use stepcheck_protocol::{DataModel, IntModel};

fn program(source: &str, data_model: DataModel) -> Program {
    compile(source, &Options { data_model, ..Options::default() }).unwrap()
}

fn first_site(program: &Program, is_wanted: fn(&InstrKind) -> bool) -> Site {
    let mut instrs = program[program.entry].blocks.iter().flat_map(|block| &block.instrs);
    instrs.find(|instr| is_wanted(&instr.kind)).unwrap().site
}

fn output(source: &str, data_model: DataModel, ints: IntModel) -> String {
    let settings = Settings { ints, checks: Checks::NONE, ..Settings::default() };
    let mut machine = Machine::new(&program(source, data_model), &settings);
    assert_eq!(machine.run(10_000), Some(Outcome::Exited(0)));
    String::from_utf8_lossy(machine.output()).into_owned()
}

#[test]
fn the_models_disagree_where_they_should() {
    let factorial = "int a[2] = {1}, b[2], *p[1] = {b}; for (int i = 1; i <= 25; i++) a[0] *= i;
        memcpy(b, a, sizeof a); printf(\"%d %d %d\", **p, (int)sizeof p, (char)(a[0] + 3));";
    assert_eq!(
        output(factorial, DataModel::Lp64, IntModel::Ideal),
        "15511210043330985984000000 8 3"
    );
    assert_eq!(output(factorial, DataModel::Ilp32, IntModel::Machine), "2076180480 4 3");
    assert_eq!(output(factorial, DataModel::Toy8, IntModel::Machine), "0 4 3");
}

#[test]
fn an_ideal_integer_has_no_bytes() {
    let settings = Settings { ints: IntModel::Ideal, ..Settings::default() };
    let mut machine =
        Machine::new(&program("int x = 1; return *(char *)&x;", DataModel::Lp64), &settings);
    assert_eq!(machine.run(100), Some(Outcome::GaveUp(Limit::BytesOfIdealInteger)));
}

#[test]
fn a_replay_gives_up_where_a_long_double_is_rounded() {
    let replay =
        |source| Machine::new(&program(source, DataModel::Lp64), &Settings::default()).run(99);
    assert_eq!(
        replay("long double x = 0.5, y = -x; return y < 2.5L && (double)0.1L;"),
        Some(Outcome::Exited(1))
    );
    for source in
        ["long double x = 1; x / 3;", "long double x = LONG_MAX;", "static long double x = 0.1L;"]
    {
        assert_eq!(replay(source), Some(Outcome::GaveUp(Limit::Approximate)), "{source}");
    }
}

#[test]
fn a_witness_decides_input_values_and_cells() {
    let source = "int a[2], n, sum = 0; scanf(\"%d\", &n); while (n--) sum = 10 * sum + nondet_int(); return sum + a[1];";
    let program = program(source, DataModel::Lp64);
    let chooses = first_site(&program, |kind| {
        matches!(kind, InstrKind::Havoc { origin: stepcheck_c::ir::Origin::Nondet(_), .. })
    });
    let declares = first_site(&program, |kind| matches!(kind, InstrKind::Declare { .. }));
    let cells = vec![Cell { offset: 4, size: 4, value: 50_000 }];
    let witness = Witness {
        file: Vec::new(),
        stdin: b"4".into(),
        values: [(chooses, Choices { first: vec![1], repeat: vec![2, 3] })].into(),
        contents: [(declares, Choices { first: vec![cells], repeat: Vec::new() })].into(),
    };
    let mut machine = Machine::new(&program, &Settings { witness, ..Settings::default() });
    assert_eq!(machine.run(100), Some(Outcome::Exited(51_232)));
}

#[test]
fn a_state_comes_back_after_exactly_its_period() {
    let program = program(
        "unsigned char c = 0; while (1) { int a[2] = {c}; c = a[0] + 2; }",
        DataModel::Lp64,
    );
    let header = program[program.entry].loops[0].header;
    let mut machine = Machine::new(&program, &Settings::default());
    let mut visits = std::iter::from_fn(|| {
        while machine.step().is_none()
            && (machine.position().block, machine.position().index) != (header, 0)
        {}
        Some(machine.snapshot())
    });
    let first = visits.next();
    assert_eq!(visits.take(300).position(|state| Some(state) == first), Some(127));
}

#[test]
fn loops_are_marked_and_enclose_their_inner_loops() {
    let source =
        "int a, b; while (a) { a--; for (; b;) b--; } do a++; while (0); again: if (b) goto again;";
    let program = program(source, DataModel::Lp64);
    let loops = &program[program.entry].loops;
    assert_eq!(
        loops.iter().map(|each| each.kind).collect::<Vec<_>>(),
        [LoopKind::While, LoopKind::For, LoopKind::Goto]
    );
    assert!(loops[0].header < loops[1].header && loops[1].latch <= loops[0].latch);
    assert_eq!(loops[1].condition.unwrap().text(source), "b");
}

#[test]
fn instructions_print_as_c() {
    let text = program(
        "struct n { int v[2]; struct n *next; } *p; int i; p->next->v[i + 1] = (i - 1) * -i;",
        DataModel::Lp64,
    )
    .to_string();
    assert!(text.contains("p->next->v[i + 1] = (i - 1) * -i;"), "{text}");
}

#[test]
fn local_headers_are_found_once() {
    let headers =
        [Header { name: "one.h".into(), text: "#pragma once\nint one(void) { return 1; }".into() }];
    let source = "#include \"one.h\"\n#include \"one.h\"\nint main() { return one(); }";
    let program = compile(source, &Options { headers: &headers, ..Options::default() }).unwrap();
    assert_eq!(Machine::new(&program, &Settings::default()).run(10), Some(Outcome::Exited(1)));
}
