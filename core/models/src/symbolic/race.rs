//! Picks a variable order by racing the guesses to the reachable states.
//!
//! The best guess leads, and has most of the work. A rival that finishes first wins, and one that
//! gets as far as the leader with less work takes the lead. So a bad guess costs a few times what
//! the best one would, where by itself it could cost exponentially more.

use super::{Layout, Search, System};
use crate::ispl::model::Model;
use crate::limits;
use std::rc::Rc;
use stepcheck_bdd::Guard;
use stepcheck_protocol::fixpoint::Stop;

pub struct Race {
    model: Rc<Model>,
    guard: Rc<Guard>,
    /// The leader first. There is always one.
    runners: Vec<Runner>,
}

struct Runner {
    layout: Rc<Layout>,
    /// `None` until the model is encoded.
    search: Option<Search>,
    work: u64,
}

impl Race {
    pub fn new(model: Rc<Model>, guard: Rc<Guard>, layouts: impl Iterator<Item = Layout>) -> Self {
        let runner = |layout| Runner { layout: Rc::new(layout), search: None, work: 0 };
        Self { model, guard, runners: layouts.map(runner).collect() }
    }

    /// The leader's order, and its search.
    pub fn leader(&self) -> (&Layout, Option<&Search>) {
        (&self.runners[0].layout, self.runners[0].search.as_ref())
    }

    /// Lets one runner encode the model or search one round. Gives the first search to finish.
    pub fn advance(&mut self) -> Result<Option<Search>, Stop> {
        let rivals_share =
            self.runners[0].work.saturating_sub(limits::HEAD_START) / limits::LEADERS_SHARE;
        // A relation that does not fit in one part is a bad sign, so the others are encoded at once.
        let is_suspect = self.runners[0].parts().is_some_and(|parts| parts > 1);
        let share = |rival: &Runner| match rival.search {
            None if is_suspect && rival.work == 0 => rivals_share.max(self.runners[0].work),
            _ => rivals_share,
        };
        let is_due = |&index: &usize| self.runners[index].work < share(&self.runners[index]);
        let index = (1..self.runners.len()).find(is_due).unwrap_or(0);
        // A step that takes longer is thrown away, and tried again later with twice as much.
        let allowance = match index {
            _ if self.runners.len() == 1 => u64::MAX,
            0 => limits::LEADERS_SHARE * limits::HEAD_START + 2 * self.runners[0].work,
            _ => share(&self.runners[index]).max(limits::HEAD_START / 4),
        };
        let (runner, before) = (&mut self.runners[index], self.guard.work());
        let stepped = self.guard.within(allowance, || runner.step(&self.model, &self.guard));
        runner.work += self.guard.work() - before;
        let is_spent = index > 0 && runner.work > limits::RIVAL_WORK;
        match stepped {
            Ok(Some(false)) => return Ok(self.runners.swap_remove(index).search),
            Err(Stop::OutOfNodes) if self.runners.len() > 1 => drop(self.runners.remove(index)),
            Err(stop) => return Err(stop),
            Ok(_) if self.runners[index].is_ahead_of(&self.runners[0]) => {
                self.runners.swap(0, index)
            }
            Ok(_) if is_spent => drop(self.runners.remove(index)),
            Ok(_) => {}
        }
        Ok(None)
    }
}

impl Runner {
    /// Whether there is more to do.
    fn step(&mut self, model: &Rc<Model>, guard: &Rc<Guard>) -> Result<bool, Stop> {
        if let Some(search) = &mut self.search {
            return search.round();
        }
        self.search =
            Some(Search::new(System::new(model.clone(), self.layout.clone(), guard.clone())?));
        Ok(true)
    }

    fn parts(&self) -> Option<usize> {
        self.search.as_ref().map(|search| search.system.transitions.parts.len())
    }

    fn is_ahead_of(&self, other: &Self) -> bool {
        let Some(search) = &self.search else { return false };
        let is_as_far = other.search.as_ref().is_none_or(|other| search.rounds >= other.rounds);
        let is_tidier = search.rounds == 0 && self.parts() == Some(1) && other.parts() > Some(1);
        is_as_far && self.work < other.work || is_tidier
    }
}
