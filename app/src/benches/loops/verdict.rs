//! The answer, as the banner gives it.

use super::record::{PROOF, Record};
use crate::benches::BenchProps;
use crate::benches::run::Replay;
use crate::frame::{Tone, Verdict, WholeInput, badge};
use std::rc::Rc;
use stepcheck_protocol::loops::{self, Headline, Loops, Report, Summary};
use stepcheck_protocol::{
    IntModel, Span,
    c::{Checks, Exception},
    run,
};
use stepcheck_words::{Words, programs, say};
use yew::prelude::*;

/// Enough to see the stem and some rounds.
const STEPS_REPLAYED: u64 = 300;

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
    // Path analysis starts once the quick tactics have had their turn.
    let is_hard = || record.graph.as_ref().map(|_| words.say("loops-trying-harder"));
    let ends = |ints| matches!(record.verdict(ints), Some(loops::Verdict::Terminates(_)));
    if ends(IntModel::Machine) {
        return Some(words.say(if ends(IntModel::Ideal) {
            "loops-seeking-faults"
        } else {
            "loops-trying-harder"
        }));
    }
    settled(IntModel::Machine).or_else(|| settled(IntModel::Ideal)).or_else(is_hard)
}

/// The head of the loop that never ends, or that no proof was found for.
pub fn place(report: &Report) -> Option<Span> {
    let verdicts = [&report.machine, &report.ideal];
    let stuck = verdicts.iter().find_map(|verdict| Some(verdict.divergence()?.span));
    let open = || {
        verdicts.iter().find_map(|verdict| {
            if let loops::Verdict::Unknown(open) = verdict { open.span } else { None }
        })
    };
    stuck.or_else(open).filter(|span| span.start < span.end)
}

pub fn of(words: &Words, props: &BenchProps<Loops>, report: &Report) -> Verdict {
    let (source, summary) = (&props.request.program.source, Summary::new(report));
    let run = summary.divergence.map(|(_, run)| run);
    let tone = match summary.headline {
        Headline::AlwaysEnds if report.fault.is_none() => Tone::Good,
        Headline::Unknown => Tone::Unknown,
        _ if run.is_some_and(|run| run.exception.is_none()) => Tone::Bad,
        _ => Tone::Warn,
    };
    let headline = programs::loops_headline(words, report, source);
    let mut sentences: Vec<_> =
        run.and_then(|run| run.cause.as_ref()).map(|cause| words.fact(cause)).into_iter().collect();
    sentences.extend(summary.caveats.iter().map(|caveat| words.fact(caveat)));
    if sentences.is_empty() {
        sentences.extend(summary.reason.iter().map(|reason| words.fact(reason)));
    }
    if let (None, (loops::Verdict::Unknown(open), _) | (_, loops::Verdict::Unknown(open))) =
        (run, (&report.machine, &report.ideal))
    {
        sentences.push(words.fact(&open.obstacle));
    }
    sentences.extend(
        (props.request.assumptions != Default::default())
            .then(|| words.say("loops-under-assumptions")),
    );
    if let Some(span) = place(report) {
        let kind = run.map_or("open", |run| if run.is_recursion { "recursion" } else { "loop" });
        sentences
            .insert(0, say!(words, "loops-verdict-place", kind = kind, line = span.line(source)));
    }
    let exception = run.map_or(
        report.fault.as_ref().filter(|_| report.reassures()).and_then(|fault| fault.exception),
        |run| run.exception,
    );
    let rule_out = exception.filter(|&exception| exception != Exception::World).map(|exception| {
        let assume = props.edit(move |request, _: MouseEvent| match exception {
            Exception::FailedRead => request.assumptions.reads_succeed = true,
            _ => request.assumptions.moderate_values = true,
        });
        html! { <button type="button" onclick={assume}>{ words.say("loops-rule-out") }</button> }
    });
    let to_proof = |(step, (ints, verdict)): (usize, (IntModel, &loops::Verdict))| {
        let title = words.say("loops-stage-proof");
        html! { <button type="button" {title} onclick={props.go_to(PROOF, step)}>{ model_badge(words, ints, verdict) }</button> }
    };
    let models = [(IntModel::Ideal, &report.ideal), (IntModel::Machine, &report.machine)];
    let replay = summary.divergence.map(|(ints, run)| {
        let (witness, checks) = (Some(run.witness.clone()), Checks::TERMINATION);
        let request = run::Request {
            program: props.request.program.clone(),
            ints,
            checks,
            witness,
            most_steps: STEPS_REPLAYED,
            ..run::Request::default()
        };
        html! { <Replay request={Rc::new(request)} /> }
    });
    let extras = html! {
        <>
            <span class="model-badges">{ for models.into_iter().enumerate().map(to_proof) }</span>
            if let Some(witness) = report.cut_input() { <WholeInput bytes={witness.stdin.clone()} /> }
            { rule_out }
            { replay }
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
