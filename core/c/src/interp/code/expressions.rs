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
        if let Load(pointer) = kind
            && let Some(value) = self.plain_size(ty).and_then(|size| self.plain_load(pointer, size))
        {
            return value;
        }
        let mut operands = [0; 3];
        for (register, operand) in operands.iter_mut().zip(kind.operands()) {
            *register = self.expr(operand);
        }
        let [first, second, third] = operands;
        if let Some(op) = self.relation(kind) {
            return self.compute(|to| Op::Relate(to, first, second, op));
        }
        let mut ask = |question| self.compute(|to| Op::Ask(to, first, second, question));
        match kind {
            Valid { write, .. } => ask(if write { Question::Writable } else { Question::Readable }),
            Freeable(_) => ask(Question::Freeable),
            ObjectSize(_) => ask(Question::Size),
            ObjectOffset(_) => ask(Question::Offset),
            SameObject(..) => ask(Question::SameObject),
            Terminated { length, .. } => ask(Question::Terminated(length)),
            IsSet { pointer, is_text } => {
                let address = self.address(pointer);
                self.compute(|to| Op::IsSet(to, address, is_text))
            }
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
            Function(function) => self.constant(pointer::nth_address(function.index())),
            Load(_) => self.compute(|to| Op::Load(to, first, ty)),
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
            Offset { .. } => {
                let address = self.address(id);
                self.compute(|to| Op::Offset(to, address))
            }
            Math(function, ..) => {
                self.compute(|to| Op::Math(to, first, second, function, ty == Scalar::F32))
            }
            // These stand only in checks, which have operations of their own.
            Fits(_) | FitsStack(_) => self.constant(1),
        }
    }

    /// The operator of an [`Op::Relate`], if the expression needs one.
    pub(super) fn relation(&self, kind: ExprKind) -> Option<Option<CompareOp>> {
        let (op, left, right) = match kind {
            ExprKind::Compare(op, left, right) => (Some(op), left, right),
            ExprKind::Distance(left, right) => (None, left, right),
            _ => return None,
        };
        let may_have_object = |side: ExprId| {
            self.program[side].ty == Scalar::Pointer
                && !matches!(self.program[side].kind, ExprKind::Int(_))
        };
        let matters = self.purpose != Purpose::Run || self.code.has_equal_literals;
        (matters && may_have_object(left) && may_have_object(right)).then_some(op)
    }

    fn address(&mut self, pointer: ExprId) -> Address {
        match self.program[pointer].kind {
            ExprKind::Offset { pointer, index, stride } => Address {
                pointer: self.expr(pointer),
                index: self.index(index),
                stride: stride.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            },
            _ => Address { pointer: self.expr(pointer), index: self.constant(0), stride: 0 },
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
        let is_plain = size == 8 || size != 2 && ty.int().is_some_and(|int| int.signed);
        (is_plain && !self.code.marks_bytes).then_some(size)
    }

    fn plain_load(&mut self, pointer: ExprId, size: u64) -> Option<Reg> {
        let load = match size {
            1 => Op::LoadChar,
            4 => Op::LoadInt,
            8 => Op::LoadWord,
            _ => return None,
        };
        if let Some(&known) = self.loaded.get(&(pointer, size)) {
            return Some(known);
        }
        let address = self.address(pointer);
        let value = self.compute(|to| load(to, address));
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
            (BinaryOp::Add, true) if spare == 32 => Op::AddInt(to, left, right),
            (BinaryOp::Sub, true) if spare == 32 => Op::SubInt(to, left, right),
            (BinaryOp::Mul, true) if spare == 32 => Op::MulInt(to, left, right),
            (BinaryOp::Add, true) => Op::AddSigned(to, left, right, spare),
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
            (Scalar::Int(_), Scalar::F64) if self.order(from) == Order::Signed => {
                self.compute(|to| Op::SignedToDouble(to, value))
            }
            _ => self.compute(|to| Op::Convert(to, value, from, ty)),
        }
    }

    pub(super) fn store(&mut self, pointer: ExprId, value: ExprId) {
        let source = match self.program[value].kind {
            ExprKind::Load(source) if self.program.tracks_unset() => Some(self.address(source)),
            _ => None,
        };
        let is_set = source.map(|source| self.compute(|to| Op::IsSet(to, source, false)));
        let (ty, value) = (self.program[value].ty, self.expr(value));
        let op = match self.plain_size(ty) {
            Some(1) => Op::StoreChar(self.address(pointer), value),
            Some(4) => Op::StoreInt(self.address(pointer), value),
            Some(_) => Op::StoreWord(self.address(pointer), value),
            None => Op::Store(self.expr(pointer), value, ty),
        };
        if self.purpose == Purpose::Check {
            let address = self.address(pointer);
            self.code.stores.insert(self.source.position.site, (address, ty));
        }
        self.emit(op);
        if let Some(is_set) = is_set {
            let (pointer, size) = (self.address(pointer), self.code.types.scalar_size(ty) as u8);
            self.emit(Op::UnsetUnless(is_set, pointer, size));
        }
    }

    /// Whether `check` only asks what `next`, a store, will find out for itself.
    pub(super) fn is_checked_by(&self, check: &Instr, next: &Instr) -> bool {
        let (InstrKind::Check { holds, .. }, &InstrKind::Store { pointer: stored, value }) =
            (&check.kind, &next.kind)
        else {
            return false;
        };
        let size = self.code.types.scalar_size(self.program[value].ty);
        matches!(self.program[*holds].kind, ExprKind::Valid { pointer, size: checked, .. }
            if pointer == stored && self.program[checked].kind == ExprKind::Int(size.into()))
    }

    pub(super) fn check(&mut self, kind: CheckKind, holds: ExprId) {
        let op = match self.program[holds].kind {
            ExprKind::IsSet { pointer, is_text: false } => Op::RequireSet(self.address(pointer)),
            _ if kind.is_slip() => Op::Require(self.expr(holds), kind),
            ExprKind::Fits(operation) => {
                for operand in self.program[operation].kind.operands() {
                    self.expr(operand);
                }
                self.source.checks_overflow = true;
                let result = self.fresh(operation);
                self.computed.insert(operation, result);
                return;
            }
            // A load makes the same check, and its value is about to be needed. A write that
            // follows checks the rest.
            ExprKind::Valid { pointer, size, .. }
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
            ExprKind::FitsStack(more) => Op::RequireStack(self.index(more)),
            _ if kind == CheckKind::Library && self.is_about_array(holds) => {
                Op::RequireWithinArray(self.expr(holds))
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

    /// The library's own conditions have no span.
    fn is_about_array(&self, holds: ExprId) -> bool {
        self.program[holds].span != Span::default()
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
