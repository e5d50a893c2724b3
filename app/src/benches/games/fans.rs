//! Boards, each with an arrow to the board that each of its moves leads to.

use super::picture::Picture;
use crate::draw::{Canvas, Point, Rect, Size, text_width};
use yew::prelude::*;

/// The longer side of a board.
const BOARD: f64 = 62.0;
const GAP: f64 = 12.0;
/// The height of a line of text.
const LINE: f64 = 19.0;
/// From the line that the arrows branch off, down to a board.
const ARROW: f64 = 20.0;
/// More moves than this go on in another row.
const COLUMNS: usize = 5;

#[derive(Clone, PartialEq)]
pub struct Card {
    pub picture: Picture,
    /// The move that leads to it.
    pub arrow: String,
    /// Whether it is in the set, once that is known, and the set's name.
    pub member: Option<(bool, String)>,
    pub current: bool,
}

#[derive(Clone, PartialEq)]
pub struct Fan {
    pub heading: String,
    pub source: Card,
    pub moves: Vec<Card>,
}

#[derive(Properties, PartialEq)]
pub struct FansProps {
    pub label: AttrValue,
    pub fans: Vec<Fan>,
}

#[component]
pub fn Fans(FansProps { label, fans }: &FansProps) -> Html {
    let board = fans.first().map(|fan| fan.source.picture.fitted(BOARD).0).unwrap_or_default();
    let (across, down) = (BOARD + GAP, ARROW + board.height + LINE + 6.0);
    let (mut size, mut focus, mut parts) = (Size::default(), None, Vec::new());
    for Fan { heading, source, moves } in fans {
        parts.push(html! { <text class="heading" x={GAP.to_string()} y={(size.height + LINE).to_string()}>{ heading }</text> });
        let (top, trunk) = (size.height + LINE + GAP, GAP + across);
        let start = Point { x: GAP + BOARD / 2.0, y: top + ARROW + board.height / 2.0 };
        let place = |index: usize| Point {
            x: trunk + GAP + BOARD / 2.0 + across * (index % COLUMNS) as f64,
            y: start.y + down * (index / COLUMNS) as f64,
        };
        for (index, card) in moves.iter().enumerate() {
            let (Point { x, y }, tone) =
                (place(index), card.member.as_ref().map(|member| tone(member.0)));
            let (branch, tip) = (y - board.height / 2.0 - ARROW, y - board.height / 2.0 - 3.0);
            parts.push(html! {
                <>
                    <g class="edge"><path class="line" d={format!("M{} {}H{trunk}V{branch}H{x}", start.x + board.width / 2.0, start.y)} /></g>
                    <g class={classes!("edge", tone)}>
                        <path class="line" d={format!("M{x} {branch}V{}", tip - 5.0)} /><path class="head" d={format!("M{x} {tip}l-3.8-8h7.6z")} />
                        <text x={(x + 5.0).to_string()} y={(branch + 13.0).to_string()}>{ &card.arrow }</text>
                    </g>
                </>
            });
        }
        let cards = moves.iter().enumerate().map(|(index, card)| (card, place(index)));
        for (card, centre) in cards.chain([(source, start)]) {
            parts.push(card.paint(centre));
            let room = Size { width: across, height: board.height + 2.0 * LINE };
            focus = focus.or(card.current.then_some(Rect { centre, size: room }));
            size.width = size.width.max(centre.x + BOARD / 2.0 + GAP);
        }
        size.width = size.width.max(text_width(heading) + 2.0 * GAP);
        size.height = top + down * moves.len().div_ceil(COLUMNS).max(1) as f64;
    }
    html! { <Canvas {label} {size} {focus}><g class="fans">{ for parts }</g></Canvas> }
}

fn tone(inside: bool) -> &'static str {
    if inside { "good" } else { "bad" }
}

impl Card {
    fn paint(&self, centre: Point) -> Html {
        let (Size { width, height }, board) = self.picture.fitted(BOARD);
        let class = classes!(
            "node",
            self.member.as_ref().map(|member| tone(member.0)),
            self.current.then_some("current")
        );
        html! {
            <g {class} transform={format!("translate({} {})", centre.x - width / 2.0, centre.y - height / 2.0)}>
                <rect x="-3" y="-3" width={(width + 6.0).to_string()} height={(height + 6.0).to_string()} rx="5" />
                { board }
                if let Some((inside, set)) = &self.member {
                    <text x={(width / 2.0).to_string()} y={(height + LINE).to_string()} text-anchor="middle">{ format!("{} {set}", if *inside { '∈' } else { '∉' }) }</text>
                }
            </g>
        }
    }
}
