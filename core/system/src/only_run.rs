//! A program that is given nothing has one run. If the interpreter gets to its end, that is a proof.

use crate::calls::walk_function;
use crate::pointers::{Pointers, Targets};
use crate::{Visits, Walker};
use stepcheck_c::interp::Outcome;
use stepcheck_c::ir::{BlockId, ExprId, ExprKind, Function, FunctionId, InstrKind, VarId};
use stepcheck_protocol::c::Witness;
use stepcheck_protocol::{Budget, Stop};

/// `None` if there may be other runs, or the interpreter cannot follow this one.
pub(crate) fn follow(
    walker: &Walker,
    pointers: &Pointers,
    budget: &Budget,
) -> Result<Option<Visits>, Stop> {
    if !is_only(walker, pointers) {
        return Ok(None);
    }
    let mut machine = walker.machine_for(&walker.symex.program, &Witness::default());
    let mut visits = Visits::new();
    loop {
        match walker.next_cut(&mut machine, budget) {
            Ok((cut, _)) => *visits.entry((cut.function, cut.block)).or_default() += 1,
            Err(Some(Outcome::GaveUp(_))) => return Ok(None),
            // In another world it may run differently.
            Err(_) if machine.has_used_address() || !machine.consulted().is_empty() => {
                return Ok(None);
            }
            Err(Some(_)) => return Ok(Some(visits)),
            Err(None) => return Err(Stop::Work),
        }
    }
}

/// Whether nothing that is read is arbitrary: no input, and no variable or object without a value.
fn is_only(walker: &Walker, pointers: &Pointers) -> bool {
    let program = &*walker.symex.program;
    let (mut read, mut arbitrary) = (Targets::new(), Vec::new());
    for id in walker.calls.reachable(program.entry) {
        let function = &program[id];
        let is_unset = |&var: &VarId| {
            program[var].plain.is_some()
                && !function.params.contains(&var)
                && walker.symex.is_live(var, Function::ENTRY)
        };
        if function.locals.iter().any(is_unset)
            || function.block_ids().any(|block| reads_choice(walker, id, block))
        {
            return false;
        }
        walk_function(program, function, &mut |_, expr| {
            if let Some(address) = expr.kind.address_read() {
                read.extend(pointers.of(program, address));
            }
        });
        for instr in function.instructions() {
            match instr.kind {
                InstrKind::Declare { var, zeroed: false, .. } => arbitrary.push(pointers.home(var)),
                InstrKind::Allocate { zeroed: false, .. } => {
                    arbitrary.push(pointers.block(instr.site))
                }
                InstrKind::Copy { from, .. } => read.extend(pointers.of(program, from)),
                ref kind if kind.effects().looks_outside => return false,
                ref kind if kind.effects().reads_memory => {
                    read.extend(pointers.offered(program, &kind.operands()))
                }
                _ => {}
            }
        }
    }
    !pointers.are_unknown
        && program.statics.iter().all(|item| item.arbitrary.is_none())
        && read.iter().all(|target| !arbitrary.contains(&target.0))
}

/// Whether a block makes up a value that may be read before it is replaced.
fn reads_choice(walker: &Walker, function: FunctionId, block: BlockId) -> bool {
    let (program, mut chosen, mut is_read) = (&*walker.symex.program, Vec::new(), false);
    let block = &program[function][block];
    let mut note = |expr: ExprId, chosen: &[VarId]| {
        program.walk(expr, &mut |expr| {
            is_read |= matches!(expr.kind, ExprKind::Var(var) if chosen.contains(&var))
        })
    };
    for instr in &block.instrs {
        instr.kind.operands().into_iter().for_each(|operand| note(operand, &chosen));
        match instr.kind {
            ref kind if kind.effects().is_unknown => return true,
            InstrKind::Havoc { var, .. } if program[var].owner.is_none() => return true,
            InstrKind::Havoc { var, .. } => chosen.push(var),
            ref kind => chosen.retain(|var| !kind.written().contains(var)),
        }
    }
    block.exit.kind.operand().into_iter().for_each(|operand| note(operand, &chosen));
    is_read
        || block
            .exit
            .kind
            .successors()
            .any(|next| chosen.iter().any(|&var| walker.symex.is_live(var, next)))
}
