//! Looks for an input on which two programs differ, with the bounded checker.
//!
//! Their *product* runs one and then the other on the same numbers, and asserts that they show the
//! same. In it `scanf` and `printf` are macros that only approximate the real ones, so an input that
//! is found is a suggestion, for the caller to try on the programs themselves.

use super::trial::Subject;
use crate::Runnable;
use crate::marking::compile;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use stepcheck_protocol::bugs::{Bugs, Request};
use stepcheck_protocol::c::{self, Check, Checks};
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::{Budget, Deadline, Engine, Watch};

/// The search is limited by work, so that it is the same on every machine.
const WORK: u64 = 6_000 * Budget::CONFLICT;
const MOST_CLASHES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Looking {
    /// For other numbers or words in the output, or a fault.
    Closely,
    /// For other numbers alone, which is misled less often.
    AtNumbers,
}

/// Inputs of `count` numbers, on which the programs may differ.
pub fn suspects(
    [model, answer]: [&Subject; 2],
    count: usize,
    range: &RangeInclusive<i32>,
    looking: Looking,
    deadline: &Deadline,
) -> Vec<Vec<i32>> {
    let Some(program) = product(model, answer, count, range, looking) else { return Vec::new() };
    let checks = match looking {
        Looking::Closely => Checks::ALL.with(Check::Leak, false).with(Check::Uninitialised, false),
        Looking::AtNumbers => Checks::NONE.with(Check::Assert, true),
    };
    let request =
        Request { program, checks, prove: false, reads_succeed: true, ..Request::default() };
    let Ok(mut engine) = <Bugs as Runnable>::Engine::start(&request) else { return Vec::new() };
    let outer = deadline.clone();
    let limit = Deadline::given_work(move |work| work > WORK || outer.passed());
    let report = engine.finish(&mut Watch::silent(limit));
    let numbers = |input: &[u8]| {
        let text = String::from_utf8_lossy(input);
        let found = text.split_whitespace().map_while(|number| number.parse().ok());
        // The finding's input leaves out what the run does not depend on.
        let all = found.chain(std::iter::repeat(0)).take(count);
        all.map(|number: i32| number.clamp(*range.start(), *range.end())).collect()
    };
    report.findings.iter().map(|finding| numbers(&finding.witness.stdin)).collect()
}

/// `None` if the programs cannot be put into one file.
fn product(
    model: &Subject,
    answer: &Subject,
    count: usize,
    range: &RangeInclusive<i32>,
    looking: Looking,
) -> Option<c::Program> {
    let start = format!(
        "#define STEPCHECK_INPUTS {count}\n#define STEPCHECK_WORDS {}\n{}",
        u8::from(looking == Looking::Closely),
        include_str!("product.c")
    );
    let entry = model.text.entry.as_deref().unwrap_or("main");
    let (least, most) = (range.start(), range.end());
    let read = |index| {
        let number = format!("stepcheck_input[{index}]");
        format!(
            "__VERIFIER_assume(stepcheck_scan(&{number}) == 1 && {least} <= {number} && {number} <= {most});\n"
        )
    };
    let end = format!(
        "void stepcheck_product(void) {{
            {reads}
            stepcheck_watched = __VERIFIER_nondet_int();
            model_{entry}();
            long long stepcheck_expected = stepcheck_seen;
            int stepcheck_length = stepcheck_shown;
            stepcheck_read = stepcheck_shown = stepcheck_seen = 0;
            answer_{entry}();
            assert(stepcheck_seen == stepcheck_expected && stepcheck_shown == stepcheck_length);
        }}\n",
        reads = (0..count).map(read).collect::<String>(),
    );
    // Both files may declare the same name. The compiler tells of those that are not functions.
    let functions = model.program.functions.iter().filter(|function| !function.is_library);
    let mut clashes: BTreeSet<String> =
        functions.map(|function| function.name.to_string()).collect();
    let statics = model.program.statics.iter().map(|each| &model.program[each.var]);
    clashes.extend(statics.filter(|var| !var.is_temporary).map(|var| var.name.to_string()));
    for _ in 0..MOST_CLASHES {
        let [model_part, answer_part] = [("model", model), ("answer", answer)]
            .map(|(prefix, subject)| renamed(&subject.text.source, prefix, &clashes));
        let program = c::Program {
            source: format!("{start}{model_part}{answer_part}{end}"),
            entry: Some("stepcheck_product".into()),
            ..model.text.clone()
        };
        match compile(&program) {
            Ok(_) => return Some(program),
            Err(Mark::C(c::Error::Redefinition { name } | c::Error::ConflictingTypes { name })) => {
                // It may be `struct node`.
                clashes.insert(name.rsplit(' ').next()?.into()).then_some(())?;
            }
            Err(_) => break,
        }
    }
    None
}

/// The source with a prefix on each of the names, and none of its macros in force after it.
fn renamed(source: &str, prefix: &str, names: &BTreeSet<String>) -> String {
    let own_macros = source.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?;
        rest.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    });
    let before: String =
        names.iter().map(|name| format!("#define {name} {prefix}_{name}\n")).collect();
    let all = names.iter().map(String::as_str).chain(own_macros);
    format!("{before}{source}\n{}", all.map(|name| format!("#undef {name}\n")).collect::<String>())
}
