//! Running the circuit instead of reasoning about it, on 64 inputs at once.
//!
//! Many satisfiable questions are answered by small or random inputs, before any clause is made.
//! A question with few input bits can be settled either way by trying them all.

use crate::circuit::{Circuit, Gate, Wire};
use crate::{Budget, Stop, limits};
use fastrand::Rng;
use rustc_hash::FxHashSet;

/// The gates that some wires depend on, and their outputs in 64 runs, one to each bit.
pub struct Cone<'a> {
    circuit: &'a Circuit,
    goals: &'a [Wire],
    inputs: Vec<usize>,
    gates: Vec<u32>,
    outputs: Vec<u64>,
}

/// The input gates that are true.
pub type Sample = FxHashSet<usize>;

impl<'a> Cone<'a> {
    pub fn new(circuit: &'a Circuit, goals: &'a [Wire]) -> Self {
        let end = goals.iter().map(|goal| goal.gate() + 1).max().unwrap_or(1);
        let mut needed = vec![false; end];
        goals.iter().for_each(|goal| needed[goal.gate()] = true);
        let (mut inputs, mut gates) = (Vec::new(), Vec::new());
        for index in (1..end).rev() {
            match circuit.gates[index] {
                _ if !needed[index] => continue,
                Gate::False | Gate::Input => {
                    inputs.push(index);
                    continue;
                }
                Gate::And(first, second) | Gate::Xor(first, second) => [first, second, second],
                Gate::Ite(first, second, third)
                | Gate::Parity(first, second, third)
                | Gate::Majority(first, second, third) => [first, second, third],
            }
            .iter()
            .for_each(|wire| needed[wire.gate()] = true);
            gates.push(index as u32);
        }
        gates.reverse();
        Self { circuit, goals, inputs, gates, outputs: vec![0; end] }
    }

    pub fn read(&self, wire: Wire) -> u64 {
        self.outputs[wire.gate()] ^ u64::from(wire.is_negated()).wrapping_neg()
    }

    /// Runs with each input gate's value as `input` gives it.
    pub fn run_with(&mut self, input: impl Fn(usize) -> u64) {
        self.inputs.iter().for_each(|&gate| self.outputs[gate] = input(gate));
        self.run();
    }

    /// Returns the runs in which every goal holds.
    fn run(&mut self) -> u64 {
        for &index in &self.gates {
            let read = |wire| self.read(wire);
            self.outputs[index as usize] = match self.circuit.gates[index as usize] {
                Gate::False | Gate::Input => continue,
                Gate::And(left, right) => read(left) & read(right),
                Gate::Xor(left, right) => read(left) ^ read(right),
                Gate::Ite(test, then, otherwise) => {
                    read(test) & read(then) | read(!test) & read(otherwise)
                }
                Gate::Parity(first, second, third) => read(first) ^ read(second) ^ read(third),
                Gate::Majority(first, second, third) => {
                    read(first) & read(second) | (read(first) | read(second)) & read(third)
                }
            };
        }
        self.goals.iter().fold(u64::MAX, |runs, &goal| runs & self.read(goal))
    }

    fn hit(&mut self) -> Option<Sample> {
        let runs = self.run();
        (runs != 0).then(|| {
            self.inputs
                .iter()
                .copied()
                .filter(|&gate| self.outputs[gate] >> runs.trailing_zeros() & 1 == 1)
                .collect()
        })
    }

    fn work_per_run(&self) -> u64 {
        self.gates.len() as u64
    }

    pub fn work(&self, runs: u64) -> u64 {
        runs * self.work_per_run() / limits::GATE_RUNS_PER_WORK_UNIT
    }

    /// The work of trying every input, if that is thinkable.
    pub fn exhaustive_work(&self) -> Option<u64> {
        let runs = 1u64
            .checked_shl(self.inputs.len().saturating_sub(6) as u32)
            .filter(|_| self.inputs.len() <= 32)?;
        Some(self.work(runs))
    }

    pub fn try_all(&mut self, budget: &mut Budget) -> Result<Option<Sample>, Stop> {
        const LANES: [u64; 6] = [
            0xaaaa_aaaa_aaaa_aaaa,
            0xcccc_cccc_cccc_cccc,
            0xf0f0_f0f0_f0f0_f0f0,
            0xff00_ff00_ff00_ff00,
            0xffff_0000_ffff_0000,
            !0 << 32,
        ];
        let mut done = 0;
        for run in 0..1u64 << self.inputs.len().saturating_sub(6) {
            for (position, &gate) in self.inputs.iter().rev().enumerate() {
                self.outputs[gate] = LANES
                    .get(position)
                    .copied()
                    .unwrap_or_else(|| (run >> (position - 6) & 1).wrapping_neg());
            }
            if let Some(sample) = self.hit() {
                return Ok(Some(sample));
            }
            done += self.work_per_run();
            if done > 8 * limits::GATE_RUNS_PER_WORK_UNIT {
                budget.spend(std::mem::take(&mut done) / limits::GATE_RUNS_PER_WORK_UNIT)?;
            }
        }
        Ok(None)
    }

    /// Tries values of many sizes for the `words`, smallest first.
    pub fn try_some<'w>(
        &mut self,
        words: impl Iterator<Item = &'w [Wire]> + Clone,
        rounds: u32,
    ) -> Option<Sample> {
        let mut rng = Rng::with_seed(self.gates.len() as u64);
        (0..rounds).find_map(|round| {
            let shared: [u64; 8] = std::array::from_fn(|_| rng.u64(..));
            for word in words.clone() {
                // Each run has its own kind of value: a length, and a bias to zero or to one value.
                let zero = rng.u64(..) & shared[0] & (shared[1] | rng.u64(..));
                let alike = shared[2] & shared[3];
                let negative = if round == 0 { 0 } else { rng.u64(..) & shared[4] & shared[5] };
                let extreme =
                    if round % 2 == 0 { 0 } else { rng.u64(..) & rng.u64(..) & shared[6] };
                for (bit, wire) in word
                    .iter()
                    .enumerate()
                    .take_while(|(_, wire)| wire.gate() < self.outputs.len())
                    .collect::<Vec<_>>()
                {
                    let long_enough = if bit < 7 { u64::MAX << (8 * bit) } else { u64::MAX << 56 };
                    let random =
                        rng.u64(..) & !alike | shared[7].rotate_left(bit as u32 * 7) & alike;
                    let flipped = if bit + 1 < word.len() { negative ^ extreme } else { negative };
                    self.outputs[wire.gate()] = random & long_enough & !zero ^ flipped;
                }
            }
            self.hit()
        })
    }
}
