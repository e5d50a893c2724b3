//! An annotation is a comment to gcc, so evaluating it must not change how the run goes on.

use crate::ir::{Callee, CheckKind, ExitKind, FunctionId, Instr, InstrKind, Program, VarId};
use crate::{Result, refuse};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::Error;

/// Refuses a clause that has an effect. One that divides by zero or leaves a declared array is made
/// to fail, since a fault would end the run and so hide the assertions after it.
pub fn keep_harmless(program: &mut Program, clauses: &[Span]) -> Result<()> {
    let clause_of = |span: Span| clauses.iter().copied().find(|clause| clause.contains(span));
    for instr in program.instructions() {
        let Some(clause) = clause_of(instr.span) else { continue };
        let is_own = |var: VarId| program[var].is_temporary || clause.contains(program[var].span);
        let assigns = matches!(instr.kind, InstrKind::Assign { var, .. } if !is_own(var));
        if assigns || has_effect(program, instr, &mut Vec::new()) {
            return refuse(instr.span, Error::AnnotationWithEffect);
        }
    }
    let blocks = program.functions.iter_mut().flat_map(|function| &mut function.blocks);
    for instr in blocks.flat_map(|block| &mut block.instrs) {
        if let InstrKind::Check { kind, .. } = &mut instr.kind
            && matches!(kind, CheckKind::Bounds | CheckKind::DivByZero | CheckKind::Shift)
            && let Some(clause) = clause_of(instr.span)
        {
            (*kind, instr.span) = (CheckKind::Assert, clause);
        }
    }
    Ok(())
}

/// Other than on the variables of its own call. `seen` has the functions that were looked at.
fn has_effect(program: &Program, instr: &Instr, seen: &mut Vec<FunctionId>) -> bool {
    match instr.kind {
        InstrKind::Assign { var, .. } => program[var].owner.is_none() && !program[var].is_temporary,
        InstrKind::Call { callee: Callee::Direct(id), .. } if seen.contains(&id) => false,
        InstrKind::Call { callee: Callee::Direct(id), .. } => {
            seen.push(id);
            program[id].blocks.iter().any(|block| matches!(block.exit.kind, ExitKind::Halt(_)))
                || program[id].instructions().any(|each| has_effect(program, each, seen))
        }
        InstrKind::Call { .. } => true,
        ref kind => {
            let effects = kind.effects();
            effects.writes_memory || effects.changes_streams || effects.is_unknown
        }
    }
}
