//! The usual shapes of invariants: the program's own comparisons, bounds, and low bits.

use super::round::{Moving, Round};
use crate::limits;
use stepcheck_solver::{Op, Sort, Term, Terms};

/// The constants that the program compares with.
pub fn constants(terms: &Terms, comparisons: &[Term]) -> Vec<i128> {
    let mut constants = vec![0, 1];
    for operand in comparisons.iter().flat_map(|&comparison| terms.node(comparison).operands) {
        let is_new =
            |constant: &i128| !constants.contains(constant) && constant.abs() < (1 << 30) - 1;
        constants.extend(terms.as_signed(operand).filter(is_new));
    }
    constants.truncate(limits::GUESSED_CONSTANTS);
    constants
}

/// Simplest first.
pub fn guesses(round: &Round, comparisons: &[Term]) -> Vec<Term> {
    let (terms, moving, fixed) = (round.terms, round.numbers(), &round.fixed);
    let constants = constants(terms, comparisons);
    let own = own_comparisons(round, comparisons);
    let mut guesses = variations(round, &own);
    for (position, value) in moving.iter().enumerate() {
        let Moving { var, head, entry, next } = **value;
        let is_signed = terms.sort(head) == Sort::Int
            || var.ty.and_then(|ty| ty.int()).is_some_and(|int| int.signed);
        let at_most =
            |left, right| if is_signed { terms.le(left, right) } else { terms.ule(left, right) };
        let step = terms.as_signed(terms.sub(next, head)).filter(|step| step.abs() > 1);
        let others = moving[..position].iter().map(|other| other.head).chain(fixed.iter().copied());
        let bounds = [entry]
            .into_iter()
            .chain(others)
            .chain(constants.iter().map(|&constant| terms.like(head, constant)));
        for bound in bounds.filter(|&bound| terms.sort(bound) == terms.sort(head)) {
            guesses.extend([at_most(head, bound), at_most(bound, head)]);
            // A counter that moves in strides may pass its bound by less than one.
            if let Some(step) = step {
                let past = terms.add(bound, terms.like(head, step - step.signum()));
                guesses.push(if step > 0 { at_most(head, past) } else { at_most(past, head) });
            }
        }
        // What is read from an array is not seen by sampling, but may well be a constant.
        let reads = terms
            .subterms_until([next], |term| round.is_old(term))
            .into_iter()
            .any(|term| terms.op(term) == Op::Select);
        for counter in moving
            .iter()
            .filter(|other| reads && terms.sub(other.next, other.head) == terms.like(head, 1))
        {
            let rounds = terms.sub(counter.head, counter.entry);
            // The first round may be what sets it up.
            guesses.extend(
                [at_most(head, rounds), at_most(rounds, head)]
                    .map(|bound| terms.or(terms.is_zero(rounds), bound)),
            );
            guesses.extend(constants.iter().map(|&each| {
                terms.eq(head, terms.add(entry, terms.mul(rounds, terms.like(head, each))))
            }));
        }
        for other in
            moving[..position].iter().filter(|other| terms.sort(other.head) == terms.sort(head))
        {
            let (gain, others_gain) = (terms.sub(head, entry), terms.sub(other.head, other.entry));
            guesses.extend([at_most(gain, others_gain), at_most(others_gain, gain)]);
        }
        guesses.extend(rates(round, value, &constants));
        guesses.extend(weights(round, value));
        for mask in [1, 3, 7].map(|mask| terms.like(head, mask)) {
            guesses.push(terms.eq(terms.bit_and(head, mask), terms.bit_and(entry, mask)));
        }
    }
    for value in round.values.iter().filter(|value| terms.sort(value.head) == Sort::Bool) {
        guesses.extend([value.head, terms.not(value.head)]);
    }
    let literals: Vec<Term> = own
        .iter()
        .filter(|&&comparison| !round.is_nonlinear(comparison))
        .take(limits::PAIRED_COMPARISONS)
        .flat_map(|&comparison| [comparison, terms.not(comparison)])
        .collect();
    for (position, &literal) in literals.iter().enumerate() {
        guesses.extend(literals[..position].iter().map(|&other| terms.or(other, literal)));
    }

    guesses
}

/// Only the program's own comparisons, and that each number stays on one side of where it began.
pub fn bounds(round: &Round, comparisons: &[Term]) -> Vec<Term> {
    let (terms, mut guesses) =
        (round.terms, variations(round, &own_comparisons(round, comparisons)));
    for &&Moving { head, entry, .. } in &round.numbers() {
        guesses.extend([terms.le(entry, head), terms.le(head, entry)]);
    }
    guesses
}

/// Each comparison, its opposite, and the like.
fn variations(round: &Round, comparisons: &[Term]) -> Vec<Term> {
    let (terms, mut guesses) = (round.terms, Vec::new());
    for &comparison in comparisons {
        let node = terms.node(comparison);
        guesses.extend([comparison, terms.not(comparison)]);
        if let (Op::Lt | Op::Ult, [left, right, _]) = (node.op, node.operands) {
            let turned = terms.apply(node.op, Sort::Bool, &[right, left]);
            // A loop that runs while `i <= n` ends with `i <= n + 1`.
            let passed =
                terms.apply(node.op, Sort::Bool, &[terms.add(left, terms.like(left, 1)), right]);
            guesses.extend([turned, terms.not(turned)]);
            guesses.extend(round.is_old(left).then(|| terms.not(passed)));
        }
    }
    guesses
}

