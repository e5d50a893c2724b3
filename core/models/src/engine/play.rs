//! Plays the side that the checker found to win.
//!
//! In a growing fixpoint the winner moves into the round before the state's own, so it arrives;
//! in a shrinking one it just stays inside. The loser's side does the reverse. Once the operand
//! decides the play, it goes on with whichever sub-formula explains that operand's value.

use super::moves::{enabled_moves, forcing_moves, list_moves, movers};
use super::notes::Notes;
use crate::limits;
use crate::symbolic::Structure;
use biodivine_lib_bdd::Bdd;
use stepcheck_fixpoint::checker::{Checker, Game};
use stepcheck_protocol::fixpoint::{Formula, NodeId, Operator, Stop, Tense};
use stepcheck_protocol::models::{Position, Role, State, Transition, Turn};

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub structure: &'a Structure,
    pub checker: &'a Checker<Structure>,
    pub notes: &'a Notes,
}

impl<'a> Player<'a> {
    pub fn formula(self) -> &'a Formula {
        &self.checker.resolved().formula
    }

    pub fn value(self, node: NodeId) -> Result<&'a Bdd, Stop> {
        self.checker.value(node).ok_or(Stop::Unsupported)
    }

    pub fn holds(self, node: NodeId, state: &State) -> bool {
        self.value(node).is_ok_and(|set| self.structure.system.contains(set, state))
    }

    /// Initial states that show the verdict.
    pub fn starts(self, most: usize) -> Result<Vec<Position>, Stop> {
        let root = self.formula().root();
        let failing = self.structure.minus(&self.structure.initial(), self.value(root)?)?;
        let starts = if failing.is_false() { self.structure.initial() } else { failing };
        let states = self.structure.system.states(&starts, most);
        Ok(states.into_iter().map(|state| self.position(root, state)).collect())
    }

    /// Begins the play that explains the value of `node` in the state.
    pub fn position(self, node: NodeId, state: State) -> Position {
        let node = self.playable(node, &state);
        // Only by an unfair run can a coalition win `p U q` where neither holds.
        let stalling = node.is_some_and(|id| {
            let node = &self.formula()[id];
            matches!(node.operator, Operator::Modal(_, Tense::Until))
                && !self.holds(node.operands[0], &state)
        });
        Position { node, stalling, ..Position::free(state) }
    }

    fn playable(self, id: NodeId, state: &State) -> Option<NodeId> {
        let node = &self.formula()[id];
        let truth = self.holds(id, state);
        let holds = |index: usize| self.holds(node.operands[index], state);
        let within = |index: usize| self.playable(node.operands[index], state);
        match node.operator {
            Operator::Modal(_, Tense::Eventually) if holds(0) => within(0),
            Operator::Modal(_, Tense::Until) if holds(1) => within(1),
            Operator::Modal(_, Tense::Always | Tense::Until) if !holds(0) && !truth => within(0),
            Operator::Modal(..) | Operator::Paths { .. } => Some(id),
            Operator::And | Operator::Or => {
                (0..node.operands.len()).filter(|&index| holds(index) == truth).find_map(within)
            }
            Operator::Implies if holds(1) == truth => within(1),
            Operator::Not | Operator::Implies => within(0),
            _ => None,
        }
    }

    /// The turn of an operator whose rounds are one Pre each.
    pub fn step(self, mut turn: Turn, id: NodeId, tense: Tense) -> Result<Turn, Stop> {
        let (structure, state) = (self.structure, &turn.facts.state);
        let (truth, operand) = (self.holds(id, state), self.formula()[id].operands[0]);
        // The side for which time runs out has a rank to bring down.
        let ranked = tense != Tense::Next
            && (tense == Tense::Always) != truth
            && self.checker.is_plain(structure, id);
        let rank = self.checker.round_of(id, |set| structure.system.contains(set, state) == truth);
        turn.distance = rank.filter(|_| ranked);
        let (target, then) = match turn.distance {
            _ if tense == Tense::Next => (self.value(operand)?, operand),
            Some(rank) => (&self.checker.iterates(id)[rank.saturating_sub(1) as usize], id),
            None => (self.value(id)?, id),
        };
        self.offer(turn, target, |next| self.position(then, next))
    }

    /// Lists what is left to the user once the engine has made for the target, if the claim is
    /// true, or kept out of it. `then` says how play goes on.
    pub fn offer(
        self,
        mut turn: Turn,
        target: &Bdd,
        then: impl Fn(State) -> Position,
    ) -> Result<Turn, Stop> {
        let (structure, system, state) =
            (self.structure, &self.structure.system, &turn.facts.state);
        let (id, truth) = turn.claim.ok_or(Stop::Unsupported)?;
        let mover = self.checker.mover(id);
        let movers = movers(structure, mover);
        let wanted = if truth { target.clone() } else { structure.not(target)? };
        let departures = system.departures(state)?;
        let after = |actions: &[u32], most| {
            let chosen = structure.and(&departures, &system.taking(&movers.0, actions))?;
            system.arrivals(&chosen, &wanted, most)
        };
        let mut transitions: Vec<Transition> = Vec::new();
        match turn.role {
            Role::Free => {
                transitions = system.arrivals(&departures, &structure.all(), limits::LISTED + 1)?
            }
            Role::Path => transitions = system.arrivals(&departures, &wanted, 1)?,
            Role::Strategy => {
                let enabled = enabled_moves(structure, &movers, state)?;
                let forcing = forcing_moves(structure, mover, &enabled, &departures, target)?;
                for actions in list_moves(structure, &movers, &forcing, 1) {
                    transitions = after(&actions, limits::LISTED + 1)?;
                }
            }
            Role::Counter => {
                let enabled = enabled_moves(structure, &movers, state)?;
                for actions in list_moves(structure, &movers, &enabled, limits::LISTED + 1) {
                    transitions.extend(after(&actions, 1)?);
                }
            }
        }
        turn.abridged = transitions.len() > limits::LISTED;
        let option = |Transition { actions, next }| (actions, then(next));
        turn.options = transitions.into_iter().take(limits::LISTED).map(option).collect();
        Ok(turn)
    }
}
