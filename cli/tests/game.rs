mod common;

use common::stepcheck;
use serde_json::json;
use stepcheck_board::{Illegal, SetupError, Symmetry};
use stepcheck_protocol::games::Games;
use stepcheck_protocol::link::{LinkError, Scene, unpack};
use stepcheck_words::{Language, Words};

fn game(arguments: &str, stdin: &str) -> common::Outcome {
    stepcheck(&arguments.split(' ').collect::<Vec<_>>(), stdin)
}

#[test]
fn both_engines_count_go() {
    for engine in ["bdd", "explicit"] {
        let outcome =
            game(&format!("game go --size 3x3 --komi 9.5 --engine {engine} --count --json"), "");
        let found = ["result", "states", "classes", "legal_boards"]
            .map(|field| outcome.json()[field].clone());
        assert_eq!(
            (outcome.status, json!(found)),
            (0, json!(["second", "73755", "10437", "12675"]))
        );
    }
}

#[test]
fn the_exit_status_tells_a_false_formula_from_a_refusal_and_from_unknown() {
    assert_eq!(game("game mnk", "").status, 0);
    assert_eq!(game("game mnk --formula <<O>>F(win)", "").status, 1);
    let refused = game("game mnk --position XX./.../... --json", "");
    assert_eq!(refused.status, 2);
    assert!(refused.json()["error"]["message"].as_str().unwrap().contains("X has 2 and O has 0"));
    let late = game("game go --size 9x9 --timeout 0 --count --json", "");
    assert_eq!(
        (late.status, &late.json()["result"], &late.json()["states"]),
        (3, &json!("unknown"), &json!(null))
    );
}

#[test]
fn an_sgf_record_is_explained_in_chinese() {
    let text = game("game go --sgf - --explain --lang zh", "(;SZ[3]KM[0.5];B[bb])").stdout;
    assert!(
        text.starts_with("...\n.X.\n...\n黑方有必胜策略") && text.contains("净胜 9 点"),
        "{text}"
    );
}

#[test]
fn a_link_holds_the_request() {
    let link =
        game("link game go --size 4x2 --komi -1.5 --base https://example.org/a/#old", "").stdout;
    assert!(link.starts_with("https://example.org/a/#v1."));
    let setup = unpack::<Scene>(&link).unwrap().request::<Games>().unwrap().setup;
    assert_eq!((setup.width, setup.height, setup.komi), (4, 2, -1.5));
}

#[test]
fn every_fact_is_worded() {
    let words = Words::embedded(Language::English);
    let missing = [
        words.missing::<SetupError>(),
        words.missing::<Illegal>(),
        words.missing::<Symmetry>(),
        words.missing::<LinkError>(),
    ];
    assert_eq!(missing.concat(), [""; 0]);
}

#[test]
fn a_liberty_outside_the_region_is_named_as_the_reason() {
    let fight = |region: &str| {
        game(
            &format!("game go --size 4x3 --position ..OX/OOOX/XXX. --target a2 --region {region}"),
            "",
        )
    };
    assert!(fight("a3,b3").stdout.contains("Black to play kills"));
    let said = fight("a3").stdout;
    assert!(said.contains("a liberty outside the region") && !said.contains("alive"), "{said}");
}

#[test]
fn a_problem_is_answered_and_saved_with_its_solution() {
    let book = "(;SZ[3])(;AW[ab:db][da]AB[ac:ec][ea:eb]C[Black to play.];B[aa]C[Correct])";
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("solved.sgf").display().to_string();
    let text = stepcheck(&["game", "go", "--sgf", "-", "--number", "2", "--save", &saved], book);
    for sentence in [
        "White’s group at `d18` was chosen",
        "Black to play kills",
        "The only right move is `b19`",
        "a19 b19: White lives",
        "The file calls `a19` right",
    ] {
        assert!(text.stdout.contains(sentence), "{}", text.stdout);
    }
    let again = stepcheck(&["game", "go", "--sgf", &saved, "--explain", "--json"], "").json();
    let found = ["fate", "proposed", "differences"].map(|field| again["problem"][field].clone());
    assert_eq!(json!(found), json!(["dead", false, []]));
    let tried = game("game go --sgf - --number 2 --to-move O --moves c19 --json", book).json();
    assert_eq!(json!([tried["result"], tried["problem"]["fate"]]), json!(["first", "dead"]));
}

#[test]
fn a_full_board_is_not_scored() {
    let outcome = game("game go --sgf -", "(;RE[B+R];B[pd];W[dp];B[];W[])");
    assert_eq!(outcome.status, 3);
    assert!(outcome.stdout.contains("too large to solve whole"), "{}", outcome.stdout);
}
