//! A Boolean circuit with structural hashing: a gate that exists already is not built again, and
//! one whose output follows from constant or repeated inputs is not built at all.

use crate::Term;
use rustc_hash::FxHashMap;
use std::ops::Not;

/// A gate's output, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn of_gate(gate: usize) -> Self {
        Self((gate as u32) << 1)
    }

    pub fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_const(self) -> bool {
        self.gate() == 0
    }

    pub fn negate_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    fn positive(self) -> Self {
        Self(self.0 & !1)
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.negate_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    False,
    Input,
    And(Wire, Wire),
    Xor(Wire, Wire),
    Ite(Wire, Wire, Wire),
    /// The two outputs of a full adder.
    Parity(Wire, Wire, Wire),
    Majority(Wire, Wire, Wire),
}

impl Gate {
    /// The same gate over other wires.
    #[inline]
    pub fn map(self, mut change: impl FnMut(Wire) -> Wire) -> Self {
        match self {
            Self::False | Self::Input => self,
            Self::And(a, b) => Self::And(change(a), change(b)),
            Self::Xor(a, b) => Self::Xor(change(a), change(b)),
            Self::Ite(a, b, c) => Self::Ite(change(a), change(b), change(c)),
            Self::Parity(a, b, c) => Self::Parity(change(a), change(b), change(c)),
            Self::Majority(a, b, c) => Self::Majority(change(a), change(b), change(c)),
        }
    }
}

pub struct Circuit {
    pub gates: Vec<Gate>,
    /// For each gate, the term that first needed it.
    pub origins: Vec<Term>,
    /// For each gate, how many gates read it (saturating).
    pub readers: Vec<u8>,
    /// The term that new gates are put down to.
    pub origin: Term,
    known: FxHashMap<Gate, Wire>,
}

impl Default for Circuit {
    fn default() -> Self {
        Self {
            gates: vec![Gate::False],
            origins: vec![Term::FALSE],
            readers: vec![0],
            origin: Term::FALSE,
            known: FxHashMap::default(),
        }
    }
}

impl Circuit {
    pub fn input(&mut self) -> Wire {
        self.push(Gate::Input)
    }

    fn push(&mut self, gate: Gate) -> Wire {
        self.gates.push(gate);
        self.origins.push(self.origin);
        self.readers.push(0);
        Wire::of_gate(self.gates.len() - 1)
    }

    fn share(&mut self, gate: Gate, inputs: &[Wire]) -> Wire {
        let next = Wire::of_gate(self.gates.len());
        let wire = *self.known.entry(gate).or_insert(next);
        if wire == next {
            self.push(gate);
            for input in inputs {
                self.readers[input.gate()] = self.readers[input.gate()].saturating_add(1);
            }
        }
        wire
    }

    pub fn and(&mut self, left: Wire, right: Wire) -> Wire {
        let (old, new) = (left.min(right), left.max(right));
        if old == Wire::FALSE || old == !new {
            return Wire::FALSE;
        }
        if old == Wire::TRUE || old == new {
            return new;
        }
        if let Gate::And(first, second) = self.gates[new.gate()] {
            if old == !first || old == !second {
                return if new.is_negated() { old } else { Wire::FALSE };
            }
            if (old == first || old == second) && !new.is_negated() {
                return new;
            }
        }
        self.share(Gate::And(old, new), &[old, new])
    }

    pub fn or(&mut self, left: Wire, right: Wire) -> Wire {
        !self.and(!left, !right)
    }

    pub fn xor(&mut self, left: Wire, right: Wire) -> Wire {
        let (old, new) = (left.min(right).positive(), left.max(right).positive());
        let positive = match old {
            Wire::FALSE => new,
            _ if old == new => Wire::FALSE,
            _ => self.share(Gate::Xor(old, new), &[old, new]),
        };
        positive.negate_if(left.is_negated() != right.is_negated())
    }

    pub fn ite(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if condition.is_negated() {
            return self.ite(!condition, otherwise, then);
        }
        if condition == Wire::FALSE || then == otherwise {
            otherwise
        } else if then == Wire::TRUE || then == condition {
            self.or(condition, otherwise)
        } else if then == Wire::FALSE || then == !condition {
            self.and(!condition, otherwise)
        } else if otherwise == Wire::FALSE || otherwise == condition {
            self.and(condition, then)
        } else if otherwise == Wire::TRUE || otherwise == !condition {
            self.or(!condition, then)
        } else if then == !otherwise {
            self.xor(condition, otherwise)
        } else {
            let negated = then.is_negated();
            let (then, otherwise) = (then.positive(), otherwise.negate_if(negated));
            let gate = Gate::Ite(condition, then, otherwise);
            self.share(gate, &[condition, then, otherwise]).negate_if(negated)
        }
    }

    pub fn parity(&mut self, mut inputs: [Wire; 3]) -> Wire {
        inputs.sort_unstable();
        let negated = inputs.iter().filter(|wire| wire.is_negated()).count() % 2 == 1;
        let [first, second, third] = inputs.map(Wire::positive);
        let positive = match first {
            Wire::FALSE => self.xor(second, third),
            _ if first == second => third,
            _ if second == third => first,
            _ => self.share(Gate::Parity(first, second, third), &inputs),
        };
        positive.negate_if(negated)
    }

    pub fn majority(&mut self, mut inputs: [Wire; 3]) -> Wire {
        inputs.sort_unstable();
        let negated = inputs[0].is_negated();
        let [first, second, third] = inputs.map(|wire| wire.negate_if(negated));
        let positive = match first {
            _ if first == second || second == third => second,
            _ if first == !second => third,
            _ if second == !third => first,
            Wire::FALSE => self.and(second, third),
            _ => self.share(Gate::Majority(first, second, third), &inputs),
        };
        positive.negate_if(negated)
    }
}
