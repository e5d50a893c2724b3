//! A witness or counterexample: the engine's play, written down until it ends or repeats.

use super::play::Player;
use crate::limits;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::{Role, Trace, Transition};

/// `None` where no one path shows anything, as for an `AG` that holds.
pub fn trace(player: &Player) -> Result<Option<Trace>, Stop> {
    let Some(start) = player.starts(1)?.pop() else { return Ok(None) };
    let mut trace = Trace {
        start: start.state.clone(),
        steps: Vec::new(),
        loops_to: None,
        is_sample: false,
        abridged: false,
    };
    let mut visited = vec![start];
    while let Some(position) = visited.last().filter(|position| position.node.is_some()) {
        let turn = player.turn(position)?;
        let Some((actions, next)) =
            turn.options.into_iter().next().filter(|_| turn.role != Role::Free)
        else {
            break;
        };
        trace.is_sample |= turn.role != Role::Path;
        trace.steps.push(Transition { actions, next: next.state.clone() });
        trace.loops_to = visited.iter().position(|earlier| *earlier == next).map(|at| at as u32);
        trace.abridged = trace.loops_to.is_none() && trace.steps.len() == limits::TRACE_STEPS;
        if trace.loops_to.is_some() || trace.abridged {
            break;
        }
        visited.push(next);
    }
    let shows_something = !trace.steps.is_empty() || player.checker.verdict() == Some(false);
    Ok(shows_something.then_some(trace))
}
