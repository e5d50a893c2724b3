//! Tells two formulas apart by what they mean, and not only by where they hold in one model.
//!
//! `EX top` and `<<Motor>> F top` may hold in the same states of one lift by chance. A *variation*
//! of a model has a few of its states, with their atoms, and moves between them chosen at random.
//! Both formulas are checked on many variations, the smallest first. A difference is evidence that
//! they do not mean the same; finding none is no proof that they do.

mod original;
mod paths;
mod variation;

pub use original::{Chooser, Original};

use crate::checker::{Checker, Game, Keep, fair_region};
use crate::formula::Resolved;
use stepcheck_protocol::Deadline;
use stepcheck_protocol::course::Case;
use stepcheck_protocol::fixpoint::{NodeId, Operator, Stop};
use variation::Variation;

const MOST_STATES: usize = 6;
const TRIES_FOR_EACH_SIZE: usize = 1500;

/// The states in which a formula holds.
pub fn truth<G: Game>(game: &G, formula: &Resolved<G::Atom>) -> Result<G::Set, Stop>
where
    G::Atom: Clone,
{
    let mut checker = Checker::new(formula.clone(), Keep::Iterates);
    checker.finish(game)?;
    checker.value(formula.formula.root()).cloned().ok_or(Stop::Unsupported)
}

/// The smallest variation that was found, of these `states`, in which the formulas disagree.
pub fn tell_apart<O: Original>(
    original: &O,
    states: &[O::State],
    formulas: &[Resolved<O::Atom>; 2],
    deadline: &Deadline,
) -> Result<Option<Case>, Stop> {
    let atoms = named_atoms(formulas);
    // Drawing a kind first gives a rare atom as good a chance as a common one.
    let mut kinds = std::collections::BTreeMap::<_, Vec<_>>::new();
    for state in states {
        let truths: Vec<bool> = atoms.iter().map(|(_, atom)| original.holds(atom, state)).collect();
        let kind = kinds.entry((truths, original.is_final(state))).or_default();
        kind.push((state, original.choosers(state)));
    }
    let kinds: Vec<_> = kinds.into_values().collect();
    let mut random = fastrand::Rng::with_seed(0);
    for size in (1..=MOST_STATES).filter(|_| !kinds.is_empty()) {
        let mut best: Option<(Variation<O>, bool)> = None;
        for _ in 0..TRIES_FOR_EACH_SIZE {
            let draw = |_| random.choice(&kinds).and_then(|kind| random.choice(kind));
            let drawn: Vec<_> = (0..size).filter_map(draw).collect();
            let Some(variation) = Variation::random(original, &drawn, &mut random) else {
                continue;
            };
            let is_simpler = best.as_ref().is_none_or(|(best, _)| variation.cost() < best.cost());
            if !is_simpler || fair_region(&variation, variation.all())? != variation.all() {
                continue;
            }
            // Its first state is the one that is asked about.
            let first = |formula| truth(&variation, formula).map(|set| set & 1 == 1);
            let (one, other) = (first(&formulas[0])?, first(&formulas[1])?);
            if one != other {
                best = Some((variation, one));
            }
        }
        if let Some((variation, first_holds)) = best {
            return Ok(Some(variation.case(&atoms, first_holds)));
        } else if deadline.passed() {
            return Err(Stop::OutOfTime);
        }
    }
    Ok(None)
}

/// Each atom of the formulas once, with its text.
fn named_atoms<A>(formulas: &[Resolved<A>; 2]) -> Vec<(String, &A)> {
    let mut atoms = std::collections::BTreeMap::new();
    for resolved in formulas {
        for (id, node) in (0..).map(NodeId).zip(&resolved.formula.nodes) {
            if let (Operator::Atom(name), Some(atom)) = (&node.operator, resolved.atom(id)) {
                atoms.insert(name.to_string(), atom);
            }
        }
    }
    atoms.into_iter().collect()
}
