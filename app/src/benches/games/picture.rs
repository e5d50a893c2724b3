//! A board in SVG, with whatever a view wants marked on it.

use crate::draw::{Node, Shape, Size};
use std::ops::Range;
use stepcheck_board::{Bits, Game, Grid, Point, Points, Setup, Side, State, Window};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// The side of a square, in the picture's own units.
pub const CELL: f64 = 40.0;
/// Around a board in a graph, in the graph's units.
const BORDER: f64 = 4.0;

#[derive(Clone, PartialEq)]
pub struct Style {
    pub grid: Grid,
    pub go: bool,
    /// The part of the board that is drawn.
    pub window: Window,
    /// In life and death, the stone at stake, the marked region, and what closes the wall's gaps.
    target: Option<Point>,
    region: Points,
    plugs: Points,
}

impl Style {
    pub fn of(setup: &Setup, grid: &Grid) -> Self {
        let go = setup.game == Game::Go;
        let target = setup.target.as_ref().and_then(|name| grid.named(name)).filter(|_| go);
        let [region, plugs] =
            [&setup.region, &setup.plugs].map(|names| grid.all_named(names.iter().filter(|_| go)));
        Self { grid: grid.clone(), go, window: setup.window(grid), target, region, plugs }
    }

    pub fn uncropped(self) -> Self {
        Self { window: self.grid.window(self.grid.all, 0), ..self }
    }

    pub fn shown(&self) -> Points {
        Points::of(self.window.points(&self.grid))
    }

    /// The dots by which a player finds the way on a large board.
    fn stars(&self) -> Points {
        let Grid { width, height, .. } = self.grid;
        let lines = |side: u8| match side {
            19 => vec![3, 9, 15],
            11.. => vec![3, side - 4],
            9 | 10 => vec![2, side - 3],
            _ => Vec::new(),
        };
        let row = |y| lines(width).into_iter().map(move |x| self.grid.point(x, y));
        Points::of(lines(height).into_iter().flat_map(row).filter(|_| self.go))
    }

