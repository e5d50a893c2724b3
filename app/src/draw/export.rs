//! The menu that saves a drawing for a slide.

use crate::frame::{Icon, Menu, use_words};
use crate::glue;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ExportProps {
    /// Names the file.
    pub label: AttrValue,
    /// An `<svg>` with a `viewBox`.
    pub drawing: NodeRef,
}

#[component]
pub fn Export(ExportProps { label, drawing }: &ExportProps) -> Html {
    let words = use_words();
    let format = |format: &'static str| {
        let (drawing, name) = (drawing.clone(), format!("{label}.{}", format.to_ascii_lowercase()));
        let onclick = move |_| {
            if let Some(drawing) = drawing.cast::<Element>() {
                glue::export_drawing(&drawing, &name);
            }
        };
        html! { <button type="button" {onclick}>{ format }</button> }
    };
    html! { <Menu label={words.say("draw-export")} icon={Icon::Download}>{ format("SVG") }{ format("PNG") }</Menu> }
}
