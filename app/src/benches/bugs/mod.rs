//! The Bugs bench: a C program's way to a formula and back to a failing run, in eight stages.

mod clauses;
mod counterexample;
mod ending;
mod following;
mod lights;
mod listing;
mod options;
mod panes;
mod questions;
mod solving;
pub(super) mod verdict;

use super::{BenchProps, sat};
use crate::engine::{Phase, use_analysis, use_answer};
use crate::frame::{
    Cursor, Editor, Highlight, Pane, Problem, Stage, Status, Tone, Workbench, use_words,
};
use lights::{Hover, Lights};
use panes::Scene;
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_protocol::bugs::{
    self, Answer, Bugs, Caption, Focus, Pipeline, Progress, Query, Request, Solving, Step,
};
use stepcheck_words::{Words, grouped, say};
use strum::VariantArray;
use yew::prelude::*;

#[component]
pub fn Bench(props: &BenchProps<Bugs>) -> Html {
    let words = use_words();
    // The focus changes no verdict, so changing it must not start the search again.
    let searched = use_memo(props.request.clone(), |request| Request {
        focus: Focus::default(),
        ..Request::clone(request)
    });
    let run = use_analysis::<Bugs>(&searched);
    let query = Query::Pipeline(props.request.focus);
    let asked = use_answer(&run, run.report.is_some().then_some(query));
    let (hover, search_lights) = (use_state_eq(|| None), sat::use_lights());
    // What is on show stays, dimmed, until all that replaces it has arrived.
    let shown = use_mut_ref(|| None);
    if let (true, Some(report), Some(answer)) = (asked.fresh, &run.report, &asked.answer) {
        shown.replace(Some((run.request.clone(), report.clone(), answer.clone())));
    }
    let shown = shown.borrow().clone();
    let answer = shown.as_ref().map(|(.., answer)| &**answer);
    let seen = use_memo(answer.map(std::ptr::from_ref), |_| RefCell::new(Vec::new()));
    let redraw = use_force_update();
    let pipeline =
        if let Some(Answer::Pipeline(pipeline)) = answer { Some(&**pipeline) } else { None };

    let mut status = Status::of(&run, &words, &props.request.program.source);
    status.progress = run
        .events
        .last()
        .filter(|_| !run.stale)
        .map(|progress| describe(&words, progress))
        .unwrap_or_default();
    status.stale |= !asked.fresh;
    let stages = stages(&words, pipeline);
    let cursor = Cursor::of(&stages, &props.view);
    let position =
        stages[..cursor.stage].iter().map(|stage| stage.steps).sum::<usize>() + cursor.step;
    let step = pipeline.and_then(|pipeline| pipeline.steps.get(position));

    let mut highlights = Vec::new();
    let mut caption = step.map(|step| words.fact(&step.caption)).unwrap_or_default();
    let mut tools = Html::default();
    let (panes, question) = match (&shown, pipeline, step) {
        (
            _,
            Some(Pipeline { solving: Solving { stepped: Some(stepped), .. }, .. }),
            Some(&Step { caption: Caption::Searching { at }, .. }),
        ) => {
            let shown = solving::show(&words, stepped, at as usize, &search_lights);
            (caption, highlights, tools) =
                (shown.caption, shown.highlights, solving::open_in_sat(&words, stepped));
            (shown.panes, shown.question)
        }
        (Some((request, report, _)), Some(pipeline), Some(step)) => {
            let lights =
                Rc::new(Lights::new(pipeline, report, step, *hover, &request.program.source));
            highlights = lights.in_source.clone();
            let is_last = cursor.step + 1 == stages[cursor.stage].steps;
            let on_hover = Callback::from({
                let hover = hover.setter();
                move |now| hover.set(now)
            });
            let on_seen = Callback::from({
                let seen = seen.clone();
                move |part| {
                    seen.borrow_mut().push(part);
                    redraw.force_update();
                }
            });
            let scene = Scene {
                words: &words,
                props,
                request,
                report,
                pipeline,
                step,
                is_last,
                lights,
                on_hover,
                seen: &seen.borrow(),
                on_seen,
            };
            (
                scene.panes(),
                pipeline
                    .steps
                    .get(position + 1)
                    .and_then(|next| questions::about(&words, pipeline, next)),
            )
        }
        _ => (vec![vec![placeholder(&words, props, answer, &run.phase)]], None),
    };
    let report = run.report.as_deref().filter(|_| !run.stale);
    let mut problems = status.problems();
    if let Some(report) = report {
        problems.extend(report.remarks.iter().map(|remark| Problem::warning(&words, remark)));
        problems.extend(report.notices.iter().map(|notice| Problem::warning(&words, notice)));
        problems.extend(report.doubt.iter().map(|doubt| Problem::warning(&words, doubt)));
    }
    let highlights: Vec<Highlight> = if status.stale { Vec::new() } else { highlights };
    let document = html! {
        <Editor language="c" text={props.request.program.source.clone()}
            encoding={props.encoding(edited_program, props.request.program.encoding)}
            {problems} {highlights}
            on_hover={move |byte: Option<u32>| {
                hover.set(byte.map(Hover::Source));
                search_lights.on_hover.emit(byte.map(sat::Hover::Source));
            }}
            on_text={props.edit(|request, text| edited_program(request).source = text)} />
    };
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} {panes} {stages} {question}
            options={options::view(&words, props, &run, pipeline)}
            verdict={report.map(|report| verdict::of(&words, props, report))}
            {caption} {tools}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}

