//! The usual shapes of invariants: the program's own comparisons, bounds, and low bits.

use super::inductor::{Instance, Tracked};
use crate::limits;
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_symex::Part;

/// What guesses about one instance may mention.
pub struct Vocabulary<'a> {
    /// The numbers that change, and the values of those that do not.
    pub moving: Vec<&'a Tracked>,
    pub fixed: Vec<Term>,
    pub constants: Vec<i128>,
    /// All that the program makes.
    pub comparisons: &'a [Term],
}

pub fn at_most(terms: &Terms, ty: Option<Scalar>, left: Term, right: Term) -> Term {
    let is_signed = ty.and_then(Scalar::int).is_some_and(|int| int.signed);
    if is_signed { terms.le(left, right) } else { terms.ule(left, right) }
}

fn is_number(value: &Tracked) -> bool {
    matches!(value.slot.ty, Some(Scalar::Int(_))) && value.slot.part != Part::NextByte
}

impl<'a> Vocabulary<'a> {
    pub fn new(terms: &Terms, instance: &'a Instance, comparisons: &'a [Term]) -> Self {
        let numbers = |arbitrary| {
            instance
                .values
                .iter()
                .filter(move |value| is_number(value) && value.is_arbitrary == arbitrary)
        };
        let moving: Vec<&Tracked> = numbers(true).take(limits::INVARIANT_VARIABLES).collect();
        let fixed: Vec<Term> = numbers(false)
            .map(|value| value.head)
            .filter(|&term| !terms.is_const(term))
            .take(limits::INVARIANT_VARIABLES)
            .collect();
        let mut constants = vec![0, 1];
        for operand in comparisons.iter().flat_map(|&comparison| terms.node(comparison).operands) {
            constants.extend(terms.as_signed(operand).filter(|constant| {
                !constants.contains(constant) && constant.abs() < (1 << 30) - 1
            }));
        }
        constants.truncate(limits::INVARIANT_CONSTANTS);
        Self { moving, fixed, constants, comparisons }
    }
}

/// Simplest first.
pub fn guesses(terms: &Terms, instance: &Instance, words: &Vocabulary) -> Vec<Term> {
    let Vocabulary { moving, fixed, constants, comparisons } = words;

    let mut guesses = Vec::new();
    let own = own_comparisons(terms, instance, comparisons);
    for &comparison in &own {
        let node = terms.node(comparison);
        guesses.extend([comparison, terms.not(comparison)]);
        if let (Op::Lt | Op::Ult, [left, right, _]) = (node.op, node.operands) {
            let turned = terms.apply(node.op, Sort::Bool, &[right, left]);
            // A loop that runs while `i <= n` ends with `i <= n + 1`.
            let passed =
                terms.apply(node.op, Sort::Bool, &[terms.add(left, terms.like(left, 1)), right]);
            guesses.extend([turned, terms.not(turned)]);
            guesses.extend((left < instance.first_new).then(|| terms.not(passed)));
        }
    }
    for (position, value) in moving.iter().enumerate() {
        let Tracked { head, entry, next, .. } = **value;
        let at_most = |left, right| at_most(terms, value.slot.ty, left, right);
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
            .subterms_until([next], |term| term < instance.first_new)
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
        guesses.extend(rates(terms, value, words));
        for mask in [1, 3, 7].map(|mask| terms.like(head, mask)) {
            guesses.push(terms.eq(terms.bit_and(head, mask), terms.bit_and(entry, mask)));
        }
    }
    for value in instance
        .values
        .iter()
        .filter(|value| value.is_arbitrary && value.slot.ty == Some(Scalar::Bool))
    {
        guesses.extend([value.head, terms.not(value.head)]);
    }
    let literals: Vec<Term> = own
        .iter()
        .filter(|&&comparison| !is_nonlinear(terms, instance, comparison))
        .take(limits::PAIRED_COMPARISONS)
        .flat_map(|&comparison| [comparison, terms.not(comparison)])
        .collect();
    for (position, &literal) in literals.iter().enumerate() {
        guesses.extend(literals[..position].iter().map(|&other| terms.or(other, literal)));
    }

    guesses
}

/// The comparisons that mention the loop's state, and otherwise only what is older than it.
fn own_comparisons(terms: &Terms, instance: &Instance, comparisons: &[Term]) -> Vec<Term> {
    let heads = instance.heads();
    let is_own = |&comparison: &Term| instance.mentions_only(terms, comparison, &heads);
    let own = comparisons
        .iter()
        .copied()
        .filter(|&comparison| comparison > instance.first_new)
        .filter(is_own);
    // The tests for overflow say least about what a loop does.
    let (extreme, ordinary): (Vec<Term>, Vec<Term>) = own.partition(|&comparison| {
        let is_extreme = |&side: &Term| {
            terms
                .as_signed(side)
                .is_some_and(|bound| bound.abs() >> terms.width(side).saturating_sub(3) != 0)
        };
        terms.node(comparison).args().iter().any(is_extreme)
    });
    ordinary.into_iter().chain(extreme).take(3 * limits::INVARIANT_VARIABLES).collect()
}

/// That a sum has gained at most, or at least, so much for each round.
fn rates(terms: &Terms, sum: &Tracked, words: &Vocabulary) -> Vec<Term> {
    let is_counter = |value: &&&Tracked| {
        terms.sort(value.head) == terms.sort(sum.head)
            && terms.as_signed(terms.sub(value.next, value.head)) == Some(1)
    };
    let addend = terms.sub(sum.next, sum.head);
    let Some(counter) = words.moving.iter().find(is_counter).filter(|_| !terms.is_const(addend))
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
    let rates = words.constants.iter().copied().chain([facts.min, facts.max].map(i128::from));
    let rate = |rate: i128| {
        let (gain, most) =
            (terms.sub(sum.head, sum.entry), terms.mul(rounds, terms.like(rounds, rate)));
        if rate > 0 { terms.le(gain, most) } else { terms.le(most, gain) }
    };
    rates.filter(|rate| is_sum && (2..1 << 20).contains(&rate.abs())).map(rate).collect()
}

/// Whether a guess is an equation with a product of unknowns in it.
pub fn is_nonlinear(terms: &Terms, instance: &Instance, guess: Term) -> bool {
    let equation = terms.operands_of(Op::Not, guess).map_or(guess, |[inner, ..]| inner);
    let is_product = |term| {
        terms.operands_of(Op::Mul, term).is_some_and(|[_, factor, _]| !terms.is_const(factor))
    };
    terms.op(equation) == Op::Eq
        && terms
            .subterms_until([equation], |term| term < instance.first_new)
            .into_iter()
            .any(is_product)
}
