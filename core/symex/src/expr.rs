//! The value of an expression.

use crate::{ObjectId, Pointer, State, Symex, Value};
use stepcheck_c::ir::{BinaryOp, CompareOp, ExprId, ExprKind, Scalar, UnaryOp};
use stepcheck_c::limits::STACK_BYTES;
use stepcheck_solver::{FloatOp, Sort, Term};

impl Symex {
    pub fn evaluate(&self, state: &mut State, expr: ExprId) -> Value {
        let value = self.value(state, expr);
        self.settle_gaps(state);
        value
    }

    /// The value of an expression that is not a pointer, such as a branch's condition.
    pub fn condition(&self, state: &mut State, expr: ExprId) -> Term {
        self.evaluate(state, expr).term()
    }

    pub(crate) fn term(&self, state: &State, expr: ExprId) -> Term {
        self.value(state, expr).term()
    }

    pub(crate) fn pointer(&self, state: &State, expr: ExprId) -> Pointer {
        self.value(state, expr).pointer().clone()
    }

    /// An integer of any type, in the sort of offsets.
    pub(crate) fn bytes(&self, state: &State, expr: ExprId) -> Term {
        self.terms.convert(
            self.term(state, expr),
            is_signed(self.program[expr].ty),
            self.offset_sort(),
        )
    }

    pub(crate) fn value(&self, state: &State, id: ExprId) -> Value {
        let (terms, expr) = (&*self.terms, &self.program[id]);
        let in_type = |bytes| terms.convert(bytes, true, self.sort(expr.ty)).into();
        let offset =
            |pointer| self.by_target(&self.pointer(state, pointer), |target| target.offset);
        match expr.kind {
            ExprKind::Int(number) => self.constant(expr.ty, number),
            ExprKind::Float(number) => self.float_constant(self.sort(expr.ty), number).into(),
            ExprKind::Var(var) => {
                self.var(state, var).cloned().unwrap_or_else(|| self.arbitrary(expr.ty).0)
            }
            ExprKind::AddressOf(var) => {
                self.var(state, var).cloned().unwrap_or_else(|| self.constant(expr.ty, 0))
            }
            ExprKind::Function(function) => {
                Pointer::to(ObjectId::of_function(function), self.offset(0)).into()
            }
            ExprKind::Load(pointer) => {
                self.load(state, &self.pointer(state, pointer), self.shape(expr.ty))
            }
            ExprKind::Unary(op, operand) => {
                self.unary(op, expr.ty, self.term(state, operand)).into()
            }
            ExprKind::Binary(op, left, right) => {
                self.binary(op, expr.ty, self.term(state, left), self.term(state, right)).into()
            }
            ExprKind::Compare(op, left, right) if self.program[left].ty == Scalar::Pointer => self
                .compare_pointers(state, op, &self.value(state, left), &self.value(state, right))
                .into(),
            ExprKind::Compare(op, left, right) => self
                .compare(
                    op,
                    self.program[left].ty,
                    &self.value(state, left),
                    &self.value(state, right),
                )
                .into(),
            ExprKind::Select(condition, then, otherwise) => self.choose(
                self.term(state, condition),
                &self.value(state, then),
                &self.value(state, otherwise),
            ),
            ExprKind::Convert(operand) => {
                self.convert(self.value(state, operand), self.program[operand].ty, expr.ty)
            }
            ExprKind::Offset { pointer, index, stride } => {
                let index = self.bytes(state, index);
                let bytes = if stride == 1 { index } else { terms.mul(index, self.offset(stride)) };
                self.moved(&self.pointer(state, pointer), bytes).into()
            }
            ExprKind::Distance(left, right) => {
                let apart = self.are_apart(&self.pointer(state, left), &self.pointer(state, right));
                in_type(self.unless(apart, terms.sub(offset(left), offset(right))))
            }
            ExprKind::Math(function, first, second) => {
                let first = self.term(state, first);
                self.math(function, first, second.map_or(first, |second| self.term(state, second)))
                    .into()
            }
            ExprKind::Fits(operation) => self.fits(state, operation).into(),
            ExprKind::Valid { pointer, size, write } => self
                .is_valid(state, &self.pointer(state, pointer), self.bytes(state, size), write)
                .into(),
            ExprKind::Terminated { array, from, length } => self
                .holds_zero(state, &self.pointer(state, array), self.bytes(state, from), length)
                .into(),
            ExprKind::IsSet { pointer, is_text } => {
                let is_set = if is_text { Self::is_text_set } else { Self::is_set };
                is_set(self, state, &self.pointer(state, pointer)).into()
            }
            ExprKind::FitsStack(more) => {
                let frames = state.calls().map(|id| self.program[id].frame_bytes);
                let room = STACK_BYTES as i64
                    - frames.fold(0, u64::saturating_add).min(STACK_BYTES + 1) as i64;
                let more = self.bytes(state, more);
                terms.and((room >= 0).into(), terms.le(more, self.offset(room))).into()
            }
            ExprKind::Freeable(pointer) => {
                self.is_freeable(state, &self.pointer(state, pointer)).into()
            }
            ExprKind::ObjectSize(pointer) => {
                in_type(self.by_target(&self.pointer(state, pointer), |target| {
                    let (alive, size) =
                        (self.is_alive(state, target), self.object(target.object).size);
                    terms.ite(alive, size, self.offset(0))
                }))
            }
            ExprKind::ObjectOffset(pointer) => in_type(offset(pointer)),
            ExprKind::SameObject(left, right) => self
                .within_one_object(
                    &self.pointer(state, left),
                    &self.pointer(state, right),
                    |_, _| Term::TRUE,
                )
                .into(),
        }
    }

