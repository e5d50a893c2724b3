//! A variable order that is changed by dragging, or by a button for keyboard and touch.

use crate::frame::{Icon, icon, use_words};
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct OrderProps {
    /// From the top of the BDD down.
    pub names: Vec<String>,
    pub on_order: Callback<Vec<String>>,
}

#[component]
pub fn OrderList(OrderProps { names, on_order }: &OrderProps) -> Html {
    let words = use_words();
    let dragged = use_mut_ref(|| None);
    let shift = {
        let names = names.clone();
        on_order.reform(move |(from, to): (usize, usize)| {
            let mut names = names.clone();
            if from.max(to) < names.len() {
                let name = names.remove(from);
                names.insert(to, name);
            }
            names
        })
    };
    let item = |(index, name): (usize, &String)| {
        let (lifted, dropped, text) = (dragged.clone(), dragged.clone(), name.clone());
        let ondragstart = move |event: DragEvent| {
            // Firefox starts no drag without data.
            event.data_transfer().map(|data| data.set_data("text/plain", &text));
            lifted.replace(Some(index));
        };
        let ondrop = shift.reform(move |event: DragEvent| {
            event.prevent_default();
            (dropped.take().unwrap_or(index), index)
        });
        let label = say!(words, "fixpoint-move-up", name = name.as_str());
        html! {
            <li key={name.as_str()} draggable="true" {ondragstart} {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                <button type="button" class="quiet" aria-label={label.clone()} title={label} disabled={index == 0}
                    onclick={shift.reform(move |_| (index, index.saturating_sub(1)))}>{ icon(Icon::Previous) }</button>
                <code>{ name }</code>
            </li>
        }
    };
    html! { <ol class="order" aria-label={words.say("fixpoint-order")}>{ for names.iter().enumerate().map(item) }</ol> }
}
