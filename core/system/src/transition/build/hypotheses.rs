//! What one trial at building a system takes for granted.

use crate::summary::{Summary, Written};
use crate::{CutPoints, Walker};
use rustc_hash::FxHashSet;
use stepcheck_c::ir::FunctionId;
use stepcheck_symex::State;
use stepcheck_symex::executor::{CutPoint, Point};

/// Where a location is: in which copy of a function, and at which point. The entry function is
/// copy 0.
pub type Site = (usize, Point);

/// Each trial that refutes some of these is followed by another.
pub struct Hypotheses {
    pub cut_points: CutPoints,
    /// Only the slots with these numbers change at each point.
    pub changing: FxHashSet<(Site, usize)>,
    /// With a past, calls change only these.
    pub written: FxHashSet<Written>,
    /// Each loop is entered only at its header, so that it has one past.
    pub remembers_past: bool,
    pub are_refuted: bool,
}

impl Hypotheses {
    pub fn cut_also(&mut self, point: CutPoint) {
        if let CutPoints::Only { chosen, .. } = &mut self.cut_points
            && chosen.insert(point)
        {
            // Copies may be numbered differently from now on.
            self.changing.clear();
            self.are_refuted = true;
        }
    }

    /// The summary for a call from `state` in a copy. An outermost call gets a new copy.
    pub fn summary(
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
