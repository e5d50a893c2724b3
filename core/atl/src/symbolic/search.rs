//! Breadth-first search for the reachable states, one round at a time.

use super::layers::Layer;
use super::{Role, Structure, System};
use crate::limits;
use biodivine_lib_bdd::Bdd;
use std::rc::Rc;
use stepcheck_protocol::fixpoint::Stop;

pub struct Search {
    system: Rc<System>,
    pub reached: Bdd,
    frontier: Bdd,
    /// `None` once a step has led back to an earlier layer.
    layers: Option<Vec<Layer>>,
}

impl Search {
    pub fn new(system: System) -> Self {
        let (reached, frontier) = (system.initial.clone(), system.initial.clone());
        Self { system: Rc::new(system), reached, frontier, layers: Some(Vec::new()) }
    }

    /// Whether the round found a new state.
    pub fn round(&mut self) -> Result<bool, Stop> {
        let guard = &self.system.guard;
        let successors = self.system.successors(&self.frontier)?;
        let fresh = guard.minus(&successors, &self.reached)?;
        if let Some(layers) = &mut self.layers {
            let revisited = guard.minus(&successors, &fresh)?;
            if guard.implies(&revisited, &self.frontier)? && layers.len() < limits::LAYERS {
                layers.push(Layer { states: self.frontier.clone(), revisited });
            } else {
                self.layers = None;
            }
        }
        self.reached = guard.or(&self.reached, &fresh)?;
        self.frontier = fresh;
        Ok(!self.frontier.is_false())
    }

    /// How many states are found so far, in decimal.
    pub fn count(&self) -> String {
        self.system.layout.count(&self.reached, |role| role == Role::Now).to_string()
    }

    /// The game on the states that were found.
    pub fn finish(&mut self) -> Result<Structure, Stop> {
        if let Some(system) = Rc::get_mut(&mut self.system) {
            system.confine(&self.reached)?;
        }
        let mut structure = Structure::new(self.system.clone(), self.reached.clone(), None);
        structure.layers = self.layers.take().unwrap_or_default();
        structure.made_fair()
    }
}
