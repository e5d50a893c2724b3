//! The answer, as the banner gives it.

use super::record::{MODELS, PROOF, Record};
use crate::benches::run::Replay;
use crate::benches::{BenchProps, bugs};
use crate::frame::{Tone, Verdict, WholeInput, badge};
use std::rc::Rc;
use stepcheck_protocol::c::{Check, Checks, Program};
use stepcheck_protocol::proofs::{self, Failure, Headline, Obstacle, Proofs, Report};
use stepcheck_protocol::{IntModel, run};
use stepcheck_words::{Words, programs, say};
use yew::prelude::*;

pub fn tone_of(verdict: &proofs::Verdict) -> Tone {
    match verdict {
        proofs::Verdict::Holds(_) => Tone::Good,
        proofs::Verdict::Fails(_) => Tone::Bad,
        proofs::Verdict::Unknown(_) => Tone::Unknown,
    }
}

pub fn model_badge(words: &Words, ints: IntModel, verdict: &proofs::Verdict) -> Html {
    let text = say!(words, "proofs-model-badge", ints = ints.to_string(), verdict = verdict.word());
    badge(tone_of(verdict), text)
}

/// What to say while the verdict is sought.
pub fn so_far(words: &Words, record: &Record) -> Option<String> {
    record.own.as_ref().map(|_| words.say("proofs-trying-harder"))
}

pub fn replay(program: &Program, ints: IntModel, failure: &Failure) -> Html {
    let request = run::Request {
        program: program.clone(),
        ints,
        checks: Checks::NONE.with(Check::Assert, true),
        witness: Some(failure.witness.clone()),
        annotations: true,
        ..run::Request::default()
    };
    html! { <Replay request={Rc::new(request)} /> }
}

/// The input that leads to a failure, if it needs any.
pub fn cause(words: &Words, program: &Program, failure: &Failure) -> Option<String> {
    let parts = bugs::verdict::inputs(&failure.inputs, &failure.witness, program.encoding);
    (!parts.is_empty()).then(|| say!(words, "bugs-with-input", input = parts.join(", ")))
}

pub fn of(words: &Words, props: &BenchProps<Proofs>, report: &Report) -> Verdict {
    let (program, failure) = (&props.request.program, report.failure());
    let headline = report.headline(&program.source);
    let tone = match headline {
        Headline::NothingToProve => Tone::Info,
        Headline::Holds { .. } if report.unreached.is_empty() => Tone::Good,
        Headline::Fails { .. } => Tone::Bad,
        Headline::Unknown => Tone::Unknown,
        _ => Tone::Warn,
    };
    let mut sentences: Vec<String> = Vec::new();
    if headline == Headline::NothingToProve {
        sentences.push(words.say("proofs-add-an-assertion"));
    } else if let Some((_, failure)) = failure {
        sentences.extend(cause(words, program, failure));
        sentences.extend(failure.wraps.then(|| words.say("loops-evidence-needs-wrapping")));
    } else {
        let obstacle = MODELS.iter().find_map(|&ints| match report.verdict(ints) {
            proofs::Verdict::Unknown(obstacle) if *obstacle != Obstacle::NotAsked => Some(obstacle),
            _ => None,
        });
        sentences.extend(obstacle.map(|obstacle| words.fact(obstacle)));
        let unreached = report.unreached.first().map(|span| span.line(&program.source));
        sentences.extend(unreached.map(|line| say!(words, "proofs-unreached", line = line)));
        let needs_caveat = report.may_fault && headline != Headline::Unknown;
        sentences.extend(needs_caveat.then(|| words.say("proofs-may-fault")));
        if sentences.is_empty() {
            sentences.push(words.say("proofs-accepted"));
        }
    }
    let to_proof = |(step, ints): (usize, IntModel)| {
        let (title, onclick) = (words.say("proofs-stage-proof"), props.go_to(PROOF, step));
        html! { <button type="button" {title} {onclick}>{ model_badge(words, ints, report.verdict(ints)) }</button> }
    };
    let extras = html! {
        <>
            if headline != Headline::NothingToProve {
                <span class="model-badges">{ for MODELS.into_iter().enumerate().map(to_proof) }</span>
            }
            if let Some((ints, failure)) = failure {
                if failure.witness.is_input_cut() { <WholeInput bytes={failure.witness.stdin.clone()} /> }
                { replay(program, ints, failure) }
            }
        </>
    };
    Verdict {
        word: format!("{}/{}", report.ideal.word(), report.machine.word()),
        tone,
        headline: programs::proofs_headline(words, report, &program.source),
        detail: sentences.join(" "),
        extras,
    }
}
