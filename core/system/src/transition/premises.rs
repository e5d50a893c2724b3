//! What invariants say about one step: those of its location, of the locations in its past, and
//! of the calls that it steps over.

use super::{LocationId, System};
use crate::limits;
use crate::summary::SkippedCall;
use rustc_hash::FxHashMap;
use stepcheck_solver::{Op, Sort, Term, Terms};

/// A condition, beside the location and the position of the fact from which it comes.
pub type Premise = (Term, (LocationId, usize));

impl System {
    fn summary_of(&self, call: &SkippedCall) -> Option<LocationId> {
        self.ids().find(|&id| self[id].is_return_of(call))
    }

    /// For a [`Place::Return`], the value of each of its variables at each call that is stepped over.
    pub fn calls_of(&self, id: LocationId) -> impl Iterator<Item = &[Term]> {
        let calls = self.locations.iter().flat_map(|location| &location.skipped);
        calls.filter(move |call| self[id].is_return_of(call)).map(|call| &call.values[..])
    }

    /// The location and those in its past, with the condition on which a run has passed each.
    fn passed(&self, id: LocationId) -> impl Iterator<Item = (LocationId, Term)> {
        [(id, Term::TRUE)].into_iter().chain(self[id].history.iter().copied())
    }

    /// The locations whose facts bear on a step from `id`.
    pub fn informants(&self, id: LocationId) -> impl Iterator<Item = LocationId> {
        self.passed(id).flat_map(|(id, _)| {
            let calls = self[id].skipped.iter();
            calls.filter_map(|call| self.summary_of(call)).chain([id])
        })
    }

    /// What `facts`, a list for each location, say of a step from `id`.
    pub fn premises(&self, id: LocationId, facts: &[Vec<Term>]) -> Vec<Premise> {
        let (terms, mut premises) = (self.terms(), Vec::new());
        for (passed, when) in self.passed(id) {
            for (at, &fact) in facts[passed.0].iter().enumerate() {
                premises.push((terms.implies(when, self.instantiate(id, fact)), (passed, at)));
            }
            for call in &self[passed].skipped {
                let Some(summary) = self.summary_of(call) else { continue };
                let vars = self[summary].vars.iter().map(|var| var.term);
                let mut map = vars.zip(call.values.iter().copied()).collect();
                for (at, &fact) in facts[summary.0].iter().enumerate() {
                    let promise = terms.implies(call.returned, terms.substitute(fact, &mut map));
                    premises.push((terms.implies(when, promise), (summary, at)));
                }
            }
        }
        premises
    }

    /// The terms of [`Self::premises`], followed by `more`.
    pub fn given(&self, id: LocationId, facts: &[Vec<Term>], more: &[Term]) -> Vec<Term> {
        let premises = self.premises(id, facts).into_iter().map(|premise| premise.0);
        premises.chain(more.iter().copied()).collect()
    }

    /// A fact about every index as a step from `id` can use it.
    fn instantiate(&self, id: LocationId, fact: Term) -> Term {
        let terms = self.terms();
        let indices = self[id].indices.get_or_init(|| {
            let mut indices = read_indices(terms, self[id].terms(), &self.any_index);
            // The user's invariants may read `a[i]` where the program does not.
            let claimed = self.walker.symex.program.claims.loops.iter();
            if claimed.flat_map(|each| &each.invariants).any(|each| !each.bound.is_empty()) {
                let vars = self[id].vars.iter().map(|var| var.term);
                indices.extend(Vec::from_iter(vars.filter(|var| !indices.contains(var))));
            }
            indices
        });
        if indices.is_empty() {
            return fact;
        }
        let mut known = self[id].instances.borrow_mut();
        *known.entry(fact).or_insert_with(|| instantiate(terms, fact, &self.any_index, indices))
    }
}