    /// `value`, unless it is `unsure`, when it depends on where objects lie.
    fn unless(&self, unsure: Term, value: Term) -> Term {
        match unsure {
            Term::FALSE => value,
            _ => self.terms.ite(unsure, self.by_placement(self.terms.sort(value)), value),
        }
    }

    fn compare_pointers(&self, state: &State, op: CompareOp, left: &Value, right: &Value) -> Term {
        let result = self.compare(op, Scalar::Pointer, left, right);
        let (left, right) = (left.pointer(), right.pointer());
        if !matches!(op, CompareOp::Eq | CompareOp::Ne) {
            return self.unless(self.are_apart(left, right), result);
        }
        let result = self.unless(self.may_coincide(state, left, right), result);
        match self.may_share_literal(left, right) {
            Term::FALSE => result,
            unsure => self.terms.ite(unsure, self.terms.var(Sort::Bool), result),
        }
    }

    fn unary(&self, op: UnaryOp, ty: Scalar, operand: Term) -> Term {
        match op {
            UnaryOp::Neg if ty.is_float() => self.terms.float_neg(operand),
            UnaryOp::Neg => self.terms.neg(operand),
            UnaryOp::Not if ty == Scalar::Bool => self.terms.not(operand),
            UnaryOp::Not => self.terms.bit_not(operand),
        }
    }

    fn binary(&self, op: BinaryOp, ty: Scalar, left: Term, right: Term) -> Term {
        let terms = &*self.terms;
        let count = || terms.convert(right, false, terms.sort(left));
        match op {
            BinaryOp::Add if ty.is_float() => terms.float(FloatOp::Add, left, right),
            BinaryOp::Sub if ty.is_float() => {
                terms.float(FloatOp::Add, left, terms.float_neg(right))
            }
            BinaryOp::Mul if ty.is_float() => terms.float(FloatOp::Mul, left, right),
            BinaryOp::Div if ty.is_float() => terms.float(FloatOp::Div, left, right),
            BinaryOp::And if ty == Scalar::Bool => terms.and(left, right),
            BinaryOp::Or if ty == Scalar::Bool => terms.or(left, right),
            BinaryOp::Xor if ty == Scalar::Bool => terms.ne(left, right),
            BinaryOp::Div if is_signed(ty) => terms.div(left, right),
            BinaryOp::Rem if is_signed(ty) => terms.rem(left, right),
            BinaryOp::Shr if is_signed(ty) => terms.shr(left, count()),
            BinaryOp::Add => terms.add(left, right),
            BinaryOp::Sub => terms.sub(left, right),
            BinaryOp::Mul => terms.mul(left, right),
            BinaryOp::Div => terms.udiv(left, right),
            BinaryOp::Rem => terms.urem(left, right),
            BinaryOp::Shl => terms.shl(left, count()),
            BinaryOp::Shr => terms.ushr(left, count()),
            BinaryOp::And => terms.bit_and(left, right),
            BinaryOp::Or => terms.bit_or(left, right),
            BinaryOp::Xor => terms.bit_xor(left, right),
        }
    }

    pub fn compare(&self, op: CompareOp, ty: Scalar, left: &Value, right: &Value) -> Term {
        let terms = &*self.terms;
        let equal = || match ty {
            Scalar::Pointer => self.pointers_equal(left.pointer(), right.pointer()),
            _ if ty.is_float() => terms.float(FloatOp::Eq, left.term(), right.term()),
            _ => terms.eq(left.term(), right.term()),
        };
        let less = |left: &Value, right: &Value| match ty {
            Scalar::Pointer => self.pointer_less(left.pointer(), right.pointer()),
            _ if ty.is_float() => terms.float(FloatOp::Lt, left.term(), right.term()),
            _ if is_signed(ty) => terms.lt(left.term(), right.term()),
            _ => terms.ult(left.term(), right.term()),
        };
        match op {
            CompareOp::Eq => equal(),
            CompareOp::Ne => terms.not(equal()),
            CompareOp::Lt => less(left, right),
            CompareOp::Gt => less(right, left),
            CompareOp::Le if ty.is_float() => terms.or(less(left, right), equal()),
            CompareOp::Ge if ty.is_float() => terms.or(less(right, left), equal()),
            CompareOp::Le => terms.not(less(right, left)),
            CompareOp::Ge => terms.not(less(left, right)),
        }
    }

    fn fits(&self, state: &State, operation: ExprId) -> Term {
        let (terms, expr) = (&*self.terms, &self.program[operation]);
        let Sort::Bits(width) = self.sort(expr.ty) else { return Term::TRUE };
        let is_least = |term| terms.eq(term, terms.like(term, -1 << (width - 1)));
        terms.not(match expr.kind {
            ExprKind::Unary(_, operand) => is_least(self.term(state, operand)),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.term(state, left), self.term(state, right));
                match op {
                    BinaryOp::Add => terms.add_overflows(left, right),
                    BinaryOp::Sub => terms.sub_overflows(left, right),
                    BinaryOp::Mul => terms.mul_overflows(left, right),
                    BinaryOp::Shl => {
                        let shifted = self.binary(op, expr.ty, left, right);
                        terms.ne(self.binary(BinaryOp::Shr, expr.ty, shifted, right), left)
                    }
                    _ => terms.and(is_least(left), terms.eq(right, terms.like(right, -1))),
                }
            }
            _ => Term::FALSE,
        })
    }
}

pub(crate) fn is_signed(ty: Scalar) -> bool {
    ty.int().is_some_and(|int| int.signed)
}
