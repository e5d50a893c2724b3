//! The Models analysis: encodes an ISPL model, finds its reachable states, and checks each formula.

mod compare;
mod evidence;
mod explain;
mod fair_game;
mod fair_path;
mod hazards;
mod moves;
mod notes;
mod outline;
mod play;
mod turn;

use crate::ispl::{self, model::Model};
use crate::limits;
use crate::symbolic::{Layout, Race, Search, Structure, candidates, tableau_bits};
use stepcheck_bdd::{Guard, node_count};
use stepcheck_fixpoint::checker::{Checker, Game, Keep, Step};
use stepcheck_fixpoint::formula::{Dialect, parse, resolve};

pub use compare::compare;
use explain::Explainer;
use hazards::Hazards;
use notes::Notes;
use std::rc::Rc;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::{
    Answer, Cost, Event, Models, Order, Outline, Query, Refusal, Report, Request, StateGraph,
    Unknown, Verdict,
};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, Watch};

pub struct ModelsEngine {
    model: Rc<Model>,
    order: Order,
    guard: Rc<Guard>,
    explain_all: bool,
    stage: Stage,
    /// The last finished round of the search or fixpoint under way.
    round: u32,
    report: Report,
}

enum Stage {
    Ordering,
    Reaching(Race),
    Checking(Box<Checking>),
}

struct Checking {
    structure: Structure,
    hazards: Hazards,
    graph: StateGraph,
    /// The formulas to go, the next one last.
    waiting: Vec<usize>,
    current: Option<Checker<Structure>>,
    watched: Option<Checker<Structure>>,
    /// About the watched formula.
    notes: Notes,
    steps_sent: u32,
}

impl Engine<Models> for ModelsEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        let mut model = ispl::read(&request.source)?;
        let formulas_in_file = model.formulas.len() as u32;
        let mut formula_error = None;
        if !request.formula.trim().is_empty() {
            match parse(&request.formula, Dialect::Temporal)
                .and_then(|formula| resolve(formula, &model))
            {
                Ok(formula) => model.formulas.push(formula),
                Err(error) => formula_error = Some(error),
            }
        }
        // A refused formula keeps its place, so that no other's verdict is shown for it.
        let places = model.formulas.len() as u32 + u32::from(formula_error.is_some());
        let watched = request.watched.min(places.saturating_sub(1));
        let outline = Outline { formulas_in_file, formula_error, watched, ..outline::of(&model) };
        let unknown = Unknown { stop: Stop::OutOfTime, while_building: true, round: 0 };
        let verdicts = outline.formulas.iter().map(|formula| Verdict {
            formula: formula.show(formula.root()),
            holds: Err(unknown),
            caveat: None,
            trace: None,
        });
        let hazards = hazards::in_order(&request.order, &outline);
        Ok(Self {
            report: Report { hazards, verdicts: verdicts.collect(), outline, ..Report::default() },
            model: Rc::new(model),
            order: request.order.clone(),
            guard: Rc::default(),
            explain_all: request.explain_all,
            stage: Stage::Ordering,
            round: 0,
        })
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        self.guard.set_deadline(&watch.deadline);
        let outcome = match self.stage {
            Stage::Ordering => self.order(watch),
            Stage::Reaching(_) => self.reach(watch),
            Stage::Checking(_) => self.check(watch),
        };
        let finished = match (&mut self.stage, outcome) {
            (Stage::Checking(checking), outcome) => {
                if let Err(stop) = outcome
                    && let Some(index) = checking.retire(&self.report.outline)
                {
                    let unknown = Unknown { stop, while_building: false, round: self.round };
                    self.report.verdicts[index].holds = Err(unknown);
                }
                checking.waiting.is_empty()
            }
            (_, Err(stop)) => {
                let unknown = Unknown { stop, while_building: true, round: self.round };
                self.report.verdicts.iter_mut().for_each(|verdict| verdict.holds = Err(unknown));
                true
            }
            (_, Ok(())) => false,
        };
        self.report.cost.work = self.guard.work();
        finished.then(|| self.report.clone())
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        self.guard.set_deadline(deadline);
        let Stage::Checking(checking) = &self.stage else { return Answer::Unavailable };
        let is_watched = checking.waiting.last() == Some(&(self.report.outline.watched as usize));
        let checker = if is_watched { &checking.current } else { &checking.watched };
        explain::answer(
            &checking.structure,
            checker.as_ref(),
            &checking.notes,
            &self.report.outline,
            query,
        )
        .unwrap_or(Answer::Unavailable)
    }
}

impl ModelsEngine {
    fn order(&mut self, watch: &mut Watch<Event>) -> Result<(), Stop> {
        let model = &self.model;
        let promises =
            model.formulas.iter().chain(&model.fairness).map(|each| tableau_bits(&each.formula));
        let promises = promises.filter(|&bits| bits <= limits::TABLEAU_BITS).max().unwrap_or(0);
        let orders = candidates(model, &self.order).into_iter();
        let layouts = orders.map(|order| Layout::new(model, order, promises));
        let race = Race::new(model.clone(), self.guard.clone(), layouts);
        // Even if the encoding fails, the user must be able to see and change the order.
        outline::lay_out(&mut self.report.outline, race.leader().0);
        watch.emit(|| Event::Outline(Box::new(self.report.outline.clone())));
        self.stage = Stage::Reaching(race);
        Ok(())
    }

