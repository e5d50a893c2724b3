//! The checker must turn down certificates that are nearly right.

use std::rc::Rc;
use stepcheck_check::*;
use stepcheck_protocol::{Budget, Deadline, IntModel};
use stepcheck_solver::{Model, Term, Value};
use stepcheck_system::{LocationId, System, Walker};

const HEAD: LocationId = LocationId(1);

fn budget() -> Budget {
    Budget::new(1_000_000, Deadline::never())
}

fn system(source: &str, ints: IntModel) -> System {
    let program = Rc::new(stepcheck_c::compile(source, &Default::default()).unwrap());
    System::new(Rc::new(Walker::new(program, ints, Default::default())), &budget()).unwrap()
}

fn number(system: &System, name: &str) -> Term {
    system[HEAD].vars.iter().find(|var| var.name == name).unwrap().number(system.terms()).unwrap()
}

fn accepts(system: &System, invariants: &[Term], argument: Argument) -> bool {
    let proof = TerminationProof {
        invariants: vec![Vec::new(), invariants.to_vec()],
        arguments: vec![Some(argument)],
    };
    let mut open_loops = OpenLoops::default();
    open_loops.admit(system, &proof, &budget()).is_ok() && open_loops.is_settled()
}

#[test]
fn a_ranking_function_needs_true_invariants() {
    let system = system(
        "void f(int n, int step) { if (step > 0) while (n > 0) n -= step; }",
        IntModel::Ideal,
    );
    let (terms, [n, step]) = (system.terms(), ["n", "step"].map(|name| number(&system, name)));
    let (rank, above) = (
        |part| Argument::Ranking([(HEAD, vec![part])].into(), LastStep::Spared),
        |bound| terms.lt(terms.int(bound), step),
    );
    assert!(accepts(&system, &[above(0)], rank(n)));
    assert!(!accepts(&system, &[], rank(n)));
    assert!(!accepts(&system, &[above(1)], rank(n)));
    assert!(!accepts(&system, &[above(0)], rank(terms.sub(n, terms.int(9)))));
    assert!(!accepts(&system, &[above(0)], Argument::Bounded(5)));
}

#[test]
fn wrapping_around_spoils_a_ranking_function() {
    for ints in [IntModel::Ideal, IntModel::Machine] {
        let system = system("void f(int i, int n) { while (i <= n) i++; }", ints);
        let gap = system.terms().sub(number(&system, "n"), number(&system, "i"));
        assert_eq!(
            accepts(&system, &[], Argument::Ranking([(HEAD, vec![gap])].into(), LastStep::Spared)),
            ints == IntModel::Ideal
        );
    }
}

#[test]
fn a_recurrent_set_must_be_closed_and_entered_by_its_stem() {
    let system = system("int x = nondet_int(); while (x != 0) x -= 2;", IntModel::Ideal);
    let (terms, x) = (system.terms(), number(&system, "x"));
    let accepts = |condition, start: i32| {
        let input = Policy::choices(&system, LocationId::START)[0];
        let stem = Model {
            scalars: [(input, Value::Int(start.into()))].into_iter().collect(),
            ..Model::default()
        };
        let set =
            RecurrentSet { conditions: [(HEAD, condition)].into(), policy: Policy::default() };
        check_divergence(&system, &[stem], &set, &budget()).is_ok()
    };
    assert!(accepts(terms.lt(x, terms.int(0)), -1));
    assert!(!accepts(terms.lt(x, terms.int(0)), 4));
    assert!(!accepts(terms.lt(x, terms.int(1)), -1));
    assert!(!accepts(terms.ne(x, terms.int(0)), 1));
}

#[test]
fn a_proof_settles_only_the_loops_that_it_is_about() {
    let system =
        system("void f(int n) { while (n > 0) { n--; while (nondet_int()); } }", IntModel::Ideal);
    let (terms, inner) = (system.terms(), LocationId(2));
    let within = system[inner].vars.iter().find(|var| var.name == "n").unwrap().term;
    let ranks = Ranks::from([(HEAD, vec![number(&system, "n")]), (inner, vec![within])]);
    let admits = |ranks, open_loops: &mut OpenLoops| {
        let arguments = vec![Some(Argument::Ranking(ranks, LastStep::Counted)), None];
        let proof = TerminationProof { invariants: vec![Vec::new(); 3], arguments };
        open_loops.admit(&system, &proof, &budget()).is_ok()
    };
    let mut open_loops = OpenLoops::default();
    assert!(!admits([HEAD, inner].map(|id| (id, vec![terms.int(1)])).into(), &mut open_loops));
    assert!(admits(ranks, &mut open_loops));
    assert!(!open_loops.is_open(system[HEAD].place) && open_loops.is_open(system[inner].place));
    assert!(!open_loops.is_settled());
}
