//! `stepcheck prove`.

mod common;

use common::stepcheck;
use serde_json::{Value, json};

const DOUBLING: &str = "void f(int n) {
  int i = 0, twice = 0;
  while (i < n) { i++; twice += 2; }
  assert(twice == 2 * i);
}";

fn ideal(arguments: &[&str], source: &str) -> (i32, Value) {
    let outcome =
        stepcheck(&[&["prove", "-", "--json", "--ints", "ideal"], arguments].concat(), source);
    (outcome.status, outcome.json()["ideal"].clone())
}

#[test]
fn a_proof_names_its_invariant_in_both_integer_models() {
    let outcome = stepcheck(&["prove", "-", "--json"], DOUBLING);
    assert_eq!(outcome.status, 0);
    for ints in ["ideal", "machine"] {
        let proof = &outcome.json()[ints];
        assert_eq!((&proof["verdict"], &proof["loops"][0]["line"]), (&json!("holds"), &json!(3)));
        let shown = proof["loops"][0]["invariants"][0].as_str().unwrap();
        let typed = ["prove", "-", "--ints", ints, "--method", "invariants", "--invariant", shown];
        assert_eq!(stepcheck(&typed, DOUBLING).status, 0, "{shown}");
    }
}

#[test]
fn a_failure_that_needs_an_overflow_is_only_the_machines() {
    let source = "void f(int x) {\n  if (x > 0)\n    assert(x + 1 > 0);\n}";
    let outcome = stepcheck(&["prove", "-", "--json"], source);
    let answer = outcome.json();
    assert_eq!((outcome.status, &answer["ideal"]["verdict"]), (1, &json!("holds")));
    let run = &answer["machine"];
    assert_eq!((&run["line"], &run["wraps"]), (&json!(3), &json!(true)));
    assert_eq!(run["inputs"][0]["value"], "2147483647");
}

#[test]
fn a_method_that_is_not_enough_says_why() {
    for (arguments, reason) in [
        (&["--method", "intervals"][..], "Alarm"),
        (&["--method", "predicates", "--no-refining"], "Spurious"),
        (&["--method", "invariants", "--invariant", "i >= 0"], "TooWeak"),
        (&["--method", "invariants", "--invariant", "twice < 6"], "FalseOnARun"),
    ] {
        let (status, answer) = ideal(arguments, DOUBLING);
        assert_eq!((status, &answer["reason"]), (3, &json!(reason)), "{arguments:?}");
    }
    let chosen = ["--method", "predicates", "--no-refining", "--predicate", "twice == 2 * i"];
    assert_eq!(ideal(&chosen, DOUBLING).0, 0);
}

#[test]
fn an_invariant_that_cannot_be_read_is_refused_by_name() {
    let outcome = stepcheck(&["prove", "-", "--json", "--invariant", "thrice > 0"], DOUBLING);
    assert_eq!(outcome.status, 2);
    assert!(outcome.json()["error"]["message"].as_str().unwrap().contains("thrice"));
}

#[test]
fn every_kind_of_verdict_is_worded_in_both_languages() {
    for language in ["en", "zh"] {
        for (source, method, status) in [
            (DOUBLING, "auto", 0),
            (DOUBLING, "signs", 3),
            ("int x = 1; assert(x == 1);", "merging", 0),
            ("int x = nondet_int(); assert(x != 7);", "auto", 1),
        ] {
            let outcome =
                stepcheck(&["prove", "-", "--lang", language, "--method", method], source);
            assert_eq!(outcome.status, status, "{}", outcome.stdout);
            assert_eq!(outcome.stdout.contains("断言"), language == "zh", "{}", outcome.stdout);
        }
    }
}

#[test]
fn an_invariant_that_falls_short_is_shown_its_counter_state() {
    let arguments = ["prove", "-", "--method", "invariants", "--invariant", "twice >= i"];
    let said = stepcheck(&arguments, DOUBLING).stdout;
    assert!(said.contains("Exit fails") && said.contains("twice = "), "{said}");
}

#[test]
fn a_proof_about_two_pointer_parameters_says_that_they_are_apart() {
    let source = "void swap(int *p, int *q) {
      int old = *q; *p ^= *q; *q ^= *p; *p ^= *q; assert(*p == old);
    }";
    for command in ["prove", "bmc", "loops"] {
        let said = stepcheck(&[command, "-"], source).stdout;
        assert!(said.contains("That assumes `p` and `q` do not overlap."), "{said}");
    }
}
