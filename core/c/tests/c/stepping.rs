//! The Run view's engine.

use stepcheck_c::RunEngine;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::link::{Scene, View};
use stepcheck_protocol::run::{
    AreaKind, Content, Did, Ending, Keyboard, Moment, Report, Request, Writer,
};
use stepcheck_protocol::{Deadline, Engine, Kind, Watch, run::Run};

fn follow(source: &str) -> (Report, impl FnMut(u64) -> Moment + use<>) {
    follow_with(source, "", Keyboard::Off)
}

fn follow_with(
    source: &str,
    stdin: &str,
    keyboard: Keyboard,
) -> (Report, impl FnMut(u64) -> Moment + use<>) {
    let (program, stdin) = (Program::new(source), stdin.into());
    let mut engine =
        RunEngine::start(&Request { program, stdin, keyboard, ..Request::default() }).unwrap();
    let report = engine.finish(&mut Watch::silent(Deadline::never()));
    (report, move |step: u64| engine.answer(&step.into(), &Deadline::never()))
}

fn shown(moment: &Moment, path: &str) -> (Content, bool) {
    let cell = moment.cells().into_iter().rfind(|cell| cell.path == path).unwrap();
    (cell.content.clone(), cell.is_changed)
}

#[test]
fn each_step_says_what_the_last_statement_did() {
    let source = "int twice(int n) { return 2 * n; }
        int main() { int a[2], *p = a + 1; if (!(!p || p == a)) *p = twice(4); return 0; }";
    let (report, mut at) = follow(source);
    assert_eq!((report.steps, report.ending), (6, Ending::Exited { status: 0 }));
    assert_eq!(shown(&at(1), "a[1]"), (Content::Uninitialised, false));
    assert!(matches!(shown(&at(1), "p"), (Content::Pointer(_, target), true) if target == "a[1]"));
    assert_eq!(at(2).did, Did::Tested { holds: true });
    assert_eq!(at(3).did, Did::Called { function: "twice".into() });
    assert_eq!(at(4).did, Did::Returned { function: "twice".into(), value: Some("8".into()) });
    assert_eq!(shown(&at(4), "a[1]"), (Content::Text("8".into()), true));
    assert_eq!(at(5).next, None);
}

#[test]
fn any_of_millions_of_steps_can_be_reached_in_any_order() {
    let (report, mut at) = follow("int i = 0; while (i < 3000000) i++;");
    assert_eq!(report.steps, 6_000_004);
    for round in [2_999_999, 7, 1_234_567, 10_000] {
        assert_eq!(shown(&at(2 * round + 1), "i"), (Content::Text(round.to_string()), true));
    }
}

#[test]
fn the_console_waits_and_echoes_as_a_terminal_does() {
    let source = r#"int a, b, c; printf("a b? "); scanf("%d%d", &a, &b); getchar();
        printf("c? "); c = getchar(); printf("%d", c);"#;
    let screen = |stdin, keyboard| {
        let (report, mut at) = follow_with(source, stdin, keyboard);
        let pieces = at(report.steps).console.into_iter().map(|piece| match piece.writer {
            Writer::Program => piece.text,
            Writer::Keyboard => format!("<{}>", piece.text),
        });
        (report.ending == Ending::Waiting, pieces.collect::<String>())
    };
    assert_eq!(screen("", Keyboard::Open), (true, "a b? ".into()));
    assert_eq!(screen("1", Keyboard::Open), (true, "a b? <1\n>".into()));
    assert_eq!(screen("1\n2\n", Keyboard::Open), (true, "a b? <1\n2\n>c? ".into()));
    assert_eq!(screen("1 2\nA\nB\n", Keyboard::Open), (false, "a b? <1 2\n>c? <A\n>65".into()));
    assert_eq!(screen("1 2\n", Keyboard::Closed), (false, "a b? <1 2\n>c? <^D\n>-1".into()));
    assert_eq!(screen("1 2\n", Keyboard::Off), (false, "a b? c? -1".into()));
    let (report, mut at) = follow_with(source, "1 2\n", Keyboard::Open);
    assert_eq!(shown(&at(report.steps), "c").0, Content::Uninitialised);
}

#[test]
fn a_link_that_names_no_keyboard_reads_a_file() {
    let scene = |request| Scene { bench: Kind::Run, request, view: View::default() };
    let mut request = Scene::of::<Run>(&Request::default()).request;
    assert_eq!(scene(request.clone()).request::<Run>().unwrap().keyboard, Keyboard::Open);
    request.as_object_mut().unwrap().remove("keyboard");
    assert_eq!(scene(request).request::<Run>().unwrap().keyboard, Keyboard::Off);
}

#[test]
fn each_call_and_return_of_a_recursion_is_a_step() {
    let source = "int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        int main() { return fib(3); }";
    let (report, mut at) = follow(source);
    let deeds = (1..report.steps).map(&mut at).map(|moment| match &moment.did {
        Did::Called { .. } if let (Content::Text(n), true) = shown(&moment, "n") => format!("({n}"),
        Did::Returned { value: Some(value), .. } => format!("={value})"),
        other => format!("{other:?}"),
    });
    assert_eq!(deeds.collect::<String>(), "(3(2(1=1)(0=0)=1)(1=1)=2)=2)");
}

#[test]
fn a_block_keeps_its_name_and_its_type() {
    let source = "void *make(int size) { return malloc(size); }
        struct Bag { double *items; };
        int main() {
            int *a = malloc(4), *b = malloc(8); free(a);
            void *moved = realloc(b, 12);
            struct Bag *bag = make(sizeof *bag); bag->items = realloc(NULL, 16);
        }";
    let (report, mut at) = follow(source);
    let mut heap = |step| -> Vec<String> {
        let heap = at(step).areas.into_iter().filter(|area| area.kind == AreaKind::Heap);
        heap.flat_map(|area| area.variables)
            .map(|block| format!("{} {}", block.ty, block.name))
            .collect()
    };
    assert_eq!(heap(1), ["int block1", "int block2"]);
    assert_eq!(heap(2), ["int block2"]);
    assert_eq!(heap(3), ["int block3"]);
    assert_eq!(heap(report.steps), ["int block3", "struct Bag block4", "double block5"]);
}

#[test]
fn long_output_says_what_is_left_out() {
    let (report, mut at) = follow(r#"for (int i = 0; i < 200000; i++) printf("%9d\n", i);"#);
    let moment = at(3 * 5000);
    let shown: usize = moment.console.iter().map(|piece| piece.text.len()).sum();
    assert_eq!((moment.earlier_bytes + shown as u64, moment.is_output_cut), (50_000, false));
    assert!(moment.earlier_bytes > 0 && at(report.steps).is_output_cut);
}
