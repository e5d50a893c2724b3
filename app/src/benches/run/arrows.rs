//! Draws an arrow from each pointer to its target, once the browser has laid the cells out.

use gloo_events::EventListener;
use std::rc::Rc;
use stepcheck_protocol::run::{Address, Content, Moment};
use web_sys::Element;
use yew::prelude::*;

/// An address as the `data-at` of a cell.
pub fn place(address: Address) -> String {
    format!("{}:{}", address.object, address.offset)
}

#[derive(Properties, PartialEq)]
pub struct ArrowsProps {
    pub moment: Rc<Moment>,
    pub children: Html,
}

#[component]
pub fn Arrows(props: &ArrowsProps) -> Html {
    let (node, curves) = (use_node_ref(), use_state_eq(Vec::new));
    let (frame, moment, setter) = (node.clone(), props.moment.clone(), curves.setter());
    use_effect(move || {
        let redraw = move || {
            setter.set(frame.cast().map(|frame| measure(&frame, &moment)).unwrap_or_default())
        };
        redraw();
        // A click may open this pane's tab, so it is measured again when that has happened.
        let listeners = ["resize", "click"].map(|event| {
            let redraw = redraw.clone();
            EventListener::new(&gloo_utils::window(), event, move |_| {
                gloo_timers::callback::Timeout::new(0, redraw.clone()).forget();
            })
        });
        move || drop(listeners)
    });
    let frame = node.clone();
    use_effect_with(props.moment.step, move |_| {
        frame.cast().inspect(reveal_change).map_or((), drop)
    });
    html! {
        <div class="run-memory" ref={node}>
            { props.children.clone() }
            <svg class="run-arrows" aria-hidden="true">
                { for curves.iter().map(|Arrow { line, head, is_changed }| html! {
                    <g class={classes!(is_changed.then_some("changed"))}><path d={line.clone()} /><path class="head" d={head.clone()} /></g>
                }) }
            </svg>
        </div>
    }
}

/// Scrolls the pane, and not the page, to the cell that changed or else to the running call.
fn reveal_change(frame: &Element) {
    const MARGIN: f64 = 40.0;
    let found = [".run-cell.changed", ".running"]
        .into_iter()
        .find_map(|selector| frame.query_selector(selector).ok()?);
    let (Some(target), Some(pane)) = (found, frame.parent_element()) else { return };
    let (wanted, seen) = (target.get_bounding_client_rect(), pane.get_bounding_client_rect());
    let shift =
        (wanted.bottom() + MARGIN - seen.bottom()).max(0.0).min(wanted.top() - MARGIN - seen.top());
    pane.set_scroll_top(pane.scroll_top() + shift as i32);
}

#[derive(Clone, Copy)]
struct Rectangle {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

#[derive(PartialEq)]
struct Arrow {
    line: String,
    head: String,
    is_changed: bool,
}

fn measure(frame: &Element, moment: &Moment) -> Vec<Arrow> {
    let origin = frame.get_bounding_client_rect();
    let rectangle = |element: &Element| {
        let seen = element.get_bounding_client_rect();
        let (left, top) = (seen.left() - origin.left(), seen.top() - origin.top());
        Rectangle { left, top, right: left + seen.width(), bottom: top + seen.height() }
    };
    let pointers = frame.get_elements_by_class_name("pointer");
    let targets = moment.cells().into_iter().filter_map(|cell| match cell.content {
        Content::Pointer(address, _) => Some((address, cell.is_changed)),
        _ => None,
    });
    let arrows = (0..).zip(targets).filter_map(|(index, (address, is_changed))| {
        let target = frame.query_selector(&format!("[data-at='{}']", place(address))).ok()??;
        let (line, head) = curve(rectangle(&pointers.item(index)?), rectangle(&target));
        Some(Arrow { line, head, is_changed })
    });
    arrows.collect()
}

/// A line and its arrowhead: straight across to a neighbour, else round the labels.
fn curve(from: Rectangle, to: Rectangle) -> (String, String) {
    const HEAD: f64 = 7.0;
    let (from_x, from_y) = ((from.left + from.right) / 2.0, (from.top + from.bottom) / 2.0);
    let (to_x, to_y) = (to.left + 12.0, (to.top + to.bottom) / 2.0);
    let is_level = (from_y - to_y).abs() < 8.0;
    // Each end is a point, with the direction in which the line leaves that box.
    let (start, end) = match () {
        () if is_level && (0.0..80.0).contains(&(to.left - from.right)) => {
            ([from.right, from_y, 1.0, 0.0], [to.left, to_y, -1.0, 0.0])
        }
        () if is_level => ([from_x, from.bottom, 0.0, 1.0], [to_x, to.bottom, 0.0, 1.0]),
        () if to_y > from_y && to.left < from_x + 24.0 => {
            ([from_x, from.bottom, 0.0, 1.0], [to.right - 9.0, to.top, 0.0, -1.0])
        }
        () if to_y > from_y => ([from_x, from.bottom, 0.0, 1.0], [to.left, to_y - 6.0, -1.0, 0.0]),
        () => ([from.left, from_y, -1.0, 0.0], [to_x, to.bottom, 0.0, 1.0]),
    };
    let bend = ((end[0] - start[0]).hypot(end[1] - start[1]) / 3.0).min(36.0);
    let along = |[x, y, dx, dy]: [f64; 4], out: f64, aside: f64| {
        format!("{:.1} {:.1}", x + dx * out + dy * aside, y + dy * out + dx * aside)
    };
    let line = format!(
        "M{}C{} {} {}",
        along(start, 0.0, 0.0),
        along(start, bend, 0.0),
        along(end, bend + HEAD, 0.0),
        along(end, HEAD, 0.0)
    );
    (
        line,
        format!("M{}L{}L{}Z", along(end, 0.0, 0.0), along(end, HEAD, 4.0), along(end, HEAD, -4.0)),
    )
}
