//! The solver's state after a step, worked out by following the steps from the start. That costs
//! little beside drawing, even for a hundred thousand, so nothing is kept from one step to the next.

use std::rc::Rc;
use stepcheck_protocol::sat::{
    Choice, Clause, ClauseId, Literal, Problem, Score, Step, Stepped, Trail, Variable, resolve,
};

pub struct Moment {
    pub stepped: Stepped,
    pub at: usize,
    pub trail: Trail,
    /// How many clauses there are so far, given and learnt.
    pub clause_count: usize,
    /// The watches that have moved, by clause.
    moved: Vec<Option<[Literal; 2]>>,
    /// From a conflict until the search goes back.
    pub analysis: Option<Analysis>,
}

pub struct Analysis {
    pub conflict: ClauseId,
    /// The variables that have been resolved away: the conflict's side of the cut.
    pub resolved: Vec<Variable>,
    /// The clause so far, and the one that it was made from.
    pub clause: Clause,
    pub before: Clause,
}

impl Moment {
    pub fn at(stepped: &Stepped, at: usize) -> Rc<Self> {
        let (problem, search) = (&stepped.problem, &stepped.search);
        let mut moment = Self {
            stepped: stepped.clone(),
            at,
            trail: Trail::new(problem.variables.len()),
            clause_count: problem.clauses.len(),
            moved: vec![None; problem.clauses.len() + search.learnt.len()],
            analysis: None,
        };
        for step in &search.steps[..=at] {
            match *step {
                Step::Learn { .. } => moment.clause_count += 1,
                Step::Watch { clause, from, to } => {
                    let moved = |watch| if watch == from { to } else { watch };
                    moment.moved[clause.index()] =
                        moment.watches(clause).map(|pair| pair.map(moved));
                }
                _ => moment.trail.follow(step),
            }
        }
        moment.analysis = moment.analyse();
        Rc::new(moment)
    }

    fn analyse(&self) -> Option<Analysis> {
        let steps = &self.stepped.search.steps[..=self.at];
        let goes_on = |step: &Step| {
            matches!(
                step,
                Step::Resolve { .. } | Step::Learn { .. } | Step::Bump { .. } | Step::Refuted
            )
        };
        let start = steps.iter().rposition(|step| !goes_on(step))?;
        let Step::Conflict { clause: conflict } = steps[start] else { return None };
        let clause = self.clause(conflict).clone();
        let mut analysis =
            Analysis { conflict, resolved: Vec::new(), before: clause.clone(), clause };
        for step in &steps[start..] {
            if let Step::Resolve { pivot, clause } = *step {
                let resolvent = resolve(&analysis.clause, self.clause(clause), pivot.variable());
                analysis.before = std::mem::replace(&mut analysis.clause, resolvent);
                analysis.resolved.push(pivot.variable());
            }
        }
        Some(analysis)
    }

    pub fn problem(&self) -> &Problem {
        &self.stepped.problem
    }

    pub fn step(&self) -> &Step {
        &self.stepped.search.steps[self.at]
    }

    pub fn next(&self) -> Option<&Step> {
        self.stepped.search.steps.get(self.at + 1)
    }

    pub fn clause(&self, id: ClauseId) -> &Clause {
        let given = &self.problem().clauses;
        given
            .get(id.index())
            .unwrap_or_else(|| &self.stepped.search.learnt[id.index() - given.len()])
    }

    /// `None` for a clause with fewer than two literals.
    pub fn watches(&self, id: ClauseId) -> Option<[Literal; 2]> {
        self.moved[id.index()].or_else(|| self.clause(id).first_chunk().copied())
    }

    /// The clause that the step is about.
    pub fn current_clause(&self) -> Option<ClauseId> {
        match *self.step() {
            Step::Propagate { clause, .. }
            | Step::Watch { clause, .. }
            | Step::Conflict { clause }
            | Step::Resolve { clause, .. }
            | Step::Learn { clause }
            | Step::Bump { clause, .. } => Some(clause),
            Step::Backjump { .. } => Some(ClauseId(self.clause_count as u32 - 1)),
            _ => self.analysis.as_ref().map(|analysis| analysis.conflict),
        }
    }

    /// The literal that the step assigns or resolves on.
    pub fn current_literal(&self) -> Option<Literal> {
        match *self.step() {
            Step::Decide { literal, .. }
            | Step::Propagate { literal, .. }
            | Step::Flip { literal }
            | Step::Resolve { pivot: literal, .. } => Some(literal),
            Step::Watch { from, .. } => Some(!from),
            _ => None,
        }
    }

    /// The literals to mark on a puzzle, the main one first.
    pub fn marked(&self) -> Vec<Literal> {
        match &self.analysis {
            Some(analysis) => analysis.clause.clone(),
            None => {
                let clause = self.current_clause().into_iter().flat_map(|id| self.clause(id));
                self.current_literal().into_iter().chain(clause.copied()).collect()
            }
        }
    }

    /// The literals of a false clause that were assigned at the current level.
    pub fn of_this_level(&self, clause: &[Literal]) -> Vec<Literal> {
        let is_current = |literal: &Literal| self.trail.level_of(*literal) == self.trail.level();
        clause.iter().copied().filter(is_current).collect()
    }

    /// The scores that were last in play.
    pub fn leaders(&self) -> &[Score] {
        let scores =
            self.stepped.search.steps[..=self.at].iter().rev().find_map(|step| match step {
                Step::Bump { leaders, .. }
                | Step::Decide { choice: Choice::MostActive(leaders), .. } => Some(&**leaders),
                _ => None,
            });
        scores.unwrap_or_default()
    }
}
