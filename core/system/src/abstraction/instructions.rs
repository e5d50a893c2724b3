//! The abstraction of each instruction, and of each way out of a block.

use super::code::COUNT;
use super::{Abstractor, Bounds};
use stepcheck_c::ir::{
    CheckKind, CompareOp, ExitKind, ExprId, ExprKind, Instr, InstrKind, Region, Scalar, VarId,
};
use stepcheck_protocol::c::ORDINARY_INPUT;

impl Abstractor<'_> {
    pub(super) fn exit(&mut self, kind: ExitKind) -> ExitKind {
        match kind {
            ExitKind::Branch { condition, then, otherwise } => {
                ExitKind::Branch { condition: self.number(condition), then, otherwise }
            }
            ExitKind::Return(Some(value)) if self.program[value].ty == Scalar::Pointer => {
                let value = self.value(value);
                self.assign(&self.returned.clone(), value);
                ExitKind::Return(None)
            }
            ExitKind::Return(value) => {
                ExitKind::Return(value.and_then(|value| self.value(value).pop()))
            }
            ExitKind::Halt(_) => ExitKind::Halt(None),
            ExitKind::Jump(_) => kind,
        }
    }

    pub(super) fn instruction(&mut self, instr: &Instr) -> Option<()> {
        let (program, pointers) = (self.program, self.pointers);
        match instr.kind {
            InstrKind::Assign { var, value } => {
                let value = self.value(value);
                self.set(Some(var), value);
            }
            InstrKind::Host { function, .. } if function.effects().is_unknown => {
                self.code.emit(InstrKind::Host { result: None, function, args: Vec::new() })
            }
            InstrKind::Havoc { ref origin, .. } if instr.kind.effects().is_unknown => {
                let var = self.code.temporary(COUNT);
                self.code.emit(InstrKind::Havoc { var, origin: origin.clone() });
            }
            InstrKind::Havoc { var, .. } => self.choose(var),
            InstrKind::Check { kind, holds } => self.check(kind, holds),
            InstrKind::Assume(condition) => {
                let condition = self.number(condition);
                self.code.assume(condition);
            }
            InstrKind::Store { pointer, value } => {
                let (address, parts) = (self.value(pointer), self.value(value));
                self.store(
                    Some(instr.site),
                    &pointers.of(program, pointer),
                    address,
                    parts,
                    program[value].ty,
                );
            }
            InstrKind::Declare { var, size, zeroed } => {
                self.create(var, pointers.home(var), size, zeroed)
            }
            InstrKind::Allocate { result, region, size, zeroed, .. } => {
                self.create(result, pointers.block(instr.site), size, zeroed);
                if region == Region::Heap {
                    self.refuse_excess(result, size);
                    self.count_blocks(&instr.kind);
                }
            }
            InstrKind::Free(_) => self.count_blocks(&instr.kind),
            InstrKind::Copy { .. } | InstrKind::Fill { .. } => {
                let always = self.code.truth(true);
                self.disturb(instr.site, always);
                self.clobber(&pointers.written_by(program, &instr.kind));
            }
            InstrKind::Call { result, ref args, .. } => self.call(instr, result, args)?,
            InstrKind::Scan { result, ref items } => self.scan(result, items),
            InstrKind::ReadChar { result } => self.read_byte(None, Some(result)),
            InstrKind::Print { result, .. } => {
                self.forget(result);
                self.write_output();
            }
            InstrKind::Host { result, function, ref args } => {
                self.host(result, function, args);
                self.clobber(&pointers.written_by(program, &instr.kind));
            }
            InstrKind::Release(_) | InstrKind::Skip => {}
        }
        Some(())
    }

    /// Gives a variable any value that the user's assumptions allow an input.
    pub(super) fn choose(&mut self, var: VarId) {
        self.forget(Some(var));
        if self.assumptions.moderate_values
            && self.program[var].plain.and_then(Scalar::int).is_some()
        {
            let (code, most) = (&mut self.code, ORDINARY_INPUT as i32);
            let number = code.read(self.vars[var.index()][0]);
            let count = code.convert(number, COUNT);
            let ends = [code.is(count, CompareOp::Ge, -most), code.is(count, CompareOp::Le, most)];
            let is_moderate = code.all(&ends);
            code.assume(is_moderate);
        }
    }

    fn check(&mut self, kind: CheckKind, holds: ExprId) {
        let is_access = matches!(
            kind,
            CheckKind::Bounds | CheckKind::Pointer | CheckKind::Library | CheckKind::Free
        );
        if !kind.is_fatal() || is_access && self.bounds == Bounds::Ignored {
            return;
        }
        if let ExprKind::Valid { pointer, size, .. } = self.program[holds].kind {
            let (pointer, bytes) = (self.value(pointer), self.as_count(size));
            return self.require_within(&pointer, bytes);
        }
        let holds = self.number(holds);
        self.code.assume(holds);
    }

    pub(super) fn require_within(&mut self, pointer: &[ExprId], bytes: ExprId) {
        if self.bounds == Bounds::Checked {
            let (is_empty, is_within) =
                (self.code.is(bytes, CompareOp::Le, 0), self.is_within(pointer, bytes));
            let is_valid = self.code.or(is_empty, is_within);
            self.code.assume(is_valid);
        }
    }
}
