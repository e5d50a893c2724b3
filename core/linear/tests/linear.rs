use stepcheck_linear::{
    Decider, Outcome, Polyhedron, Rational, Requirement, Search, Sum, Var, find_coefficients,
};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Model, Op, Sort, Term, Terms};

fn budget() -> Budget {
    Budget::new(300_000, Deadline::never())
}

fn random_number(terms: &Terms, random: &mut fastrand::Rng, vars: &[Term], depth: u32) -> Term {
    let sort = terms.sort(vars[0]);
    if depth == 0 {
        let constant = terms.number(sort, random.i128(-8..8));
        return random.choice([vars[0], vars[1], constant]).unwrap();
    }
    let [left, right] = [0, 0].map(|_| {
        let depth = random.u32(..depth);
        random_number(terms, random, vars, depth)
    });
    use Op::*;
    let ops = [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Udiv, Urem, Ushr];
    match random.usize(..if sort == Sort::Int { 13 } else { 16 }) {
        0 => terms.ite(terms.lt(left, right), terms.bit_not(left), terms.neg(right)),
        1 => terms.convert(terms.convert(left, true, Sort::Bits(3)), random.bool(), sort),
        2 => {
            let stored = terms.store(terms.fill(sort, vars[0]), left, right);
            terms.select(stored, vars[1])
        }
        op => terms.apply(ops[op - 3], sort, &[left, right]),
    }
}

/// Counts the formulas left undecided, and fails on a wrong answer.
fn compare_with_enumeration(sort: Sort) -> usize {
    let mut undecided = 0;
    for seed in 0..600 {
        let (terms, mut random) = (Terms::new(), fastrand::Rng::with_seed(seed));
        let vars = [terms.var(sort), terms.var(sort)];
        let mut conditions: Vec<_> = (0..3)
            .map(|_| {
                let [left, right] =
                    [2, 1].map(|depth| random_number(&terms, &mut random, &vars, depth));
                random
                    .choice([terms.lt(left, right), terms.eq(left, right), terms.ne(left, right)])
                    .unwrap()
            })
            .collect();
        conditions.extend(vars.map(|var| {
            terms.and(terms.le(terms.like(var, -8), var), terms.le(var, terms.like(var, 7)))
        }));
        let has_solution = |conditions: &[Term]| {
            (0..256).any(|pair: i128| {
                let values = [pair / 16 - 8, pair % 16 - 8]
                    .map(|value| terms.value(terms.number(sort, value)).unwrap());
                let model =
                    Model { scalars: vars.into_iter().zip(values).collect(), ..Model::default() };
                conditions.iter().all(|&condition| model.evaluator(&terms).holds(condition))
            })
        };
        match Decider::new(&terms).check(&conditions, &budget()) {
            Outcome::Sat(_) => assert!(has_solution(&conditions), "seed {seed}"),
            Outcome::Unsat(core) => {
                let core: Vec<_> = core.iter().map(|&position| conditions[position]).collect();
                assert!(!has_solution(&core), "seed {seed}");
            }
            Outcome::Unknown(_) => undecided += 1,
        }
    }
    undecided
}

#[test]
fn bit_vectors_agree_with_enumeration() {
    let undecided = compare_with_enumeration(Sort::Bits(4));
    assert_eq!(undecided, 0);
}

#[test]
fn integers_agree_with_enumeration() {
    let undecided = compare_with_enumeration(Sort::Int);
    assert!(undecided < 30, "{undecided}");
}

#[test]
fn parity_and_polynomial_identities_are_seen_on_unbounded_integers() {
    let terms = Terms::new();
    let [x, y, z] = [(); 3].map(|()| terms.var(Sort::Int));
    let is_odd = |value| terms.not(terms.is_zero(terms.rem(value, terms.int(2))));
    let refutes =
        |conditions: &[Term]| Search::new(&terms, &[]).check(conditions, &budget()).is_unsat();
    assert!(refutes(&[is_odd(x), terms.not(is_odd(terms.sub(x, terms.int(2))))]));
    let next = terms.add(x, terms.int(1));
    let square_gap = terms.sub(terms.mul(next, next), terms.mul(y, x));
    assert!(refutes(&[
        terms.eq(y, terms.add(x, terms.int(2))),
        terms.ne(square_gap, terms.int(1))
    ]));
    assert!(refutes(&[
        terms.lt(terms.int(1), y),
        terms.lt(terms.int(0), z),
        terms.le(terms.mul(y, z), z)
    ]));
}

#[test]
fn the_smallest_ranking_function_is_found() {
    // i < n, and i grows by 2: the coordinates are i, n and the new i.
    let [i, n, next] = [0, 1, 2].map(|number| Sum::from(Var(number)));
    let guard = vec![(&n - &i).plus(-1)];
    let round =
        Polyhedron::new(guard, &[i.clone(), n.clone(), i.plus(2)], &budget()).unwrap().unwrap();
    let bounded =
        Requirement { on: &round, parts: vec![(0, i.clone()), (1, n), (2, 1.into())], least: 0 };
    let falls = Requirement { on: &round, parts: vec![(0, &i - &next)], least: 2 };
    let found = find_coefficients(&[1; 3], &[bounded, falls], &budget()).unwrap();
    assert_eq!(found, Some([-1, 1, 0].map(Rational::from).into()));
}
