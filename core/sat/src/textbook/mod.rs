//! A textbook SAT solver, written to be read and stepped rather than to be fast.
//!
//! It repeats three things until every variable has a value:
//!
//! 1. If a clause is false, that is a *conflict*. DPLL then flips the last decision that has not
//!    been flipped. CDCL learns a clause that rules out the cause, and jumps back to the level at
//!    which that clause is unit. With no decision to undo, the clauses are unsatisfiable.
//! 2. If a clause is *unit*, with one free literal and the others false, make that literal true.
//! 3. Otherwise *decide*: give a free variable a value, which opens a new level.
//!
//! [`propagation`] finds the false and unit clauses, [`decision`] picks the variable, and [`proof`]
//! keeps the resolutions from which a refutation is made.

mod decision;
mod proof;
mod propagation;

use crate::limits;
use decision::Decider;
use proof::Proof;
use propagation::Propagator;
use stepcheck_protocol::sat::{
    Clause, ClauseId, ClauseState, Literal, Method, Premise, Problem, Reason, Search, Settings,
    Step, Tally, Trail, Variable, Verdict,
};

/// Luby's sequence is multiplied by this. Real solvers take about 100, which no example would reach.
const CONFLICTS_PER_RESTART: u32 = 2;

pub struct Outcome {
    pub search: Search,
    /// `None` if it gave up.
    pub verdict: Option<Verdict>,
    pub tally: Tally,
}

pub fn solve(
    problem: &Problem,
    settings: Settings,
    listed: &[Literal],
    most_steps: usize,
) -> Outcome {
    let variables = problem.variables.len();
    let mut solver = Solver {
        settings,
        clauses: Vec::new(),
        trail: Trail::new(variables),
        propagator: Propagator::new(variables, settings.watched_literals),
        decider: Decider::new(variables, settings, listed),
        proof: Proof::new(&problem.clauses, variables),
        steps: vec![Step::Start],
        tally: Tally::default(),
        conflicts_at_restart: 0,
    };
    problem.clauses.iter().for_each(|clause| _ = solver.add(clause.clone()));
    let verdict = solver.search(most_steps);
    solver.steps.push(match verdict {
        Some(Verdict::Sat(_)) => Step::Satisfied,
        Some(_) => Step::Refuted,
        None => Step::GaveUp,
    });
    let learnt = solver.clauses.split_off(problem.clauses.len());
    let tally = Tally { visits: solver.propagator.visits, ..solver.tally };
    Outcome { search: Search { settings, steps: solver.steps, learnt }, verdict, tally }
}

struct Solver<'a> {
    settings: Settings,
    /// The given clauses, and then the learnt ones.
    clauses: Vec<Clause>,
    trail: Trail,
    propagator: Propagator,
    decider: Decider<'a>,
    proof: Proof<'a>,
    steps: Vec<Step>,
    tally: Tally,
    conflicts_at_restart: u32,
}

