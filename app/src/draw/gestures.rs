//! Dragging and pinching a drawing that the browser scrolls.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

pub const ZOOM_STEP: f64 = 1.25;

/// A finger scrolls by itself; a mouse needs this.
pub fn drag_to_scroll(viewport: &NodeRef, event: &PointerEvent) {
    let dragging = event.buttons() == 1 && event.pointer_type() == "mouse";
    if let Some(viewport) = viewport.cast::<Element>().filter(|_| dragging) {
        viewport
            .scroll_by_with_x_and_y(-f64::from(event.movement_x()), -f64::from(event.movement_y()));
    }
}

/// Tells by what factor a pinch, or the wheel with Ctrl, asks to zoom, and where.
#[hook]
pub fn use_pinch(viewport: &NodeRef, on_pinch: Callback<(f64, MouseEvent)>) {
    // Yew's own wheel listener is passive, and could not keep a pinch from zooming the page.
    use_effect_with((viewport.clone(), on_pinch), |(viewport, on_pinch)| {
        let (on_pinch, options) =
            (on_pinch.clone(), EventListenerOptions::enable_prevent_default());
        let listener = viewport.get().map(|viewport| {
            EventListener::new_with_options(&viewport, "wheel", options, move |event| {
                if let Some(wheel) = event.dyn_ref::<WheelEvent>().filter(|wheel| wheel.ctrl_key())
                {
                    event.prevent_default();
                    let factor = ZOOM_STEP.powf((-wheel.delta_y() / 40.0).clamp(-1.0, 1.0));
                    on_pinch.emit((factor, wheel.clone().into()));
                }
            })
        });
        move || drop(listener)
    });
}
