//! The functions that allocate, free, copy and ask about memory.

use super::*;

const POINTER: TypeId = TypeId::VOID_POINTER;
const SIZE: TypeId = TypeId::SIZE;

impl Lowerer<'_> {
    fn exprs<const N: usize>(&mut self, args: &[Node], params: [TypeId; N]) -> Result<[ExprId; N]> {
        let values = self.arguments(args, &params)?;
        Ok(std::array::from_fn(|index| values[index].expr))
    }

    pub(super) fn memory_builtin(
        &mut self,
        name: &str,
        args: &[Node],
        span: Span,
    ) -> Result<Option<Value>> {
        Ok(Some(match (name, args.len()) {
            ("malloc" | "alloca", 1) => {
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
                let size = self.saturated(size.expr, [count, each], span)?;
                self.allocate(Region::Heap, size, true, span)?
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
                if name == "memcpy" && !self.in_library {
                    self.check_apart(result.expr, from, size, span);
                }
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
                self.truth_value(ExprKind::SameObject(left, right), span)
            }
            ("__CPROVER_r_ok" | "__CPROVER_w_ok" | "__CPROVER_rw_ok", 2) => {
                let [pointer, size] = self.exprs(args, [POINTER, SIZE])?;
                let valid = ExprKind::Valid { pointer, size, write: name.contains('w') };
                self.truth_value(valid, span)
            }
            _ => return Ok(None),
        }))
    }

    /// A product of sizes, or the greatest size if that has wrapped around.
    fn saturated(
        &mut self,
        product: ExprId,
        mut factors: [ExprId; 2],
        span: Span,
    ) -> Result<ExprId> {
        factors.sort_by_key(|&factor| self.known_int(factor).is_some());
        let [count, each] = factors.map(|expr| Value { expr, ty: SIZE });
        let [one, greatest] = [1, -1].map(|number| self.number(number, SIZE, span));
        let most = match (self.known_int(each.expr), self.known_int(greatest.expr)) {
            (Some(each), Some(greatest)) => self.number(greatest / each.max(1), SIZE, span),
            _ => {
                let is_zero = self.compare(CompareOp::Lt, each, one, span)?.expr;
                let divisor =
                    self.value(ExprKind::Select(is_zero, one.expr, each.expr), SIZE, span);
                self.value(ExprKind::Binary(BinaryOp::Div, greatest.expr, divisor.expr), SIZE, span)
            }
        };
        let fits = self.compare(CompareOp::Le, count, most, span)?.expr;
        Ok(match self.known_truth(fits) {
            Some(true) => product,
            _ => self.value(ExprKind::Select(fits, product, greatest.expr), SIZE, span).expr,
        })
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
}
