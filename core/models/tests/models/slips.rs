//! A slip is blamed on itself, and its fix gives back the model.

use crate::{check, request};
use stepcheck_models::ModelsEngine;
use stepcheck_protocol::Engine;
use stepcheck_protocol::models::{Refusal, Request};

const MODEL: &str = "Agent Environment
Obsvars:
on : boolean;
end Obsvars
Actions = {wait};
Protocol:
Other : {wait};
end Protocol
Evolution:
on = true if on = false;
end Evolution
end Agent
Agent P
Vars:
x : 0..2;
end Vars
Actions = {a};
Protocol:
x < 2 : {a};
end Protocol
Evolution:
x = x + 1 if x < 2;
end Evolution
end Agent
Evaluation
zero if P.x = 0;
end Evaluation
InitStates
P.x = 0;
end InitStates
Groups
g = {P};
end Groups
Fairness
zero;
end Fairness
Formulae
zero -> EX zero;
<g>X zero;
(zero or
!zero);
end Formulae";

/// Replaces `right` by `wrong` at each place in turn.
fn assert_mended(right: &str, wrong: &str, is_expected: fn(&Refusal) -> bool) {
    assert!(MODEL.contains(right));
    for (at, _) in MODEL.match_indices(right) {
        let mut source = [&MODEL[..at], wrong, &MODEL[at + right.len()..]].concat();
        let refusal = ModelsEngine::start(&request(&source)).err().expect(&source);
        assert!(is_expected(&refusal.fact), "{refusal:?} for {wrong:?} at {at}");
        for fix in &refusal.fixes {
            source.replace_range(fix.span.range(), &fix.replacement);
        }
        assert_eq!(source, MODEL, "{refusal:?}");
    }
}

#[test]
fn a_misspelt_keyword() {
    for (right, wrong) in [
        ("Agent", "Agnet"),
        ("Groups", "Group"),
        ("Vars", "Var"),
        ("Obsvars", "ObsVars"),
        ("Actions", "Action"),
        ("Protocol", "Protocal"),
        ("Evolution", "evolution"),
        ("InitStates", "InitState"),
        ("Formulae\n", "Formulas\n"),
        ("Environment", "Enviroment"),
        ("end ", "End "),
        ("end ", "ned "),
        ("end Protocol", "endProtocol"),
    ] {
        assert_mended(right, wrong, |refusal| matches!(refusal, Refusal::Misspelt { .. }));
    }
}

#[test]
fn a_missing_end() {
    for end in MODEL.lines().filter(|line| line.starts_with("end ") && *line != "end Formulae") {
        assert_mended(&format!("\n{end}"), "", |refusal| {
            matches!(refusal, Refusal::MissingEnd { .. })
        });
    }
    assert_mended("end Protocol", "end", |refusal| matches!(refusal, Refusal::Expected { .. }));
}

#[test]
fn a_missing_semicolon() {
    assert_mended(";", "", |refusal| *refusal == Refusal::MissingSemicolon);
}

#[test]
fn an_arrow_that_starts_a_comment() {
    assert_mended("->", "-->", |refusal| *refusal == Refusal::ArrowIsComment);
}

#[test]
fn no_other_formula_is_watched_in_place_of_a_refused_one() {
    let report = check(&Request { formula: "AG zeor".into(), watched: 3, ..request(MODEL) });
    assert!(report.outline.formula_error.is_some());
    assert_eq!(report.verdicts.get(report.outline.watched as usize), None);
}
