//! "Your turn": the next step is hidden, and the student predicts it.

use super::{Icon, Prose, Tone, badge, icon, use_words};
use std::collections::BTreeSet;
use yew::prelude::*;

/// A question whose answer is the next step, made from the engine's own events.
#[derive(Clone, Default, PartialEq)]
pub struct Question {
    pub prompt: String,
    pub choices: Vec<Choice>,
    /// Any number of the choices may be right, and all of those must be picked.
    pub several: bool,
    pub why: String,
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub label: Html,
    pub right: bool,
}

impl Choice {
    pub fn new(label: impl Into<Html>, right: bool) -> Self {
        Self { label: label.into(), right }
    }
}

#[derive(Properties, PartialEq)]
pub struct CardProps {
    pub question: Question,
    pub on_answer: Callback<bool>,
    #[prop_or_default]
    pub on_continue: Option<Callback<()>>,
}

#[component]
pub fn QuestionCard(CardProps { question, on_answer, on_continue }: &CardProps) -> Html {
    let words = use_words();
    let (picked, marked) = (use_state(BTreeSet::new), use_state(|| None::<bool>));
    let mark = {
        let (question, marked, on_answer) = (question.clone(), marked.setter(), on_answer.clone());
        Callback::from(move |picked: BTreeSet<usize>| {
            let mut choices = question.choices.iter().enumerate();
            let right = if question.several {
                choices.all(|(index, choice)| choice.right == picked.contains(&index))
            } else {
                choices.any(|(index, choice)| choice.right && picked.contains(&index))
            };
            marked.set(Some(right));
            on_answer.emit(right);
        })
    };
    let choice = |(index, choice): (usize, &Choice)| {
        let (chosen, several, picked, mark) =
            (picked.contains(&index), question.several, picked.clone(), mark.clone());
        let onclick = move |_| {
            let now = &*picked ^ &BTreeSet::from([index]);
            picked.set(now.clone());
            if !several {
                mark.emit(now);
            }
        };
        let sign = marked
            .filter(|_| choice.right || chosen)
            .map(|_| if choice.right { Tone::Good } else { Tone::Bad });
        html! {
            <button type="button" class={classes!("choice", sign.map(Tone::class))} aria-pressed={chosen.to_string()}
                disabled={marked.is_some()} {onclick}>
                { sign.map(Tone::icon) }{ choice.label.clone() }
            </button>
        }
    };
    let chosen = (*picked).clone();
    html! {
        <section class="question" aria-label={words.say("turn")}>
            <h3><Prose text={question.prompt.clone()} /></h3>
            <div class="row">{ for question.choices.iter().enumerate().map(choice) }</div>
            <div class="row" aria-live="polite">
                if let Some(right) = *marked {
                    { if right { badge(Tone::Good, words.say("turn-right")) } else { badge(Tone::Bad, words.say("turn-wrong")) } }
                    <p><Prose text={question.why.clone()} /></p>
                    if let Some(on_continue) = on_continue {
                        <button type="button" class="primary" onclick={on_continue.reform(drop)}>{ words.say("turn-continue") }{ icon(Icon::Next) }</button>
                    }
                } else if question.several {
                    <button type="button" class="primary" onclick={mark.reform(move |_| chosen.clone())}>{ words.say("turn-check") }</button>
                }
            </div>
        </section>
    }
}
