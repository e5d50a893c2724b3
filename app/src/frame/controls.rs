//! Form controls, menus and dialogs.

use super::{Icon, icon, use_words};
use crate::engine::read_file;
use gloo_events::EventListener;
use stepcheck_protocol::link::MAX_MEGABYTES;
use stepcheck_words::{Words, say};
use wasm_bindgen::JsCast;
use web_sys::{Element, File, HtmlDialogElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ChoiceProps<T: PartialEq> {
    pub label: AttrValue,
    pub options: Vec<(T, String)>,
    pub value: T,
    pub on_change: Callback<T>,
}

#[component]
pub fn Select<T: Clone + PartialEq + 'static>(props: &ChoiceProps<T>) -> Html {
    let node = use_node_ref();
    let (select, chosen) =
        (node.clone(), props.options.iter().position(|(value, _)| *value == props.value));
    // Once the user has chosen, a browser no longer follows the `selected` attribute.
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(chosen.map_or(-1, |index| index as i32));
        }
    });
    let (options, on_change) = (props.options.clone(), props.on_change.clone());
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        if let Some((value, _)) = options.get(index as usize) {
            on_change.emit(value.clone());
        }
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <select ref={node} {onchange}>
                for (_, name) in &props.options { <option>{ name }</option> }
            </select>
        </label>
    }
}

/// A choice among a few, all in view.
#[component]
pub fn Segments<T: Clone + PartialEq + 'static>(props: &ChoiceProps<T>) -> Html {
    let segment = |(value, name): &(T, String)| {
        let (pressed, value) = (*value == props.value, value.clone());
        let onclick = props.on_change.reform(move |_| value.clone());
        html! { <button type="button" aria-pressed={pressed.to_string()} {onclick}>{ name }</button> }
    };
    html! {
        <div class="segments" role="group" aria-label={&props.label}>
            { for props.options.iter().map(segment) }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct FieldProps<T: PartialEq> {
    pub label: AttrValue,
    pub value: T,
    pub on_change: Callback<T>,
    #[prop_or_default]
    pub placeholder: AttrValue,
}

#[component]
pub fn Switch(props: &FieldProps<bool>) -> Html {
    let onchange = props
        .on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="field">
            <input type="checkbox" role="switch" checked={props.value} {onchange} />
            <span>{ &props.label }</span>
        </label>
    }
}

#[component]
pub fn TextField(props: &FieldProps<AttrValue>) -> Html {
    let oninput = props.on_change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value().into()
    });
    html! {
        <label class="field wide">
            <span>{ &props.label }</span>
            <input type="text" spellcheck="false" autocapitalize="off" value={&props.value} placeholder={&props.placeholder} {oninput} />
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct NumberProps {
    pub label: AttrValue,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    #[prop_or(1.0)]
    pub step: f64,
    pub on_change: Callback<f64>,
}

/// Tells only of numbers in range and on a step.
#[component]
pub fn NumberField(props: &NumberProps) -> Html {
    let (on_change, min, max, step) = (props.on_change.clone(), props.min, props.max, props.step);
    let redraw = use_force_update();
    let onchange = move |event: Event| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        if typed.is_finite() {
            on_change.emit(((typed / step).round() * step).clamp(min, max));
        }
        // Puts back the value in force, should the typed one have been mended to it.
        redraw.force_update();
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <input type="number" value={props.value.to_string()} min={min.to_string()} max={max.to_string()} step={step.to_string()} {onchange} />
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct FileProps {
    pub label: AttrValue,
    /// The file's text, or a sentence that says why there is none.
    pub on_file: Callback<Result<String, String>>,
}

#[component]
pub fn FileButton(props: &FileProps) -> Html {
    let (words, on_file) = (use_words(), props.on_file.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(file, &words, &on_file);
        }
        input.set_value("");
    };
    html! {
        <label class="button quiet">
            { icon(Icon::Open) }{ &props.label }
            <input type="file" class="unseen" {onchange} />
        </label>
    }
}

pub(super) fn open_file(file: File, words: &Words, done: &Callback<Result<String, String>>) {
    if file.size() > (MAX_MEGABYTES << 20) as f64 {
        return done.emit(Err(say!(
            words,
            "file-too-large",
            name = file.name(),
            megabytes = MAX_MEGABYTES
        )));
    }
    let unreadable = say!(words, "file-unreadable", name = file.name());
    read_file(
        file,
        done.reform(move |text: Option<String>| text.ok_or_else(|| unreadable.clone())),
    );
}

/// Copies to the clipboard where the browser allows it; false where it does not.
pub fn copy(text: &str) -> bool {
    let clipboard = gloo_utils::window().navigator().clipboard();
    let allowed = !clipboard.is_undefined();
    if allowed {
        let _ = clipboard.write_text(text);
    }
    allowed
}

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
        let _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let dialog = node.clone();
    let close =
        move |_| dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
    html! {
        <dialog ref={node} aria-label={&props.title} onclose={props.on_close.reform(drop)}>
            <header>
                <h2>{ &props.title }</h2>
                <button type="button" class="quiet" aria-label={words.say("close")} onclick={close}>{ icon(Icon::Cross) }</button>
            </header>
            { props.children.clone() }
        </dialog>
    }
}
