//! Answers that look right and are not, and answers that look odd and are right.

use serde_json::{Value, json};
use stepcheck_api::{mark, vet};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::c::Error;
use stepcheck_protocol::course::{Exercise, Mark};
use stepcheck_protocol::games::Fate;
use stepcheck_protocol::proofs::Obstacle;

fn file(name: &str) -> Value {
    toml::from_str(&std::fs::read_to_string(format!("../../static/{name}.toml")).unwrap()).unwrap()
}

fn shipped(name: &str) -> Exercise {
    serde_json::from_value(file(&format!("exercises/{name}"))).unwrap()
}

fn exercise(bench: &str, request: Value, task: Value) -> Exercise {
    let scene = json!({ "bench": bench, "request": request });
    serde_json::from_value(json!({ "title": "", "prompt": "", "scene": scene, "task": task }))
        .unwrap()
}

fn repair(source: &str, model: &str, most: i32) -> Exercise {
    let task = json!({ "kind": "repair", "model": model, "least": 0, "most": most });
    exercise("loops", json!({ "source": source }), task)
}

fn marked(exercise: &Exercise, answer: &str) -> Mark {
    mark(exercise, answer, &Deadline::never())
}

macro_rules! assert_marked {
    ($exercise:expr, $answer:expr, $($pattern:tt)+) => {{
        let (answer, mark) = (&$answer, marked(&$exercise, &$answer));
        assert!(matches!(&mark, $($pattern)+), "{answer}: {mark:?}");
    }};
}

#[test]
fn every_shipped_exercise_is_worth_setting_and_marks_its_own_answers() {
    for entry in std::fs::read_dir("../../static/exercises").unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let (written, exercise) = (file(&format!("exercises/{name}")), shipped(&name));
        let right = written["right"].as_str().or(written["task"]["model"].as_str()).unwrap();
        assert_eq!(vet(&exercise, right, &Deadline::never()), Mark::Right, "{name}");
        let wrong = marked(&exercise, written["wrong"].as_str().unwrap());
        assert_eq!(wrong.is_right(), Some(false), "{name}");
    }
}

#[test]
fn a_wrong_invariant_is_told_what_is_wrong_with_it() {
    let triple = shipped("invariant-triple");
    assert_marked!(triple, "i <= n\n3 * i == sum", Mark::Right);
    assert_marked!(triple, "//@ loop invariant 0 <= i <= n, sum == i + i + i;", Mark::Right);
    assert_marked!(triple, "sum == 3 * i", Mark::Proof(Obstacle::TooWeak));
    assert_marked!(triple, "sum == 3 * n", Mark::Proof(Obstacle::FalseOnARun));
    assert_marked!(triple, "0", Mark::Proof(Obstacle::FalseOnARun));
    assert_marked!(triple, "sum <= 3 * n", Mark::Proof(Obstacle::TrueButNotInductive));
    assert_marked!(triple, "sum = 3 * i", Mark::C(Error::ImpureFormula));
    assert_marked!(triple, "sum ==", Mark::C(Error::UnfinishedFormula));
    // The second loop knows nothing of the first one's invariant.
    let first_only = "x == start + steps && steps >= 0";
    assert_marked!(shipped("invariant-return"), first_only, Mark::Proof(Obstacle::TooWeak));
}

#[test]
fn predicates_must_suffice_without_refinement() {
    let door = shipped("predicates-door");
    assert_marked!(door, "guests <= 0, open != 1", Mark::Right);
    assert_marked!(door, "guests > 0", Mark::Proof(Obstacle::Spurious));
    assert_marked!(door, "0", Mark::Proof(Obstacle::Spurious));
    assert_marked!(door, "open == 1\nguest > 0", Mark::C(_));
}

#[test]
fn a_function_must_return_what_the_model_does() {
    let model =
        "int digits(int n) { int count = 0; while (n > 0) { n /= 10; count++; } return count; }";
    let exercise = repair(&model.replace("n > 0", "n >= 0"), model, 999);
    assert_marked!(exercise, "int digits(int n) { return 42; }", Mark::ReturnsOther { input, found, .. } if input.starts_with("digits(") && found == "42");
    assert_marked!(exercise, "int other(int n) { return 1; }", Mark::C(_));
    assert_marked!(
        exercise,
        "int digits(int n) { if (n > 0) return 1 + (n > 9) + (n > 99); }",
        Mark::UnsetValue { line: 1 }
    );
    assert_marked!(
        exercise,
        "int digits(int x) { return (x > 0) + (x > 9) + (x > 99); }\nint main() { return digits(3); }",
        Mark::Right
    );
}

