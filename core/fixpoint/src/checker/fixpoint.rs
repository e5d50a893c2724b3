//! The fixpoint equations, one round at a time.
//!
//! Under fairness only fair paths count. `E` must then exhibit a fair path (Emerson and Lei),
//! while `A` and a coalition also win on every unfair one, which gives the dual equation.

use super::game::{Fixpoint, Game, Mover};
use crate::formula::Coalition;
use crate::limits;
use stepcheck_protocol::fixpoint::{Equation, Stop};

impl<G: Game> Fixpoint<G> {
    /// Z(i+1) from Z(i).
    pub fn next(
        &self,
        game: &G,
        mover: Mover,
        knowers: &Coalition,
        current: &G::Set,
    ) -> Result<G::Set, Stop> {
        match self.equation {
            Equation::Direct => Ok(current.clone()),
            // As in MCMAS, no move without an outcome wins a goal that holds nowhere.
            Equation::Reach if matches!(mover, Mover::Coalition(_)) && game.is_empty(current) => {
                Ok(game.none())
            }
            Equation::Reach | Equation::Stay => self.frame(game, game.pre(mover, current)?),
            Equation::CommonKnowledge => {
                everybody_knows(game, knowers, &self.frame(game, current.clone())?)
            }
            Equation::FairStay => {
                let mut next = current.clone();
                for condition in game.fairness() {
                    let goal = game.and(current, condition)?;
                    let reach = Self::new(Equation::Reach, self.hold.clone(), Some(goal.clone()));
                    next = game.and(&next, &game.pre(mover, &reach.solve(game, mover, goal)?)?)?;
                }
                Ok(next)
            }
            Equation::FairReach => {
                game.fairness().iter().try_fold(current.clone(), |next, condition| {
                    game.or(&next, &self.gained_by(game, mover, condition, current)?)
                })
            }
        }
    }

    pub fn new(equation: Equation, hold: Option<G::Set>, goal: Option<G::Set>) -> Self {
        Self { equation, hold, goal }
    }

    /// The inner fixpoint of `FairReach`: stay clear of the condition for ever, unless a state
    /// already won comes up.
    pub fn clear_of(&self, game: &G, condition: &G::Set, won: &G::Set) -> Result<Self, Stop> {
        let hold = self.within_hold(game, game.or(won, &game.not(condition)?)?)?;
        Ok(Self::new(Equation::Stay, Some(hold), self.goal.clone()))
    }

    /// The states from which the mover can enter that inner fixpoint.
    fn gained_by(
        &self,
        game: &G,
        mover: Mover,
        condition: &G::Set,
        won: &G::Set,
    ) -> Result<G::Set, Stop> {
        let stay = self.clear_of(game, condition, won)?;
        let kept = stay.solve(game, mover, stay.frame(game, game.all())?)?;
        self.within_hold(game, game.pre(mover, &kept)?)
    }

    /// The value of `FairReach`, sooner than by rounds: each condition builds on the one before.
    pub(super) fn fair_reach(
        &self,
        game: &G,
        mover: Mover,
        mut won: G::Set,
    ) -> Result<G::Set, Stop> {
        let mut idle = 0;
        for condition in game.fairness().iter().cycle() {
            let gained = self.gained_by(game, mover, condition, &won)?;
            idle = if game.is_subset(&gained, &won)? { idle + 1 } else { 0 };
            if idle == game.fairness().len() {
                break;
            }
            won = game.or(&won, &gained)?;
        }
        Ok(won)
    }

    /// Whether a round changed nothing. Iterates are monotone, so one inclusion tells.
    pub fn is_stable(&self, game: &G, before: &G::Set, after: &G::Set) -> Result<bool, Stop> {
        if self.equation.grows() {
            game.is_subset(after, before)
        } else {
            game.is_subset(before, after)
        }
    }

    /// Runs every round from Z(0) = `current`.
    pub fn solve(&self, game: &G, mover: Mover, mut current: G::Set) -> Result<G::Set, Stop> {
        loop {
            let next = self.next(game, mover, &Coalition::default(), &current)?;
            if self.is_stable(game, &current, &next)? {
                return Ok(next);
            }
            current = next;
        }
    }

    /// Z(0) = `first`, Z(1), ... up to the fixpoint.
    pub fn rounds(&self, game: &G, mover: Mover, first: G::Set) -> Result<Vec<G::Set>, Stop> {
        let (mut rounds, mut nodes) = (vec![first], 0);
        while let Some(current) = rounds.last().filter(|_| nodes <= limits::KEPT_NODES) {
            let next = self.next(game, mover, &Coalition::default(), current)?;
            if self.is_stable(game, current, &next)? {
                return Ok(rounds);
            }
            nodes += game.size(&next);
            rounds.push(next);
        }
        Err(Stop::OutOfNodes)
    }

    /// The fixpoint's value, where there is a faster way to it than its rounds.
    pub(super) fn shortcut(
        &self,
        game: &G,
        mover: Mover,
        first: &G::Set,
        is_outermost: bool,
    ) -> Result<Option<G::Set>, Stop> {
        match self.equation {
            _ if self.is_simple(game, first) => game.solve(self, mover, is_outermost),
            Equation::FairStay => fair_region(game, first.clone()).map(Some),
            Equation::FairReach if mover == Mover::Every && self.hold.is_none() => {
                game.not(&fair_region(game, game.not(first)?)?).map(Some)
            }
            Equation::FairReach => self.fair_reach(game, mover, first.clone()).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether the game may be asked to go on from `current` in a way of its own.
    pub(super) fn is_simple(&self, game: &G, current: &G::Set) -> bool {
        matches!(self.equation, Equation::Reach | Equation::Stay) && !game.is_empty(current)
    }

    /// goal ∨ (hold ∧ set)
    pub fn frame(&self, game: &G, set: G::Set) -> Result<G::Set, Stop> {
        let held = self.within_hold(game, set)?;
        match &self.goal {
            Some(goal) => game.or(goal, &held),
            None => Ok(held),
        }
    }

    pub fn within_hold(&self, game: &G, set: G::Set) -> Result<G::Set, Stop> {
        match &self.hold {
            Some(hold) => game.and(hold, &set),
            None => Ok(set),
        }
    }
}

/// The states that start a fair path within the region: the value of `FairStay`.
///
/// It drops in turn the states that cannot go on for ever and those that cannot reach a condition
/// (the method known as OWCTY), which needs far fewer searches than the rounds.
pub fn fair_region<G: Game>(game: &G, mut region: G::Set) -> Result<G::Set, Stop> {
    loop {
        region = Fixpoint::new(Equation::Stay, Some(region.clone()), None).solve(
            game,
            Mover::Some,
            region,
        )?;
        let before = region.clone();
        for condition in game.fairness() {
            let goal = game.and(&region, condition)?;
            region = Fixpoint::new(Equation::Reach, Some(region), Some(goal.clone())).solve(
                game,
                Mover::Some,
                goal,
            )?;
        }
        if game.is_subset(&before, &region)? {
            return Ok(region);
        }
    }
}

pub fn everybody_knows<G: Game>(game: &G, group: &Coalition, set: &G::Set) -> Result<G::Set, Stop> {
    group
        .0
        .iter()
        .try_fold(game.all(), |known, &agent| game.and(&known, &game.knows(&[agent], set)?))
}