    /// One round of breadth-first search, under one of the orders.
    fn reach(&mut self, watch: &mut Watch<Event>) -> Result<(), Stop> {
        let Stage::Reaching(race) = &mut self.stage else { return Ok(()) };
        if watch.deadline.passed() {
            return Err(Stop::OutOfTime);
        }
        if let Some(search) = race.advance()? {
            return self.begin_checking(search, watch);
        }
        let Some(search) = race.leader().1 else { return Ok(()) };
        note_relation(&mut self.report.cost, search);
        if search.rounds > self.round {
            self.round = search.rounds;
            if self.round < limits::STEPS || self.round.is_power_of_two() {
                watch.emit(|| Event::Reached { round: self.round, states: search.count() });
            }
        }
        Ok(())
    }

    fn begin_checking(&mut self, mut search: Search, watch: &mut Watch<Event>) -> Result<(), Stop> {
        let guessed = self.report.outline.order.clone();
        outline::lay_out(&mut self.report.outline, &search.system.layout);
        if self.report.outline.order != guessed {
            watch.emit(|| Event::Outline(Box::new(self.report.outline.clone())));
        }
        note_relation(&mut self.report.cost, &search);
        self.report.states = Some(search.count());
        self.report.cost.reachable_nodes = node_count(&search.reached) as u32;

        let structure = search.finish()?;
        let hazards = Hazards::find(&structure, &self.report.outline)?;
        self.report.hazards.splice(..0, hazards.found.clone());
        let graph =
            if watch.is_listening() { outline::graph(&structure)? } else { StateGraph::default() };
        if !graph.states.is_empty() {
            watch.emit(|| Event::Graph(graph.clone()));
        }
        let mut waiting: Vec<usize> = (0..self.model.formulas.len()).rev().collect();
        waiting.sort_by_key(|&index| index == self.report.outline.watched as usize);
        let checking = Checking {
            structure,
            hazards,
            graph,
            waiting,
            current: None,
            watched: None,
            notes: Notes::default(),
            steps_sent: 0,
        };
        self.stage = Stage::Checking(Box::new(checking));
        Ok(())
    }

    /// One step on the next formula.
    fn check(&mut self, watch: &mut Watch<Event>) -> Result<(), Stop> {
        let Stage::Checking(checking) = &mut self.stage else { return Ok(()) };
        let Checking { structure, hazards, graph, waiting, current, steps_sent, .. } =
            &mut **checking;
        let Some(&index) = waiting.last() else { return Ok(()) };
        let watched = watch.is_listening() && index == self.report.outline.watched as usize;
        let traced = watched || self.explain_all && !watch.is_listening();
        let checker = current.get_or_insert_with(|| {
            self.round = 0;
            let keep = if traced { Keep::Iterates } else { Keep::Verdict };
            Checker::new(self.model.formulas[index].clone(), keep)
        });
        if watch.deadline.passed() {
            return Err(Stop::OutOfTime);
        }
        if let Some(step @ Step { round, last, .. }) = checker.step(structure)? {
            self.round = round;
            if watched
                && (*steps_sent < limits::STEPS
                    || last && *steps_sent < 2 * limits::STEPS
                    || checker.verdict().is_some())
            {
                *steps_sent += 1;
                let step = Explainer { structure, checker, outline: &self.report.outline }
                    .step(step, graph)?;
                watch.emit(|| Event::Step(Box::new(step)));
            }
        }
        let Some(holds) = checker.verdict() else { return Ok(()) };
        watch.emit(|| Event::Verdict { formula: index as u32, holds });
        let verdict = &mut self.report.verdicts[index];
        verdict.holds = Ok(holds);
        if structure.initial().is_false() || self.explain_all || watch.is_listening() {
            // The verdict stands even if there is no time or room left to comment on it.
            verdict.caveat = hazards.caveat(structure, checker.resolved(), holds).unwrap_or(None);
        }
        if traced {
            verdict.trace =
                evidence::trace(&play::Player { structure, checker, notes: &Notes::default() })
                    .unwrap_or(None);
        }
        checking.retire(&self.report.outline);
        Ok(())
    }
}

fn note_relation(cost: &mut Cost, search: &Search) {
    cost.relation_parts = search.system.transitions.parts.len() as u32;
    cost.relation_nodes = search.system.transitions.nodes() as u32;
}

impl Checking {
    /// Ends the work on the current formula, keeping its sets if it is the watched one.
    fn retire(&mut self, outline: &Outline) -> Option<usize> {
        let (index, checker) = (self.waiting.pop()?, self.current.take());
        if index == outline.watched as usize {
            self.watched = checker;
        }
        Some(index)
    }
}
