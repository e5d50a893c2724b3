//! The examples of Proofs show what they say that they show, in words that the student wrote.

use serde_json::Value;
use stepcheck_protocol::proofs::{Domain, Event, Join, Method, Obstacle, Request, Verdict};
use stepcheck_protocol::{Deadline, Engine, IntModel, Watch};
use stepcheck_prove::ProofsEngine;

fn examples() -> Vec<(String, Request)> {
    let example = |file: std::io::Result<std::fs::DirEntry>| {
        let path = file.unwrap().path();
        let written: Value = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let (_, name) = path.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap();
        (name.into(), serde_json::from_value(written["request"].clone()).unwrap())
    };
    std::fs::read_dir("../../static/examples/proofs").unwrap().map(example).collect()
}

fn example(name: &str) -> Request {
    examples().into_iter().find(|each| each.0 == name).unwrap().1
}

/// On ideal integers.
fn verdict(request: &Request, method: Method) -> Verdict {
    let request = Request { method, ints: Some(IntModel::Ideal), ..request.clone() };
    ProofsEngine::start(&request).unwrap().finish(&mut Watch::silent(Deadline::never())).ideal
}

fn events(request: &Request) -> Vec<Event> {
    let mut events = Vec::new();
    let mut listener = |event| events.push(event);
    let mut watch = Watch::listening(&mut listener, Deadline::never());
    ProofsEngine::start(request).unwrap().finish(&mut watch);
    events
}

#[test]
fn each_method_proves_an_example_that_the_one_before_cannot() {
    assert!(verdict(&example("doubling"), Method::Merging).is_proof());
    for (name, before, method) in [
        ("intervals", Method::Merging, Method::Data),
        ("false-alarm", Method::Data, Method::Predicates),
        ("two-rounds", Method::Predicates, Method::Induction),
        ("array", Method::Induction, Method::Invariants),
    ] {
        let request = example(name);
        assert!(verdict(&request, method).is_proof(), "{name}");
        for domain in [Domain::Signs, Domain::Parity, Domain::Intervals] {
            let earlier = verdict(&Request { domain, ..request.clone() }, before);
            assert!(matches!(earlier, Verdict::Unknown(_)), "{name}: {earlier:?}");
        }
    }
}

#[test]
fn the_examples_fall_short_as_they_say() {
    let obstacle = |request: Request, method| match verdict(&request, method) {
        Verdict::Unknown(obstacle) => Some(obstacle),
        _ => None,
    };
    let intervals = Request { domain: Domain::Intervals, ..example("parity") };
    assert_eq!(obstacle(intervals, Method::Data), Some(Obstacle::Alarm));
    assert_eq!(obstacle(example("parity"), Method::Data), None);
    assert_eq!(obstacle(example("join-loses"), Method::Merging), Some(Obstacle::Alarm));
    assert_eq!(
        obstacle(Request { join: Join::Exact, ..example("join-loses") }, Method::Merging),
        None
    );
    assert_eq!(obstacle(example("own"), Method::Invariants), Some(Obstacle::TooWeak));
    let not_inductive = obstacle(example("not-inductive"), Method::Invariants);
    assert_eq!(not_inductive, Some(Obstacle::TrueButNotInductive));
    let endless = obstacle(example("for-ever"), Method::Predicates);
    assert!(matches!(endless, Some(Obstacle::KeepsRefining { refinements: 7.. })), "{endless:?}");
    for (name, k) in [("rotation", 3), ("two-rounds", 2)] {
        let found = verdict(&example(name), Method::Induction);
        assert!(matches!(&found, Verdict::Holds(proof) if proof.k == k), "{name}: {found:?}");
    }
}

#[test]
fn the_invariants_that_are_shown_prove_an_example_when_typed_back() {
    let mut tried = 0;
    for (name, mut request) in examples() {
        let Verdict::Holds(proof) = verdict(&request, Method::Auto) else { continue };
        if proof.k == 0 && proof.bound.is_none() && proof.loops.iter().all(|it| !it.is_recursion) {
            request.invariants = proof.loops.iter().map(|it| it.invariants.join("; ")).collect();
            let typed = verdict(&request, Method::Invariants);
            assert!(typed.is_proof(), "{name}: {:?}: {typed:?}", request.invariants);
            tried += 1;
        }
    }
    assert!(tried >= 10);
}

#[test]
fn an_invariant_that_cannot_be_evaluated_is_not_called_true() {
    let source =
        "int main(void) { int a[3] = {0}, i = 0; while (i < 3) a[i++] = 1; assert(i == 3); }";
    for invariant in ["i / 0 == 1", "a[i + 5] == 7"] {
        let mut request = Request { invariants: vec![invariant.into()], ..Request::default() };
        request.program.source = source.into();
        assert_eq!(verdict(&request, Method::Invariants), Verdict::Unknown(Obstacle::FalseOnARun));
    }
}

#[test]
fn no_lesson_shows_what_the_compiler_made_up() {
    let own = [
        "int count; void add(int by) { count += by; }
         int main(void) { while (nondet_int()) add(2); assert(count >= 0); }",
        "/*@ ensures \\result == -1 || a[\\result] == x; */
         int find(int *a, int n, int x) { for (int i = 0; i < n; i++) if (a[i] == x) return i; return -1; }",
        "int main(void) { int a[10], i = 0;
           //@ loop invariant \\forall int k; 0 <= k < i ==> a[k] == 0;
           while (i < 10) a[i++] = 0;
           //@ assert \\forall int k; 0 <= k < 10 ==> a[k] == 0;
         }",
        "/*@ requires \\valid(p) && \\valid(q); ensures *p == \\old(*q) && *q == \\old(*p); */
         void swap(int *p, int *q) { int t = *p; *p = *q; *q = t; }",
        "/*@ requires n > 0 && \\valid(a + (0 .. n - 1)); ensures \\result >= a[0]; */
         int top(int *a, int n) { int m = a[0]; for (int i = 1; i < n; i++) if (a[i] > m) m = a[i]; return m; }",
        "int main(void) { int s = 0; while (s < 9) s += abs(rand() % 10 - 5); assert(s >= 0); }",
        "int main(void) { int a[5];
           for (int i = 0; i < 5; i++) a[i] = nondet_int();
           for (int i = 0; i < 4; i++) for (int j = 0; j < 4 - i; j++)
             if (a[j] > a[j + 1]) { int t = a[j]; a[j] = a[j + 1]; a[j + 1] = t; }
           assert(a[0] <= a[4]);
         }",
    ];
    let request = |source: &str| {
        let mut request = Request::default();
        request.program.source = source.into();
        request
    };
    for request in examples().into_iter().map(|each| each.1).chain(own.map(request)) {
        for event in events(&request) {
            let shown = serde_json::to_string(&event).unwrap();
            for word in ["tmp", "heap", "__", "* 4]", "int64_t"] {
                let found = shown.split('"').find(|text| text.contains(word));
                assert_eq!(found, None, "{}", request.program.source);
            }
            assert!(shown.split('"').all(|text| text.len() < 20_000));
        }
    }
}
