//! Trying every input, which settles a question with few input bits either way.

use crate::cone::{Cone, Lanes, Sample, runs};
use crate::limits;

/// How many input bits vary within one pass over the gates.
const LANE_BITS: usize = 8;

pub struct Exhaustion {
    outputs: Vec<Lanes>,
    /// The values of the other input bits that are yet to be tried.
    passes: std::ops::Range<u64>,
}

impl Exhaustion {
    /// `None` if it would take too long.
    pub fn new(cone: &Cone) -> Option<Self> {
        let slow_bits = cone.inputs.len().saturating_sub(LANE_BITS).min(32);
        let mut all = Self { outputs: Vec::new(), passes: 0..1 << slow_bits };
        if all.steps_left(cone) > limits::EXHAUSTIVE_STEPS {
            return None;
        }
        all.outputs = cone.blank_outputs();
        for (bit, &input) in cone.inputs.iter().take(LANE_BITS).enumerate() {
            for run in (0..256).filter(|run| run >> bit & 1 == 1) {
                all.outputs[input][run / 64] |= 1 << (run % 64);
            }
        }
        Some(all)
    }

    pub fn steps_left(&self, cone: &Cone) -> u64 {
        (self.passes.end - self.passes.start) * cone.steps_per_pass()
    }

    /// Goes on for some steps. If that is enough, it says whether the goals can hold, and how.
    pub fn advance(&mut self, cone: &Cone, steps: u64) -> Option<Option<Sample>> {
        for pass in self.passes.by_ref().take(steps.div_ceil(cone.steps_per_pass()) as usize) {
            for (bit, &input) in cone.inputs.iter().skip(LANE_BITS).enumerate() {
                self.outputs[input] = [(pass >> bit & 1).wrapping_neg(); 4];
            }
            if let Some(run) = runs(cone.run(&mut self.outputs)).next() {
                return Some(Some(cone.sample(&self.outputs, run)));
            }
        }
        self.passes.is_empty().then_some(None)
    }
}
