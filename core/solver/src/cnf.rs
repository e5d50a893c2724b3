//! From gates to clauses, by Tseitin's method: a variable for each gate, and clauses that tie it to
//! the gate's inputs.
//!
//! Only the gates that a question reaches are encoded, and only in the direction that it needs
//! (Plaisted and Greenbaum): where a wire only ever has to be true, "the wire implies its gate" is
//! enough. A tree of `And`s that nothing else reads shares one variable.

use crate::circuit::{Circuit, Gate, Wire};
use crate::{Term, limits};
use stepcheck_protocol::{Budget, Stop};
use varisat::{Lit, Var};

/// A list of clauses, each with the term that it was made for.
#[derive(Clone, Default)]
pub struct Clauses {
    literals: Vec<Lit>,
    /// Where each clause ends, and its origin.
    ends: Vec<(u32, Term)>,
}

impl Clauses {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> (&[Lit], Term) {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous].0);
        let (end, origin) = self.ends[index];
        (&self.literals[start as usize..end as usize], origin)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[Lit], Term)> {
        (0..self.count()).map(|index| self.get(index))
    }

    pub(crate) fn push(&mut self, clause: &[Lit], origin: Term) {
        self.literals.extend(clause);
        self.ends.push((self.literals.len() as u32, origin));
    }
}

#[derive(Default)]
pub struct Encoder {
    pub clauses: Clauses,
    pub variable_count: usize,
    /// Whether to encode every gate both ways, as textbooks do.
    pub plain: bool,
    gates: Vec<Encoded>,
    /// Wires whose literals must yet be made to imply them.
    pending: Vec<Wire>,
}

#[derive(Clone, Copy, Default)]
struct Encoded {
    variable: Option<Var>,
    /// Whether the positive and the negative literal imply their wires.
    directions: [bool; 2],
}

impl Encoder {
    pub fn known_literal(&self, wire: Wire) -> Option<Lit> {
        Some(self.gates.get(wire.gate())?.variable?.lit(!wire.is_negated()))
    }

    /// A literal that implies `wire`, and that can be true whenever the wire is.
    pub fn literal(&mut self, circuit: &Circuit, wire: Wire, budget: &Budget) -> Result<Lit, Stop> {
        self.gates.resize(circuit.gates.len(), Encoded::default());
        let literal = self.demand(wire);
        self.define_pending(circuit, budget).map(|()| literal)
    }

    /// Adds clauses that make `wire` true.
    pub fn assert(
        &mut self,
        circuit: &Circuit,
        wire: Wire,
        origin: Term,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.gates.resize(circuit.gates.len(), Encoded::default());
        for conjunct in self.conjuncts(circuit, wire) {
            if conjunct != Wire::TRUE {
                let mut negations = self.conjuncts(circuit, !conjunct);
                negations.retain(|&negation| negation != Wire::TRUE);
                let clause: Vec<Lit> =
                    negations.iter().map(|&negation| self.demand(!negation)).collect();
                let gate = conjunct.gate();
                self.clauses
                    .push(&clause, if clause.len() > 1 { circuit.origins[gate] } else { origin });
            }
        }
        self.define_pending(circuit, budget)
    }

    fn variable(&mut self, wire: Wire) -> Lit {
        let variable = self.gates[wire.gate()].variable.get_or_insert_with(|| {
            self.variable_count += 1;
            Var::from_index(self.variable_count - 1)
        });
        variable.lit(!wire.is_negated())
    }

    fn demand(&mut self, wire: Wire) -> Lit {
        for wire in [!wire, wire].into_iter().skip(usize::from(!self.plain)) {
            let done = &mut self.gates[wire.gate()].directions[usize::from(wire.is_negated())];
            if !std::mem::replace(done, true) {
                self.pending.push(wire);
            }
        }
        self.variable(wire)
    }

    /// Wires whose conjunction is `root`.
    fn conjuncts(&self, circuit: &Circuit, root: Wire) -> Vec<Wire> {
        let (mut conjuncts, mut index) = (vec![root], 0);
        while let Some(&wire) = conjuncts.get(index) {
            let private = circuit.readers[wire.gate()] <= 1 && self.known_literal(wire).is_none();
            match circuit.gates[wire.gate()] {
                Gate::And(left, right) if !wire.is_negated() && (wire == root || private) => {
                    conjuncts[index] = left;
                    conjuncts.push(right);
                }
                _ => index += 1,
            }
        }
        conjuncts
    }

    /// What is left when it stops is done by the next call.
    fn define_pending(&mut self, circuit: &Circuit, budget: &Budget) -> Result<(), Stop> {
        let mut clause = Vec::new();
        for count in 1u32.. {
            if self.clauses.count() > limits::CLAUSES {
                return Err(Stop::Size);
            }
            if count % 8192 == 0 && budget.deadline().passed() {
                return Err(Stop::Deadline);
            }
            let Some(wire) = self.pending.pop() else { break };
            let (negated, origin) = (wire.is_negated(), circuit.origins[wire.gate()]);
            let signed = |input: Wire| input.negate_if(negated);
            let gate = circuit.gates[wire.gate()];
            let conjuncts = match gate {
                Gate::And(..) => self.conjuncts(circuit, signed(wire)),
                _ => Vec::new(),
            };
            // Says that `wire` implies one of these.
            let mut implies = |options: &[Wire]| {
                clause.clear();
                clause.push(self.variable(!wire));
                clause.extend(options.iter().map(|&option| self.demand(option)));
                self.clauses.push(&clause, origin);
            };
            match gate {
                Gate::False if !negated => implies(&[]),
                Gate::False | Gate::Input => {}
                Gate::And(..) if negated => implies(&crate::words::inverted(&conjuncts)),
                Gate::And(..) => conjuncts.iter().for_each(|&conjunct| implies(&[conjunct])),
                Gate::Xor(left, right) => {
                    implies(&[signed(left), right]);
                    implies(&[!signed(left), !right]);
                }
                Gate::Ite(condition, then, otherwise) => {
                    implies(&[!condition, signed(then)]);
                    implies(&[condition, signed(otherwise)]);
                }
                Gate::Parity(first, second, third) => {
                    implies(&[signed(first), second, third]);
                    implies(&[signed(first), !second, !third]);
                    implies(&[!signed(first), !second, third]);
                    implies(&[!signed(first), second, !third]);
                }
                Gate::Majority(first, second, third) => {
                    implies(&[signed(first), signed(second)]);
                    implies(&[signed(first), signed(third)]);
                    implies(&[signed(second), signed(third)]);
                }
            }
        }
        Ok(())
    }
}
