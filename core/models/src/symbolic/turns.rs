//! A shorter way to Pre in a game whose sides take turns.
//!
//! Where the coalition has no choice, it forces the target if every successor lies in it. Where
//! it alone has one, and each move has exactly one outcome, some successor is enough. Neither
//! needs the actions, so the intermediate BDDs are no larger than sets of states.

use super::System;
use super::relation::Relation;
use biodivine_lib_bdd::{Bdd, BddVariable};
use stepcheck_fixpoint::formula::Coalition;
use stepcheck_protocol::fixpoint::Stop;

pub struct Turns {
    own_steps: Relation,
    other_steps: Relation,
    /// The live states in which the coalition has no choice.
    waiting: Bdd,
}

impl Turns {
    /// `None` if in some reachable state both sides have a say.
    pub fn find(
        system: &System,
        coalition: &Coalition,
        reachable: &Bdd,
    ) -> Result<Option<Self>, Stop> {
        let guard = &system.guard;
        let is_action = |variable| system.is_action(variable);
        let (mut own, mut others) = (system.layout.constant(false), system.layout.constant(false));
        for (index, agent) in system.model.agents.iter().enumerate() {
            let protocol = &system.protocols[index];
            let side = if coalition.contains(stepcheck_fixpoint::formula::AgentId(index)) {
                &mut own
            } else {
                &mut others
            };
            // There is a choice where some bit of the action can go either way.
            for &level in &system.layout.levels[agent.action.0] {
                let with = |value| {
                    guard.and_exists(protocol, &system.layout.literal(level, value), is_action)
                };
                *side = guard.or(side, &guard.and(&with(false)?, &with(true)?)?)?;
            }
        }
        let overflows = system.overflows.iter().map(|overflow| &overflow.condition);
        for irregular in system.overlaps.iter().chain(overflows) {
            let enabled = system.enabled_within(irregular.clone())?;
            others = guard.or(&others, &guard.exists(&enabled, is_action)?)?;
        }
        if !guard.implies(&guard.and(&own, &others)?, &reachable.not())? {
            return Ok(None);
        }
        // Any set between the two will do. Forgetting variables often leaves just `turn = mine`.
        others = guard.minus(&others, &own)?;
        let mut tested: Vec<BddVariable> = own.support_set().into_iter().collect();
        tested.sort();
        for forgotten in tested.into_iter().rev() {
            let wider = guard.exists(&own, |variable| variable == forgotten)?;
            if guard.implies(&wider, &others.not())? {
                own = wider;
            }
        }
        let from = |states: Bdd| {
            Relation::new(guard, [&[states], &system.steps.parts[..]].concat(), is_action)
        };
        let waiting = guard.minus(&system.live, &own)?;
        Ok(Some(Self { other_steps: from(own.not())?, own_steps: from(own)?, waiting }))
    }

    pub fn can_force(
        &self,
        system: &System,
        sources: Option<&Bdd>,
        target: &Bdd,
    ) -> Result<Bdd, Stop> {
        let guard = &system.guard;
        let escapes = system.predecessors(&self.other_steps, sources, target.not())?;
        guard.or(
            &system.predecessors(&self.own_steps, sources, target.clone())?,
            &guard.minus(&self.waiting, &escapes)?,
        )
    }
}
