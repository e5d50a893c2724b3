//! Rewrite rules, value ranges and circuits, each held against concrete evaluation.

mod random;
mod shortcuts;

use random::{Generator, edgy_bits};
use stepcheck_protocol::{Budget, Deadline, Stop};
use stepcheck_solver::*;

/// `STEPCHECK_ROUNDS=N` tries N times as many.
fn rounds() -> u64 {
    std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn random_model(terms: &Terms, variables: &[Term], rng: &mut fastrand::Rng) -> Model {
    let mut model = Model::default();
    for &variable in variables {
        let value = match terms.sort(variable) {
            Sort::Bool => Value::Bool(rng.bool()),
            Sort::Int => Value::Int(rng.i32(-9..10).into()),
            sort => Value::Bits(edgy_bits(rng, sort.width())),
        };
        model.scalars.insert(variable, value);
    }
    model
}

/// Says that each variable has its value in the model.
fn pin(terms: &Terms, variables: &[Term], model: &Model) -> Vec<Term> {
    let value = |variable| terms.constant(terms.sort(variable), model.scalars[&variable].clone());
    variables.iter().map(|&variable| terms.eq(variable, value(variable))).collect()
}

fn assert_circuit_agrees(
    terms: &Terms,
    solver: &mut Solver,
    term: Term,
    variables: &[Term],
    model: &Model,
) {
    let expected = terms.constant(terms.sort(term), model.evaluator(terms).value(term));
    for agrees in [true, false] {
        let mut assumptions = pin(terms, variables, model);
        assumptions.push(terms.eq(terms.eq(term, expected), agrees.into()));
        let outcome = solver.check(terms, &assumptions, &Budget::unlimited());
        assert_eq!(
            matches!(outcome, Outcome::Sat(_)),
            agrees,
            "{} under {model:?}",
            terms.show(term, &|_| None)
        );
    }
}

#[test]
fn rewriting_and_ranges_keep_every_value() {
    for seed in 0..6000 * rounds() {
        let (plain, rewritten) = (Terms::new(), Terms::new());
        plain.set_rewriting(false);
        let integers = seed % 8 == 0;
        let [before, after] =
            [&plain, &rewritten].map(|terms| Generator::run(terms, seed, integers, 60));
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..6 {
            // Variables are made first, so they are the same terms in both.
            let model = random_model(&plain, &before.variables, &mut rng);
            let (mut expected, mut actual) = (model.evaluator(&plain), model.evaluator(&rewritten));
            for (&old, &new) in before.made.iter().zip(&after.made) {
                let value = expected.value(old);
                assert_eq!(value, actual.value(new), "seed {seed}: {}", plain.show(old, &|_| None));
                for (terms, term) in [(&plain, old), (&rewritten, new)] {
                    let exact = terms.facts(terms.constant(terms.sort(term), value.clone()));
                    assert!(
                        !Facts::cover(terms.sort(term)) || !terms.facts(term).excludes(&exact),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn circuits_compute_what_evaluation_does() {
    for seed in 0..500 * rounds() {
        let terms = Terms::new();
        terms.set_rewriting(seed % 2 == 0);
        let generated = Generator::run(&terms, seed, false, 25);
        terms.set_rewriting(false);
        let mut solver = if seed % 5 == 0 { Solver::plain() } else { Solver::new() };
        solver.samples_first = seed % 3 == 0;
        let model = random_model(&terms, &generated.variables, &mut fastrand::Rng::with_seed(seed));
        for &term in &generated.made {
            assert_circuit_agrees(&terms, &mut solver, term, &generated.variables, &model);
        }
    }
}

#[test]
fn float_circuits_round_as_the_hardware_does() {
    use FloatOp::*;
    let mut rng = fastrand::Rng::with_seed(1);
    for width in [32, 64] {
        let terms = Terms::new();
        let variables = [0; 2].map(|_| terms.var(Sort::bits(width)));
        let [left, right] = variables;
        let binary = [Add, Mul, Div, Eq, Lt].map(|op| terms.float(op, left, right));
        let conversions = [FromSigned, FromUnsigned, ToSigned]
            .map(|op| [32, 64].map(|to| terms.float_convert(op, left, to)));
        let resize = terms.float_convert(Resize, left, 96 - width);
        for term in binary.into_iter().chain(conversions.into_iter().flatten()).chain([resize]) {
            let mut solver = Solver::new();
            for _ in 0..60 * rounds() {
                let first = random::float_bits(&mut rng, width);
                let near = first
                    ^ u128::from(rng.bool()) << (width - 1)
                    ^ rng.u128(..4) << rng.u32(..width - 8);
                let second = if rng.bool() { near } else { random::float_bits(&mut rng, width) };
                let scalars = [(left, Value::Bits(first)), (right, Value::Bits(second))]
                    .into_iter()
                    .collect();
                assert_circuit_agrees(
                    &terms,
                    &mut solver,
                    term,
                    &variables,
                    &Model { scalars, ..Model::default() },
                );
            }
        }
    }
}

#[test]
fn reads_of_one_array_element_agree() {
    let terms = Terms::new();
    let byte = Sort::bits(8);
    let (array, first, second) =
        (terms.var(Sort::array(byte, byte)), terms.var(byte), terms.var(byte));
    let differ = terms.ne(terms.select(array, first), terms.select(array, second));
    let mut solver = Solver::new();
    let Outcome::Sat(model) = solver.check(&terms, &[differ], &Budget::unlimited()) else {
        panic!()
    };
    assert!(model.evaluator(&terms).holds(differ));
    let (same, idle) = (terms.eq(first, second), terms.var(Sort::Bool));
    let Outcome::Unsat(core) = solver.check(&terms, &[idle, differ, same], &Budget::unlimited())
    else {
        panic!()
    };
    assert_eq!(core, [differ, same]);
}

#[test]
fn a_search_stops_with_its_budget_and_can_go_on() {
    let terms = Terms::new();
    let [first, second, third] = [0; 3].map(|_| terms.var(Sort::bits(4)));
    let mut solver = Solver::new();
    solver.assert(terms.ne(
        terms.mul(terms.mul(first, second), third),
        terms.mul(first, terms.mul(second, third)),
    ));
    let stopped = solver.check(&terms, &[], &Budget::new(20 * Budget::CONFLICT, Deadline::never()));
    assert!(matches!(stopped, Outcome::Unknown(Stop::Work)));
    assert!(!solver.learnt(1).is_empty());
    assert!(matches!(solver.check(&terms, &[], &Budget::unlimited()), Outcome::Unsat(_)));
}
