//! The Loops bench: the five stages of path analysis, and then the proof.

mod captions;
mod claim;
mod clash;
mod condition;
mod graph;
mod lists;
mod options;
mod proof;
mod record;
mod scene;
mod tree;
pub(super) mod verdict;

use super::BenchProps;
use crate::engine::{use_analysis, use_answer};
use crate::frame::{Cursor, Editor, Highlight, Mode, Pane, Problem, Status, Workbench, use_words};
use record::{PROOF, Record};
use scene::{Hover, Scene};
use std::rc::Rc;
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{Answer, Loops, Query};
use yew::prelude::*;

#[component]
pub fn Bench(props: &BenchProps<Loops>) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let run = use_analysis::<Loops>(&props.request);
    let record: Rc<Record> = use_memo(run.version, |_| Record::new(&run));
    let (hover, lists_all) = (use_state_eq(|| None), use_state_eq(|| false));
    // A path of the student's own belongs to the step at which it was begun.
    let own = use_state_eq(|| None);
    let here = (props.request.clone(), props.view.clone());
    let ways = (*own).clone().filter(|(begun, _)| *begun == here).map(|(_, ways)| ways);
    let walked = use_answer(&run, ways.clone().map(Query::Walk));
    let own_path = match walked.answer.as_deref() {
        Some(Answer::Walk(nodes)) if ways.is_some() && walked.fresh => Some(&nodes[..]),
        _ => None,
    };

    let mut status = Status::of(&run, &words, &props.request.program.source);
    status.progress = verdict::so_far(&words, &record).filter(|_| !run.stale).unwrap_or_default();
    let stages = record.stages(&words);
    let cursor = Cursor::of(&stages, &props.view);
    let stage = stages.get(cursor.stage).map_or(PROOF, |stage| stage.id);
    let position =
        stages[..cursor.stage].iter().map(|stage| stage.steps).sum::<usize>() + cursor.step;
    let (set_hover, set_own) = (hover.setter(), own.setter());
    let on_hover = Callback::from(move |now| set_hover.set(now));
    let on_ways = Callback::from(move |ways: Option<Vec<bool>>| {
        set_own.set(ways.map(|ways| (here.clone(), ways)))
    });
    let scene =
        record.graph.as_ref().zip(record.steps.get(position).filter(|_| stage != PROOF)).map(
            |(graph, step)| {
                let (source, on_hover) = (&run.request.program.source, on_hover.clone());
                Scene {
                    words: &words,
                    props,
                    run: &run,
                    source,
                    record: &record,
                    graph,
                    step,
                    position,
                    own_path,
                    lists_all: lists_all.clone(),
                    hover: *hover,
                    on_hover,
                    on_ways,
                }
            },
        );
    let (panes, caption, mut highlights, question, tools) = match &scene {
        Some(scene) => {
            (scene.panes(), scene.caption(), scene.highlights(), scene.question(), scene.jumps())
        }
        None if stage == PROOF => {
            let ints = [IntModel::Ideal, IntModel::Machine][cursor.step.min(1)];
            let shown = proof::Shown { words: &words, run: &run, record: &record, ints };
            (shown.panes(props), shown.caption(), shown.highlights(), None, Html::default())
        }
        None => {
            let empty = Pane::new(
                words.say("loops-graph"),
                html! { <p class="empty">{ words.say("loops-preparing") }</p> },
            );
            (vec![vec![empty]], String::new(), Vec::new(), None, Html::default())
        }
    };
    let report = record.report.as_deref().filter(|_| !run.stale);
    let mut problems = status.problems();
    problems.extend(
        report
            .iter()
            .flat_map(|report| &report.notices)
            .map(|notice| Problem::warning(&words, notice)),
    );
    // The editor goes to the loop that the verdict names, unless the step is about another place.
    // That there is such a loop would give a hidden verdict away.
    if position == 0 && !mode.hide_verdict || stage == PROOF {
        highlights.extend(
            report.and_then(verdict::place).map(|span| Highlight { span, class: "current" }),
        );
    }
    let highlights: Vec<Highlight> = if run.stale { Vec::new() } else { highlights };
    let document = html! {
        <Editor language="c" text={props.request.program.source.clone()}
            encoding={props.encoding(|request| &mut request.program, props.request.program.encoding)}
            {problems} {highlights}
            on_hover={on_hover.reform(|byte: Option<u32>| byte.map(Hover::Source))}
            on_text={props.edit(options::retype)} />
    };
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} {panes} {stages} {question} {caption} {tools}
            options={options::view(&words, props, &record, &run)}
            verdict={report.map(|report| verdict::of(&words, props, report))}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}
