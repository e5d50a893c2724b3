//! Gives each call and each return a step of its own in the Run view.
//!
//! A step lasts until the next statement starts. In `return n * f(n - 1);` none starts between one
//! return and the next, so a whole recursion would unwind in one step. The statement is therefore
//! made to start again after such a call.

use crate::ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::Span;

/// The instructions and exits at which a statement starts again, each with that statement.
pub fn of(program: &Program, function: &Function) -> FxHashMap<Site, Span> {
    let (mut resumptions, mut statement) = (FxHashMap::default(), function.span);
    for block in &function.blocks {
        for (index, instr) in block.instrs.iter().enumerate() {
            statement = instr.starts.unwrap_or(statement);
            if calls_user(program, instr)
                && calls_or_returns_next(program, function, block, index + 1)
            {
                let next = block.instrs.get(index + 1).map_or(block.exit.site, |next| next.site);
                resumptions.insert(next, statement);
            }
        }
        statement = block.exit.starts.unwrap_or(statement);
    }
    resumptions
}

fn calls_user(program: &Program, instr: &Instr) -> bool {
    match instr.kind {
        InstrKind::Call { callee: Callee::Direct(callee), .. } => !program[callee].is_library,
        InstrKind::Call { .. } => true,
        _ => false,
    }
}

/// Whether a call or a return can be reached from an instruction before any statement starts.
fn calls_or_returns_next(
    program: &Program,
    function: &Function,
    block: &Block,
    index: usize,
) -> bool {
    let (mut ahead, mut seen) = (vec![(block, index)], FxHashSet::default());
    while let Some((Block { instrs, exit }, index)) = ahead.pop() {
        match instrs[index..]
            .iter()
            .find(|instr| instr.starts.is_some() || calls_user(program, instr))
        {
            Some(instr) if instr.starts.is_none() => return true,
            None if exit.starts.is_none() && matches!(exit.kind, ExitKind::Return(_)) => {
                return true;
            }
            None if exit.starts.is_none() => {
                let unseen = exit.kind.successors().filter(|&next| seen.insert(next));
                ahead.extend(unseen.map(|next| (&function[next], 0)));
            }
            _ => {}
        }
    }
    false
}
