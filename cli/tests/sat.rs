mod common;

use common::stepcheck;
use serde_json::json;
use stepcheck_protocol::link::{self, Scene};
use stepcheck_protocol::sat::{Doubt, Method, Mistake, Refusal, Rule, Sat};
use stepcheck_words::{Language, Words};

#[test]
fn it_prints_the_usual_lines() {
    let answer = |text: &str| {
        let outcome = stepcheck(&["sat", "-"], text);
        let lines = outcome.stdout.lines().filter(|line| !line.starts_with("c A textbook"));
        (outcome.status, Vec::from_iter(lines).join("\n"))
    };
    assert_eq!(answer("p cnf 2 2\n1 2 0\n-1 0\n%\n0\n"), (0, "s SATISFIABLE\nv -1 2 0".into()));
    assert_eq!(answer("!(q -> p)"), (0, "c var 1 p\nc var 2 q\ns SATISFIABLE\nv -1 2 0".into()));
    assert_eq!(answer("pigeons 3 2"), (1, "s UNSATISFIABLE".into()));
}

#[test]
fn json_has_the_model_or_the_core() {
    let answer = stepcheck(&["sat", "-", "--json", "--decisions", "-p"], "p | q").json();
    assert_eq!(
        (&answer["verdict"], &answer["model"]),
        (&json!("sat"), &json!({ "p": false, "q": true }))
    );
    let answer = stepcheck(&["sat", "-", "--json", "--method", "dpll"], "p | q\nr\n!p\n!q").json();
    assert_eq!((&answer["verdict"], &answer["core"]), (&json!("unsat"), &json!([1, 3, 4])));
}

#[test]
fn a_malformed_file_is_refused_by_line() {
    let outcome = stepcheck(&["sat", "-", "--json"], "p cnf 2 2\n1 2 0\n1 two 0\n");
    assert_eq!((outcome.status, &outcome.json()["error"]["line"]), (2, &json!(3)));
}

#[test]
fn a_search_that_is_stopped_is_unknown() {
    let outcome = stepcheck(&["sat", "-", "--json", "--timeout", "0.2"], "pigeons 12 11");
    assert_eq!((outcome.status, &outcome.json()["verdict"]), (3, &json!("unknown")));
}

#[test]
fn a_link_keeps_the_switches() {
    let printed = stepcheck(&["link", "sat", "-", "--method", "dpll", "--activity"], "p").stdout;
    let settings = link::unpack::<Scene>(&printed).unwrap().request::<Sat>().unwrap().settings;
    assert!(settings.method == Method::Dpll && settings.activity && !settings.restarts);
}

#[test]
fn every_fact_is_worded() {
    for words in [Language::English, Language::Chinese].map(Words::embedded) {
        let missing = [
            words.missing::<Refusal>(),
            words.missing::<Rule>(),
            words.missing::<Doubt>(),
            words.missing::<Mistake>(),
        ];
        // It wraps a formula's error, and is worded as that.
        assert_eq!(missing.concat(), ["sat-error-formula"]);
    }
}
