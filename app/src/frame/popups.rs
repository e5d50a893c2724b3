//! Menus and dialogs.

use super::{Icon, icon, icon_button, use_words};
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub label: AttrValue,
    /// Shown in place of the label.
    #[prop_or_default]
    pub icon: Option<Icon>,
    pub children: Html,
}

/// Buttons or links that drop down. A click on one, or anywhere else, closes it.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let (open, node) = (use_state_eq(|| false), use_node_ref());
    let (setter, button) = (open.setter(), node.clone());
    use_effect_with(*open, move |&open| {
        let listen = |kind: &'static str| {
            let (setter, button) = (setter.clone(), button.clone());
            EventListener::new(&gloo_utils::document(), kind, move |event| {
                let on_button = button.get().is_some_and(|button| {
                    button.contains(event.target_dyn_into::<Element>().as_deref())
                });
                if event.dyn_ref::<KeyboardEvent>().map_or(!on_button, |key| key.key() == "Escape")
                {
                    setter.set(false);
                }
            })
        };
        let listeners = open.then(|| [listen("click"), listen("keydown")]);
        move || drop(listeners)
    });
    let (toggle, is_open) = (open.setter(), *open);
    html! {
        <div class="menu">
            <button ref={node} type="button" class="quiet" aria-expanded={is_open.to_string()} aria-label={&props.label}
                title={props.icon.map(|_| props.label.clone())} onclick={move |_| toggle.set(!is_open)}>
                { props.icon.map_or_else(|| html! { <>{ &props.label }{ icon(Icon::Down) }</> }, icon) }
            </button>
            if is_open { <div class="menu-items">{ props.children.clone() }</div> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let (words, node) = (use_words(), use_node_ref());
    use_effect_with(node.clone(), |node| {
        let (opener, dialog) =
            (gloo_utils::document().active_element(), node.cast::<HtmlDialogElement>());
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // A browser gives the focus back when a dialog is closed, but not when it is removed.
        move || {
            dialog.inspect(HtmlDialogElement::close);
            let _ = opener.as_ref().and_then(JsCast::dyn_ref).map(HtmlElement::focus);
        }
    });
    // The `close` event comes late, after the page behind is back in use; `cancel` comes at once.
    html! {
        <dialog ref={node} aria-label={&props.title} oncancel={props.on_close.reform(drop)} onclose={props.on_close.reform(drop)}>
            <header>
                <h2>{ &props.title }</h2>
                { icon_button(Icon::Cross, words.say("close"), props.on_close.reform(drop)) }
            </header>
            { props.children.clone() }
        </dialog>
    }
}
