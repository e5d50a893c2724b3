//! Builds the transition system, one loop head after another in the program's order.
//!
//! The states that enter a loop are joined, and each part that the loop may change is replaced by
//! a variable. Which parts those are is found by trial: if one that was kept comes round with
//! another value, it is noted and the building starts again. Whatever is kept may mention the
//! variables of earlier steps, which the location then inherits (see [`super::scope`]).

use super::{Edge, Location, LocationId, Place, System, Variable};
use crate::walk::Calls;
use crate::{Frame, Point, Walker, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, Function, FunctionId, Scalar, VarId};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Op, Sort, Term};
use stepcheck_symex::{Part, Slot, State, Trail};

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
}

struct Builder<'a> {
    walker: &'a Walker,
    /// The numbers of the slots that are known to change at each point.
    changing: &'a mut FxHashSet<(Point, usize)>,
    locations: Vec<Location>,
    /// For each location, how many terms there were before its step was executed.
    ages: Vec<usize>,
    layouts: FxHashMap<Point, Layout>,
    /// Points in the entry function come before those in summarised ones.
    waiting: BTreeMap<(bool, Point), Vec<Arrival>>,
    /// The arguments of each summarised function, and the location of its returns.
    summaries: FxHashMap<FunctionId, (Vec<Term>, LocationId)>,
}

impl System {
    pub fn new(walker: Rc<Walker>, budget: &Budget) -> Result<Self, Stop> {
        let mut changing = FxHashSet::default();
        loop {
            let known = changing.len();
            let (locations, ages, layouts, waiting, summaries) = Default::default();
            let mut builder = Builder {
                walker: &walker,
                changing: &mut changing,
                locations,
                ages,
                layouts,
                waiting,
                summaries,
            };
            let input_length = builder.build(budget)?;
            let Builder { locations, ages, .. } = builder;
            if changing.len() == known {
                let mut system = Self {
                    walker,
                    cycles: super::cycles::find(&locations),
                    locations,
                    input_length,
                };
                system.inherit(&ages);
                system.weigh();
                return Ok(system);
            }
        }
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
        let start = self.add_location(Place::Start, Vec::new());
        let (point, state) = self.walker.start();
        let input_length = symex.terms.variables([symex.has_input(&state)])[0];
        self.ages[start.0] = 0;
        if self.walker.calls.is_recursive(symex.program.entry) {
            self.waiting.insert((false, point), vec![Arrival { from: start, state }]);
        } else {
            self.expand(start, point, state, budget)?;
        }
        while let Some(((_, point), arrivals)) = self.waiting.pop_first() {
            if self.locations.len() > limits::LOCATIONS {
                return Err(Stop::Work);
            }
            let (id, state) = self.open(&point, arrivals);
            self.expand(id, point, state, budget)?;
        }
        Ok(input_length)
    }

    fn add_location(&mut self, place: Place, vars: Vec<Variable>) -> LocationId {
        let (point, constants, inputs, draws, edges, skipped) = Default::default();
        self.locations.push(Location {
            place,
            point,
            vars,
            constants,
            inputs,
            draws,
            edges,
            gap: Term::FALSE,
            cost: 0,
            skipped,
        });
        self.ages.push(self.walker.symex.terms.count());
        LocationId(self.locations.len() - 1)
    }

