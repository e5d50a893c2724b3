//! The options under the editor, and the exports.

use super::panes::{name_of, ranked};
use crate::benches::BenchProps;
use crate::engine::Run;
use crate::frame::{Select, Switch};
use crate::glue;
use stepcheck_protocol::DataModel;
use stepcheck_protocol::bugs::{Answer, Bugs, Export, Focus, Pipeline, Query, Remark, Request};
use stepcheck_protocol::c::Check;
use stepcheck_words::Words;
use strum::VariantArray;
use yew::prelude::*;

const BOUNDS: [u32; 14] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 16, 20, 32, 64, 100];

pub fn view(
    words: &Words,
    props: &BenchProps<Bugs>,
    run: &Run<Bugs>,
    pipeline: Option<&Pipeline>,
) -> Html {
    let request = &*props.request;
    let mut bounds: Vec<Option<u32>> =
        BOUNDS.map(Some).into_iter().chain([None, request.unwind]).collect();
    bounds.sort_unstable();
    bounds.dedup();
    let bounds: Vec<_> = bounds
        .into_iter()
        .map(|bound| {
            (bound, bound.map_or_else(|| words.say("bugs-deepen"), |bound| bound.to_string()))
        })
        .collect();
    let models: Vec<_> =
        DataModel::VARIANTS.iter().map(|&model| (model, model.to_string())).collect();
    let switch = |id: &str, value: bool, set: fn(&mut Request, bool)| html! { <Switch label={words.say(id)} {value} on_change={props.edit(set)} /> };
    let report = run.report.as_deref();
    let is_unset_input = !request.insists_on_unset
        && report.is_some_and(|report| {
            report.remarks.iter().any(|remark| remark.fact == Remark::UnsetIsInput)
        });
    let check = |&check: &Check| {
        let is_unset = check == Check::Uninitialised;
        let toggle = props.edit(move |request, on| {
            (request.checks, request.focus.property) = (request.checks.with(check, on), None);
            request.insists_on_unset |= is_unset && is_unset_input;
        });
        let value = request.checks.has(check) && !(is_unset && is_unset_input);
        html! { <Switch label={words.say(&format!("bugs-kind-{check}"))} {value} on_change={toggle} /> }
    };
    let chosen = pipeline.and_then(|pipeline| pipeline.property);
    let all = report
        .is_none_or(|report| report.findings.is_empty())
        .then(|| (None, words.say("bugs-all-properties")));
    let each = report.map(ranked).into_iter().flatten().map(|(index, property)| {
        (Some(index), name_of(words, property, &run.request.program.source))
    });
    let properties: Vec<_> = all.into_iter().chain(each).collect();
    let has_finding = report.is_some_and(|report| {
        report.findings.iter().any(|finding| Some(finding.property) == chosen)
    });
    let export = |&format: &Export| {
        let (run, query) =
            (run.clone(), Query::Export(format, Focus { property: chosen, ..request.focus }));
        let disabled = run.stale
            || report.is_none()
            || !has_finding && matches!(format, Export::Input | Export::Harness)
            || format == Export::Certificate
                && report.is_some_and(|report| {
                    report.verdict != stepcheck_protocol::bugs::Verdict::Safe
                });
        let onclick = move |_| run.ask(&query, Callback::from(move |answer| save(format, &answer)));
        html! { <button type="button" {disabled} {onclick}>{ words.say(&format!("bugs-export-{format}")) }</button> }
    };
    html! {
        <>
            <Select<Option<u32>> label={words.say("bugs-unwind")} options={bounds} value={request.unwind} on_change={props.edit(|request, bound| request.unwind = bound)} />
            { switch("bugs-prove", request.prove, |request, on| request.prove = on) }
            <Select<Option<u32>> label={words.say("bugs-focus")} options={properties} value={chosen} on_change={props.edit(|request, property| request.focus.property = property)} />
            <Select<DataModel> label={words.say("bugs-data-model")} options={models} value={request.program.data_model} on_change={props.edit(|request, model| request.program.data_model = model)} />
            <details class="bugs-options">
                <summary>{ words.say("bugs-more-options") }</summary>
                <h4 class="bugs-heading">{ words.say("bugs-checks") }</h4>
                <div class="row">{ for Check::VARIANTS.iter().map(check) }</div>
                <h4 class="bugs-heading">{ words.say("bugs-assumptions") }</h4>
                <div class="row">
                    { switch("bugs-reads-succeed", request.reads_succeed, |request, on| request.reads_succeed = on) }
                    { switch("bugs-ordinary-inputs", request.ordinary_inputs, |request, on| request.ordinary_inputs = on) }
                    { switch("bugs-malloc-succeeds", !request.malloc_may_fail, |request, on| request.malloc_may_fail = !on) }
                </div>
                <h4 class="bugs-heading">{ words.say("bugs-exports") }</h4>
                <div class="row">{ for Export::VARIANTS.iter().map(export) }</div>
            </details>
        </>
    }
}

/// `is_folded` is what the engine chose, should the request leave that open.
pub fn simplify(words: &Words, props: &BenchProps<Bugs>, is_folded: bool) -> Html {
    html! { <Switch label={words.say("bugs-simplify")} value={props.request.focus.simplify.unwrap_or(is_folded)} on_change={props.edit(|request, on| request.focus.simplify = Some(on))} /> }
}

fn save(format: Export, answer: &Answer) {
    let name = match format {
        Export::Dimacs => "formula.cnf",
        Export::Smtlib => "formula.smt2",
        Export::Certificate => "certificate.smt2",
        Export::Input => "input.txt",
        Export::Harness => "harness.c",
    };
    if let Answer::File(contents) = answer {
        glue::save_bytes(name, contents);
    }
}
