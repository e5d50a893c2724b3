//! Builds the transition system, one loop head after another in the program's order.
//!
//! The states that enter a loop are joined, and each part that the loop may change is replaced by
//! a variable. Which parts those are is found by trial: if one that was kept comes round with
//! another value, it is noted and the building starts again. Whatever is kept may mention the
//! variables of earlier steps, which the location then inherits (see [`super::scope`]).

use super::{Edge, Location, LocationId, Place, System, Variable};
use crate::summary::{Summary, Written, written};
use crate::{CutPoints, Fault, Walker, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, CheckKind, Function, FunctionId, Scalar, VarId};
use stepcheck_protocol::{Budget, Span, Stop};
use stepcheck_solver::{Op, Sort, Term};
use stepcheck_symex::executor::{CutPoint, Frame, Point};
use stepcheck_symex::{ObjectId, Part, Slot, State, Trail};

/// Where a location is: in which copy of a function, and at which point. The entry function is
/// copy 0.
type Site = (usize, Point);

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

/// What is taken for granted. Each trial that refutes some of it is followed by another.
struct Hypotheses {
    cut_points: CutPoints,
    /// Only the slots with these numbers change at each point.
    changing: FxHashSet<(Site, usize)>,
    /// With a past, calls change only these.
    written: FxHashSet<Written>,
    /// Each loop is entered only at its header, so that it has one past.
    remembers_past: bool,
    are_refuted: bool,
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

impl Hypotheses {
    fn cut_also(&mut self, point: CutPoint) {
        if let CutPoints::Only { chosen, .. } = &mut self.cut_points
            && chosen.insert(point)
        {
            // Copies may be numbered differently from now on.
            self.changing.clear();
            self.are_refuted = true;
        }
    }

