//! The steps of the BDDs bench end in the library's diagrams, and our product equals its own.

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet, op_function};
use fastrand::Rng;
use stepcheck_bdd::BddsEngine;
use stepcheck_bdd::Guard;
use stepcheck_protocol::bdds::{Connective, Finding, Request, Step, Summary, Task};
use stepcheck_protocol::fixpoint::{BddView, Branches, Stop};
use stepcheck_protocol::{Deadline, Engine, Watch};

/// With `STEPCHECK_ROUNDS=N` there are that many times more.
fn seeds() -> std::ops::Range<u64> {
    0..200 * std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn run(request: &Request, deadline: Deadline) -> (Vec<Step>, Result<Summary, Stop>) {
    let mut steps = Vec::new();
    let mut engine = BddsEngine::start(request).unwrap();
    let report = engine.finish(&mut Watch::listening(&mut |step| steps.push(step), deadline));
    (steps, report.result)
}

fn formula(rng: &mut Rng, variables: u32, depth: u32) -> String {
    if depth == 0 {
        return format!("{}v{}", ["", "!"][rng.usize(..2)], rng.u32(..variables));
    }
    let connective = ["&", "|", "^", "=>", "<=>"][rng.usize(..5)];
    format!(
        "({} {connective} {})",
        formula(rng, variables, depth - 1),
        formula(rng, variables, depth - 1)
    )
}

fn column(view: &BddView) -> Vec<bool> {
    let width = view.labels.len();
    let value = |row: usize| {
        let bits: Vec<bool> = (0..width).rev().map(|bit| row >> bit & 1 == 1).collect();
        view.node(*view.path(&bits).last().unwrap()).unwrap().branches == Branches::Terminal(true)
    };
    (0..1 << width).map(value).collect()
}

#[test]
fn every_reduction_step_keeps_the_function_and_the_last_is_minimal() {
    for seed in seeds() {
        let source = formula(&mut Rng::with_seed(seed), 5, 3);
        let (steps, summary) = run(&Request { source, ..Request::default() }, Deadline::never());
        let summary = summary.unwrap();
        assert!(
            steps.iter().all(|step| column(&step.panels[0].view) == summary.table[0].1),
            "seed {seed}"
        );
        assert_eq!(steps.last().unwrap().panels[0].view.total, summary.nodes, "seed {seed}");
    }
}

#[test]
fn apply_by_steps_makes_the_librarys_diagram() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let request = Request {
            source: formula(rng, 4, 2),
            other: formula(rng, 4, 2),
            task: [Task::Apply, Task::Exists, Task::Forall][rng.usize(..3)],
            connective: [Connective::And, Connective::Xor, Connective::Implies][rng.usize(..3)],
            ..Request::default()
        };
        let (steps, summary) = run(&request, Deadline::never());
        let (summary, made) = (summary.unwrap(), &steps[steps.len() - 2].panels[2].view);
        assert_eq!(
            (made.total, &column(made)),
            (summary.nodes, &summary.table.last().unwrap().1),
            "seed {seed}"
        );
    }
}

#[test]
fn comparison_and_quantifiers() {
    let finding = |source: &str, other: &str, task| {
        let request = Request {
            source: source.into(),
            other: other.into(),
            task,
            variable: "B".into(),
            ..Request::default()
        };
        run(&request, Deadline::never()).1.unwrap().finding
    };
    assert_eq!(finding("!(A & B)", "!A | !B", Task::Compare), Finding::Equivalent);
    assert_eq!(finding("A -> B", "B -> A", Task::Compare), Finding::Different(vec![false, true]));
    assert_eq!(finding("A xor B", "", Task::Exists), Finding::Valid);
    assert_eq!(finding("A xor B", "", Task::Forall), Finding::Unsatisfiable);
    assert_eq!(finding("1", "", Task::Reduce), Finding::Valid);
}

#[test]
fn a_bad_order_is_exponential_and_can_be_stopped() {
    let pairs = |count: u32, apart: bool| Request {
        source: (0..count)
            .map(|index| format!("a{index} & b{index}"))
            .collect::<Vec<_>>()
            .join(" | "),
        order: (0..count).filter(|_| apart).map(|index| format!("a{index}")).collect(),
        ..Request::default()
    };
    let nodes = |request| run(&request, Deadline::never()).1.unwrap().nodes;
    assert_eq!((nodes(pairs(10, false)), nodes(pairs(10, true))), (22, 2048));
    assert_eq!(run(&pairs(60, true), Deadline::when(|| true)).1, Err(Stop::OutOfTime));
}

#[test]
fn the_relational_product_equals_the_librarys() {
    let names: Vec<String> = (0..14).map(|index| format!("v{index}")).collect();
    let variables = BddVariableSet::new(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let [left, right] =
            [(); 2].map(|()| variables.eval_expression_string(&formula(rng, 14, 5)));
        let guard = Guard::default();
        let mask = rng.u32(..) & rng.u32(..);
        let quantified = |variable: BddVariable| mask >> variable.to_index() & 1 == 1;
        let expected =
            Bdd::binary_op_nested(&left, &right, quantified, op_function::and, op_function::or);
        assert_eq!(guard.and_exists(&left, &right, quantified), Ok(expected), "seed {seed}");
    }
}

#[test]
fn an_operation_that_is_stopped_gives_no_result() {
    let variables = BddVariableSet::new_anonymous(32);
    let all = variables.variables();
    let halves_agree = |pairs: std::ops::Range<usize>| {
        let agree = |at| variables.mk_var(all[at]).iff(&variables.mk_var(all[at + 16]));
        pairs.fold(variables.mk_true(), |set, at| set.and(&agree(at)))
    };
    let (left, right, whole) = (halves_agree(0..8), halves_agree(8..16), halves_agree(0..16));
    let (guard, is_last) = (Guard::default(), |variable| variable == all[31]);
    assert_eq!(guard.and(&left, &right).as_ref(), Ok(&whole));
    guard.set_deadline(&Deadline::when(|| true));
    assert_eq!(guard.and(&left, &right), Err(Stop::OutOfTime));
    assert_eq!(guard.exists(&whole, is_last), Err(Stop::OutOfTime));
    assert_eq!(guard.and_exists(&left, &right, is_last), Err(Stop::OutOfTime));
}
