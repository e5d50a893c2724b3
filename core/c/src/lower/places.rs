//! Lvalues: where they are, and how they are read and written.
//!
//! Only an access can fault, so a place carries its bounds conditions until it is read or written.

use super::operands::{Location, Lvalue, Memory, Operand};
use super::*;

impl Lowerer<'_> {
    pub(super) fn address_of(&mut self, var: VarId, span: Span) -> ExprId {
        self.program[var].plain = None;
        self.expr(ExprKind::AddressOf(var), Scalar::Pointer, span)
    }

    pub(super) fn variable(&mut self, var: VarId, span: Span) -> Lvalue {
        let ty = self.program[var].ty;
        match self.types().scalar(ty) {
            Some(_) => Lvalue { location: Location::Var(var), ty, span },
            None => {
                let is_const = self.read_only.contains_key(&var);
                let memory = Memory { is_const, ..Memory::at(self.address_of(var, span), true) };
                Lvalue { location: Location::Memory(memory), ty, span }
            }
        }
    }

    pub(super) fn address(&mut self, place: &Lvalue) -> Result<Value> {
        let expr = match place.location {
            Location::Var(var) => self.address_of(var, place.span),
            Location::Memory(Memory { address, bits: None, .. }) => address,
            Location::Memory(_) => return refuse(place.span, Error::NoAddress),
        };
        Ok(Value { expr, ty: self.pointer_to(place.ty) })
    }

    pub(super) fn dereference(&mut self, pointer: Value, span: Span) -> Result<Lvalue> {
        match self.types()[pointer.ty] {
            Type::Pointer(target) => Ok(Lvalue::at(pointer.expr, target, false, span)),
            _ => self.bad_operand("*", pointer, span),
        }
    }

    pub(super) fn displaced(&mut self, pointer: ExprId, offset: u64, span: Span) -> ExprId {
        let index = self.number(offset.into(), TypeId::SIZE, span).expr;
        self.expr(ExprKind::Offset { pointer, index, stride: 1 }, Scalar::Pointer, span)
    }

    pub(super) fn subscript(&mut self, node: &Node) -> Result<Lvalue> {
        let span = node.span;
        let mut base = self.operand(&node.children[0])?;
        if node.children[1].has_effects && !self.is_array(base.ty()) {
            let pointer = self.load_operand(base)?;
            base = Operand::Value(self.protect(pointer));
        }
        let mut index = self.operand(&node.children[1])?;
        if self.is_integer(base.ty()) && self.types().element(index.ty()).is_some() {
            std::mem::swap(&mut base, &mut index);
        }
        let Some(element) = self.types().element(base.ty()) else {
            return refuse(span, Error::NotAnArray { ty: self.type_name(base.ty()) });
        };
        let array = match &base {
            Operand::Place(Lvalue { location: Location::Memory(memory), ty, .. })
                if self.is_array(*ty) =>
            {
                Some((memory.clone(), *ty))
            }
            _ => None,
        };
        let (pointer, index) = (self.load_operand(base)?, self.load_operand(index)?);
        if !self.is_integer(index.ty) {
            return refuse(node.children[1].span, Error::BadIndex { ty: self.type_name(index.ty) });
        }
        let index = self.promote(index)?;
        let address = self.advance(pointer, index, 1, span)?.expr;
        self.note_inner_array(address, element);
        let Some((mut memory, array)) = array else {
            return Ok(Lvalue::at(address, element, false, span));
        };
        self.program.arrays.insert(memory.address);
        let below_length = match self.types()[array] {
            // An array of 0 or 1 at the end of a struct is the old way to write a flexible one.
            Type::Array(_, Length::Fixed(length)) if length > 1 || memory.is_direct => {
                Some(self.compare_with(CompareOp::Lt, index, length.into(), span)?)
            }
            Type::Array(_, Length::Variable(length)) => {
                let length = self.read(length, span);
                Some(self.compare(CompareOp::Lt, index, length, span)?.expr)
            }
            _ => None,
        };
        memory.array =
            below_length.and(self.types().size(array)).map(|bytes| (memory.address, bytes));
        match below_length {
            Some(below_length) => memory.bounds.push(self.within(index, below_length, span)?),
            None => memory.is_direct = false,
        }
        Ok(Lvalue { location: Location::Memory(Memory { address, ..memory }), ty: element, span })
    }

    pub(super) fn member(&mut self, node: &Node) -> Result<Lvalue> {
        let (span, name) = (node.span, &node.children[1].token);
        let mut base = self.operand(&node.children[0])?;
        let is_arrow = node.token.is("->");
        let behind_pointer =
            self.types().element(base.ty()).is_some_and(|target| self.is_record(target));
        if behind_pointer != is_arrow && (behind_pointer || self.is_record(base.ty())) {
            let meant = if is_arrow { "." } else { "->" };
            let fact =
                Error::WrongMemberOperator { meant: meant.into(), ty: self.type_name(base.ty()) };
            let is_typed_here = node.token.span.range().len() == node.token.text.len();
            let fix = stepcheck_protocol::Fix { span: node.token.span, replacement: meant.into() };
            let fixes = is_typed_here.then_some(fix).into_iter().collect();
            return Err(Box::new(Diagnostic { span: Some(node.token.span), fact, fixes }));
        }
        if behind_pointer {
            let pointer = self.load_operand(base)?;
            base = Operand::Place(self.dereference(pointer, span)?);
        }
        let (record, field) = (base.ty(), self.find_member(base.ty(), name)?);
        let memory = match base {
            Operand::Place(Lvalue { location: Location::Memory(memory), .. }) => memory,
            other => {
                let address = self.load_operand(other)?.expr;
                Memory::at(address, true)
            }
        };
        let address = if self.is_variable(record) {
            self.member_address(memory.address, record, name)
        } else {
            self.displaced(memory.address, field.offset, span)
        };
        self.program.members.insert(address, name.text.clone());
        self.note_inner_array(address, field.ty);
        let memory = Memory { address, bits: field.bits, ..memory };
        Ok(Lvalue { location: Location::Memory(memory), ty: field.ty, span })
    }

    pub(super) fn check_valid(
        &mut self,
        kind: CheckKind,
        pointer: ExprId,
        size: ExprId,
        write: bool,
        span: Span,
    ) {
        let valid = self.expr(ExprKind::Valid { pointer, size, write }, Scalar::Bool, span);
        self.check(kind, valid, span);
    }

    /// Emits the checks of an access, and gives the place as one that needs no more.
    pub(super) fn checked(&mut self, mut place: Lvalue, write: bool) -> Result<Lvalue> {
        if let Location::Memory(memory) = &mut place.location {
            for within in std::mem::take(&mut memory.bounds) {
                self.check(CheckKind::Bounds, within, self.program[within].span);
            }
            self.program.bounded.extend(memory.array.map(|array| (memory.address, array)));
            if !std::mem::replace(&mut memory.is_direct, true) || write && memory.is_const {
                let size = self.size_of(place.ty, place.span)?.expr;
                self.check_valid(CheckKind::Pointer, memory.address, size, write, place.span);
            }
        }
        Ok(place)
    }

    /// Keeps a place where it is, whatever a call does.
    pub(super) fn protect_place(&mut self, mut place: Lvalue) -> Result<Lvalue> {
        if let Location::Memory(memory) = &mut place.location {
            memory.address =
                self.protect(Value { expr: memory.address, ty: TypeId::VOID_POINTER }).expr;
            for within in &mut memory.bounds {
                let saved = self.protect(Value { expr: *within, ty: TypeId::INT });
                *within = self.condition(saved)?;
            }
        }
        Ok(place)
    }

    pub(super) fn load_operand(&mut self, operand: Operand) -> Result<Value> {
        match operand {
            Operand::Place(place) => self.load(place),
            Operand::Value(value) => Ok(value),
        }
    }

    pub(super) fn load(&mut self, place: Lvalue) -> Result<Value> {
        let Lvalue { ty, span, .. } = place;
        match self.types()[ty] {
            Type::Void => return self.checked(place, false).map(|_| self.nothing(span)),
            Type::Function(_) => return self.address(&place),
            Type::Array(element, _) => {
                return Ok(Value { ty: self.pointer_to(element), ..self.address(&place)? });
            }
            _ => {}
        }
        match self.checked(place, false)?.location {
            Location::Var(var) => Ok(self.read(var, span)),
            Location::Memory(memory) if self.is_record(ty) => {
                Ok(Value { expr: memory.address, ty })
            }
            Location::Memory(Memory { address, bits: Some(bits), .. }) => {
                self.load_bits(address, bits, ty, span)
            }
            Location::Memory(memory) => Ok(self.value(ExprKind::Load(memory.address), ty, span)),
        }
    }

    /// Writes a value, and gives it as converted. With `is_used`, that survives the write.
    pub(super) fn store(
        &mut self,
        place: Lvalue,
        value: Value,
        is_used: bool,
        span: Span,
    ) -> Result<Value> {
        let ty = place.ty;
        if self.is_array(ty) {
            return refuse(place.span, Error::ArrayAssignment);
        } else if ty == TypeId::VOID {
            return refuse(place.span, Error::NotAssignable);
        }
        let mut value = self.convert(value, ty)?;
        let place = self.checked(place, true)?;
        match place.location {
            Location::Var(var) => {
                self.assign(var, value.expr, span);
                return self.load(place);
            }
            Location::Memory(Memory { address, .. }) if self.is_record(ty) => {
                let size = self.size_of(ty, span)?.expr;
                self.emit(InstrKind::Copy { to: address, from: value.expr, size }, span);
                value.expr = address;
            }
            Location::Memory(Memory { address, bits: Some(bits), .. }) => {
                self.store_bits(address, bits, value, span);
                return self.load(place);
            }
            Location::Memory(Memory { address, .. }) => {
                value = if is_used { self.save(value) } else { value };
                self.emit(InstrKind::Store { pointer: address, value: value.expr }, span);
            }
        }
        Ok(value)
    }
}