/// The comparisons that mention the loop's state, and otherwise only what is older than it.
fn own_comparisons(round: &Round, comparisons: &[Term]) -> Vec<Term> {
    let (terms, own) =
        (round.terms, comparisons.iter().copied().filter(|&comparison| round.is_about(comparison)));
    // The tests for overflow say least about what a loop does.
    let (extreme, ordinary): (Vec<Term>, Vec<Term>) = own.partition(|&comparison| {
        let is_extreme = |&side: &Term| {
            let is_large = |bound: i128| bound.abs() >> terms.width(side).saturating_sub(3) != 0;
            terms.width(side) > 0 && terms.as_signed(side).is_some_and(is_large)
        };
        terms.node(comparison).args().iter().any(is_extreme)
    });
    ordinary.into_iter().chain(extreme).take(3 * limits::GUESSED_VARIABLES).collect()
}

/// That a sum has gained at most, or at least, so much for each round.
fn rates(round: &Round, sum: &Moving, constants: &[i128]) -> Vec<Term> {
    let terms = round.terms;
    let is_counter = |value: &&Moving| {
        terms.sort(value.head) == terms.sort(sum.head)
            && terms.as_signed(terms.sub(value.next, value.head)) == Some(1)
    };
    let addend = terms.sub(sum.next, sum.head);
    let Some(counter) =
        round.numbers().into_iter().find(is_counter).filter(|_| !terms.is_const(addend))
    else {
        return Vec::new();
    };
    let is_sum = terms
        .subterms_until([sum.next], |term| !matches!(terms.op(term), Op::Ite | Op::Add))
        .into_iter()
        .any(|term| {
            terms.operands_of(Op::Add, term).is_some_and(|[left, right, _]| {
                [left, right].contains(&sum.head) && !terms.is_const(right)
            })
        });
    let (facts, rounds) = (terms.facts(addend), terms.sub(counter.head, counter.entry));
    let rates = constants.iter().copied().chain([facts.min, facts.max].map(i128::from));
    let rate = |rate: i128| {
        let (gain, most) =
            (terms.sub(sum.head, sum.entry), terms.mul(rounds, terms.like(rounds, rate)));
        if rate > 0 { terms.le(gain, most) } else { terms.le(most, gain) }
    };
    rates.filter(|rate| is_sum && (2..1 << 20).contains(&rate.abs())).map(rate).collect()
}

/// For a number that only some branches step: that it gains at most, or at least, such a step for
/// each unit that another gains.
fn weights(round: &Round, value: &Moving) -> Vec<Term> {
    let (terms, gain) = (round.terms, |each: &Moving| round.terms.sub(each.head, each.entry));
    if terms.op(value.next) != Op::Ite {
        return Vec::new();
    }
    let branches = terms.subterms_until([value.next], |term| terms.op(term) != Op::Ite).into_iter();
    let branches = branches.flat_map(|choice| terms.node(choice).operands.into_iter().skip(1));
    let steps = branches
        .filter(|&branch| terms.sort(branch) == terms.sort(value.head))
        .map(|branch| terms.sub(branch, value.head))
        .filter(|&step| terms.as_signed(step).is_some_and(|step| step.abs() > 1));
    let others = round.numbers().into_iter().filter(|other| {
        other.head != value.head && terms.sort(other.head) == terms.sort(value.head)
    });
    let others: Vec<_> = others.take(limits::PAIRED_COMPARISONS).map(gain).collect();
    let weighted = steps.flat_map(|step| others.iter().map(move |&other| terms.mul(other, step)));
    weighted
        .flat_map(|bound| [terms.le(gain(value), bound), terms.le(bound, gain(value))])
        .collect()
}

/// For a function's summary: that a result is the sum or the product of two arguments, or tells
/// whether one is even.
pub fn results(round: &Round) -> Vec<Term> {
    let (terms, mut guesses) = (round.terms, Vec::new());
    let values: Vec<Term> = round.numbers().iter().map(|value| value.head).collect();
    for (at, &result) in values.iter().enumerate() {
        let alike = values[..at].iter().filter(|&&other| terms.sort(other) == terms.sort(result));
        let alike: Vec<Term> = alike.copied().take(limits::PAIRED_COMPARISONS).collect();
        for (at, &second) in alike.iter().enumerate() {
            let is_odd = terms.rem(second, terms.like(second, 2));
            let is_even = terms.sub(terms.like(second, 1), is_odd);
            guesses.extend([is_odd, is_even].map(|parity| terms.eq(result, parity)));
            for &first in &alike[..=at] {
                let both = [terms.add(first, second), terms.mul(first, second)];
                guesses.extend(both.map(|both| terms.eq(result, both)));
            }
        }
    }
    guesses
}
