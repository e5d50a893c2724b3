//! A coalition's moves in one state.

use crate::symbolic::{Role, Structure};
use biodivine_lib_bdd::Bdd;
use stepcheck_fixpoint::checker::{Game, Mover};
use stepcheck_fixpoint::formula::{AgentId, Coalition};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::State;

/// `E` gives its first player every agent, and `A` none.
pub fn movers(structure: &Structure, mover: Mover) -> Coalition {
    match mover {
        Mover::Some => Coalition((0..structure.system.model.agents.len()).map(AgentId).collect()),
        Mover::Every => Coalition::default(),
        Mover::Coalition(coalition) => coalition.clone(),
    }
}

/// The movers' joint actions in a state.
pub fn enabled_moves(
    structure: &Structure,
    movers: &Coalition,
    state: &State,
) -> Result<Bdd, Stop> {
    let system = &structure.system;
    let here = structure.and(&system.singleton(state), &system.live)?;
    let own = movers
        .0
        .iter()
        .try_fold(here, |own, agent| structure.and(&own, &system.protocols[agent.0]))?;
    system.guard.exists(&own, |variable| !system.is_action(variable))
}

/// Those of the enabled moves that force the target, given the state's departures.
pub fn forcing_moves(
    structure: &Structure,
    mover: Mover,
    enabled: &Bdd,
    departures: &Bdd,
    target: &Bdd,
) -> Result<Bdd, Stop> {
    let (system, movers) = (&structure.system, movers(structure, mover));
    let leading_into = |set: Bdd| {
        let is_outcome =
            |variable| !system.is_action(variable) || system.is_reply(&movers, variable);
        system.guard.and_exists(departures, &system.layout.primed(set), is_outcome)
    };
    match mover {
        Mover::Some => leading_into(target.clone()),
        _ => structure.minus(enabled, &leading_into(structure.not(target)?)?),
    }
}

pub fn list_moves(
    structure: &Structure,
    movers: &Coalition,
    moves: &Bdd,
    most: usize,
) -> Vec<Vec<u32>> {
    let system = &structure.system;
    let is_own = |role| matches!(role, Role::Action(agent) if movers.contains(agent));
    system
        .members(moves, is_own, most)
        .iter()
        .map(|member| system.decode(member, false).actions)
        .collect()
}

pub fn indices(coalition: &Coalition) -> Vec<u32> {
    coalition.0.iter().map(|AgentId(index)| *index as u32).collect()
}
