//! The sizes of types, which for a variable-length one are only known in a run.

use super::*;

impl Lowerer<'_> {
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
