//! The Proofs bench: five ways to prove a program's assertions, and then the accepted proof.

mod counterexample;
mod data;
mod derivation;
mod evidence;
mod induction;
mod invariant;
mod merging;
mod options;
mod predicate_list;
mod predicates;
mod record;
mod scene;
pub(super) mod verdict;

use super::BenchProps;
use crate::engine::{Phase, use_analysis};
use crate::frame::{Cursor, Editor, Highlight, Mode, Problem, Status, Workbench, use_words};
use record::Record;
use scene::{Hover, Scene};
use std::rc::Rc;
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::Proofs;
use yew::prelude::*;

#[component]
pub fn Bench(props: &BenchProps<Proofs>) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let (run, hover) = (use_analysis::<Proofs>(&props.request), use_state_eq(|| None));
    let latest: Rc<Record> = use_memo(run.version, |_| Record::new(&run));
    // What is on show stays, dimmed, until this stage's lesson has arrived. So a field in which the
    // student is typing is never taken away.
    let shown = use_mut_ref(|| latest.clone());
    if latest.has(&props.view.stage) || run.phase != Phase::Running {
        shown.replace(latest.clone());
    }
    let record = shown.borrow().clone();

    let mut status = Status::of(&run, &words, &props.request.program.source);
    status.stale |= !Rc::ptr_eq(&record, &latest);
    status.progress = verdict::so_far(&words, &latest).filter(|_| !run.stale).unwrap_or_default();
    let stages = record.stages(&words);
    let cursor = Cursor::of(&stages, &props.view);
    let set_hover = hover.setter();
    let on_hover = Callback::from(move |now| set_hover.set(now));
    let scene = Scene {
        words: &words,
        props,
        run: &run,
        record: &record,
        mode: &mode,
        stage: stages[cursor.stage].id,
        step: cursor.step,
        hover: *hover,
        on_hover: on_hover.clone(),
    };
    let shown = scene.show();

    let report = run.report.as_deref().filter(|_| !run.stale);
    let mut problems = status.problems();
    let notices = report.iter().flat_map(|report| &report.notices);
    problems.extend(notices.map(|notice| Problem::warning(&words, notice)));
    let loops = record.own.iter().filter(|_| !status.stale).flat_map(|own| &own.work.loops);
    let errors = loops.flat_map(|each| &each.errors).filter(|error| error.span.is_some());
    problems.extend(errors.map(|error| Problem::error(&words, error)));
    let highlights: Vec<Highlight> = if status.stale { Vec::new() } else { shown.highlights };
    let at_byte = |byte: u32| Hover::Span(Span { start: byte, end: byte + 1 });
    let document = html! {
        <Editor language="c" text={props.request.program.source.clone()}
            encoding={props.encoding(|request| &mut request.program, props.request.program.encoding)}
            {problems} {highlights}
            on_hover={on_hover.reform(move |byte: Option<u32>| byte.map(at_byte))}
            on_text={props.edit(|request, text| request.program.source = text)} />
    };
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} {stages}
            panes={shown.panes} caption={shown.caption} concealed_caption={shown.concealed_caption} question={shown.question}
            options={options::view(&words, props)}
            verdict={report.map(|report| verdict::of(&words, props, report))}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}
