//! The location for a loop head or a call: its variables, and its past.

use super::hypotheses::Site;
use super::{Arrival, Builder, Layout};
use crate::{LocationId, Place, Variable};
use std::collections::BTreeMap;
use stepcheck_c::ir::{BlockId, Function, VarId};
use stepcheck_solver::{Op, Sort, Term};
use stepcheck_symex::{Part, State, Trail};

impl Builder<'_> {
    /// Makes the location for a point, and the state from which its step starts.
    pub(super) fn open(&mut self, site: &Site, mut arrivals: Vec<Arrival>) -> (LocationId, State) {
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
        let id = self.add_location(Place::at(frame.function, frame.block), vars, first_term);
        (self.locations[id.0].constants, self.locations[id.0].point) = (constants, point.clone());
        self.locations[id.0].copy = *copy;
        self.locations[id.0].state = (!is_call).then(|| state.clone());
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
}

/// The variables that the loop at `header` assigns itself, which need no trial.
fn assigned_in_loop(function: &Function, header: BlockId) -> Vec<VarId> {
    let loops = function.loops.iter().filter(|each| each.header == header);
    let blocks = loops.flat_map(|each| &function.blocks[header.index()..=each.latch.index()]);
    blocks.flat_map(|block| &block.instrs).flat_map(|instr| instr.kind.written()).collect()
}
