//! Breadth-first search for the reachable states, one round at a time.

use super::layers::Layer;
use super::{Role, Structure, System};
use crate::limits;
use biodivine_lib_bdd::Bdd;
use std::rc::Rc;
use stepcheck_protocol::fixpoint::Stop;

pub struct Search {
    pub system: Rc<System>,
    /// The rounds that found a new state.
    pub rounds: u32,
    pub reached: Bdd,
    frontier: Bdd,
    /// `None` once a step has led back to an earlier layer.
    layers: Option<Vec<Layer>>,
}

impl Search {
    pub fn new(system: System) -> Self {
        let (reached, frontier) = (system.initial.clone(), system.initial.clone());
        Self { system: Rc::new(system), rounds: 0, reached, frontier, layers: Some(Vec::new()) }
    }

    /// Whether the round found a new state. After a `Stop` it may be tried again.
    pub fn round(&mut self) -> Result<bool, Stop> {
        let guard = &self.system.guard;
        let successors = self.system.successors(&self.frontier)?;
        let fresh = guard.minus(&successors, &self.reached)?;
        let reached = guard.or(&self.reached, &fresh)?;
        if let Some(layers) = &mut self.layers {
            let revisited = guard.minus(&successors, &fresh)?;
            let nodes: usize =
                layers.iter().map(|layer| layer.states.size() + layer.revisited.size()).sum();
            let has_room = layers.len() < limits::LAYERS && nodes < limits::BDD_NODES;
            if has_room && guard.implies(&revisited, &self.frontier)? {
                layers.push(Layer { states: self.frontier.clone(), revisited });
            } else {
                self.layers = None;
            }
        }
        self.rounds += u32::from(!fresh.is_false());
        (self.reached, self.frontier) = (reached, fresh);
        Ok(!self.frontier.is_false())
    }

    /// How many states are found so far, in decimal.
    pub fn count(&self) -> String {
        self.system.layout.count(&self.reached, |role| role == Role::Now).to_string()
    }

    /// The game on the states that were found.
    pub fn finish(&mut self) -> Result<Structure, Stop> {
        if let Some(system) = Rc::get_mut(&mut self.system) {
            system.drop_guarded_overflows()?;
            system.confine(&self.reached)?;
        }
        let mut structure = Structure::new(self.system.clone(), self.reached.clone(), None);
        structure.layers = self.layers.take().unwrap_or_default();
        structure.made_fair()
    }
}
