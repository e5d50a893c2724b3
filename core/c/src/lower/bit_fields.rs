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
        let right = self.literal(constants::Number::Int(right), ty, span);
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
            let sign = 1 << (bits.width - 1);
            let flipped = self.apply(BinaryOp::Xor, expr, sign);
            expr = self.apply(BinaryOp::Sub, flipped, sign);
        }
        Ok(Value { expr, ty: result })
    }

    pub(super) fn store_bits(&mut self, address: ExprId, bits: Bits, value: Value, span: Span) {
        let (unit, mask) = (self.unit_of(value.ty), ((1 << bits.width) - 1) << bits.shift);
        let old = self.expr(ExprKind::Load(address), unit, span);
        let kept = self.apply(BinaryOp::And, old, !mask);
        let new = self.cast(value.expr, unit);
        let shifted = self.apply(BinaryOp::Shl, new, bits.shift.into());
        let field = self.apply(BinaryOp::And, shifted, mask);
        let value = self.expr(ExprKind::Binary(BinaryOp::Or, kept, field), unit, span);
        self.emit(InstrKind::Store { pointer: address, value }, span);
    }
}