/// A fact about every index, such as `k < i → a[k] == 0`, as quantifier-free solvers can use it:
/// for `k` itself, which is one of `any_index`, and for each of `indices`. Any choice of those is sound.
pub fn instantiate(terms: &Terms, fact: Term, any_index: &[Term], indices: &[Term]) -> Term {
    let variables = terms.variables([fact]);
    let Some(&any) = any_index.iter().find(|any| variables.contains(any)) else { return fact };
    let fitting = indices.iter().filter(|&&index| terms.sort(index) == terms.sort(any));
    let at = |&index| terms.substitute(fact, &mut FxHashMap::from_iter([(any, index)]));
    let mut chosen: Vec<Term> = fitting.take(limits::INSTANCES).copied().collect();
    chosen.extend(strided(terms, fact, any, &chosen).into_iter().take(limits::INSTANCES));
    terms.all(chosen.iter().map(at).chain([fact]))
}

/// The values of `any` at which a fact about, say, `a[2 * k + 1]` speaks of the constant `indices`.
fn strided(terms: &Terms, fact: Term, any: Term, indices: &[Term]) -> Vec<Term> {
    let constants = Vec::from_iter(indices.iter().filter_map(|&index| terms.as_signed(index)));
    let mut found = Vec::new();
    for read in terms.subterms((!constants.is_empty()).then_some(fact)) {
        let Some([_, offset, _]) = terms.operands_of(Op::Select, read) else { continue };
        let at = |k| {
            let mut values = FxHashMap::from_iter([(any, terms.like(any, k))]);
            terms.as_signed(terms.substitute(offset, &mut values))
        };
        let Some((first, second)) = at(0).zip(at(1)).filter(|pair| pair.0 != pair.1) else {
            continue;
        };
        let bytes = constants.iter().map(|index| index * element_size(terms.sort(read)) - first);
        let whole = bytes.filter(|bytes| bytes % (second - first) == 0);
        found.extend(whole.map(|bytes| terms.like(any, bytes / (second - first))));
    }
    found.retain(|index| !indices.contains(index));
    found
}

/// The indices at which `roots` read arrays, the latest first. Terms give them as byte offsets.
pub fn read_indices(
    terms: &Terms,
    roots: impl IntoIterator<Item = Term>,
    any_index: &[Term],
) -> Vec<Term> {
    let mut indices = Vec::new();
    for read in terms.subterms(roots) {
        let Some([_, offset, _]) = terms.operands_of(Op::Select, read) else { continue };
        let size = element_size(terms.sort(read));
        if let Some(index) = terms
            .as_signed(offset)
            .map(|bytes| terms.int(bytes / size))
            .or_else(|| index_of(terms, offset, size))
        {
            indices
                .extend(any_index.iter().map(|&any| terms.convert(index, true, terms.sort(any))));
        }
        indices.extend(terms.variables([offset]));
    }
    indices.sort_unstable_by(|first, second| second.cmp(first));
    indices.dedup();
    indices
}

/// The bytes of an array's element. An unbounded integer is taken for an `int`.
pub fn element_size(element: Sort) -> i128 {
    if element.width() >= 8 { (element.width() / 8).into() } else { 4 }
}

/// `i - 1`, from the byte offset `i * 4 - 4`.
pub fn index_of(terms: &Terms, offset: Term, size: i128) -> Option<Term> {
    let node = terms.node(offset);
    let [first, second, _] = node.operands;
    let whole = |bytes| {
        terms
            .as_signed(bytes)
            .filter(|bytes| bytes % size == 0)
            .map(|bytes| terms.like(offset, bytes / size))
    };
    match node.op {
        _ if size == 1 => Some(offset),
        Op::Const(_) => whole(offset),
        Op::Mul => Some(terms.mul(first, whole(second)?)),
        Op::Add if terms.is_const(second) && terms.op(first) == Op::Mul => {
            Some(terms.add(index_of(terms, first, size)?, whole(second)?))
        }
        _ => None,
    }
}
