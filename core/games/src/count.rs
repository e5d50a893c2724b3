//! The counts of states, of their classes under symmetry, and of legal boards.

use crate::explicit::Automaton;
use crate::plan::Plan;
use crate::{atoms, symbolic};
use stepcheck_board::{Bits, Points};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::Report;

/// Takes what it can from an automaton that was built anyway, if every symmetry has reduced it.
pub fn from_automaton<B: Bits>(plan: &Plan, automaton: &Automaton<B>, report: &mut Report) {
    if plan.request.symmetry && atoms::named_points(&plan.formula).is_empty() {
        let (start, transforms) = (plan.record.state.cast(), &automaton.table.zobrist.transforms);
        let closed = transforms.iter().all(|transform| transform.state(&start) == start);
        report.states = closed.then(|| automaton.unfolded_len().to_string());
        report.classes = Some(automaton.len().to_string());
    }
}

/// Finds whichever counts building the arena did not.
pub fn complete<B: Bits>(
    plan: &Plan,
    report: &mut Report,
    deadline: &Deadline,
) -> Result<(), Stop> {
    let (rules, start) = (&plan.record.rules, plan.record.state.cast::<B>());
    if rules.is_go() {
        let boards = symbolic::legal_boards(rules.grid.width, rules.grid.height, deadline)?;
        report.legal_boards = Some(boards.to_string());
    }
    report.stop.map_or(Ok(()), Err)?;
    if report.classes.is_none() {
        report.classes =
            Some(plan.automaton::<B>(Points::none(), &|_| true).whole(deadline)?.len().to_string());
    }
    if report.states.is_none() {
        // The reachable states are whole orbits only under the position's own symmetries.
        let own = plan.automaton(Points::none(), &|transform| transform.state(&start) == start);
        report.states = Some(own.whole(deadline)?.unfolded_len().to_string());
    }
    Ok(())
}
