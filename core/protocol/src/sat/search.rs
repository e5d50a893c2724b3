//! What the textbook solver did, step by step, and the refutation that it may end with.

use super::{Clause, ClauseId, Literal, Settings, Variable};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub settings: Settings,
    pub steps: Vec<Step>,
    /// Their ids follow those of the given clauses. In each, the literal assigned last is first.
    pub learnt: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Start,
    Decide {
        literal: Literal,
        choice: Choice,
    },
    Propagate {
        literal: Literal,
        clause: ClauseId,
    },
    /// Every clause starts by watching its first two literals.
    Watch {
        clause: ClauseId,
        from: Literal,
        to: Literal,
    },
    Conflict {
        clause: ClauseId,
    },
    /// The clause so far is resolved with the one that forced `pivot`.
    Resolve {
        pivot: Literal,
        clause: ClauseId,
    },
    Learn {
        clause: ClauseId,
    },
    /// The variables of `clause` gain activity, and these then have most.
    Bump {
        clause: ClauseId,
        leaders: Box<[Score]>,
    },
    Backjump {
        level: u32,
    },
    /// DPLL goes back to the decision `¬literal`, and tries this instead.
    Flip {
        literal: Literal,
    },
    Restart,
    Satisfied,
    Refuted,
    /// There would be too many steps to keep.
    GaveUp,
}

/// Why a variable was decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// The user asked for it.
    Listed,
    First,
    /// It leads these, the most active of the free variables.
    MostActive(Box<[Score]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub variable: Variable,
    pub activity: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub decisions: u32,
    pub propagations: u32,
    pub conflicts: u32,
    pub restarts: u32,
    /// How often propagation looked at a clause.
    pub visits: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Refutation {
    /// The given clauses that it uses, in order.
    pub core: Vec<ClauseId>,
    /// The last gives the empty clause. There are none if that was given.
    pub lines: Vec<Resolution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolution {
    pub premises: [Premise; 2],
    pub pivot: Variable,
    pub resolvent: Clause,
    /// The id under which the search learnt it, if it did.
    pub learnt: Option<ClauseId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Premise {
    Given(ClauseId),
    /// An earlier line.
    Line(u32),
}

impl Refutation {
    pub fn clause<'a>(&'a self, premise: Premise, given: &'a [Clause]) -> &'a Clause {
        match premise {
            Premise::Given(id) => &given[id.index()],
            Premise::Line(line) => &self.lines[line as usize].resolvent,
        }
    }
}

impl Search {
    pub fn has_answer(&self) -> bool {
        self.steps.last() != Some(&Step::GaveUp)
    }

    /// The steps at which to stop in a search too long to take literal by literal: a run of
    /// propagations is one stop, and so is the analysis of a conflict.
    pub fn stops(&self) -> impl Iterator<Item = usize> {
        let is_stop = |&at: &usize| match (&self.steps[at], self.steps.get(at + 1)) {
            (Step::Propagate { .. }, Some(Step::Propagate { .. })) => false,
            (step, _) => !matches!(step, Step::Resolve { .. }),
        };
        (0..self.steps.len()).filter(is_stop)
    }

    /// The position of the conflict from which this clause, counted from 1, is learnt.
    pub fn analysed_conflict(&self, number: u32) -> Option<usize> {
        let index = (number as usize).checked_sub(1).filter(|&index| index < self.learnt.len())?;
        let is_conflict = |&at: &usize| matches!(self.steps[at], Step::Conflict { .. });
        (0..self.steps.len()).filter(is_conflict).nth(index)
    }
}
