//! The answer, as the banner gives it.

use super::record::{PROOF, Record};
use crate::benches::BenchProps;
use crate::frame::{Tone, Verdict, badge};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{self, Exception, Headline, Loops, Report, Summary};
use stepcheck_words::{Words, say};
use yew::prelude::*;

pub fn model_badge(words: &Words, ints: IntModel, verdict: &loops::Verdict) -> Html {
    let tone = match verdict {
        loops::Verdict::Diverges(_) => Tone::Bad,
        loops::Verdict::Terminates(_) => Tone::Good,
        loops::Verdict::Unknown(_) => Tone::Unknown,
    };
    badge(tone, say!(words, "loops-model-badge", ints = ints.to_string(), verdict = verdict.word()))
}

/// What is known while one model is still being worked on.
pub fn so_far(words: &Words, record: &Record) -> Option<String> {
    let settled = |ints: IntModel| {
        Some(say!(
            words,
            "loops-model-verdict",
            ints = ints.to_string(),
            verdict = record.verdict(ints)?.word()
        ))
    };
    settled(IntModel::Machine).or_else(|| settled(IntModel::Ideal))
}

pub fn of(words: &Words, props: &BenchProps<Loops>, report: &Report) -> Verdict {
    let (source, summary) =
        (&props.request.source, Summary::new(Some(&report.ideal), Some(&report.machine)));
    let run = summary.divergence.map(|(_, run)| run);
    let tone = match summary.headline {
        Headline::AlwaysEnds if report.fault.is_none() => Tone::Good,
        Headline::Unknown => Tone::Unknown,
        _ if run.is_some_and(|run| run.exception.is_none()) => Tone::Bad,
        _ => Tone::Warn,
    };
    let mut headline = words.fact(&summary.headline);
    if let Some(fault) = &report.fault {
        headline = format!(
            "{headline} {}",
            say!(
                words,
                "loops-fault",
                line = fault.span.line(source),
                fault = words.fact(&fault.fault)
            )
        );
    }
    let mut sentences: Vec<_> =
        run.and_then(|run| run.cause.as_ref()).map(|cause| words.fact(cause)).into_iter().collect();
    sentences.extend(summary.caveats.iter().map(|caveat| words.fact(caveat)));
    sentences.extend(
        summary
            .reason
            .iter()
            .filter(|_| sentences.is_empty())
            .map(|reason| words.fact(reason))
            .collect::<Vec<_>>(),
    );
    if let (None, (loops::Verdict::Unknown(open), _) | (_, loops::Verdict::Unknown(open))) =
        (run, (&report.machine, &report.ideal))
    {
        sentences.push(words.fact(&open.obstacle));
    }
    sentences.extend(
        (props.request.assumptions != Default::default())
            .then(|| words.say("loops-under-assumptions")),
    );
    let rule_out = run.and_then(|run| run.exception).map(|exception| {
        let assume = props.edit(move |request, _: MouseEvent| match exception {
            Exception::FailedRead => request.assumptions.reads_succeed = true,
            Exception::ExtremeValue => request.assumptions.moderate_values = true,
        });
        html! { <button type="button" onclick={assume}>{ words.say("loops-rule-out") }</button> }
    });
    let shown = usize::from(summary.divergence.is_none_or(|(ints, _)| ints == IntModel::Machine));
    let extras = html! {
        <>
            <span class="loops-models">{ model_badge(words, IntModel::Ideal, &report.ideal) }{ model_badge(words, IntModel::Machine, &report.machine) }</span>
            { rule_out }
            <button type="button" onclick={props.go_to(PROOF, shown)}>{ words.say("loops-stage-proof") }</button>
        </>
    };
    Verdict {
        word: format!("{}/{}", report.ideal.word(), report.machine.word()),
        tone,
        headline,
        detail: sentences.join(" "),
        extras,
    }
}
