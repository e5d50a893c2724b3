//! Calls out what holds only because no run gets to it.

use crate::decide::Decided;
use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::task::Task;
use crate::unroll::Unrolled;
use stepcheck_c::ir::CheckKind;
use stepcheck_protocol::bugs::{Remark, Status};
use stepcheck_protocol::{Budget, Diagnostic};
use stepcheck_solver::Term;

/// Something that a run may do.
#[derive(Clone, Copy, PartialEq)]
enum Point {
    Property(PropertyId),
    BeforeAssumption(usize),
    AfterAssumption(usize),
    EndAtAssumption(usize),
    /// It ends in some other way, or goes past the bound.
    Survival,
}

impl Decided {
    /// It is no loss if the budget runs out.
    pub fn remark_on_reach(
        &mut self,
        task: &Task,
        unrolled: &Unrolled,
        oracle: &mut Oracle,
        budget: &Budget,
    ) {
        let holding = task.properties.ids().filter(|&id| {
            self.statuses[id.index()] == Status::Holds && !task.properties[id].is_trap
        });
        let mut unseen: Vec<(Point, Term)> =
            holding.map(|id| (Point::Property(id), unrolled.reached[id.index()])).collect();
        let may_drop = unrolled.assumptions.iter().enumerate();
        for (index, assumption) in may_drop.filter(|(_, each)| each.drops != Term::FALSE) {
            unseen.push((Point::BeforeAssumption(index), assumption.reached));
            unseen.push((Point::AfterAssumption(index), assumption.passed));
            unseen.push((Point::EndAtAssumption(index), assumption.drops));
        }
        if !unrolled.assumptions.is_empty() {
            unseen.push((Point::Survival, oracle.terms.not(unrolled.is_dropped)));
        }
        unseen.retain(|&(_, term)| term != Term::TRUE);
        if oracle.sift(&mut unseen, budget, |_, _| {}).is_err() {
            unseen.retain(|&(_, term)| term == Term::FALSE);
        }
        let never = |point| unseen.iter().any(|&(other, _)| other == point);

        let nothing_fails = self.findings.is_empty() && !self.statuses.contains(&Status::Unknown);
        for id in task.properties.ids() {
            let place = task.properties[id];
            // To be unreachable is the point of a trap, unless no run is left at all.
            let is_moot = place.is_trap && never(Point::Survival) && nothing_fails;
            if never(Point::Property(id)) || is_moot {
                self.statuses[id.index()] = Status::Unreachable;
                // After a finding it is no surprise that no run gets further.
                if place.kind == CheckKind::Assert && nothing_fails {
                    self.remarks.push(Diagnostic::at(place.span, Remark::UnreachableAssertion));
                }
            }
        }

        let indices = || 0..unrolled.assumptions.len();
        let blocks = |&index: &usize| {
            never(Point::AfterAssumption(index)) && !never(Point::BeforeAssumption(index))
        };
        let remark = match self.cut {
            None => Remark::ContradictoryAssumption,
            Some(_) => Remark::AssumptionUnmet { bound: self.bound },
        };
        let mut blamed: Vec<_> =
            indices().filter(blocks).map(|index| (index, remark.clone())).collect();
        // In a loop, each assumption may let some run pass in an early round.
        if blamed.is_empty() && never(Point::Survival) {
            let drops = |&index: &usize| {
                unrolled.assumptions[index].drops != Term::FALSE
                    && !never(Point::EndAtAssumption(index))
            };
            blamed.extend(indices().rfind(drops).map(|index| (index, Remark::NoRunLeft)));
        }
        let at =
            |(index, remark): (usize, _)| Diagnostic::at(unrolled.assumptions[index].span, remark);
        self.remarks.splice(..0, blamed.into_iter().map(at));
    }
}