    /// The summary for a call from `state` in a copy. An outermost call gets a new copy.
    fn summary(
        &self,
        walker: &Walker,
        copies: &mut Vec<Vec<Summary>>,
        copy: usize,
        function: FunctionId,
        state: &State,
    ) -> Summary {
        if !self.remembers_past {
            return Summary::shared(function, (function != walker.symex.program.entry).into());
        }
        copies[copy].iter().find(|outer| outer.function == function).cloned().unwrap_or_else(|| {
            let summary =
                Summary::of_one_call(walker, state, function, copies.len(), &self.written);
            copies.push([&copies[copy][..], std::slice::from_ref(&summary)].concat());
            summary
        })
    }
}

/// The variables that the loop at `header` assigns itself, which need no trial.
fn assigned_in_loop(function: &Function, header: BlockId) -> Vec<VarId> {
    let loops = function.loops.iter().filter(|each| each.header == header);
    let blocks = loops.flat_map(|each| &function.blocks[header.index()..=each.latch.index()]);
    blocks.flat_map(|block| &block.instrs).flat_map(|instr| instr.kind.written()).collect()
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

    /// Gives a location its past. Returns the condition on which it was entered.
    fn remember(&mut self, id: LocationId, arrivals: &[Arrival], selectors: &[Term]) -> Term {
        let terms = &self.walker.symex.terms;
        let (mut entered, mut is_earlier_way) = (Term::FALSE, Term::TRUE);
        let mut history = BTreeMap::new();
        for (way, Arrival { from, state }) in arrivals.iter().enumerate().rev() {
            let selector = way.checked_sub(1).map_or(Term::TRUE, |at| selectors[at]);
            let is_this_way = terms.and(is_earlier_way, selector);
            is_earlier_way = terms.and(is_earlier_way, terms.not(selector));
            entered = terms.or(entered, terms.and(is_this_way, state.guard));
            for &(passed, when) in
                self.locations[from.0].history.iter().chain(&[(*from, Term::TRUE)])
            {
                let known = history.entry(passed).or_insert(Term::FALSE);
                *known = terms.or(*known, terms.and(is_this_way, when));
            }
        }
        let ways = arrivals.iter().map(|arrival| self.dominators[arrival.from.0].clone());
        let dominators = ways.reduce(|all, one| &all & &one).unwrap_or_default();
        history.extend(dominators.iter().map(|&passed| (passed, Term::TRUE)));
        self.dominators[id.0].extend(dominators);
        self.locations[id.0].history = history.into_iter().collect();
        entered
    }

    /// Makes the location for a point, and the state from which its step starts.
    fn open(&mut self, site: &Site, mut arrivals: Vec<Arrival>) -> (LocationId, State) {
        let (symex, (copy, point)) = (&self.walker.symex, site);
        let (program, terms, frame) = (&symex.program, &symex.terms, point[point.len() - 1]);
        let is_call = frame.block == Function::ENTRY;
        // Calls come from different depths, so they cannot be joined.
        let latecomers = arrivals.split_off(if is_call { 1 } else { arrivals.len() });
        let selectors: Vec<_> = arrivals[1..].iter().map(|_| terms.var(Sort::Bool)).collect();
        let mut state = arrivals[0].state.clone();
        for (arrival, &selector) in arrivals[1..].iter().zip(&selectors) {
            state = symex.join_if(selector, arrival.state.clone(), &state, Some(frame.block));
        }
        (state.guard, state.trail) = (Term::TRUE, Trail::START);
        let mut layout = Layout {
            id: LocationId(self.locations.len()),
            replaced: Vec::new(),
            kept: Vec::new(),
            selectors,
            blocks: state.allocated().map(|(block, _)| block).collect(),
        };
        let (mut vars, mut kept_vars, mut constants) =
            (Vec::new(), Vec::<Variable>::new(), Vec::new());
        let assigned = assigned_in_loop(&program[frame.function], frame.block);
        let (slots, mut before) = (symex.slots(&state), state.clone());
        let entries: Vec<Term> = slots.iter().map(|slot| symex.get(&mut before, slot)).collect();
        let (first_term, has_past) = (terms.count(), self.hypotheses.remembers_past);
        for (number, (slot, entry)) in slots.into_iter().zip(entries).enumerate() {
            let source = slot.var.filter(|&var| program[var].plain.is_some());
            let is_parameter = is_call && source.is_some_and(|var| program[var].owner.is_some());
            if !is_parameter && source.is_some_and(|var| !symex.is_live(var, frame.block)) {
                continue;
            }
            let term = symex.get(&mut state, &slot);
            let is_plain = matches!(terms.op(term), Op::Const(_) | Op::Var(_));
            let variable = |own| Variable {
                term: own,
                entry: if own == term { term } else { entry },
                name: slot.name.clone(),
                ty: slot.ty,
                part: if source.is_some_and(|var| self.walker.labels.contains(&var)) {
                    Part::Object
                } else {
                    slot.part
                },
                source,
            };
            let is_assigned = source.is_some_and(|var| assigned.contains(&var));
            let may_keep = slot.part == Part::Object
                || (has_past || is_plain && !is_parameter) && !is_assigned;
            if may_keep && !self.hypotheses.changing.contains(&(site.clone(), number)) {
                if terms.is_const(term) || !is_plain && has_past {
                    constants.push(variable(term));
                } else if is_plain && kept_vars.iter().all(|var| var.term != term) {
                    kept_vars.push(variable(term));
                }
                layout.kept.push((number, slot, term));
            } else {
                let fresh = terms.var(terms.sort(term));
                symex.set(&mut state, &slot, fresh);
                vars.push(variable(fresh));
                layout.replaced.push(slot);
            }
        }
        vars.extend(layout.selectors.iter().map(|&selector| Variable::unnamed(terms, selector)));
        vars.extend(kept_vars);
        let place = if is_call {
            Place::Call(frame.function)
        } else {
            Place::Loop(frame.function, frame.block)
        };
        let id = self.add_location(place, vars, first_term);
        (self.locations[id.0].constants, self.locations[id.0].point) = (constants, point.clone());
        self.locations[id.0].copy = *copy;
        if has_past {
            state.guard = self.remember(id, &arrivals, &layout.selectors);
        }
        // Only the innermost call's variables are made arbitrary, so a loop that changes those of a
        // caller needs a location of its own.
        for frame in point {
            let loops = program[frame.function].loops.iter();
            let around = loops.filter(|each| (each.header..=each.latch).contains(&frame.block));
            around.for_each(|each| self.hypotheses.cut_also((frame.function, each.header)));
        }
        self.layouts.insert(site.clone(), layout);
        for (way, arrival) in arrivals.into_iter().enumerate() {
            self.connect(site, arrival, Some(way));
        }
        latecomers.into_iter().for_each(|arrival| self.connect(site, arrival, None));
        if is_call {
            self.add_return(id, frame.function, &state);
        }
        (id, state)
    }

    /// Makes the location for the returns of a call that starts at `entry`, in `state`.
    fn add_return(&mut self, entry: LocationId, function: FunctionId, state: &State) {
        let (walker, symex, copy) = (self.walker, &self.walker.symex, self.locations[entry.0].copy);
        let summary = self.hypotheses.summary(walker, &mut self.copies, copy, function, state);
        let (program, arguments) = (&symex.program, summary.arguments(walker, state));
        let variable = |(name, ty): (String, Scalar)| {
            let term = symex.terms.var(symex.sort(ty));
            Variable { term, entry: term, name, ty: Some(ty), part: Part::Number, source: None }
        };
        let result = program[function].returns.filter(|ty| ty.int().is_some());
        let result = result.map(|ty| (format!("{}(…)", program[function].name), ty));
        let outputs = summary.outputs(walker, state).into_iter();
        let outputs = outputs.map(|(name, ty, _)| (format!("new({name})"), ty));
        let inputs = arguments.iter().map(|(name, ty, _)| (name.clone(), *ty));
        let vars = inputs.chain(result).chain(outputs).map(variable).collect();
        // A summary must not speak of what its own call returns, or of whether it does.
        let returns = self.add_location(Place::Return(function), vars, summary.first_term);
        self.locations[returns.0].copy = copy;

        let mut untouched = Vec::new();
        if self.locations[entry.0].has_past() {
            let changed = summary.changed(walker, state);
            let slots = symex.slots(state).into_iter().filter(|slot| !slot.is_local(program));
            let changed: Vec<_> = changed.iter().map(|slot| written(function, slot)).collect();
            let is_changed = |slot: &Slot| changed.contains(&written(function, slot));
            let start = |slot: Slot| (slot.clone(), symex.get(&mut state.clone(), &slot));
            untouched.extend(slots.filter(|slot| !is_changed(slot)).map(start));
            let old = |var: &Variable| match var.entry == var.term {
                true => var.clone(),
                false => {
                    Variable { name: format!("old({})", var.name), term: var.entry, ..var.clone() }
                }
            };
            let start = &self.locations[entry.0];
            self.locations[returns.0].constants =
                start.vars.iter().chain(&start.constants).map(old).collect();
        }
        let arguments = arguments.into_iter().map(|argument| argument.2).collect();
        self.called.insert((copy, function), Called { returns, summary, arguments, untouched });
    }

    /// Adds the edge for an arrival; `way` says which of the joined states it is, if any.
    fn connect(&mut self, site: &Site, Arrival { from, mut state }: Arrival, way: Option<usize>) {
        let (symex, layout, point) = (&self.walker.symex, &self.layouts[site], &site.1);
        // A recursive call keeps its variables in a frame of its own.
        let own_slots = symex.slots(&state);
        let mut get = |slot: &Slot| {
            let is_plain = slot.var.is_some_and(|var| symex.program[var].plain.is_some());
            let own = own_slots
                .iter()
                .find(|own| is_plain && (own.var, own.part) == (slot.var, slot.part));
            if is_plain && own.is_none() && point[point.len() - 1].block == Function::ENTRY {
                state.inexact = Term::TRUE;
            }
            symex.get(&mut state, own.unwrap_or(slot))
        };
        let mut updates: Vec<_> = layout.replaced.iter().map(&mut get).collect();
        let selected =
            |(at, &selector): (usize, &Term)| way.map_or(selector, |way| (way == at + 1).into());
        updates.extend(layout.selectors.iter().enumerate().map(selected));
        for (number, slot, term) in layout.kept.iter().filter(|_| way.is_none()) {
            if get(slot) != *term {
                self.hypotheses.are_refuted |=
                    self.hypotheses.changing.insert((site.clone(), *number));
            }
        }
        let to = layout.id;
        if way.is_none() && matches!(self.locations[to.0].place, Place::Loop(..)) {
            self.note_leaks(from, &state, site);
        }
        if way.is_none() && !self.dominators[from.0].contains(&to) {
            self.hypotheses.are_refuted |= std::mem::take(&mut self.hypotheses.remembers_past);
        }
        self.add_edge(from, to, state, updates, way.is_some());
    }

    /// A heap block that a point's location does not know of is lost to the system from there on,
    /// so it counts as leaked. With no location, that is every block.
    fn note_leaks(&mut self, from: LocationId, state: &State, site: &Site) {
        let (terms, layout) = (&self.walker.symex.terms, self.layouts.get(site));
        let is_lost = |block| layout.is_none_or(|layout| !layout.blocks.contains(&block));
        if self.walker.is_for_safety {
            let lost = state.allocated().filter(|&(block, _)| is_lost(block));
            let when = terms.and(state.guard, terms.any(lost.map(|(_, allocated)| allocated)));
            let fault = Fault { kind: CheckKind::Leak, span: Span::default(), when };
            self.locations[from.0].faults.push(fault);
        }
    }

    /// The variables of the target beyond `updates` keep their values.
    fn add_edge(
        &mut self,
        from: LocationId,
        to: LocationId,
        state: State,
        mut updates: Vec<Term>,
        is_entry: bool,
    ) {
        let (symex, terms) = (&self.walker.symex, &self.walker.symex.terms);
        updates.extend(self.locations[to.0].vars[updates.len()..].iter().map(|var| var.term));
        let source = &mut self.locations[from.0];
        source.gap = terms.or(source.gap, terms.and(state.guard, state.inexact));
        source.draws.extend(symex.draws(Trail::START, state.trail));
        source.edges.push(Edge {
            from,
            to,
            guard: terms.and(state.guard, terms.not(state.inexact)),
            updates,
            is_entry,
            trail: state.trail,
            substituted: Default::default(),
        });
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
        for (mut state, value) in step.returns {
            self.note_leaks(from, &state, &(copy, vec![Frame::entry(root)]));
            let Some(called) = self.called.get(&(copy, root)) else { continue };
            for (slot, start) in &called.untouched {
                if symex.get(&mut state, slot) != *start {
                    self.hypotheses.are_refuted |=
                        self.hypotheses.written.insert(written(root, slot));
                }
            }
            let value = value.filter(|&value| symex.program[value].ty.int().is_some());
            let result = value.map(|value| symex.evaluate(&mut state, value).term());
            let outputs = called.summary.outputs(walker, &state).into_iter().map(|output| output.2);
            let values = called.arguments.iter().copied().chain(result).chain(outputs).collect();
            self.add_edge(from, called.returns, state, values, true);
        }
        Ok(())
    }
}
