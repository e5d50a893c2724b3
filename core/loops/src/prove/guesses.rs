//! Arguments that are guessed whole, and need only be checked.

use super::Subject;
use stepcheck_check::{Argument, LastStep, Ranks};
use stepcheck_invariants::term_of;
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_system::{Cycle, LocationId, System, Variable};

/// The tests of a loop whose distances are tried.
const TESTS: usize = 4;
/// Each is a little more than a number of bits.
const BOUNDS: [usize; 6] = [2, 4, 9, 17, 34, 66];

/// What a person would try first: the distance between the two sides of a test, such as `n - i`.
pub fn distances(subject: &Subject, cycle: &Cycle) -> Vec<Argument> {
    let (system, terms, vocabulary) =
        (&subject.system, subject.system.terms(), &subject.vocabularies[cycle.head]);
    let mut distances = Vec::new();
    for &test in vocabulary.tests.iter().take(TESTS) {
        let Some(form) = vocabulary.form_of(terms, test) else { continue };
        if form.vars().all(|var| var.index() < vocabulary.quantities) {
            distances
                .extend([-&form, form].map(|form| term_of(terms, &vocabulary.features, &form)));
            // A side that is computed may have wrapped around.
            let node = terms.node(test);
            let [left, right] =
                [0, 1].map(|at| terms.convert(node.operands[at], node.op != Op::Ult, Sort::Int));
            let is_computed =
                |&side: &Term| terms.width(side) > 0 && matches!(terms.op(side), Op::Add | Op::Sub);
            if node.args().iter().any(is_computed)
                && !node.args().iter().any(|&side| terms.is_const(side))
            {
                distances.extend([terms.sub(right, left), terms.sub(left, right)]);
            }
        }
    }
    // A counter that must meet its bound may have to go right round, as in `while (n--)`.
    let gaps = vocabulary.tests.iter().take(TESTS).flat_map(|&test| gaps(terms, test));
    distances.extend(gaps.map(|gap| terms.convert(gap, false, Sort::Int)));
    // Within the loop, the round's step has either been taken or is still to come.
    let lags = if cycle.members.len() > 1 { &[1, 0][..] } else { &[0] };
    let ranking = |distance, lag| {
        let rank = |&id: &LocationId| match id == cycle.head {
            true => Some((id, vec![distance])),
            false => Some((
                id,
                vec![terms.sub(carried(system, cycle.head, id, distance)?, terms.int(lag))],
            )),
        };
        Some(Argument::Ranking(
            cycle.members.iter().map(rank).collect::<Option<_>>()?,
            LastStep::Counted,
        ))
    };
    distances
        .into_iter()
        .flat_map(|each| lags.iter().filter_map(move |&lag| ranking(each, lag)))
        .chain(vocabulary.tests.iter().take(TESTS).filter_map(|&test| lap(system, cycle, test)))
        .collect()
}

/// For `i <= n`, which is always true if `n` is the largest of its type: the steps until `i` is
/// `n + 1`, wrapping around if need be. That does if a loop within then faults, as on `a[i]`.
fn lap(system: &System, cycle: &Cycle, test: Term) -> Option<Argument> {
    let terms = system.terms();
    let [bound, counter, _] = terms.operands_of(Op::Lt, test)?;
    let distance = Some(terms.sub(bound, counter))
        .filter(|&distance| terms.width(distance) > 0 && cycle.members.len() > 1)?;
    let rank = |&id: &LocationId| {
        let left = match id == cycle.head {
            true => terms.add(distance, terms.like(distance, 1)),
            false => carried(system, cycle.head, id, distance)?,
        };
        Some((id, vec![terms.convert(left, false, Sort::Int)]))
    };
    Some(Argument::Ranking(
        cycle.members.iter().map(rank).collect::<Option<_>>()?,
        LastStep::Spared,
    ))
}

/// From each side of an equation of bit-vectors up to the other.
fn gaps(terms: &Terms, test: Term) -> Vec<Term> {
    match terms.operands_of(Op::Eq, test) {
        Some([left, right, _]) if terms.width(left) > 0 => {
            vec![terms.sub(right, left), terms.sub(left, right)]
        }
        _ => Vec::new(),
    }
}

/// A term over the variables of one location, over the same variables at another.
fn carried(system: &System, from: LocationId, to: LocationId, term: Term) -> Option<Term> {
    let counterpart = |var: &Variable| {
        let is_it = |other: &&Variable| {
            (other.source, other.part, &other.name) == (var.source, var.part, &var.name)
                && system.terms().sort(other.term) == system.terms().sort(var.term)
        };
        Some((var.term, system[to].vars.iter().find(is_it).filter(|_| !var.name.is_empty())?.term))
    };
    let mut renaming = system[from].vars.iter().filter_map(counterpart).collect();
    Some(system.terms().substitute(term, &mut renaming)).filter(|&term| system.is_over(to, term))
}

/// For when bits and floats decide: a variable's own bits as the ranking function, or a bound on
/// the rounds from any state.
pub fn last_resorts(subject: &Subject, cycle: &Cycle) -> Vec<Argument> {
    let (system, terms, mut ranks) = (&subject.system, subject.system.terms(), Vec::new());
    if let [id] = cycle.members[..] {
        ranks.extend(subject.vocabularies[id].tests.iter().flat_map(|&test| gaps(terms, test)));
        for var in
            system[id].vars.iter().filter(|var| matches!(terms.sort(var.term), Sort::Bits(_)))
        {
            let sign = terms.bits(terms.width(var.term), 1 << (terms.width(var.term) - 1));
            for bits in [var.term, terms.bit_xor(var.term, sign)] {
                ranks.extend([bits, terms.bit_not(bits)]);
            }
        }
    }
    let ranking = |bits| {
        let ranks = Ranks::from([(cycle.head, vec![terms.convert(bits, false, Sort::Int)])]);
        Argument::Ranking(ranks, LastStep::Spared)
    };
    ranks.into_iter().map(ranking).chain(BOUNDS.map(Argument::Bounded)).collect()
}