impl Solver<'_> {
    fn search(&mut self, most_steps: usize) -> Option<Verdict> {
        while self.steps.len() < most_steps
            && self.propagator.visits < limits::VISITS
            && self.proof.literal_count < limits::DERIVED_LITERALS
        {
            match self.propagator.next(&self.clauses, &self.trail) {
                Some((clause, ClauseState::Unit(literal))) => {
                    self.tally.propagations += 1;
                    self.assign(literal, Step::Propagate { literal, clause });
                }
                Some((conflict, _)) => {
                    self.tally.conflicts += 1;
                    self.take(Step::Conflict { clause: conflict });
                    match (self.last_open_decision(), self.settings.method) {
                        (None, _) => return Some(self.refute(conflict)),
                        (Some(decision), Method::Dpll) => self.flip(decision, conflict),
                        (Some(_), Method::Cdcl) => self.learn_and_backjump(conflict),
                    }
                }
                None if self.trail.free().next().is_none() => return Some(self.model()),
                None if self.is_restart_due() => {
                    self.tally.restarts += 1;
                    self.conflicts_at_restart = self.tally.conflicts;
                    self.take(Step::Restart);
                }
                None => {
                    self.tally.decisions += 1;
                    let (literal, choice) = self.decider.pick(&self.trail);
                    self.assign(literal, Step::Decide { literal, choice });
                }
            }
        }
        None
    }

    /// Records a step, and changes the trail as it says.
    fn take(&mut self, step: Step) {
        self.trail.follow(&step);
        self.steps.push(step);
    }

    /// Takes a step that makes `literal` true, and looks at the clauses that this may harm.
    fn assign(&mut self, literal: Literal, step: Step) {
        self.take(step);
        self.propagator.falsified(!literal, &self.clauses, &self.trail, &mut self.steps);
    }

    fn add(&mut self, clause: Clause) -> ClauseId {
        let id = ClauseId(self.clauses.len() as u32);
        self.propagator.add(id, &clause);
        self.clauses.push(clause);
        id
    }

    /// The last decision whose other value is yet to be tried.
    fn last_open_decision(&self) -> Option<Literal> {
        let last = self.trail.assignments().iter().rfind(|each| each.reason == Reason::Decided);
        last.map(|decision| decision.literal)
    }

    /// CDCL. Resolution ends at the *first unique implication point*: when just one literal of the
    /// clause belongs to the current level. Undoing that level then makes the clause unit.
    fn learn_and_backjump(&mut self, conflict: ClauseId) {
        let (trail, mut derived) = (&self.trail, self.proof.premise(conflict));
        let is_current = |literal: &&Literal| trail.level_of(**literal) == trail.level();
        while self.proof.clause(derived).iter().filter(is_current).count() > 1 {
            let (resolvent, pivot) = self.proof.resolve_latest(derived, trail);
            if let Reason::Forced(clause) = pivot.reason {
                self.steps.push(Step::Resolve { pivot: pivot.literal, clause });
            }
            derived = resolvent;
        }
        let mut learnt = self.proof.clause(derived).clone();
        learnt.sort_by_key(|literal| std::cmp::Reverse(trail.position(literal.variable())));
        let level = learnt.get(1).map_or(0, |&second| trail.level_of(second));
        let clause = self.add(learnt);
        self.proof.learn(clause, derived);
        self.take(Step::Learn { clause });
        self.bump(clause);
        self.take(Step::Backjump { level });
    }

    /// DPLL. It learns nothing, but why the decision failed is noted for the refutation.
    fn flip(&mut self, decision: Literal, conflict: ClauseId) {
        let cause = self.resolve_back_to(self.trail.position(decision.variable()), conflict);
        self.proof.explain_flip(decision.variable(), cause);
        self.bump(conflict);
        self.assign(!decision, Step::Flip { literal: !decision });
    }

    /// Resolves away every literal that stands after `position` on the trail; with `None`, all.
    fn resolve_back_to(&mut self, position: Option<usize>, conflict: ClauseId) -> Premise {
        let (trail, mut derived) = (&self.trail, self.proof.premise(conflict));
        while self
            .proof
            .clause(derived)
            .iter()
            .any(|each| trail.position(each.variable()) > position)
        {
            derived = self.proof.resolve_latest(derived, trail).0;
        }
        derived
    }

    fn bump(&mut self, clause: ClauseId) {
        if self.settings.activity {
            let leaders = self.decider.bump(&self.clauses[clause.index()]);
            self.take(Step::Bump { clause, leaders });
        }
    }

    fn is_restart_due(&self) -> bool {
        let allowed = CONFLICTS_PER_RESTART * luby(self.tally.restarts + 1);
        self.settings.restarts
            && self.settings.method == Method::Cdcl
            && self.trail.level() > 0
            && self.tally.conflicts - self.conflicts_at_restart >= allowed
    }

    fn refute(&mut self, conflict: ClauseId) -> Verdict {
        let empty = self.resolve_back_to(None, conflict);
        Verdict::Unsat(Some(self.proof.refutation(empty).into()))
    }

    fn model(&self) -> Verdict {
        let variables = (0..self.trail.assignments().len() as u32).map(Variable);
        Verdict::Sat(
            variables.map(|each| self.trail.value(each.literal(true)) == Some(true)).collect(),
        )
    }
}

/// The term of 1, 1, 2, 1, 1, 2, 4, … at this position, counted from 1.
fn luby(position: u32) -> u32 {
    let power = 1 << position.ilog2();
    if position == 2 * power - 1 { power } else { luby(position - power + 1) }
}

#[test]
fn lubys_sequence_repeats_itself_and_then_doubles() {
    assert_eq!(Vec::from_iter((1..=15).map(luby)), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
