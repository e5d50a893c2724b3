//! Unwinding: counting each loop's rounds, and cutting off the runs that want too many.
//!
//! For k-induction a loop instead starts from an arbitrary state and gets k + 1 rounds. In the
//! first k, failing and leaving only count if that state is the one in which the loop was entered.
//! That covers every run: each of its rounds is among the first k, or follows k that went well.

use super::step::Ending;
use super::{Path, Unroller};
use crate::limits;
use crate::prove::{Frame, Repeated};
use stepcheck_c::ir::BlockId;
use stepcheck_protocol::{Span, c::Check};
use stepcheck_solver::Term;

#[derive(Default)]
pub struct Rounds {
    /// How many are complete.
    count: u32,
    /// The paths that wait to go round.
    waiting: Vec<Path>,
    /// The arbitrary state that induction went on from.
    frame: Option<Frame>,
}

impl Unroller<'_> {
    pub(super) fn jump(&mut self, from: BlockId, to: BlockId, path: Path) {
        let loops = &self.function().loops;
        if self.inductor.is_some() {
            let range = |index: usize| loops[index].header..=loops[index].latch;
            let left = (0..loops.len())
                .filter(|&index| range(index).contains(&from) && !range(index).contains(&to));
            let rounds = &self.stack[self.stack.len() - 1].loops;
            self.assume(&path, self.terms.all(left.map(|index| self.counts(&rounds[index]))));
        }
        self.waiting += 1;
        let top = self.top();
        if to > from {
            return top.ahead.entry(to).or_default().push(path);
        }
        let index = loops.partition_point(|each| each.header < to);
        if top.loops[index].waiting.is_empty() {
            top.turning.push(index);
        }
        top.loops[index].waiting.push(path);
    }

    /// Starts another round of a loop whose body has nothing left to run.
    pub(super) fn go_round(&mut self) {
        let (function, top) = (self.function(), self.top());
        let next = top.ahead.first_key_value().map(|(&block, _)| block);
        let innermost = top
            .turning
            .iter()
            .copied()
            .min_by_key(|&index| (function.loops[index].latch, std::cmp::Reverse(index)));
        let Some(index) =
            innermost.filter(|&index| next.is_none_or(|next| next > function.loops[index].latch))
        else {
            return;
        };
        top.turning.retain(|&other| other != index);
        let (turning, paths) =
            (&function.loops[index], std::mem::take(&mut top.loops[index].waiting));
        let inner = function.loops[index + 1..]
            .iter()
            .take_while(|each| each.header <= turning.latch)
            .count();
        for rounds in &mut top.loops[index + 1..=index + inner] {
            (rounds.count, rounds.frame) = (0, None);
        }
        // The library's loops are not the user's to bound, as long as they have no choice.
        let free = function.is_library
            && !std::mem::take(&mut top.forked)
            && top.loops[index].frame.is_none();
        top.loops[index].count += u32::from(!free);
        let count = top.loops[index].count;
        self.waiting -= paths.len();
        let Some(mut path) = self.join(paths, Some(turning.header)) else { return };
        if let Some(frame) = self.top().loops[index].frame.take() {
            if !self.close_round(&mut path, index, count, frame) {
                self.end(path, turning.span, Ending::Covered);
                return self.go_round();
            }
        } else if count > self.limit() {
            self.end(path, turning.span, Ending::Cut);
            return self.go_round();
        }
        self.waiting += 1;
        self.top().ahead.entry(turning.header).or_default().push(path);
    }

    fn limit(&self) -> u32 {
        self.bound.saturating_add(match self.function().is_library {
            true if self.library_is_cheap() => limits::LIBRARY_ROUNDS,
            is_library => is_library.into(),
        })
    }

    /// Returns the path, unless this block starts a round too many.
    pub(super) fn arrive(&mut self, block: BlockId, mut path: Path) -> Option<Path> {
        let function = self.function();
        for (index, each) in function.loops.iter().enumerate() {
            if each.header != block && each.body != block {
                continue;
            }
            let Rounds { count, frame, .. } = &self.top().loops[index];
            let (count, inducting) = (*count, frame.is_some());
            let id = Repeated::Rounds(self.top().function, index);
            if each.header == block
                && !inducting
                && self.inductor.as_ref().is_some_and(|inductor| inductor.takes(id))
            {
                self.generalise(&mut path, index);
            } else if each.body == block && !inducting && count >= self.limit() {
                self.end(path, each.span, Ending::Cut);
                return None;
            }
            if let Some(recorder) =
                self.recorder.as_mut().filter(|_| each.body == block && !function.is_library)
            {
                recorder.round(self.symex, &self.guards, &path, each, count + 1);
            }
        }
        Some(path)
    }

    fn generalise(&mut self, path: &mut Path, index: usize) {
        let (function, here) = (self.top().function, self.is_on(path));
        let Some(inductor) = &mut self.inductor else { return };
        let (frame, invariants) = inductor.generalise(
            self.symex,
            &mut path.state,
            Repeated::Rounds(function, index),
            here,
        );
        self.note_gap(path, self.function().loops[index].span);
        self.assume(path, invariants);
        let rounds = &mut self.top().loops[index];
        (rounds.count, rounds.frame) = (0, Some(frame));
    }

    /// Ends a round that followed an arbitrary state, and says whether another is wanted.
    fn close_round(&mut self, path: &mut Path, index: usize, count: u32, frame: Frame) -> bool {
        let here = self.is_on(path);
        let Some(inductor) = &mut self.inductor else { return false };
        let k = inductor.k;
        if count == 1 {
            let leaks = inductor.compare(self.symex, &mut path.state, &frame, here);
            self.note_lost_blocks(path, leaks, self.function().loops[index].span);
        }
        self.top().loops[index].frame = Some(frame);
        count <= k
    }

    /// An arbitrary state lacks the blocks that earlier rounds made, so it cannot show them leak.
    pub(super) fn note_lost_blocks(&mut self, path: &mut Path, when: Term, span: Span) {
        if self.request.checks.has(Check::Leak) {
            path.state.inexact = self.terms.or(path.state.inexact, when);
        }
        self.note_gap(path, span);
    }

    /// When what happens in a loop's present round counts.
    fn counts(&self, rounds: &Rounds) -> Term {
        let early = self.inductor.as_ref().is_some_and(|inductor| rounds.count < inductor.k);
        rounds.frame.as_ref().filter(|_| early).map_or(Term::TRUE, |frame| frame.is_base)
    }

    /// When a failure here counts.
    pub(super) fn failure_counts(&self) -> Term {
        if self.inductor.is_none() {
            return Term::TRUE;
        }
        self.terms
            .all(self.stack.iter().flat_map(|call| &call.loops).map(|rounds| self.counts(rounds)))
    }
}
