//! A large board with coordinates, which mouse, touch and keyboard can play on.

use super::picture::{CELL, Picture};
use crate::draw::{Canvas, Size, use_room};
use crate::frame::use_words;
use stepcheck_board::{Bits, Point};
use stepcheck_words::say;
use yew::prelude::*;

/// The longer side of the board, and the margin for its coordinates, in drawing units.
const SIDE: f64 = 232.0;
const MARGIN: f64 = 18.0;
/// A board of more lines than this may be larger, in proportion.
const LINES: f64 = 6.0;
/// The least side of a square, which its coordinate needs.
const SMALLEST_CELL: f64 = 15.0;
/// What the canvas keeps for its tools.
const TOOLS: f64 = 30.0;
/// A label on a point is drawn no smaller than on a board of this scale.
const LABEL_SCALE: f64 = 1.25;
/// Below this scale a word on a point is cut to its first letter.
const WORD_SCALE: f64 = 0.95;

#[derive(Properties, PartialEq)]
pub struct BoardProps {
    pub picture: Picture,
    #[prop_or_default]
    pub on_point: Option<Callback<Point>>,
    #[prop_or_default]
    pub on_hover: Callback<Option<Point>>,
    /// Drawn over the stones, in the picture's units.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Board(BoardProps { picture, on_point, on_hover, children }: &BoardProps) -> Html {
    let (words, cursor, grid) = (use_words(), use_state_eq(|| 0), &picture.style.grid);
    let (inner, window, shown) = (picture.size(), &picture.style.window, picture.style.shown());
    let at = Some(*cursor).filter(|&at| shown.has(at)).or(shown.first()).unwrap_or(0);
    // Where room is short the board shrinks, and its type does not.
    let node = use_node_ref();
    let (room, unit) = use_room(&node);
    let side = SIDE * (inner.width.max(inner.height) / (LINES * CELL)).max(1.0);
    let across = (room.width / unit - 2.0 * MARGIN).min(side) / inner.width;
    let down = (room.height / unit - 1.5 * MARGIN - TOOLS).min(side) / inner.height;
    let scale = across.min(down).clamp(SMALLEST_CELL / CELL, 2.0);
    let size = Size {
        width: inner.width * scale + 2.0 * MARGIN,
        height: inner.height * scale + 1.5 * MARGIN,
    };
    // On a small square, a word would cover its neighbours.
    let mut picture = picture.clone();
    for (_, text, _) in picture.labels.iter_mut().filter(|_| scale < WORD_SCALE) {
        if text.chars().all(char::is_alphabetic) {
            *text = text.chars().take(1).flat_map(char::to_uppercase).collect();
        }
    }
    let onkeydown = on_point.clone().map(|on_point| {
        let (cursor, grid, on_hover) = (cursor.setter(), grid.clone(), on_hover.clone());
        Callback::from(move |event: KeyboardEvent| {
            let (x, y) = grid.place(at);
            let (x, y) = match event.key().as_str() {
                "ArrowLeft" => (x.saturating_sub(1), y),
                "ArrowRight" => ((x + 1).min(grid.width - 1), y),
                "ArrowUp" => (x, y.saturating_sub(1)),
                "ArrowDown" => (x, (y + 1).min(grid.height - 1)),
                "Enter" | " " => {
                    on_point.emit(at);
                    (x, y)
                }
                _ => return,
            };
            event.prevent_default();
            let next = Some(grid.point(x, y)).filter(|&next| shown.has(next)).unwrap_or(at);
            cursor.set(next);
            on_hover.emit(Some(next));
        })
    });
    let square = |point: Point| {
        html! {
            <rect class={classes!("square", (point == at).then_some("cursor"))} data-point={grid.name(point)} transform={picture.at(point)} x="-19" y="-19" width="38" height="38" rx="5"
                onclick={on_point.as_ref().map(|on_point| on_point.reform(move |_| point))}
                onmouseenter={on_hover.reform(move |_| Some(point))} onmouseleave={on_hover.reform(|_| None)} />
        }
    };
    let middle = |index: u8| CELL * scale * (f64::from(index) + 0.5);
    let spoken =
        say!(words, "games-board-keys", point = grid.name(at), rows = picture.state.rows(grid));
    html! {
        <div class="board-room" ref={node} style={format!("--label-scale: {}", (LABEL_SCALE / scale).max(1.0))}>
            <Canvas label={words.say("games-board")} {size} tools_apart=true>
                <g class="coordinates">
                    for x in window.columns.clone() { <text x={(MARGIN + middle(x - window.columns.start)).to_string()} y={(size.height - 5.0).to_string()}>{ grid.column_name(x) }</text> }
                    for y in window.rows.clone() { <text x="9" y={(MARGIN / 2.0 + middle(y - window.rows.start) + 4.0).to_string()}>{ grid.height - y }</text> }
                </g>
                // A click leaves the focus where it is, so that the arrow keys go on stepping.
                <g class={on_point.as_ref().map(|_| "playable")} transform={format!("translate({MARGIN} {}) scale({scale:.4})", MARGIN / 2.0)}
                    tabindex={on_point.as_ref().map(|_| "0")} role={if on_point.is_some() { "application" } else { "img" }} aria-label={spoken}
                    {onkeydown} onmousedown={|event: MouseEvent| event.prevent_default()}>
                    { picture.paint() }{ children.clone() }<g>{ for shown.points().map(square) }</g>
                </g>
            </Canvas>
        </div>
    }
}
