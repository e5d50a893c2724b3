//! Conversions between types, and the promotions.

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
        let is_small = |number: i128| number.unsigned_abs() >> f64::MANTISSA_DIGITS == 0;
        if self.scalar(value.ty).int().is_some_and(|int| int.bits == 64)
            && !self.known_int(value.expr).is_some_and(is_small)
        {
            self.note_rounding(to, span);
        }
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

    /// A `long double` is held as a `double`. That is exact until one is rounded, as may be here.
    pub(super) fn note_rounding(&mut self, ty: TypeId, span: Span) {
        // A standard constant is noted where it is used.
        let defines_constant = self.in_library && self.scopes.len() == 1;
        if ty == TypeId::LONG_DOUBLE && !defines_constant {
            self.body.approximates = true;
            self.notice(span, Notice::LongDouble);
            self.emit_host(HostFn::Approximate, span);
        }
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
                Ok(self.truth_value(ExprKind::Compare(CompareOp::Ne, value.expr, zero), span).expr)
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
}
