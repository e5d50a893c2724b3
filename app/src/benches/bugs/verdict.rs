//! The answer, as the banner gives it.

use crate::benches::BenchProps;
use crate::frame::{Tone, Verdict, WholeInput};
use stepcheck_protocol::Encoding;
use stepcheck_protocol::bugs::{self, Assignment, Bugs, Finding, Headline, Remark, Report, Status};
use stepcheck_protocol::c::{Exception, Fault, Witness};
use stepcheck_protocol::link::View;
use stepcheck_words::{Words, grouped, programs, say};
use yew::prelude::*;

/// How many inputs the banner names.
const INPUTS: usize = 4;

pub fn tone_of(status: Status) -> Tone {
    match status {
        Status::Fails => Tone::Bad,
        Status::Holds => Tone::Good,
        Status::Bounded => Tone::Warn,
        Status::Unreachable => Tone::Info,
        Status::Unknown => Tone::Unknown,
    }
}

pub fn of(words: &Words, props: &BenchProps<Bugs>, report: &Report) -> Verdict {
    let source = &props.request.program.source;
    let headline = report.headline(source);
    let tone = match headline {
        Headline::Fails { .. } => Tone::Bad,
        Headline::Exhausted { .. } | Headline::Induction { .. } => Tone::Good,
        Headline::FailsOnlyIf { .. }
        | Headline::Bounded { .. }
        | Headline::Vacuous
        | Headline::MaybeVacuous => Tone::Warn,
        Headline::NothingToCheck => Tone::Info,
        Headline::Unknown => Tone::Unknown,
    };
    let mut sentences: Vec<String> = report
        .findings
        .first()
        .map(|finding| cause(words, finding, props.request.program.encoding))
        .into_iter()
        .collect();
    let long_input =
        report.findings.first().map(|first| &first.witness).filter(|run| run.is_input_cut());
    sentences.extend(
        long_input.map(|run| say!(words, "input-longer", bytes = grouped(run.stdin.len()))),
    );
    if report.findings.len() > 1 {
        sentences.push(say!(words, "bugs-more-findings", count = report.findings.len() - 1));
    }
    if let Some(cut) = report.cut.filter(|_| report.verdict == bugs::Verdict::Bounded) {
        sentences.push(say!(words, "bugs-cut", line = cut.line(source), bound = report.bound));
    }
    sentences.extend(
        report
            .doubt
            .iter()
            .filter(|_| report.findings.is_empty())
            .map(|doubt| words.fact(&doubt.fact)),
    );
    let worth_saying = report.remarks.iter().filter(|remark| {
        report.findings.is_empty()
            && !matches!(remark.fact, Remark::UncheckedFaults { .. } | Remark::UnsetIsInput)
    });
    sentences.extend(worth_saying.take(2).map(|remark| {
        let note = words.fact(&remark.fact);
        remark.span.map_or(note.clone(), |span| {
            say!(words, "bugs-note", line = span.line(source), note = note)
        })
    }));
    sentences
        .extend(report.exhausted_at.map(|bound| say!(words, "bugs-exhausted-at", bound = bound)));
    sentences.extend(programs::checked(words, report, source));

    let button = |id: &str, onclick: Callback<MouseEvent>| html! { <button type="button" {onclick}>{ words.say(id) }</button> };
    let (unfocus, on_view) =
        (props.edit(|request, ()| request.focus.property = None), props.on_view.clone());
    let end: View = props.view.at(bugs::Stage::Counterexample.into(), 0);
    let to_end = Callback::from(move |_| {
        unfocus.emit(());
        on_view.emit(end.clone());
    });
    let extras = match headline {
        Headline::Fails { .. } | Headline::FailsOnlyIf { exception: Exception::World, .. } => {
            button("bugs-show-run", to_end)
        }
        // The assumption shortens words, but not a line that is read a character at a time.
        Headline::FailsOnlyIf { exception: Exception::LongLine, .. }
            if props.request.ordinary_inputs =>
        {
            button("bugs-show-run", to_end)
        }
        Headline::Induction { .. } => button("bugs-show-proof", to_end),
        Headline::FailsOnlyIf { exception, .. } => {
            let rule_out = props.edit(move |request, _| match exception {
                Exception::FailedRead => request.reads_succeed = true,
                _ => request.ordinary_inputs = true,
            });
            html! { <>{ button("bugs-show-run", to_end) }{ button("bugs-rule-out", rule_out) }</> }
        }
        _ => Html::default(),
    };
    Verdict {
        word: report.verdict.to_string(),
        tone,
        headline: programs::bugs_headline(words, report, source),
        detail: sentences.join(" "),
        extras: html! { <>{ extras }if let Some(run) = long_input { <WholeInput bytes={run.stdin.clone()} /> }</> },
    }
}

/// A failing run's first choices and its standard input, each as code.
pub fn inputs(choices: &[Assignment], witness: &Witness, encoding: Encoding) -> Vec<String> {
    // What one call gives again and again is one list.
    let quoted = |inputs: &[Assignment]| {
        let values: Vec<&str> = inputs.iter().map(|input| &*input.value).collect();
        format!("`{} = {}`", inputs[0].name, values.join(", "))
    };
    let runs = choices[..choices.len().min(INPUTS)].chunk_by(|one, next| one.name == next.name);
    let mut parts: Vec<String> = runs.map(quoted).collect();
    if choices.len() > INPUTS {
        parts.push("…".into());
    }
    let stdin = crate::glue::decode(&witness.stdin, encoding.into());
    if witness.is_input_cut() {
        parts.push(format!("`{}`", witness.quoted_input()));
    } else if !stdin.is_empty() {
        let escaped: String = stdin.trim_end().chars().flat_map(char::escape_debug).collect();
        parts.push(format!("`{}`", escaped.replace('`', "\\x60")));
    }
    parts
}

/// The input that leads to a finding.
fn cause(words: &Words, finding: &Finding, encoding: Encoding) -> String {
    let parts = inputs(&finding.inputs, &finding.witness, encoding);
    let fault = words.fact(&finding.fault);
    let input = say!(words, "bugs-with-input", input = parts.join(", "));
    match (parts.is_empty(), finding.exception, &finding.fault) {
        (true, Some(Exception::FailedRead), _) => words.say("bugs-with-empty-input"),
        // A wrong format is wrong whatever the input.
        (true, ..) | (.., Fault::WrongArgument { .. } | Fault::BadConversion { .. }) => fault,
        (false, ..) => input,
    }
}
