//! The operations for expressions and checks.

use super::super::op::Question;
use super::*;

impl Writer<'_> {
    pub(super) fn order(&self, ty: Scalar) -> Order {
        match ty {
            Scalar::Int(int) if self.code.is_ideal(int) => Order::Ideal,
            Scalar::Int(int) if int.signed || int.bits < 64 => Order::Signed,
            Scalar::F32 | Scalar::F64 => Order::Float,
            _ => Order::Unsigned,
        }
    }

    /// A register that holds a plain variable's value, or an object's address.
    pub(super) fn variable(&mut self, var: VarId) -> Reg {
        match self.code.homes[var.index()] {
            Home::Local(_, register) => register,
            Home::Object(address) => self.constant(address),
            Home::Static(index) => self.compute(|to| Op::GetStatic(to, index)),
            Home::Nowhere => self.scratch(),
        }
    }

    fn compute(&mut self, op: impl FnOnce(Reg) -> Op) -> Reg {
        let to = self.scratch();
        self.emit(op(to));
        to
    }

    pub(super) fn expr(&mut self, id: ExprId) -> Reg {
        if let Some(&register) = self.computed.get(&id) {
            return register;
        }
        let register = self.fresh(id);
        self.computed.insert(id, register);
        register
    }

    fn fresh(&mut self, id: ExprId) -> Reg {
        use ExprKind::*;
        let Expr { kind, ty, .. } = self.program[id];
        let mut operands = [0; 3];
        for (register, operand) in operands.iter_mut().zip(kind.operands()) {
            *register = self.expr(operand);
        }
        let [first, second, third] = operands;
        let mut ask = |question| self.compute(|to| Op::Ask(to, first, second, question));
        match kind {
            Valid { write, .. } => ask(if write { Question::Writable } else { Question::Readable }),
            Freeable(_) => ask(Question::Freeable),
            ObjectSize(_) => ask(Question::Size),
            ObjectOffset(_) => ask(Question::Offset),
            SameObject(..) => ask(Question::SameObject),
            Int(value)
                if self.order(ty) == Order::Ideal
                    && !super::super::ideal::is_small(value as i64) =>
            {
                let (bits, long) =
                    (self.constant(value as u64), IntType { bits: 64, signed: true, ideal: false });
                self.compute(|to| Op::Convert(to, bits, Scalar::Int(long), ty))
            }
            Int(value) => self.constant(value as u64),
            Float(value) => self.constant(value.to_bits()),
            Var(var) | AddressOf(var) => self.variable(var),
            Function(function) => self.constant(memory::nth_address(function.index())),
            Load(pointer) => {
                match self.plain_size(ty).and_then(|size| self.plain_load(pointer, size)) {
                    Some(value) => value,
                    None => self.compute(|to| Op::Load(to, first, ty)),
                }
            }
            Unary(op, _) => {
                let (op, left) = match op {
                    UnaryOp::Neg if ty.is_float() => (BinaryOp::Xor, 1 << 63),
                    UnaryOp::Neg => (BinaryOp::Sub, 0),
                    UnaryOp::Not => (BinaryOp::Xor, ty.int().map_or(1, |int| int.wrap(-1) as u64)),
                };
                let left = self.constant(left);
                self.binary(op, left, first, if ty.is_float() { Scalar::Bool } else { ty })
            }
            Binary(op, _, right) => {
                let second = if matches!(op, BinaryOp::Shl | BinaryOp::Shr) {
                    self.index(right)
                } else {
                    second
                };
                self.binary(op, first, second, ty)
            }
            Distance(..) => self.binary(BinaryOp::Sub, first, second, Scalar::Bool),
            Compare(op, left, _) => {
                let order = self.order(self.program[left].ty);
                self.compute(|to| Op::Compare(to, first, second, op, order))
            }
            Select(..) => {
                let to = self.compute(|to| Op::Move(to, second));
                self.emit(Op::Select(to, first, third));
                to
            }
            Convert(from) => self.convert(first, self.program[from].ty, ty),
            Offset { index, .. } if self.program[index].kind == Int(0) => first,
            Offset { index, stride, .. } => {
                let (index, stride) =
                    (self.index(index), stride.clamp(i32::MIN.into(), i32::MAX.into()));
                self.compute(|to| Op::Offset(to, first, index, stride as i32))
            }
            Math(function, ..) => {
                self.compute(|to| Op::Math(to, first, second, function, ty == Scalar::F32))
            }
            // The operation itself reports an overflow.
            Fits(_) => self.constant(1),
        }
    }

    fn index(&mut self, expr: ExprId) -> Reg {
        let (register, Expr { ty, kind, .. }) = (self.expr(expr), self.program[expr]);
        match ty.int() {
            Some(_)
                if self.order(ty) == Order::Ideal
                    && !matches!(kind, ExprKind::Int(0..=0xffff_ffff)) =>
            {
                self.compute(|to| Op::Saturate(to, register))
            }
            _ => register,
        }
    }

    /// The size of a type whose bytes extend, with their sign, to its register.
    fn plain_size(&self, ty: Scalar) -> Option<u64> {
        let size = self.code.types.scalar_size(ty);
        (!self.code.marks_bytes && (size == 8 || ty.int().is_some_and(|int| int.signed)))
            .then_some(size)
    }

    fn plain_load(&mut self, pointer: ExprId, size: u64) -> Option<Reg> {
        let load = match size {
            1 => Op::LoadChar,
            4 => Op::LoadInt,
            8 => Op::LoadWord,
            _ => return None,
        };
        let (address, known) = (self.expr(pointer), self.loaded.get(&(pointer, size)).copied());
        let value = known.unwrap_or_else(|| self.compute(|to| load(to, address)));
        self.loaded.insert((pointer, size), value);
        Some(value)
    }

    /// `Bool` stands for all 64 bits, unsigned.
    fn binary(&mut self, op: BinaryOp, left: Reg, right: Reg, ty: Scalar) -> Reg {
        let (spare, signed) = ty.int().map_or((0, false), |int| (64 - int.bits, int.signed));
        let order = self.order(ty);
        self.compute(|to| match (op, signed) {
            _ if order == Order::Float => Op::Float(to, left, right, op, ty == Scalar::F32),
            _ if order == Order::Ideal => Op::Ideal(to, left, right, op),
            (BinaryOp::Add, true) => Op::AddSigned(to, left, right, spare),
            (BinaryOp::Sub, true) => Op::SubSigned(to, left, right, spare),
            (BinaryOp::Mul, true) => Op::MulSigned(to, left, right, spare),
            (BinaryOp::Add, false) => Op::AddUnsigned(to, left, right, spare),
            (BinaryOp::Mul, false) => Op::MulUnsigned(to, left, right, spare),
            _ => Op::Integer(to, left, right, op, spare, signed),
        })
    }

    fn convert(&mut self, value: Reg, from: Scalar, ty: Scalar) -> Reg {
        let is_ideal = self.order(from) == Order::Ideal || self.order(ty) == Order::Ideal;
        match (from, ty) {
            (Scalar::Bool, Scalar::Int(_)) | (Scalar::F32, Scalar::F64) => value,
            (Scalar::Int(_), Scalar::Int(_)) if is_ideal => {
                self.compute(|to| Op::Convert(to, value, from, ty))
            }
            (Scalar::Int(old), Scalar::Int(new))
                if new.bits == 64 || new.min() <= old.min() && old.max() <= new.max() =>
            {
                value
            }
            (Scalar::Int(_), Scalar::Int(new)) => self.compute(|to| Op::Wrap(to, value, new)),
            _ => self.compute(|to| Op::Convert(to, value, from, ty)),
        }
    }

    pub(super) fn store(&mut self, pointer: ExprId, value: ExprId) {
        let ty = self.program[value].ty;
        let (pointer, value) = (self.expr(pointer), self.expr(value));
        self.emit(match self.plain_size(ty) {
            Some(1) => Op::StoreChar(pointer, value),
            Some(4) => Op::StoreInt(pointer, value),
            Some(8) => Op::StoreWord(pointer, value),
            _ => Op::Store(pointer, value, ty),
        });
    }

    pub(super) fn check(&mut self, kind: CheckKind, holds: ExprId) {
        let op = match self.program[holds].kind {
            ExprKind::Fits(operation) => {
                for operand in self.program[operation].kind.operands() {
                    self.expr(operand);
                }
                self.source.checks_overflow = true;
                let result = self.fresh(operation);
                self.computed.insert(operation, result);
                return;
            }
            // A load makes the same check, and its value is about to be needed.
            ExprKind::Valid { pointer, size, write: false }
                if self.purpose == Purpose::Run
                    && !self.code.marks_bytes
                    && let ExprKind::Int(size) = self.program[size].kind
                    && self.plain_load(pointer, size as u64).is_some() =>
            {
                return;
            }
            ExprKind::Valid { pointer, size, write } => {
                Op::RequireValid(self.expr(pointer), self.expr(size), write, kind)
            }
            ExprKind::Freeable(pointer) => Op::RequireFreeable(self.expr(pointer)),
            ExprKind::Compare(CompareOp::Ne, divisor, _) if kind == CheckKind::DivByZero => {
                Op::Require(self.expr(divisor), kind)
            }
            _ => match self
                .range_test(holds)
                .filter(|_| matches!(kind, CheckKind::Bounds | CheckKind::Shift))
            {
                Some((index, limit)) => {
                    Op::RequireBelow(self.index(index), self.index(limit), kind)
                }
                None => Op::Require(self.expr(holds), kind),
            },
        };
        self.emit(op);
    }

    /// The parts of `0 <= index && index < limit`, or of the same for an unsigned index.
    fn range_test(&self, test: ExprId) -> Option<(ExprId, ExprId)> {
        match self.program[test].kind {
            ExprKind::Binary(BinaryOp::And, _, below) => self.range_test(below),
            ExprKind::Compare(CompareOp::Lt, index, limit) => Some((index, limit)),
            _ => None,
        }
    }
}
