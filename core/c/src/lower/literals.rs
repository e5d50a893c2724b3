//! Gives literals their types.

use super::operands::Lvalue;
use super::*;
use crate::literal;
use stepcheck_protocol::Encoding;

impl Lowerer<'_> {
    /// `is_narrowed` if it is at once cast to `double`, as gcc's own `DBL_MAX` is.
    pub(super) fn number_literal(&mut self, token: &Token, is_narrowed: bool) -> Result<Value> {
        let (text, span) = (&*token.text, token.span);
        if let Some(integer) = literal::integer(text) {
            use IntKind::*;
            let kinds = [Int, Unsigned, Long, UnsignedLong, LongLong, UnsignedLongLong];
            let kind = kinds.into_iter().skip(2 * integer.longs).find(|&kind| {
                let int = self.types().int_type(kind);
                let is_allowed = if int.signed {
                    !integer.is_unsigned
                } else {
                    integer.is_unsigned || !integer.is_decimal
                };
                is_allowed && i128::from(integer.value) <= int.max()
            });
            return Ok(self.number(
                integer.value.into(),
                TypeId::of(kind.unwrap_or(UnsignedLongLong)),
                span,
            ));
        }
        let is_hex = text.contains(['x', 'X']);
        let is_float =
            if is_hex { text.contains(['p', 'P']) } else { text.contains(['.', 'e', 'E']) };
        let (digits, ty) = match (text.strip_suffix(['f', 'F']), text.strip_suffix(['l', 'L'])) {
            (Some(digits), _) => (digits, TypeId::FLOAT),
            (_, Some(digits)) => (digits, TypeId::LONG_DOUBLE),
            _ => (text, TypeId::DOUBLE),
        };
        match literal::float(digits, ty == TypeId::FLOAT).filter(|_| is_float) {
            Some(number) => {
                if ty == TypeId::LONG_DOUBLE && !is_narrowed && !literal::is_exact(digits, number) {
                    self.note_rounding(ty, span);
                }
                Ok(self.value(ExprKind::Float(number), ty, span))
            }
            None => refuse(span, Error::BadNumber { text: text.into() }),
        }
    }

    pub(super) fn character_literal(&mut self, token: &Token) -> Result<Value> {
        let Some(code) = literal::character(&token.text, self.options.encoding) else {
            return refuse(token.span, Error::EmptyCharacter);
        };
        let ty = if code > self.types().int_type(IntKind::Int).max() {
            TypeId::of(IntKind::LongLong)
        } else {
            match token.text.as_bytes()[0] {
                b'u' => TypeId::of(IntKind::UnsignedShort),
                b'U' => TypeId::of(IntKind::Unsigned),
                _ => TypeId::INT,
            }
        };
        Ok(self.number(code, ty, token.span))
    }

    pub(super) fn string_literal(&mut self, text: &str, span: Span) -> Lvalue {
        let element = match literal::unit_size(text) {
            1 => TypeId::CHAR,
            2 => TypeId::of(IntKind::UnsignedShort),
            _ => TypeId::INT,
        };
        let size = self.types().size(element).unwrap_or(1) as usize;
        let units = literal::units(text, self.options.encoding).into_iter().chain([0]);
        let bytes: Vec<_> =
            units.flat_map(|unit| unit.to_le_bytes().into_iter().take(size)).collect();
        let ty = self
            .program
            .types
            .intern(Type::Array(element, Length::Fixed((bytes.len() / size) as u64)));
        let var = self.new_var(text.into(), ty, span);
        self.program[var].is_temporary = true;
        let object = self.new_static(var);
        (object.bytes, object.read_only) = (bytes, true);
        Lvalue::at(self.address_of(var, span), ty, false, span)
    }
}

/// The bytes of an argument that is a plain string literal, up to any NUL.
pub fn literal_text(node: &Node, encoding: Encoding) -> Option<Vec<u8>> {
    let Node { kind, token, .. } = node.unparenthesized();
    let units = (*kind == Kind::Leaf && token.text.starts_with('"'))
        .then(|| literal::units(&token.text, encoding))?;
    Some(units.into_iter().map(|unit| unit as u8).take_while(|&byte| byte != 0).collect())
}
