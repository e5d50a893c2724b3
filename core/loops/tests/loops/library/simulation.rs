//! Whether a run of the interpreter is also a run of a view: can the view take the same branches?

use std::collections::{BTreeMap, VecDeque};
use stepcheck_c::interp::Machine;
use stepcheck_c::ir::{Callee, ExitKind, Function, InstrKind, Program, Site};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::Term;
use stepcheck_system::Walker;

const STEPS: usize = 500;

/// Which way the run goes at each branch, leaving out calls that the view knows by their contract.
fn branches(
    mut machine: Machine,
    slice: &Program,
    view: &Program,
) -> BTreeMap<Site, VecDeque<bool>> {
    let (mut ways, mut calls) = (BTreeMap::<_, VecDeque<_>>::new(), Vec::new());
    for _ in 0..STEPS {
        let at = machine.position();
        calls.truncate(machine.depth() - 1);
        calls.push(at.function);
        if machine.step().is_some() {
            break;
        }
        let block = &slice[at.function][at.block];
        if let ExitKind::Branch { then, .. } = block.exit.kind
            && at.index == block.instrs.len()
            && calls.iter().all(|&id| !view[id].blocks.is_empty())
        {
            ways.entry(at.site).or_default().push_back(machine.position().block == then);
        }
    }
    ways
}

pub fn allows(view: &Walker, machine: Machine, slice: &Program) -> bool {
    let (symex, program) = (&view.symex, &*view.symex.program);
    let mut ways = branches(machine, slice, program);
    let (mut state, mut followed, mut steps) = (symex.initial(), Term::TRUE, 0);
    let mut calls = vec![(program.entry, Function::ENTRY, 0, None)];
    while let Some((function, block, index, result)) = calls.pop() {
        let mut go_to = |block, index| calls.push((function, block, index, result));
        match (program[function][block].instrs.get(index), &program[function][block].exit) {
            (Some(instr), _) => {
                go_to(block, index + 1);
                match instr.kind {
                    InstrKind::Call { callee: Callee::Direct(callee), ref args, result } => {
                        symex.enter(&mut state, callee, args);
                        calls.push((callee, Function::ENTRY, 0, result));
                    }
                    InstrKind::Call { .. } => break,
                    _ => symex
                        .execute(&mut state, instr)
                        .into_iter()
                        .for_each(|required| symex.assume(&mut state, required.holds)),
                }
                // Past a gap the view promises nothing.
                if state.inexact != Term::FALSE {
                    break;
                }
            }
            (None, exit) => match exit.kind {
                ExitKind::Jump(next) => go_to(next, 0),
                ExitKind::Branch { condition, then, otherwise } => {
                    let Some(way) = ways.get_mut(&exit.site).and_then(VecDeque::pop_front) else {
                        break;
                    };
                    let holds = symex.condition(&mut state, condition);
                    if state.inexact != Term::FALSE {
                        break;
                    }
                    symex.assume(&mut state, if way { holds } else { symex.terms.not(holds) });
                    followed = state.guard;
                    go_to(if way { then } else { otherwise }, 0);
                }
                ExitKind::Return(value) => symex.leave(&mut state, value, result),
                ExitKind::Halt(_) => break,
            },
        }
        // A loop of the slice may have no branch left in it.
        steps += 1;
        if steps > 100 * STEPS {
            break;
        }
    }
    let budget = Budget::new(300_000, Deadline::never());
    followed != Term::FALSE
        && !matches!(Decider::new(&symex.terms).check(&[followed], &budget), Outcome::Unsat(_))
}
