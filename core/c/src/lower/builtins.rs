//! Functions that become instructions, rather than calls into the library.

use super::literals::literal_text;
use super::*;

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
        } else if let Some(value) = self.library_builtin(name, args, span)? {
            return Ok(Some(value));
        } else if let Some(value) = self.language_builtin(name, args, span)? {
            return Ok(Some(value));
        }
        match (name, args) {
            ("assert" | "__VERIFIER_assert", [claim])
            | (
                "__CPROVER_assert" | "__CPROVER_precondition" | "__CPROVER_postcondition",
                [claim, _],
            ) => {
                let holds = self.truth_of(claim)?;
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
                let holds = self.truth_of(claim)?;
                self.emit(InstrKind::Assume(holds), span);
            }
            ("exit" | "_Exit" | "_exit", [status]) => {
                let status = self.rvalue_as(status, TypeId::INT)?;
                let status =
                    if name == "exit" { self.run_exit_handlers(status, span)? } else { status };
                self.leave(ExitKind::Halt(Some(status.expr)), span);
            }
            ("abort" | "trap", []) => self.leave(ExitKind::Halt(None), span),
            ("rand", []) => {
                let value = self.arbitrary(TypeId::INT, Origin::Rand, span)?;
                self.assume_up_to(value, self.types().int_type(IntKind::Int).max(), span)?;
                return Ok(Some(value));
            }
            // gcc works this out itself, and gives a sign where the library gives a difference.
            ("strcmp", [left, right])
                if let (Some(left), Some(right)) = (
                    literal_text(left, self.options.encoding),
                    literal_text(right, self.options.encoding),
                ) =>
            {
                return Ok(Some(self.number(left.cmp(&right) as i128, TypeId::INT, span)));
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
}
