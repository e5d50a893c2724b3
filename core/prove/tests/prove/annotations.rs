//! The user's own invariants and predicates, typed or written as comments.

use crate::{report, request};
use stepcheck_protocol::c::Error;
use stepcheck_protocol::proofs::{Method, Obstacle, Request, Verdict};
use stepcheck_protocol::{Engine, IntModel};
use stepcheck_prove::ProofsEngine;

const COUNTING: &str = "//@ requires n >= 0;
void f(int n) {
  int left = n, step = 1, done = 0;
  while (left > 0) { left -= step; done += step; }
  //@ assert done == n;
}";

fn obstacle(request: Request) -> Option<Obstacle> {
    match report(&Request { ints: Some(IntModel::Ideal), ..request }).ideal {
        Verdict::Holds(_) => None,
        Verdict::Unknown(obstacle) => Some(obstacle),
        Verdict::Fails(run) => panic!("{run:?}"),
    }
}

fn typed(source: &str, invariant: &str) -> Option<Obstacle> {
    obstacle(Request { invariants: vec![invariant.into()], ..request(source, Method::Invariants) })
}

#[test]
fn each_way_for_an_invariant_to_fall_short_is_told_apart() {
    use Obstacle::*;
    for (invariant, expected) in [
        ("step == 1 && left + done == n && left >= 0", None),
        ("step == 1; 0 ≤ left ∧ left == n - done", None),
        ("step == 1 && left + done == n", Some(TooWeak)),
        ("", Some(TooWeak)),
        // That the loop leaves `step` alone is not added.
        ("left + done == n && left >= 0", Some(TrueButNotInductive)),
        ("done < 3", Some(FalseOnARun)),
        ("left > 0", Some(FalseOnARun)),
        ("\\false", Some(FalseOnARun)),
        ("left = 0", Some(Unreadable)),
        ("missing > 0", Some(Unreadable)),
        ("left >", Some(Unreadable)),
    ] {
        assert_eq!(typed(COUNTING, invariant), expected, "{invariant}");
    }
}

#[test]
fn comments_and_typed_clauses_count_together() {
    let source = COUNTING.replace("  while", "  //@ loop invariant step == 1;\n  while");
    assert_eq!(typed(&source, "left + done == n && 0 <= left <= n"), None);
}

#[test]
fn an_invariant_may_speak_of_a_range_of_an_array() {
    let source = "/*@ requires n > 0;
        ensures \\forall int k; 0 <= k < n ==> a[k] == 0; */
    void clear(int a[], int n) { for (int i = 0; i < n; i++) a[i] = 0; }";
    let upto = |end| format!("0 <= i && \\forall int k; 0 <= k < {end} ==> a[k] == 0");
    assert_eq!(typed(source, &upto("i")), None);
    assert_eq!(typed(source, &upto("i + 1")), Some(Obstacle::FalseOnARun));
    assert_eq!(typed(source, &upto("i - 1")), Some(Obstacle::TrueButNotInductive));
    assert_eq!(typed(source, "0 <= i"), Some(Obstacle::TooWeak));
}

#[test]
fn without_refinement_only_the_users_predicates_count() {
    let with = |predicates: &[&str]| {
        let predicates = predicates.iter().map(|&text| text.into()).collect();
        obstacle(Request { predicates, refine: false, ..request(COUNTING, Method::Predicates) })
    };
    assert_eq!(with(&["left + done == n", "left >= 0", "step == 1", "done == n"]), None);
    assert_eq!(with(&["left >= 0", "step == 1", "done == n"]), Some(Obstacle::Spurious));
}

#[test]
fn a_typed_predicate_is_kept_after_the_last_use_of_its_variable() {
    let source = "void f(int n) { int i = 0, s = 0; assume(n >= 0);
        while (i < n) { i++; s += 2; } assert(s == 2 * n); }";
    let predicates = ["s == 2 * i", "i <= n", "i < n", "n >= 0"].map(String::from).into();
    let request = Request { predicates, refine: false, ..request(source, Method::Predicates) };
    assert_eq!(obstacle(request), None);
}

#[test]
fn the_invariant_is_not_blamed_for_the_program_or_for_the_next_loop() {
    let wrong = "int main() { int i = 0; //@ loop invariant i <= 10;\n while (i < 10) i++; assert(i == 11); }";
    assert_eq!(report(&request(wrong, Method::Invariants)).ideal.word(), "fails");
    let two =
        "int main() { int i = 0, j = 0; while (i < 5) i++; while (j < i) j++; assert(j == 5); }";
    let invariants = ["j == 0", "i == 5 && j <= 5"].map(String::from).into();
    let request = Request { invariants, ..request(two, Method::Invariants) };
    assert_eq!(obstacle(request), Some(Obstacle::TooWeakForNext));
}

#[test]
fn an_invariant_about_every_other_element_is_used_at_a_constant_index() {
    let source =
        "int main() { int a[8], i = 0; while (i < 4) a[2 * i++ + 1] = 1; assert(a[5] == 1); }";
    let invariant = "0 <= i <= 4 && \\forall int k; 0 <= k < i ==> a[2 * k + 1] == 1";
    assert_eq!(typed(source, invariant), None);
}

