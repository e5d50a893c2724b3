//! The SAT bench: from a formula to clauses, the search for a model, and the evidence either way.

mod clauses;
mod encoding;
mod ending;
mod exercise;
mod lights;
mod options;
mod puzzle;
mod refutation;
pub(super) mod search;
mod steering;
mod verdict;

pub use exercise::ConflictShown;
pub use lights::{Hover, Lights, use_lights};

use super::BenchProps;
use crate::engine::use_analysis;
use crate::frame::{
    Cursor, Editor, Highlight, Pane, Question, Stage, Status, Tone, Workbench, use_words,
};
use search::Moment;
use steering::Steering;
use stepcheck_protocol::sat::{Report, Sat, Step, Stepped, Verdict};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

const ENCODING: &str = "clauses";
const SEARCH: &str = "search";
const ENDING: &str = "end";

/// What one step puts on show.
#[derive(Default)]
pub struct Shown {
    pub panes: Vec<Vec<Pane>>,
    pub caption: String,
    pub highlights: Vec<Highlight>,
    pub question: Option<Question>,
}

#[component]
pub fn Bench(props: &BenchProps<Sat>) -> Html {
    let (words, run) = (use_words(), use_analysis::<Sat>(&props.request));
    let lights = use_lights();
    let status = Status::of(&run, &words, &props.request.source);
    let (stepped, report) = (run.events.first().map(|event| &**event), run.report.as_deref());
    let stages = use_memo((run.version, words.language()), |_| stages(&words, stepped, report));
    let cursor = Cursor::of(&stages, &props.view);
    let stage = stages[cursor.stage].id;

    let mut tools = Html::default();
    let shown = match (stage, stepped, report) {
        (ENCODING, Some(stepped), _) => {
            encoding::show(&words, &stepped.problem, cursor.step, &lights)
        }
        (SEARCH, Some(stepped), _) => {
            let moment = Moment::at(stepped, cursor.step);
            let steering = Steering::new(props, &moment);
            tools = steering.tools(&words);
            let view = search::View { words: &words, moment: &moment, lights: &lights };
            view.show(steering.on_decide(), props.view.pinned.is_some())
        }
        (ENDING, _, Some(report)) => ending::show(&words, stepped, report, cursor.step, &lights),
        (_, _, Some(report)) => notice(
            words.say("sat-stage-search"),
            say!(
                words,
                "sat-too-large",
                variables = grouped(report.variable_count),
                clauses = grouped(report.clause_count)
            ),
        ),
        _ => notice(words.say("sat-stage-search"), String::new()),
    };
    let document = html! {
        <div class="sat-document">
            <Editor language="" text={props.request.source.clone()} problems={status.problems()}
                highlights={if run.stale { Vec::new() } else { shown.highlights }}
                on_hover={lights.on_hover.reform(|byte: Option<u32>| byte.map(Hover::Source))}
                on_text={props.edit(|request, text| request.source = text)} />
        </div>
    };
    html! {
        <Workbench {document} document_title={words.say("sat-input")} {status} stages={(*stages).clone()} {tools}
            panes={shown.panes} caption={shown.caption} question={shown.question}
            concealed_caption={(stage == ENDING).then(|| words.say("pane-concealed"))}
            options={options::view(&words, props, &run)}
            verdict={report.map(|report| verdict::of(&words, &run.request, report))}
            view={props.view.clone()} on_view={&props.on_view} />
    }
}

/// One pane with a sentence in it, which is also the caption.
fn notice(title: String, caption: String) -> Shown {
    let pane = Pane::new(title, html! { <p class="empty">{ &caption }</p> });
    Shown { panes: vec![vec![pane]], caption, ..Shown::default() }
}

/// The steps that are marked on the slider.
pub fn mark(step: &Step) -> Option<Tone> {
    match step {
        Step::Conflict { .. } => Some(Tone::Bad),
        Step::Restart => Some(Tone::Warn),
        _ => None,
    }
}

fn stages(words: &Words, stepped: Option<&Stepped>, report: Option<&Report>) -> Vec<Stage> {
    let stage =
        |id, name: &str, steps| Stage::new(id, words.say(&format!("sat-stage-{name}")), steps);
    let groups = stepped.map_or(0, |stepped| stepped.problem.groups.len());
    let steps = stepped.map_or(&[][..], |stepped| &stepped.search.steps);
    let marks = steps.iter().enumerate().filter_map(|(at, step)| Some((at, mark(step)?))).collect();
    let ending = match report.map(|report| &report.verdict) {
        Some(Verdict::Sat(_)) => "model",
        Some(Verdict::Unsat(Some(_))) => "refutation",
        _ => "answer",
    };
    let ending_steps = report.map_or(0, |report| ending::steps(stepped, report));
    let all = [
        (groups > 0).then(|| stage(ENCODING, "clauses", groups + 1)),
        Some(Stage { marks, ..stage(SEARCH, "search", steps.len().max(report.iter().count())) }),
        Some(Stage { spoiler: true, ..stage(ENDING, ending, ending_steps) }),
    ];
    all.into_iter().flatten().collect()
}
