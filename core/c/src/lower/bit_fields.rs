//! Reads and writes a bit-field, by shifting and masking the integer that holds it.

use super::*;

impl Lowerer<'_> {
    /// The unsigned integer that holds a bit-field of type `ty`.
    fn unit_of(&self, ty: TypeId) -> Scalar {
        Scalar::Int(IntType {
            bits: self.scalar(ty).int().map_or(8, |int| int.bits),
            signed: false,
            ideal: false,
        })
    }

    fn apply(&mut self, op: BinaryOp, left: ExprId, right: i128) -> ExprId {
        let Expr { ty, span, .. } = self.program[left];
        let right = self.literal(operands::Number::Int(right), ty, span);
        self.expr(ExprKind::Binary(op, left, right), ty, span)
    }

    pub(super) fn load_bits(
        &mut self,
        address: ExprId,
        bits: Bits,
        ty: TypeId,
        span: Span,
    ) -> Result<Value> {
        let unit = self.expr(ExprKind::Load(address), self.unit_of(ty), span);
        let shifted = self.apply(BinaryOp::Shr, unit, bits.shift.into());
        let field = self.apply(BinaryOp::And, shifted, (1 << bits.width) - 1);
        let is_narrow = bits.width < self.types().int_type(IntKind::Int).bits;
        let result = if is_narrow { TypeId::INT } else { self.promoted(ty) };
        let mut expr = self.cast(field, self.scalar(result));
        if self.scalar(ty).int().is_some_and(|int| int.signed) {
            expr = self.sign_extended(expr, bits.width);
        }
        if bits.width > 32 && bits.width < 64 {
            self.odd_widths.insert(expr, bits.width);
        }
        Ok(Value { expr, ty: result })
    }

    /// The width in which gcc computes with these operands, if it is that of a wide bit-field.
    pub(super) fn odd_width(&self, operands: &[Value]) -> Option<u8> {
        let width = |value: &Value| {
            let declared = self.scalar(value.ty).int().map_or(64, |int| int.bits);
            self.odd_widths.get(&value.expr).copied().unwrap_or(declared)
        };
        operands.iter().map(width).max().filter(|width| (33..64).contains(width))
    }

    /// Keeps the low bits of a value, if it is computed in an odd width.
    pub(super) fn wrapped(&mut self, value: Value, width: Option<u8>) -> Value {
        let Some(width) = width else { return value };
        let mut expr = self.apply(BinaryOp::And, value.expr, (1 << width) - 1);
        if self.scalar(value.ty).int().is_some_and(|int| int.signed) {
            expr = self.sign_extended(expr, width);
        }
        self.odd_widths.insert(expr, width);
        Value { expr, ..value }
    }

    fn sign_extended(&mut self, field: ExprId, width: u8) -> ExprId {
        let flipped = self.apply(BinaryOp::Xor, field, 1 << (width - 1));
        self.apply(BinaryOp::Sub, flipped, 1 << (width - 1))
    }

    pub(super) fn store_bits(&mut self, address: ExprId, bits: Bits, value: Value, span: Span) {
        let (unit, mask) = (self.unit_of(value.ty), ((1 << bits.width) - 1) << bits.shift);
        let old = self.expr(ExprKind::Load(address), unit, span);
        self.strict.idle_loads.insert(old);
        let kept = self.apply(BinaryOp::And, old, !mask);
        let new = self.cast(value.expr, unit);
        let shifted = self.apply(BinaryOp::Shl, new, bits.shift.into());
        let field = self.apply(BinaryOp::And, shifted, mask);
        let value = self.expr(ExprKind::Binary(BinaryOp::Or, kept, field), unit, span);
        self.emit(InstrKind::Store { pointer: address, value }, span);
    }
}
