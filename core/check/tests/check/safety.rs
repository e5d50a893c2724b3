//! The checker must turn down proofs of safety that are nearly right.

use std::rc::Rc;
use stepcheck_check::{Rejection, SafetyProof};
use stepcheck_protocol::Budget;
use stepcheck_solver::{Term, Terms};
use stepcheck_symex::{Settings, Symex};
use stepcheck_system::{LocationId, System, Walker};

const FIRST: LocationId = LocationId(1);
const SECOND: LocationId = LocationId(2);

fn system(source: &str) -> System {
    let program = Rc::new(stepcheck_c::compile(source, &Default::default()).unwrap());
    let settings = Settings { ints: stepcheck_protocol::IntModel::Machine, ..Settings::default() };
    let symex = Symex::new(program, Terms::new().into(), settings);
    let walker = Walker::for_safety(symex, Default::default());
    System::new(walker.into(), &Budget::unlimited()).unwrap()
}

fn variable(system: &System, id: LocationId, name: &str) -> Term {
    system[id].vars.iter().find(|var| var.name == name).unwrap().term
}

/// `facts` are for the locations after the start.
fn check(system: &System, facts: &[&[Term]], k: u32) -> Result<(), Rejection> {
    let mut invariants = vec![Vec::new(); system.locations.len()];
    invariants[1..].iter_mut().zip(facts).for_each(|(own, facts)| *own = facts.to_vec());
    SafetyProof { invariants, k }.check(system, &|_| true, &Budget::unlimited())
}

#[test]
fn an_invariant_must_hold_on_entry_be_kept_and_rule_out_the_fault() {
    let system = system("int i = 0; while (i < 1000) i++; assert(i == 1000);");
    let (terms, i) = (system.terms(), variable(&system, FIRST, "i"));
    let at_most = |most| terms.le(i, terms.like(i, most));
    assert!(check(&system, &[&[at_most(1000)]], 0).is_ok());
    for damaged in
        [Term::TRUE, Term::FALSE, at_most(999), at_most(1001), terms.eq(i, terms.like(i, 1000))]
    {
        assert!(matches!(check(&system, &[&[damaged]], 0), Err(Rejection::Counterexample(..))));
    }
    let of_the_start = SafetyProof { invariants: vec![vec![Term::FALSE]; 2], k: 0 };
    assert!(of_the_start.check(&system, &|_| true, &Budget::unlimited()).is_err());
}

#[test]
fn an_invariant_may_not_speak_of_what_is_yet_to_be_chosen() {
    let system = system("while (1) assert(nondet_int() != 7);");
    let fault = system[FIRST].faults[0].when;
    let wish = system.terms().not(fault);
    assert!(matches!(check(&system, &[&[wish]], 0), Err(Rejection::Mismatch)));
}

#[test]
fn k_induction_needs_both_its_step_and_its_base_case() {
    let swapping = |first| {
        system(&format!(
            "int a = 1, b = {first}; while (nondet_int()) {{ assert(a > 0); int t = a; a = b; b = t; }}"
        ))
    };
    let accepted = |system: System| [0, 1, 2, 3].map(|k| check(&system, &[], k).is_ok());
    assert_eq!(accepted(swapping(2)), [false, false, true, true]);
    assert_eq!(accepted(swapping(0)), [false; 4]);
}

#[test]
fn each_round_of_k_induction_has_its_own_inputs() {
    let system = system(
        "int last = 0; while (1) { int next = nondet_int(); assert(last < 5 || next == last); assume(next <= last + 1); last = next; }",
    );
    assert!((0..4).all(|k| check(&system, &[], k).is_err()));
}

#[test]
fn a_later_loop_relies_on_an_earlier_one_only_where_that_has_run() {
    let program = |otherwise| {
        format!(
            "int i = {otherwise}; if (nondet_int()) for (i = 0; i < 10; i++); while (nondet_int()) assert(i == 10);"
        )
    };
    for (otherwise, is_safe) in [(10, true), (11, false)] {
        let system = system(&program(otherwise));
        let (terms, i) = (system.terms(), variable(&system, FIRST, "i"));
        assert_eq!(system.ids().last(), Some(SECOND));
        assert_eq!(check(&system, &[&[terms.le(i, terms.like(i, 10))]], 0).is_ok(), is_safe);
    }
}

#[test]
fn nothing_is_proved_past_what_is_not_modelled() {
    let system = system(
        "void touch(int *); int main(void) { int x = 0; while (nondet_int()) touch(&x); assert(x == 0); }",
    );
    let x = system[FIRST].constants.iter().chain(&system[FIRST].vars).find(|var| var.name == "x");
    assert!(check(&system, &[&[system.terms().is_zero(x.unwrap().term)]], 0).is_err());
}
