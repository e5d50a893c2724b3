//! The `get_` functions of `<cs50.h>`.
//!
//! Each prints its prompt and then reads a line. Asking again after a bad line is part of the read
//! ([`ScanItem::is_line`]), so the analyses see one input and no loop.

use super::*;
use crate::library;
use crate::preprocess::TokenKind;

impl Lowerer<'_> {
    /// `None` unless the header is included and this calls one of its functions.
    pub(super) fn cs50_call(&mut self, name: &Token, call: &Node) -> Result<Option<Value>> {
        // Each function's type, and what it gives at the end of input.
        let (ty, at_end) = match &*name.text {
            "get_char" => (TypeId::CHAR, "CHAR_MAX"),
            "get_int" => (TypeId::INT, "INT_MAX"),
            "get_long" => (TypeId::LONG, "LONG_MAX"),
            "get_long_long" => (TypeId::of(IntKind::LongLong), "LLONG_MAX"),
            "get_float" => (TypeId::FLOAT, "FLT_MAX"),
            "get_double" => (TypeId::DOUBLE, "DBL_MAX"),
            "get_string" => (TypeId::INT, "EOF"),
            _ => return Ok(None),
        };
        let (Some(_), Some(Symbol::Constant(at_end))) =
            (self.lookup(library::CS50_MARK), self.library_symbol(at_end)?)
        else {
            return Ok(None);
        };
        self.prompt(name, call)?;
        let (span, is_line) = (call.span, !name.is("get_string"));
        let at_end = self.value(self.program[at_end.expr].kind, at_end.ty, span);
        let (answer, value) = (self.temporary(ty, span), self.convert(at_end, ty)?.expr);
        self.emit(InstrKind::Assign { var: answer, value }, span);
        let conversion = match self.scalar(ty) {
            _ if ty == TypeId::CHAR || !is_line => Conversion::Chars,
            ty if ty.is_float() => Conversion::Float { ty },
            ty => Conversion::Int { radix: 10, ty },
        };
        let item = ScanItem { conversion, width: None, target: Some(Place::Var(answer)), is_line };
        self.emit(InstrKind::Scan { result: None, items: vec![item] }, span);
        let answer = self.read(answer, span);
        if is_line { Ok(Some(answer)) } else { self.line_from(answer, span).map(Some) }
    }

    /// Prints the call's arguments as `printf` would. `NULL` is no prompt.
    fn prompt(&mut self, name: &Token, call: &Node) -> Result<()> {
        let mut printing = call.clone();
        let token = Token::new(TokenKind::Word, "__builtin_printf", name.span);
        printing.children[0] = Node::leaf(token);
        let Some(format) = printing.children[1].children.first_mut() else {
            let name = name.text.to_string();
            return refuse(call.span, Error::ArgumentCount { name, expected: 1, given: 0 });
        };
        if format.kind == Kind::Leaf && (format.token.is("NULL") || format.token.is("0")) {
            *format = Node::leaf(Token::new(TokenKind::Text, "\"\"", format.span));
        }
        self.discard(&printing)
    }

    /// The line that starts with the byte `first`, or null if there is none.
    fn line_from(&mut self, first: Value, span: Span) -> Result<Value> {
        let line = self.temporary(TypeId::CHAR_POINTER, span);
        let null = self.number(0, TypeId::CHAR_POINTER, span).expr;
        self.emit(InstrKind::Assign { var: line, value: null }, span);
        let [reading, join] = [(); 2].map(|()| self.body.new_block());
        let has_input = self.compare_with(CompareOp::Ne, first, -1, span)?;
        self.branch_on(has_input, reading, join, span);
        self.body.start(reading);
        if let Some(Symbol::Function(ty)) = self.library_symbol("__rest_of_line")? {
            let callee = Callee::Direct(self.function_id(&"__rest_of_line".into(), ty, true));
            self.emit(InstrKind::Call { result: Some(line), callee, args: vec![first.expr] }, span);
        }
        self.fall_into(join, span);
        Ok(self.read(line, span))
    }
}
