//! Puts back what lowering forgets of the student's words: that a number was written as a
//! character, that a copy of bytes was an assignment of a struct, and that a struct was passed or
//! returned by value.

use stepcheck_c::ir::{Callee, ExprId, ExprKind, Function, Instr, InstrKind, Program, VarId};
use stepcheck_protocol::Span;

const ESCAPES: [(&str, u8); 6] = [
    ("'\\n'", b'\n'),
    ("'\\t'", b'\t'),
    ("'\\r'", b'\r'),
    ("'\\0'", 0),
    ("'\\\\'", b'\\'),
    ("'\\''", b'\''),
];

/// What a lowered function's parameter stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Parameter {
    Plain,
    /// The address of a struct, which the function first copies into this variable.
    Struct(VarId),
    /// The address at which to leave a struct that it returns.
    Result,
}

impl Parameter {
    pub fn of(program: &Program, function: &Function, param: VarId) -> Self {
        let mut copies =
            function[Function::ENTRY].instrs.iter().filter_map(|instr| struct_copy(program, instr));
        match copies.find(|copy| copy.1 == param) {
            Some((own, _)) => Self::Struct(own),
            None if program[param].is_temporary && program[param].span == function.span => {
                Self::Result
            }
            None => Self::Plain,
        }
    }
}

/// If the instruction copies a struct that was passed in: the variable, and the hidden parameter.
pub fn struct_copy(program: &Program, instr: &Instr) -> Option<(VarId, VarId)> {
    let InstrKind::Copy { to, from, .. } = instr.kind else { return None };
    let (ExprKind::AddressOf(own), ExprKind::Var(hidden)) = (program[to].kind, program[from].kind)
    else {
        return None;
    };
    (is_hidden_parameter(program, hidden) && program[hidden].span == instr.span)
        .then_some((own, hidden))
}

fn is_hidden_parameter(program: &Program, var: VarId) -> bool {
    program[var].is_temporary
        && program[var].owner.is_some_and(|owner| program[owner].params.contains(&var))
}

/// As in `owes(a) {`.
pub fn head(program: &Program, function: &Function) -> String {
    let names =
        function.params.iter().filter_map(|&param| match Parameter::of(program, function, param) {
            Parameter::Plain => Some(&*program[param].name),
            Parameter::Struct(own) => Some(&*program[own].name),
            Parameter::Result => None,
        });
    format!("{}({}) {{", function.name, names.collect::<Vec<_>>().join(", "))
}

fn call(program: &Program, function: &Function, result: Option<VarId>, args: &[ExprId]) -> String {
    let (mut target, mut shown) = (result.map(|var| program[var].name.to_string()), Vec::new());
    for (&param, &arg) in function.params.iter().zip(args) {
        match Parameter::of(program, function, param) {
            Parameter::Plain => shown.push(program.show(arg)),
            Parameter::Struct(_) => shown.push(program.show_whole(arg)),
            Parameter::Result => target = Some(program.show_whole(arg)),
        }
    }
    let target = target.map(|target| target + " = ").unwrap_or_default();
    format!("{target}{}({})", function.name, shown.join(", "))
}

/// `statement` is the one that the instruction is a part of.
pub fn instr(program: &Program, instr: &Instr, source: &str, statement: Option<Span>) -> String {
    let (own, shown) = (instr.span.text(source), program.show_instr(&instr.kind));
    let written = statement
        .filter(|whole| whole.contains(instr.span))
        .map_or(own, |whole| whole.text(source));
    let text = match (&instr.kind, own.split('(').next().unwrap_or(own).trim()) {
        (InstrKind::Copy { .. }, "memcpy") => shown.replacen("memmove", "memcpy", 1),
        (&InstrKind::Copy { to, from, .. }, callee) if !callee.contains("mem") => {
            let is_result =
                matches!(program[to].kind, ExprKind::Var(var) if is_hidden_parameter(program, var));
            let target = if is_result { "result".into() } else { program.show_whole(to) };
            format!("{target} = {}", program.show_whole(from))
        }
        (InstrKind::Call { result, callee: Callee::Direct(callee), args }, _)
            if !program[*callee].is_library =>
        {
            call(program, &program[*callee], *result, args)
        }
        (&InstrKind::Print { .. }, _) => return shown,
        // An array that starts as a string is filled a character at a time.
        (&InstrKind::Store { pointer, value }, _)
            if let Some(letter) = quoted_letter(program, value, written) =>
        {
            format!("{} = {letter:?}", program.show_target(pointer))
        }
        _ => shown,
    };
    with_characters(&text, written)
}

/// The character that a constant is, if `written` has it between double quotes and not as a number.
fn quoted_letter(program: &Program, value: ExprId, written: &str) -> Option<char> {
    let ExprKind::Int(byte @ 32..127) = program[value].kind else { return None };
    let (letter, number) = (char::from(byte as u8), byte.to_string());
    let is_quoted = written.split('"').skip(1).step_by(2).any(|text| text.contains(letter));
    (is_quoted && words(written).all(|word| word != number)).then_some(letter)
}

/// Writes a number as a character if `written` has that character, and not the number as well.
pub fn with_characters(text: &str, written: &str) -> String {
    let as_character = |word: &str| {
        let value: u8 = word.parse().ok()?;
        let escape = ESCAPES.iter().find(|escape| escape.1 == value);
        let literal =
            escape.map_or_else(|| format!("'{}'", char::from(value)), |escape| escape.0.into());
        let rest = written.replace(&literal, " ");
        (rest != written && words(&rest).all(|other| other != word)).then_some(literal)
    };
    words(text).map(|word| as_character(word).unwrap_or_else(|| word.into())).collect()
}

/// The text in pieces: names and numbers, and what lies between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_inside =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte) || !byte.is_ascii();
    let pieces = text.as_bytes().chunk_by(move |one, other| is_inside(one) == is_inside(other));
    pieces.filter_map(|piece| str::from_utf8(piece).ok())
}
