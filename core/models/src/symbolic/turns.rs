//! A shorter way to Pre in a game whose sides take turns.
//!
//! Where the coalition has no choice, it forces the target if every successor lies in it. Where
//! it alone has one, and each move has exactly one outcome, some successor is enough. Neither
//! needs the actions, so the intermediate BDDs are no larger than sets of states.

use super::System;
use super::relation::support;
use biodivine_lib_bdd::{Bdd, BddVariable};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use stepcheck_bdd::Guard;
use stepcheck_fixpoint::checker::{Fixpoint, Game};
use stepcheck_fixpoint::formula::{AgentId, Coalition};
use stepcheck_protocol::fixpoint::Stop;

/// Where each agent has a choice, and under `None` where chance has. All coalitions share it.
pub type Choices = FxHashMap<Option<AgentId>, Bdd>;

pub struct Turns {
    own: Side,
    /// The live states in which the coalition has no choice.
    waiting: Side,
    /// The reachable states in which some agent has no action.
    dead: Bdd,
}

struct Side {
    /// A short description of its states, such as `turn = mine`, and the reachable ones.
    states: Bdd,
    reachable: Bdd,
}

impl Turns {
    /// `None` if in some reachable state both sides have a say.
    pub fn find(
        system: &System,
        coalition: &Coalition,
        reachable: &Bdd,
        choices: &mut Choices,
    ) -> Result<Option<Self>, Stop> {
        let guard = &system.guard;
        let (mut own, mut others) = (system.layout.constant(false), system.layout.constant(false));
        let agents = (0..system.model.agents.len()).map(|index| Some(AgentId(index)));
        for chooser in agents.chain([None]) {
            // Chance comes last, as it is the dearest and most games are ruled out without it.
            if chooser.is_none() && guard.meet(&guard.and(&own, &others)?, reachable)? {
                return Ok(None);
            }
            let states = match choices.entry(chooser) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(has_choice(system, chooser)?),
            };
            let is_own = chooser.is_some_and(|agent| coalition.contains(agent));
            let side = if is_own { &mut own } else { &mut others };
            *side = guard.or(side, states)?;
        }
        if guard.meet(&guard.and(&own, &others)?, reachable)? {
            return Ok(None);
        }
        // Any set between the two will do. Forgetting variables often leaves just `turn = mine`.
        let others = guard.minus(&others, &own)?;
        let tested: Vec<usize> = (0..)
            .zip(support(&own))
            .filter_map(|(level, is_tested)| is_tested.then_some(level))
            .collect();
        let own = widened(guard, own, &others, &tested)?;
        let side = |states: Bdd| Ok(Side { reachable: guard.and(reachable, &states)?, states });
        let dead = guard.minus(reachable, &system.live)?;
        Ok(Some(Self { waiting: side(guard.minus(&system.live, &own)?)?, own: side(own)?, dead }))
    }

    /// Those of the `sources` from which the coalition can force the target.
    pub fn can_force(&self, system: &System, sources: &Bdd, target: &Bdd) -> Result<Bdd, Stop> {
        let guard = &system.guard;
        // A layer often lies on one side, which is quicker to see than to compute.
        let part = |side: &Side, other: &Side| match self.dead.is_false()
            && !guard.meet(sources, &other.states)?
        {
            true => Ok(sources.clone()),
            false => guard.and(sources, &side.states),
        };
        let (own, waiting) = (part(&self.own, &self.waiting)?, part(&self.waiting, &self.own)?);
        let escapes = self.waiting.entering(system, &waiting, target.not())?;
        guard.or(
            &self.own.entering(system, &own, target.clone())?,
            &guard.minus(&waiting, &escapes)?,
        )
    }

    /// Updates the states of one side, and then from that result those of the other. If the sides
    /// alternate, this does two rounds of the fixpoint for the price of one.
    pub fn long_round<G: Game<Set = Bdd>>(
        &self,
        game: &G,
        system: &System,
        fixpoint: &Fixpoint<G>,
        current: &Bdd,
    ) -> Result<Bdd, Stop> {
        let (Self { own, waiting, dead }, guard) = (self, &system.guard);
        let escapes = |set: &Bdd| waiting.entering(system, &waiting.reachable, set.not());
        let enters = own.entering(system, &own.reachable, current.clone())?;
        if fixpoint.equation.grows() {
            let half = guard.or(current, &fixpoint.within_hold(game, enters)?)?;
            let forced = guard.minus(&waiting.reachable, &escapes(&half)?)?;
            guard.or(&half, &fixpoint.within_hold(game, forced)?)
        } else {
            let lost = guard.or(dead, &guard.minus(&own.reachable, &enters)?)?;
            let half = guard.minus(current, &lost)?;
            guard.minus(&half, &escapes(&half)?)
        }
    }
}

impl Side {
    /// Those of some of its states that have a successor in the set.
    fn entering(&self, system: &System, sources: &Bdd, set: Bdd) -> Result<Bdd, Stop> {
        system.predecessors(sources, Some(&self.states), set)
    }
}

/// The states in which an agent has two actions. For chance, those in which a move may have two
/// outcomes or none.
fn has_choice(system: &System, chooser: Option<AgentId>) -> Result<Bdd, Stop> {
    let (guard, mut states) = (&system.guard, system.layout.constant(false));
    let Some(AgentId(agent)) = chooser else {
        let overflows = system.overflows.iter().map(|overflow| &overflow.condition);
        for irregular in system.overlaps.iter().chain(overflows) {
            states = guard.or(&states, &system.where_enabled(irregular)?)?;
        }
        return guard.and(&states, &system.live);
    };
    // There is a choice where some bit of the action can go either way.
    for &level in &system.layout.levels[system.model.agents[agent].action.0] {
        let with = |value| {
            let bit = system.layout.literal(level, value);
            guard.and_exists(&system.protocols[agent], &bit, |variable| system.is_action(variable))
        };
        states = guard.or(&states, &guard.and(&with(false)?, &with(true)?)?)?;
    }
    Ok(states)
}

/// Forgets as many of the levels as keeps the set clear of `others`: all at once if it can, or else
/// half by half, the lower first.
fn widened(guard: &Guard, set: Bdd, others: &Bdd, levels: &[usize]) -> Result<Bdd, Stop> {
    let wider =
        guard.exists(&set, |variable: BddVariable| levels.contains(&variable.to_index()))?;
    if !guard.meet(&wider, others)? {
        return Ok(wider);
    } else if levels.len() <= 1 {
        return Ok(set);
    }
    let (upper, lower) = levels.split_at(levels.len() / 2);
    widened(guard, widened(guard, set, others, lower)?, others, upper)
}
