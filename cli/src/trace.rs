//! A finding's input, its trace and its arrays, as text.

use crate::console::Console;
use stepcheck_protocol::bugs::{ArrayRow, Column, Deed, Finding, TraceStep};
use stepcheck_protocol::c::Program;
use stepcheck_words::{grouped, say};

/// How much of standard input is printed; `--input` writes it all.
const STDIN_BYTES: usize = 2000;

pub fn print(finding: &Finding, program: &Program, console: &Console) {
    let (words, stdin, trace) = (console.words(), &finding.witness.stdin, &finding.trace);
    if !stdin.is_empty() {
        let start = program.encoding.decode(&stdin[..stdin.len().min(STDIN_BYTES)]);
        console.line(format!("{} {start:?}", words.say("bugs-stdin")));
    }
    if stdin.len() > STDIN_BYTES {
        console.line(say!(words, "bugs-stdin-longer", bytes = grouped(stdin.len())));
    }
    let line = |place: String, text: String| console.line(format!("{place:>6} | {text}"));
    let place = |span| console.place(span, &program.source);
    if !finding.inputs.is_empty() {
        console.line(words.say("bugs-inputs"));
    }
    for input in finding.input_rows() {
        line(place(input.span), format!("{} = {}", input.name, input.value));
    }
    if !trace.steps.is_empty() {
        console.line(words.say(if trace.is_sliced { "bugs-trace-sliced" } else { "bugs-trace" }));
    }
    for TraceStep { span, deed, .. } in &trace.steps {
        let text = match deed {
            Deed::Sets { name, value } => format!("{name} = {value}"),
            Deed::Reads { name, value } => {
                format!("{name} = {value}  ({})", words.say("bugs-is-input"))
            }
            _ => words.fact(deed).replace('`', ""),
        };
        line(if *deed == Deed::Gap { String::new() } else { place(*span) }, text);
    }
    if !trace.arrays.is_empty() {
        console.line(words.say("bugs-arrays"));
    }
    let width = trace.arrays.iter().map(|row| row.name.chars().count()).max().unwrap_or(0).max(6);
    for row in &trace.arrays {
        let [indices, values] = cells(row, &words.say("bugs-outside"));
        console.line(format!("{:width$} | {indices}", ""));
        console.line(format!("{:>width$} | {values}", row.name));
    }
}

/// The indices, and under them the values. The one that fails is between `>` and `<`.
fn cells(row: &ArrayRow, outside: &str) -> [String; 2] {
    let mut lines = [Vec::new(), Vec::new()];
    for column in row.columns() {
        let texts = match column {
            Column::Cell(index, value) if row.failing != Some(index) => {
                [format!("[{index}]"), value.into()]
            }
            Column::Cell(index, value) => [format!("[{index}]"), format!(">{value}<")],
            Column::Outside(index) => [format!("[{index}]"), format!(">{outside}<")],
            Column::Gap => ["…".into(), "…".into()],
        };
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        lines.iter_mut().zip(texts).for_each(|(line, text)| line.push(format!("{text:>width$}")));
    }
    lines.map(|line| line.join(" "))
}
