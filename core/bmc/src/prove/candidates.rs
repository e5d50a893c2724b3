//! Guesses at invariants, as questions for the solver.
//!
//! Each guess C is taken as "if C holds on entry, it holds at every round", which is true on entry
//! by its form, so only one round need be checked.

use super::algebra::Algebra;
use super::arrays::Quantifier;
use super::conserved;
use super::inductor::{Instance, Tracked};
use super::templates::{Vocabulary, guesses, is_nonlinear};

use rustc_hash::{FxHashMap, FxHashSet};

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
            let is_widened = |wide| {
                matches!(terms.op(wide), Op::SignExtend | Op::ZeroExtend)
                    && terms.node(wide).operands[0] == term
            };
            let old = || {
                values()
                    .find(|value| value.entry == term || is_widened(value.entry))
                    .map(|value| format!("old({})", own(value)))
            };
            let mut outputs = instance.summary.iter().flat_map(|summary| &summary.outputs);
            let output =
                outputs.find(|output| output.variable == term).map(|output| output.name.clone());
            values().find(|value| value.head == term).map(own).or(output).or_else(old)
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
        let returns = instance.summary.iter().flat_map(|summary| {
            summary.outputs.iter().map(|output| output.actual).chain([summary.returned])
        });
        instance.values.iter().map(|value| value.next).chain([instance.turned]).chain(returns)
    });
    let mut everything = terms.subterms(rounds.chain([goal]));
    let comparisons: Vec<Term> =
        everything.iter().copied().filter(|&term| is_comparison(terms, term)).collect();
    let quantifier = Quantifier::new(terms, instances, &everything, &comparisons);
    let mut candidates = Vec::new();
    for (index, instance) in instances.iter().enumerate() {
        let words = Vocabulary::new(terms, instance, &comparisons);
        if let Some(summary) = &instance.summary {
            candidates.extend(summary.candidates(terms, index, instance, &words));
        }
        if instance.turned == Term::FALSE {
            continue;
        }
        let arbitrary = || instance.values.iter().filter(|value| value.is_arbitrary);
        let mut on_entry: FxHashMap<Term, Term> =
            arbitrary().map(|value| (value.head, value.entry)).collect();
        let mut after: FxHashMap<Term, Term> =
            arbitrary().map(|value| (value.head, value.next)).collect();
        let [likely, others] = conserved::equations(terms, instance, &words.moving, &words.fixed);
        let mut algebra = Algebra::new(terms);
        // Those with powers come last, and have the least choice of what to be solved for.
        likely.iter().rev().for_each(|&equation| algebra.learn(equation, instance.first_new));
        let plain = guesses(terms, instance, &words)
            .into_iter()
            .chain(others)
            .chain(likely)
            .map(|guess| (guess, None));
        let general =
            quantifier.guesses(terms, instance).into_iter().map(|(guess, any)| (guess, Some(any)));
        let mut seen = FxHashSet::default();
        for (guess, any) in
            plain.chain(general).filter(|&(guess, _)| !terms.is_const(guess) && seen.insert(guess))
        {
            let at_entry = terms.substitute(guess, &mut on_entry);
            let mut kept = terms.substitute(guess, &mut after);
            if terms.op(guess) == Op::Eq {
                let mut algebra = algebra.clone();
                algebra.learn(guess, instance.first_new);
                if let Some((used, simpler)) = algebra.restate(kept) {
                    kept = terms.ite(used, simpler, kept);
                }
            }
            let broken = terms.all([instance.turned, at_entry, terms.not(kept)]);
            // Products are too costly for a guess that may not even hold on entry.
            let is_idle = at_entry == Term::FALSE
                || at_entry == guess
                || at_entry != Term::TRUE && any.is_none() && is_nonlinear(terms, instance, guess);
            if !is_idle {
                candidates.push(Candidate {
                    instance: index,
                    guess,
                    any,
                    at_entry,
                    assumed: terms.implies(terms.and(instance.invariant, at_entry), guess),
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

/// What the invariants say as algebra: in any round, and in the round in which each loop ends.
/// They come with the most complex first.
pub fn algebra<'a>(
    terms: &'a Terms,
    instances: &[Instance],
    invariants: impl Iterator<Item = &'a Candidate>,
) -> [Algebra<'a>; 2] {
    let mut always = Algebra::new(terms);
    for invariant in invariants.filter(|invariant| invariant.at_entry == Term::TRUE) {
        let instance = &instances[invariant.instance];
        if let Some(summary) = &instance.summary {
            always.learn(
                summary.of_outermost(terms, instance, invariant.guess),
                summary.uses[0].promise,
            );
        }
        if invariant.any.is_none() {
            always.learn(invariant.guess, instance.first_new);
        }
    }
    let mut at_ends = always.clone();
    for instance in instances {
        last_round(terms, instance)
            .into_iter()
            .for_each(|equation| at_ends.learn(equation, instance.first_new));
    }
    [always, at_ends]
}

/// That a counter has just got to its bound.
fn last_round(terms: &Terms, instance: &Instance) -> Option<Term> {
    let heads = instance.heads();
    let conditions = terms.subterms_until([instance.turned], |term| {
        term < instance.first_new || terms.sort(term) != Sort::Bool
    });
    let test = conditions
        .into_iter()
        .find(|&term| is_comparison(terms, term) && instance.mentions_only(terms, term, &heads))?;
    let [left, right, _] = terms.node(test).operands;
    let ends_if_true = terms
        .substitute(instance.turned, &mut FxHashMap::from_iter([(test, Term::TRUE)]))
        == Term::FALSE;
    let step = terms.like(left, (ends_if_true && terms.op(test) != Op::Eq).into());
    Some(terms.eq(terms.add(left, step), right))
}

fn is_comparison(terms: &Terms, term: Term) -> bool {
    let node = terms.node(term);
    matches!(node.op, Op::Lt | Op::Ult | Op::Eq) && terms.sort(node.operands[0]) != Sort::Bool
}
