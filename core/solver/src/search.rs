//! varisat, with a budget.
//!
//! varisat cannot be interrupted, but it stops when writing its proof fails. So the proof goes to a
//! monitor that counts the learnt clauses and fails once the budget is spent. (Only varisat's own
//! proof format allows assumptions and further clauses.) A solver that was stopped is of no more
//! use: the next search starts a new one, with the short clauses that the old one learnt.

use crate::{Clauses, Term, limits};
use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use stepcheck_protocol::{Budget, Stop};
use varisat::{ExtendFormula, Lit, ProofFormat};
use varisat_internal_proof::{ProofStep, binary_format::Parser};

#[derive(Default)]
pub struct Search {
    solver: Option<varisat::Solver<'static>>,
    /// How many of the clauses the solver has been given.
    loaded: usize,
    monitor: Rc<RefCell<Monitor>>,
}

pub enum Answer {
    /// Each variable's value.
    Sat(Vec<bool>),
    /// Assumptions that cannot all hold.
    Unsat(Vec<Lit>),
}

#[derive(Default)]
struct Monitor {
    /// That of the search in progress.
    budget: Option<Budget>,
    stop: Option<Stop>,
    conflicts: u64,
    /// The size of the formula, which sets what a conflict costs.
    clause_count: usize,
    learnt: Clauses,
    /// Bytes of a step that has not all arrived, and how many to wait for before trying again.
    unread: Vec<u8>,
    wanted: usize,
    parser: Parser,
}

struct ProofSink(Rc<RefCell<Monitor>>);

/// varisat buffers 8 KiB. A shorter write ends a search, whose answer must not be thrown away.
const FULL_BUFFER: usize = 8000;

/// Solves clauses that come from no term. The result is each variable's value, if they have a model.
pub fn solve_clauses(
    clauses: impl Iterator<Item = impl Iterator<Item = Lit>>,
    budget: &Budget,
) -> Result<Option<Vec<bool>>, Stop> {
    let mut all = Clauses::default();
    clauses.for_each(|clause| all.push(&Vec::from_iter(clause), Term::TRUE));
    Ok(match Search::default().solve(&all, &[], budget)? {
        Answer::Sat(values) => Some(values),
        Answer::Unsat(_) => None,
    })
}

impl Search {
    pub fn conflicts(&self) -> u64 {
        self.monitor.borrow().conflicts
    }

    /// The first `count` short clauses that were learnt.
    pub fn learnt(&self, count: usize) -> Vec<Vec<Lit>> {
        self.monitor.borrow().learnt.iter().take(count).map(|(clause, _)| clause.to_vec()).collect()
    }

    pub fn solve(
        &mut self,
        clauses: &Clauses,
        assumptions: &[Lit],
        budget: &Budget,
    ) -> Result<Answer, Stop> {
        let mut solver = self.solver.take().unwrap_or_else(|| self.restart());
        let unloaded = (clauses.count() - self.loaded) / limits::GATES_PER_WORK_UNIT;
        _ = budget.spend_conflicts(unloaded as u64);
        for index in self.loaded..clauses.count() {
            solver.add_clause(clauses.get(index).0);
            if index % 4096 == 4095 && budget.deadline().passed() {
                return Err(Stop::Deadline);
            }
        }
        self.loaded = clauses.count();
        solver.assume(assumptions);
        self.monitor.borrow_mut().budget = Some(budget.clone());
        self.monitor.borrow_mut().clause_count = clauses.count();
        let result = solver.solve();
        let stop = self.monitor.borrow_mut().stop.take();
        let answer = if result.map_err(|_| stop.unwrap_or(Stop::Work))? {
            let model = solver.model().unwrap_or_default();
            let mut values =
                vec![false; model.iter().map(|lit| lit.index() + 1).max().unwrap_or(0)];
            model.iter().for_each(|lit| values[lit.index()] = lit.is_positive());
            Answer::Sat(values)
        } else {
            Answer::Unsat(solver.failed_core().unwrap_or_default().to_vec())
        };
        self.solver = Some(solver);
        Ok(answer)
    }

    fn restart(&mut self) -> varisat::Solver<'static> {
        let learnt = {
            let mut monitor = self.monitor.borrow_mut();
            (monitor.unread, monitor.wanted) = (Vec::new(), 0);
            monitor.learnt.clone()
        };
        let mut solver = varisat::Solver::new();
        solver.write_proof(ProofSink(self.monitor.clone()), ProofFormat::Varisat);
        learnt.iter().for_each(|(clause, _)| solver.add_clause(clause));
        self.loaded = 0;
        solver
    }
}

impl Monitor {
    fn pay_for(&self, conflicts: u64) -> Result<(), Stop> {
        let work = conflicts * (1 + self.clause_count / limits::CLAUSES_PER_CONFLICT_UNIT) as u64;
        self.budget.as_ref().map_or(Ok(()), |budget| budget.spend_conflicts(work))
    }

    /// Reads the steps that are complete, and returns how many of them are conflicts.
    fn read(&mut self, bytes: &[u8]) -> u64 {
        self.unread.extend(bytes);
        if self.unread.len() < self.wanted && bytes.len() >= FULL_BUFFER {
            return 0;
        }
        let (mut rest, mut left, mut conflicts) = (&self.unread[..], self.unread.len(), 0);
        // A parse error is costly, so stop well short of where a step may be cut.
        let margin = if bytes.len() >= FULL_BUFFER { FULL_BUFFER / 4 } else { 0 };
        while left > margin
            && let Ok(step) = self.parser.parse_step(&mut rest)
        {
            left = rest.len();
            // A clause that was only shortened by known units has one antecedent.
            if let ProofStep::AtClause { clause, propagation_hashes: [_, _, ..], .. } = step {
                conflicts += 1;
                if clause.len() <= limits::KEPT_CLAUSE_LENGTH
                    && self.learnt.count() < limits::CLAUSES / 8
                {
                    self.learnt.push(clause, Term::TRUE);
                }
            }
        }
        self.unread.drain(..self.unread.len() - left);
        self.wanted = 2 * left;
        conflicts
    }
}

impl io::Write for ProofSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let monitor = &mut *self.0.borrow_mut();
        if monitor.stop.is_none() {
            let conflicts = monitor.read(bytes);
            monitor.conflicts += conflicts;
            let stop = monitor.pay_for(conflicts).err();
            monitor.stop = stop.filter(|_| conflicts > 0 && bytes.len() >= FULL_BUFFER);
        }
        monitor.stop.map_or(Ok(bytes.len()), |_| Err(io::ErrorKind::TimedOut.into()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
