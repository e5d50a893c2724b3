use crate::request;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{Answer, Claim, ClaimKind, Judgement, Query};
use stepcheck_protocol::{Deadline, Engine, IntModel, Watch};

fn judge(source: &str, kind: ClaimKind, text: &str) -> Judgement {
    answer(source, Claim { kind, text: text.into(), ints: IntModel::Ideal, focus: 0 })
}

fn answer(source: &str, claim: Claim) -> Judgement {
    match LoopsEngine::start(&request(source))
        .unwrap()
        .answer(&Query::Check(claim), &Deadline::never())
    {
        Answer::Check(judgement) => judgement,
        answer => panic!("{answer:?}"),
    }
}

#[test]
fn a_ranking_function_is_proved_or_refuted() {
    let rank =
        |text| judge("void f(int i, int n) { while (i < n) i += 2; }", ClaimKind::Ranking, text);
    assert_eq!(rank("n - i"), Judgement::Ranks);
    assert_eq!(rank("max(n - i, 0) * 3"), Judgement::Ranks);
    assert!(matches!(rank("i"), Judgement::DoesNotFall { .. }));
    assert!(matches!(rank("-i"), Judgement::Negative { .. }));
    assert_eq!(
        rank("n - j"),
        Judgement::UnknownName { name: "j".into(), known: vec!["i".into(), "n".into()] }
    );
    assert!(matches!(rank("n - "), Judgement::Syntax { .. }));
    assert!(matches!(rank(&"(".repeat(5000)), Judgement::Syntax { .. }));
}

#[test]
fn a_claim_may_use_the_programs_macros() {
    let source = "#define N (40 + 2)\n#define LEFT(k) (N - (k))\nvoid f(int i) { while (i < N) i++; } // end";
    for text in ["N - i", "LEFT(i)", "max(LEFT(i), 0)", "INT_MAX - i"] {
        assert_eq!(judge(source, ClaimKind::Ranking, text), Judgement::Ranks, "{text}");
    }
    assert!(!judge(source, ClaimKind::Ranking, "N + i").is_proof());
}

#[test]
fn a_ranking_function_may_rest_on_invariants_and_span_inner_loops() {
    let source = "void f(int n, int step) { if (step < 1) return; for (int i = 0; i < n; i += step) for (int j = 0; j < i; j++); }";
    assert_eq!(judge(source, ClaimKind::Ranking, "n - i"), Judgement::Ranks);
    assert!(!judge(source, ClaimKind::Ranking, "n").is_proof());
    let source =
        "void f(int x, int y) { while (x > 0) if (y > 0) y--; else { x--; y = nondet_int(); } }";
    assert_eq!(judge(source, ClaimKind::Ranking, "(x, y)"), Judgement::Ranks);
    assert!(!judge(source, ClaimKind::Ranking, "y, x").is_proof());
}

#[test]
fn a_recurrent_set_must_be_closed_and_reached() {
    let set = |text| {
        judge(
            "void f(int x) { if (x > 50) return; while (x != 0) x -= 2; }",
            ClaimKind::RecurrentSet,
            text,
        )
    };
    assert!(matches!(set("x % 2 != 0"), Judgement::Recurs { .. }));
    assert!(matches!(set("x < 0"), Judgement::Recurs { .. }));
    assert!(matches!(set("x > 0"), Judgement::LeavesSet { .. }));
    assert_eq!(set("x <= 0"), Judgement::LeavesLoop { state: "x = 0".into() });
    assert_eq!(set("x != x"), Judgement::NotReached);
}

#[test]
fn a_recurrent_set_is_carried_through_an_inner_loop() {
    let source = "void f(int x) { while (x != 0) { for (int j = 0; j < 2; j++) x--; } }";
    let set = |text| judge(source, ClaimKind::RecurrentSet, text);
    assert!(matches!(set("x % 2 != 0"), Judgement::Recurs { .. }));
    assert_eq!(set("x == 5"), Judgement::LeavesSet { state: "x = 5".into(), next: "x = 3".into() });
}

#[test]
fn a_recurrent_set_may_lie_beyond_a_long_loop() {
    let source =
        "int main(void) { int x = 0; for (int i = 0; i < 300; i++) x += 2; while (x > 0) x++; }";
    let claim = Claim {
        kind: ClaimKind::RecurrentSet,
        text: "x > 0".into(),
        ints: IntModel::Ideal,
        focus: 1,
    };
    assert_eq!(answer(source, claim), Judgement::Recurs { state: "x = 600".into() });
}

