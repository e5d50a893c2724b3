//! The answer about the watched formula, in a sentence.

use super::Context;
use crate::fixpoint::reading;
use crate::frame::{Tone, Verdict, badge};
use stepcheck_protocol::models::Hazard;
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// A longer reading would crowd the panes out.
const LONGEST_READING: usize = 120;

pub fn banner(context: &Context) -> Option<Verdict> {
    let Context { digest, words, .. } = context;
    let report = digest.report.as_ref()?;
    let states = match &report.states {
        Some(states) => say!(words, "models-states", states = grouped(states)),
        None => words.say("models-states-unknown"),
    };
    let (Some(verdict), Some(formula)) = (digest.verdict(), digest.formula()) else {
        let (headline, detail) = match &digest.outline.formula_error {
            Some(error) => (words.say("models-headline-unread"), words.fact(&error.fact)),
            None => (states, words.say("models-no-steps")),
        };
        return Some(Verdict { word: "none".into(), headline, detail, ..Verdict::default() });
    };
    let (word, tone) = match verdict.holds {
        Ok(holds) if verdict.caveat.is_some() => (holds.to_string(), Tone::Warn),
        Ok(holds) => (holds.to_string(), if holds { Tone::Good } else { Tone::Bad }),
        Err(_) => ("unknown".into(), Tone::Unknown),
    };
    let claim =
        Some(reading(words, formula)).filter(|reading| reading.chars().count() <= LONGEST_READING);
    let claim = claim.unwrap_or_else(|| {
        say!(words, "models-formula-number", number = digest.outline.watched + 1)
    });
    let detail = match (verdict.holds, verdict.caveat, report.hazards.first()) {
        (Err(unknown), ..) => say!(
            words,
            unknown.message(),
            reason = words.fact(&unknown.stop),
            round = unknown.round
        ),
        (_, Some(caveat), _) => words.fact(&caveat),
        (_, _, Some(hazard)) => words.fact(&hazard.fact),
        (Ok(holds), ..) => say!(
            words,
            "models-detail",
            holds = holds.to_string(),
            states = grouped(report.states.as_deref().unwrap_or("0"))
        ),
    };
    let hazard = report.hazards.first().map(|hazard| match hazard.fact {
        Hazard::Deadlock { .. } => "models-badge-deadlock",
        Hazard::Overflow { .. } => "models-badge-overflow",
        Hazard::UnknownInOrder { .. } => "models-stage-order",
        _ => "models-badge-start",
    });
    let extras = html! { { for hazard.map(|id| badge(Tone::Warn, words.say(id))) } };
    Some(Verdict {
        headline: say!(words, &format!("models-headline-{word}"), claim = claim),
        word,
        tone,
        detail,
        extras,
    })
}
