//! The whole BDD of a set of boards. It is fitted to its pane, and gains detail as one zooms.
//!
//! The browser scrolls an empty box as large as the diagram, and the drawing, which stays put, shows
//! what has come into view. So the names of the levels are always on show, and a frame paints no
//! more than can be seen.

mod labels;
mod paint;
mod plot;

use super::picture::Picture;
use crate::draw::{Export, Point, ZOOM_STEP, drag_to_scroll, use_pinch, use_room};
use crate::frame::{Icon, icon_button, use_words};
use labels::Labels;
use paint::Painter;
use plot::Plot;
use std::rc::Rc;
use stepcheck_board::State;
use stepcheck_protocol::games::Diagram;
use web_sys::Element;
use yew::prelude::*;

/// A state whose path is drawn.
#[derive(Clone, PartialEq)]
pub struct Followed {
    pub state: State,
    /// Its bit for each level.
    pub bits: Vec<bool>,
    pub inside: bool,
}

#[derive(Properties, PartialEq)]
pub struct DiagramProps {
    pub diagram: Rc<Diagram>,
    /// Of the set, such as `Z₂`.
    pub name: AttrValue,
    /// The position, which has the stones that never change.
    pub board: Picture,
    pub followed: Followed,
    pub lit: Option<stepcheck_board::Point>,
    /// The point whose levels are under the pointer.
    pub on_point: Callback<Option<stepcheck_board::Point>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Lens {
    zoom: f64,
    scroll: Point,
}

#[component]
pub fn GameDiagram(props: &DiagramProps) -> Html {
    let (words, diagram, go) = (use_words(), &props.diagram, props.board.style.go);
    let (outer, viewport, drawing) = (use_node_ref(), use_node_ref(), use_node_ref());
    let (room, unit) = use_room(&outer);
    let lens = use_state_eq(|| Lens { zoom: 1.0, scroll: Point::default() });
    let pointed = use_state_eq(|| None::<u64>);
    let plot = Rc::new(Plot::new(diagram, room, unit, lens.zoom));
    let (zoom, scroll) = (lens.zoom.min(plot.deepest), lens.scroll);

    use_effect_with((viewport.clone(), lens.zoom), move |(viewport, _)| {
        viewport
            .cast::<Element>()
            .inspect(|viewport| viewport.scroll_to_with_x_and_y(scroll.x, scroll.y));
    });
    let onscroll = {
        let lens = lens.clone();
        move |event: Event| {
            let viewport: Element = event.target_unchecked_into();
            lens.set(Lens {
                scroll: Point { x: viewport.scroll_left().into(), y: viewport.scroll_top().into() },
                ..*lens
            });
        }
    };
    // Multiplies the zoom, and keeps what is at a place in the pane there.
    let magnify = {
        let (lens, plot, diagram) = (lens.setter(), plot.clone(), diagram.clone());
        Callback::from(move |(factor, at): (f64, Point)| {
            let zoom = (zoom * factor).clamp(1.0, plot.deepest);
            let zoomed = Plot::new(&diagram, room, unit, zoom);
            let across = (scroll.x + at.x - plot.x(0.0)) / (plot.x(1.0) - plot.x(0.0));
            let down = (scroll.y + at.y) / plot.size.height;
            let x = (zoomed.x(across as f32) - at.x).min(zoomed.size.width - room.width).max(0.0);
            let y =
                (zoomed.size.height * down - at.y).min(zoomed.size.height - room.height).max(0.0);
            lens.set(Lens { zoom, scroll: Point { x, y } });
        })
    };
    let in_pane = {
        let outer = outer.clone();
        Callback::from(move |event: MouseEvent| {
            let corner = outer.cast::<Element>().map(|outer| outer.get_bounding_client_rect());
            let (left, top) = corner.map_or((0.0, 0.0), |corner| (corner.left(), corner.top()));
            Point { x: f64::from(event.client_x()) - left, y: f64::from(event.client_y()) - top }
        })
    };
    let magnify_at = {
        let in_pane = in_pane.clone();
        magnify.reform(move |(factor, event)| (factor, in_pane.emit(event)))
    };
    use_pinch(&viewport, magnify_at.clone());
    let point_at = {
        let (plot, diagram, pointed, on_point) =
            (plot.clone(), diagram.clone(), pointed.setter(), props.on_point.clone());
        let viewport = viewport.clone();
        Callback::from(move |event: PointerEvent| {
            drag_to_scroll(&viewport, &event);
            let at = in_pane.emit(event.into());
            let (on_gutter, at) =
                (at.x < plot.gutter, Point { x: at.x + scroll.x, y: at.y + scroll.y });
            let node = plot.node_at(&diagram, at).filter(|_| !on_gutter);
            pointed.set(node.map(|index| diagram.nodes[index as usize].key));
            let level = plot.level_at(at.y).filter(|_| on_gutter || node.is_some());
            on_point.emit(level.and_then(|level| diagram.levels[level].test.point()));
        })
    };
    let onmouseleave = {
        let pointed = pointed.setter();
        props.on_point.reform(move |_| {
            pointed.set(None);
            None
        })
    };

    let body =
        use_memo((diagram.clone(), plot.clone(), scroll, room, go), |(diagram, plot, ..)| {
            let reach = 16.0 * unit;
            let near = Point { x: scroll.x + plot.gutter - reach, y: scroll.y - reach };
            let far = Point { x: scroll.x + room.width + reach, y: scroll.y + room.height + reach };
            Painter { diagram, plot, go }.body([near, far])
        });
    let (painter, labels) =
        (Painter { diagram, plot: &plot, go }, Labels { props, plot: &plot, words: &words });
    let trail = diagram.trail(&props.followed.state, &props.followed.bits);
    let pointed = (0..).zip(&diagram.nodes).find(|(_, node)| Some(node.key) == *pointed);
    let way = pointed.map(|(index, _)| diagram.trail_to(index));
    let [stripes, gutter] = labels.gutter(room.width);
    let (down, both) =
        (format!("translate(0 {})", -scroll.y), format!("translate({} {})", -scroll.x, -scroll.y));
    let middle = Point { x: (room.width + plot.gutter) / 2.0, y: room.height / 2.0 };
    let zoom_button = |sign, id: &str, factor: f64| {
        icon_button(sign, words.say(id), magnify.reform(move |_| (factor, middle)))
    };
    let label = stepcheck_words::say!(words, "games-bdd-of", set = props.name.as_str());
    let key = |class: &'static str, id: &str| html! { <li {class}>{ words.say(id) }</li> };
    let (width, height) = (room.width.floor(), room.height.floor());
    html! {
        <div class={classes!("diagram", pointed.map(|_| "pointing"))} data-nodes={diagram.nodes.len().to_string()} data-leaf={u8::from(props.followed.inside).to_string()}>
            <div class="canvas" ref={outer}>
                <div class={classes!("viewport", (zoom == 1.0 && plot.size.height < room.height + 1.0).then_some("fitted"))} ref={viewport} tabindex="0" role="group" aria-label={label.clone()}
                    {onscroll} onpointermove={&point_at} onpointerdown={point_at} {onmouseleave} ondblclick={magnify_at.reform(|event| (ZOOM_STEP.powi(4), event))}>
                    <div style={format!("width: {:.0}px; height: {:.0}px", plot.size.width.floor(), plot.size.height.max(height).floor())}>
                        <svg ref={drawing.clone()} class="drawing" viewBox={format!("0 0 {width} {height}")} width={width.to_string()} height={height.to_string()}>
                            <g transform={down.clone()}>{ stripes }</g>
                            <g transform={both.clone()}>
                                <g class="body">{ (*body).clone() }</g>
                                if let Some(((index, _), way)) = pointed.zip(way.as_ref()) {
                                    <g>{ painter.below(index) }{ painter.trail(way, "pointed") }</g>
                                } else if diagram.is_whole() {
                                    { painter.trail(&trail, "followed") }
                                }
                            </g>
                            <g transform={down} font-size={format!("{:.1}", 13.0 * unit)}>{ gutter }</g>
                            <g transform={both}>{ labels.ends(way.as_ref().unwrap_or(&trail).header, props.followed.inside) }</g>
                        </svg>
                    </div>
                </div>
                <div class="canvas-tools">
                    { zoom_button(Icon::Minus, "draw-zoom-out", ZOOM_STEP.powi(-3)) }
                    { zoom_button(Icon::Plus, "draw-zoom-in", ZOOM_STEP.powi(3)) }
                    { zoom_button(Icon::Fit, "draw-fit", 0.0) }
                    <Export {label} {drawing} />
                </div>
                if let Some((index, node)) = pointed { { labels.card(index, plot.x(node.x) - scroll.x > middle.x) } }
            </div>
            <ul class="diagram-key">
                { key("new", "games-key-new") }{ key("shared", "games-key-shared") }
                if diagram.is_whole() {
                    { key("yes", "games-key-yes") }{ key("no", "games-key-no") }
                    { key("followed", if props.followed.state == props.board.state { "games-this-position" } else { "games-key-chosen" }) }
                    <li class="hint">{ words.say("games-key-missing") }</li>
                } else {
                    <li>{ words.say("games-key-bars") }</li>
                }
            </ul>
        </div>
    }
}