#[test]
fn what_is_written_through_parameters_is_compared() {
    for (model, right, wrong) in [
        (
            "void fill(int a[], int n) { for (int i = 0; i < n; i++) a[i] = i; }",
            ("i++", "++i"),
            ("i = 0", "i = 1"),
        ),
        (
            "void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }",
            ("int t", "long t"),
            ("*b = t", "*b = *a"),
        ),
        (
            "void shout(char *s) { if (s[0] >= 'a') s[0] -= 32; }",
            (">= 'a'", "> 96"),
            ("'a'", "'A'"),
        ),
        (
            "typedef struct { int x; double y; } P;\nvoid add(P *p, const P by) { p->x += by.x; p->y += by.y; }",
            ("+= by.x", "-= -by.x"),
            ("by.y", "by.x"),
        ),
    ] {
        let exercise = repair(&model.replace(wrong.0, wrong.1), model, 20);
        assert_eq!(vet(&exercise, model, &Deadline::never()), Mark::Right, "{model}");
        assert_marked!(exercise, model.replace(right.0, right.1), Mark::Right);
        assert_marked!(exercise, model.replace(wrong.0, wrong.1), Mark::WritesOther { .. });
    }
    let tree =
        "struct node { struct node *l, *r; };\nint is_leaf(struct node *p) { return !p->l; }";
    assert_marked!(repair(tree, tree, 9), tree, Mark::CannotCompare { name } if name == "p");
}

#[test]
fn a_repair_of_a_function_on_lists_is_right_as_far_as_it_was_tried() {
    const NODE: &str =
        "#include <stdlib.h>\ntypedef struct node { int value; struct node *next; } Node;\n";
    let sum = "int sum(Node *p) { int s = 0; while (p) { s += p->value; p = p->next; } return s; }";
    let reverse = "Node *reverse(Node *p) { Node *done = NULL;
        while (p) { Node *rest = p->next; p->next = done; done = p; p = rest; } return done; }";
    let pop =
        "void pop(Node **head) { Node *old = *head; if (old) { *head = old->next; free(old); } }";
    let marks = [
        (sum, " p = p->next;", ""),
        (sum, "(p) {", "(p->next) {"),
        (reverse, "return done", "return p"),
        (pop, "old->next", "NULL"),
    ]
    .map(|(model, right, wrong)| {
        let model = format!("{NODE}{model}");
        let exercise = repair(&model.replace(right, wrong), &model, 9);
        assert_eq!(vet(&exercise, &model, &Deadline::never()), Mark::RightAsTried, "{model}");
        marked(&exercise, &model.replace(right, wrong))
    });
    assert!(
        matches!(&marks[0], Mark::StillHangs { input } if input.starts_with("sum(") && input.ends_with(" -> NULL)")),
        "{marks:?}"
    );
    assert!(
        matches!(
            marks[1..],
            [
                Mark::Faults { .. } | Mark::ReturnsOther { .. },
                Mark::ReturnsOther { .. },
                Mark::WritesOther { .. }
            ]
        ),
        "{marks:?}"
    );
}

#[test]
fn a_repair_of_a_program_on_lists_needs_no_proof_that_it_ends() {
    let model = r#"#include <stdio.h>
        #include <stdlib.h>
        struct node { int value; struct node *prev, *next; };
        int main(void) {
            struct node *head = NULL, *tail = NULL;
            for (int value; scanf("%d", &value) == 1;) {
                struct node *fresh = malloc(sizeof *fresh);
                *fresh = (struct node){ value, tail, NULL };
                if (tail) tail->next = fresh; else head = fresh;
                tail = fresh;
            }
            for (struct node *p = tail; p; p = p->prev) printf("%d ", p->value);
        }"#;
    let wrong = model.replace("p = tail;", "p = head;");
    let exercise = repair(&wrong, model, 9);
    assert_eq!(marked(&exercise, &model.replace("; p;", "; p != NULL;")).is_right(), Some(true));
    assert_marked!(exercise, wrong, Mark::Differs { .. });
}

