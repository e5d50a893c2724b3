//! BDD operations that give up at the deadline or before memory runs out.

use super::apply::{Apply, Connective};
use super::workshop::{Tables, Workshop};
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use std::cell::{Cell, RefCell};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

#[derive(Default)]
pub struct Guard {
    deadline: RefCell<Deadline>,
    work: Cell<u64>,
    operation_began: Cell<u64>,
    work_limit: Cell<Option<u64>>,
    stop: Cell<Option<Stop>>,
    tables: Cell<Tables>,
}

impl Guard {
    /// Call it at the start of each slice of work, and of each query.
    pub fn set_deadline(&self, deadline: &Deadline) {
        self.deadline.replace(deadline.clone());
    }

    /// Pairs of nodes visited so far: a deterministic measure of effort.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn and(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::and)
    }

    pub fn or(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::or)
    }

    pub fn minus(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.apply(left, right, op_function::and_not)
    }

    pub fn apply(&self, left: &Bdd, right: &Bdd, connective: Connective) -> Result<Bdd, Stop> {
        self.apply_within(limits::BDD_NODES, left, right, connective)?.ok_or(Stop::OutOfNodes)
    }

    /// Whether `left` lies within `right`. It stops at the first node of a counterexample.
    pub fn implies(&self, left: &Bdd, right: &Bdd) -> Result<bool, Stop> {
        let rest = self.apply_within(2, left, right, op_function::and_not)?;
        Ok(rest.is_some_and(|rest| rest.is_false()))
    }

    /// As [`Guard::apply`], unless the result has more than `most_nodes`.
    pub fn apply_within(
        &self,
        most_nodes: usize,
        left: &Bdd,
        right: &Bdd,
        connective: Connective,
    ) -> Result<Option<Bdd>, Stop> {
        self.run([left, right], connective, &[], most_nodes)
    }

    /// Joins the operands in a balanced tree, which is cheaper than a fold as every result is
    /// built afresh. `None` if there are none.
    pub fn reduce(
        &self,
        mut operands: Vec<Bdd>,
        connective: Connective,
    ) -> Result<Option<Bdd>, Stop> {
        while operands.len() > 1 {
            let mut rest = operands.into_iter();
            operands = gather(&mut std::iter::from_fn(|| match (rest.next()?, rest.next()) {
                (left, Some(right)) => Some(self.apply(&left, &right, connective)),
                (last, None) => Some(Ok(last)),
            }))?;
        }
        Ok(operands.pop())
    }

    /// The relational product: ∃ quantified. left ∧ right.
    pub fn and_exists(
        &self,
        left: &Bdd,
        right: &Bdd,
        quantified: impl Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        let levels = (0..left.num_vars().into()).map(BddVariable::from_index);
        let quantified = &levels.map(quantified).collect::<Vec<bool>>();
        self.run([left, right], op_function::and, quantified, limits::BDD_NODES)?
            .ok_or(Stop::OutOfNodes)
    }

    pub fn exists(&self, set: &Bdd, quantified: impl Fn(BddVariable) -> bool) -> Result<Bdd, Stop> {
        self.and_exists(set, set, quantified)
    }

    /// Does a task; `None` if that would take more than about this much work.
    pub fn within<T>(
        &self,
        work: u64,
        task: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.work_limit.set(Some(self.work().saturating_add(work)));
        let result = task();
        let exhausted = self.work_limit.take().is_some_and(|limit| self.work() > limit);
        match result {
            Err(Stop::OutOfNodes) if exhausted => Ok(None),
            result => result.map(Some),
        }
    }

    /// `None` if it makes more than `most_nodes`.
    fn run(
        &self,
        operands: [&Bdd; 2],
        connective: Connective,
        quantified: &[bool],
        most_nodes: usize,
    ) -> Result<Option<Bdd>, Stop> {
        self.operation_began.set(self.work.get());
        let mut shop = Workshop::open(self, self.tables.take(), operands[0].num_vars(), most_nodes);
        let root = Apply::run(&mut shop, operands, connective, quantified);
        let (result, tables) = shop.close(root, !quantified.is_empty());
        self.tables.set(tables);
        self.stop.take().map_or(Ok(result), Err)
    }

    /// Counts some work, and says whether the operation may go on.
    pub(super) fn spend(&self, work: u32) -> bool {
        let before = self.work.replace(self.work.get() + u64::from(work));
        self.deadline.borrow().count(u64::from(work.div_ceil(limits::WORK_PER_UNIT)));
        let checks = |work| work / u64::from(limits::WORK_BETWEEN_CHECKS);
        let limit = self.operation_began.get() + limits::OPERATION_WORK;
        if self.work.get() > self.work_limit.get().map_or(limit, |task| task.min(limit)) {
            self.stop.set(Some(Stop::OutOfNodes));
        } else if checks(before) < checks(self.work.get()) && self.deadline.borrow().passed() {
            self.stop.set(Some(Stop::OutOfTime));
        }
        self.stop.get().is_none()
    }
}

/// Collects sets, unless together they are too large to hold.
pub fn gather(sets: &mut dyn Iterator<Item = Result<Bdd, Stop>>) -> Result<Vec<Bdd>, Stop> {
    let mut nodes = 0;
    let mut counted = |set: Bdd| {
        nodes += set.size();
        if nodes > limits::KEPT_NODES { Err(Stop::OutOfNodes) } else { Ok(set) }
    };
    sets.map(|set| set.and_then(&mut counted)).collect()
}
