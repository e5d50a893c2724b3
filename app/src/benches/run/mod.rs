//! The Run bench: a program stepped both ways, with its memory in view.

mod arrows;
mod console;
mod layout;
mod memory;
pub(super) mod wording;

use super::BenchProps;
use crate::engine::{use_analysis, use_answer};
use crate::frame::{
    Cursor, Dialog, Editor, Highlight, Mode, Pane, Problem, Select, Stage, Status, Switch, Tone,
    Workbench, use_words,
};
use console::{Console, Key};
use memory::Memory;
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_protocol::c::Check;
use stepcheck_protocol::link::View;
use stepcheck_protocol::run::{AreaKind, Ending, Keyboard, Moment, Query, Report, Request, Run};
use stepcheck_protocol::{DataModel, Span};
use stepcheck_words::Words;
use strum::VariantArray;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const STAGE: &str = "run";
/// The last step of any run, so that the view follows the run as input is typed.
const END: usize = i32::MAX as usize;

#[component]
pub fn Bench(props: &BenchProps<Run>) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let run = use_analysis::<Run>(&props.request);
    let report = run.report.as_deref();
    let steps = report.map_or(0, |report| report.steps as usize);
    let failure = report.filter(|report| matches!(report.ending, Ending::Failed(_)));
    let slips = report.iter().flat_map(|report| &report.slips);
    let marks = slips.map(|slip| (slip.step as usize, Tone::Warn));
    let marks = marks.chain(failure.map(|_| (steps.saturating_sub(1), Tone::Bad))).collect();
    let stages = vec![Stage { marks, ..Stage::new(STAGE, words.say("bench-run"), steps) }];
    let step = Cursor::of(&stages, &props.view).step;
    // The run whose whole output was asked for.
    let unfolded = use_state_eq(|| None::<u32>);
    let whole_output = *unfolded == Some(run.version);
    let now = use_answer(&run, report.map(|_| Query { step: step as u64, whole_output }));
    let coming = use_answer(&run, (step + 1 < steps).then_some((step as u64 + 1).into()));
    let hovered = use_state_eq(|| None::<Span>);

    let mut status = Status::of(&run, &words, &props.request.program.source);
    status.progress = words.say("run-running");
    let (source, moment) = (&run.request.program.source, now.answer.clone().unwrap_or_default());
    let mut problems = status.problems();
    let mut highlights = Vec::new();
    if let Some(report) = report.filter(|_| !run.stale) {
        problems.extend(report.notices.iter().map(|notice| Problem::warning(&words, notice)));
        problems.extend(report.slips.iter().map(|slip| Problem::warning(&words, &slip.fault)));
        let fault = failure.filter(|_| moment.next.is_none()).map(|report| report.span);
        let last = moment.last.filter(|_| fault.is_none());
        let read = (report.ending == Ending::Waiting).then_some(report.span);
        let lit = [
            (last, "path"),
            (moment.next.or(fault).or(read), "current"),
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
    let is_waiting = report.is_some_and(|report| report.ending == Ending::Waiting);
    let has_met_end = report.is_some_and(|report| report.wanted_input);
    // An edited program may ask for more than its input holds, and should then wait for it.
    let opens =
        props.request.keyboard == Keyboard::Off && (!has_met_end || props.request.stdin.is_empty());
    let on_text = props.edit(move |request, text| {
        request.program.source = text;
        request.keyboard = if opens { Keyboard::Open } else { request.keyboard };
    });
    let document = html! {
        <Editor language="c" text={props.request.program.source.clone()}
            encoding={props.encoding(|request| &mut request.program, props.request.program.encoding)}
            {problems} {highlights} on_hover={on_pointer}
            on_text={(!is_replay).then_some(on_text)} />
    };
    let setter = hovered.setter();
    let memory = html! { <Memory moment={moment.clone()} hovered={*hovered} on_hover={move |span| setter.set(span)} /> };
    let takes_input = (is_waiting || has_met_end) && !is_replay && !mode.frozen;
    let (version, on_key) = (run.version, use_keyboard(props));
    let console = html! {
        <Console moment={moment.clone()} {takes_input} {is_waiting} {on_key} on_show_all={move |_| unfolded.set(Some(version))} />
    };
    let panes = vec![vec![
        Pane::new(words.say("run-memory"), memory).height(3.0),
        Pane::new(words.say("run-console"), console).height(1.6).kept(),
    ]];
    let question = coming.answer.as_deref().filter(|_| coming.fresh);
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} {panes} {stages}
            options={if is_replay { Html::default() } else { options(&words, props) }}
            verdict={report.map(|report| wording::verdict(&words, source, report, shortcuts(&words, props, report)))}
            caption={report.filter(|_| now.answer.is_some()).map(|report| wording::caption(&words, source, report, &moment)).unwrap_or_default()}
            question={question.and_then(|coming| wording::question(&words, source, coming))}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}

/// The buttons that go to the steps which the verdict speaks of.
fn shortcuts(words: &Words, props: &BenchProps<Run>, report: &Report) -> Html {
    const CONSOLE_PANE: u32 = 2;
    let last = props.view.at(STAGE, (report.steps as usize).saturating_sub(1));
    let end = match report.ending {
        Ending::Failed(_) => ("run-go-to-fault", last),
        Ending::Waiting => {
            ("run-go-to-console", View { pane: Some(CONSOLE_PANE), ..last.at(STAGE, END) })
        }
        _ => ("run-go-to-end", last),
    };
    let slip = report
        .slips
        .first()
        .map(|slip| ("run-go-to-slip", props.view.at(STAGE, slip.step as usize)));
    let button = |(label, view): (&str, View)| {
        html! { <button type="button" onclick={props.on_view.reform(move |_| view.clone())}>{ words.say(label) }</button> }
    };
    slip.into_iter().chain([end]).map(button).collect()
}

/// Adds what is typed to the input, and goes on to where the program next waits or ends.
#[hook]
fn use_keyboard(props: &BenchProps<Run>) -> Callback<Key> {
    // On a busy machine, the next line may come before the last has been drawn.
    let latest = use_memo(props.request.clone(), |request| RefCell::new(Request::clone(request)));
    let on_input = props.on_request.reform(move |(text, keyboard): (String, Keyboard)| {
        let mut request = latest.borrow_mut();
        if !request.stdin.is_empty() && !request.stdin.ends_with('\n') {
            request.stdin.push('\n');
        }
        request.stdin += &text;
        request.keyboard = keyboard;
        request.clone()
    });
    let on_step = props.on_step(STAGE);
    Callback::from(move |key| {
        match key {
            Key::Attend => {}
            Key::Enter(text) => on_input.emit((text, Keyboard::Open)),
            Key::End(text) => on_input.emit((text, Keyboard::Closed)),
        }
        on_step.emit(END);
    })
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
    let Request { program, stdin, keyboard, checks, .. } = &*props.request;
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
            if !stdin.is_empty() || *keyboard == Keyboard::Closed {
                <button type="button" onclick={props.edit(clear_input)}>{ words.say("run-clear-input") }</button>
            }
            <Select<DataModel> label={words.say("run-model")} options={models} value={program.data_model}
                on_change={props.edit(|request, model| request.program.data_model = model)} />
            { switch(Check::SignedOverflow, "run-check-overflow") }
            { switch(Check::Leak, "run-check-leaks") }
        </>
    }
}

fn clear_input(request: &mut Request, _: MouseEvent) {
    crate::store::announce_replacement();
    (request.stdin, request.keyboard) = (String::new(), Keyboard::Open);
}