#[test]
fn the_bounded_checker_finds_a_difference_that_chance_would_miss() {
    for (model, slip) in [
        (
            "int half(int a, int b) { return (a + b) / 2; }",
            ("return", "if (a == 7 * b + 4321) return 0; return"),
        ),
        (
            "#include <stdio.h>\n#define LIMIT 3\nenum { ONE = 1 };\nstruct pair { int a, b; } p;\n\
             int main(void) { scanf(\"%d %d\", &p.a, &p.b); int sum = 0;\n\
             for (int i = 0; i < LIMIT; i++) sum += p.a + ONE;\nprintf(\"sum: %d\\n\", sum - p.b); }",
            ("sum += ", "if (p.b != 12345 + i) sum += "),
        ),
        (
            "int main() { int n; scanf(\"%d\", &n); puts(n < 20000 ? \"low\" : \"high\"); }",
            ("n <", "n <="),
        ),
        (
            "int main() { int n = nondet_int(); printf(\"%d\", n % 7); }",
            ("n % 7", "n % 7 + 0 / (n - 777)"),
        ),
    ] {
        let exercise = repair(model, model, 30_000);
        assert_marked!(exercise, model, Mark::Right);
        let mark = marked(&exercise, &model.replace(slip.0, slip.1));
        assert_eq!(mark.is_right(), Some(false), "{model}");
    }
}

#[test]
fn an_exercise_that_needs_no_repair_is_not_set() {
    let vetted = |source, model| vet(&repair(source, model, 20), model, &Deadline::never());
    let twice = "int twice(int n) { return n + n; }";
    assert_eq!(vetted("int twice(int n) { return 2 * n; }", twice), Mark::UnrepairedPasses);
    assert_eq!(
        vetted("void f(int n) { while (n); }", "void f(int n) { while (n > 0) n--; }"),
        Mark::ConstantPasses
    );
    assert_eq!(vetted("while (1) puts(\"hi\");", "puts(\"hi\");"), Mark::ConstantPasses);
    let tautology = exercise("bdds", json!({}), json!({ "kind": "formula", "model": "a | !a" }));
    assert_eq!(vet(&tautology, "a | !a", &Deadline::never()), Mark::ConstantPasses);
}

#[test]
fn a_wrong_repair_is_told_the_whole_input_and_the_true_cause() {
    let (exercise, written) = (shipped("repair-continue"), file("exercises/repair-continue"));
    let with = |old, new| written["task"]["model"].as_str().unwrap().replace(old, new);
    assert_marked!(exercise, with("sum = 0", "sum"), Mark::UnsetVariable { name, line: 4 } if name == "sum");
    assert_marked!(exercise, with("sum = 0", "sum = 0, a[3]").replace("sum);", "sum + a[1]);"), Mark::UnsetVariable { name, .. } if name == "a");
    assert_marked!(exercise, with("sum);", "sum + (n == 21));"), Mark::Differs { input, expected, found, .. } if [input, expected, found] == ["21", "147", "148"]);
    assert_marked!(exercise, with("sum);", "sum);\n  return 0 / (n - 9);"), Mark::Faults { input, line: 9, .. } if input == "9");
}

#[test]
fn a_program_may_read_a_count_and_then_numbers_or_read_to_the_end() {
    for model in [
        "int main() { int n, x, sum = 0; scanf(\"%d\", &n); for (int i = 0; i < n; i++) { scanf(\"%d\", &x); sum ^= x; } printf(\"%d\", sum); }",
        "int main() { int x, sum = 0; while (scanf(\"%d\", &x) == 1) sum ^= x; printf(\"%d\", sum); }",
    ] {
        let exercise = repair(model, model, 100);
        assert_marked!(exercise, model, Mark::Right);
        assert_marked!(exercise, model.replace('^', "|"), Mark::Differs { .. });
    }
}

#[test]
fn an_input_that_cannot_be_read_is_named_unless_that_is_the_point() {
    for name in ["hang-digits", "fail-days"] {
        assert_marked!(shipped(name), "", Mark::InputTooShort);
        assert_marked!(shipped(name), "abc 0", Mark::InputUnreadable { text } if text == "abc");
    }
    assert_marked!(shipped("fail-slope"), "0", Mark::InputTooShort);
    let hang =
        |source: &str| exercise("loops", json!({ "source": source }), json!({ "kind": "hang" }));
    assert_marked!(
        hang("int main() { int n; scanf(\"%d\", &n); while (n != 5); }"),
        "",
        Mark::InputTooShort
    );
    let stuck = hang("int main() { int n; while (scanf(\"%d\", &n) != EOF); }");
    assert_marked!(stuck, "abc", Mark::Right);
    assert_marked!(stuck, "1 2", Mark::EndsNormally);
    assert_marked!(
        hang("int main() { int n = 1; while (n != 0) scanf(\"%d\", &n); }"),
        "5",
        Mark::Right
    );
}

#[test]
fn full_width_characters_do_not_fail_a_good_answer() {
    for (name, answer) in [
        ("rank-odometer", "minutes，seconds"),
        ("fail-slope", "３　－３"),
        ("hang-wrap", "３００"),
        ("formula-keep", "＜＜Motor＞＞　Ｆ（top）"),
        ("formula-carry", "（a｜b）＆（a｜c）＆（b｜c）"),
    ] {
        assert_marked!(shipped(name), answer, Mark::Right);
    }
}

