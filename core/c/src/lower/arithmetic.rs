//! Conversions and operators on values, each with the checks that it needs.

use super::*;

impl Lowerer<'_> {
    /// Changes how a value is held. Only a literal is folded.
    pub(super) fn cast(&mut self, expr: ExprId, to: Scalar) -> ExprId {
        let Expr { kind, ty, span } = self.program[expr];
        if ty == to {
            return expr;
        }
        let converted = self.expr(ExprKind::Convert(expr), to, span);
        match self.constants[converted.index()] {
            Some(Constant { number, is_exact: true })
                if matches!(kind, ExprKind::Int(_) | ExprKind::Float(_)) =>
            {
                self.literal(number, to, span)
            }
            _ => converted,
        }
    }

    /// Converts as assignment and casts do.
    pub(super) fn convert(&mut self, value: Value, to: TypeId) -> Result<Value> {
        let span = self.program[value.expr].span;
        let expr = match (self.types().scalar(value.ty), self.types().scalar(to)) {
            _ if to == TypeId::VOID => return Ok(self.nothing(span)),
            _ if value.ty == TypeId::VOID => return refuse(span, Error::VoidValue),
            (None, None) if value.ty == to => value.expr,
            (Some(_), Some(scalar)) if to == TypeId::of(IntKind::Bool) && value.ty != to => {
                let condition = self.condition(value)?;
                self.cast(condition, scalar)
            }
            (Some(from), Some(scalar))
                if !(from.is_float() && scalar == Scalar::Pointer
                    || scalar.is_float() && from == Scalar::Pointer) =>
            {
                let is_truth =
                    self.program[value.expr].ty == Scalar::Bool && scalar.int().is_none();
                let expr = if is_truth { self.cast(value.expr, from) } else { value.expr };
                self.cast(expr, scalar)
            }
            _ => {
                let (from, to) = (self.type_name(value.ty), self.type_name(to));
                return refuse(span, Error::CannotConvert { from, to });
            }
        };
        Ok(Value { expr, ty: to })
    }

    /// Whether a value is not zero.
    pub(super) fn condition(&mut self, value: Value) -> Result<ExprId> {
        let Expr { ty, span, kind } = self.program[value.expr];
        match kind {
            _ if value.ty == TypeId::VOID => refuse(span, Error::VoidValue),
            _ if self.is_record(value.ty) => self.bad_operand("?", value, span),
            _ if ty == Scalar::Bool => Ok(value.expr),
            ExprKind::Convert(inner) if self.program[inner].ty == Scalar::Bool => Ok(inner),
            ExprKind::Int(number) => Ok(self.truth(number != 0, span)),
            _ => {
                let zero = self.number(0, value.ty, span).expr;
                Ok(self.expr(
                    ExprKind::Compare(CompareOp::Ne, value.expr, zero),
                    Scalar::Bool,
                    span,
                ))
            }
        }
    }

    pub(super) fn bad_operand<T>(&self, operator: &str, value: Value, span: Span) -> Result<T> {
        refuse(span, Error::BadOperand { operator: operator.into(), ty: self.type_name(value.ty) })
    }

    pub(super) fn promoted(&self, ty: TypeId) -> TypeId {
        match self.types()[ty] {
            Type::Int(kind) if kind < IntKind::Int => TypeId::INT,
            _ => ty,
        }
    }

    pub(super) fn promote(&mut self, value: Value) -> Result<Value> {
        if value.ty == TypeId::VOID {
            return refuse(self.program[value.expr].span, Error::VoidValue);
        }
        self.convert(value, self.promoted(value.ty))
    }

    /// The usual arithmetic conversions.
    pub(super) fn common_type(&self, left: TypeId, right: TypeId) -> TypeId {
        let (left, right) = (self.promoted(left), self.promoted(right));
        // The ids of the arithmetic types are in order of rank, each unsigned after its signed.
        let (low, high) = (left.min(right), left.max(right));
        match (self.scalar(low), self.scalar(high)) {
            (Scalar::Int(narrow), Scalar::Int(wide))
                if wide.signed && !narrow.signed && narrow.bits == wide.bits =>
            {
                TypeId(high.0 + 1)
            }
            _ => high,
        }
    }

    pub(super) fn unary(&mut self, operator: &str, operand: Value, span: Span) -> Result<Value> {
        if operator == "!" {
            let condition = self.condition(operand)?;
            let kind = match self.program[condition].kind {
                ExprKind::Compare(CompareOp::Ne, left, right) => {
                    ExprKind::Compare(CompareOp::Eq, left, right)
                }
                _ => ExprKind::Unary(UnaryOp::Not, condition),
            };
            return Ok(Value { expr: self.expr(kind, Scalar::Bool, span), ty: TypeId::INT });
        }
        if !self.is_arithmetic(operand.ty) || operator == "~" && !self.is_integer(operand.ty) {
            return self.bad_operand(operator, operand, span);
        }
        let Value { expr, ty } = self.promote(operand)?;
        Ok(match (operator, self.program[expr].kind) {
            ("+", _) => Value { expr, ty },
            ("~", _) => self.value(ExprKind::Unary(UnaryOp::Not, expr), ty, span),
            (_, ExprKind::Int(number)) if number >= 0 => self.number(-number, ty, span),
            (_, ExprKind::Float(number)) => self.value(ExprKind::Float(-number), ty, span),
            _ => {
                let negated = self.value(ExprKind::Unary(UnaryOp::Neg, expr), ty, span);
                self.check_fits(negated.expr);
                negated
            }
        })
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
        let kind =
            ExprKind::Compare(op, self.convert(left, ty)?.expr, self.convert(right, ty)?.expr);
        Ok(Value { expr: self.expr(kind, Scalar::Bool, span), ty: TypeId::INT })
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
        Ok(self.expr(
            ExprKind::Binary(BinaryOp::And, not_negative, below_limit),
            Scalar::Bool,
            span,
        ))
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
        let left = self.convert(left, ty)?;
        let right = if is_shift { self.promote(right)? } else { self.convert(right, ty)? };
        let result = self.value(ExprKind::Binary(op, left.expr, right.expr), ty, span);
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
        Ok(result)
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

    pub(super) fn length_of(&mut self, array: TypeId, span: Span) -> Option<Value> {
        match self.types()[array] {
            Type::Array(_, Length::Fixed(length)) => {
                Some(self.number(length.into(), TypeId::LONG, span))
            }
            Type::Array(_, Length::Variable(var)) => Some(self.read(var, span)),
            _ => None,
        }
    }

    pub(super) fn fixed_size(&self, ty: TypeId, span: Span) -> Result<u64> {
        let incomplete = || refuse(span, Error::IncompleteType { ty: self.type_name(ty) });
        self.types().size(ty).map_or_else(incomplete, Ok)
    }

    pub(super) fn size_of(&mut self, ty: TypeId, span: Span) -> Result<Value> {
        if self.types().size(ty).is_none()
            && let (Some(length), Some(element)) =
                (self.length_of(ty, span), self.types().element(ty))
        {
            let element_size = self.size_of(element, span)?;
            return self.arithmetic(BinaryOp::Mul, length, element_size, span);
        }
        let size = self.fixed_size(ty, span)?;
        let number = self.number(size.into(), TypeId::SIZE, span);
        if self.known_int(number.expr) != Some(size.into()) {
            return refuse(span, Error::ObjectTooLarge);
        }
        Ok(number)
    }
}
