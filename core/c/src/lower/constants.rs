//! Makes expression nodes, and works out the value of each that has one.
//!
//! The nodes themselves are never folded. Values serve where C demands a constant, and, if they
//! are the same under both integer models, to leave out checks that cannot fail.

use super::operands::{Constant, Number};
use super::*;

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, kind: ExprKind, ty: Scalar, span: Span) -> ExprId {
        let constant = self.evaluate(kind, ty);
        self.constants.push(constant);
        self.program.exprs.push(Expr { kind, ty, span });
        ExprId::new(self.program.exprs.len() - 1)
    }

    pub(super) fn value(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> Value {
        Value { expr: self.expr(kind, self.scalar(ty), span), ty }
    }

    /// A condition, as the `int` that C takes it for.
    pub(super) fn truth_value(&mut self, kind: ExprKind, span: Span) -> Value {
        Value { expr: self.expr(kind, Scalar::Bool, span), ty: TypeId::INT }
    }

    pub(super) fn literal(&mut self, number: Number, ty: Scalar, span: Span) -> ExprId {
        let kind = match number {
            Number::Int(value) => ExprKind::Int(ty.int().map_or(value, |int| int.wrap(value))),
            Number::Float(value) => ExprKind::Float(value),
        };
        self.expr(kind, ty, span)
    }

    /// A whole number as a constant of any scalar type.
    pub(super) fn number(&mut self, value: i128, ty: TypeId, span: Span) -> Value {
        let scalar = self.scalar(ty);
        let number =
            if scalar.is_float() { Number::Float(value as f64) } else { Number::Int(value) };
        Value { expr: self.literal(number, scalar, span), ty }
    }

    pub(super) fn nothing(&mut self, span: Span) -> Value {
        self.number(0, TypeId::VOID, span)
    }

    pub(super) fn truth(&mut self, holds: bool, span: Span) -> ExprId {
        self.expr(ExprKind::Int(holds.into()), Scalar::Bool, span)
    }

    pub(super) fn known_int(&self, expr: ExprId) -> Option<i128> {
        match self.constants[expr.index()]?.number {
            Number::Int(value) => Some(value),
            Number::Float(_) => None,
        }
    }

    pub(super) fn known_truth(&self, condition: ExprId) -> Option<bool> {
        let is_exact = self.constants[condition.index()]?.is_exact;
        self.known_int(condition).filter(|_| is_exact).map(|value| value != 0)
    }

    pub(super) fn constant_int(&mut self, node: &Node) -> Result<i128> {
        let value = self.unevaluated(|this| this.rvalue(node))?;
        self.known_int(value.expr).map_or_else(|| refuse(node.span, Error::NotConstant), Ok)
    }

    fn evaluate(&self, kind: ExprKind, ty: Scalar) -> Option<Constant> {
        use Number::{Float, Int};
        let mut is_exact = true;
        let mut operand = |expr: ExprId| {
            let constant = self.constants[expr.index()]?;
            is_exact &= constant.is_exact;
            Some(constant.number)
        };
        let number = match kind {
            ExprKind::Int(value) => Int(value),
            ExprKind::Float(value) => Float(value),
            ExprKind::Var(var) => {
                return Some(Constant { is_exact: false, ..(*self.read_only.get(&var)?)? });
            }
            ExprKind::Unary(op, only) => match (op, operand(only)?) {
                (UnaryOp::Not, Int(value)) if ty == Scalar::Bool => Int(1 - value),
                (UnaryOp::Not, Int(value)) => Int(!value),
                (_, Int(value)) => Int(-value),
                (_, Float(value)) => Float(-value),
            },
            ExprKind::Binary(op, left, right) => binary(op, operand(left)?, operand(right)?, ty)?,
            ExprKind::Compare(op, left, right) => match (operand(left)?, operand(right)?) {
                (Int(left), Int(right)) => Int(op.holds(left, right).into()),
                (Float(left), Float(right)) => Int(op.holds(left, right).into()),
                _ => return None,
            },
            ExprKind::Select(condition, then, otherwise) => match operand(condition)? {
                Int(0) => operand(otherwise)?,
                _ => operand(then)?,
            },
            ExprKind::Convert(only) => match (operand(only)?, ty) {
                (Int(value), Scalar::F32) => Float((value as f32).into()),
                (Int(value), Scalar::F64) => Float(value as f64),
                (Int(value), Scalar::Pointer) => Int(self.scalar(TypeId::SIZE).int()?.wrap(value)),
                (Float(value), Scalar::Int(int)) if value.is_finite() => {
                    Int(Some(value as i128).filter(|&whole| int.wrap(whole) == whole)?)
                }
                (Float(_), Scalar::Int(_)) => return None,
                (same, _) => same,
            },
            ExprKind::Offset { pointer, index, stride } => {
                match (operand(pointer)?, operand(index)?) {
                    (Int(pointer), Int(index)) => {
                        Int(pointer.checked_add(index.checked_mul(stride.into())?)?)
                    }
                    _ => return None,
                }
            }
            ExprKind::Distance(left, right) => {
                binary(BinaryOp::Sub, operand(left)?, operand(right)?, ty)?
            }
            ExprKind::Fits(operation) => {
                let by_minus_one = matches!(self.program[operation].kind,
                    ExprKind::Binary(BinaryOp::Rem, _, right) if self.known_int(right) == Some(-1));
                operand(operation).filter(|_| !by_minus_one).map(|_| Int(1))?
            }
            _ => return None,
        };
        let number = match (number, ty) {
            (Int(value), Scalar::Int(int)) => {
                is_exact &= !int.ideal || int.wrap(value) == value;
                Int(int.wrap(value))
            }
            (Float(value), Scalar::F32) => Float((value as f32).into()),
            _ => number,
        };
        Some(Constant { number, is_exact })
    }
}

fn binary(op: BinaryOp, left: Number, right: Number, ty: Scalar) -> Option<Number> {
    use Number::{Float, Int};
    let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
    match (left, right) {
        (_, Int(count)) if is_shift && count >= ty.int()?.bits.into() => None,
        (Int(left), Int(right)) => op.on_integers(left, right).map(Int),
        (Float(left), Float(right)) => Some(Float(op.on_floats(left, right))),
        _ => None,
    }
}
