//! Ways to answer a question without varisat, each of which suits some questions far better.
//!
//! Sampling comes first. Decision diagrams and trying every input are varisat's *rivals*: each has
//! a short start on it, and then gets turns in proportion to its conflicts, until one has the answer.

mod diagram;
mod exhaust;
pub mod sample;

use crate::circuit::Wire;
use crate::cone::{Cone, Sample};
use crate::limits;
use diagram::Diagrams;
use exhaust::Exhaustion;
use stepcheck_protocol::{Budget, Stop};

pub struct Rivals {
    cone: Cone,
    diagrams: Option<Diagrams>,
    exhaustion: Option<Exhaustion>,
    /// Once it is known: inputs that meet the goals, if any do.
    pub answer: Option<Option<Sample>>,
}

impl Rivals {
    /// `words` are the circuit's inputs, a number at a time.
    pub fn new(cone: Cone, words: &[&[Wire]]) -> Self {
        Self {
            diagrams: Diagrams::new(&cone, words),
            exhaustion: Exhaustion::new(&cone),
            answer: None,
            cone,
        }
    }

    /// Takes about as long as it would to hand the question to varisat, or less if it looks bad.
    pub fn start(&mut self, budget: &Budget) -> Result<(), Stop> {
        let gates = self.cone.gates.len() as u64;
        let exhaustive =
            self.exhaustion.as_ref().map_or(u64::MAX, |all| all.steps_left(&self.cone));
        let (some, per_gate) = limits::DIAGRAM_START;
        let is_short = exhaustive <= limits::EXHAUSTIVE_START_PER_GATE * gates;
        while self.answer.is_none()
            && self.diagrams.as_ref().is_some_and(|diagrams| {
                diagrams.steps + some < exhaustive / 4 && !diagrams.exceed((some, per_gate))
            })
        {
            budget.spend_conflicts(self.draw_diagrams(some) / limits::STEPS_PER_WORK_UNIT)?;
        }
        while self.answer.is_none() && (is_short || exhaustive <= 4 * some) {
            budget.spend_conflicts(
                self.try_inputs(10 * limits::STEPS_PER_WORK_UNIT) / limits::STEPS_PER_WORK_UNIT,
            )?;
        }
        Ok(())
    }

    pub fn are_running(&self) -> bool {
        self.diagrams.is_some() || self.exhaustion.is_some()
    }

    /// Gives each some steps, and returns the work done.
    pub fn advance(&mut self, steps: u64) -> u64 {
        (self.draw_diagrams(steps) + self.try_inputs(limits::EXHAUSTIVE_SHARE * steps))
            / limits::STEPS_PER_WORK_UNIT
    }

    /// Returns the steps taken.
    fn draw_diagrams(&mut self, steps: u64) -> u64 {
        let (Some(diagrams), None) = (&mut self.diagrams, &self.answer) else { return 0 };
        let before = diagrams.steps;
        self.answer = diagrams.advance(&self.cone, steps);
        let taken = diagrams.steps - before;
        // Diagrams that have begun to blow up seldom recover.
        self.diagrams.take_if(|diagrams| diagrams.exceed(limits::DIAGRAM_STEPS));
        taken
    }

    /// Returns the steps taken.
    fn try_inputs(&mut self, steps: u64) -> u64 {
        let (Some(all), None) = (&mut self.exhaustion, &self.answer) else { return 0 };
        let before = all.steps_left(&self.cone);
        self.answer = all.advance(&self.cone, steps);
        before - all.steps_left(&self.cone)
    }
}
