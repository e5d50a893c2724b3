//! Keeps the library's string functions within the array member, or row, that they are given.
//!
//! To memory a struct is one object, so `strcpy(s.name, "Alice")` could run on into `s.age`
//! unnoticed. A text that is read must end within its array before the call, and one that is
//! written must do so afterwards.

use super::literals::literal_text;
use super::*;
use crate::format::{self, Count};
use crate::library::{TextUse, text_uses};

/// The part of an array inside a larger object that starts at `from`.
#[derive(Clone, Copy)]
struct Room {
    array: ExprId,
    from: ExprId,
    length: u32,
}

/// What must be checked after a call.
#[derive(Default)]
pub struct Written(Vec<ExprId>);

impl Lowerer<'_> {
    /// Notes that an address is that of an array which lies inside a larger object.
    pub(super) fn note_inner_array(&mut self, address: ExprId, ty: TypeId) {
        if let (true, Some(bytes @ 2..=0xffff)) = (self.is_array(ty), self.types().size(ty)) {
            self.inner_arrays.insert(address, bytes as u32);
        }
    }

    /// Emits the checks that go before a call of the library's function `name`.
    pub(super) fn confine(
        &mut self,
        name: &str,
        nodes: &[Node],
        args: &[Value],
        span: Span,
    ) -> Result<Written> {
        let mut written = Written::default();
        for (at, (&text_use, arg)) in text_uses(name).iter().zip(args).enumerate() {
            let rest: Vec<_> = args[at + 1..].iter().map(|arg| arg.expr).collect();
            let format = || literal_text(&nodes[at], self.options.encoding);
            match text_use {
                _ if self.in_library => {}
                TextUse::Reads => self.confine_reading(arg.expr, None, span)?,
                TextUse::ReadsAtMost(most) => {
                    self.confine_reading(arg.expr, Some(args[most]), span)?
                }
                TextUse::Writes => self.confine_writing(arg.expr, true, &mut written, span)?,
                TextUse::MayWrite => self.confine_writing(arg.expr, false, &mut written, span)?,
                TextUse::Fills(count) => self.confine_filling(arg.expr, args[count], span)?,
                TextUse::Prints => {
                    self.confine_printing(&format().unwrap_or_default(), &rest, span)?
                }
                TextUse::Scans => match format() {
                    Some(format) => self.confine_scanning(&format, &rest, &mut written, span)?,
                    None => self.program.open_texts.extend(rest),
                },
                TextUse::NoText => {}
            }
        }
        Ok(written)
    }

    pub(super) fn check_written(&mut self, written: Written, span: Span) {
        written.0.into_iter().for_each(|holds| self.check(CheckKind::Library, holds, span));
    }

    pub(super) fn confine_printing(
        &mut self,
        format: &[u8],
        args: &[ExprId],
        span: Span,
    ) -> Result<()> {
        if format::is_unsupported(format, false) {
            return refuse(span, Error::Unsupported { feature: Feature::Format });
        }
        for (at, precision) in format::string_arguments(format) {
            let Some(&text) = args.get(at) else { break };
            let most = precision.map(|precision| match precision {
                Count::Given(most) => self.number(most.into(), TypeId::SIZE, span),
                Count::Argument => Value { expr: args[at - 1], ty: TypeId::INT },
            });
            if most.is_none_or(|most| self.program[most.expr].ty.int().is_some()) {
                self.confine_reading(text, most, span)?;
            }
        }
        Ok(())
    }

    /// `targets` has a pointer for each conversion that assigns.
    pub(super) fn confine_scanning(
        &mut self,
        format: &[u8],
        targets: &[ExprId],
        written: &mut Written,
        span: Span,
    ) -> Result<()> {
        if format::is_unsupported(format, true) {
            return refuse(span, Error::Unsupported { feature: Feature::Format });
        }
        let directives = format::scan_directives(format, self.types());
        for (directive, &target) in directives.iter().filter(|each| each.assigns).zip(targets) {
            let fits = |width| self.inner_arrays.get(&target).is_some_and(|&length| width < length);
            match (&directive.conversion, directive.width) {
                (Conversion::Word | Conversion::Set(_), width) if !width.is_some_and(fits) => {
                    self.confine_writing(target, false, written, span)?
                }
                (Conversion::Chars, Some(width)) => {
                    let width = self.number(width.into(), TypeId::SIZE, span);
                    self.confine_filling(target, width, span)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Where a text lies, if that is in an inner array. A call cannot change the result.
    fn room(&mut self, text: ExprId, span: Span) -> Option<Room> {
        let (array, from) = match self.program[text].kind {
            _ if self.inner_arrays.contains_key(&text) => {
                (text, self.number(0, TypeId::LONG, span).expr)
            }
            ExprKind::Offset { pointer, index, stride: 1 }
                if !self.program.members.contains_key(&text) =>
            {
                (pointer, self.cast(index, self.scalar(TypeId::LONG)))
            }
            _ => return None,
        };
        let length = *self.inner_arrays.get(&array)?;
        let array = self.protect(Value { expr: array, ty: TypeId::CHAR_POINTER }).expr;
        let from = self.protect(Value { expr: from, ty: TypeId::LONG }).expr;
        let one = self.number(1, TypeId::SIZE, span).expr;
        self.check_valid(CheckKind::Library, array, one, false, span);
        Some(Room { array, from: self.cast(from, self.scalar(TypeId::SIZE)), length })
    }

    fn is_terminated(&mut self, Room { array, from, length }: Room, span: Span) -> ExprId {
        self.expr(ExprKind::Terminated { array, from, length }, Scalar::Bool, span)
    }

    /// That `count` bytes fit.
    fn holds(&mut self, room: Room, count: Value, span: Span) -> Result<ExprId> {
        let length = self.number(room.length.into(), TypeId::SIZE, span);
        let from = Value { expr: room.from, ty: TypeId::SIZE };
        let left = self.arithmetic(BinaryOp::Sub, length, from, span)?;
        Ok(self.compare(CompareOp::Le, count, left, span)?.expr)
    }

    fn confine_reading(&mut self, text: ExprId, most: Option<Value>, span: Span) -> Result<()> {
        let Some(room) = self.room(text, span) else { return Ok(()) };
        let mut holds = self.is_terminated(room, span);
        if let Some(most) = most {
            let stops_short = self.holds(room, most, span)?;
            holds =
                self.expr(ExprKind::Binary(BinaryOp::Or, stops_short, holds), Scalar::Bool, span);
        }
        self.check(CheckKind::Library, holds, span);
        Ok(())
    }

    /// If the call may write nothing, only an array that held a string before must hold one after.
    fn confine_writing(
        &mut self,
        text: ExprId,
        is_sure: bool,
        written: &mut Written,
        span: Span,
    ) -> Result<()> {
        let Some(room) = self.room(text, span) else {
            self.program.open_texts.push(text);
            return Ok(());
        };
        let mut holds = self.is_terminated(room, span);
        if !is_sure {
            let before = Value { expr: self.is_terminated(room, span), ty: TypeId::INT };
            let before = self.save(before);
            let was_not = self.unary("!", before, span)?.expr;
            holds = self.expr(ExprKind::Binary(BinaryOp::Or, was_not, holds), Scalar::Bool, span);
        }
        written.0.push(holds);
        Ok(())
    }

    fn confine_filling(&mut self, text: ExprId, count: Value, span: Span) -> Result<()> {
        match self.room(text, span) {
            Some(room) => {
                let fits = self.holds(room, count, span)?;
                self.check(CheckKind::Library, fits, span);
            }
            None => self.program.open_texts.push(text),
        }
        Ok(())
    }
}