#[test]
fn the_last_round_need_not_descend() {
    let source = "void f(int i) { while (i > 0) if (i == 2147483647) i++; else i--; }";
    let rank = |source, ints| {
        answer(source, Claim { kind: ClaimKind::Ranking, text: "i".into(), ints, focus: 0 })
    };
    assert!(!rank(source, IntModel::Ideal).is_proof());
    let source = "void f(int i) { while (i > 0 && i < 100) if (i == 7) i = 100; else i--; }";
    assert_eq!(rank(source, IntModel::Ideal), Judgement::Ranks);
}

#[test]
fn a_claim_may_speak_of_elements_members_and_pointers() {
    let declarations = ["int a[4]", "int a[400]", "int *a = malloc(40)", "short a[3]"];
    for (declaration, ints) in declarations
        .into_iter()
        .flat_map(|each| [(each, IntModel::Ideal), (each, IntModel::Machine)])
    {
        let source = format!(
            "#include <stdlib.h>\nvoid f(int i) {{ {declaration}; if (i < 0 || i > 2) return; a[i] = nondet_short(); while (a[i] > 0) a[i]--; }}"
        );
        let rank = |text: &str| {
            answer(&source, Claim { kind: ClaimKind::Ranking, text: text.into(), ints, focus: 0 })
        };
        assert_eq!(
            (rank("a[i]"), rank("*(a + i) + 1")),
            (Judgement::Ranks, Judgement::Ranks),
            "{source} {ints}"
        );
        assert!(
            matches!(rank("-a[i]"), Judgement::DoesNotFall { state, .. } if state.starts_with("a[i] = ")),
            "{source} {ints}"
        );
        assert!(!rank("a[1]").is_proof(), "{source} {ints}");
    }
    let ranked = [
        (
            "struct s { int v[2][30], n; } g; void f(int i) { g.n = i; while (g.n > g.v[1][7]) g.n--; }",
            "g.n - g.v[1][7]",
        ),
        (
            "struct s { int n; }; void f(int i) { struct s x = {i}, *p = &x; while (p->n > 0) p->n--; }",
            "p->n",
        ),
        (
            "void f(void) { int a[50], *end = a + 50; for (int *p = a; p < end; p++) *p = 0; }",
            "end - p",
        ),
        ("void f(int n) { int m = n, i = 0; while (i < m && i < n) i++; }", "m + n - i - i"),
        ("void f(char c) { while (c < 'z') c++; }", "'z' - c + 0x10u"),
    ];
    for (source, text) in ranked {
        assert_eq!(judge(source, ClaimKind::Ranking, text), Judgement::Ranks, "{source}");
    }
    let source =
        r#"int main() { char s[40] = "ab"; int i = 0; while (s[i]) if (s[i] != 'b') i++; }"#;
    assert!(judge(source, ClaimKind::RecurrentSet, "i == 1 && s[i] == 'b'").is_proof());
    assert!(!judge(source, ClaimKind::RecurrentSet, "i == 0 && s[i] != '\\0'").is_proof());
}

#[test]
fn what_is_no_whole_number_is_refused_by_name() {
    let rank = |text| {
        judge("void f(double x) { int a[3]; while (x > 0) x -= a[0]; }", ClaimKind::Ranking, text)
    };
    for text in ["x", "a", "x + 1"] {
        assert_eq!(rank(text), Judgement::NotAnInteger { text: text.into() });
    }
    assert!(
        matches!(rank("b[0]"), Judgement::UnknownName { name, known } if name == "b" && known == ["x", "a"])
    );
}

#[test]
fn the_pages_proof_hides_nothing_that_its_slice_left_out() {
    let source = "int count, log[30]; void f(int x) { while (x > 0) { count++; log[20]++; } }";
    let mut engine = LoopsEngine::start(&request(source)).unwrap();
    engine.finish(&mut Watch::silent(Deadline::never()));
    for (text, is_proof) in
        [("x > 0", true), ("x > 0 && count == 0", false), ("x > 0 && log[20] == 0", false)]
    {
        let claim = Claim {
            kind: ClaimKind::RecurrentSet,
            text: text.into(),
            ints: IntModel::Ideal,
            focus: 0,
        };
        let answer = engine.answer(&Query::Check(claim), &Deadline::never());
        assert!(
            matches!(answer, Answer::Check(judgement) if judgement.is_proof() == is_proof),
            "{text}"
        );
    }
}
