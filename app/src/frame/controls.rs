//! Form controls.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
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

/// A field for several lines, which grows with them.
#[component]
pub fn TextArea(props: &FieldProps<AttrValue>) -> Html {
    let oninput = props.on_change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    let rows = props.value.split('\n').count().clamp(2, 10).to_string();
    html! {
        <label class="field wide">
            <span>{ &props.label }</span>
            <textarea spellcheck="false" autocapitalize="off" {rows} value={&props.value} placeholder={&props.placeholder} {oninput} />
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
    let (node, entries) = (use_node_ref(), use_state(|| 0));
    // Yew would put a `value` back on every redraw, in the middle of typing. This does so only
    // when the value changes, or after an entry, which may have been mended to the old value.
    use_effect_with((node.clone(), props.value, *entries), |(node, value, _)| {
        node.cast::<HtmlInputElement>().inspect(|input| input.set_value_as_number(*value));
    });
    let onchange = move |event: Event| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        if typed.is_finite() {
            on_change.emit(((typed / step).round() * step).clamp(min, max));
        }
        entries.set(*entries + 1);
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <input ref={node} type="number" min={min.to_string()} max={max.to_string()} step={step.to_string()} {onchange} />
        </label>
    }
}

/// A form's button, which Enter also presses. It acts on the click, since a sandboxed frame may
/// forbid the submit event.
pub fn submit_button(label: String, on_submit: &Callback<()>) -> Html {
    let onclick = on_submit.reform(|event: MouseEvent| event.prevent_default());
    html! { <button type="submit" class="primary" {onclick}>{ label }</button> }
}
