//! A formula in plain words.

use super::{Formula, Knowledge, NodeId, Operator, Quantifier, Tense};
use crate::Fact;
use serde::Serialize;

/// One operator in words. `what`, `left` and `right` are its operands, already worded.
#[derive(Clone, Debug, PartialEq, Serialize, strum::VariantNames)]
pub enum Reading {
    Constant { value: bool },
    Atom { name: String },
    NotAtom { name: String },
    Not { what: String },
    And { left: String, right: String },
    Or { left: String, right: String },
    Xor { left: String, right: String },
    Implies { left: String, right: String },
    Iff { left: String, right: String },
    Next { what: String },
    Eventually { what: String },
    Always { what: String },
    Until { left: String, right: String },
    SomePath { what: String },
    EveryPath { what: String },
    CanForce { who: String, what: String },
    Knows { who: String, what: String },
    EverybodyKnows { who: String, what: String },
    DistributedKnowledge { who: String, what: String },
    CommonKnowledge { who: String, what: String },
    Obliged { who: String, what: String },
}

impl Fact for Reading {
    const TOPIC: &'static str = "formula-reading";
}

impl Formula {
    /// Reads a sub-formula from the leaves up, with `word` putting each operator into words.
    pub fn read(&self, id: NodeId, word: &dyn Fn(&Reading) -> String) -> String {
        let node = &self[id];
        let operand = |&part: &NodeId| {
            let words = self.read(part, word);
            // Plain words have no precedence, so a compound inside a compound keeps its brackets.
            if self[part].operands.len() > 1 { format!("({words})") } else { words }
        };
        let parts: Vec<String> = node.operands.iter().map(operand).collect();
        let what = parts.first().cloned().unwrap_or_default();
        let chain = |join| joined(&parts, join, word);
        let in_tense = |tense: &Tense| match tense {
            Tense::Next => word(&Reading::Next { what: what.clone() }),
            Tense::Eventually => word(&Reading::Eventually { what: what.clone() }),
            Tense::Always => word(&Reading::Always { what: what.clone() }),
            Tense::Until => chain(|left, right| Reading::Until { left, right }),
        };
        word(&match &node.operator {
            Operator::And => return chain(|left, right| Reading::And { left, right }),
            Operator::Or => return chain(|left, right| Reading::Or { left, right }),
            Operator::Xor => return chain(|left, right| Reading::Xor { left, right }),
            Operator::Implies => return chain(|left, right| Reading::Implies { left, right }),
            Operator::Iff => return chain(|left, right| Reading::Iff { left, right }),
            Operator::Tense(tense) => return in_tense(tense),
            Operator::Constant(value) => Reading::Constant { value: *value },
            Operator::Atom(atom) => Reading::Atom { name: atom.to_string() },
            Operator::Not => match &self[node.operands[0]].operator {
                Operator::Atom(atom) => Reading::NotAtom { name: atom.to_string() },
                _ => Reading::Not { what },
            },
            Operator::Modal(quantifier, tense) => {
                let what = in_tense(tense);
                match quantifier {
                    Quantifier::Some => Reading::SomePath { what },
                    Quantifier::Coalition(who) if !who.0.is_empty() => {
                        Reading::CanForce { who: who.to_string(), what }
                    }
                    _ => Reading::EveryPath { what },
                }
            }
            Operator::Paths { every: true } => Reading::EveryPath { what },
            Operator::Paths { every: false } => Reading::SomePath { what },
            Operator::Knows(knowledge, who) => {
                let who = who.to_string();
                match knowledge {
                    Knowledge::Individual => Reading::Knows { who, what },
                    Knowledge::Everybody => Reading::EverybodyKnows { who, what },
                    Knowledge::Distributed => Reading::DistributedKnowledge { who, what },
                    Knowledge::Common => Reading::CommonKnowledge { who, what },
                }
            }
            Operator::Obliged(who) => Reading::Obliged { who: who.to_string(), what },
        })
    }
}

/// By halves, so that a long chain is not copied once for each of its parts.
fn joined(
    parts: &[String],
    join: fn(String, String) -> Reading,
    word: &dyn Fn(&Reading) -> String,
) -> String {
    if let [only] = parts {
        return only.clone();
    }
    let (left, right) = parts.split_at(parts.len().div_ceil(2));
    word(&join(joined(left, join, word), joined(right, join, word)))
}
