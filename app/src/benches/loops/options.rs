//! The controls under the editor.

use super::record::Record;
use crate::benches::BenchProps;
use crate::engine::Run;
use crate::frame::{NumberField, Segments, Select, Switch};
use crate::glue;
use stepcheck_protocol::DataModel;
use stepcheck_protocol::loops::{Answer, Graph, Loops, Order, Query, Request, Verdict};
use stepcheck_words::{Words, say};
use strum::VariantArray;
use yew::prelude::*;

/// How much of a loop's head its entry in a list shows.
const HEAD_LENGTH: usize = 24;

pub fn loop_names(words: &Words, graph: &Graph, source: &str) -> Vec<(u32, String)> {
    let name = |head: stepcheck_protocol::Span| {
        say!(
            words,
            "loops-loop-name",
            line = head.line(source),
            head = head.text(source).chars().take(HEAD_LENGTH).collect::<String>()
        )
    };
    (0..).zip(graph.loops.iter().map(|each| name(each.head))).collect()
}

/// The choice of loop outlasts an edit, but not another program.
pub fn retype(request: &mut Request, text: String) {
    let (old, new) = (request.program.source.bytes(), text.bytes());
    let same = |(old, new): &(u8, u8)| old == new;
    let start = old.clone().zip(new.clone()).take_while(same).count();
    let end = old.clone().rev().zip(new.clone().rev()).take_while(same).count();
    // All programs begin and end much alike, so most of the text must have stayed.
    request.focus.take_if(|_| 4 * (start + end) < 3 * old.len().max(new.len()));
    request.program.source = text;
}

pub fn view(words: &Words, props: &BenchProps<Loops>, record: &Record, run: &Run<Loops>) -> Html {
    let (request, source) = (&props.request, &run.request.program.source);
    let orders = vec![
        (Order::DepthFirst, words.say("loops-depth-first")),
        (Order::BreadthFirst, words.say("loops-breadth-first")),
    ];
    let models: Vec<_> =
        DataModel::VARIANTS.iter().map(|&model| (model, model.to_string())).collect();
    let is_unusual = request.assumptions != Default::default()
        || request.program.data_model != DataModel::default();
    html! {
        <>
            if let Some(graph) = record.graph.as_ref().filter(|graph| graph.loops.len() > 1) {
                <Select<u32> label={words.say("loops-focus")} options={loop_names(words, graph, source)} value={graph.focus}
                    on_change={props.edit(|request, focus| request.focus = Some(focus))} />
            }
            <NumberField label={words.say("loops-max-times")} value={f64::from(request.max_times)} min={1.0} max={f64::from(Request::MOST_TIMES)}
                on_change={props.edit(|request, times: f64| request.max_times = times as u32)} />
            <Segments<Order> label={words.say("loops-order")} options={orders} value={request.order}
                on_change={props.edit(|request, order| request.order = order)} />
            <details class="loops-more" open={is_unusual}>
                <summary>{ words.say("loops-more-options") }</summary>
                <div class="row">
                    <Switch label={words.say("loops-reads-succeed")} value={request.assumptions.reads_succeed}
                        on_change={props.edit(|request, on| request.assumptions.reads_succeed = on)} />
                    <Switch label={words.say("loops-moderate-values")} value={request.assumptions.moderate_values}
                        on_change={props.edit(|request, on| request.assumptions.moderate_values = on)} />
                    <Select<DataModel> label={words.say("loops-data-model")} options={models} value={request.program.data_model}
                        on_change={props.edit(|request, model| request.program.data_model = model)} />
                    { export(words, record, run) }
                </div>
            </details>
        </>
    }
}

fn export(words: &Words, record: &Record, run: &Run<Loops>) -> Html {
    let verdicts = record.report.iter().flat_map(|report| [&report.ideal, &report.machine]);
    let disabled = run.stale || { verdicts }.all(|verdict| matches!(verdict, Verdict::Unknown(_)));
    let save = Callback::from(|answer| {
        if let Answer::Certificate(Some(script)) = answer {
            glue::save("certificate.smt2", &script);
        }
    });
    let run = run.clone();
    let onclick = move |_| run.ask(&Query::Certificate, save.clone());
    html! { <button type="button" {disabled} {onclick}>{ words.say("bugs-export-certificate") }</button> }
}
