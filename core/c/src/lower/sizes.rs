//! The sizes of types, which for a variable-length one are only known in a run.

use super::operands::VariableLayout;
use super::*;

impl Lowerer<'_> {
    pub(super) fn is_variable(&self, ty: TypeId) -> bool {
        match self.types()[ty] {
            Type::Array(_, Length::Variable(_)) => true,
            Type::Array(element, _) => self.is_variable(element),
            _ => self.variable_layouts.contains_key(&ty),
        }
    }

    pub(super) fn lay_out_in_run(&mut self, ty: TypeId, record: &Record, span: Span) -> Result<()> {
        let zero = self.number(0, TypeId::SIZE, span);
        let (mut offsets, mut end) = (Vec::new(), zero);
        for field in &record.fields {
            let start = if record.is_union { zero } else { end };
            let offset = self.rounded_up(start, self.types().align(field.ty), span)?;
            offsets.push(offset);
            let (offset, size) = (self.read(offset, span), self.size_of(field.ty, span)?);
            let own_end = self.arithmetic(BinaryOp::Add, offset, size, span)?;
            let is_further = self.compare(CompareOp::Gt, own_end, end, span)?.expr;
            let further = ExprKind::Select(is_further, own_end.expr, end.expr);
            end = if record.is_union { self.value(further, TypeId::SIZE, span) } else { own_end };
            end = self.save(end);
        }
        let size = self.rounded_up(end, record.align, span)?;
        self.variable_layouts.insert(ty, VariableLayout { offsets, size });
        Ok(())
    }

    fn rounded_up(&mut self, size: Value, align: u64, span: Span) -> Result<VarId> {
        let [spare, mask] =
            [align - 1, !(align - 1)].map(|bits| self.number(bits.into(), TypeId::SIZE, span));
        let padded = self.arithmetic(BinaryOp::Add, size, spare, span)?;
        let value = self.arithmetic(BinaryOp::And, padded, mask, span)?.expr;
        let var = self.temporary(TypeId::SIZE, span);
        self.emit(InstrKind::Assign { var, value }, span);
        Ok(var)
    }

    /// The address of a member of a record that may have a variable layout.
    pub(super) fn member_address(
        &mut self,
        mut pointer: ExprId,
        mut ty: TypeId,
        name: &Token,
    ) -> ExprId {
        for member in self.member_path(ty, &name.text).unwrap_or_default() {
            let Field { ty: inner, offset, .. } = self.fields(ty)[member];
            let index = match self.variable_layouts.get(&ty) {
                Some(layout) => self.read(layout.offsets[member], name.span).expr,
                None => self.number(offset.into(), TypeId::SIZE, name.span).expr,
            };
            let moved = ExprKind::Offset { pointer, index, stride: 1 };
            (pointer, ty) = (self.expr(moved, Scalar::Pointer, name.span), inner);
        }
        pointer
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
        match self.types().size(ty) {
            Some(size) => Ok(size),
            None if self.variable_layouts.contains_key(&ty) => {
                refuse(span, Error::Unsupported { feature: Feature::VariableLengthMember })
            }
            None => refuse(span, Error::IncompleteType { ty: self.type_name(ty) }),
        }
    }

    pub(super) fn size_of(&mut self, ty: TypeId, span: Span) -> Result<Value> {
        if let Some(layout) = self.variable_layouts.get(&ty) {
            return Ok(self.read(layout.size, span));
        } else if self.types().size(ty).is_none()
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
