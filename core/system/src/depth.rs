//! How deep a recursion goes, for the `limits` check.
//!
//! A summary looks at one call, and not at the stack below it. The stack is still known to be large
//! enough if some parameter falls with every call, stays at 0 or above, and starts low enough.

use crate::Walker;
use stepcheck_c::ir::{BinaryOp, Callee, ExprId, ExprKind, FunctionId, InstrKind, Program, Site};
use stepcheck_c::limits::STACK_BYTES;
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::State;

impl Walker {
    /// A condition that is enough for the check at `site`, in the innermost call of `state`.
    pub(crate) fn stack_suffices(&self, state: &mut State, site: Site) -> Option<Term> {
        let (symex, program, function) =
            (&self.symex, &*self.symex.program, state.calls().next_back()?);
        let mut from_check =
            program[function].instructions().skip_while(|instr| instr.site != site);
        let args = own_call(function, &from_check.nth(1)?.kind)?;
        let at = self.falling_parameter(function)?;
        let (param, next) = (
            symex.var(state, program[function].params[at])?.clone(),
            symex.evaluate(state, args[at]),
        );
        let terms = &*symex.terms;
        let frames = |ids: &mut dyn Iterator<Item = FunctionId>| {
            ids.map(|id| program[id].frame_bytes).fold(0, u64::saturating_add)
        };
        let spare = STACK_BYTES.checked_sub(frames(&mut program.function_ids()))?;
        let deepest = spare
            / frames(&mut program.function_ids().filter(|&id| self.calls.is_recursive(id))).max(1);
        let count = |value: Term| terms.convert(value, false, Sort::Bits(64));
        // Read as unsigned, a negative number is neither low nor lower.
        let (param, next) = (count(param.term()), count(next.term()));
        Some(terms.and(terms.ult(next, param), terms.ule(param, terms.bits(64, deepest.into()))))
    }

    /// The position of a parameter that every recursive call seems to lower, and that nothing assigns.
    fn falling_parameter(&self, function: FunctionId) -> Option<usize> {
        let (program, body) = (&*self.symex.program, &self.symex.program[function]);
        let kinds = || body.instructions().map(|instr| &instr.kind);
        let others = kinds().filter(|kind| own_call(function, kind).is_none());
        let mut callees = others.flat_map(|kind| self.calls.targets(program, kind));
        if callees.any(|id| self.calls.reachable(id).contains(&function)) {
            return None;
        }
        body.params.iter().enumerate().position(|(at, param)| {
            program[*param].plain.is_some_and(|ty| ty.int().is_some())
                && kinds().all(|kind| !kind.written().contains(param))
                && kinds()
                    .filter_map(|kind| own_call(function, kind))
                    .all(|args| lowers(program, args[at]))
        })
    }
}

fn own_call(function: FunctionId, kind: &InstrKind) -> Option<&[ExprId]> {
    match kind {
        InstrKind::Call { callee, args, .. } if *callee == Callee::Direct(function) => Some(args),
        _ => None,
    }
}

fn lowers(program: &Program, arg: ExprId) -> bool {
    match program[arg].kind {
        ExprKind::Convert(inner) => lowers(program, inner),
        kind => matches!(
            kind,
            ExprKind::Binary(BinaryOp::Sub | BinaryOp::Div | BinaryOp::Shr | BinaryOp::Rem, ..)
        ),
    }
}
