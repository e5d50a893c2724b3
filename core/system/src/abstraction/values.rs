//! The abstraction of an expression: an integer is itself, a pointer is four counts, a float is nothing.

use super::Abstractor;
use super::code::COUNT;
use super::counts::{OBJECT, OFFSET, Parts, SIZE};
use stepcheck_c::ir::{BinaryOp, CompareOp, ExprId, ExprKind, FunctionId, IntType, Scalar, VarId};
use stepcheck_protocol::IntModel;

impl Abstractor<'_> {
    /// The abstraction is always run on ideal integers, so a machine's `int` becomes a type that wraps.
    pub fn part_types(&self, ty: Scalar) -> Vec<Scalar> {
        match ty {
            Scalar::Int(int) => {
                vec![Scalar::Int(IntType {
                    ideal: int.ideal && self.ints == IntModel::Ideal,
                    ..int
                })]
            }
            Scalar::Bool => vec![ty],
            Scalar::Pointer => vec![COUNT; 4],
            Scalar::F32 | Scalar::F64 => Vec::new(),
        }
    }

    pub fn declare(&mut self, name: &str, ty: Scalar, owner: Option<FunctionId>) -> Vec<VarId> {
        let types = self.part_types(ty);
        if ty != Scalar::Pointer {
            return types.into_iter().map(|ty| self.code.variable(name, ty, owner)).collect();
        }
        let names = [
            name.into(),
            format!("offset({name})"),
            format!("size({name})"),
            format!("length({name})"),
        ];
        let vars = names.map(|name| self.code.variable(&name, COUNT, owner));
        self.labels.push(vars[OBJECT]);
        vars.into()
    }

    pub fn arbitrary(&mut self, ty: Scalar) -> Parts {
        self.part_types(ty).into_iter().map(|ty| self.code.arbitrary(ty)).collect()
    }

    pub fn read(&mut self, vars: &[VarId]) -> Parts {
        vars.iter().map(|&var| self.code.read(var)).collect()
    }

    pub fn saved(&mut self, value: Parts) -> Parts {
        value.into_iter().map(|part| self.code.saved(part)).collect()
    }

    pub fn select(&mut self, condition: ExprId, then: Parts, otherwise: Parts) -> Parts {
        let pairs = then.into_iter().zip(otherwise);
        pairs.map(|(then, otherwise)| self.code.select(condition, then, otherwise)).collect()
    }

    pub fn assign(&mut self, vars: &[VarId], value: Parts) {
        let value = if value.len() > 1 { self.saved(value) } else { value };
        vars.iter().zip(value).for_each(|(&var, part)| self.code.assign(var, part));
    }

    pub fn set(&mut self, var: Option<VarId>, value: Parts) {
        self.assign(&self.vars_of(var), value);
    }

    pub fn vars_of(&self, var: Option<VarId>) -> Vec<VarId> {
        var.map(|var| self.vars[var.index()].clone()).unwrap_or_default()
    }

    pub fn forget(&mut self, var: Option<VarId>) {
        self.vars_of(var).into_iter().for_each(|part| self.code.forget(part));
    }

    pub fn plain_pointer(&mut self, number: ExprId) -> Parts {
        let zero = self.code.count(0);
        vec![zero, number, zero, zero]
    }

    /// Of an integer or a condition.
    pub fn number(&mut self, expr: ExprId) -> ExprId {
        self.value(expr)[0]
    }

    pub fn as_count(&mut self, expr: ExprId) -> ExprId {
        let number = self.number(expr);
        self.code.convert(number, COUNT)
    }

    pub fn value(&mut self, id: ExprId) -> Parts {
        let expr = self.program[id];
        let Some(&ty) = self.part_types(expr.ty).first() else { return Parts::new() };
        let is_integer =
            |operand: ExprId| matches!(self.program[operand].ty, Scalar::Int(_) | Scalar::Bool);
        let kind = match expr.kind {
            ExprKind::Var(var) => return self.read(&self.vars_of(Some(var))),
            ExprKind::Load(address) => return self.load(id, address),
            ExprKind::Select(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|each| self.value(each));
                return self.select(condition[0], then, otherwise);
            }
            _ if expr.ty == Scalar::Pointer => return self.pointer(id),
            ExprKind::Int(_) => expr.kind,
            ExprKind::Unary(op, operand) => ExprKind::Unary(op, self.number(operand)),
            ExprKind::Binary(op, left, right) => {
                ExprKind::Binary(op, self.number(left), self.number(right))
            }
            ExprKind::Convert(operand) if is_integer(operand) => {
                ExprKind::Convert(self.number(operand))
            }
            ExprKind::Compare(op, left, right) if is_integer(left) => {
                ExprKind::Compare(op, self.number(left), self.number(right))
            }
            ExprKind::Compare(op, left, right) if self.program[left].ty == Scalar::Pointer => {
                return vec![self.compare_pointers(left, op, right)];
            }
            ExprKind::Distance(left, right) => ExprKind::Convert(self.distance(left, right)),
            ExprKind::ObjectSize(pointer) => ExprKind::Convert(self.value(pointer)[SIZE]),
            _ => return self.arbitrary(expr.ty),
        };
        vec![self.code.expr(kind, ty)]
    }

    fn pointer(&mut self, id: ExprId) -> Parts {
        match self.program[id].kind {
            ExprKind::Int(number) => {
                let number = self.code.count(number);
                self.plain_pointer(number)
            }
            ExprKind::Convert(number)
                if !self.pointers.are_unknown && self.program[number].ty.int().is_some() =>
            {
                let number = self.as_count(number);
                self.plain_pointer(number)
            }
            ExprKind::AddressOf(var) => self.address_of(var),
            ExprKind::Offset { pointer, index, stride } => {
                let (mut parts, mut steps) = (self.value(pointer), self.number(index));
                // On a machine, adding `(size_t)-1` goes back by one.
                if let Some(int @ IntType { bits: 64, .. }) = self.code.program[steps].ty.int()
                    && self.ints == IntModel::Machine
                {
                    steps = self.code.convert(steps, Scalar::Int(IntType { signed: true, ..int }));
                }
                // There the bytes of so wide an index wrap around, too.
                let ty = Some(self.code.program[steps].ty).filter(|ty| {
                    self.ints == IntModel::Machine && ty.int().is_some_and(|int| int.bits == 64)
                });
                let ty = ty.unwrap_or(COUNT);
                let (steps, stride) = (
                    self.code.convert(steps, ty),
                    self.code.expr(ExprKind::Int(stride.into()), ty),
                );
                let bytes = self.code.binary(BinaryOp::Mul, steps, stride);
                let bytes = self.code.convert(bytes, COUNT);
                parts[OFFSET] = self.code.binary(BinaryOp::Add, parts[OFFSET], bytes);
                parts
            }
            _ => self.arbitrary(Scalar::Pointer),
        }
    }

    /// `within` if both point into one object, else `apart`.
    fn by_objects(&mut self, [left, right]: &[Parts; 2], within: ExprId, apart: ExprId) -> ExprId {
        let is_same = self.code.compare(left[OBJECT], CompareOp::Eq, right[OBJECT]);
        self.code.select(is_same, within, apart)
    }

    fn compare_pointers(&mut self, left: ExprId, op: CompareOp, right: ExprId) -> ExprId {
        let sides = [left, right].map(|side| self.value(side));
        let within = self.code.compare(sides[0][OFFSET], op, sides[1][OFFSET]);
        // Different objects may lie side by side, in one place in turn, or be equal literals.
        let mut apart = self.code.arbitrary(Scalar::Bool);
        for side in sides.iter().filter(|_| matches!(op, CompareOp::Eq | CompareOp::Ne)) {
            let is_null = [OBJECT, OFFSET].map(|part| self.code.is(side[part], CompareOp::Eq, 0));
            let (is_null, differs) =
                (self.code.all(&is_null), self.code.truth(op == CompareOp::Ne));
            apart = self.code.select(is_null, differs, apart);
        }
        self.by_objects(&sides, within, apart)
    }

    fn distance(&mut self, left: ExprId, right: ExprId) -> ExprId {
        let sides = [left, right].map(|side| self.value(side));
        let within = self.code.binary(BinaryOp::Sub, sides[0][OFFSET], sides[1][OFFSET]);
        let apart = self.code.arbitrary(COUNT);
        self.by_objects(&sides, within, apart)
    }

    /// That `bytes` bytes at a pointer lie within an object.
    pub fn is_within(&mut self, pointer: &[ExprId], bytes: ExprId) -> ExprId {
        let code = &mut self.code;
        let end = code.binary(BinaryOp::Add, pointer[OFFSET], bytes);
        let conditions = [
            code.is(pointer[OFFSET], CompareOp::Ge, 0),
            code.compare(end, CompareOp::Le, pointer[SIZE]),
        ];
        code.all(&conditions)
    }
}