    /// Makes the location for a point, and the state from which its step starts.
    fn open(&mut self, point: &Point, mut arrivals: Vec<Arrival>) -> (LocationId, State) {
        let symex = &self.walker.symex;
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
        };
        let (mut vars, mut kept_vars, mut constants) =
            (Vec::new(), Vec::<Variable>::new(), Vec::new());
        let assigned = assigned_in_loop(&program[frame.function], frame.block);
        for (number, slot) in symex.slots(&state).into_iter().enumerate() {
            let source = slot.var.filter(|&var| program[var].plain.is_some());
            let is_parameter = is_call && source.is_some_and(|var| program[var].owner.is_some());
            if !is_parameter && source.is_some_and(|var| !symex.is_live(var, frame.block)) {
                continue;
            }
            let term = symex.get(&mut state, &slot);
            let is_plain = matches!(terms.op(term), Op::Const(_) | Op::Var(_));
            let variable = |term| Variable {
                term,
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
            let may_keep = slot.part == Part::Object || is_plain && !is_parameter && !is_assigned;
            if may_keep && !self.changing.contains(&(point.clone(), number)) {
                if terms.is_const(term) {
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
        let id = self.add_location(place, vars);
        (self.locations[id.0].constants, self.locations[id.0].point) = (constants, point.clone());
        self.layouts.insert(point.clone(), layout);
        for (way, arrival) in arrivals.into_iter().enumerate() {
            self.connect(point, arrival, Some(way));
        }
        latecomers.into_iter().for_each(|arrival| self.connect(point, arrival, None));
        if is_call {
            self.add_summary(frame.function, &state);
        }
        (id, state)
    }

    fn add_summary(&mut self, function: FunctionId, state: &State) {
        let symex = &self.walker.symex;
        let (program, arguments) = (&symex.program, self.walker.arguments(state, function));
        let variable = |name: String, ty: Scalar| Variable {
            term: symex.terms.var(symex.sort(ty)),
            name,
            ty: Some(ty),
            part: Part::Number,
            source: None,
        };
        let parameters = arguments
            .iter()
            .filter_map(|&(var, _)| Some((program[var].name.to_string(), program[var].plain?)));
        let result = program[function]
            .returns
            .filter(|ty| ty.int().is_some())
            .map(|ty| (format!("{}()", program[function].name), ty));
        let outputs = self.walker.outputs(state, function).into_iter();
        let outputs = outputs
            .filter_map(|(var, _)| Some((format!("{}'", program[var].name), program[var].plain?)));
        let vars =
            parameters.chain(result).chain(outputs).map(|(name, ty)| variable(name, ty)).collect();
        let id = self.add_location(Place::Return(function), vars);
        self.summaries
            .insert(function, (arguments.into_iter().map(|argument| argument.1).collect(), id));
    }

    /// Adds the edge for an arrival; `way` says which of the joined states it is, if any.
    fn connect(&mut self, point: &Point, Arrival { from, mut state }: Arrival, way: Option<usize>) {
        let (symex, layout) = (&self.walker.symex, &self.layouts[point]);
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
                self.changing.insert((point.clone(), *number));
            }
        }
        self.add_edge(from, layout.id, state, updates);
    }

    /// The variables of the target beyond `updates` keep their values.
    fn add_edge(
        &mut self,
        from: LocationId,
        to: LocationId,
        mut state: State,
        mut updates: Vec<Term>,
    ) {
        let (symex, guard, mut gaps) =
            (&self.walker.symex, state.guard, vec![self.locations[from.0].gap]);
        self.walker.close_gaps(&mut state, guard, &mut gaps);
        updates.extend(self.locations[to.0].vars[updates.len()..].iter().map(|var| var.term));
        let source = &mut self.locations[from.0];
        source.gap = symex.terms.any(gaps);
        source.draws.extend(symex.draws(Trail::START, state.trail));
        source.edges.push(Edge {
            from,
            to,
            guard: state.guard,
            updates,
            trail: state.trail,
            substituted: Default::default(),
        });
    }

    fn expand(
        &mut self,
        from: LocationId,
        point: Point,
        state: State,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (symex, root) = (&self.walker.symex, point[0].function);
        let leg = self.walker.walk(point, state, Calls::SkipSummarised, budget)?;
        self.locations[from.0].gap = symex.terms.any(leg.gaps);
        self.locations[from.0].skipped = leg.skipped;
        let descents =
            leg.descents.into_iter().map(|(function, state)| (vec![Frame::entry(function)], state));
        for (point, state) in
            leg.arrivals.into_iter().map(|((point, _), state)| (point, state)).chain(descents)
        {
            let arrival = Arrival { from, state };
            if self.layouts.contains_key(&point) {
                self.connect(&point, arrival, None);
            } else {
                self.waiting
                    .entry((point[0].function != symex.program.entry, point))
                    .or_default()
                    .push(arrival);
            }
        }
        let Some((arguments, summary)) = self.summaries.get(&root).cloned() else { return Ok(()) };
        for (mut state, value) in leg.returns {
            let value = value.filter(|&value| symex.program[value].ty.int().is_some());
            let result = value.map(|value| symex.evaluate(&mut state, value).term());
            let outputs = self.walker.outputs(&state, root).into_iter().map(|output| output.1);
            let values = arguments.iter().copied().chain(result).chain(outputs).collect();
            self.add_edge(from, summary, state, values);
        }
        Ok(())
    }
}
