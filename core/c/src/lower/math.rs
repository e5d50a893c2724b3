//! The functions of `<math.h>` that are expressions.

use super::*;

impl Lowerer<'_> {
    /// The classes are numbered `FP_NAN`, `FP_INFINITE`, `FP_ZERO`, `FP_SUBNORMAL`, `FP_NORMAL`.
    pub(super) fn classify(
        &mut self,
        number: &Node,
        asks_if_normal: bool,
        span: Span,
    ) -> Result<Value> {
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

    pub(super) fn math(&mut self, name: &str, args: &[Node], span: Span) -> Result<Option<Value>> {
        let suffixes = [("", TypeId::DOUBLE), ("f", TypeId::FLOAT), ("l", TypeId::LONG_DOUBLE)];
        let found = suffixes.into_iter().find_map(|(suffix, ty)| {
            Some((name.strip_suffix(suffix)?.parse::<MathFn>().ok()?, ty))
        });
        let Some((function, ty)) = found else { return Ok(None) };
        let expected = if function.takes_two() { 2 } else { 1 };
        if args.len() != expected {
            return refuse(
                span,
                Error::ArgumentCount { name: name.into(), expected, given: args.len() },
            );
        }
        let values = self.arguments(args, &[ty; 2])?;
        self.note_rounding(ty, span);
        let (first, second) = (values[0].expr, values.get(1).map(|second| second.expr));
        let result = self.value(ExprKind::Math(function, first, second), ty, span);
        self.note_math(function, [first, second.unwrap_or(first), result.expr], span)?;
        Ok(Some(result))
    }
}
