//! A few numbers side by side, as labelled bars.

use yew::prelude::*;

pub struct Bar {
    pub label: String,
    pub value: f64,
    /// The value, as it is written in the bar.
    pub text: String,
}

pub fn bars(bars: &[Bar]) -> Html {
    let longest = bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
    html! {
        <dl class="bars padded">
            for Bar { label, value, text } in bars {
                <dt>{ label }</dt><dd style={format!("--share: {}", value / longest)}>{ text }</dd>
            }
        </dl>
    }
}