fn stages(words: &Words, pipeline: Option<&Pipeline>) -> Vec<Stage> {
    let steps = pipeline.map_or(&[][..], |pipeline| &pipeline.steps);
    let stage = |&stage: &bugs::Stage| {
        let own: Vec<&Step> = steps.iter().filter(|step| step.stage == stage).collect();
        let inducts = own.iter().any(|step| matches!(step.caption, Caption::Base { .. }));
        let label = words.say(&if inducts {
            "bugs-stage-induction".into()
        } else {
            format!("bugs-stage-{stage}")
        });
        let mark = |(index, step): (usize, &&Step)| match step.caption {
            Caption::Cut { .. } | Caption::CutShort { .. } | Caption::CutAssumption => {
                Some((index, Tone::Warn))
            }
            Caption::Assertion { .. } => Some((index, Tone::Info)),
            Caption::Searching { at } => {
                let search = &pipeline?.solving.stepped.as_ref()?.search;
                sat::mark(&search.steps[at as usize]).map(|tone| (index, tone))
            }
            _ => None,
        };
        Stage {
            marks: own.iter().enumerate().filter_map(mark).collect(),
            spoiler: stage == bugs::Stage::Counterexample,
            ..Stage::new(stage.into(), label, own.len())
        }
    };
    bugs::Stage::VARIANTS.iter().map(stage).collect()
}

fn describe(words: &Words, progress: &Progress) -> String {
    say!(
        words,
        if progress.inducting { "bugs-progress-induction" } else { "bugs-progress" },
        bound = progress.bound,
        variables = grouped(progress.variables),
        clauses = grouped(progress.clauses),
        conflicts = grouped(progress.conflicts),
    )
}

fn placeholder(
    words: &Words,
    props: &BenchProps<Bugs>,
    answer: Option<&Answer>,
    phase: &Phase,
) -> Pane {
    let text = match (answer, phase) {
        (Some(Answer::Unavailable(doubt)), _) => {
            say!(words, "bugs-no-stages", cause = words.fact(doubt))
        }
        (_, Phase::Running | Phase::Done) => words.say("bugs-preparing"),
        _ => String::new(),
    };
    Pane::new(words.say("bench-stages"), html! { <p class="empty">{ text }</p> })
        .tools(options::simplify(words, props, true))
}

/// After an edit the properties are numbered afresh, so the one in focus is forgotten.
fn edited_program(request: &mut Request) -> &mut stepcheck_protocol::c::Program {
    request.focus.property = None;
    &mut request.program
}
