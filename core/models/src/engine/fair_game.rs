//! Plays a coalition's `X`, `F` and `U` under fairness, where it wins every unfair run too.
//!
//! In each round of the fixpoint the coalition has a fairness condition that it can keep the run
//! from meeting, except in a state of an earlier round. So either it arrives, or the run is unfair.
//! Its opponents instead force each condition in turn, and never enter the fixpoint.

use super::notes::{Rounds, Topic};
use super::play::Player;
use crate::symbolic::Structure;
use biodivine_lib_bdd::Bdd;
use stepcheck_fixpoint::checker::{Fixpoint, Game};
use stepcheck_protocol::fixpoint::{Equation, NodeId, Stop, Tense};
use stepcheck_protocol::models::{Position, Role, Turn};

/// Fills in the options of a turn of the strategy or the counter-strategy for `node`.
pub fn turn(
    player: Player,
    position: &Position,
    mut turn: Turn,
    node: NodeId,
    tense: Tense,
) -> Result<Turn, Stop> {
    let (structure, mover) = (player.structure, player.checker.mover(node));
    let game = FairGame { player, node, position };
    let stalling = |state| Position { node: Some(node), stalling: true, ..Position::free(state) };
    if position.stalling || tense == Tense::Next {
        let unfair = Fixpoint::new(Equation::FairReach, None, None);
        let rounds = player
            .notes
            .recall(node, Topic::Unfair, &|| unfair.rounds(structure, mover, structure.none()))?;
        if position.stalling {
            let (condition, target) = game.progress(&unfair, &rounds)?;
            return player.offer(Turn { condition: Some(condition), ..turn }, &target, stalling);
        }
        let (operand, wins) = (player.formula()[node].operands[0], turn.role == Role::Strategy);
        let target = structure.or(player.value(operand)?, &rounds[rounds.len() - 1])?;
        return player.offer(turn, &target, |next| match wins && !player.holds(operand, &next) {
            true => stalling(next),
            false => player.position(operand, next),
        });
    }
    let (fixpoint, _) = player.checker.begin(structure, node)?;
    if turn.role == Role::Strategy {
        let (condition, target) = game.progress(&fixpoint, player.checker.iterates(node))?;
        turn.condition = Some(condition);
        return player.offer(turn, &target, |next| player.position(node, next));
    }
    let conditions = structure.fairness();
    let due = position.condition as usize % conditions.len();
    let rounds = player.checker.iterates(node);
    let kept = game.kept_clear(&fixpoint, due, rounds, rounds.len() - 1)?;
    // The state is one move further from the condition than those that the round before dropped.
    let mut dropped = 0;
    while game.can_force(kept.get(dropped).ok_or(Stop::Unsupported)?)? {
        dropped += 1;
    }
    turn.condition = Some(due as u32);
    player.offer(turn, &kept[dropped], |next| {
        let met = structure.system.contains(&conditions[due], &next);
        let condition = ((due + usize::from(met)) % conditions.len()) as u32;
        match player.position(node, next) {
            next if next.node == Some(node) => Position { condition, ..next },
            next => next,
        }
    })
}

struct FairGame<'a> {
    player: Player<'a>,
    node: NodeId,
    position: &'a Position,
}

impl FairGame<'_> {
    /// The first condition that the coalition can hold the run clear of, until it enters the
    /// round before the state's own; and the states in which it can.
    fn progress(&self, fixpoint: &Fixpoint<Structure>, rounds: &[Bdd]) -> Result<(u32, Bdd), Stop> {
        let own = rounds.partition_point(|set| !self.is_in(set));
        for condition in 0..self.player.structure.fairness().len() {
            let kept = self.kept_clear(fixpoint, condition, rounds, own.saturating_sub(1))?;
            if self.can_force(&kept[kept.len() - 1])? {
                return Ok((condition as u32, kept[kept.len() - 1].clone()));
            }
        }
        Err(Stop::Unsupported)
    }

    /// The shrinking sets of states from which the coalition avoids a condition or enters a round.
    fn kept_clear(
        &self,
        fixpoint: &Fixpoint<Structure>,
        condition: usize,
        rounds: &[Bdd],
        round: usize,
    ) -> Result<Rounds, Stop> {
        let Player { structure, checker, notes } = self.player;
        let topic = Topic::Clear { condition, round, stalling: self.position.stalling };
        notes.recall(self.node, topic, &|| {
            let stay =
                fixpoint.clear_of(structure, &structure.fairness()[condition], &rounds[round])?;
            stay.rounds(
                structure,
                checker.mover(self.node),
                stay.frame(structure, structure.all())?,
            )
        })
    }

    fn can_force(&self, target: &Bdd) -> Result<bool, Stop> {
        Ok(self.is_in(&self.player.structure.pre(self.player.checker.mover(self.node), target)?))
    }

    fn is_in(&self, set: &Bdd) -> bool {
        self.player.structure.system.contains(set, &self.position.state)
    }
}
