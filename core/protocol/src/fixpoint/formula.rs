//! The syntax tree of a formula.

use crate::{Fact, Span};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A formula as a list of nodes in which operands come first, so the last is the whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub operator: Operator,
    pub operands: Vec<NodeId>,
    pub span: Span,
    /// Whether it speaks of a path rather than of a state, and so has no set of states.
    pub is_path: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Constant(bool),
    Atom(Atom),
    Not,
    /// Of two or more operands, as are `Or` and `Xor`.
    And,
    Or,
    Xor,
    Implies,
    Iff,
    /// CTL and ATL: a quantifier with one tense over state formulas.
    Modal(Quantifier, Tense),
    /// CTL*: every path, or some path, satisfies the operand.
    Paths {
        every: bool,
    },
    /// A tense inside a CTL* or LTL formula.
    Tense(Tense),
    Knows(Knowledge, Names),
    /// The operand holds wherever the agent is in a green state.
    Obliged(Names),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Quantifier {
    Some,
    Every,
    Coalition(Names),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tense {
    Next,
    Eventually,
    Always,
    Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Knowledge {
    Individual,
    Everybody,
    Distributed,
    Common,
}

/// Agents or groups of agents, as typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Names(pub Vec<(String, Span)>);

/// `win`, `X.win`, `black(b2)` or `margin >= 3`. The game says what it means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Atom {
    pub name: String,
    pub arguments: Vec<String>,
    /// The right side is a name or a number, as typed.
    pub comparison: Option<(Comparison, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
pub enum Comparison {
    #[strum(to_string = "=")]
    Equal,
    #[strum(to_string = "≠")]
    Unequal,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "≤")]
    AtMost,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = "≥")]
    AtLeast,
}

impl Comparison {
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum FormulaError {
    Empty,
    StrayCharacter {
        found: String,
    },
    Unfinished,
    ExpectedFormula {
        found: String,
    },
    ExpectedName {
        found: String,
    },
    ExpectedOperator {
        found: String,
    },
    Missing {
        expected: String,
    },
    TooDeep {
        limit: u32,
    },
    TooLong {
        limit: u32,
    },
    CoalitionNeedsTense,
    UnknownAtom {
        name: String,
        known: Vec<String>,
    },
    /// The name is known, but not with these arguments or this comparison.
    BadAtom {
        atom: String,
        example: String,
    },
    UnknownAgent {
        name: String,
        known: Vec<String>,
    },
    NeedsOneAgent,
    NoKnowledge,
    NoPathFormulas,
    NoDynamicLogic,
}

impl Fact for FormulaError {
    const TOPIC: &'static str = "formula-error";
}

impl std::ops::Index<NodeId> for Formula {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Formula {
    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// A sub-formula in mathematical spelling. The parser bounds the depth of the recursion.
    pub fn show(&self, id: NodeId) -> String {
        let Node { operator, operands, .. } = &self[id];
        let parts: Vec<String> = operands.iter().map(|&part| self.show_operand(part)).collect();
        match operator {
            Operator::Constant(_) | Operator::Atom(_) => operator.to_string(),
            Operator::Not => format!("¬{}", parts[0]),
            Operator::Modal(quantifier, Tense::Until) => {
                format!("{quantifier}({} U {})", parts[0], parts[1])
            }
            Operator::Knows(..) | Operator::Obliged(_) => {
                let head = operator.to_string();
                format!("{}, {})", &head[..head.len() - 1], self.show(operands[0]))
            }
            _ if parts.len() == 1 => format!("{operator} {}", parts[0]),
            _ => parts.join(&format!(" {operator} ")),
        }
    }

    /// As [`Formula::show`], in brackets if it has an infix operator.
    pub fn show_operand(&self, id: NodeId) -> String {
        let Node { operator, operands, .. } = &self[id];
        let infix = operands.len() > 1 && !matches!(operator, Operator::Modal(..));
        if infix { format!("({})", self.show(id)) } else { self.show(id) }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(out, "{value}"),
            Self::Atom(atom) => write!(out, "{atom}"),
            Self::Not => out.write_str("¬"),
            Self::And => out.write_str("∧"),
            Self::Or => out.write_str("∨"),
            Self::Xor => out.write_str("⊕"),
            Self::Implies => out.write_str("→"),
            Self::Iff => out.write_str("↔"),
            Self::Modal(quantifier, tense) => write!(out, "{quantifier}{tense}"),
            Self::Paths { every } => out.write_str(if *every { "A" } else { "E" }),
            Self::Tense(tense) => write!(out, "{tense}"),
            Self::Knows(Knowledge::Individual, who) => write!(out, "K({who})"),
            Self::Knows(Knowledge::Everybody, who) => write!(out, "GK({who})"),
            Self::Knows(Knowledge::Distributed, who) => write!(out, "DK({who})"),
            Self::Knows(Knowledge::Common, who) => write!(out, "GCK({who})"),
            Self::Obliged(who) => write!(out, "O({who})"),
        }
    }
}

impl fmt::Display for Quantifier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Some => out.write_str("E"),
            Self::Every => out.write_str("A"),
            Self::Coalition(names) => write!(out, "⟨⟨{names}⟩⟩"),
        }
    }
}

impl fmt::Display for Tense {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Next => "X",
            Self::Eventually => "F",
            Self::Always => "G",
            Self::Until => "U",
        })
    }
}

impl fmt::Display for Names {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.0.iter().map(|(name, _)| name.as_str()).collect();
        out.write_str(&names.join(", "))
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        if !self.arguments.is_empty() {
            write!(out, "({})", self.arguments.join(", "))?;
        }
        match &self.comparison {
            Some((comparison, value)) => write!(out, " {comparison} {value}"),
            None => Ok(()),
        }
    }
}
