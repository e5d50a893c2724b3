//! Settling a question with binary decision diagrams, a gate at a time.
//!
//! It suits what clause learning finds hard and diagrams easy: a program that is steered by a few
//! choices, such as one that builds a linked structure, and sums and remainders of a few numbers.
//! The diagrams of all the gates share their nodes and one cache, without which it would not pay.

use crate::circuit::{Gate, Wire};
use crate::cone::{Cone, Sample};
use crate::limits;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Tests the input at `level`. As with gates, a [`Wire`] names a node or its negation, and node 0
/// is false. `low` is never negated, so that each function has one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    low: Wire,
    high: Wire,
}

pub struct Diagrams {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Wire>,
    /// Recent results of [`Self::ite`], after their operands.
    cache: Vec<[Wire; 4]>,
    /// The diagram of each gate so far.
    of_gates: Vec<Wire>,
    /// The cone's inputs, from the top level down, and the level of each.
    order: Vec<usize>,
    levels: FxHashMap<usize, u32>,
    /// How many steps have been taken, and the count at which to pause.
    pub steps: u64,
    pause: u64,
}

impl Diagrams {
    /// `None` if there are too many inputs.
    pub fn new(cone: &Cone, words: &[&[Wire]]) -> Option<Self> {
        if cone.inputs.len() > limits::DIAGRAM_LEVELS {
            return None;
        }
        let order = order(cone, words);
        Some(Self {
            nodes: vec![Node { level: u32::MAX, low: Wire::FALSE, high: Wire::FALSE }],
            known: FxHashMap::default(),
            cache: Vec::new(),
            of_gates: Vec::new(),
            levels: order.iter().copied().zip(0..).collect(),
            order,
            steps: 0,
            pause: 0,
        })
    }

    /// Whether they have taken more steps than some, and so many for each gate that is done.
    pub fn exceed(&self, (some, per_gate): (u64, u64)) -> bool {
        self.steps > some + per_gate * self.of_gates.len() as u64
            || self.nodes.len() > limits::DIAGRAM_NODES
    }

    /// Goes on for some steps. If that is enough, it says whether the goals can hold, and how.
    pub fn advance(&mut self, cone: &Cone, steps: u64) -> Option<Option<Sample>> {
        self.pause = self.steps + steps;
        while let Some(&gate) = cone.gates.get(self.of_gates.len()) {
            if self.cache.len() <= self.nodes.len() {
                self.cache =
                    vec![[Wire::FALSE; 4]; (4 * self.nodes.len().max(64)).next_power_of_two()];
            }
            let diagram = match gate.map(|wire| self.of_wire(wire)) {
                Gate::False => Wire::FALSE,
                Gate::Input => {
                    self.node(self.levels[&self.of_gates.len()], Wire::FALSE, Wire::TRUE)
                }
                Gate::And(left, right) => self.ite(left, right, Wire::FALSE)?,
                Gate::Xor(left, right) => self.ite(left, !right, right)?,
                Gate::Ite(test, then, otherwise) => self.ite(test, then, otherwise)?,
                Gate::Parity(first, second, third) => {
                    let differ = self.ite(first, !second, second)?;
                    self.ite(differ, !third, third)?
                }
                Gate::Majority(first, second, third) => {
                    let differ = self.ite(first, !second, second)?;
                    self.ite(differ, third, first)?
                }
            };
            self.of_gates.push(diagram);
        }
        let mut goals = cone.goals.iter();
        let all = goals
            .try_fold(Wire::TRUE, |all, &goal| self.ite(all, self.of_wire(goal), Wire::FALSE))?;
        Some((all != Wire::FALSE).then(|| self.sample(cone, all)))
    }

    fn of_wire(&self, wire: Wire) -> Wire {
        self.of_gates[wire.gate()].negate_if(wire.is_negated())
    }

    /// Follows a path to true, with as many inputs false as it can.
    fn sample(&self, cone: &Cone, mut diagram: Wire) -> Sample {
        let mut outputs = cone.blank_outputs();
        while !diagram.is_const() {
            let level = self.nodes[diagram.gate()].level;
            let [low, high] = self.branches(diagram, level);
            outputs[self.order[level as usize]][0] = (low == Wire::FALSE).into();
            diagram = if low == Wire::FALSE { high } else { low };
        }
        cone.run(&mut outputs);
        cone.sample(&outputs, 0)
    }

    fn node(&mut self, level: u32, low: Wire, high: Wire) -> Wire {
        if low == high {
            return low;
        }
        let negated = low.is_negated();
        let node = Node { level, low: low.negate_if(negated), high: high.negate_if(negated) };
        let made = self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Wire::of_gate(self.nodes.len() - 1)
        });
        made.negate_if(negated)
    }

    #[inline]
    fn branches(&self, diagram: Wire, level: u32) -> [Wire; 2] {
        let (node, negated) = (self.nodes[diagram.gate()], diagram.is_negated());
        if node.level == level {
            [node.low.negate_if(negated), node.high.negate_if(negated)]
        } else {
            [diagram; 2]
        }
    }

    /// `None` if the steps run out. It recurses once for each level.
    fn ite(&mut self, test: Wire, then: Wire, otherwise: Wire) -> Option<Wire> {
        if test.is_negated() {
            return self.ite(!test, otherwise, then);
        }
        let given = |branch: Wire, value: Wire| {
            if branch.gate() == test.gate() { value.negate_if(branch.is_negated()) } else { branch }
        };
        if test == Wire::FALSE {
            return Some(otherwise);
        }
        let (then, otherwise) = (given(then, Wire::TRUE), given(otherwise, Wire::FALSE));
        if then == otherwise {
            return Some(then);
        }
        if then.is_const() && otherwise.is_const() {
            return Some(test.negate_if(then == Wire::FALSE));
        }
        let key = [test, then, otherwise];
        let slot =
            FxBuildHasher.hash_one((test, then, otherwise)) as usize & (self.cache.len() - 1);
        if self.cache[slot][..3] == key {
            return Some(self.cache[slot][3]);
        }
        if self.steps == self.pause {
            return None;
        }
        self.steps += 1;
        let level_of = |diagram: Wire| self.nodes[diagram.gate()].level;
        let level = level_of(test).min(level_of(then)).min(level_of(otherwise));
        let (tests, thens, others) = (
            self.branches(test, level),
            self.branches(then, level),
            self.branches(otherwise, level),
        );
        let low = self.ite(tests[0], thens[0], others[0])?;
        let high = self.ite(tests[1], thens[1], others[1])?;
        let result = self.node(level, low, high);
        self.cache[slot] = [test, then, otherwise, result];
        Some(result)
    }
}

/// Choices come first. The bits of numbers follow by weight, so that sums stay small.
fn order(cone: &Cone, words: &[&[Wire]]) -> Vec<usize> {
    let mut weights = FxHashMap::default();
    for word in words {
        let bits = (0u32..).zip(*word).filter_map(|(bit, &wire)| Some((cone.position(wire)?, bit)));
        if bits.clone().count() > limits::CHOICE_BITS {
            weights.extend(bits);
        }
    }
    let mut order = cone.inputs.clone();
    order.sort_by_key(|input| weights.get(input).copied());
    order
}
