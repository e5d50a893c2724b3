//! Finds inputs that satisfy a path's conditions, with as little of the solver as it can.
//!
//! The input of the path's parent often does already. If not, only the conditions that it breaks go
//! to the solver, with those that share an unknown with them. Many paths ask the same.

use rustc_hash::FxHashMap;
use std::rc::Rc;
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Term, Terms};

#[derive(Clone)]
pub enum Answer {
    Example(Rc<Model>),
    /// The positions of some conditions that cannot hold together.
    Clash(Vec<usize>),
    Undecided,
}

#[derive(Default)]
pub struct Examples {
    unknowns: FxHashMap<Term, Vec<Term>>,
    answers: FxHashMap<Vec<Term>, Answer>,
}

impl Answer {
    pub fn example(self) -> Option<Rc<Model>> {
        if let Self::Example(model) = self { Some(model) } else { None }
    }
}

impl Examples {
    /// An example that is as much like `near` as is easily had.
    pub fn find(
        &mut self,
        terms: &Terms,
        conditions: &[Term],
        near: &Rc<Model>,
        budget: &Budget,
    ) -> Answer {
        let mut values = near.evaluator(terms);
        let mut is_asked: Vec<_> = conditions.iter().map(|&each| !values.holds(each)).collect();
        if !is_asked.contains(&true) {
            return Answer::Example(near.clone());
        }
        let unknowns = self.spread(terms, conditions, &mut is_asked);
        let positions: Vec<_> = (0..conditions.len()).filter(|&at| is_asked[at]).collect();
        let asked: Vec<_> = positions.iter().map(|&at| conditions[at]).collect();
        let solve = |asked: &Vec<Term>| match Decider::new(terms).check(asked, budget) {
            Outcome::Sat(model) => Answer::Example(model.into()),
            Outcome::Unsat(core) => Answer::Clash(core),
            Outcome::Unknown(_) => Answer::Undecided,
        };
        match self.answers.entry(asked).or_insert_with_key(solve) {
            Answer::Example(found) => {
                let mut model = Model::clone(near);
                model.scalars.retain(|var, _| !unknowns.contains(var));
                model.elements.retain(|(array, _), _| !unknowns.contains(array));
                model.scalars.extend(found.scalars.clone());
                model.elements.extend(found.elements.clone());
                Answer::Example(model.into())
            }
            Answer::Clash(core) => Answer::Clash(core.iter().map(|&at| positions[at]).collect()),
            Answer::Undecided => Answer::Undecided,
        }
    }

    /// Marks each condition that shares an unknown with a marked one, and gives all their unknowns.
    fn spread(&mut self, terms: &Terms, conditions: &[Term], is_marked: &mut [bool]) -> Vec<Term> {
        for &condition in conditions {
            self.unknowns.entry(condition).or_insert_with(|| terms.variables([condition]));
        }
        let own: Vec<_> = conditions.iter().map(|condition| &self.unknowns[condition]).collect();
        let mut pending: Vec<_> =
            (0..own.len()).filter(|&at| is_marked[at]).flat_map(|at| own[at]).collect();
        let mut unknowns = Vec::new();
        while let Some(&unknown) = pending.pop() {
            if unknowns.contains(&unknown) {
                continue;
            }
            unknowns.push(unknown);
            for (own, is_marked) in own.iter().zip(&mut *is_marked) {
                if own.contains(&unknown) && !std::mem::replace(is_marked, true) {
                    pending.extend(*own);
                }
            }
        }
        unknowns
    }
}
