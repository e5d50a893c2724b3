//! Guesses at a loop's invariants.
//!
//! Each guess C is taken as "if C holds on entry, it holds at every round", which is true on entry
//! by its form, so only one round need be checked.

use super::arrays::Quantifier;
use super::inductor::{Instance, Tracked};
use super::linear;
use crate::limits;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_symex::{Part, Symex};

pub struct Candidate {
    pub instance: usize,
    /// The guess, over the arbitrary state, and its truth on entry.
    pub guess: Term,
    pub at_entry: Term,
    /// The variable in it that stands for any index.
    pub any: Option<Term>,
    pub assumed: Term,
    /// That a round ends with it false.
    pub broken: Term,
}

impl Candidate {
    /// As C, with `old(x)` for a value on entry.
    pub fn show(&self, symex: &Symex, instance: &Instance, holds_on_entry: bool) -> String {
        let terms = &*symex.terms;
        let name = |term: Term| {
            if Some(term) == self.any {
                return Some("k".into());
            }
            let values = || instance.values.iter().filter(|_| !terms.is_const(term));
            let own = |value: &Tracked| match value.slot.part {
                Part::Index { .. } => format!("index({})", value.slot.name),
                Part::Object => format!("object({})", value.slot.name),
                Part::Array => format!("bytes({})", value.slot.name),
                _ => value.slot.name.clone(),
            };
            let old = || {
                values()
                    .find(|value| value.entry == term)
                    .map(|value| format!("old({})", own(value)))
            };
            values().find(|value| value.head == term).map(own).or_else(old)
        };
        let guess = format!(
            "{}{}",
            if self.any.is_some() { "∀k: " } else { "" },
            terms.show(self.guess, &name)
        );
        if holds_on_entry {
            guess
        } else {
            format!("{} → {guess}", terms.show(self.at_entry, &name))
        }
    }
}

/// `goal` says that something fails; its comparisons are a source of guesses.
pub fn all(symex: &Symex, instances: &[Instance], goal: Term) -> Vec<Candidate> {
    let terms = &*symex.terms;
    let rounds = instances.iter().flat_map(|instance| {
        instance.values.iter().map(|value| value.next).chain([instance.turned])
    });
    let mut everything = terms.subterms(rounds.chain([goal]));
    let is_comparison = |&term: &Term| matches!(terms.op(term), Op::Lt | Op::Ult | Op::Eq);
    let comparisons: Vec<Term> = everything.iter().copied().filter(is_comparison).collect();
    let quantifier = Quantifier::new(terms, instances, &everything, &comparisons);
    let mut candidates = Vec::new();
    for (index, instance) in
        instances.iter().enumerate().filter(|(_, instance)| instance.turned != Term::FALSE)
    {
        let arbitrary = || instance.values.iter().filter(|value| value.is_arbitrary);
        let mut on_entry: FxHashMap<Term, Term> =
            arbitrary().map(|value| (value.head, value.entry)).collect();
        let mut after: FxHashMap<Term, Term> =
            arbitrary().map(|value| (value.head, value.next)).collect();
        let plain = guesses(symex, instance, &comparisons).into_iter().map(|guess| (guess, None));
        let general =
            quantifier.guesses(terms, instance).into_iter().map(|(guess, any)| (guess, Some(any)));
        let mut seen = FxHashSet::default();
        for (guess, any) in
            plain.chain(general).filter(|&(guess, _)| !terms.is_const(guess) && seen.insert(guess))
        {
            let at_entry = terms.substitute(guess, &mut on_entry);
            let broken = terms.all([
                instance.turned,
                at_entry,
                terms.not(terms.substitute(guess, &mut after)),
            ]);
            if at_entry != Term::FALSE && at_entry != guess {
                candidates.push(Candidate {
                    instance: index,
                    guess,
                    any,
                    at_entry,
                    assumed: terms.implies(at_entry, guess),
                    broken,
                });
            }
        }
    }
    everything.extend(terms.subterms(
        candidates.iter().filter_map(|candidate| candidate.any.and(Some(candidate.guess))),
    ));
    let points = quantifier.variables.map(|any| (any, quantifier.points(terms, any, &everything)));
    for candidate in &mut candidates {
        if let Some((any, points)) = points.iter().find(|(any, _)| Some(*any) == candidate.any) {
            let at = |&point| {
                terms.substitute(candidate.assumed, &mut FxHashMap::from_iter([(*any, point)]))
            };
            candidate.assumed = terms.all(points.iter().map(at));
        }
    }
    candidates
}

fn is_number(value: &Tracked) -> bool {
    matches!(value.slot.ty, Some(Scalar::Int(_))) && value.slot.part != Part::NextByte
}

/// Simplest first.
fn guesses(symex: &Symex, instance: &Instance, comparisons: &[Term]) -> Vec<Term> {
    let terms = &*symex.terms;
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
        constants.extend(
            terms
                .as_signed(operand)
                .filter(|constant| !constants.contains(constant) && constant.abs() < 1 << 30),
        );
    }
    constants.truncate(limits::INVARIANT_CONSTANTS);

    let mut guesses = Vec::new();
    let own = own_comparisons(terms, instance, comparisons);
    for &comparison in &own {
        let node = terms.node(comparison);
        guesses.extend([comparison, terms.not(comparison)]);
        if let (Op::Lt | Op::Ult, [left, right, _]) = (node.op, node.operands) {
            let turned = terms.apply(node.op, Sort::Bool, &[right, left]);
            guesses.extend([turned, terms.not(turned)]);
        }
    }
    for (position, value) in moving.iter().enumerate() {
        let Tracked { head, entry, next, .. } = **value;
        let signed = value.slot.ty.and_then(Scalar::int).is_some_and(|int| int.signed);
        let at_most =
            |left, right| if signed { terms.le(left, right) } else { terms.ule(left, right) };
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
        .take(limits::PAIRED_COMPARISONS)
        .flat_map(|&comparison| [comparison, terms.not(comparison)])
        .collect();
    for (position, &literal) in literals.iter().enumerate() {
        guesses.extend(literals[..position].iter().map(|&other| terms.or(other, literal)));
    }
    guesses.extend(linear::conserved(terms, instance, &moving));
    guesses
}

/// The comparisons that mention the loop's state, and otherwise only what is older than it.
fn own_comparisons(terms: &Terms, instance: &Instance, comparisons: &[Term]) -> Vec<Term> {
    let heads: FxHashSet<Term> =
        instance.values.iter().filter(|value| value.is_arbitrary).map(|value| value.head).collect();
    let is_own = |&comparison: &Term| {
        let mut size = 0;
        let parts = terms.subterms_until([comparison], |term| {
            size += 1;
            term < instance.first_new || size > limits::GUESS_SIZE
        });
        let mut variables =
            parts.into_iter().filter(|&term| matches!(terms.op(term), Op::Var(_))).peekable();
        size <= limits::GUESS_SIZE
            && variables.peek().is_some()
            && variables.all(|variable| heads.contains(&variable))
    };
    comparisons
        .iter()
        .copied()
        .filter(|&comparison| comparison > instance.first_new)
        .filter(is_own)
        .take(3 * limits::INVARIANT_VARIABLES)
        .collect()
}
