//! C that reproduces a finding under gcc: it feeds the program its standard input, and defines the
//! functions that have no body so that they return the witness's values.

use crate::limits;
use crate::task::Task;
use std::collections::BTreeMap;
use stepcheck_c::interp::{Machine, Settings};
use stepcheck_c::ir::{Function, InstrKind, Origin, Scalar, VarId};
use stepcheck_protocol::{DataModel, c::Witness};

const SUPPORT: &str = r#"#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define WEAK __attribute__((weak))

WEAK void assume(int holds) { if (!holds) exit(0); }
WEAK void __VERIFIER_assume(int holds) { assume(holds); }
WEAK void __CPROVER_assume(int holds) { assume(holds); }
WEAK void reach_error(void) { fputs("reach_error()\n", stderr); abort(); }
WEAK void __VERIFIER_error(void) { reach_error(); }
WEAK void __CPROVER_assert(int holds, const char *text) { if (!holds) { fputs(text, stderr); abort(); } }

#define RETURNS(type, name, ...) type name() { \
  static const unsigned long long bits[] = {__VA_ARGS__}; \
  static size_t next; \
  union { unsigned long long bits; type value; } choice = {next < sizeof bits / sizeof *bits ? bits[next++] : 0}; \
  return choice.value; }

"#;

pub fn write(task: &Task, witness: &Witness) -> String {
    let width = if task.request.program.data_model == DataModel::Ilp32 { " -m32" } else { "" };
    let mut text = format!(
        "// gcc{width} -g -include assert.h -fsanitize=address,undefined -fno-sanitize-recover program.c harness.c\n{SUPPORT}"
    );
    for (name, (var, values)) in choices(task, witness) {
        text += &returning(task, &name, var, &values);
    }
    text += &caller(task, witness);
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let input: String = witness.stdin.iter().map(escape).collect();
    text + &format!(
        "\n__attribute__((constructor)) static void feed_input(void) {{\n  static char input[] = \"{input}\";\n  stdin = fmemopen(input, sizeof input - 1, \"r\");\n}}\n"
    )
}

fn type_name(task: &Task, var: VarId) -> &'static str {
    match task.program[var].plain {
        Some(Scalar::Int(int)) => {
            ["char", "short", "int", "long long"][(int.bits / 8).ilog2() as usize]
        }
        Some(Scalar::F32) => "float",
        Some(Scalar::F64) => "double",
        _ => "void *",
    }
}

/// Defines a function that returns `values` in turn, in the type of `var`.
fn returning(task: &Task, name: &str, var: VarId, values: &[i128]) -> String {
    let literal = |&value: &i128| {
        if value > i64::MAX.into() { format!("{value}u") } else { value.to_string() }
    };
    let values: Vec<String> =
        values.iter().chain(values.is_empty().then_some(&0)).map(literal).collect();
    format!("RETURNS({}, {name}, {})\n", type_name(task, var), values.join(", "))
}

/// A `main` for a program that starts in some other function, if that takes only scalars.
fn caller(task: &Task, witness: &Witness) -> String {
    let entry = &task.program[task.program.entry];
    if entry.is_library || &*entry.name == "main" {
        return String::new();
    }
    let (mut text, mut types, mut arguments) = (String::new(), Vec::new(), Vec::new());
    for instr in &entry[Function::ENTRY].instrs {
        if let InstrKind::Havoc { var, origin: Origin::Parameter } = instr.kind {
            let name = format!("argument_{}", task.program[var].name);
            text += &returning(
                task,
                &name,
                var,
                witness.values.get(&instr.site).map_or(&[], |chosen| &chosen.first),
            );
            types.push(type_name(task, var));
            arguments.push(name + "()");
        }
    }
    let name = &entry.name;
    text + &format!(
        "\nvoid {name}({});\nint main(void) {{ {name}({}); }}\n",
        types.join(", "),
        arguments.join(", ")
    )
}

/// For each function with no body, a variable of its type and what it returns, call by call.
fn choices(task: &Task, witness: &Witness) -> BTreeMap<String, (VarId, Vec<i128>)> {
    let program = &*task.program;
    let chooser = |kind: &InstrKind| match kind {
        InstrKind::Havoc { var, origin: Origin::Nondet(name) | Origin::Unknown { name, .. } } => {
            Some((name.to_string(), *var))
        }
        InstrKind::Havoc { var, origin: Origin::Rand } => Some(("rand".into(), *var)),
        _ => None,
    };
    let choosers = program.instructions().filter_map(|instr| chooser(&instr.kind));
    let mut choices: BTreeMap<_, _> =
        choosers.map(|(name, var)| (name, (var, Vec::new()))).collect();
    let mut machine = Machine::new(
        program,
        &Settings { checks: task.request.checks, witness: witness.clone(), ..Settings::default() },
    );
    let mut cursors = BTreeMap::new();
    // After a slip the run goes on, perhaps for ever.
    for _ in 0..if choices.is_empty() { 0 } else { limits::HARNESS_STEPS } {
        let position = machine.position();
        let instr = program[position.function][position.block].instrs.get(position.index);
        if let Some((_, values)) = instr.and_then(|instr| choices.get_mut(&chooser(&instr.kind)?.0))
        {
            let chosen = witness
                .values
                .get(&position.site)
                .and_then(|chosen| chosen.take(cursors.entry(position.site).or_insert(0)));
            values.push(chosen.copied().unwrap_or(0));
        }
        if machine.step().is_some() {
            break;
        }
    }
    choices
}
