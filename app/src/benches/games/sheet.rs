//! Boards with their captions as one drawing, which is never on show but can be exported.

use super::picture::Picture;
use crate::draw::{Export, text_width};
use yew::prelude::*;

const BOARD: f64 = 120.0;
const GAP: f64 = 16.0;
const LINE: f64 = 17.0;
const COLUMNS: usize = 4;

#[derive(Properties, PartialEq)]
pub struct SheetProps {
    pub label: AttrValue,
    /// Each board, with the lines under it.
    pub cards: Vec<(Picture, Vec<String>)>,
}

/// The export menu for a pane of boards.
#[component]
pub fn Sheet(SheetProps { label, cards }: &SheetProps) -> Html {
    let drawing = use_node_ref();
    let Some((first, captions)) = cards.first() else { return Html::default() };
    let (board, _) = first.fitted(BOARD);
    let widths = cards.iter().flat_map(|(_, lines)| lines).map(|line| text_width(line));
    let across = widths.fold(board.width, f64::max) + GAP;
    let down = board.height + LINE * captions.len() as f64 + GAP;
    let card = |(index, (picture, lines)): (usize, &(Picture, Vec<String>))| {
        let x = (index % COLUMNS) as f64 * across + (across - board.width) / 2.0;
        let y = (index / COLUMNS) as f64 * down + GAP / 2.0;
        html! {
            <g transform={format!("translate({x} {y})")}>
                { picture.fitted(BOARD).1 }
                for (row, line) in (1..).zip(lines) {
                    <text x={(board.width / 2.0).to_string()} y={(board.height + LINE * f64::from(row)).to_string()} text-anchor="middle">{ line }</text>
                }
            </g>
        }
    };
    let (columns, rows) = (cards.len().min(COLUMNS), cards.len().div_ceil(COLUMNS));
    html! {
        <div class="sheet">
            <Export {label} drawing={drawing.clone()} />
            <svg ref={drawing} class="drawing" viewBox={format!("0 0 {} {}", across * columns as f64, down * rows as f64)}>
                { for cards.iter().enumerate().map(card) }
            </svg>
        </div>
    }
}
