//! Clauses to be solved, with what they came from.

use super::{Clause, Literal, Variable};
use crate::{Fact, Span};
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// The name of each variable; an empty one goes by its number. Those of gates come last.
    pub variables: Vec<String>,
    pub clauses: Vec<Clause>,
    /// For each clause, the text that it comes from.
    pub origins: Vec<Option<Span>>,
    /// How the clauses came about, in their order. There are none if the user wrote them all.
    pub groups: Vec<Group>,
    /// A gate comes after those that it reads.
    pub gates: Vec<Gate>,
    /// How many clauses the distributive law would have given, up to `u64::MAX`.
    pub distributed: u64,
    /// The input as one formula, if it is not just clauses.
    pub formula: Option<String>,
    pub puzzle: Option<Puzzle>,
    /// Of a program's clauses: where each variable is defined, and the program's inputs.
    pub places: Vec<Option<Span>>,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub rule: Rule,
    pub clauses: Range<u32>,
}

/// What some clauses say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Rule {
    Gate {
        index: u32,
    },
    /// The whole formula is true.
    Root,
    AsWritten,
    PigeonSomewhere,
    HoleOnce,
    NodeColoured,
    OneColour,
    EdgeDiffers,
    RowHasQueen,
    QueensApart,
    Given,
    CellFilled,
    OneDigit,
    DigitSomewhere,
    DigitOnce,
}

impl Fact for Rule {
    const TOPIC: &'static str = "sat-rule";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub output: Variable,
    pub connective: Connective,
    pub inputs: Vec<Literal>,
    /// How many clauses the distributive law would make of its sub-formula, up to `u64::MAX`.
    pub distributed: u64,
}

/// `true` is an `And` of nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
pub enum Connective {
    #[strum(to_string = "∧")]
    And,
    #[strum(to_string = "∨")]
    Or,
    #[strum(to_string = "⊕")]
    Xor,
    #[strum(to_string = "→")]
    Implies,
    #[strum(to_string = "↔")]
    Iff,
}

/// Each has a variable for every item and every choice for it, item by item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Puzzle {
    Pigeons {
        pigeons: u32,
        holes: u32,
    },
    /// The items are the rows, and the choices the columns.
    Queens {
        side: u32,
    },
    Colouring {
        nodes: Vec<String>,
        edges: Vec<(u32, u32)>,
        colours: u32,
    },
    /// The items are the cells, row by row. A given is a digit, or 0.
    Sudoku {
        side: u32,
        givens: Vec<u32>,
    },
}

/// An input of a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub name: String,
    /// The lowest first. A bit that no clause mentions has no literal.
    pub bits: Vec<Option<Literal>>,
    /// `None` if it is no integer.
    pub is_signed: Option<bool>,
}

impl Puzzle {
    pub fn choices(&self) -> u32 {
        match *self {
            Self::Pigeons { holes, .. } => holes,
            Self::Queens { side } | Self::Sudoku { side, .. } => side,
            Self::Colouring { colours, .. } => colours,
        }
    }

    /// That this item has this choice.
    pub fn literal(&self, item: u32, choice: u32) -> Literal {
        Variable(item * self.choices() + choice).literal(true)
    }
}

impl Problem {
    pub fn name(&self, variable: Variable) -> String {
        Self::name_among(&self.variables, variable)
    }

    pub fn name_among(names: &[String], variable: Variable) -> String {
        let name = names.get(variable.index()).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("x{}", variable.0 + 1))
    }

    pub fn show(&self, literal: Literal) -> String {
        format!("{}{}", if literal.is_positive() { "" } else { "¬" }, self.name(literal.variable()))
    }

    pub fn show_clause(&self, clause: &[Literal]) -> String {
        self.joined(clause, " ∨ ", "□")
    }

    /// Such as `a ∧ ¬b`.
    pub fn show_gate(&self, gate: &Gate) -> String {
        self.joined(&gate.inputs, &format!(" {} ", gate.connective), "true")
    }

    fn joined(&self, literals: &[Literal], separator: &str, nothing: &str) -> String {
        let shown: Vec<String> = literals.iter().map(|&literal| self.show(literal)).collect();
        if shown.is_empty() { nothing.into() } else { shown.join(separator) }
    }

    /// How many variables are the user's own, as against those of gates.
    pub fn input_count(&self) -> usize {
        self.variables.len() - self.gates.len()
    }

    /// In a formula the bit `n[3]` has to be called `n.3`.
    pub fn without_brackets(names: &str) -> String {
        names.replace('[', ".").replace(']', "")
    }

    /// In the syntax of the BDDs bench.
    pub fn to_formula(&self) -> String {
        let bracketed = |clause: &Clause| format!("({})", self.joined(clause, " ∨ ", "false"));
        let of_clauses = || match self.clauses.iter().map(bracketed).collect::<Vec<_>>() {
            clauses if clauses.is_empty() => "true".into(),
            clauses => Self::without_brackets(&clauses.join(" ∧ ")),
        };
        self.formula.clone().unwrap_or_else(of_clauses)
    }

    /// Comments keep the variables' names.
    pub fn to_dimacs(&self) -> String {
        let mut text = String::new();
        for (number, name) in (1..).zip(&self.variables).filter(|(_, name)| !name.is_empty()) {
            let _ = writeln!(text, "c var {number} {name}");
        }
        let _ = writeln!(text, "p cnf {} {}", self.variables.len(), self.clauses.len());
        for clause in &self.clauses {
            for literal in clause {
                let _ = write!(text, "{} ", literal.to_dimacs());
            }
            text += "0\n";
        }
        text
    }
}
