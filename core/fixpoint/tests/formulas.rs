//! How formulas are read.

use stepcheck_fixpoint::formula::{Dialect, parse};
use stepcheck_protocol::fixpoint::FormulaError;

fn shown(text: &str) -> String {
    let formula = parse(text, Dialect::Temporal).unwrap();
    formula.show(formula.root())
}

#[test]
fn three_spellings_give_one_tree() {
    for text in ["<<X>> F win", "⟨⟨X⟩⟩◇win", "<X>F(win)", "<<X>><>win;", "《X》F（win）"]
    {
        assert_eq!(shown(text), "⟨⟨X⟩⟩F win");
    }
}

#[test]
fn grouping() {
    for (text, expected) in [
        ("a or b and !c -> d -> e", "(a ∨ (b ∧ ¬c)) → (d → e)"),
        ("AG p and q", "AG p ∧ q"),
        ("A(p and q U r)", "A((p ∧ q) U r)"),
        ("<<X, O>> !over U X.win", "⟨⟨X, O⟩⟩(¬over U X.win)"),
        ("AGEF black(b2)", "AG EF black(b2)"),
        ("<<>> X margin >= -2.5", "⟨⟨⟩⟩X margin ≥ -2.5"),
        ("GF p", "A G F p"),
        ("K(a, F p)", "K(a, AF p)"),
        ("LTL p and !q U r", "A (p ∧ ¬(q U r))"),
        ("CTL* E(F p and q)", "E F (p ∧ q)"),
        ("CTL* A(X p or q -> r)", "A (X (p ∨ q) → r)"),
    ] {
        assert_eq!(shown(text), expected);
    }
}

#[test]
fn errors_point_at_their_cause() {
    for (text, place, expected) in [
        ("p and", "", FormulaError::Unfinished),
        ("(p or q", "q", FormulaError::Missing { expected: ")".into() }),
        ("p q", "q", FormulaError::ExpectedOperator { found: "q".into() }),
        ("p ? q", "?", FormulaError::StrayCharacter { found: "?".into() }),
        ("<<X>> F G p", "<<X>> F G p", FormulaError::CoalitionNeedsTense),
    ] {
        let error = parse(text, Dialect::Temporal).unwrap_err();
        assert_eq!((error.span.unwrap().text(text), error.fact), (place, expected));
    }
}

#[test]
fn depth_is_refused_and_length_is_not() {
    for deep in [
        "(".repeat(100_000),
        "!".repeat(100_000),
        "F".repeat(100_000) + " p",
        format!("LTL {}p", "p U ".repeat(5_000)),
    ] {
        assert!(matches!(
            parse(&deep, Dialect::Temporal).unwrap_err().fact,
            FormulaError::TooDeep { .. }
        ));
    }
    assert_eq!(
        parse(&("p and ".repeat(20_000) + "p"), Dialect::Temporal).unwrap().nodes.len(),
        20_002
    );
}

#[test]
fn a_long_arrow_is_no_comment() {
    for dialect in [Dialect::Temporal, Dialect::Boolean] {
        let read = |text| parse(text, dialect).map(|formula| formula.show(formula.root())).ok();
        for (text, expected) in [
            ("p --> q", Some("p → q")),
            ("p-->q -- why", Some("p → q")),
            ("p <--> q", Some("p ↔ q")),
            ("p ---> q", None),
            ("p -- > q", None),
        ] {
            assert_eq!(read(text).as_deref(), expected, "{text}");
        }
    }
}
