//! Holds the literal formats of `printf` and `scanf` against the types of their arguments.

use super::*;
use crate::format::{self, Count, Spec};

impl Lowerer<'_> {
    pub(in crate::lower) fn check_printed(&mut self, format: &[u8], args: &[Value], span: Span) {
        let mut args = args.iter();
        for spec in format::specs(format) {
            let counts = [spec.width, spec.precision];
            let stars = counts.into_iter().filter(|&count| count == Some(Count::Argument)).count();
            let Some(&arg) = args.nth(stars).filter(|_| !self.in_library) else { return };
            let (wanted, conversion) = (self.printed_type(spec), spec.to_string());
            let holds = match (self.scalar(wanted), self.scalar(arg.ty)) {
                (Scalar::Pointer, Scalar::Pointer) => {
                    if spec.letter == b's' && spec.precision.is_none() {
                        self.check_text_is_set(arg.expr, span);
                    }
                    self.truth(self.is_address_for(arg.ty, wanted), span)
                }
                // An `int` fills half of what `%ld` takes. The rest is zero, even if it is negative.
                (Scalar::Int(taken), Scalar::Int(given))
                    if given.signed && given.bits < taken.bits =>
                {
                    let (value, zero) = (self.cast(arg.expr, Scalar::Int(given)), ExprKind::Int(0));
                    let zero = self.expr(zero, Scalar::Int(given), span);
                    self.expr(ExprKind::Compare(CompareOp::Ge, value, zero), Scalar::Bool, span)
                }
                (Scalar::Int(_), Scalar::Int(_)) => continue,
                _ => self.truth(arg.ty == wanted, span),
            };
            self.check_argument(holds, conversion, [wanted, arg.ty], span);
        }
    }

    fn printed_type(&mut self, spec: Spec) -> TypeId {
        let int = TypeId::of(spec.length.unwrap_or(IntKind::Int));
        match (spec.letter, spec.length) {
            (b's', None) => TypeId::CHAR_POINTER,
            (b's' | b'p', _) => TypeId::VOID_POINTER,
            (b'n', _) => self.pointer_to(int),
            (_, Some(IntKind::LongLong)) if spec.takes_float() => TypeId::LONG_DOUBLE,
            _ if spec.takes_float() => TypeId::DOUBLE,
            (b'c', _) => TypeId::CHAR,
            _ => int,
        }
    }

    /// `types` are those of the arguments after the format.
    pub(in crate::lower) fn check_scanned(&mut self, format: &[u8], types: &[TypeId], span: Span) {
        let directives = format::scan_directives(format, self.types());
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        for (directive, &given) in directives.iter().filter(|each| each.assigns).zip(types) {
            let conversion = text(&format[directive.place.clone()]);
            let stored = match directive.conversion.stored_type() {
                None => TypeId::CHAR,
                Some(Scalar::F64) if conversion.contains('L') => TypeId::LONG_DOUBLE,
                Some(scalar) => self.types().named(scalar),
            };
            let wanted = self.pointer_to(stored);
            let holds = self.truth(self.is_address_for(given, wanted), span);
            self.check_argument(holds, conversion, [wanted, given], span);
        }
        // `scanf` stops at a conversion that makes no sense, such as `%.2f`.
        let rest = &format[directives.last().map_or(0, |last| last.place.end)..];
        if !rest.is_empty() {
            let is_last = |byte: &u8| byte.is_ascii_alphabetic() && !b"hlL".contains(byte);
            let end = rest.iter().position(is_last).unwrap_or(rest.len() - 1);
            let (never, conversion) = (self.truth(false, span), text(&rest[..=end]));
            self.check_strictly(
                CheckKind::Misuse,
                never,
                Fault::BadConversion { conversion },
                span,
            );
        }
    }

    /// Whether `given` will do for `wanted`, a pointer to a number: it points to a number of the
    /// same kind and size, or does not say what it points to.
    fn is_address_for(&self, given: TypeId, wanted: TypeId) -> bool {
        let types = self.types();
        let [Some(given), Some(wanted)] = [given, wanted].map(|ty| types.element(ty)) else {
            return false;
        };
        let layout = |ty| Some((types.scalar(ty)?.int().is_some(), types.size(ty)?));
        let given = types.innermost(given);
        let is_alike = |(first, second)| first == second && self.is_arithmetic(given);
        wanted == TypeId::VOID
            || given == TypeId::VOID
            || layout(given).zip(layout(wanted)).is_none_or(is_alike)
    }

    fn check_argument(
        &mut self,
        holds: ExprId,
        conversion: String,
        types: [TypeId; 2],
        span: Span,
    ) {
        let [wanted, given] = types.map(|ty| self.type_name(ty));
        let fault = Fault::WrongArgument { conversion, wanted, given };
        self.check_strictly(CheckKind::Misuse, holds, fault, span);
    }
}
