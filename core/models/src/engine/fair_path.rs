//! Walks a fair path, one step at a time.
//!
//! Inside a region from which fair paths start, it heads for each fairness condition in turn by a
//! shortest way. As the walk is deterministic, it closes a loop that meets them all.

use super::notes::Topic;
use super::play::Player;
use crate::symbolic::{Role, Structure, Tableau};
use biodivine_lib_bdd::{Bdd, BddVariable};
use stepcheck_fixpoint::checker::{Fixpoint, Game, Mover, fair_region};
use stepcheck_protocol::fixpoint::{Equation, NodeId, Operator, Stop, Tense};
use stepcheck_protocol::models::Position;

type Move = Option<(Vec<u32>, Position)>;

/// The next move of a witness of `EG`, or of a counterexample to `AF` or `AU`, under fairness.
pub fn within_fixpoint(
    player: Player,
    position: &Position,
    node: NodeId,
    truth: bool,
) -> Result<Move, Stop> {
    let (structure, value) = (player.structure, player.value(node)?);
    let product = Tableau::plain(structure, &structure.system);
    let region = if truth { value.clone() } else { structure.not(value)? };
    let walk = Walk { player, product: &product, node, position };
    let syntax = &player.formula()[node];
    if let Operator::Modal(_, Tense::Until) = syntax.operator {
        let broken = structure.minus(&region, player.value(syntax.operands[0])?)?;
        if let Some((actions, next)) = walk.towards(None, &broken, &region)? {
            return Ok(Some((actions, player.position(node, next.state))));
        }
    }
    let fair = || Ok(vec![fair_region(&product, region.clone())?]);
    walk.round(&player.notes.recall(node, Topic::Region, &fair)?[0])
}

/// The next move of a path on which the operand of `node` has the given truth value.
pub fn along_tableau(
    player: Player,
    position: &Position,
    node: NodeId,
    truth: bool,
) -> Result<Move, Stop> {
    let (system, formula) = (&player.structure.system, player.formula());
    let product =
        Tableau::new(player.structure, system, formula, formula[node].operands[0], |node| {
            player.checker.value(node)
        })?;
    let fair = &player.notes.recall(node, Topic::Region, &|| Ok(vec![product.fair_states()?]))?[0];
    let mut position = position.clone();
    if position.promises.is_empty() {
        let starts =
            product.and(&product.starts(truth, fair)?, &system.singleton(&position.state))?;
        position.promises = promises(&product, &starts);
    }
    Walk { player, product: &product, node, position: &position }.round(fair)
}

/// The promises of some member of a set.
fn promises(product: &Tableau<Structure>, set: &Bdd) -> Vec<bool> {
    let Some(member) = set.first_valuation() else { return Vec::new() };
    (0..product.promised.len()).map(|bit| member[BddVariable::from_index(2 * bit)]).collect()
}

struct Walk<'a> {
    player: Player<'a>,
    product: &'a Tableau<'a, Structure>,
    node: NodeId,
    position: &'a Position,
}

impl Walk<'_> {
    /// One step towards the condition that is due.
    fn round(&self, region: &Bdd) -> Result<Move, Stop> {
        let conditions = self.product.fairness();
        let index = self.position.condition as usize % conditions.len();
        let due = &conditions[index];
        let Some((actions, mut next)) =
            self.towards(Some(index), &self.product.and(due, region)?, region)?
        else {
            return Ok(None);
        };
        if self.product.is_subset(&self.point(&next)?, due)? {
            next.condition = (next.condition + 1) % conditions.len() as u32;
        }
        Ok(Some((actions, next)))
    }

    /// The first step of a shortest way to the goal within the region.
    fn towards(&self, condition: Option<usize>, goal: &Bdd, region: &Bdd) -> Result<Move, Stop> {
        let (product, system) = (self.product, &self.player.structure.system);
        let state = &self.position.state;
        let mut successors = system.successors(&system.singleton(state))?;
        for (promised, &made) in product.promised.iter().zip(&self.position.promises) {
            successors = if made {
                product.and(&successors, promised)?
            } else {
                product.minus(&successors, promised)?
            };
        }
        let reach = Fixpoint::new(Equation::Reach, Some(region.clone()), Some(goal.clone()));
        let rounds = || reach.rounds(product, Mover::Some, goal.clone());
        let rounds = self.player.notes.recall(self.node, Topic::Towards(condition), &rounds)?;
        let mut nearest = rounds.iter().map(|near| product.and(&successors, near));
        let Some(chosen) =
            nearest.find(|chosen| !chosen.as_ref().is_ok_and(Bdd::is_false)).transpose()?
        else {
            return Ok(None);
        };
        let is_promise = |variable| system.layout.role(variable) == Role::Promise;
        let states = system.guard.exists(&chosen, is_promise)?;
        let Some(step) = system.arrivals(&system.departures(state)?, &states, 1)?.pop() else {
            return Ok(None);
        };
        let promises = promises(product, &product.and(&chosen, &system.singleton(&step.next))?);
        Ok(Some((step.actions, Position { state: step.next, promises, ..self.position.clone() })))
    }

    fn point(&self, position: &Position) -> Result<Bdd, Stop> {
        let system = &self.player.structure.system;
        let levels = (0..).step_by(2).map(BddVariable::from_index);
        let promises = system
            .layout
            .cube(position.promises.iter().zip(levels).map(|(&made, level)| (level, made)));
        self.product.and(&system.singleton(&position.state), &promises)
    }
}