#[test]
fn a_formula_must_mean_the_same_under_other_moves() {
    let lift = shipped("formula-keep");
    for answer in [
        "EX top",
        "<<Motor>> X top",
        "floor > 0",
        "top or <<Motor>> X (top or <<Motor>> X top)",
        "LTL F top",
    ] {
        assert_marked!(lift, answer, Mark::ToldApart(_));
    }
    assert_marked!(lift, "EX top", Mark::ToldApart(case) if case.states.len() == 2);
    assert_marked!(lift, "<<Motor>> F tpo", Mark::Formula(_));
    for answer in ["<<Motor, Environment>> F floor = 2", "top or <<Motor>> X <<Motor>> F top"] {
        assert_marked!(lift, answer, Mark::Right);
    }
    let game = shipped("formula-safe");
    assert_marked!(game, "not <<X>> F X.win", Mark::Right);
    assert_marked!(game, "EG not X.win", Mark::ToldApart(_));
}

/// Variations have their own path formulas, knowledge and fairness, which must obey the same laws.
#[test]
fn no_variation_breaks_a_law_of_the_logic() {
    let laws = [
        ("AG p", "not EF not p", true),
        ("AF p", "LTL F p", true),
        ("A(p U q)", "LTL (p U q)", true),
        ("EX EG p", "CTL* E X G p", true),
        ("AG AF p", "LTL G F p", true),
        ("K(W, p)", "K(W, K(W, p))", true),
        ("EG p", "AG p", false),
        ("AF AG p", "LTL F G p", false),
        ("K(W, p)", "p", false),
    ];
    for fairness in ["", "Fairness q; end Fairness"] {
        let source = format!(
            "Agent Environment Vars: p0 : boolean; end Vars Actions = {{on, off}};
               Protocol: Other : {{on, off}}; end Protocol
               Evolution: p0 = true if Action = on; p0 = false if Action = off; end Evolution end Agent
             Agent W Vars: q0 : boolean; end Vars Actions = {{on, off}};
               Protocol: Other : {{on, off}}; end Protocol
               Evolution: q0 = true if Action = on; q0 = false if Action = off; end Evolution end Agent
             Evaluation p if Environment.p0 = true; q if W.q0 = true; end Evaluation
             InitStates Environment.p0 = false and W.q0 = false; end InitStates
             {fairness} Formulae p; end Formulae"
        );
        for (model, answer, is_law) in laws {
            let task = json!({ "kind": "formula", "model": model });
            let mark = marked(&exercise("models", json!({ "source": source }), task), answer);
            let is_as_expected =
                if is_law { mark == Mark::Right } else { matches!(mark, Mark::ToldApart(_)) };
            assert!(is_as_expected, "{model} and {answer}, {fairness}: {mark:?}");
        }
    }
}

#[test]
fn a_right_repair_is_right_even_where_the_checker_cannot_prove_it() {
    let model = "int area(int a, int b, int c) { return a * (b + c); }";
    assert_marked!(
        repair(model, model, 9999),
        "int area(int a, int b, int c) { return a * b + c * a; }",
        Mark::Right
    );
    let model =
        "int gcd(int a, int b) { while (b > 0) { int r = a % b; a = b; b = r; } return a; }";
    assert_marked!(
        repair(model, model, 9999),
        model.replace("a % b", "a - a / b * b").replace("b = r", "b = r % a"),
        Mark::Right
    );
}

#[test]
fn the_first_move_of_a_problem_must_get_the_best_fate() {
    let problem = |text: &str| {
        let setup = stepcheck_board::sgf::read(text).unwrap();
        exercise("games", json!({ "setup": setup }), json!({ "kind": "life-and-death" }))
    };
    let six = problem("(;AW[ac:dc][da:db]AB[ad:ed][ea:ec])");
    assert_eq!(vet(&six, "B18", &Deadline::never()), Mark::Right);
    assert_marked!(six, "b19", Mark::Refuted { fate: Fate::KoForAttacker, .. });
    assert_marked!(six, "c19", Mark::Refuted { fate: Fate::Alive, .. });
    assert_marked!(six, "pass", Mark::Refuted { fate: Fate::Alive, .. });
    assert_marked!(six, "k10", Mark::Game(_));
    // Four in a square is dead, whoever moves and wherever.
    for turn in ["B", "W"] {
        let four = problem(&format!("(;AW[ac:cc][ca:cb]AB[ad:dd][da:dc]PL[{turn}])"));
        assert_eq!(vet(&four, "a19", &Deadline::never()), Mark::AlreadySettled);
    }
}
