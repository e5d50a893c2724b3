//! Guesses that the text of a loop suggests. Unlike the other facts they are in the machine's own
//! arithmetic, so `s == i * i` may hold even if both sides wrap around.
//!
//! In a system for safety, a guess C that is sometimes false on entry gets a second chance, as
//! "if C holds on entry, it holds in every round".

mod arrays;
mod conserved;
mod fitted;
mod polynomials;
mod round;
mod templates;
mod unset;

use crate::vocabulary::Vocabularies;
use round::Round;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_solver::{Model, Sort, Term};
use stepcheck_system::{LocationId, Place, System};

pub struct Guess {
    pub fact: Term,
    /// What to try if it is refuted.
    pub weaker: Option<Term>,
}

/// Simplest first.
pub fn at(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Guess> {
    let (round, comparisons) = (Round::new(system, id), &vocabularies.comparisons);
    let mut facts = templates::guesses(&round, comparisons);
    if let Place::Return(_) = system[id].place {
        facts.extend(templates::results(&round));
        facts.extend(callers_comparisons(system, id, comparisons));
    }
    if !system.is_for_safety() {
        facts.extend(handed_on(system, vocabularies, id));
    }
    facts.extend(conserved::equations(&round));
    facts.extend(arrays::guesses(&round, system.any_index, comparisons));
    plausible(system, id, &round, facts)
}

/// What the states of sample runs suggest, and what the program asks of an array's elements.
pub fn from_samples(
    system: &System,
    vocabularies: &Vocabularies,
    id: LocationId,
    samples: &[Model],
) -> Vec<Guess> {
    let round = Round::new(system, id);
    let mut facts = templates::bounds(&round, &vocabularies.comparisons);
    facts.extend(match system[id].place {
        // Sample runs step into calls, and never return.
        Place::Return(_) => templates::results(&round),
        _ => fitted::guesses(system, id, &round, samples),
    });
    facts.extend(arrays::guesses(&round, system.any_index, &vocabularies.comparisons));
    facts.extend(arrays::searched(&round, system.any_index, &vocabularies.comparisons));
    plausible(system, id, &round, facts)
}

pub fn about_unset(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Guess> {
    let round = Round::new(system, id);
    let constants = templates::constants(system.terms(), &vocabularies.comparisons);
    plausible(system, id, &round, unset::guesses(&round, &constants))
}

/// Leaves out the facts that are plainly false on entry, and gives the others a weaker form.
fn plausible(system: &System, id: LocationId, round: &Round, mut facts: Vec<Term>) -> Vec<Guess> {
    let terms = system.terms();
    let mut on_entry: FxHashMap<_, _> =
        round.values.iter().map(|value| (value.head, value.entry)).collect();
    let mut seen = FxHashSet::default();
    facts.retain(|&fact| !terms.is_const(fact) && seen.insert(fact) && system.may_assume(id, fact));
    let has_past = system[id].has_past();
    let guess = |fact| {
        let at_entry = terms.substitute(fact, &mut on_entry);
        // Products are too costly for a guess that may not even hold on entry.
        let may_weaken = has_past && !terms.is_const(at_entry) && !round.is_nonlinear(fact);
        let weaker = may_weaken.then(|| terms.implies(at_entry, fact));
        (at_entry != Term::FALSE).then_some(Guess { fact, weaker })
    };
    facts.into_iter().filter_map(guess).collect()
}

/// With no past, what an earlier loop has established has to be guessed again: what was tested on
/// the way, and that loop's guesses with its counter at its bound.
fn handed_on(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Term> {
    let (terms, tested) = (system.terms(), vocabularies[id].predicates.iter());
    let mut guesses: Vec<_> = tested.flat_map(|&test| [test, terms.not(test)]).collect();
    for edge in system.edges().filter(|edge| edge.to == id && edge.is_entry) {
        let earlier = Round::new(system, edge.from);
        let mut facts = conserved::equations(&earlier);
        facts.extend(arrays::guesses(&earlier, system.any_index, &vocabularies.comparisons));
        let tests = vocabularies[edge.from].tests.iter().map(|&test| terms.node(test).operands);
        let bounds = tests.filter_map(|[left, right, _]| {
            match [left, right].map(|side| earlier.is_old(side) || terms.is_const(side)) {
                [false, true] => Some((left, right)),
                [true, false] => Some((right, terms.add(left, terms.like(left, 1)))),
                _ => None,
            }
        });
        let vars = edge.updates.iter().copied().zip(system[id].vars.iter().map(|var| var.term));
        let renaming: FxHashMap<_, _> = vars.filter(|pair| !terms.is_const(pair.0)).collect();
        for bound in bounds.take(crate::limits::PAIRED_COMPARISONS) {
            let mut at_end = renaming.clone();
            at_end.extend([bound]);
            guesses.extend(facts.iter().map(|&fact| terms.substitute(fact, &mut at_end)));
        }
    }
    guesses
}

/// What callers ask about the result of one call, as questions about any call. Functions that call
/// each other are asked about alike.
fn callers_comparisons(system: &System, id: LocationId, comparisons: &[Term]) -> Vec<Term> {
    let (terms, mut guesses) = (system.terms(), Vec::new());
    let types = |id: LocationId| system[id].vars.iter().map(|var| var.ty);
    let alike = system.ids().filter(|&other| types(other).eq(types(id)));
    for values in alike.flat_map(|other| system.calls_of(other)) {
        let mut general = as_any_call(system, id, values);
        let later = comparisons.iter().filter(|&comparison| Some(comparison) > values.last());
        let general = later.map(|&comparison| terms.substitute(comparison, &mut general));
        let own = general.filter(|&comparison| system.is_over(id, comparison));
        let own = own.take(crate::limits::GUESSED_VARIABLES);
        guesses.extend(own.flat_map(|comparison| [comparison, terms.not(comparison)]));
    }
    guesses
}

/// What is asserted after one call, as a claim about any call.
pub fn asserted(system: &System, id: LocationId) -> Vec<Guess> {
    let terms = system.terms();
    let faults = system.locations.iter().flat_map(|location| &location.faults);
    let claims: Vec<_> = faults.map(|fault| terms.not(fault.when)).collect();
    let mut guesses = Vec::new();
    for values in system.calls_of(id) {
        for &claim in claims.iter().filter(|&claim| Some(claim) > values.last()) {
            // The flags say that calls have returned.
            let flags = terms.variables([claim]).into_iter();
            let flags = flags.filter(|&var| terms.sort(var) == Sort::Bool);
            let mut general = as_any_call(system, id, values);
            general.extend(flags.map(|flag| (flag, Term::TRUE)));
            guesses.push(terms.substitute(claim, &mut general));
        }
    }
    guesses.retain(|&guess| system.is_over(id, guess));
    guesses.truncate(crate::limits::GUESSED_VARIABLES);
    plausible(system, id, &Round::new(system, id), guesses)
}

/// Renames the arguments and results of one call to the variables of the function's return.
fn as_any_call(system: &System, id: LocationId, values: &[Term]) -> FxHashMap<Term, Term> {
    let pairs = values.iter().copied().zip(system[id].vars.iter().map(|var| var.term));
    pairs.filter(|pair| !system.terms().is_const(pair.0)).collect()
}
