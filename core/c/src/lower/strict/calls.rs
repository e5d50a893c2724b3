//! The strict checks at calls of the library, and those that the library asks for itself.

use super::*;
use crate::format;
use crate::library::{TextUse, text_uses};
use crate::lower::literals::literal_text;
use stepcheck_protocol::c::World;

impl Lowerer<'_> {
    pub(in crate::lower) fn check_library_call(
        &mut self,
        name: &str,
        nodes: &[Node],
        args: &[Value],
        span: Span,
    ) {
        if self.in_library {
            return;
        }
        for (at, text_use) in text_uses(name).iter().enumerate().take(args.len()) {
            let rest = &args[at + 1..];
            match (text_use, literal_text(&nodes[at], self.options.encoding)) {
                (TextUse::Prints, Some(format)) => {
                    self.check_printed(&format, rest, span);
                    if matches!(name, "sprintf" | "snprintf") {
                        self.check_not_printed(args[0].expr, &format, rest, span);
                    }
                }
                (TextUse::Scans, Some(format)) => {
                    let types: Vec<_> = rest.iter().map(|arg| arg.ty).collect();
                    self.check_scanned(&format, &types, span);
                }
                (TextUse::Prints, None) => self.check_text_is_set(args[at].expr, span),
                // The other functions read a byte at a time, and each of those reads is checked.
                (TextUse::Reads, None) if matches!(name, "fputs" | "sscanf" | "fopen") => {
                    self.check_text_is_set(args[at].expr, span)
                }
                _ => {}
            }
        }
    }

    pub(super) fn check_text_is_set(&mut self, pointer: ExprId, span: Span) {
        let holds = self.expr(ExprKind::IsSet { pointer, is_text: true }, Scalar::Bool, span);
        self.check_strictly(CheckKind::Uninitialised, holds, Fault::UnsetInBlock, span);
    }

    /// `sprintf(s, "%s!", s)` reads what it is writing over.
    fn check_not_printed(&mut self, buffer: ExprId, format: &[u8], args: &[Value], span: Span) {
        for (at, _) in format::string_arguments(format) {
            if let Some(text) = args.get(at).map(|arg| arg.expr)
                && self.program[text].ty == Scalar::Pointer
                && !self.program.are_apart(buffer, text)
            {
                let differs = ExprKind::Compare(CompareOp::Ne, buffer, text);
                let holds = self.expr(differs, Scalar::Bool, span);
                self.check_strictly(CheckKind::Misuse, holds, Fault::Overlap, span);
            }
        }
    }

    /// That `size` bytes at `to` and at `from` have none in common.
    pub(in crate::lower) fn check_apart(
        &mut self,
        to: ExprId,
        from: ExprId,
        size: ExprId,
        span: Span,
    ) {
        if self.options.strict.is_none() || self.program.are_apart(to, from) {
            return;
        }
        let ty = self.scalar(TypeId::SIZE);
        let [first, second] =
            [to, from].map(|end| self.expr(ExprKind::ObjectOffset(end), ty, span));
        let [lies_after, lies_before] = [(first, second), (second, first)].map(|(late, early)| {
            let end = self.expr(ExprKind::Binary(BinaryOp::Add, early, size), ty, span);
            self.expr(ExprKind::Compare(CompareOp::Le, end, late), Scalar::Bool, span)
        });
        let is_same = self.expr(ExprKind::SameObject(to, from), Scalar::Bool, span);
        let is_other = self.expr(ExprKind::Unary(UnaryOp::Not, is_same), Scalar::Bool, span);
        let is_apart = self.either(lies_after, lies_before);
        let holds = self.either(is_other, is_apart);
        self.check_strictly(CheckKind::Misuse, holds, Fault::Overlap, span);
    }

    /// What only the library may call, and what does nothing without the strict checks.
    pub(in crate::lower) fn strict_builtin(
        &mut self,
        name: &str,
        args: &[Node],
        span: Span,
    ) -> Result<Option<Value>> {
        match (name, args) {
            ("__apart", [_, _, _]) => {
                let args = self.arguments(args, &[])?;
                self.check_apart(args[0].expr, args[1].expr, args[2].expr, span);
            }
            ("__excuse", [buffer]) => {
                let (function, args) = (HostFn::Excuse, vec![self.rvalue(buffer)?.expr]);
                self.emit_strict(InstrKind::Host { result: None, function, args }, span);
            }
            // 2 or 0, as `HostFn::Open` takes it.
            ("__unwritable", []) if self.options.strict.is_some() => {
                let (var, name) = (self.temporary(TypeId::INT, span), "".into());
                let origin = Origin::Outside { world: World::Unwritable, name };
                self.emit_strict(InstrKind::Havoc { var, origin }, span);
                let (choice, two) = (self.read(var, span), self.number(2, TypeId::INT, span));
                return self.arithmetic(BinaryOp::And, choice, two, span).map(Some);
            }
            ("__unwritable", []) => return Ok(Some(self.number(0, TypeId::INT, span))),
            _ => return Ok(None),
        }
        Ok(Some(self.nothing(span)))
    }
}