    /// Black and White in Go; otherwise X and O.
    pub fn side(&self, words: &Words, side: Side) -> String {
        if self.go {
            say!(words, "games-colour", side = side.to_string())
        } else {
            side.to_string()
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub style: Style,
    pub state: State,
    /// Words or numbers on points, each with a tone's class.
    pub labels: Vec<(Point, String, &'static str)>,
    /// Points to light.
    pub lit: Points,
    /// Points on which anything may stand. They are hatched.
    pub unknown: Points,
    pub last_move: Option<Point>,
}

impl Picture {
    pub fn new(style: Style, state: State) -> Self {
        Self {
            style,
            state,
            labels: Vec::new(),
            lit: Points::none(),
            unknown: Points::none(),
            last_move: None,
        }
    }

    pub fn size(&self) -> Size {
        Size {
            width: CELL * self.style.window.columns.len() as f64,
            height: CELL * self.style.window.rows.len() as f64,
        }
    }

    pub fn centre(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.style.grid.place(point);
        let middle = |line: u8, first: u8| CELL * (f64::from(line) - f64::from(first) + 0.5);
        (middle(x, self.style.window.columns.start), middle(y, self.style.window.rows.start))
    }

    pub fn at(&self, point: Point) -> String {
        let (x, y) = self.centre(point);
        format!("translate({x} {y})")
    }

    /// An `<svg>` of its own, which CSS sizes.
    pub fn small(&self) -> Html {
        let Size { width, height } = self.size();
        html! {
            <svg class="small-board" role="img" aria-label={self.state.rows(&self.style.grid)} viewBox={format!("0 0 {width} {height}")}>{ self.paint() }</svg>
        }
    }

    /// Scaled so that its longer side is `side`, for a place in a drawing.
    pub fn fitted(&self, side: f64) -> (Size, Html) {
        let Size { width, height } = self.size();
        let scale = side / width.max(height);
        (
            Size { width: width * scale, height: height * scale },
            html! { <g transform={format!("scale({scale:.4})")}>{ self.paint() }</g> },
        )
    }

    /// As a node of a graph, with a border that can take a colour.
    pub fn node(&self, side: f64) -> Node {
        let (size, board) = self.fitted(side);
        let size = Size { width: size.width + 2.0 * BORDER, height: size.height + 2.0 * BORDER };
        let board = html! { <g transform={format!("translate({BORDER} {BORDER})")}>{ board }</g> };
        Node { shape: Shape::Picture(size, board), ..Node::default() }
    }

    pub fn paint(&self) -> Html {
        let (Style { grid, go, window, target, region, plugs }, Size { width, height }) =
            (&self.style, self.size());
        // Go is played on the lines, and the other games between them.
        let (inset, first) = if *go { (CELL / 2.0, 0) } else { (0.0, 1) };
        // Where the board goes on, so do its lines.
        let ends = |span: &Range<u8>, side: u8, length: f64| {
            (
                if span.start == 0 { inset } else { 0.0 },
                length - if span.end == side { inset } else { 0.0 },
            )
        };
        let ((left, right), (top, bottom)) =
            (ends(&window.columns, grid.width, width), ends(&window.rows, grid.height, height));
        let verticals = (first..window.columns.len())
            .map(|x| format!("M{} {top}V{bottom}", inset + CELL * x as f64));
        let horizontals = (first..window.rows.len())
            .map(|y| format!("M{left} {}H{right}", inset + CELL * y as f64));
        let (shown, labelled) =
            (self.style.shown(), Points::of(self.labels.iter().map(|label| label.0)));
        let owner = target.and_then(|point| self.state.at(point));
        let at_stake = owner
            .map_or(Points::none(), |side| grid.flood(Points::of(*target), self.state.of(side)));
        let square = |class: &'static str, point| html! { <rect {class} transform={self.at(point)} x="-19" y="-19" width="38" height="38" rx="5" /> };
        let stone = |point| match (self.state.at(point), go) {
            (Some(side), true) => {
                html! { <circle class={classes!(if side == Side::X { "black" } else { "white" }, plugs.has(point).then_some("plug"))} transform={self.at(point)} r="18" /> }
            }
            (Some(Side::X), false) => {
                html! { <path class="cross" transform={self.at(point)} d="M-10-10l20 20M-10 10l20-20" /> }
            }
            (_, _) => html! { <circle class="nought" transform={self.at(point)} r="11" /> },
        };
        let on_black = |point| (*go && self.state.at(point) == Some(Side::X)).then_some("on-black");
        html! {
            <g class={classes!("board", if *go { "go" } else { "mnk" }, (!self.unknown.is_empty()).then_some("partial"))}>
                <rect class="wood" width={width.to_string()} height={height.to_string()} rx="5" />
                for point in (*region & shown).points() { { square("region", point) } }
                for point in (self.lit & shown).points() { { square("lit", point) } }
                <path class="grid" d={verticals.chain(horizontals).collect::<String>()} />
                for point in (self.style.stars() & shown).points() { <circle class="star" transform={self.at(point)} r="4" /> }
                for point in self.unknown.points() {
                    <g class="any" transform={self.at(point)}>
                        if !self.lit.has(point) { <rect x="-20" y="-20" width="40" height="40" /> }
                        <path d="M-20 0l20-20M-20 20l40-40M0 20l20-20" />
                    </g>
                }
                { for (self.state.occupied() & shown).points().map(stone) }
                if let Some(ko) = self.state.ko { <rect class="ko" transform={self.at(ko)} x="-8" y="-8" width="16" height="16" /> }
                for point in (at_stake & shown & !labelled & !Points::of(self.last_move)).points() {
                    <path class={classes!("sign", on_black(point))} transform={self.at(point)} d="M0-9l8 14h-16z" />
                }
                if let Some(point) = self.last_move { <circle class={classes!("sign", on_black(point))} transform={self.at(point)} r={if *go { "7" } else { "17" }} /> }
                for (point, text, tone) in &self.labels {
                    <g class={classes!("label", *tone)} transform={self.at(*point)}>{ pill(text) }<text y="4">{ text }</text></g>
                }
            </g>
        }
    }
}

/// The ground of a label.
fn pill(text: &str) -> Html {
    let half = match text.chars().count() {
        ..=1 => 8,
        2 | 3 => 13,
        _ => 15,
    };
    html! { <rect x={(-half).to_string()} y="-8" width={(2 * half).to_string()} height="16" rx="8" /> }
}
