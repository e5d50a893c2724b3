//! Which round of which loop each step is in, so that the middle of a long loop can be folded away.

use crate::limits;
use stepcheck_c::interp::Position;
use stepcheck_c::ir::{Loop, Program};
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Deed, TraceStep};

/// A position in [`Rounds::all`].
pub type RoundId = usize;
/// A step, with the innermost round that it is in.
type Placed = (Option<RoundId>, TraceStep);

struct Round<'a> {
    of: &'a Loop,
    /// The depth of its call.
    depth: usize,
    around: Option<RoundId>,
    /// The first round since the loop was entered, and the number of this one if that is known.
    first: RoundId,
    number: Option<u32>,
}

#[derive(Default)]
pub struct Rounds<'a> {
    all: Vec<Round<'a>>,
    pub now: Option<RoundId>,
    has_lost_count: bool,
    /// The most times that a loop's body has run on end, or the deepest nesting of calls.
    pub most: u32,
}

impl<'a> Rounds<'a> {
    pub fn arrive(&mut self, program: &'a Program, position: Position, depth: usize) {
        let (function, block) = (&program[position.function], position.block);
        let is_left = |round: &&Round| {
            let is_inside = (round.of.header..=round.of.latch).contains(&block);
            round.depth > depth || round.depth == depth && !is_inside
        };
        while let Some(left) = self.now.map(|now| &self.all[now]).filter(is_left) {
            self.now = left.around;
        }
        if position.index > 0 || function.is_library {
            return;
        }
        if let Some(of) = function.loops.iter().rfind(|each| each.header == block) {
            self.begin(of, depth);
        }
        // The body of one loop may be the header of the next.
        let open = std::iter::successors(self.now, |&id| self.all[id].around).take(2);
        let entered = open
            .map(|id| &self.all[id])
            .filter(|round| (round.depth, round.of.body) == (depth, block));
        self.most = entered
            .filter_map(|round| round.number)
            .fold(self.most.max(depth as u32 - 1), u32::max);
    }

    fn begin(&mut self, of: &'a Loop, depth: usize) {
        let last = self.now.map(|now| &self.all[now]);
        let round = match last.filter(|last| last.depth == depth && std::ptr::eq(last.of, of)) {
            Some(last) => Round { number: last.number.map(|number| number + 1), ..*last },
            None => Round { of, depth, around: self.now, first: self.all.len(), number: Some(1) },
        };
        self.now = Some(self.all.len());
        self.all.push(round);
    }

    /// Part of the run goes by unseen, so no round in progress has a known number.
    pub fn lose_count(&mut self) {
        let mut open = self.now;
        while let Some(id) = open {
            (self.all[id].number, open) = (None, self.all[id].around);
        }
        self.has_lost_count = true;
    }

    pub fn number(&self) -> Option<u32> {
        self.all[self.now.filter(|_| !self.has_lost_count)?].number
    }

    /// Keeps the first and last rounds of each loop, and the start and end of what is then left.
    pub fn fold(&self, steps: &[Placed]) -> Vec<TraceStep> {
        let mut folded = Vec::new();
        self.fold_within(None, steps, 0, &mut folded);
        let (head, tail) = (limits::TRACE_LENGTH / 4, limits::TRACE_LENGTH * 3 / 4);
        if folded.len() > head + 1 + tail {
            folded.splice(head..folded.len() - tail, [gap()]);
        }
        folded.dedup_by(|next, last| next.deed == Deed::Gap && last.deed == Deed::Gap);
        folded
    }

    fn fold_within(
        &self,
        around: Option<RoundId>,
        steps: &[Placed],
        nesting: usize,
        folded: &mut Vec<TraceStep>,
    ) {
        // The round directly within `around` that a step is in.
        let round = |step: &Placed| {
            let outwards = std::iter::successors(step.0, |&id| self.all[id].around);
            let near = outwards.take(limits::FOLDED_NESTING - nesting);
            near.take_while(|&id| Some(id) != around).find(|&id| self.all[id].around == around)
        };
        let entry = |step: &Placed| round(step).map(|id| self.all[id].first);
        for stretch in steps.chunk_by(|one, other| entry(one) == entry(other)) {
            let Some(first) = round(&stretch[0]) else {
                folded.extend(stretch.iter().map(|step| step.1.clone()));
                continue;
            };
            let rounds: Vec<_> =
                stretch.chunk_by(|one, other| round(one) == round(other)).collect();
            let is_long = rounds.len() > limits::ROUNDS_UNFOLDED;
            let middle = limits::ROUNDS_KEPT..rounds.len().saturating_sub(limits::ROUNDS_KEPT);
            for (at, each) in rounds.iter().enumerate() {
                if !is_long || !middle.contains(&at) {
                    self.fold_within(round(&each[0]), each, nesting + 1, folded);
                } else if at == middle.start {
                    let number = |at: usize| self.all[round(&rounds[at][0])?].number;
                    let deed = number(at)
                        .zip(number(middle.end - 1))
                        .map(|(first, last)| Deed::Rounds { first, last });
                    let of = self.all[first].of;
                    let span = of.condition.unwrap_or(of.span);
                    folded.push(deed.map_or_else(gap, |deed| TraceStep {
                        span,
                        deed,
                        round: None,
                    }));
                }
            }
        }
    }
}

pub fn gap() -> TraceStep {
    TraceStep { span: Span::default(), deed: Deed::Gap, round: None }
}
