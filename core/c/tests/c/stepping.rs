//! The Run view's engine.

use stepcheck_c::RunEngine;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::run::{Content, Did, Ending, Moment, Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn follow(source: &str) -> (Report, impl FnMut(u64) -> Moment + use<>) {
    let mut engine =
        RunEngine::start(&Request { program: Program::new(source), ..Request::default() }).unwrap();
    let report = engine.finish(&mut Watch::silent(Deadline::never()));
    (report, move |step| engine.answer(&step, &Deadline::never()))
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
