//! The glossary and the About page.

use crate::frame::{Language, Prose, use_words};
use yew::prelude::*;

#[component]
pub fn Glossary() -> Html {
    let Language { words, terms } = use_context().expect("the shell provides the language");
    let mut terms = terms.to_vec();
    terms.sort_by_key(|(_, name)| name.to_lowercase());
    html! {
        <>
            <a href="#/lessons">{ words.say("nav-lessons") }</a>
            <h1>{ words.say("course-glossary") }</h1>
            <dl class="glossary">
                for (id, name) in terms { <dt>{ name }</dt><dd>{ words.say(&format!("term-{id}-means")).replace('`', "") }</dd> }
            </dl>
        </>
    }
}

#[component]
pub fn About() -> Html {
    let words = use_words();
    let paragraph = |id: &str, class: &'static str| html! { <p {class}><Prose text={words.say(&format!("about-{id}"))} /></p> };
    html! {
        <>
            <h1>{ words.say("about-title") }</h1>
            { paragraph("what", "") }
            <h2>{ words.say("about-methods") }</h2>
            for id in ["loops", "bugs", "proofs", "games", "models", "sat"] { { paragraph(id, "item") } }
            <h2>{ words.say("about-built") }</h2>
            { paragraph("libraries", "") }
            { paragraph("licence", "") }
        </>
    }
}
