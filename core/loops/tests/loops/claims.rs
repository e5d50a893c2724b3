use crate::request;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{Answer, Claim, ClaimKind, Judgement, Query};
use stepcheck_protocol::{Deadline, Engine, IntModel};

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
