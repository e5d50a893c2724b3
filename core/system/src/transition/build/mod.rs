//! Builds the transition system, one loop head after another in the program's order.
//!
//! The states that enter a loop are joined, and each part that the loop may change is replaced by
//! a variable. Which parts those are is found by trial: if one that was kept comes round with
//! another value, it is noted and the building starts again. Whatever is kept may mention the
//! variables of earlier steps, which the location then inherits (see [`super::scope`]).

mod edges;
mod hypotheses;
mod locations;
mod returns;

use super::{Location, LocationId, Place, System, Variable};
use crate::summary::Summary;
use crate::{CutPoints, Walker, limits};
use hypotheses::{Hypotheses, Site};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use stepcheck_c::ir::{Function, FunctionId};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::executor::Frame;
use stepcheck_symex::{ObjectId, Slot, State};

/// The runs from a location that arrive somewhere.
struct Arrival {
    from: LocationId,
    state: State,
}

/// How a location's variables are read off a state.
struct Layout {
    id: LocationId,
    replaced: Vec<Slot>,
    /// With its number among the slots, and its value.
    kept: Vec<(usize, Slot, Term)>,
    /// Variables that say by which of several ways the location was entered.
    selectors: Vec<Term>,
    /// The heap blocks that its state knows of.
    blocks: Vec<ObjectId>,
}

/// What the returns of a summarised function are compared with.
struct Called {
    returns: LocationId,
    summary: Summary,
    arguments: Vec<Term>,
    /// What the summary takes the call to leave alone, as it is at the start.
    untouched: Vec<(Slot, Term)>,
}

struct Builder<'a> {
    walker: &'a Walker,
    hypotheses: &'a mut Hypotheses,
    locations: Vec<Location>,
    /// For each location, those that every run passes on its way there, and itself.
    dominators: Vec<BTreeSet<LocationId>>,
    layouts: FxHashMap<Site, Layout>,
    waiting: BTreeMap<Site, Vec<Arrival>>,
    /// With a past, for each copy the summarised calls in progress there.
    copies: Vec<Vec<Summary>>,
    called: FxHashMap<(usize, FunctionId), Called>,
}

impl System {
    pub fn new(walker: Rc<Walker>, budget: &Budget) -> Result<Self, Stop> {
        Self::cut_at(CutPoints::All, walker, budget)
    }

    /// More cut points are added if the bound is too low for them, or they surround one.
    pub fn cut_at(
        cut_points: CutPoints,
        walker: Rc<Walker>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (changing, remembers_past) = (FxHashSet::default(), walker.is_for_safety);
        let mut hypotheses = Hypotheses {
            cut_points,
            changing,
            written: FxHashSet::default(),
            remembers_past,
            are_refuted: false,
        };
        let any_index =
            [Sort::Bits(32), Sort::Bits(64), Sort::Int].map(|sort| walker.symex.terms.var(sort));
        loop {
            let (locations, dominators, layouts, waiting, called) = Default::default();
            let mut builder = Builder {
                walker: &walker,
                hypotheses: &mut hypotheses,
                locations,
                dominators,
                layouts,
                waiting,
                copies: vec![Vec::new()],
                called,
            };
            let input_length = builder.build(budget)?;
            let locations = builder.locations;
            if !std::mem::take(&mut hypotheses.are_refuted) {
                let cycles = super::cycles::find(&locations);
                let mut system = Self { walker, cycles, locations, input_length, any_index };
                if !system.is_for_safety() {
                    system.inherit();
                    system.weigh();
                }
                return Ok(system);
            }
        }
    }
}

impl Builder<'_> {
    fn build(&mut self, budget: &Budget) -> Result<Term, Stop> {
        let symex = &self.walker.symex;
        let start = self.add_location(Place::Start, Vec::new(), 0);
        self.locations[start.0].own_terms.end = 0;
        let (point, state) = self.walker.start();
        let input_length = symex.terms.variables([symex.has_input(&state)])[0];
        if self.hypotheses.cut_points.contains(self.walker, (point[0].function, Function::ENTRY)) {
            let summary = self.hypotheses.summary(
                self.walker,
                &mut self.copies,
                0,
                point[0].function,
                &state,
            );
            self.waiting.insert((summary.copy, point), vec![Arrival { from: start, state }]);
        } else {
            self.expand(start, (0, point), state, budget)?;
        }
        while let Some((site, arrivals)) = self.waiting.pop_first() {
            if self.locations.len() > limits::LOCATIONS {
                return Err(Stop::Work);
            }
            let (id, state) = self.open(&site, arrivals);
            self.expand(id, site, state, budget)?;
        }
        Ok(input_length)
    }

    /// `first_term` is how many terms there were before its variables were made.
    fn add_location(&mut self, place: Place, vars: Vec<Variable>, first_term: usize) -> LocationId {
        let (point, constants, inputs, draws, edges, faults) = Default::default();
        let (skipped, history, indices, instances) = Default::default();
        let id = LocationId(self.locations.len());
        self.locations.push(Location {
            place,
            point,
            copy: 0,
            vars,
            constants,
            state: None,
            inputs,
            draws,
            edges,
            gap: Term::FALSE,
            cost: 0,
            faults,
            own_terms: first_term..self.walker.symex.terms.count(),
            skipped,
            history,
            indices,
            instances,
        });
        self.dominators.push([id].into());
        id
    }

    fn expand(
        &mut self,
        from: LocationId,
        (copy, point): Site,
        state: State,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (symex, root) = (&self.walker.symex, point[0].function);
        let (walker, hypotheses, copies) = (self.walker, &*self.hypotheses, &mut self.copies);
        let mut summary_for =
            |callee, state: &State| hypotheses.summary(walker, copies, copy, callee, state);
        let step = walker.step(&point, state, &hypotheses.cut_points, &mut summary_for, budget)?;
        step.unfinished.into_iter().for_each(|point| self.hypotheses.cut_also(point));
        let location = &mut self.locations[from.0];
        (location.gap, location.faults) = (symex.terms.any(step.gaps), step.faults);
        location.skipped = step.skipped.iter().map(|(call, _)| call.clone()).collect();
        let loops = step.arrivals.into_iter().map(|(point, state)| ((copy, point), state));
        let calls = step.skipped.into_iter().map(|(call, state)| {
            ((call.summary.copy, vec![Frame::entry(call.summary.function)]), state)
        });
        for (site, state) in loops.chain(calls) {
            if self.layouts.contains_key(&site) {
                self.connect(&site, Arrival { from, state }, None);
            } else {
                self.waiting.entry(site).or_default().push(Arrival { from, state });
            }
        }
        for (state, value) in step.returns {
            self.note_leaks(from, &state, &(copy, vec![Frame::entry(root)]));
            self.connect_return((copy, root), Arrival { from, state }, value);
        }
        Ok(())
    }
}
