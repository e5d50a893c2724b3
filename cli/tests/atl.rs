//! `stepcheck atl`.

mod common;

use common::stepcheck;
use serde_json::json;
use stepcheck_protocol::fixpoint::{FormulaError, Reading, Stop};
use stepcheck_protocol::{bdds, models};
use stepcheck_words::{Language, Words};

const LAMP: &str = "Agent Lamp
  Vars: on : boolean; end Vars
  Actions = {flip, wait};
  Protocol: Other : {flip, wait}; end Protocol
  Evolution: on = ~on if Action = flip; end Evolution
end Agent
Evaluation lit if Lamp.on = true; end Evaluation
InitStates Lamp.on = false; end InitStates
Formulae
  <Lamp>F lit;
end Formulae
";

#[test]
fn the_status_follows_the_verdicts() {
    let outcome = stepcheck(&["atl", "-", "--json"], LAMP);
    assert_eq!((outcome.status, &outcome.json()["states"]), (0, &json!("2")));
    assert_eq!(outcome.json()["formulas"][0]["holds"], true);

    let outcome = stepcheck(&["atl", "-", "--json", "--formula", "AF lit"], LAMP);
    assert_eq!((outcome.status, &outcome.json()["formulas"][1]["holds"]), (1, &json!(false)));

    let outcome = stepcheck(&["atl", "-", "--json", "--timeout", "0"], LAMP);
    assert_eq!((outcome.status, &outcome.json()["formulas"][0]["holds"]), (3, &json!(null)));
}

#[test]
fn a_counterexample_is_shown_as_a_loop() {
    let outcome = stepcheck(&["atl", "-", "--explain", "--formula", "AF lit"], LAMP);
    let expected = "  2. false: AF lit
     A counterexample:
       0  on = false
       1  [Lamp: wait]  nothing changes
     This is state 0 again, and so on for ever.
";
    assert!(outcome.stdout.ends_with(expected), "{}", outcome.stdout);
}

#[test]
fn a_refusal_names_its_line_and_the_nearest_name() {
    let outcome = stepcheck(&["atl", "-", "--json"], LAMP.replace("F lit", "F lid"));
    let error = &outcome.json()["error"];
    assert_eq!((outcome.status, &error["line"]), (2, &json!(10)));
    assert!(error["message"].as_str().unwrap().contains("The nearest are: lit"), "{error}");
    assert_eq!(stepcheck(&["atl", "-", "--formula", "AF ("], LAMP).status, 2);
    assert!(stepcheck(&["atl", "-", "--order", "Lamp.off"], LAMP).stderr.contains("Lamp.off"));
}

#[test]
fn every_fact_is_worded() {
    for words in [Language::English, Language::Chinese].map(Words::embedded) {
        let missing = [
            words.missing::<models::Refusal>(),
            words.missing::<models::Hazard>(),
            words.missing::<models::Caveat>(),
            words.missing::<bdds::Refusal>(),
            words.missing::<bdds::Caption>(),
            words.missing::<FormulaError>(),
            words.missing::<Reading>(),
            words.missing::<Stop>(),
        ];
        // These wrap a formula's error, and are worded as that.
        assert_eq!(
            missing.concat(),
            ["models-error-formula", "bdds-error-first", "bdds-error-second"]
        );
    }
}
