//! Operators on values, each with the checks that it needs.

use super::*;

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, operator: &str, operand: Value, span: Span) -> Result<Value> {
        if operator == "!" {
            let condition = self.condition(operand)?;
            let kind = match self.program[condition].kind {
                ExprKind::Compare(CompareOp::Ne, left, right) => {
                    ExprKind::Compare(CompareOp::Eq, left, right)
                }
                _ => ExprKind::Unary(UnaryOp::Not, condition),
            };
            return Ok(self.truth_value(kind, span));
        }
        if !self.is_arithmetic(operand.ty) || operator == "~" && !self.is_integer(operand.ty) {
            return self.bad_operand(operator, operand, span);
        }
        let Value { expr, ty } = self.promote(operand)?;
        let result = match (operator, self.program[expr].kind) {
            ("+", _) => Value { expr, ty },
            ("~", _) => self.value(ExprKind::Unary(UnaryOp::Not, expr), ty, span),
            (_, ExprKind::Int(number)) if number >= 0 => self.number(-number, ty, span),
            (_, ExprKind::Float(number)) => self.value(ExprKind::Float(-number), ty, span),
            _ => {
                let negated = self.value(ExprKind::Unary(UnaryOp::Neg, expr), ty, span);
                self.check_fits(negated.expr);
                negated
            }
        };
        Ok(self.wrapped(result, self.odd_width(&[operand])))
    }

    fn check_fits(&mut self, operation: ExprId) {
        let Expr { ty, span, .. } = self.program[operation];
        if ty.int().is_some_and(|int| int.signed) {
            let fits = self.expr(ExprKind::Fits(operation), Scalar::Bool, span);
            self.check(CheckKind::SignedOverflow, fits, span);
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: &str,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        use {BinaryOp::*, CompareOp::*};
        let comparison = [Eq, Ne, Lt, Le, Gt, Ge].into_iter().find(|op| op.symbol() == operator);
        let operation = [Add, Sub, Mul, Div, Rem, Shl, Shr, And, Or, Xor]
            .into_iter()
            .find(|op| op.symbol() == operator);
        let both = |test: fn(&Self, TypeId) -> bool| test(self, left.ty) && test(self, right.ty);
        let is_pointer = |this: &Self, ty| matches!(this.types()[ty], Type::Pointer(_));
        let is_address =
            |this: &Self, ty| matches!(this.types()[ty], Type::Pointer(_) | Type::Int(_));
        match (comparison, operation) {
            (Some(op), _) if both(Self::is_arithmetic) || both(is_address) => {
                self.compare(op, left, right, span)
            }
            (_, Some(op)) if both(Self::is_integer) => self.arithmetic(op, left, right, span),
            (_, Some(op @ (Add | Sub | Mul | Div))) if both(Self::is_arithmetic) => {
                self.arithmetic(op, left, right, span)
            }
            (_, Some(Sub)) if both(is_pointer) => self.distance(left, right, span),
            (_, Some(op @ (Add | Sub)))
                if is_pointer(self, left.ty) && self.is_integer(right.ty) =>
            {
                self.advance(left, right, if op == Add { 1 } else { -1 }, span)
            }
            (_, Some(Add)) if self.is_integer(left.ty) && is_pointer(self, right.ty) => {
                self.advance(right, left, 1, span)
            }
            _ if left.ty == TypeId::VOID || right.ty == TypeId::VOID => {
                refuse(span, Error::VoidValue)
            }
            _ => {
                let (left, right) = (self.type_name(left.ty), self.type_name(right.ty));
                refuse(span, Error::BadOperands { operator: operator.into(), left, right })
            }
        }
    }

    pub(super) fn compare(
        &mut self,
        op: CompareOp,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        let ty = if self.is_arithmetic(left.ty) && self.is_arithmetic(right.ty) {
            self.common_type(left.ty, right.ty)
        } else {
            TypeId::VOID_POINTER
        };
        let width = self.odd_width(&[left, right]);
        let [left, right] = [self.convert(left, ty)?, self.convert(right, ty)?];
        let kind =
            ExprKind::Compare(op, self.wrapped(left, width).expr, self.wrapped(right, width).expr);
        Ok(self.truth_value(kind, span))
    }

    pub(super) fn compare_with(
        &mut self,
        op: CompareOp,
        left: Value,
        right: i128,
        span: Span,
    ) -> Result<ExprId> {
        let fits = self.scalar(left.ty).int().is_none_or(|int| int.wrap(right) == right);
        let right =
            self.number(right, if fits { left.ty } else { TypeId::of(IntKind::LongLong) }, span);
        Ok(self.compare(op, left, right, span)?.expr)
    }

    /// Whether `0 <= value`, and `below_limit`.
    pub(super) fn within(
        &mut self,
        value: Value,
        below_limit: ExprId,
        span: Span,
    ) -> Result<ExprId> {
        if self.scalar(value.ty).int().is_some_and(|int| !int.signed) {
            return Ok(below_limit);
        }
        let zero = self.number(0, value.ty, span);
        let not_negative = self.compare(CompareOp::Le, zero, value, span)?.expr;
        Ok(self.truth_value(ExprKind::Binary(BinaryOp::And, not_negative, below_limit), span).expr)
    }

    /// Drops the runs in which a value is negative, or above `most`.
    pub(super) fn assume_up_to(&mut self, value: Value, most: i128, span: Span) -> Result<()> {
        let at_most = self.compare_with(CompareOp::Le, value, most, span)?;
        let in_range = self.within(value, at_most, span)?;
        self.emit(InstrKind::Assume(in_range), span);
        Ok(())
    }

    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        use BinaryOp::*;
        let is_shift = matches!(op, Shl | Shr);
        let ty =
            if is_shift { self.promoted(left.ty) } else { self.common_type(left.ty, right.ty) };
        let width = self.odd_width(&[left, right][..2 - usize::from(is_shift)]);
        let left = self.convert(left, ty)?;
        let right = if is_shift { self.promote(right)? } else { self.convert(right, ty)? };
        let (left, right) =
            (self.wrapped(left, width), self.wrapped(right, width.filter(|_| !is_shift)));
        let result = self.value(ExprKind::Binary(op, left.expr, right.expr), ty, span);
        self.note_rounding(ty, span);
        let Scalar::Int(int) = self.scalar(ty) else { return Ok(result) };
        if is_shift {
            let below_width = self.compare_with(CompareOp::Lt, right, int.bits.into(), span)?;
            let in_range = self.within(right, below_width, span)?;
            self.check(CheckKind::Shift, in_range, span);
        }
        if op == Shl && int.signed {
            let not_negative = self.compare_with(CompareOp::Ge, left, 0, span)?;
            self.check(CheckKind::ShiftOfNegative, not_negative, span);
        }
        if matches!(op, Div | Rem) {
            let not_zero = self.compare_with(CompareOp::Ne, right, 0, span)?;
            self.check(CheckKind::DivByZero, not_zero, span);
        }
        let may_be_minus_one = self.known_int(right.expr).is_none_or(|divisor| divisor == -1);
        if matches!(op, Add | Sub | Mul | Shl) || matches!(op, Div | Rem) && may_be_minus_one {
            self.check_fits(result.expr);
        }
        Ok(self.wrapped(result, width))
    }

    /// `pointer + direction * index`
    pub(super) fn advance(
        &mut self,
        pointer: Value,
        index: Value,
        direction: i64,
        span: Span,
    ) -> Result<Value> {
        let mut element = self.types().element(pointer.ty).unwrap_or(TypeId::VOID);
        let mut index = self.promote(index)?;
        while self.types().size(element).is_none()
            && let Some(length) = self.length_of(element, span)
        {
            let [row, length] =
                [index, length].map(|factor| self.cast(factor.expr, self.scalar(TypeId::LONG)));
            index = self.value(ExprKind::Binary(BinaryOp::Mul, row, length), TypeId::LONG, span);
            element = self.types().element(element).unwrap_or(element);
        }
        let stride = direction * self.fixed_size(element, span)? as i64;
        Ok(self.value(
            ExprKind::Offset { pointer: pointer.expr, index: index.expr, stride },
            pointer.ty,
            span,
        ))
    }

    fn distance(&mut self, left: Value, right: Value, span: Span) -> Result<Value> {
        let bytes = self.value(ExprKind::Distance(left.expr, right.expr), TypeId::LONG, span);
        let size = self.size_of(self.types().element(left.ty).unwrap_or(TypeId::VOID), span)?;
        if matches!(self.known_int(size.expr), Some(0 | 1)) {
            return Ok(bytes);
        }
        let size = self.convert(size, TypeId::LONG)?;
        self.arithmetic(BinaryOp::Div, bytes, size, span)
    }
}
