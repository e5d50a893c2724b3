//! The answer in a sentence, and who vouches for it.

use crate::draw::clipped;
use crate::frame::{self, Tone};
use stepcheck_protocol::sat::{Problem, Report, Request, Variable, Verdict};
use stepcheck_words::{Words, sat, say};
use yew::Html;

/// A model of more variables is left to the last stage.
const QUOTED_VALUES: usize = 6;

pub fn of(words: &Words, request: &Request, report: &Report) -> frame::Verdict {
    let value = |(index, &value): (u32, &bool)| {
        format!(
            "{}\u{a0}=\u{a0}{}",
            clipped(&Problem::name_among(&report.inputs, Variable(index)), 12),
            u8::from(value)
        )
    };
    let (tone, headline) = match &report.verdict {
        Verdict::Sat(model) if (1..=QUOTED_VALUES).contains(&report.inputs.len()) => {
            let values = Vec::from_iter((0..).zip(&model[..report.inputs.len()]).map(value));
            (Tone::Good, say!(words, "sat-headline-model", values = values.join(", ")))
        }
        Verdict::Sat(_) => (Tone::Good, words.say("sat-headline-sat")),
        Verdict::Unsat(_) => (Tone::Bad, words.say("sat-headline-unsat")),
        Verdict::Unknown(_) => (Tone::Unknown, words.say("sat-headline-unknown")),
    };
    let detail = sat::effort(words, request.settings.method, report);
    frame::Verdict {
        word: report.verdict.to_string(),
        tone,
        headline,
        detail,
        extras: Html::default(),
    }
}
