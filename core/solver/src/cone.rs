//! The gates that some wires depend on, renumbered densely, and run on 256 inputs at once.

use crate::circuit::{Circuit, Gate, Wire};
use crate::limits;
use rustc_hash::FxHashSet;

/// A wire's value in each of 256 runs.
pub type Lanes = [u64; 4];

/// The input gates that are true.
pub type Sample = FxHashSet<usize>;

pub struct Cone {
    pub gates: Vec<Gate>,
    pub goals: Vec<Wire>,
    /// The positions of the inputs among the gates.
    pub inputs: Vec<usize>,
    /// For each gate, the one in the circuit that it stands for.
    pub sources: Vec<u32>,
    /// For each gate of the circuit, its position here, or 0.
    positions: Vec<u32>,
}

impl Cone {
    pub fn new(circuit: &Circuit, goals: &[Wire]) -> Self {
        let needed = needed_gates(circuit, goals);
        let (mut gates, mut sources, mut inputs) = (vec![Gate::False], vec![0], Vec::new());
        let mut positions = vec![0; needed.len()];
        for index in (1..needed.len()).filter(|&index| needed[index]) {
            let gate = circuit.gates[index];
            inputs.extend((gate == Gate::Input).then_some(gates.len()));
            positions[index] = gates.len() as u32;
            gates.push(gate.map(|wire| moved(&positions, wire)));
            sources.push(index as u32);
        }
        let goals = goals.iter().map(|&goal| moved(&positions, goal)).collect();
        Self { gates, goals, inputs, sources, positions }
    }

    /// Where a gate of the circuit is, if it is here.
    pub fn position(&self, wire: Wire) -> Option<usize> {
        Some(*self.positions.get(wire.gate())? as usize).filter(|&position| position > 0)
    }

    /// What one [`Self::run`] costs.
    pub fn steps_per_pass(&self) -> u64 {
        1 + self.gates.len() as u64 / limits::GATES_PER_STEP
    }

    pub fn blank_outputs(&self) -> Vec<Lanes> {
        vec![Lanes::default(); self.gates.len()]
    }

    /// Works out each gate's output from those of the inputs. Returns the runs in which every
    /// goal holds.
    pub fn run(&self, outputs: &mut [Lanes]) -> Lanes {
        for (position, &gate) in self.gates.iter().enumerate() {
            let of = |wire| read(outputs, wire);
            outputs[position] = match gate {
                Gate::False | Gate::Input => continue,
                Gate::And(a, b) => each([of(a), of(b)], |[a, b]| a & b),
                Gate::Xor(a, b) => each([of(a), of(b)], |[a, b]| a ^ b),
                Gate::Ite(a, b, c) => each([of(a), of(b), of(c)], |[a, b, c]| a & b | !a & c),
                Gate::Parity(a, b, c) => each([of(a), of(b), of(c)], |[a, b, c]| a ^ b ^ c),
                Gate::Majority(a, b, c) => {
                    each([of(a), of(b), of(c)], |[a, b, c]| a & b | (a | b) & c)
                }
            };
        }
        self.goals
            .iter()
            .fold([!0; 4], |runs, &goal| each([runs, read(outputs, goal)], |[a, b]| a & b))
    }

    /// The value in one run of a wire of the circuit, which is false if it is not here.
    pub fn value(&self, outputs: &[Lanes], wire: Wire, run: usize) -> bool {
        let lanes = outputs[self.position(wire).unwrap_or(0)];
        (lanes[run / 64] >> (run % 64) & 1 == 1) != wire.is_negated()
    }

    /// The inputs of the circuit that give one run.
    pub fn sample(&self, outputs: &[Lanes], run: usize) -> Sample {
        let inputs = self.inputs.iter().map(|&position| self.sources[position] as usize);
        inputs.filter(|&gate| self.value(outputs, Wire::of_gate(gate), run)).collect()
    }
}

/// For each gate, whether some goal depends on it.
fn needed_gates(circuit: &Circuit, goals: &[Wire]) -> Vec<bool> {
    let mut needed = vec![false; goals.iter().map(|goal| goal.gate() + 1).max().unwrap_or(1)];
    goals.iter().for_each(|goal| needed[goal.gate()] = true);
    for index in (1..needed.len()).rev() {
        if needed[index] {
            circuit.gates[index].map(|wire| {
                needed[wire.gate()] = true;
                wire
            });
        }
    }
    needed
}

#[inline]
fn moved(positions: &[u32], wire: Wire) -> Wire {
    Wire::of_gate(positions[wire.gate()] as usize).negate_if(wire.is_negated())
}

#[inline]
fn read(outputs: &[Lanes], wire: Wire) -> Lanes {
    let flip = u64::from(wire.is_negated()).wrapping_neg();
    each([outputs[wire.gate()]], |[lane]| lane ^ flip)
}

#[inline]
fn each<const N: usize>(operands: [Lanes; N], combine: impl Fn([u64; N]) -> u64) -> Lanes {
    let at = |lane: usize| combine(std::array::from_fn(|operand| operands[operand][lane]));
    [at(0), at(1), at(2), at(3)]
}

/// The runs that are set, in order.
pub fn runs(lanes: Lanes) -> impl Iterator<Item = usize> {
    let end = if lanes == [0; 4] { 0 } else { 256 };
    (0..end).filter(move |run| lanes[run / 64] >> (run % 64) & 1 == 1)
}
