//! Plays a coalition's `X`, `F` and `U` under fairness, where it wins every unfair run too.
//!
//! In each round of the fixpoint the coalition has a fairness condition that it can keep the run
//! from meeting, except in a state of an earlier round. So either it arrives, or the run is unfair.
//! Its opponents instead force each condition in turn, and never enter the fixpoint.

use super::play::Player;
use crate::checker::{Fixpoint, Game, Mover};
use crate::symbolic::Structure;
use biodivine_lib_bdd::Bdd;
use stepcheck_protocol::fixpoint::{Equation, NodeId, Stop, Tense};
use stepcheck_protocol::models::{Position, Role, State, Turn};

/// Fills in the options of a turn of the strategy or the counter-strategy for `node`.
pub fn turn(
    player: Player,
    position: &Position,
    mut turn: Turn,
    node: NodeId,
    tense: Tense,
) -> Result<Turn, Stop> {
    let (structure, mover) = (player.structure, player.checker.mover(node));
    let game = FairGame { structure, mover, state: &position.state };
    let stalling = |state| Position { node: Some(node), stalling: true, ..Position::free(state) };
    if position.stalling || tense == Tense::Next {
        let unfair = Fixpoint::new(Equation::FairReach, None, None);
        let rounds = unfair.rounds(structure, mover, structure.none())?;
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
    let kept = game.kept_clear(&fixpoint, &conditions[due], player.value(node)?)?;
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
    structure: &'a Structure,
    mover: Mover<'a>,
    state: &'a State,
}

impl FairGame<'_> {
    /// The first condition that the coalition can hold the run clear of, until it enters the
    /// round before the state's own; and the states in which it can.
    fn progress(&self, fixpoint: &Fixpoint<Structure>, rounds: &[Bdd]) -> Result<(u32, Bdd), Stop> {
        let round = rounds.partition_point(|set| !self.structure.system.contains(set, self.state));
        let won = &rounds[round.saturating_sub(1)];
        for (index, condition) in (0..).zip(self.structure.fairness()) {
            let kept = self.kept_clear(fixpoint, condition, won)?.pop().ok_or(Stop::Unsupported)?;
            if self.can_force(&kept)? {
                return Ok((index, kept));
            }
        }
        Err(Stop::Unsupported)
    }

    /// The shrinking rounds of the states from which the coalition avoids the condition or wins.
    fn kept_clear(
        &self,
        fixpoint: &Fixpoint<Structure>,
        condition: &Bdd,
        won: &Bdd,
    ) -> Result<Vec<Bdd>, Stop> {
        let stay = fixpoint.clear_of(self.structure, condition, won)?;
        stay.rounds(self.structure, self.mover, stay.frame(self.structure, self.structure.all())?)
    }

    fn can_force(&self, target: &Bdd) -> Result<bool, Stop> {
        Ok(self.structure.system.contains(&self.structure.pre(self.mover, target)?, self.state))
    }
}
