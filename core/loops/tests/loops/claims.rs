use crate::request;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{Answer, Claim, ClaimKind, Judgement, Query};
use stepcheck_protocol::{Deadline, Engine, IntModel};

fn judge(source: &str, kind: ClaimKind, text: &str) -> Judgement {
    let claim = Claim { kind, text: text.into(), ints: IntModel::Ideal, focus: 0 };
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
