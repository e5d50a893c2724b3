//! The standard macros and gcc's built-ins that take types, lvalues or constants.

use super::operands::{Lvalue, Operand};
use super::*;

impl Lowerer<'_> {
    pub(super) fn language_builtin(
        &mut self,
        name: &str,
        args: &[Node],
        span: Span,
    ) -> Result<Option<Value>> {
        Ok(Some(match (name, args) {
            ("va_start", [list, ..]) => {
                let Some(rest) = self.body.rest_pointer else {
                    return refuse(span, Error::NotVariadic);
                };
                let (list, rest) = (self.list(list)?, self.read(rest, span));
                self.store(list, rest, false, span)?
            }
            ("va_copy", [list, source]) => {
                let (source, list) = (self.rvalue(source)?, self.list(list)?);
                self.store(list, source, false, span)?
            }
            ("va_end", [list]) => self.rvalue_as(list, TypeId::VOID)?,
            ("va_arg", [list, ty]) => {
                let (list, ty) = (self.list(list)?, self.measured_type(ty)?);
                let next = self.load(list.clone())?;
                let next = self.convert(next, TypeId::CHAR_POINTER)?;
                let next = self.save(next).expr;
                let after = self.displaced(
                    next,
                    self.fixed_size(ty, span)?.next_multiple_of(calls::SLOT),
                    span,
                );
                self.store(list, Value { expr: after, ty: TypeId::CHAR_POINTER }, false, span)?;
                self.load(Lvalue::at(next, ty, false, span))?
            }
            ("offsetof", [ty, member]) => {
                let ty = self.measured_type(ty)?;
                let offset = self.offset_of(ty, member)?.1;
                self.number(offset, TypeId::SIZE, span)
            }
            ("types_compatible_p", [left, right]) => {
                let is_same = self.measured_type(left)? == self.measured_type(right)?;
                self.number(is_same.into(), TypeId::INT, span)
            }
            ("constant_p", [operand]) => {
                let value = self.unevaluated(|this| this.rvalue(operand))?;
                self.number(self.constants[value.expr.index()].is_some().into(), TypeId::INT, span)
            }
            ("choose_expr", [condition, then, otherwise]) => {
                let chosen = if self.constant_int(condition)? != 0 { then } else { otherwise };
                self.rvalue(chosen)?
            }
            ("nan" | "nanf" | "nanl", [_])
            | ("inf" | "inff" | "infl" | "huge_val" | "huge_valf", []) => {
                let number = if args.is_empty() { f64::INFINITY } else { f64::NAN };
                let is_single = name.ends_with('f') && name != "inf";
                self.value(
                    ExprKind::Float(number),
                    if is_single { TypeId::FLOAT } else { TypeId::DOUBLE },
                    span,
                )
            }
            ("INT64_C" | "INTMAX_C", [number]) => {
                self.rvalue_as(number, TypeId::of(IntKind::LongLong))?
            }
            ("UINT64_C" | "UINTMAX_C", [number]) => {
                self.rvalue_as(number, TypeId::of(IntKind::UnsignedLongLong))?
            }
            ("UINT32_C", [number]) => self.rvalue_as(number, TypeId::of(IntKind::Unsigned))?,
            ("INT8_C" | "INT16_C" | "INT32_C" | "UINT8_C" | "UINT16_C", [number]) => {
                self.rvalue(number)?
            }
            ("expect", [value, _]) => self.rvalue_as(value, TypeId::LONG)?,
            ("_Static_assert" | "static_assert", [claim, ..]) => match self.constant_int(claim)? {
                0 => return refuse(span, Error::StaticAssertion),
                _ => self.nothing(span),
            },
            ("add_overflow" | "sub_overflow" | "mul_overflow", [_, _, _]) => {
                self.overflow(name, args, span)?
            }
            _ => return Ok(None),
        }))
    }

    /// `__builtin_add_overflow` and its kin, for types whose exact result a `long long` holds.
    fn overflow(&mut self, name: &str, args: &[Node], span: Span) -> Result<Value> {
        let values = self.arguments(args, &[])?;
        let place = self.dereference(values[2], span)?;
        let is_narrow = |ty| self.scalar(ty).int().is_some_and(|int| int.bits <= 32);
        if ![values[0].ty, values[1].ty, place.ty].into_iter().all(is_narrow) {
            return refuse(span, Error::Unsupported { feature: Feature::WideNumbers });
        }
        let op = [("add", BinaryOp::Add), ("sub", BinaryOp::Sub)]
            .into_iter()
            .find(|known| name.starts_with(known.0));
        let wide = TypeId::of(IntKind::LongLong);
        let [left, right] = [0, 1].map(|index| self.cast(values[index].expr, self.scalar(wide)));
        let exact = self.value(
            ExprKind::Binary(op.map_or(BinaryOp::Mul, |op| op.1), left, right),
            wide,
            span,
        );
        let exact = self.save(exact);
        let stored = self.store(place, exact, true, span)?;
        self.compare(CompareOp::Ne, stored, exact, span)
    }

    fn list(&mut self, node: &Node) -> Result<Lvalue> {
        match self.operand(node)? {
            Operand::Place(place) => Ok(place),
            Operand::Value(_) => refuse(node.span, Error::NotAssignable),
        }
    }

    fn offset_of(&mut self, record: TypeId, member: &Node) -> Result<(TypeId, i128)> {
        let (outer, offset) = match member.children.first() {
            Some(outer) => self.offset_of(record, outer)?,
            None => (record, 0),
        };
        if let (Kind::SubscriptExpression, Some(element)) =
            (member.kind, self.types().element(outer))
        {
            let size = i128::from(self.fixed_size(element, member.span)?);
            return Ok((
                element,
                offset.wrapping_add(size.wrapping_mul(self.constant_int(member.last())?)),
            ));
        }
        self.fixed_size(outer, member.span)?;
        let field = self.find_member(outer, &member.last().token)?;
        Ok((field.ty, offset.wrapping_add(field.offset.into())))
    }
}
