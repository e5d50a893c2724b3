//! The button that saves the result for Graphviz.

use crate::engine::Run;
use crate::frame::use_words;
use crate::glue;
use stepcheck_protocol::bdds::{Answer, Bdds, Query};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ExportProps {
    pub run: Run<Bdds>,
}

#[component]
pub fn ExportDot(ExportProps { run }: &ExportProps) -> Html {
    let (words, refused) = (use_words(), use_state_eq(|| None));
    let (asked, version, refuse) = (run.clone(), run.version, refused.setter());
    let save = Callback::from(move |answer| match answer {
        Answer::Dot(dot) => glue::save("bdd.dot", &dot),
        Answer::TooLarge { most } => refuse.set(Some((version, most))),
        Answer::View(_) | Answer::Unavailable => {}
    });
    match *refused {
        Some((about, most)) if about == version => {
            html! { <p class="note warn" role="alert">{ say!(words, "bdds-export-too-large", most = grouped(most)) }</p> }
        }
        _ => {
            html! { <button type="button" onclick={move |_| asked.ask(&Query::Dot, save.clone())}>{ words.say("bdds-export") }</button> }
        }
    }
}
