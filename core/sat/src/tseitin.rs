//! Tseitin's encoding: each connective of a formula is a gate with a variable of its own, and a few
//! clauses say that the variable has the gate's value. For `t ↔ a ∧ b` they are `¬t ∨ a`, `¬t ∨ b`
//! and `t ∨ ¬a ∨ ¬b`. A last clause says that the whole formula is true.
//!
//! A negation needs no gate, since a literal can be negated. Equal sub-formulas share one.

use crate::clauses;
use rustc_hash::FxHashMap;
use stepcheck_protocol::Span;
use stepcheck_protocol::fixpoint::{Formula, Operator};
use stepcheck_protocol::sat::{Clause, Connective, Gate, Literal, Problem, Rule, Variable};

pub struct Encoder {
    pub problem: Problem,
    inputs: FxHashMap<String, Variable>,
    gates: FxHashMap<(Connective, Vec<Literal>), Wire>,
    /// What the names of gates start with.
    prefix: String,
}

/// A sub-formula's literal, and how many clauses distributing would make of it and of its negation.
#[derive(Clone, Copy)]
struct Wire {
    literal: Literal,
    size: u64,
    negated_size: u64,
}

impl std::ops::Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { literal: !self.literal, size: self.negated_size, negated_size: self.size }
    }
}

impl Encoder {
    pub fn new(variables: Vec<String>) -> Self {
        let is_taken = |prefix: &str| {
            let mut rests = variables.iter().filter_map(|name| name.strip_prefix(prefix));
            rests.any(|rest| rest.parse::<u32>().is_ok())
        };
        let mut prefix = "t".to_owned();
        while is_taken(&prefix) {
            prefix.push('t');
        }
        let inputs = variables.iter().cloned().zip((0..).map(Variable)).collect();
        let problem = Problem { variables, ..Problem::default() };
        Self { problem, inputs, gates: FxHashMap::default(), prefix }
    }

    pub fn add_clause(&mut self, literals: &[(String, bool)], span: Span) {
        let literals = literals.iter().map(|(name, value)| self.inputs[name].literal(*value));
        clauses::add(&mut self.problem, literals, Some(span));
        self.problem.distributed = self.problem.distributed.saturating_add(1);
    }

    pub fn add_formula(&mut self, formula: &Formula) {
        clauses::close_group(&mut self.problem, Rule::AsWritten);
        let mut wires: Vec<Wire> = Vec::new();
        for node in &formula.nodes {
            let operands: Vec<Wire> = node.operands.iter().map(|id| wires[id.index()]).collect();
            let mut gate = |connective, inputs: &[Wire]| self.gate(connective, inputs, node.span);
            let wire = match &node.operator {
                Operator::Atom(atom) => Wire {
                    literal: self.inputs[&atom.name].literal(true),
                    size: 1,
                    negated_size: 1,
                },
                Operator::Constant(true) => gate(Connective::And, &[]),
                Operator::Constant(false) => !gate(Connective::And, &[]),
                Operator::Not => !operands[0],
                Operator::And => gate(Connective::And, &operands),
                Operator::Or => gate(Connective::Or, &operands),
                Operator::Implies => gate(Connective::Implies, &operands),
                Operator::Iff => gate(Connective::Iff, &operands),
                // One gate for a chain would take a clause for half of all its assignments.
                Operator::Xor => operands[1..]
                    .iter()
                    .fold(operands[0], |left, &right| gate(Connective::Xor, &[left, right])),
                _ => unreachable!("the Boolean dialect has no temporal operators"),
            };
            wires.push(wire);
        }
        let (root, span) = (wires[formula.root().index()], formula[formula.root()].span);
        clauses::add(&mut self.problem, [root.literal], Some(span));
        clauses::close_group(&mut self.problem, Rule::Root);
        self.problem.distributed = self.problem.distributed.saturating_add(root.size);
    }

    fn gate(&mut self, connective: Connective, wires: &[Wire], span: Span) -> Wire {
        let key = (connective, Vec::from_iter(wires.iter().map(|wire| wire.literal)));
        if let Some(&shared) = self.gates.get(&key) {
            return shared;
        }
        let problem = &mut self.problem;
        let (output, index) =
            (Variable(problem.variables.len() as u32), problem.gates.len() as u32);
        let (literal, (size, negated_size)) = (output.literal(true), sizes(connective, wires));
        for clause in definition(literal, connective, &key.1) {
            clauses::add(problem, clause, Some(span));
        }
        clauses::close_group(problem, Rule::Gate { index });
        problem.variables.push(format!("{}{}", self.prefix, index + 1));
        problem.gates.push(Gate { output, connective, inputs: key.1.clone(), distributed: size });
        *self.gates.entry(key).or_insert(Wire { literal, size, negated_size })
    }
}

/// The clauses that hold just when `output` has the value of the gate. The others are `And` or `Xor`
/// with some signs changed.
pub fn definition(output: Literal, connective: Connective, inputs: &[Literal]) -> Vec<Clause> {
    let negated = || Vec::from_iter(inputs.iter().map(|&input| !input));
    match (connective, inputs) {
        (Connective::And, _) => {
            let each = inputs.iter().map(|&input| vec![!output, input]);
            each.chain([[vec![output], negated()].concat()]).collect()
        }
        (Connective::Or, _) => definition(!output, Connective::And, &negated()),
        (Connective::Implies, &[a, b]) => definition(output, Connective::Or, &[!a, b]),
        (Connective::Iff, _) => definition(!output, Connective::Xor, inputs),
        (Connective::Xor, &[a, b]) => {
            [[!output, a, b], [!output, !a, !b], [output, !a, b], [output, a, !b]]
                .map(Vec::from)
                .into()
        }
        _ => unreachable!("it has two inputs"),
    }
}

/// By the distributive law, the clauses of a conjunction add up and those of a disjunction multiply.
fn sizes(connective: Connective, wires: &[Wire]) -> (u64, u64) {
    let sum = |size: fn(&Wire) -> u64| wires.iter().map(size).fold(0, u64::saturating_add);
    let product = |size: fn(&Wire) -> u64| wires.iter().map(size).fold(1, u64::saturating_mul);
    let or = |a: Wire, b: Wire| a.size.saturating_mul(b.size);
    let xor = |a: Wire, b: Wire| or(a, b).saturating_add(or(!a, !b));
    match (connective, wires) {
        (Connective::And, _) => (sum(|wire| wire.size), product(|wire| wire.negated_size)),
        (Connective::Or, _) => (product(|wire| wire.size), sum(|wire| wire.negated_size)),
        (Connective::Implies, &[a, b]) => sizes(Connective::Or, &[!a, b]),
        (Connective::Xor, &[a, b]) => (xor(a, b), xor(!a, b)),
        (Connective::Iff, &[a, b]) => (xor(!a, b), xor(a, b)),
        _ => unreachable!("it has two inputs"),
    }
}
