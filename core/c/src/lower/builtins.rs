//! Functions that become instructions, rather than calls into the library.

use super::places::{Lvalue, Operand};
use super::*;

const POINTER: TypeId = TypeId::VOID_POINTER;
const SIZE: TypeId = TypeId::SIZE;

impl Lowerer<'_> {
    /// `None` if there is no such function with that many arguments.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        args: &[Node],
        is_used: bool,
        span: Span,
    ) -> Result<Option<Value>> {
        if let Some(value) = self.memory_builtin(name, args, span)? {
            return Ok(Some(value));
        } else if let Some(value) = self.io_builtin(name, args, is_used, span)? {
            return Ok(Some(value));
        } else if let Some(value) = self.language_builtin(name, args, span)? {
            return Ok(Some(value));
        }
        match (name, args) {
            ("assert" | "__VERIFIER_assert", [claim]) | ("__CPROVER_assert", [claim, _]) => {
                let claim = self.rvalue(claim)?;
                let holds = self.condition(claim)?;
                self.check(CheckKind::Assert, holds, span);
            }
            (
                "reach_error" | "__VERIFIER_error" | "__assert_fail" | "__assert" | "unreachable",
                _,
            ) => {
                let never = self.truth(false, span);
                self.check(CheckKind::Assert, never, span);
            }
            ("assume" | "__VERIFIER_assume" | "__CPROVER_assume", [claim]) => {
                let claim = self.rvalue(claim)?;
                let holds = self.condition(claim)?;
                self.emit(InstrKind::Assume(holds), span);
            }
            ("exit" | "_Exit" | "_exit", [status]) => {
                let status = self.rvalue_as(status, TypeId::INT)?;
                self.leave(ExitKind::Halt(Some(status.expr)), span);
            }
            ("abort" | "trap", []) => self.leave(ExitKind::Halt(None), span),
            ("rand", []) => {
                let value = self.arbitrary(TypeId::INT, Origin::Rand, span)?;
                let at_most = self.compare_with(
                    CompareOp::Le,
                    value,
                    self.types().int_type(IntKind::Int).max(),
                    span,
                )?;
                let in_range = self.within(value, at_most, span)?;
                self.emit(InstrKind::Assume(in_range), span);
                return Ok(Some(value));
            }
            ("isnormal" | "fpclassify", [number]) => {
                return self.classify(number, name == "isnormal", span).map(Some);
            }
            (
                "__CPROVER_printf" | "__CPROVER_input" | "__CPROVER_output" | "__CPROVER_cover"
                | "prefetch",
                _,
            ) => drop(self.arguments(args, &[])?),
            _ => return self.math(name, args, span),
        }
        Ok(Some(self.number(0, TypeId::INT, span)))
    }

    /// The classes are numbered `FP_NAN`, `FP_INFINITE`, `FP_ZERO`, `FP_SUBNORMAL`, `FP_NORMAL`.
    fn classify(&mut self, number: &Node, asks_if_normal: bool, span: Span) -> Result<Value> {
        let number = self.rvalue(number)?;
        let least =
            if number.ty == TypeId::FLOAT { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
        let number = self.convert(number, TypeId::DOUBLE)?;
        let number = self.save(number).expr;
        let size = self.value(ExprKind::Math(MathFn::Fabs, number, None), TypeId::DOUBLE, span);
        let mut class = self.number(0, TypeId::INT, span);
        for (op, bound, code) in [
            (CompareOp::Eq, f64::INFINITY, 1),
            (CompareOp::Lt, f64::INFINITY, 4),
            (CompareOp::Lt, least, 3),
            (CompareOp::Eq, 0.0, 2),
        ] {
            let bound = self.value(ExprKind::Float(bound), TypeId::DOUBLE, span);
            let applies = self.compare(op, size, bound, span)?.expr;
            let code = self.number(
                if asks_if_normal { (code == 4).into() } else { code },
                TypeId::INT,
                span,
            );
            class = self.value(ExprKind::Select(applies, code.expr, class.expr), TypeId::INT, span);
        }
        Ok(class)
    }

    fn math(&mut self, name: &str, args: &[Node], span: Span) -> Result<Option<Value>> {
        let suffixes = [("", TypeId::DOUBLE), ("f", TypeId::FLOAT), ("l", TypeId::LONG_DOUBLE)];
        let found = suffixes.into_iter().find_map(|(suffix, ty)| {
            Some((name.strip_suffix(suffix)?.parse::<MathFn>().ok()?, ty))
        });
        let Some((function, ty)) = found else { return Ok(None) };
        let expected = if function as u8 >= MathFn::Pow as u8 { 2 } else { 1 };
        if args.len() != expected {
            return refuse(
                span,
                Error::ArgumentCount { name: name.into(), expected, given: args.len() },
            );
        }
        let values = self.arguments(args, &[ty; 2])?;
        Ok(Some(self.value(
            ExprKind::Math(function, values[0].expr, values.get(1).map(|second| second.expr)),
            ty,
            span,
        )))
    }

    fn exprs<const N: usize>(&mut self, args: &[Node], params: [TypeId; N]) -> Result<[ExprId; N]> {
        let values = self.arguments(args, &params)?;
        Ok(std::array::from_fn(|index| values[index].expr))
    }

    fn memory_builtin(&mut self, name: &str, args: &[Node], span: Span) -> Result<Option<Value>> {
        Ok(Some(match (name, args.len()) {
            ("malloc" | "alloca" | "_alloca", 1) => {
                let [size] = self.exprs(args, [SIZE])?;
                self.allocate(
                    if name == "malloc" { Region::Heap } else { Region::Stack },
                    size,
                    false,
                    span,
                )?
            }
            ("calloc", 2) => {
                let [count, each] = self.exprs(args, [SIZE; 2])?;
                let size = self.value(ExprKind::Binary(BinaryOp::Mul, count, each), SIZE, span);
                self.allocate(Region::Heap, size.expr, true, span)?
            }
            ("free", 1) => {
                let [pointer] = self.exprs(args, [POINTER])?;
                let freeable = self.expr(ExprKind::Freeable(pointer), Scalar::Bool, span);
                self.check(CheckKind::Free, freeable, span);
                self.emit(InstrKind::Free(pointer), span);
                self.nothing(span)
            }
            ("memcpy" | "memmove", 3) => {
                let [to, from, size] = self.exprs(args, [POINTER, POINTER, SIZE])?;
                let result = self.protect(Value { expr: to, ty: POINTER });
                self.check_valid(CheckKind::Library, from, size, false, span);
                self.check_valid(CheckKind::Library, result.expr, size, true, span);
                self.emit(InstrKind::Copy { to: result.expr, from, size }, span);
                result
            }
            ("memset", 3) => {
                let [to, byte, size] =
                    self.exprs(args, [POINTER, TypeId::of(IntKind::UnsignedChar), SIZE])?;
                let result = self.protect(Value { expr: to, ty: POINTER });
                self.check_valid(CheckKind::Library, result.expr, size, true, span);
                self.emit(InstrKind::Fill { to: result.expr, byte, size }, span);
                result
            }
            ("__CPROVER_OBJECT_SIZE", 1) => {
                let [pointer] = self.exprs(args, [POINTER])?;
                self.value(ExprKind::ObjectSize(pointer), SIZE, span)
            }
            ("__CPROVER_POINTER_OFFSET", 1) => {
                let [pointer] = self.exprs(args, [POINTER])?;
                self.value(ExprKind::ObjectOffset(pointer), TypeId::LONG, span)
            }
            ("__CPROVER_same_object", 2) => {
                let [left, right] = self.exprs(args, [POINTER; 2])?;
                Value {
                    expr: self.expr(ExprKind::SameObject(left, right), Scalar::Bool, span),
                    ty: TypeId::INT,
                }
            }
            ("__CPROVER_r_ok" | "__CPROVER_w_ok" | "__CPROVER_rw_ok", 2) => {
                let [pointer, size] = self.exprs(args, [POINTER, SIZE])?;
                let valid = ExprKind::Valid { pointer, size, write: name.contains('w') };
                Value { expr: self.expr(valid, Scalar::Bool, span), ty: TypeId::INT }
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn allocate(
        &mut self,
        region: Region,
        size: ExprId,
        zeroed: bool,
        span: Span,
    ) -> Result<Value> {
        let may_fail = self.options.malloc_may_fail && region == Region::Heap;
        let fails = may_fail
            .then(|| self.arbitrary(TypeId::INT, Origin::Nondet("malloc".into()), span))
            .transpose()?;
        let result = self.temporary(POINTER, span);
        let allocate = InstrKind::Allocate { result, region, size, zeroed, element: None };
        if let Some(fails) = fails {
            let [succeeds, join] = [(); 2].map(|()| self.body.new_block());
            let (null, fails) = (self.number(0, POINTER, span).expr, self.condition(fails)?);
            self.emit(InstrKind::Assign { var: result, value: null }, span);
            self.branch_on(fails, join, succeeds, span);
            self.body.start(succeeds);
            self.emit(allocate, span);
            self.fall_into(join, span);
        } else {
            self.emit(allocate, span);
        }
        Ok(self.read(result, span))
    }

    /// If `value` is a block just allocated, notes that it is being used as a pointer of type `ty`.
    pub(super) fn guess_element(&mut self, value: Value, ty: TypeId) {
        let target = self
            .types()
            .element(ty)
            .filter(|&target| target != TypeId::VOID && self.types().size(target).is_some());
        if let Some(InstrKind::Allocate { result, element, .. }) =
            self.body.draft().instrs.last_mut().map(|last| &mut last.kind)
            && self.program.exprs[value.expr.index()].kind == ExprKind::Var(*result)
        {
            *element = element.or(target);
        }
    }

    /// The macros and compiler built-ins that take types, lvalues or constants.
    fn language_builtin(&mut self, name: &str, args: &[Node], span: Span) -> Result<Option<Value>> {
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
                self.number(offset, SIZE, span)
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
        let field = self.find_member(outer, &member.last().token)?;
        Ok((field.ty, offset.wrapping_add(field.offset.into())))
    }
}
