//! Instructions, and the ways in which runs end.

use super::{Assumption, Failure, Guard, Path, Store, Unroller};
use crate::limits;
use crate::stages::{Cause, Condition};
use stepcheck_c::ir::{BlockId, CheckKind, Exit, Instr, InstrKind, Region};
use stepcheck_protocol::Span;
use stepcheck_protocol::{bugs::Doubt, c::ORDINARY_INPUT};
use stepcheck_solver::Term;
use stepcheck_symex::{Draw, Gap, Requirement, Trail};

/// Why all the runs of a path end.
pub enum Ending<'a> {
    Halt(&'a Exit),
    /// They go past the bound.
    Cut,
    /// Something else covers them.
    Covered,
}

impl Unroller<'_> {
    /// Returns the path, unless it has ended or gone into a call that returns to `next`.
    pub(super) fn step(
        &mut self,
        mut path: Path,
        instr: &Instr,
        next: (BlockId, usize),
    ) -> Option<Path> {
        if !self.may_go_on() {
            return None;
        }
        if let InstrKind::Call { .. } = instr.kind {
            self.call(path, instr, next);
            return None;
        }
        let (span, trail) = (self.user_span(instr.span), path.state.trail);
        if let InstrKind::Store { pointer, value } = instr.kind
            && self.unrolled.stores.len() < limits::NAMED_STORES
            && !self.function().is_library
        {
            let (ty, pointer) = (
                self.program[value].ty,
                self.symex.evaluate(&mut path.state, pointer).pointer().clone(),
            );
            let value = self.symex.evaluate(&mut path.state, value);
            self.unrolled.stores.push(Store {
                guard: self.guards[path.guard].term,
                pointer,
                value,
                ty,
            });
        }
        let requirement = self.symex.execute(&mut path.state, instr);
        if let Some(recorder) = &mut self.recorder {
            recorder.instr(self.symex, &self.guards, &mut path, instr, trail);
        }
        if let InstrKind::Allocate { region: Region::Heap, .. } = instr.kind {
            self.note_allocation(span);
        }
        self.note_gap(&mut path, span);
        if path.state.trail != trail {
            self.note_choices(&path, trail, instr);
        }
        let Some(Requirement { kind, holds }) = requirement else { return Some(path) };
        match kind {
            Some(kind) => self.check(&path, kind, holds, span, Cause::Instr(instr)),
            None => self.assume_for_user(&path, holds, instr),
        }
        if holds == Term::FALSE {
            self.guards.release(path.guard, Guard::ROOT);
            return None;
        }
        Some(path)
    }

    /// That a run is on this path.
    pub(super) fn is_on(&self, path: &Path) -> Term {
        self.terms.and(self.alive, self.guards[path.guard].term)
    }

    pub(super) fn check(
        &mut self,
        path: &Path,
        kind: CheckKind,
        holds: Term,
        span: Span,
        cause: Cause,
    ) {
        let (terms, guard) = (self.terms, self.guards[path.guard].term);
        let property = self.properties.find(span, kind);
        let breaks = terms.and(guard, terms.not(holds));
        if let Some(recorder) = &mut self.recorder {
            recorder.condition(
                self.symex,
                &self.guards,
                path,
                Condition { property, is_check: true, span, holds, cause },
            );
        }
        if let Some(property) = property {
            // Only of an assertion is it worth asking the solver whether it is reached.
            let here = if kind == CheckKind::Assert { self.is_on(path) } else { Term::TRUE };
            let reached = &mut self.unrolled.reached[property.index()];
            *reached = terms.or(*reached, here);
        }
        if breaks == Term::FALSE {
            return;
        }
        let happens = terms.and(terms.and(self.alive, breaks), self.failure_counts());
        match (property, kind.check().filter(|&check| !self.request.checks.has(check))) {
            (Some(property), _) => {
                let happens_alone =
                    if self.recorder.is_some() { terms.and(self.assumed, breaks) } else { happens };
                self.unrolled.failures[property.index()].push(Failure {
                    happens,
                    happens_alone,
                    trail: path.state.trail,
                });
            }
            (None, Some(check)) => drop(self.unrolled.unchecked.insert(check)),
            (None, None) => self.unrolled.gaps.push((span, Doubt::NotReplayed, happens)),
        }
        if kind != CheckKind::Leak {
            self.alive = terms.and(self.alive, terms.not(breaks));
        }
    }

    /// Drops the runs of this path in which `holds` is false.
    pub(super) fn assume(&mut self, path: &Path, holds: Term) {
        let terms = self.terms;
        let kept = terms.not(terms.and(self.guards[path.guard].term, terms.not(holds)));
        self.alive = terms.and(self.alive, kept);
        if self.recorder.is_some() {
            self.assumed = terms.and(self.assumed, kept);
        }
    }

    fn assume_listed(&mut self, path: &Path, holds: Term, span: Span, cause: Cause) {
        if let Some(recorder) = &mut self.recorder {
            recorder.condition(
                self.symex,
                &self.guards,
                path,
                Condition { property: None, is_check: false, span, holds, cause },
            );
        }
        self.assume(path, holds);
    }

    fn assume_for_user(&mut self, path: &Path, holds: Term, instr: &Instr) {
        let (terms, here) = (self.terms, self.is_on(path));
        self.assume_listed(path, holds, self.user_span(instr.span), Cause::Instr(instr));
        if !self.function().is_library {
            let assumptions = &mut self.unrolled.assumptions;
            let index = *self.assumption_sites.entry(instr.site).or_insert_with(|| {
                assumptions.push(Assumption {
                    span: instr.span,
                    reached: Term::FALSE,
                    passed: Term::FALSE,
                });
                assumptions.len() - 1
            });
            let Assumption { reached, passed, .. } = &mut assumptions[index];
            (*reached, *passed) =
                (terms.or(*reached, here), terms.or(*passed, terms.and(here, holds)));
        }
    }

    /// Notes what would be exceptional about the choices since `trail`, and rules it out if the user
    /// asked to. A failed read is only that if the program does not look at the result.
    fn note_choices(&mut self, path: &Path, trail: Trail, instr: &Instr) {
        let (terms, mut draws) = (self.terms, self.symex.draws(trail, path.state.trail));
        let user_call = self
            .stack
            .iter()
            .rev()
            .take_while(|call| self.program[call.function].is_library)
            .last();
        let is_unchecked = user_call
            .map_or(matches!(instr.kind, InstrKind::Scan { result: None, .. }), |call| {
                call.result.is_none()
            });
        let failures = draws.iter().filter(|_| is_unchecked).filter_map(|draw| match draw {
            Draw::Read(read) => Some(terms.or(read.refused, read.ended)),
            _ => None,
        });
        let succeeds = terms.not(terms.any(failures));
        self.unrolled.reads_succeed = terms.and(
            self.unrolled.reads_succeed,
            terms.implies(self.guards[path.guard].term, succeeds),
        );
        draws.retain(|draw| self.request.ordinary_inputs && draw.has_size());
        let small = terms.all(self.symex.smallness(&draws, ORDINARY_INPUT));
        let holds = terms.and(small, terms.implies(self.request.reads_succeed.into(), succeeds));
        if holds != Term::TRUE {
            self.assume_listed(path, holds, self.user_span(instr.span), Cause::Implicit);
        }
    }

    pub(super) fn note_gap(&mut self, path: &mut Path, span: Span) {
        let inexact = std::mem::replace(&mut path.state.inexact, Term::FALSE);
        if inexact != Term::FALSE {
            let doubt = match self.symex.last_gap() {
                Some(Gap::UnknownFunction) => Doubt::UnknownFunction,
                Some(Gap::HostFunction) => Doubt::HostFunction,
                Some(Gap::LongBlock) => Doubt::LongBlock,
                _ => Doubt::UnknownObject,
            };
            self.unrolled.gaps.push((
                self.user_span(span),
                doubt,
                self.terms.and(self.is_on(path), inexact),
            ));
        }
    }

    pub(super) fn end(&mut self, path: Path, span: Span, ending: Ending) {
        let span = self.user_span(span);
        if let Ending::Cut = ending {
            self.unrolled.cuts.push((span, self.is_on(&path)));
        }
        if let Some(recorder) = &mut self.recorder {
            let exit = if let Ending::Halt(exit) = ending { Some(exit) } else { None };
            recorder.end(self.symex, &self.guards, &path, span, exit);
        }
        self.assume(&path, Term::FALSE);
        self.guards.release(path.guard, Guard::ROOT);
    }
}
