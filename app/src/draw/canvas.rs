//! An SVG drawing with pan, zoom and export. Panning is the browser's own scrolling, so that
//! wheel, touch and keyboard all work.

use super::geometry::FONT_SIZE;
use super::{Export, Rect, Size, ZOOM_STEP, drag_to_scroll, use_pinch};
use crate::frame::{Icon, icon_button, use_words};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// In pixels, at the normal type size: `--text-xs`.
const SMALLEST_TYPE: f64 = 12.0;
/// A drawing is fitted to its pane between these scales; below the first it scrolls instead.
const LEGIBLE: f64 = SMALLEST_TYPE / FONT_SIZE;
const LARGEST: f64 = 1.45;

#[derive(Properties, PartialEq)]
pub struct CanvasProps {
    /// What it shows, for screen readers and as the name of an export.
    pub label: AttrValue,
    pub size: Size,
    /// The part to keep in view.
    #[prop_or_default]
    pub focus: Option<Rect>,
    /// The scale to start at, for a drawing that is laid out to fit its pane's width.
    #[prop_or_default]
    pub scale: Option<f64>,
    /// The most that it is enlarged to fill its pane.
    #[prop_or(LARGEST)]
    pub largest: f64,
    /// It has no text to keep legible, so all of it is shown however small that makes it.
    #[prop_or_default]
    pub whole: bool,
    /// The tools get a strip of their own, where every part of the drawing must take clicks.
    #[prop_or_default]
    pub tools_apart: bool,
    pub children: Html,
}

/// The size of an element, and its type size as a multiple of the smallest at a desk.
#[hook]
pub fn use_room(node: &NodeRef) -> (Size, f64) {
    let room = use_state_eq(|| (Size::default(), 1.0));
    let setter = room.setter();
    use_effect_with(node.clone(), |node| {
        let element: Element = node.cast().expect("the element is mounted");
        let measured = element.clone();
        let measure = move || {
            let rect = measured.get_bounding_client_rect();
            let style = gloo_utils::window().get_computed_style(&measured).ok().flatten();
            let font = style.and_then(|style| {
                style.get_property_value("font-size").ok()?.strip_suffix("px")?.parse().ok()
            });
            setter.set((
                Size { width: rect.width(), height: rect.height() },
                font.unwrap_or(SMALLEST_TYPE) / SMALLEST_TYPE,
            ));
        };
        measure();
        let measure = Closure::<dyn Fn()>::new(measure);
        let observer =
            ResizeObserver::new(measure.as_ref().unchecked_ref()).expect("a function is given");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *room
}

#[component]
pub fn Canvas(props: &CanvasProps) -> Html {
    let words = use_words();
    let (viewport, drawing) = (use_node_ref(), use_node_ref());
    let ((room, type_scale), zoom) = (use_room(&viewport), use_state_eq(|| None::<f64>));
    let Size { width, height } = props.size;
    let whole = ((room.width - 2.0) / width.max(1.0))
        .min((room.height - 2.0) / height.max(1.0))
        .clamp(0.02, props.largest * type_scale);
    let least = if props.whole { 0.0 } else { LEGIBLE * type_scale };
    let usual = props.scale.map_or(whole.max(least), |scale| scale * type_scale);
    let scale = zoom.unwrap_or(usual);

    use_effect_with((viewport.clone(), props.focus, scale, room), |(viewport, focus, scale, _)| {
        if let (Some(viewport), Some(focus)) = (viewport.cast::<Element>(), focus) {
            let follow = |scrolled: i32, shown: i32, centre: f64, length: f64| {
                let (scrolled, shown) = (f64::from(scrolled), f64::from(shown));
                let (middle, reach) = (centre * scale, length * scale / 2.0 + 12.0);
                let in_view = middle - reach >= scrolled && middle + reach <= scrolled + shown;
                if in_view { scrolled } else { middle - shown / 2.0 }
            };
            viewport.scroll_to_with_x_and_y(
                follow(
                    viewport.scroll_left(),
                    viewport.client_width(),
                    focus.centre.x,
                    focus.size.width,
                ),
                follow(
                    viewport.scroll_top(),
                    viewport.client_height(),
                    focus.centre.y,
                    focus.size.height,
                ),
            );
        }
    });
    let set_zoom = {
        let zoom = zoom.setter();
        Callback::from(move |scale: f64| zoom.set(Some(scale.clamp(0.02, 5.0))))
    };
    let dragged = viewport.clone();
    let onpointermove = move |event| drag_to_scroll(&dragged, &event);
    use_pinch(&viewport, set_zoom.reform(move |(factor, _)| scale * factor));
    // Fit goes between seeing it all and reading it.
    let (fit, fitted) = (zoom.setter(), (scale > whole).then_some(whole));
    html! {
        <div class={classes!("canvas", props.tools_apart.then_some("tools-apart"))}>
            <div class="viewport" ref={viewport} tabindex="0" role="group" aria-label={&props.label} {onpointermove}>
                <svg ref={drawing.clone()} class="drawing" viewBox={format!("0 0 {width:.1} {height:.1}")}
                    width={format!("{:.1}", width * scale)} height={format!("{:.1}", height * scale)}>
                    { props.children.clone() }
                </svg>
            </div>
            <div class="canvas-tools">
                { icon_button(Icon::Minus, words.say("draw-zoom-out"), set_zoom.reform(move |_| scale / ZOOM_STEP)) }
                { icon_button(Icon::Plus, words.say("draw-zoom-in"), set_zoom.reform(move |_| scale * ZOOM_STEP)) }
                { icon_button(Icon::Fit, words.say("draw-fit"), (move |_| fit.set(fitted)).into()) }
                <Export label={&props.label} {drawing} />
            </div>
        </div>
    }
}
