//! Finds deadlocks, overflows and missing fair paths, and whether a verdict hangs on them.

use crate::ispl::model::ModelAtom;
use crate::symbolic::Structure;
use biodivine_lib_bdd::Bdd;
use stepcheck_fixpoint::checker::{Checker, Game, Keep};
use stepcheck_fixpoint::formula::Resolved;
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::{Caveat, Hazard, Order, Outline};

pub struct Hazards {
    pub found: Vec<Diagnostic<Hazard>>,
    /// The joint actions with no outcome, if there is any dead end.
    stuck: Option<Bdd>,
    repaired: Option<Structure>,
}

/// The names in a variable order that the model lacks, and that are passed over.
pub fn in_order(order: &Order, outline: &Outline) -> Vec<Diagnostic<Hazard>> {
    let Order::Custom(names) = order else { return Vec::new() };
    let unknown =
        names.iter().filter(|name| outline.variables.iter().all(|known| known.name != **name));
    unknown.map(|name| Diagnostic::general(Hazard::UnknownInOrder { name: name.clone() })).collect()
}

impl Hazards {
    pub fn find(structure: &Structure, outline: &Outline) -> Result<Self, Stop> {
        let (system, reachable) = (&structure.system, &structure.reachable);
        let guard = &system.guard;
        let is_action = |variable| system.is_action(variable);
        let example =
            |set: &Bdd| system.states(set, 1).pop().map(|state| outline.show(&state, None));
        let mut found = Vec::new();

        let deadlocks = guard.minus(reachable, &system.live)?;
        for (agent, protocol) in system.model.agents.iter().zip(&system.protocols) {
            if !deadlocks.is_false()
                && let Some(state) =
                    example(&guard.minus(&deadlocks, &guard.exists(protocol, is_action)?)?)
            {
                found.push(Diagnostic::at(
                    agent.protocol_span,
                    Hazard::Deadlock { agent: agent.name.clone(), state },
                ));
            }
        }
        let stuck = system.stuck_within(reachable)?;
        for overflow in system.overflows.iter().filter(|_| !stuck.is_false()) {
            if let Some(state) =
                example(&guard.and_exists(&stuck, &overflow.condition, is_action)?)
            {
                let variable = system.model.full_name(overflow.variable);
                found.push(Diagnostic::at(overflow.span, Hazard::Overflow { variable, state }));
            }
        }
        let stuck = (!found.is_empty()).then_some(stuck);

        found.extend(
            if system.initial.is_false() {
                Some(Hazard::NoInitialState)
            } else if structure.initial().is_false() {
                Some(Hazard::NoFairInitialState)
            } else {
                (!guard.implies(&system.initial, &structure.initial())?)
                    .then_some(Hazard::SomeUnfairInitialStates)
            }
            .map(Diagnostic::general),
        );
        Ok(Self { found, stuck, repaired: None })
    }

    /// Checks the formula again with every dead end staying where it is.
    pub fn caveat(
        &mut self,
        structure: &Structure,
        formula: &Resolved<ModelAtom>,
        holds: bool,
    ) -> Result<Option<Caveat>, Stop> {
        if structure.initial().is_false() {
            return Ok(Some(Caveat::Vacuous));
        }
        if let Some(stuck) = self.stuck.take() {
            let staying =
                Structure::new(structure.system.clone(), structure.reachable.clone(), Some(stuck));
            self.repaired = Some(staying.made_fair()?);
        }
        let Some(repaired) = &self.repaired else { return Ok(None) };
        let again = Checker::new(formula.clone(), Keep::Verdict).finish(repaired)?;
        Ok((again != holds).then_some(Caveat::DeadEnd))
    }
}
