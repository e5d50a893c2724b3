//! The warnings about a text, listed under its editor, each with its own fix.

use super::{Icon, Problem, Prose, icon, use_words};
use stepcheck_protocol::Fix;
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct WarningsProps {
    pub text: AttrValue,
    pub problems: Vec<Problem>,
    pub on_fix: Callback<Vec<Fix>>,
}

#[component]
pub fn Warnings(props: &WarningsProps) -> Html {
    let words = use_words();
    let row = |problem: &Problem| {
        let (line, fixes) =
            (problem.span.unwrap_or_default().line(&props.text), problem.fixes.clone());
        html! {
            <li>
                { icon(Icon::Warning) }<b>{ say!(words, "warnings-line", line = line) }</b>
                if !fixes.is_empty() {
                    <button type="button" onclick={props.on_fix.reform(move |_| fixes.clone())}>{ words.say("editor-fix") }</button>
                }
                <p><Prose text={problem.message.clone()} /></p>
            </li>
        }
    };
    let rows: Vec<_> = props.problems.iter().filter(|problem| problem.is_listed).map(row).collect();
    html! {
        if !rows.is_empty() {
            <ul class="editor-warnings" tabindex="0" aria-label={words.say("warnings-title")}>{ for rows }</ul>
        }
    }
}
