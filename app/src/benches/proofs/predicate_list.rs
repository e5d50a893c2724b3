//! The predicates in use: the student's own, to add to and remove from, and then the learned ones.

use super::scene::code;
use crate::frame::{Icon, Prose, TextField, icon_button, submit_button, use_note, use_words};
use stepcheck_protocol::c::Error;
use stepcheck_protocol::course::narrowed;
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub own: Vec<String>,
    pub unreadable: Vec<(u32, Error)>,
    pub learned: Vec<String>,
    /// How many of the last are new at this step.
    pub fresh: usize,
    pub frozen: bool,
    pub on_own: Callback<Vec<String>>,
    /// The same, and stops refining, which would only bring back what is then removed.
    pub on_adopt: Callback<Vec<String>>,
}

#[component]
pub fn PredicateList(props: &ListProps) -> Html {
    let (words, note) = (use_words(), use_note::<String>("predicate"));
    let remove = |predicate: &String, at: usize, from: &[String], tell: &Callback<Vec<String>>| {
        let rest = [&from[..at], &from[at + 1..]].concat();
        icon_button(
            Icon::Cross,
            say!(words, "proofs-remove", predicate = predicate),
            tell.reform(move |_| rest.clone()),
        )
    };
    let all = [&props.own[..], &props.learned].concat();
    let item = |(at, predicate): (usize, &String)| {
        let is_own = at < props.own.len();
        let class = classes!(
            is_own.then_some("own"),
            props.unreadable.iter().any(|it| it.0 as usize == at).then_some("bad"),
            (at + props.fresh >= all.len()).then_some("changed"),
            (at + props.fresh == all.len()).then_some("current"),
        );
        let (from, tell) =
            if is_own { (&props.own, &props.on_own) } else { (&all, &props.on_adopt) };
        html! { <li {class}>{ code(predicate) }{ remove(predicate, at, from, tell) }</li> }
    };
    let (own, on_own, typed) =
        (props.own.clone(), props.on_own.clone(), narrowed(note.value.trim()));
    let on_text = note.edit(|note, text: AttrValue| *note = text.to_string());
    let clear = on_text.clone();
    let on_add = Callback::from(move |()| {
        if !typed.is_empty() && !own.contains(&typed) {
            on_own.emit(own.iter().chain([&typed]).cloned().collect());
        }
        clear.emit(AttrValue::default());
    });
    let error = |(at, error): &(u32, Error)| {
        let text = say!(
            words,
            "proofs-left-out",
            predicate = props.own.get(*at as usize)?,
            error = words.fact(error)
        );
        Some(html! { <p class="note bad" role="alert"><Prose {text} /></p> })
    };
    html! {
        <form class="stack proofs-form" inert={props.frozen}>
            <ul class="proofs-predicates">
                { for all.iter().enumerate().map(item) }
                if all.is_empty() { <li class="soft none">{ words.say("proofs-no-predicates") }</li> }
            </ul>
            <div class="row mono-field proofs-adding">
                <TextField label={words.say("proofs-own-predicate")} value={note.value.clone()} placeholder="x > 0" on_change={on_text} />
                { submit_button(words.say("proofs-add"), &on_add) }
            </div>
            <div class="stack proofs-errors">{ for props.unreadable.iter().filter_map(error) }</div>
        </form>
    }
}
