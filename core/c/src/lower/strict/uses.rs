//! The uses in an instruction that may need a check: reads of variables and of memory, and
//! conversions of floats.

use crate::ir::*;

pub struct Use {
    pub expr: ExprId,
    /// It counts only if each of these conditions has the value beside it, as in an arm of `?:`.
    pub guards: Vec<(ExprId, bool)>,
}

/// Operands come before what is computed from them.
pub fn of(program: &Program, roots: impl IntoIterator<Item = ExprId>) -> Vec<Use> {
    let mut uses = Vec::new();
    roots.into_iter().for_each(|root| collect(program, root, &mut Vec::new(), &mut uses));
    uses
}

pub fn of_instruction(program: &Program, function: FunctionId, instr: &InstrKind) -> Vec<Use> {
    let mut uses = of(program, instr.operands());
    // To write a struct to a file is to copy it, padding and all.
    if program[function].is_library && &*program[function].name == "fwrite" {
        uses.clear();
    } else if let Some(value) = copied_element(program, instr) {
        uses.retain(|each| each.expr != value);
    }
    uses
}

/// The `b[j]` of `a[i] = b[j]`. To copy an element is no use of it, and the copy is unset in turn.
fn copied_element(program: &Program, instr: &InstrKind) -> Option<ExprId> {
    let &InstrKind::Store { pointer, value } = instr else { return None };
    let ExprKind::Load(source) = program[value].kind else { return None };
    let is_scalar = |var: VarId| program.types.scalar(program[var].ty).is_some();
    // The temporary may be the arguments of `fprintf`.
    let is_kept = program.base(pointer).is_none_or(|var| !program[var].is_temporary);
    let [from, to] = [source, pointer].map(|side| program.base(side).is_some_and(is_scalar));
    (is_kept && !from && !to).then_some(value)
}

fn collect(program: &Program, expr: ExprId, guards: &mut Vec<(ExprId, bool)>, uses: &mut Vec<Use>) {
    let Expr { kind, ty, .. } = program[expr];
    let mut operands = kind.operands();
    let first = operands.next();
    first.into_iter().for_each(|first| collect(program, first, guards, uses));
    for (index, operand) in operands.enumerate() {
        let counts_if = match (kind, ty) {
            (ExprKind::Select(..), _) => Some(index == 0),
            (ExprKind::Binary(BinaryOp::And, ..), Scalar::Bool) => Some(true),
            (ExprKind::Binary(BinaryOp::Or, ..), Scalar::Bool) => Some(false),
            _ => None,
        };
        let outer = guards.len();
        guards.extend(first.zip(counts_if));
        collect(program, operand, guards, uses);
        guards.truncate(outer);
    }
    let is_use = match kind {
        ExprKind::Var(_) | ExprKind::Load(_) => true,
        ExprKind::Convert(from) => program[from].ty.is_float() && ty.int().is_some(),
        _ => false,
    };
    uses.extend(is_use.then(|| Use { expr, guards: guards.clone() }));
}