#[test]
fn a_precondition_about_all_elements_is_used_at_an_index_that_only_an_invariant_reads() {
    let sorted = "\\forall int k; 0 <= k < n - 1 ==> a[k] <= a[k + 1]";
    let source = format!(
        "//@ requires n > 0 && {sorted}; ensures a[0] <= a[n - 1];
        void f(int a[], int n) {{ for (int i = 0; i < n - 1; i++); }}"
    );
    assert_eq!(typed(&source, &format!("0 <= i < n && a[0] <= a[i] && {sorted}")), None);
}

#[test]
fn invariants_that_differ_from_call_to_call_name_their_calls() {
    let source =
        "int count(int n) { int i = 0; //@ loop invariant i <= n;\n while (i < n) i++; return i; }
        int main() { assert(count(3) == 3); assert(count(4) == 4); }";
    let Verdict::Holds(proof) = report(&request(source, Method::Invariants)).ideal else {
        panic!()
    };
    let shown = proof.loops.iter().map(|it| (it.calls[0].text(source), &*it.invariants[0]));
    assert_eq!(Vec::from_iter(shown), [("count(3)", "i <= 3"), ("count(4)", "i <= 4")]);
}

#[test]
fn intervals_follow_unsigned_numbers_and_negative_shifts() {
    let source = "int main() { unsigned char c = 200; unsigned u = 3000000000u; int x = -7;
        assert(c == 200); assert(u > 2500000000u); assert(x >> 1 == -4); }";
    let report = report(&request(source, Method::Data));
    assert_eq!([report.ideal.word(), report.machine.word()], ["holds"; 2]);
}

#[test]
fn an_annotation_that_would_be_misread_is_refused() {
    let refusal = |source: &str| {
        ProofsEngine::start(&request(source, Method::Auto)).err().map(|error| error.fact)
    };
    for source in [
        "void f(int x) { //@ loop invariant x > 0;\n x++; }",
        "void f(int x) { if (x) //@ assert x > 0;\n x++; }",
        "//@ requires x > 0;\nvoid f(int x);",
    ] {
        assert!(matches!(refusal(source), Some(Error::MisplacedAnnotation { .. })), "{source}");
    }
    for slip in ["asert x > 0;", "assert x != 'a;"] {
        assert!(refusal(&format!("void f(int x) {{ //@ {slip}\n }}")).is_some(), "{slip}");
    }
    let pasted = "void f(int x) { //@\u{a0}assert x\u{3000}> 0;\n }";
    assert_eq!(report(&request(pasted, Method::Auto)).ideal.word(), "fails");
    let ghost = refusal("void f(int x) { //@ ghost int y = x;\n }");
    assert!(matches!(ghost, Some(Error::NotModelled { .. })), "{ghost:?}");
    let old = refusal(
        "//@ ensures \\forall int k; 0 <= k < 2 ==> a[k] == \\old(a[k]);\nvoid f(int *a) {}",
    );
    assert_eq!(old, Some(Error::NotModelled { name: "\\old(a[k])".into() }));
    assert_eq!(refusal("//@{\nvoid f(int x) { /*@author me */ assert(x == x); }"), None);
}

#[test]
fn an_annotation_may_not_change_the_run() {
    let refusal = |claim| {
        let source = format!(
            "int seen, a[2]; int twice(int n) {{ n *= 2; return n; }} int note(void) {{ return seen = 1; }}
            void f(int x, char *s) {{ //@ assert {claim};\n }}"
        );
        ProofsEngine::start(&request(&source, Method::Auto)).err().map(|error| error.fact)
    };
    for claim in ["x = 3", "x++ > 0", "a[0] += 1", "x > 0 || note()", "getchar() > 0"] {
        assert_eq!(refusal(claim), Some(Error::AnnotationWithEffect), "{claim}");
    }
    assert_eq!(refusal("twice(x) >= abs(x) || strlen(s) > 0"), None);
}

#[test]
fn a_fault_in_an_annotation_does_not_hide_a_failure() {
    for claim in ["1 / zero == 7", "\\forall int k; 0 <= k < 5 ==> a[k] == 0"] {
        let source = format!("int main() {{ int zero = 0, a[3] = {{0}}; //@ assert {claim};\n }}");
        assert_eq!(report(&request(&source, Method::Auto)).ideal.word(), "fails", "{claim}");
    }
}

#[test]
fn a_postcondition_means_what_was_passed_however_a_parameter_changes() {
    for change in ["x++", "++x", "x += 1", "(x) = x + 1", "*&x += 1"] {
        let word = |claim| {
            let source = format!("//@ ensures {claim};\nint f(int x) {{ {change}; return x; }}");
            report(&request(&source, Method::Auto)).ideal.word()
        };
        assert_eq!(word("\\result == \\old(x) + 1"), "holds", "{change}");
        assert_eq!(word("\\result == x"), "fails", "{change}");
    }
}

#[test]
fn only_an_assertion_that_no_run_gets_to_is_called_unreached() {
    let unreached = |needs| {
        let source = format!("//@ requires {needs};\nvoid f(int x) {{ assert(x > 0); }}");
        report(&request(&source, Method::Auto)).unreached.len()
    };
    assert_eq!([unreached("x * 3 == 123456"), unreached("x > 0 && x < 0")], [0, 1]);
}
