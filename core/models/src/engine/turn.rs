//! Chooses how a turn is played: by the rounds, along a fair path, or as a fair game.

use super::moves::{indices, movers};
use super::play::Player;
use super::{fair_game, fair_path, outline};
use crate::limits;
use crate::symbolic::Structure;
use stepcheck_fixpoint::checker::Mover;
use stepcheck_protocol::fixpoint::{Operator, Stop};
use stepcheck_protocol::models::{Position, Role, State, Turn};

impl Player<'_> {
    pub fn turn(self, position: &Position) -> Result<Turn, Stop> {
        let (structure, state) = (self.structure, &position.state);
        let id = position.node.ok_or(Stop::Unsupported)?;
        self.value(id)?;
        let (node, truth, mover) =
            (&self.formula()[id], self.holds(id, state), self.checker.mover(id));
        let truth = match node.operator {
            // A path formula speaks of the whole walk, whatever holds of a later state.
            Operator::Paths { every } if !position.promises.is_empty() => !every,
            _ => truth || position.stalling,
        };
        let role = match (&node.operator, mover) {
            (Operator::Paths { every }, _)
                if *every != truth && self.formula()[node.operands[0]].is_path =>
            {
                Role::Path
            }
            (Operator::Modal(..), Mover::Some) if truth => Role::Path,
            (Operator::Modal(..), Mover::Every) if !truth => Role::Path,
            (_, Mover::Coalition(_)) if truth => Role::Strategy,
            (_, Mover::Coalition(_)) => Role::Counter,
            _ => Role::Free,
        };
        let movers = movers(structure, mover);
        let mut turn = Turn {
            claim: Some((id, truth)),
            role,
            movers: indices(&movers),
            ..free_turn(structure, state)?
        };
        let Operator::Modal(_, tense) = node.operator else {
            if role == Role::Path {
                turn.options =
                    fair_path::along_tableau(self, position, id, truth)?.into_iter().collect();
            }
            return Ok(turn);
        };
        match role {
            _ if self.checker.is_plain(structure, id) => self.step(turn, id, tense),
            Role::Free => self.step(turn, id, tense),
            Role::Path => {
                let options = fair_path::within_fixpoint(self, position, id, truth)?;
                Ok(Turn { options: options.into_iter().collect(), ..turn })
            }
            Role::Strategy | Role::Counter => fair_game::turn(self, position, turn, id, tense),
        }
    }
}

pub fn free_turn(structure: &Structure, state: &State) -> Result<Turn, Stop> {
    let system = &structure.system;
    let transitions =
        system.arrivals(&system.departures(state)?, &structure.reachable, limits::LISTED + 1)?;
    Ok(Turn {
        facts: outline::facts(structure, state.clone()),
        claim: None,
        role: Role::Free,
        movers: Vec::new(),
        distance: None,
        condition: None,
        abridged: transitions.len() > limits::LISTED,
        options: transitions
            .into_iter()
            .take(limits::LISTED)
            .map(|each| (each.actions, Position::free(each.next)))
            .collect(),
    })
}
