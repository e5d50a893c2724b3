//! Trying every input, which settles a question with few input bits either way.

use crate::cone::{Cone, Lanes, Sample, runs};
use crate::limits;

/// How many input bits vary within one pass over the gates.
const LANE_BITS: usize = 8;

pub struct Exhaustion {
    cone: Cone,
    outputs: Vec<Lanes>,
    /// The values of the other input bits that are yet to be tried.
    passes: std::ops::Range<u64>,
    /// Once it is known: inputs that meet the goals, if any do.
    pub answer: Option<Option<Sample>>,
}

impl Exhaustion {
    /// `None` if it would take too long.
    pub fn new(cone: Cone) -> Option<Self> {
        let passes = 1 << cone.inputs.len().saturating_sub(LANE_BITS).min(32);
        if passes * cone.steps_per_pass() > limits::EXHAUSTIVE_STEPS {
            return None;
        }
        let mut outputs = cone.blank_outputs();
        for (bit, &input) in cone.inputs.iter().take(LANE_BITS).enumerate() {
            for run in (0..256).filter(|run| run >> bit & 1 == 1) {
                outputs[input][run / 64] |= 1 << (run % 64);
            }
        }
        Some(Self { cone, outputs, passes: 0..passes, answer: None })
    }

    /// Goes on for about this many steps, and returns how many it took.
    pub fn advance(&mut self, steps: u64) -> u64 {
        let mut taken = 0;
        while taken < steps && self.answer.is_none() {
            let Some(pass) = self.passes.next() else {
                self.answer = Some(None);
                break;
            };
            for (bit, &input) in self.cone.inputs.iter().skip(LANE_BITS).enumerate() {
                self.outputs[input] = [(pass >> bit & 1).wrapping_neg(); 4];
            }
            let hit = runs(self.cone.run(&mut self.outputs)).next();
            self.answer = hit.map(|run| Some(self.cone.sample(&self.outputs, run)));
            taken += self.cone.steps_per_pass();
        }
        taken
    }
}
