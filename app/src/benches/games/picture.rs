//! A board in SVG, with whatever a view wants marked on it.

use crate::draw::{Node, Shape, Size};
use stepcheck_board::{Bits, Game, Grid, Point, Setup, Side, State};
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
    /// In life and death, the stone at stake and the marked region.
    target: Option<Point>,
    region: u128,
}

impl Style {
    pub fn of(setup: &Setup, grid: &Grid) -> Self {
        let go = setup.game == Game::Go;
        let target = setup.target.as_ref().and_then(|name| grid.named(name)).filter(|_| go);
        let region =
            u128::of(setup.region.iter().filter_map(|name| grid.named(name)).filter(|_| go));
        Self { grid: grid.clone(), go, target, region }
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
    pub lit: u128,
    /// Points on which anything may stand. They are hatched.
    pub unknown: u128,
    pub last_move: Option<Point>,
}

impl Picture {
    pub fn new(style: Style, state: State) -> Self {
        Self { style, state, labels: Vec::new(), lit: 0, unknown: 0, last_move: None }
    }

    pub fn size(&self) -> Size {
        Size {
            width: CELL * f64::from(self.style.grid.width),
            height: CELL * f64::from(self.style.grid.height),
        }
    }

    pub fn centre(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.style.grid.place(point);
        (CELL * (f64::from(x) + 0.5), CELL * (f64::from(y) + 0.5))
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
        let (Style { grid, go, target, region }, Size { width, height }) =
            (&self.style, self.size());
        // Go is played on the lines, and the other games between them.
        let (inset, first) = if *go { (CELL / 2.0, 0) } else { (0.0, 1) };
        let verticals = (first..grid.width)
            .map(|x| format!("M{} {inset}V{}", inset + CELL * f64::from(x), height - inset));
        let horizontals = (first..grid.height)
            .map(|y| format!("M{inset} {}H{}", inset + CELL * f64::from(y), width - inset));
        let square = |class: &'static str, point| html! { <rect {class} transform={self.at(point)} x="-19" y="-19" width="38" height="38" rx="5" /> };
        let stone = |point| match (self.state.at(point), go) {
            (Some(side), true) => {
                html! { <circle class={if side == Side::X { "black" } else { "white" }} transform={self.at(point)} r="18" /> }
            }
            (Some(Side::X), false) => {
                html! { <path class="cross" transform={self.at(point)} d="M-10-10l20 20M-10 10l20-20" /> }
            }
            (_, _) => html! { <circle class="nought" transform={self.at(point)} r="11" /> },
        };
        let on_black = |point| (*go && self.state.at(point) == Some(Side::X)).then_some("on-black");
        html! {
            <g class={classes!("board", if *go { "go" } else { "mnk" }, (self.unknown != 0).then_some("partial"))}>
                <rect class="wood" width={width.to_string()} height={height.to_string()} rx="5" />
                for point in region.points() { { square("region", point) } }
                for point in self.lit.points() { { square("lit", point) } }
                <path class="grid" d={verticals.chain(horizontals).collect::<String>()} />
                for point in self.unknown.points() {
                    <g class="any" transform={self.at(point)}>
                        if !self.lit.has(point) { <rect x="-20" y="-20" width="40" height="40" /> }
                        <path d="M-20 0l20-20M-20 20l40-40M0 20l20-20" />
                    </g>
                }
                { for self.state.occupied().points().map(stone) }
                if let Some(ko) = self.state.ko { <rect class="ko" transform={self.at(ko)} x="-8" y="-8" width="16" height="16" /> }
                if let Some(point) = target.filter(|&point| self.state.at(point).is_some()) {
                    <path class={classes!("sign", on_black(point))} transform={self.at(point)} d="M0-9l8 14h-16z" />
                }
                if let Some(point) = self.last_move { <circle class={classes!("sign", on_black(point))} transform={self.at(point)} r={if *go { "7" } else { "17" }} /> }
                for (point, text, tone) in &self.labels {
                    <g class={classes!("label", *tone)} transform={self.at(*point)}><rect x="-13" y="-8" width="26" height="16" rx="8" /><text y="4">{ text }</text></g>
                }
            </g>
        }
    }
}
