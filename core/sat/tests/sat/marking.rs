use crate::request;
use stepcheck_protocol::sat::Mistake;
use stepcheck_sat::{mark_learnt_clause, mark_model, read};

#[test]
fn any_model_is_right_however_it_is_written() {
    let formula = read("(a ^ b) & (b -> c)").unwrap();
    for answer in
        ["a", "a, c", "b c", "¬a ∧ b ∧ c", "a = 0, b = true，c := 1", "not b, a", "a, t1 = 0"]
    {
        assert_eq!(mark_model(&formula, answer), Ok(()), "{answer}");
    }
    assert_eq!(mark_model(&formula, "b, t1, t2, t3"), Err(Mistake::FormulaFalse));
    assert_eq!(mark_model(&formula, "a, !a"), Err(Mistake::BothValues { name: "a".into() }));
    assert_eq!(mark_model(&formula, "a, z"), Err(Mistake::UnknownVariable { name: "z".into() }));

    let dimacs = read("1 2 0\n-1 -2 0").unwrap();
    assert_eq!(mark_model(&dimacs, "v -1 2 0"), Ok(()));
    let broken = Mistake::ClauseFalse { name: "c2".into(), clause: "¬x1 ∨ ¬x2".into() };
    assert_eq!(mark_model(&dimacs, "x1 x2"), Err(broken));
}

/// `z` holds at level 0. `p` forces `q`; `r` forces `s`, then `t` and `u`, and the last clause fails.
#[test]
fn a_learnt_clause_must_be_that_of_the_first_uip() {
    let request = request("z\n!p | q\n!r | s\n!q | !s | t\n!z | !s | u\n!t | !u");
    let problem = read(&request.source).unwrap();
    let mark = |answer| mark_learnt_clause(&problem, &request, 1, answer);
    assert_eq!((mark("!s | !q | !z"), mark("{¬q, ¬s}")), (Ok(()), Ok(())));
    assert_eq!(
        (mark("!q & !s"), mark("q = 0, s = 0")),
        (Err(Mistake::NotAClause), Err(Mistake::NotAClause))
    );
    assert_eq!(mark("!(q | s)"), Err(Mistake::UnknownVariable { name: "¬(".into() }));
    assert_eq!(mark("q | s"), Err(Mistake::NotFalse { literal: "q".into() }));
    assert_eq!(mark("!t | !s"), Err(Mistake::SeveralAtLevel { count: 2, level: 2 }));
    assert_eq!(mark("!q | !r"), Err(Mistake::NotFirstUip));
    assert_eq!(
        (mark("!s"), mark("!s | !p")),
        (Err(Mistake::OtherLiterals), Err(Mistake::OtherLiterals))
    );
    assert_eq!(
        mark_learnt_clause(&problem, &request, 2, "!s"),
        Err(Mistake::NoSuchConflict { conflicts: 1 })
    );
}
