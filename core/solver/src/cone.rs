//! The gates that some wires depend on, renumbered densely, and run on 256 inputs at once.
//!
//! A gate can be *free*: inputs that nothing else reads can give it either value, as with `x != 0`
//! when that is all that is asked of `x`. Such a gate serves as one input in place of many.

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
    /// The free gates of the circuit, last first.
    free: Vec<(usize, Gate)>,
}

impl Cone {
    pub fn new(circuit: &Circuit, goals: &[Wire]) -> Self {
        let readers = count_readers(circuit, goals);
        let needed: Vec<bool> = readers.iter().map(|&count| count > 0).collect();
        Self::of(circuit, goals, &needed, |_| false)
    }

    /// As [`Self::new`], with free gates for inputs.
    pub fn with_free_gates(circuit: &Circuit, goals: &[Wire]) -> Self {
        let readers = count_readers(circuit, goals);
        let mut needed: Vec<bool> = readers.iter().map(|&count| count > 0).collect();
        let (mut is_free, mut free) = (vec![false; readers.len()], Vec::new());
        for index in (1..readers.len()).filter(|&index| readers[index] > 0) {
            let owns = |wire: Wire| is_free[wire.gate()] && readers[wire.gate()] == 1;
            let (gate, controls) = match circuit.gates[index] {
                Gate::Input => {
                    is_free[index] = true;
                    continue;
                }
                Gate::Xor(left, right) if owns(left) => (Gate::Xor(left, right), [left; 2]),
                Gate::Xor(left, right) if owns(right) => (Gate::Xor(right, left), [right; 2]),
                Gate::And(left, right) | Gate::Ite(_, left, right) if owns(left) && owns(right) => {
                    (Gate::And(left, right), [left, right])
                }
                _ => continue,
            };
            is_free[index] = true;
            controls.iter().for_each(|wire| needed[wire.gate()] = false);
            free.push((index, gate));
        }
        free.reverse();
        Self { free, ..Self::of(circuit, goals, &needed, |index| is_free[index]) }
    }

    fn of(
        circuit: &Circuit,
        goals: &[Wire],
        needed: &[bool],
        is_free: impl Fn(usize) -> bool,
    ) -> Self {
        let (mut gates, mut sources, mut inputs) = (vec![Gate::False], vec![0], Vec::new());
        let mut positions = vec![0; needed.len()];
        for index in (1..needed.len()).filter(|&index| needed[index]) {
            let gate = if is_free(index) { Gate::Input } else { circuit.gates[index] };
            inputs.extend((gate == Gate::Input).then_some(gates.len()));
            positions[index] = gates.len() as u32;
            gates.push(gate.map(|wire| moved(&positions, wire)));
            sources.push(index as u32);
        }
        let goals = goals.iter().map(|&goal| moved(&positions, goal)).collect();
        Self { gates, goals, inputs, sources, positions, free: Vec::new() }
    }

    /// Where a gate of the circuit is, if it is here.
    pub fn position(&self, wire: Wire) -> Option<usize> {
        Some(*self.positions.get(wire.gate())? as usize).filter(|&position| position > 0)
    }

    /// What a run costs, in the time of a decision diagram's steps.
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
        let mut set: Sample =
            inputs.filter(|&gate| self.value(outputs, Wire::of_gate(gate), run)).collect();
        for &(index, gate) in &self.free {
            let wanted = set.remove(&index);
            let settings = match gate {
                Gate::Xor(control, other) => {
                    [(control, wanted != self.value(outputs, other, run)); 2]
                }
                Gate::And(left, right) => [(left, wanted), (right, wanted)],
                _ => continue,
            };
            set.extend(
                settings
                    .iter()
                    .filter(|(wire, value)| *value != wire.is_negated())
                    .map(|(wire, _)| wire.gate()),
            );
        }
        set
    }
}

/// How many goals, and gates that they depend on, read each gate (saturating).
fn count_readers(circuit: &Circuit, goals: &[Wire]) -> Vec<u8> {
    let mut readers = vec![0u8; goals.iter().map(|goal| goal.gate() + 1).max().unwrap_or(1)];
    goals.iter().for_each(|goal| readers[goal.gate()] = 2);
    for index in (1..readers.len()).rev() {
        if readers[index] > 0 {
            circuit.gates[index].map(|wire| {
                readers[wire.gate()] = readers[wire.gate()].saturating_add(1);
                wire
            });
        }
    }
    readers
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
