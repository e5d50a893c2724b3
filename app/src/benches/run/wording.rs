//! The Run bench's verdict, captions and questions.

use crate::frame::{Choice, Question, Tone, Verdict};
use stepcheck_protocol::run::{Cell, Content, Did, Ending, Interruption, Moment, Report};
use stepcheck_protocol::{Span, c::Notice};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

pub fn verdict(words: &Words, source: &str, report: &Report, extras: Html) -> Verdict {
    let (line, steps) = (report.span.line(source), grouped(report.steps));
    let slip = report.slips.first().map(|slip| {
        (slip.fault.span.unwrap_or_default().line(source), words.fact(&slip.fault.fact))
    });
    let (word, tone, headline) = match &report.ending {
        Ending::Exited { .. } if let Some((line, _)) = slip => {
            ("exited", Tone::Warn, say!(words, "run-ends-but", steps = steps, line = line))
        }
        Ending::Exited { status: 0 } => {
            ("exited", Tone::Good, say!(words, "run-ends", steps = steps))
        }
        Ending::Exited { status } => (
            "exited",
            Tone::Info,
            say!(words, "run-ends-with", steps = steps, status = status.to_string()),
        ),
        Ending::Waiting => ("waiting", Tone::Info, say!(words, "run-waits", line = line)),
        Ending::Aborted => ("aborted", Tone::Warn, say!(words, "run-aborts", line = line)),
        Ending::Failed(_) => {
            ("failed", Tone::Bad, say!(words, "run-fails", line = line, steps = steps))
        }
        Ending::Interrupted(Interruption::OutOfSteps | Interruption::OutOfTime) => {
            ("running", Tone::Warn, say!(words, "run-goes-on", steps = steps))
        }
        Ending::GaveUp(_) | Ending::Interrupted(_) => {
            ("unknown", Tone::Unknown, say!(words, "run-cut-short", line = line))
        }
    };
    let slip = slip.map(|(line, fault)| say!(words, "run-caption", line = line, deed = fault));
    let remarks = [(report.wanted_input, "run-wanted-input"), (report.has_wrapped, "run-wrapped")];
    let remarks = remarks.into_iter().filter(|remark| remark.0).map(|remark| words.say(remark.1));
    // Warnings have their own list, under the editor.
    let notice = report
        .notices
        .iter()
        .find(|notice| !matches!(notice.fact, Notice::Warning(_)))
        .map(|notice| words.fact(&notice.fact));
    let detail: Vec<_> =
        cause(words, &report.ending).into_iter().chain(slip).chain(remarks).chain(notice).collect();
    Verdict { word: word.into(), tone, headline, detail: detail.join(" "), extras }
}

fn cause(words: &Words, ending: &Ending) -> Option<String> {
    match ending {
        Ending::Exited { .. } | Ending::Aborted => None,
        Ending::Waiting => Some(words.say("run-waiting")),
        Ending::Failed(fault) => Some(words.fact(fault)),
        Ending::GaveUp(limit) => Some(words.fact(limit)),
        Ending::Interrupted(interruption) => Some(words.fact(interruption)),
    }
}

/// A piece of the source, short enough for a caption.
fn excerpt(span: Span, source: &str) -> String {
    const LONGEST: usize = 48;
    let text = span.text(source).split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "'");
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// Says what the statement that has just run did.
pub fn caption(words: &Words, source: &str, report: &Report, moment: &Moment) -> String {
    let Some(last) = moment.last else {
        return say!(words, "run-starts", line = moment.next.unwrap_or_default().line(source));
    };
    let (line, code) = (last.line(source), excerpt(last, source));
    let changes = changes(moment);
    let deed = match (&moment.did, cause(words, &report.ending)) {
        (_, Some(cause)) if moment.next.is_none() => cause,
        _ if let Some(slip) = report.slips.iter().find(|slip| slip.step == moment.step) => {
            words.fact(&slip.fault.fact)
        }
        (Did::Called { function }, _) if changes.is_empty() => {
            say!(words, "run-calls", function = function)
        }
        (Did::Called { function }, _) => {
            say!(words, "run-calls-with", function = function, changes = changes)
        }
        (Did::Returned { function, value: Some(value) }, _) => {
            say!(words, "run-returns-value", function = function, value = value)
        }
        (Did::Returned { function, value: None }, _) => {
            say!(words, "run-returns", function = function)
        }
        (Did::Tested { holds }, _) => {
            say!(words, if *holds { "run-is-true" } else { "run-is-false" }, code = code)
        }
        _ if !changes.is_empty() => say!(words, "run-changes", changes = changes),
        _ if !moment.printed().is_empty() => {
            let shown: String = moment.printed().chars().take(40).collect();
            say!(words, "run-prints", text = format!("{shown:?}").replace('`', "'"))
        }
        _ => say!(words, "run-runs", code = code),
    };
    say!(words, "run-caption", line = line, deed = deed)
}

/// Such as "`i = 3`, `a[3] = 7`".
fn changes(moment: &Moment) -> String {
    const MOST: usize = 4;
    let cells = moment.cells().into_iter().filter(|cell| cell.is_changed);
    let mut changes: Vec<_> = cells.filter_map(assignment).take(MOST + 1).collect();
    changes.iter_mut().skip(MOST).for_each(|rest| *rest = "…".into());
    changes.join(", ")
}

fn assignment(cell: &Cell) -> Option<String> {
    match &cell.content {
        Content::Text(text) => Some(format!("`{} = {}`", cell.path, text.replace('`', "\\x60"))),
        Content::Pointer(_, target) => Some(format!("`{} = &{target}`", cell.path)),
        Content::Uninitialised | Content::Dangling => None,
    }
}

/// About the statement that `coming` follows.
pub fn question(words: &Words, source: &str, coming: &Moment) -> Option<Question> {
    let (Did::Tested { holds }, Some(condition)) = (&coming.did, coming.last) else { return None };
    let code = excerpt(condition, source);
    Some(Question {
        prompt: say!(words, "run-ask-condition", code = &code),
        choices: vec![
            Choice::new(words.say("run-true"), *holds),
            Choice::new(words.say("run-false"), !holds),
        ],
        several: false,
        why: say!(words, if *holds { "run-is-true" } else { "run-is-false" }, code = code),
    })
}
