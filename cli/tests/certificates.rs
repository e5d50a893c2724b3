//! `--certificate`: other solvers confirm the obligations of every kind of proof.

mod common;

use common::{scratch, stepcheck, tool};

/// Checks that the proof has these rules in it, and that Z3 refutes every obligation.
fn confirm(name: &str, arguments: &[&str], body: &str, rules: &[&str]) {
    let file = scratch(&format!("{name}.smt2"));
    _ = std::fs::remove_file(&file);
    stepcheck(&[arguments, &["-", "--certificate", &file]].concat(), body);
    let script = std::fs::read_to_string(&file).unwrap_or_else(|_| panic!("no proof of {body}"));
    for rule in rules {
        assert!(script.contains(&format!("; {rule}")), "no {rule} for {body}");
    }
    if let Some(z3) = tool("z3", &[&file]) {
        let expected = "unsat\n".repeat(script.matches("(check-sat)").count());
        assert_eq!(String::from_utf8_lossy(&z3.stdout), expected, "{body}");
    }
    if let Some(cvc5) = tool("cvc5", &["--parse-only", &file]) {
        assert!(cvc5.status.success(), "{}", String::from_utf8_lossy(&cvc5.stdout));
    }
}

#[test]
fn z3_confirms_proofs_of_termination() {
    for (body, rules) in [
        (
            "void f(int n, int step) { if (step > 0) while (n > 0) n -= step; }",
            &["Initiation", "Consecution", "Descent"][..],
        ),
        ("void f(int n) { while (n != 0) n /= 2; }", &["Descent"]),
        ("void f(int n) { while (n > 0) n = (n >> 1) & 0x3c; }", &["Descent"]),
        (
            "int f(int n) { return n > 0 ? f(n - 1) : 0; } int main() { return f(nondet_int()); }",
            &["Descent"],
        ),
        (
            "void f(unsigned char n) { if (n < 1 || n > 7) return; while (n != 1) n = n % 2 ? 3 * n + 1 : n / 2; }",
            &[],
        ),
    ] {
        confirm("termination", &["loops"], body, rules);
    }
}

#[test]
fn z3_confirms_recurrent_sets() {
    let body =
        "void f(int x) { int count = 1; while (x > 0 && count > 0) { x++; count += x % 3; } }";
    confirm("recurrence", &["loops", "--ints", "ideal"], body, &["Closure"]);
}

#[test]
fn z3_confirms_proofs_of_safety() {
    let by_induction = ["Initiation", "Consecution", "Safety"];
    for (body, rules) in [
        ("int i = 0; while (i < 1000000) i += 2; assert(i == 1000000);", &by_induction[..]),
        (
            "int a[5000]; for (int i = 0; i < 5000; i++) a[i] = 1; assert(a[nondet_uchar()] == 1);",
            &by_induction,
        ),
        (
            "int f(int n) { return n ? f(n - 1) + 1 : 0; } int main() { int n = nondet_ushort(); assert(f(n) == n); }",
            &by_induction,
        ),
        (
            "int a[300] = {0}, i = nondet_uchar(); a[i] = 1; for (int j = 0; j < 2; j++) assert(a[i + 1 + j] == 0);",
            &["Unwinding", "Safety"],
        ),
    ] {
        confirm("safety", &["bmc", "--unwind", "2", "--prove"], body, rules);
    }
}

#[test]
fn z3_confirms_the_proof_of_each_method() {
    let by_induction = &["Initiation", "Consecution", "Safety"][..];
    let counting = "int i = 0; while (i < 1000000) i++; assert(i == 1000000);";
    let clearing = "void f(int a[], int n, int at) { int i = 0;
        //@ loop invariant 0 <= i && \\forall int k; 0 <= k < i ==> a[k] == 0;
        while (i < n) a[i++] = 0;
        if (0 <= at && at < n) assert(a[at] == 0); }";
    for (method, body, rules) in [
        ("merging", "int x = nondet_uchar(); if (x > 9) x = 9; assert(x < 10);", &["Safety"][..]),
        ("intervals", counting, by_induction),
        ("predicates", counting, by_induction),
        (
            "induction",
            "int a = 1, b = 2; while (nondet_int()) { int c = a; a = b; b = c; assert(a); }",
            &[],
        ),
        ("invariants", clearing, by_induction),
        (
            "auto",
            "void f(int n) { int s = 0, i = 0; while (i < n) s += 2 * i++ + 1; assert(s == i * i); }",
            by_induction,
        ),
    ] {
        confirm(method, &["prove", "--ints", "ideal", "--method", method], body, rules);
    }
}

#[test]
fn there_is_no_certificate_without_a_proof() {
    let file = scratch("none.smt2");
    let bounded = "int i = 0; while (i < 1000) i++; assert(i == 1000);";
    stepcheck(&["bmc", "-", "--unwind", "2", "--certificate", &file], bounded);
    stepcheck(&["bmc", "-", "--certificate", &file], "assert(nondet_int());");
    assert!(!std::path::Path::new(&file).exists());
}
