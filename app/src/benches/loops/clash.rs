//! The button that takes a pruned path's clashing conditions to the SAT bench.

use crate::benches::{in_sat, open};
use crate::engine::Run;
use crate::frame::use_words;
use stepcheck_protocol::loops::{Answer, Loops, Query};
use stepcheck_protocol::sat::Settings;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ClashProps {
    pub run: Run<Loops>,
    /// The way taken at each branch.
    pub ways: Vec<bool>,
}

#[component]
pub fn OpenClash(ClashProps { run, ways }: &ClashProps) -> Html {
    let (words, refused) = (use_words(), use_state_eq(|| None));
    let about = Some((run.version, ways.clone()));
    if *refused == about {
        return html! { <span class="soft" role="alert">{ words.say("loops-clash-too-large") }</span> };
    }
    let on_answer = Callback::from(move |answer| match answer {
        Answer::Clash(Some(dimacs)) => {
            open(&in_sat(dimacs, Settings { activity: true, ..Settings::default() }))
        }
        _ => refused.set(about.clone()),
    });
    let (run, query) = (run.clone(), Query::Clash(ways.clone()));
    html! { <button type="button" class="quiet" onclick={move |_| run.ask(&query, on_answer.clone())}>{ words.say("sat-open") }</button> }
}
