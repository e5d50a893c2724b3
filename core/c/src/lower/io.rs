//! Input and output with a literal format, which the analyses can read as instructions.
//! Any other use goes through the library.

use super::literals::literal_text;
use super::operands::{Location, Lvalue, Operand};
use super::*;
use crate::format;

impl Lowerer<'_> {
    pub(super) fn io_builtin(
        &mut self,
        name: &str,
        args: &[Node],
        is_used: bool,
        span: Span,
    ) -> Result<Option<Value>> {
        let names = |node: &Node, stream| {
            node.name().is_some_and(|name| &**name == stream && self.lookup(name).is_none())
        };
        Ok(match (name, args) {
            ("fprintf", [stream, rest @ ..]) if names(stream, "stdout") => {
                self.io_builtin("printf", rest, is_used, span)?
            }
            ("fscanf", [stream, rest @ ..]) if names(stream, "stdin") => {
                self.io_builtin("scanf", rest, is_used, span)?
            }
            ("getc" | "fgetc", [stream]) if names(stream, "stdin") => {
                self.io_builtin("getchar", &[], is_used, span)?
            }
            ("printf", [format, rest @ ..]) => match literal_text(format, self.options.encoding) {
                Some(format) if !format::writes_count(&format) => {
                    Some(self.print(&format, rest, is_used, span)?)
                }
                _ => None,
            },
            ("puts", [text]) => Some(
                match literal_text(text, self.options.encoding).filter(|text| !text.contains(&b'%'))
                {
                    Some(text) => self.print(&[&text[..], b"\n"].concat(), &[], is_used, span)?,
                    None => self.print(b"%s\n", args, is_used, span)?,
                },
            ),
            ("putchar", [byte]) => {
                let byte = self.rvalue_as(byte, TypeId::INT)?;
                self.emit(
                    InstrKind::Print {
                        result: None,
                        format: (*b"%c").into(),
                        args: vec![byte.expr],
                    },
                    span,
                );
                let written = self.convert(byte, TypeId::of(IntKind::UnsignedChar))?;
                Some(self.promote(written)?)
            }
            ("scanf" | "scanf_s", [format, rest @ ..]) => {
                match literal_text(format, self.options.encoding) {
                    Some(format) => {
                        Some(self.scan(&format, rest, name == "scanf_s", is_used, span)?)
                    }
                    None => None,
                }
            }
            ("getchar", []) => {
                let result = self.temporary(TypeId::INT, span);
                self.emit(InstrKind::ReadChar { result }, span);
                Some(self.read(result, span))
            }
            _ => match name.strip_prefix("__host_").map(str::parse) {
                Some(Ok(function)) if self.in_library => {
                    let args = self.arguments(args, &[])?.iter().map(|arg| arg.expr).collect();
                    let result = self.result(TypeId::LONG, is_used, span);
                    self.emit(InstrKind::Host { result, function, args }, span);
                    Some(self.read_result(result, span))
                }
                _ => None,
            },
        })
    }

    fn print(&mut self, format: &[u8], nodes: &[Node], is_used: bool, span: Span) -> Result<Value> {
        let args = self.arguments(nodes, &[])?;
        self.check_printed(format, &args, span);
        self.confine_printing(format, &args.iter().map(|arg| arg.expr).collect::<Vec<_>>(), span)?;
        for (index, _) in
            format::string_arguments(format).into_iter().filter(|text| text.1.is_none())
        {
            if let Some(text) = args.get(index).filter(|arg| self.scalar(arg.ty) == Scalar::Pointer)
                && !matches!(self.program[text.expr].kind, ExprKind::AddressOf(_))
                && !self.inner_arrays.contains_key(&text.expr)
            {
                let one = self.number(1, TypeId::SIZE, span).expr;
                self.check_valid(CheckKind::Library, text.expr, one, false, span);
            }
        }
        let (result, args) =
            (self.result(TypeId::INT, is_used, span), args.iter().map(|arg| arg.expr).collect());
        self.emit(InstrKind::Print { result, format: format.into(), args }, span);
        Ok(self.read_result(result, span))
    }

    fn scan(
        &mut self,
        format: &[u8],
        nodes: &[Node],
        has_sizes: bool,
        is_used: bool,
        span: Span,
    ) -> Result<Value> {
        let mut items = Vec::new();
        let mut rest = nodes.iter().peekable();
        let mut targets = Vec::new();
        for directive in format::scan_directives(format, self.types()) {
            if directive.assigns {
                let Some(node) = rest.next() else { return refuse(span, Error::TooFewForFormat) };
                targets.push((items.len(), node));
                if has_sizes && directive.conversion.stored_type().is_none() {
                    rest.next_if(|size| size.kind != Kind::UnaryExpression);
                }
            }
            items.push(ScanItem {
                conversion: directive.conversion,
                width: directive.width,
                target: None,
                is_line: false,
            });
        }
        let has_effects = nodes.iter().any(|node| node.has_effects);
        rest.try_for_each(|unused| self.discard(unused))?;
        let mut types = Vec::new();
        for (index, node) in targets.into_iter().rev() {
            types.insert(0, self.scan_target(&mut items[index], node, has_effects)?);
        }
        self.check_scanned(format, &types, span);
        let nowhere = self.number(0, TypeId::VOID_POINTER, span).expr;
        let pointer = |place| if let Place::Memory(pointer) = place { pointer } else { nowhere };
        let pointers: Vec<_> = items.iter().filter_map(|item| item.target.map(pointer)).collect();
        let mut written = texts::Written::default();
        self.confine_scanning(format, &pointers, &mut written, span)?;
        let result = self.result(TypeId::INT, is_used, span);
        self.emit(InstrKind::Scan { result, items }, span);
        self.check_written(written, span);
        Ok(self.read_result(result, span))
    }

    /// Gives the argument's type.
    fn scan_target(
        &mut self,
        item: &mut ScanItem,
        node: &Node,
        has_effects: bool,
    ) -> Result<TypeId> {
        let node = node.unparenthesized();
        let stored = item.conversion.stored_type();
        let size = stored.map_or(1, |ty| self.types().scalar_size(ty));
        let is_text = matches!(item.conversion, Conversion::Word | Conversion::Set(_))
            || stored.is_none() && item.width.is_some();
        let mut pointer = if node.kind == Kind::UnaryExpression && node.token.is("&") {
            let Operand::Place(place) = self.operand(node.last())? else {
                return refuse(node.span, Error::NoAddress);
            };
            self.note_rounding(place.ty, node.span);
            let actual = self.types().scalar(place.ty).filter(|&actual| {
                !is_text
                    && actual != Scalar::Pointer
                    && place.ty != TypeId::of(IntKind::Bool)
                    && self.types().scalar_size(actual) == size
                    && actual.is_float() == stored.is_some_and(Scalar::is_float)
            });
            if let (Conversion::Int { ty, .. }, Some(actual)) = (&mut item.conversion, actual) {
                *ty = actual;
            }
            match (&place.location, actual) {
                (&Location::Var(var), _) if self.read_only.contains_key(&var) => {
                    self.address(&place)?
                }
                (&Location::Var(var), Some(_)) => {
                    item.target = Some(Place::Var(var));
                    return Ok(self.pointer_to(place.ty));
                }
                (_, Some(_)) if !has_effects => {
                    let place: Lvalue = self.checked(place, true)?;
                    item.target = Some(Place::Memory(self.address(&place)?.expr));
                    return Ok(self.pointer_to(place.ty));
                }
                _ => self.address(&place)?,
            }
        } else {
            let value = self.rvalue(node)?;
            if self.is_arithmetic(value.ty) {
                self.notice(node.span, Notice::ScanWithoutAddress);
            }
            let whole = if self.is_arithmetic(value.ty) {
                self.convert(value, TypeId::LONG)?
            } else {
                value
            };
            Value { ty: value.ty, ..self.convert(whole, TypeId::VOID_POINTER)? }
        };
        let ty = std::mem::replace(&mut pointer.ty, TypeId::VOID_POINTER);
        if has_effects {
            pointer = self.protect(pointer);
        }
        let size = self.number(size.into(), TypeId::SIZE, node.span).expr;
        self.check_valid(CheckKind::Library, pointer.expr, size, true, node.span);
        item.target = Some(Place::Memory(pointer.expr));
        Ok(ty)
    }
}
