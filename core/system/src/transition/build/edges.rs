//! The edge for the runs that arrive at a location. They may refute a hypothesis.

use super::hypotheses::Site;
use super::{Arrival, Builder};
use crate::{Edge, Fault, LocationId, Place};
use stepcheck_c::ir::{CheckKind, Function};
use stepcheck_protocol::Span;
use stepcheck_solver::Term;
use stepcheck_symex::{Slot, State, Trail};

impl Builder<'_> {
    /// Adds the edge for an arrival; `way` says which of the joined states it is, if any.
    pub(super) fn connect(
        &mut self,
        site: &Site,
        Arrival { from, mut state }: Arrival,
        way: Option<usize>,
    ) {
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
    pub(super) fn note_leaks(&mut self, from: LocationId, state: &State, site: &Site) {
        let (terms, layout) = (&self.walker.symex.terms, self.layouts.get(site));
        let is_lost = |block| layout.is_none_or(|layout| !layout.blocks.contains(&block));
        if self.walker.is_for_safety {
            let lost = state.allocated().filter(|&(block, _)| is_lost(block));
            let when = terms.and(state.guard, terms.any(lost.map(|(_, allocated)| allocated)));
            let fault =
                Fault { kind: CheckKind::Leak, span: Span::default(), when, trail: state.trail };
            self.locations[from.0].faults.push(fault);
        }
    }

    /// The variables of the target beyond `updates` keep their values.
    pub(super) fn add_edge(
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
}
