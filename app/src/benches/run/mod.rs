//! The Run bench: a program stepped both ways, with its memory in view.

mod arrows;
mod memory;
mod wording;

use super::BenchProps;
use crate::engine::{use_analysis, use_answer};
use crate::frame::{
    Cursor, Dialog, Editor, Highlight, Mode, Pane, Problem, Select, Stage, Status, Switch, Tone,
    Workbench, use_words,
};
use memory::Memory;
use std::rc::Rc;
use stepcheck_protocol::c::Check;
use stepcheck_protocol::link::View;
use stepcheck_protocol::run::{AreaKind, Ending, Moment, Request, Run};
use stepcheck_protocol::{DataModel, Span};
use stepcheck_words::Words;
use strum::VariantArray;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const STAGE: &str = "run";

#[component]
pub fn Bench(props: &BenchProps<Run>) -> Html {
    let words = use_words();
    let run = use_analysis::<Run>(&props.request);
    let report = run.report.as_deref();
    let steps = report.map_or(0, |report| report.steps as usize);
    let failure = report.filter(|report| matches!(report.ending, Ending::Failed(_)));
    let marks = failure.map(|_| (steps.saturating_sub(1), Tone::Bad)).into_iter().collect();
    let stages = vec![Stage { marks, ..Stage::new(STAGE, words.say("bench-run"), steps) }];
    let step = Cursor::of(&stages, &props.view).step;
    let now = use_answer(&run, report.map(|_| step as u64));
    let coming = use_answer(&run, (step + 1 < steps).then_some(step as u64 + 1));
    let hovered = use_state_eq(|| None::<Span>);

    let mut status = Status::of(&run, &words, &props.request.program.source);
    status.progress = words.say("run-running");
    let (source, moment) = (&run.request.program.source, now.answer.clone().unwrap_or_default());
    let mut problems = status.problems();
    let mut highlights = Vec::new();
    if let Some(report) = report.filter(|_| !run.stale) {
        problems.extend(report.notices.iter().map(|notice| Problem::warning(&words, notice)));
        let fault = failure.filter(|_| moment.next.is_none()).map(|report| report.span);
        let last = moment.last.filter(|_| fault.is_none());
        let lit = [
            (last, "path"),
            (moment.next.or(fault), "current"),
            (fault, "bad"),
            (*hovered, "hover"),
        ];
        highlights.extend(
            lit.into_iter().filter_map(|(span, class)| Some(Highlight { span: span?, class })),
        );
    }
    let on_pointer = {
        let (hovered, moment, source) = (hovered.setter(), moment.clone(), source.clone());
        move |byte: Option<u32>| {
            hovered.set(byte.and_then(|byte| declaration_at(&moment, &source, byte)))
        }
    };
    let is_replay = props.request.witness.is_some();
    let document = html! {
        <Editor language="c" text={props.request.program.source.clone()}
            encoding={props.encoding(|request| &mut request.program, props.request.program.encoding)}
            {problems} {highlights} on_hover={on_pointer}
            on_text={(!is_replay).then(|| props.edit(|request, text| request.program.source = text))} />
    };
    let setter = hovered.setter();
    let memory = html! { <Memory moment={moment.clone()} hovered={*hovered} on_hover={move |span| setter.set(span)} /> };
    let panes = vec![vec![
        Pane::new(words.say("run-memory"), memory).height(3.0),
        Pane::new(words.say("run-console"), console(&words, &moment)).kept(),
    ]];
    let question = coming.answer.as_deref().filter(|_| coming.fresh);
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} {panes} {stages}
            options={if is_replay { Html::default() } else { options(&words, props) }}
            verdict={report.map(|report| wording::verdict(&words, source, report, props.go_to(STAGE, steps.saturating_sub(1))))}
            caption={report.filter(|_| now.answer.is_some()).map(|report| wording::caption(&words, source, report, &moment)).unwrap_or_default()}
            question={question.and_then(|coming| wording::question(&words, source, coming))}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}

#[derive(Properties, PartialEq)]
pub struct ReplayProps {
    pub request: Rc<Request>,
}

/// A button that opens an analysis's witness in this bench, over the page.
#[component]
pub fn Replay(props: &ReplayProps) -> Html {
    let (words, view) = (use_words(), use_state(|| None::<View>));
    let set = Callback::from({
        let view = view.setter();
        move |new| view.set(new)
    });
    html! {
        <>
            <button type="button" onclick={set.reform(|_| Some(View::default()))}>{ words.say("run-replay") }</button>
            if let Some(view) = (*view).clone() {
                <Dialog title={words.say("run-replay-title")} on_close={set.reform(|()| None)}>
                    <div class="run-replay">
                        <ContextProvider<Mode> context={Mode { embedded: true, frozen: true, ..Mode::default() }}>
                            <Bench request={props.request.clone()} {view} on_view={set.reform(Some)} on_request={Callback::noop()} />
                        </ContextProvider<Mode>>
                    </div>
                </Dialog>
            }
        </>
    }
}

/// The declaration of the variable whose name is under the pointer.
fn declaration_at(moment: &Moment, source: &str, byte: u32) -> Option<Span> {
    let is_boundary = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let (before, after) = source.split_at_checked(byte as usize)?;
    let name = [before.rsplit(is_boundary).next()?, after.split(is_boundary).next()?].concat();
    let areas = moment.areas.iter().rev().filter(|area| area.kind != AreaKind::Heap);
    let mut variables = areas.flat_map(|area| area.variables.iter().rev());
    variables.find(|variable| variable.name == name).map(|variable| variable.span)
}

fn options(words: &Words, props: &BenchProps<Run>) -> Html {
    let Request { program, stdin, checks, .. } = &*props.request;
    let on_input = props.edit(|request, text| request.stdin = text);
    let models: Vec<_> = DataModel::VARIANTS
        .iter()
        .map(|&model| (model, words.say(&format!("run-model-{model}"))))
        .collect();
    let switch = |check: Check, label| {
        html! {
            <Switch label={words.say(label)} value={checks.has(check)}
                on_change={props.edit(move |request, on| request.checks = request.checks.with(check, on))} />
        }
    };
    html! {
        <>
            <label class="run-input">
                <span>{ words.say("run-input") }</span>
                <textarea rows="2" spellcheck="false" value={stdin.clone()} placeholder={words.say("run-input-hint")}
                    oninput={on_input.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value())} />
            </label>
            <Select<DataModel> label={words.say("run-model")} options={models} value={program.data_model}
                on_change={props.edit(|request, model| request.program.data_model = model)} />
            { switch(Check::SignedOverflow, "run-check-overflow") }
            { switch(Check::Leak, "run-check-leaks") }
        </>
    }
}

/// The input, with what has been read struck off, beside the output so far.
fn console(words: &Words, moment: &Moment) -> Html {
    let ([read, unread], [old, new]) = (&moment.input, &moment.output);
    html! {
        <div class="run-console">
            if !read.is_empty() || !unread.is_empty() {
                <section class="run-stdin">
                    <h4>{ words.say("run-input") }</h4>
                    <div tabindex="0"><pre><del>{ read }</del>{ unread }</pre></div>
                </section>
            }
            <section class="run-stdout">
                <h4>{ words.say("run-output") }</h4>
                <div tabindex="0"><pre>{ old }<mark>{ new }</mark></pre></div>
            </section>
        </div>
    }
}
