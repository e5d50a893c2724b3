//! A line for typing a formula, with completion, its error in place and its reading.

use super::reading;
use crate::frame::{Problem, use_words};
use stepcheck_protocol::fixpoint::Formula;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_SUGGESTIONS: usize = 8;

#[derive(Properties, PartialEq)]
pub struct InputProps {
    pub label: AttrValue,
    pub text: AttrValue,
    pub on_text: Callback<String>,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// The atoms and agents to complete.
    #[prop_or_default]
    pub names: Vec<String>,
    /// With its span in `text`.
    #[prop_or_default]
    pub problem: Option<Problem>,
    /// The parsed text, to be read out in plain words.
    #[prop_or_default]
    pub formula: Option<Formula>,
}

#[component]
pub fn FormulaInput(props: &InputProps) -> Html {
    let (words, node) = (use_words(), use_node_ref());
    // In UTF-16 units, while the input has the focus.
    let caret = use_state_eq(|| None::<u32>);
    let track = {
        let (node, caret) = (node.clone(), caret.setter());
        Callback::from(move |()| {
            caret.set(
                node.cast::<HtmlInputElement>().and_then(|input| input.selection_start().ok()?),
            )
        })
    };
    let (head, typed, tail) = word_before(&props.text, caret.unwrap_or(0));
    let fits =
        |name: &&String| *name != typed && name.to_lowercase().contains(&typed.to_lowercase());
    let mut suggestions: Vec<&String> =
        props.names.iter().filter(fits).filter(|_| caret.is_some()).collect();
    suggestions.sort_by_key(|name| !name.starts_with(typed));
    suggestions.truncate(MOST_SUGGESTIONS);

    let complete = {
        let (node, on_text, track) = (node.clone(), props.on_text.clone(), track.clone());
        let (head, tail) = (head.to_owned(), tail.to_owned());
        Callback::from(move |name: String| {
            let (text, end) = (
                format!("{head}{name}{tail}"),
                format!("{head}{name}").encode_utf16().count() as u32,
            );
            if let Some(input) = node.cast::<HtmlInputElement>() {
                input.set_value(&text);
                let _ = input.set_selection_range(end, end);
            }
            on_text.emit(text);
            track.emit(());
        })
    };
    let onkeydown = {
        let best = suggestions.first().filter(|name| !typed.is_empty() && name.starts_with(typed));
        let (best, complete) = (best.map(|name| name.to_string()), complete.clone());
        move |event: KeyboardEvent| {
            if let Some(best) = best.clone().filter(|_| event.key() == "Tab" && !event.shift_key())
            {
                event.prevent_default();
                complete.emit(best);
            }
        }
    };
    let oninput = {
        let track = track.clone();
        props.on_text.reform(move |event: InputEvent| {
            track.emit(());
            event.target_unchecked_into::<HtmlInputElement>().value()
        })
    };
    let suggestion = |name: &&String| {
        let chosen = name.to_string();
        // Taking the press keeps the focus, and so the caret, in the input.
        let onmousedown = complete.reform(move |event: MouseEvent| {
            event.prevent_default();
            chosen.clone()
        });
        html! { <button type="button" tabindex="-1" {onmousedown}>{ name.as_str() }</button> }
    };
    let leave = caret.setter();
    html! {
        <div class="formula-input">
            <label class="field">
                <span>{ &props.label }</span>
                <input ref={node} type="text" spellcheck="false" autocapitalize="off" autocomplete="off" value={&props.text}
                    placeholder={&props.placeholder} aria-invalid={props.problem.is_some().to_string()} {oninput} {onkeydown}
                    onkeyup={track.reform(drop)} onclick={track.reform(drop)} onblur={move |_| leave.set(None)} />
            </label>
            if !suggestions.is_empty() { <div class="suggestions">{ for suggestions.iter().map(suggestion) }</div> }
            if let Some(problem) = &props.problem {
                <p class="formula-problem" role="alert">{ underlined(&props.text, problem) }{ &problem.message }</p>
            } else if let Some(formula) = &props.formula {
                <p class="formula-reading">{ reading(&words, formula) }</p>
            }
        </div>
    }
}

/// The text before the name that ends at the caret, that name, and the rest.
fn word_before(text: &str, caret: u32) -> (&str, &str, &str) {
    let mut units = 0;
    let is_past = |letter: char| {
        units += letter.len_utf16() as u32;
        units > caret
    };
    let (before, tail) = text.split_at(text.find(is_past).unwrap_or(text.len()));
    let head =
        before.trim_end_matches(|letter: char| letter.is_alphanumeric() || "_.".contains(letter));
    (head, &before[head.len()..], tail)
}

fn underlined(text: &str, problem: &Problem) -> Option<Html> {
    let range = problem.span?.range();
    let (before, wrong, after) =
        (text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?);
    Some(
        html! { <code>{ before }<mark>{ if wrong.is_empty() { "␣" } else { wrong } }</mark>{ after }</code> },
    )
}

#[test]
fn the_word_at_the_caret_is_found_among_wide_characters() {
    assert_eq!(word_before("⟨⟨X⟩⟩◇X.wi or p", 10), ("⟨⟨X⟩⟩◇", "X.wi", " or p"));
}
