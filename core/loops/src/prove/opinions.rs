//! Each kind of tactic on its own. The engine stops at the first answer, so only this can show two
//! that contradict each other.

use super::schedule::Tactic;
use super::{Finding, Prover};
use crate::source::Source;
use stepcheck_protocol::loops::Request;
use stepcheck_protocol::{Deadline, IntModel};
use stepcheck_system::View;

/// For tests: who found an answer in its first pass, and whether that is that the program ends.
pub fn opinions(request: &Request, ints: IntModel) -> Vec<(String, bool)> {
    let Ok(source) = Source::compile(request) else { return Vec::new() };
    let ask = |name: String, keeps: &dyn Fn(View, Tactic) -> bool| {
        let mut prover =
            Prover::new(source.views.clone(), ints, request.assumptions).keeping(keeps);
        while prover.pass() == Some(0) {
            if let Some(finding) = prover.advance(&Deadline::never()) {
                return Some((name, matches!(finding, Finding::Ranked(..) | Finding::Unwound(..))));
            }
        }
        None
    };
    let ranking = [View::Loose, View::Bounded, View::Inlined, View::Exact].map(|view| {
        ask(format!("ranking in {view:?}"), &|own, tactic| own == view && tactic.is_for_ending())
    });
    let others = [
        Tactic::Run,
        Tactic::Unwind,
        Tactic::Sample,
        Tactic::Probe,
        Tactic::Overshoot,
        Tactic::Seek,
        Tactic::Fuzz,
    ];
    let others = others.map(|only| ask(format!("{only:?}"), &|_, tactic| tactic == only));
    ranking.into_iter().chain(others).flatten().collect()
}
