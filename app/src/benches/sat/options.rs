//! The solver's switches, the puzzles to start from, and the ways out to other tools.

use crate::benches::{BenchProps, open_button};
use crate::engine::Run;
use crate::frame::{Prose, Segments, Switch, TextField};
use crate::{glue, store};
use stepcheck_protocol::bdds::{self, Bdds};
use stepcheck_protocol::link::Scene;
use stepcheck_protocol::sat::{Method, Request, Sat, Settings};
use stepcheck_words::{Words, say};
use strum::VariantArray;
use yew::prelude::*;

const PUZZLES: [(&str, &str); 4] = [
    ("pigeons", "pigeons 4 3\n"),
    ("colouring", "colours 3\na-b-c-d-a\na-e b-e c-e\n"),
    ("queens", "queens 5\n"),
    ("sudoku", "sudoku\n. . | . 4\n. 3 | . .\n----+----\n. . | 2 .\n1 . | . .\n"),
];

pub fn view(words: &Words, props: &BenchProps<Sat>, run: &Run<Sat>) -> Html {
    let settings = props.request.settings;
    let switch = |id: &str, field: fn(&mut Settings) -> &mut bool| {
        html! { <Switch label={words.say(id)} value={*field(&mut settings.clone())} on_change={props.edit(move |request, on| *field(&mut request.settings) = on)} /> }
    };
    let puzzle = |(name, text): (&str, &'static str)| {
        let onclick = props.edit(move |request: &mut Request, _| {
            store::announce_replacement();
            (request.source, request.decisions) = (text.into(), String::new());
        });
        html! { <button type="button" {onclick}>{ words.say(&format!("sat-puzzle-{name}")) }</button> }
    };
    let methods =
        Vec::from_iter(Method::VARIANTS.iter().map(|&method| (method, method.to_string())));
    let unknown = run.report.as_ref().and_then(|report| report.unknown_decision.as_deref());
    html! {
        <>
            <Segments<Method> label={words.say("sat-method")} options={methods} value={settings.method}
                on_change={props.edit(|request, method| request.settings.method = method)} />
            { switch("sat-watched", |settings| &mut settings.watched_literals) }
            { switch("sat-activity", |settings| &mut settings.activity) }
            if settings.method == Method::Cdcl { { switch("sat-restarts", |settings| &mut settings.restarts) } }
            { switch("sat-false-first", |settings| &mut settings.false_first) }
            <TextField label={words.say("sat-decisions")} value={props.request.decisions.clone()} placeholder="p, ¬q"
                on_change={props.edit(|request, text: AttrValue| request.decisions = text.to_string())} />
            if let Some(word) = unknown.filter(|_| !run.stale) {
                <p class="note warn" role="alert"><Prose text={say!(words, "sat-unknown-decision", word = word)} /></p>
            }
            <details class="sat-help">
                <summary>{ words.say("sat-help") }</summary>
                <p><Prose text={words.say("sat-syntax")} /></p>
                <p class="row">{ for PUZZLES.map(puzzle) }</p>
            </details>
            { exports(words, run) }
        </>
    }
}

fn exports(words: &Words, run: &Run<Sat>) -> Html {
    let Some(stepped) = run.events.first().filter(|_| !run.stale) else { return Html::default() };
    let (problem, saved) = (stepped.problem.clone(), stepped.problem.clone());
    let fits = problem.input_count() <= bdds::MOST_VARIABLES as usize;
    let in_bdds = move || {
        Scene::of::<Bdds>(&bdds::Request { source: problem.to_formula(), ..Default::default() })
    };
    html! {
        <p class="row">
            if fits { { open_button(words.say("sat-to-bdds"), in_bdds) } }
            <button type="button" onclick={move |_| glue::save("clauses.cnf", &saved.to_dimacs())}>{ words.say("sat-export") }</button>
        </p>
    }
}
