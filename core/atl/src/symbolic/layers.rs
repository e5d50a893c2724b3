//! A one-pass solution of a fixpoint, in a model whose steps never lead back.
//!
//! Breadth-first search sorts the states by their distance from the start. If no step lowers that
//! distance, as in a game that only adds stones, a layer depends on itself and the next alone.
//! Solving the layers from the last to the first then takes about one Pre of one layer each, where
//! the textbook rounds take one Pre of everything. The result is the same set.

use super::Structure;
use crate::checker::{Fixpoint, Game, Mover};
use biodivine_lib_bdd::{Bdd, op_function};
use stepcheck_protocol::fixpoint::Stop;

pub struct Layer {
    pub states: Bdd,
    /// Its states that a step from the same layer enters.
    pub revisited: Bdd,
}

pub fn sweep(
    structure: &Structure,
    fixpoint: &Fixpoint<Structure>,
    mover: Mover,
) -> Result<Bdd, Stop> {
    let guard = &structure.system.guard;
    let mut solved: Vec<Bdd> = Vec::new();
    for Layer { states, revisited } in structure.layers.iter().rev() {
        let within = |set: &Option<Bdd>| set.as_ref().map(|set| guard.and(states, set)).transpose();
        let hold = within(&fixpoint.hold)?.unwrap_or_else(|| states.clone());
        let goal = within(&fixpoint.goal)?.unwrap_or_else(|| structure.none());
        let mut inner =
            guard.and(revisited, if fixpoint.equation.grows() { &goal } else { &hold })?;
        let set = loop {
            let target = solved.last().map_or(Ok(inner.clone()), |next| guard.or(next, &inner))?;
            let set = guard
                .or(&goal, &guard.and(&hold, &structure.pre_among(states, mover, &target)?)?)?;
            let before = std::mem::replace(&mut inner, guard.and(revisited, &set)?);
            if fixpoint.is_stable(structure, &before, &inner)? {
                break set;
            }
        };
        solved.push(set);
    }
    Ok(guard.reduce(solved, op_function::or)?.unwrap_or_else(|| structure.none()))
}
