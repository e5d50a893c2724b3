//! The trail: the literals that are true so far, in the order in which they became so.
//!
//! The solver changes its trail only by [`Trail::follow`], so the page gets the very same trail by
//! following the same steps.

use super::{ClauseId, Literal, Step, Variable};

#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    assignments: Vec<Assignment>,
    /// Where each variable stands on it.
    positions: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assignment {
    pub literal: Literal,
    /// How many decisions there are up to and including it.
    pub level: u32,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Decided,
    /// A decision whose other value has been tried.
    Flipped,
    Forced(ClauseId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClauseState {
    Satisfied,
    Open,
    /// All its literals are false but this one, which is free.
    Unit(Literal),
    Conflicting,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self { assignments: Vec::new(), positions: vec![None; variables] }
    }

    pub fn after(steps: &[Step], variables: usize) -> Self {
        let mut trail = Self::new(variables);
        steps.iter().for_each(|step| trail.follow(step));
        trail
    }

    pub fn follow(&mut self, step: &Step) {
        match *step {
            Step::Decide { literal, .. } => self.push(literal, Reason::Decided),
            Step::Propagate { literal, clause } => self.push(literal, Reason::Forced(clause)),
            Step::Backjump { level } => self.undo_above(level),
            Step::Restart => self.undo_above(0),
            Step::Flip { literal } => {
                self.undo_above(self.level_of(literal) - 1);
                self.push(literal, Reason::Flipped);
            }
            _ => {}
        }
    }

    fn push(&mut self, literal: Literal, reason: Reason) {
        let level = self.level() + u32::from(!matches!(reason, Reason::Forced(_)));
        self.positions[literal.variable().index()] = Some(self.assignments.len() as u32);
        self.assignments.push(Assignment { literal, level, reason });
    }

    fn undo_above(&mut self, level: u32) {
        while let Some(undone) = self.assignments.pop_if(|last| last.level > level) {
            self.positions[undone.literal.variable().index()] = None;
        }
    }

    pub fn assignments(&self) -> &[Assignment] {
        &self.assignments
    }

    pub fn level(&self) -> u32 {
        self.assignments.last().map_or(0, |last| last.level)
    }

    pub fn position(&self, variable: Variable) -> Option<usize> {
        self.positions[variable.index()].map(|position| position as usize)
    }

    pub fn of(&self, variable: Variable) -> Option<Assignment> {
        self.position(variable).map(|position| self.assignments[position])
    }

    /// The level at which its variable was assigned; 0 if that is free.
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.of(literal.variable()).map_or(0, |assignment| assignment.level)
    }

    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.of(literal.variable()).map(|assignment| assignment.literal == literal)
    }

    pub fn free(&self) -> impl Iterator<Item = Variable> {
        (0..).zip(&self.positions).filter(|(_, at)| at.is_none()).map(|(index, _)| Variable(index))
    }

    pub fn state(&self, clause: &[Literal]) -> ClauseState {
        let mut state = ClauseState::Conflicting;
        for &literal in clause {
            state = match (self.value(literal), state) {
                (Some(true), _) => return ClauseState::Satisfied,
                (Some(false), _) => state,
                (None, ClauseState::Conflicting) => ClauseState::Unit(literal),
                (None, _) => ClauseState::Open,
            };
        }
        state
    }
}
