//! A one-pass solution of a fixpoint, in a model whose steps never lead back.
//!
//! Breadth-first search sorts the states by their distance from the start. If no step lowers that
//! distance, as in a game that only adds stones, a layer depends on itself and the next alone.
//! Solving the layers from the last to the first then takes about one Pre of one layer each, where
//! the textbook rounds take one Pre of everything. The result is the same set.

use biodivine_lib_bdd::Bdd;
use stepcheck_bdd::Guard;
use stepcheck_fixpoint::checker::{Fixpoint, Game};
use stepcheck_protocol::fixpoint::Stop;

pub struct Layer {
    pub states: Bdd,
    /// Its states that a step from the same layer enters.
    pub revisited: Bdd,
}

/// The fixpoint's part of each layer, from the last to the first. `pre(sources, target)` gives
/// those of the sources that are in Pre.
pub fn sweep<G: Game<Set = Bdd>>(
    game: &G,
    guard: &Guard,
    layers: &[Layer],
    fixpoint: &Fixpoint<G>,
    pre: impl Fn(&Bdd, &Bdd) -> Result<Bdd, Stop>,
) -> Result<Vec<Bdd>, Stop> {
    let mut solved: Vec<Bdd> = Vec::new();
    for Layer { states, revisited } in layers.iter().rev() {
        let goal =
            fixpoint.goal.as_ref().map_or(Ok(game.none()), |goal| guard.and(states, goal))?;
        let mut inner = match fixpoint.equation.grows() {
            true => guard.and(revisited, &goal)?,
            false => fixpoint.within_hold(game, revisited.clone())?,
        };
        let set = loop {
            let target = solved.last().map_or(Ok(inner.clone()), |next| guard.or(next, &inner))?;
            let set = guard.or(&goal, &fixpoint.within_hold(game, pre(states, &target)?)?)?;
            let before = std::mem::replace(&mut inner, guard.and(revisited, &set)?);
            if fixpoint.is_stable(game, &before, &inner)? {
                break set;
            }
        };
        solved.push(set);
    }
    Ok(solved)
}
