//! Narrowing and sampling, held against varisat alone.

use crate::rounds;
use fastrand::Rng;
use stepcheck_protocol::Budget;
use stepcheck_solver::*;

/// Conditions on a few numbers that are compared, chosen among, stored and, in some, added.
fn conditions(terms: &Terms, rng: &mut Rng) -> Vec<Term> {
    let (sort, adds) = (Sort::bits(rng.u32(9..13)), rng.bool());
    let mut numbers: Vec<Term> = (0..rng.u8(1..5)).map(|_| terms.var(sort)).collect();
    let mut array = terms.var(Sort::array(Sort::bits(2), sort));
    let mut conditions = vec![terms.var(Sort::Bool)];
    let (constants, orders) = (rng.u8(..3) > 0, rng.usize(1..4));
    for _ in 0..40 {
        let [left, mut right] = [0; 2].map(|_| numbers[rng.usize(..numbers.len())]);
        if constants && rng.bool() {
            right = terms.number(sort, rng.i128(-(orders as i128 % 2) * 3..12));
        }
        let [left, right] = if rng.bool() { [left, right] } else { [right, left] };
        let [test, other] = [0; 2].map(|_| {
            let test = conditions[rng.usize(conditions.len().saturating_sub(6)..conditions.len())];
            if rng.bool() { test } else { terms.not(test) }
        });
        let index = terms.ite(test, terms.bits(2, rng.u128(..3)), terms.bits(2, 3));
        match rng.u8(..16) {
            0..6 => {
                let op = [Op::Eq, Op::Lt, Op::Ult][rng.usize(..3) & orders];
                conditions.push(terms.apply(op, Sort::Bool, &[left, right]));
            }
            6 => conditions.push(terms.eq(terms.resize(left, 16), terms.resize(right, 16))),
            7..11 => conditions.push(terms.and(test, other)),
            11 | 12 => numbers.push(terms.ite(test, left, right)),
            13 if adds => numbers.push(terms.add(left, right)),
            14 if orders > 1 => array = terms.store(array, index, left),
            15 if orders > 1 => numbers.push(terms.select(array, index)),
            _ => {}
        }
    }
    conditions
}

#[test]
fn narrowing_and_sampling_change_no_answer() {
    let mut changed = 0;
    for seed in 0..400 * rounds() {
        let (terms, mut rng) = (Terms::new(), Rng::with_seed(seed));
        let conditions = conditions(&terms, &mut rng);
        let mut case = || {
            let literal =
                |_| terms.eq(conditions[rng.usize(..conditions.len())], (rng.u8(..3) > 0).into());
            terms.all((0..4).map(literal))
        };
        let mut questions: Vec<Term> = (0..4).map(|_| terms.or(case(), case())).collect();
        let originals = questions.clone();
        // Only what is costly is narrowed.
        let [left, right] = [0; 2].map(|_| terms.var(Sort::bits(64)));
        questions.push(terms.mul_overflows(left, right));
        terms.narrow(&mut questions, &Budget::unlimited()).unwrap();
        let (mut plain, mut quick) = (Solver::new(), Solver::new());
        quick.samples_first = true;
        for (&original, &narrowed) in originals.iter().zip(&questions) {
            changed += u32::from(original != narrowed);
            let expected = plain.check(&terms, &[original], &Budget::unlimited());
            match (quick.check(&terms, &[narrowed], &Budget::unlimited()), expected) {
                (Outcome::Sat(model), _) => {
                    assert!(model.evaluator(&terms).holds(original), "seed {seed}")
                }
                (Outcome::Unsat(_), Outcome::Unsat(_)) => {}
                outcomes => panic!("seed {seed}: {outcomes:?}"),
            }
        }
    }
    assert!(changed > 200);
}
