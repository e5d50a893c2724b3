use crate::request;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{
    Answer, Binding, Ending, Event, Order, PatternKind, Query, Request, Step,
};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn steps(request: &Request) -> (LoopsEngine, Vec<Step>) {
    let (mut engine, mut steps) = (LoopsEngine::start(request).unwrap(), Vec::new());
    let mut listen =
        |event| steps.extend(if let Event::Step(step) = event { Some(step) } else { None });
    engine.finish(&mut Watch::listening(&mut listen, Deadline::never()));
    (engine, steps)
}

fn patterns(source: &str) -> Vec<PatternKind> {
    let kind = |step| if let Step::Pattern(pattern) = step { Some(pattern.kind) } else { None };
    let mut kinds: Vec<_> = steps(&request(source)).1.into_iter().filter_map(kind).collect();
    kinds.dedup();
    kinds
}

#[test]
fn each_pattern_is_matched_where_it_should_be() {
    assert_eq!(patterns("void f(int n) { for (int i = 0; i < n; i++); }"), []);
    assert_eq!(patterns("void f(int n) { while (n != 0) n -= 2; }"), []);
    assert_eq!(patterns("for (int i = 0; i < 1000000; i++);"), [PatternKind::Simple]);
    assert_eq!(patterns("void f(int n) { again: if (n > 0) goto again; }"), [PatternKind::Simple]);
    assert_eq!(
        patterns(
            "void f(int n) { int d = 0; while (n > 0) n--, d++; int w = 1; while (w > 0) w -= d; }"
        ),
        [PatternKind::Concatenated]
    );
    assert_eq!(
        patterns("void f(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < i;); }"),
        [PatternKind::Inner]
    );
    assert_eq!(
        patterns("void f(int n, int m) { while (n > 0) for (int j = 0; j < m; j++); }"),
        [PatternKind::Outer]
    );
}

const BRANCHING: &str = "void f(int n) { while (n > 0) { if (nondet_int()) n--; else n -= 2; } }";

#[test]
fn paths_are_counted_and_breadth_first_keeps_more_waiting() {
    let widest = |order| {
        let steps = steps(&Request { order, max_times: 5, ..request(BRANCHING) }).1;
        let counts: Vec<_> = steps
            .iter()
            .filter_map(
                |step| if let Step::Candidates { count, .. } = step { Some(*count) } else { None },
            )
            .collect();
        assert_eq!(counts, [1.0, 2.0, 4.0, 8.0, 16.0, 32.0]);
        steps
            .iter()
            .filter_map(|step| {
                if let Step::Branch { frontier, .. } = step { Some(*frontier) } else { None }
            })
            .max()
    };
    assert_eq!((widest(Order::DepthFirst), widest(Order::BreadthFirst)), (Some(12), Some(64)));
}

// The outer loop goes round 0, 1 or 2 times, and the inner one 0, 1 or 2 times in each: 13 paths.
// Never in its body: (), (0), (0, 0). At most once: (1), (0, 1), (1, 0), (1, 1).
#[test]
fn an_inner_loop_is_counted_at_its_longest_entry() {
    let source = "void f(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++); }";
    let counts = |focus| {
        let steps = steps(&Request { focus: Some(focus), max_times: 2, ..request(source) }).1;
        let count =
            |step| if let Step::Candidates { count, .. } = step { Some(count) } else { None };
        steps.into_iter().filter_map(count).collect::<Vec<_>>()
    };
    assert_eq!((counts(0), counts(1)), (vec![1.0, 3.0, 9.0], vec![3.0, 4.0, 6.0]));
}

#[test]
fn path_explosion_stops_with_a_count() {
    let steps = steps(&Request { max_times: 12, ..request(BRANCHING) }).1;
    assert!(steps.iter().any(|step| matches!(step, Step::Stopped { frontier } if *frontier > 0)));
    assert_eq!(steps.last(), Some(&Step::NoPattern));
}

#[test]
fn a_path_of_ones_own_is_pruned_with_the_conditions_that_clash() {
    let (mut engine, _) = steps(&request(
        "void f(int n, int m) { if (n > 5) m++; if (m > 0) m = 0; while (n < 3) n++; }",
    ));
    let Answer::Walk(nodes) =
        engine.answer(&Query::Walk(vec![true, false, true, true]), &Deadline::never())
    else {
        panic!()
    };
    let texts: Vec<_> = nodes
        .iter()
        .flat_map(|node| &node.conditions)
        .map(|condition| &condition.text[..])
        .collect();
    assert_eq!(texts, ["n₀ > 5", "m₀ + 1 <= 0", "n₀ < 3"]);
    let written =
        nodes.iter().flat_map(|node| &node.conditions).map(|condition| &condition.written);
    assert_eq!(written.collect::<Vec<_>>(), ["n > 5", "m <= 0", "n < 3"]);
    let stores: Vec<_> = nodes.iter().map(|node| Binding::list(&node.assigned)).collect();
    assert_eq!(stores, ["n = n₀, m = m₀", "m = m₀ + 1", "", ""]);
    assert_eq!(nodes.last().unwrap().ending, Ending::Pruned(vec![0, 2]));
}
