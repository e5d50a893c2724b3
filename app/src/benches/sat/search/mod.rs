//! One step of the textbook solver's search, as the SAT bench and the Solve stage of Bugs show it.

mod captions;
mod implications;
mod lists;
mod moment;
mod questions;
mod tree;

pub use moment::Moment;

use super::puzzle::Board;
use super::{Lights, Shown, lights};
use crate::frame::Pane;
use std::rc::Rc;
use stepcheck_protocol::sat::{Literal, Method, Step};
use stepcheck_words::Words;
use yew::prelude::*;

/// How many of its last levels the trail shows.
const LEVELS: usize = 8;
/// A puzzle with more variables needs the whole column.
const SMALL_PUZZLE: usize = 64;

pub struct View<'a> {
    pub words: &'a Words,
    pub moment: &'a Rc<Moment>,
    pub lights: &'a Lights,
}

impl View<'_> {
    /// A puzzle leads if there is one. Otherwise CDCL leads with its implication graph and DPLL
    /// with its tree, unless the two are being compared.
    pub fn show(&self, on_decide: Option<Callback<Literal>>, is_compared: bool) -> Shown {
        let (moment, problem) = (&**self.moment, self.moment.problem());
        let settings = moment.stepped.search.settings;
        let pane = |id: &str, body| Pane::new(self.words.say(&format!("sat-pane-{id}")), body);
        let mut drawings = [pane("implications", self.implications()), pane("tree", self.tree())];
        if is_compared || settings.method == Method::Dpll {
            drawings.reverse();
        }
        let [first, second] = drawings;
        let is_large = problem.puzzle.is_some() && problem.variables.len() > SMALL_PUZZLE;
        let mut pictures = Vec::new();
        if !problem.words.is_empty() {
            pictures.push(pane("inputs", self.inputs()).kept().height(0.0));
        }
        match problem.puzzle.as_ref().filter(|_| !is_compared) {
            Some(puzzle) => {
                let marked = &moment.marked();
                let is_conflict = moment.analysis.is_some();
                let (words, trail, lights) = (self.words, &moment.trail, self.lights);
                let board =
                    Board { words, problem, puzzle, trail, lights, marked, is_conflict, on_decide };

                pictures.extend([
                    board.pane().height(1.2),
                    if is_large || settings.activity { first.behind() } else { first },
                ]);
            }
            None => pictures.push(first.main()),
        }
        pictures.push(second.behind());
        if settings.activity {
            pictures.push(pane("activity", self.activity()).kept().height(0.0));
        }
        let lists = vec![
            pane("clauses", self.clauses()).kept().width(if is_large { 0.52 } else { 0.72 }),
            pane("trail", self.trail(LEVELS)).kept().height(0.6),
        ];
        let place = match *moment.step() {
            Step::Decide { literal, .. } | Step::Flip { literal } => {
                lights::place(problem, literal.variable())
            }
            _ => moment.current_clause().and_then(|clause| lights::origin(problem, clause)),
        };
        Shown {
            panes: vec![lists, pictures],
            caption: self.caption(),
            highlights: self.lights.in_source(problem, place),
            question: self.question(),
        }
    }
}
