//! The BDDs bench: from a Boolean formula to its ordered BDD, and operations on two of them.

mod diagram;
mod document;
mod export;
mod question;
mod table;

use super::{BenchProps, in_sat, open_button};
use crate::engine::use_analysis;
use crate::frame::{Cursor, Pane, Stage, Status, Tone, Verdict, Workbench, use_words};
use diagram::Diagram;
use export::ExportDot;
use stepcheck_protocol::bdds::{Bdds, Caption, Finding, Panel, Report, Request, Task};
use stepcheck_words::{Words, grouped, say};
use table::TruthTable;
use yew::prelude::*;

#[component]
pub fn Bench(props: &BenchProps<Bdds>) -> Html {
    let words = use_words();
    let run = use_analysis::<Bdds>(&props.request);
    let (hovered_row, lit_group) = (use_state_eq(|| None), use_state_eq(|| None));
    let status = Status::of(&run, &words, "");
    let stages = vec![Stage::new("steps", String::new(), run.events.len())];
    let cursor = Cursor::of(&stages, &props.view);
    let step = run.events.get(cursor.step);
    let variables = run.report.as_ref().map(|report| report.variables.clone()).unwrap_or_default();
    let summary = run.report.as_ref().and_then(|report| report.result.as_ref().ok());

    let telling = match (step.map(|step| &step.caption), summary.map(|summary| &summary.finding)) {
        (Some(Caption::Different { .. }), Some(Finding::Different(values))) => Some(values.clone()),
        _ => None,
    };
    let bits: Option<Vec<bool>> = (*hovered_row).clone().or(telling);
    let pane = |panel: &Panel| {
        let (on_group, nodes) =
            (lit_group.setter(), say!(words, "bdds-nodes", nodes = grouped(panel.view.total)));
        let body = html! {
            <Diagram run={run.clone()} panel={panel.clone()} bits={bits.clone()} lit_group={*lit_group}
                on_group={move |group| on_group.set(group)} />
        };
        vec![Pane::new(format!("`{}`", panel.title), body).tools(nodes.into()).kept()]
    };
    let mut panes: Vec<Vec<Pane>> = step.iter().flat_map(|step| &step.panels).map(pane).collect();
    // The panes to come keep their room, so that nothing jumps.
    let most = run.events.iter().map(|step| step.panels.len()).max().unwrap_or(1);
    panes.resize(most, vec![Pane::new("…".into(), Html::default()).kept()]);
    if let Some(result) =
        step.and_then(|step| panes.get_mut(step.panels.len().checked_sub(1)?)?.first_mut())
    {
        *result = result.clone().main();
    }

    let on_row = hovered_row.setter();
    let document = html! {
        <>
            { document::inputs(props, &run, &status, &variables, &words) }
            if let Some(summary) = summary.filter(|summary| !summary.table.is_empty()) {
                <TruthTable variables={variables.clone()} columns={summary.table.clone()} {bits} lit_group={*lit_group}
                    on_row={move |row| on_row.set(row)} />
            }
        </>
    };
    let request = run.request.clone();
    let to_sat = move || in_sat(as_one_formula(&request), Default::default());
    let export = html! { <>{ open_button(words.say("sat-open"), to_sat) }<ExportDot run={run.clone()} /></> };
    html! {
        <Workbench {document} document_title={words.say("bdds-formulas")} {status} {panes} {stages}
            verdict={run.report.as_ref().map(|report| verdict(&words, &run.request, report, export))}
            view={props.view.clone()} on_view={&props.on_view}
            caption={step.map(|step| words.fact(&step.caption)).unwrap_or_default()}
            question={question::about(&words, &run.events, cursor.step)} />
    }
}

/// Two formulas differ just if their exclusive or is satisfiable.
fn as_one_formula(Request { source, other, task, connective, .. }: &Request) -> String {
    match task {
        Task::Apply => format!("({source}) {connective} ({other})"),
        Task::Compare => format!("({source}) ⊕ ({other})"),
        Task::Reduce | Task::Exists | Task::Forall => source.clone(),
    }
}

fn verdict(words: &Words, request: &Request, report: &Report, extras: Html) -> Verdict {
    let summary = match &report.result {
        Ok(summary) => summary,
        Err(stop) => {
            let headline = say!(words, "bdds-stopped", reason = words.fact(stop));
            let detail = words.say("bdds-stopped-detail");
            return Verdict {
                word: "unknown".into(),
                tone: Tone::Unknown,
                headline,
                detail,
                ..Verdict::default()
            };
        }
    };
    let tone = match summary.finding {
        Finding::Equivalent => Tone::Good,
        Finding::Different(_) => Tone::Bad,
        _ => Tone::Info,
    };
    let say = |id: String| {
        say!(
            words,
            &id,
            task = request.task.to_string(),
            nodes = grouped(summary.nodes),
            models = grouped(&summary.models),
            assignments = grouped(&summary.assignments),
        )
    };
    let word = summary.finding.to_string();
    Verdict {
        headline: say(format!("bdds-{word}")),
        detail: say(format!("bdds-{word}-detail")),
        word,
        tone,
        extras,
    }
}
