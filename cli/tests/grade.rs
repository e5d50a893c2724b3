mod common;

use common::stepcheck;
use serde_json::{Value, json};
use stepcheck_protocol::link::pack;

fn exercise(position: &str) -> Value {
    let scene = json!({ "bench": "games", "request": { "setup": { "position": position } } });
    json!({ "title": "Fork", "prompt": "Win.", "scene": scene, "task": { "kind": "winning-move" } })
}

fn hand_in(name: &str, position: &str, answer: &str) -> Value {
    json!({ "version": 1, "name": name, "attempts": [{ "exercise": exercise(position), "answer": answer, "right": true }] })
}

#[test]
fn every_hand_in_is_marked_afresh_and_stays_text() {
    let (folder, set) = (tempfile::tempdir().unwrap(), "X.O/.O./..X");
    let link = |content: &Value| format!("https://example.org/#{}", pack(content));
    let files = [
        ("a.json", format!("\u{feff}{}", hand_in("王芳", set, "a1"))),
        ("b.txt", format!("Here it is:\r\n{}\r\nThanks\r\n", link(&hand_in("=1+1", set, "b1")))),
        ("c.json", hand_in("easier", "XX./OO./...", "c3").to_string()),
        ("d.txt", link(&hand_in("cut", set, "a1"))[..70].to_owned()),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let outcome = stepcheck(
        &["grade", folder.path().to_str().unwrap(), "--exercise", &link(&exercise(set))],
        "",
    );
    let mut table = csv::Reader::from_reader(outcome.stdout.as_bytes());
    let rows: Vec<String> = table
        .records()
        .map(Result::unwrap)
        .map(|row| format!("{} {} {}", &row[0], &row[1], &row[4]))
        .collect();
    assert_eq!(
        rows,
        ["a.json 王芳 right", "b.txt '=1+1 wrong", "c.json easier not-set", "d.txt  unreadable"]
    );
    assert_eq!(outcome.status, 3);
}

#[test]
fn exercise_links_and_earlier_marks_are_no_hand_ins() {
    let (folder, set) = (tempfile::tempdir().unwrap(), "X.O/.O./..X");
    let (path, link) = (folder.path().to_str().unwrap(), format!("#{}", pack(&exercise(set))));
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.txt", &link);
    write("b.txt", &format!("#{}\n> Please do {link}", pack(&hand_in("B", set, "a1"))));
    write("c.txt", "https://example.org/#/exercise/hang-digits");
    write("redirected.csv", "");
    let first = stepcheck(&["grade", path], "").stdout;
    let rows: Vec<&str> = first.lines().skip(1).collect();
    assert_eq!(rows.len(), 3, "{first}");
    assert!(rows[1].contains(",right,"), "{first}");
    assert!([rows[0], rows[2]].iter().all(|row| row.contains("link to an exercise")), "{first}");
    write("marks.csv", &first);
    assert_eq!(stepcheck(&["grade", path], "").stdout, first);
}

#[test]
fn a_shipped_exercise_is_set_by_its_address() {
    let golden: Value = serde_json::from_str(include_str!("../../e2e/golden/v1.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.json"), golden["progress"].to_string()).unwrap();
    let grade = |name: &str| {
        let address = format!("https://example.org/stepcheck/?lang=zh#/exercise/{name}");
        stepcheck(&["grade", folder.path().to_str().unwrap(), "--exercise", &address], "")
    };
    assert!(grade("hang-digits").stdout.contains(",right,"));
    assert!(grade("hang-wrap").stdout.contains(",not-set,"));
    assert_eq!(grade("no-such").status, 2);
}
