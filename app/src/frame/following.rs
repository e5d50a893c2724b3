//! The body of a pane, which scrolls to keep the current item in view.

use crate::draw::use_room;
use web_sys::Element;
use yew::prelude::*;

/// Drawings follow their own focus.
const CURRENT: &str = ".current:not(svg *)";
/// What is shown around the item, in pixels, if there is room.
const CONTEXT: f64 = 32.0;

#[derive(Properties, PartialEq)]
pub struct BodyProps {
    pub children: Html,
}

#[component]
pub fn PaneBody(props: &BodyProps) -> Html {
    let (node, followed) = (use_node_ref(), use_mut_ref(|| None));
    let (body, room) = (node.clone(), use_room(&node));
    use_effect(move || {
        let Some(body) = body.cast::<Element>() else { return };
        let item = body.query_selector(CURRENT).ok().flatten();
        // Only a change moves it, so the user's own scrolling is not undone.
        let now = item.clone().map(|item| (item.text_content(), item, room));
        if let Some(item) = item.filter(|_| followed.replace(now.clone()) != now) {
            reveal(&body, &item);
        }
    });
    html! { <div class="pane-body" ref={node} tabindex="0">{ props.children.clone() }</div> }
}

/// Scrolls a pane no further than it takes to show an item. Unlike the browser's own way, this
/// leaves the page around the pane where it is.
pub fn reveal(pane: &Element, item: &Element) {
    let (frame, item) = (pane.get_bounding_client_rect(), item.get_bounding_client_rect());
    let context = CONTEXT.min((frame.height() - item.height()) / 2.0).max(0.0);
    let (above, below) =
        (item.top() - context - frame.top(), item.bottom() + context - frame.bottom());
    pane.scroll_by_with_x_and_y(0.0, below.max(0.0).min(above));
}
