//! Where a program meets the world outside it: the choices that the library asks for, and `errno`.

use super::*;
use stepcheck_protocol::c::World;

impl Lowerer<'_> {
    /// What only the library may call.
    pub(super) fn library_builtin(
        &mut self,
        name: &str,
        args: &[Node],
        span: Span,
    ) -> Result<Option<Value>> {
        let world = name.strip_prefix("__world_").and_then(|name| name.parse().ok());
        Ok(Some(match (name, args, world) {
            _ if !self.in_library => return Ok(None),
            (_, [least, most], Some(world)) => {
                let range = [self.constant_int(least)?, self.constant_int(most)?];
                self.outside(world, "".into(), range, span)?
            }
            ("__require", [claim], _) => {
                let holds = self.truth_of(claim)?;
                self.check(CheckKind::Library, holds, span);
                self.nothing(span)
            }
            // The library's arithmetic wraps, but for what its caller must keep from overflowing.
            ("__checked", [value], _) => {
                self.library_wraps = false;
                let value = self.rvalue(value);
                self.library_wraps = true;
                value?
            }
            ("__allocate_lasting", [size], _) => {
                let size = self.rvalue_as(size, TypeId::SIZE)?;
                self.allocate(Region::Lasting, size.expr, false, span)?
            }
            _ => return self.strict_builtin(name, args, span),
        }))
    }

    /// A `long` that the world chooses. Its range holds 0, which a witness need not write down.
    pub(super) fn outside(
        &mut self,
        world: World,
        name: Rc<str>,
        [least, most]: [i128; 2],
        span: Span,
    ) -> Result<Value> {
        let value = self.arbitrary(TypeId::LONG, Origin::Outside { world, name }, span)?;
        let above = self.compare_with(CompareOp::Ge, value, least, span)?;
        let below = self.compare_with(CompareOp::Le, value, most, span)?;
        let in_range = self.expr(ExprKind::Binary(BinaryOp::And, above, below), Scalar::Bool, span);
        self.emit(InstrKind::Assume(in_range), span);
        Ok(value)
    }

    pub(super) fn emit_host(&mut self, function: HostFn, span: Span) {
        self.emit(InstrKind::Host { result: None, function, args: Vec::new() }, span);
    }

    /// Lets a function of `<math.h>` set `errno`, if the program looks at that.
    pub(super) fn note_math(
        &mut self,
        function: MathFn,
        operands: [ExprId; 3],
        span: Span,
    ) -> Result<()> {
        use MathFn::*;
        if self.errno.is_none()
            || matches!(function, Fabs | Floor | Ceil | Trunc | Round | Rint | Copysign)
        {
            return Ok(());
        }
        let may_underflow = matches!(function, Exp | Exp2 | Pow | Tgamma);
        let mut args = operands.map(|operand| self.cast(operand, Scalar::F64)).to_vec();
        args.push(self.number(may_underflow.into(), TypeId::INT, span).expr);
        self.call_library("__note_math", args, span)
    }

    /// Lets the instruction just emitted set `errno`, if the program looks at that.
    pub(super) fn note_error(&mut self, span: Span) {
        let Some(errno) = self.errno else { return };
        let old = match self.program[errno].plain {
            Some(_) => ExprKind::Var(errno),
            None => ExprKind::Load(self.address_of(errno, span)),
        };
        let (args, new) =
            (vec![self.value(old, TypeId::INT, span).expr], self.temporary(TypeId::INT, span));
        self.emit(InstrKind::Host { result: Some(new), function: HostFn::Error, args }, span);
        let new = self.read(new, span).expr;
        let write = self.write(errno, new, span);
        self.emit(write, span);
    }
}
