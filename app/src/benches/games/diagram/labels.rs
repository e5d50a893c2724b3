//! What ties a diagram to the board: each level's point, the entries, the leaves, and the card
//! that explains a node.

use super::DiagramProps;
use super::paint::stone;
use super::plot::{Plot, bands};
use crate::benches::games::picture::Picture;
use crate::draw::{Point, text_width};
use stepcheck_board::{Bits, Points, Side, State, Window};
use stepcheck_protocol::games::{Header, Target, Test};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

/// A smaller picture of the board would show nothing.
const SMALLEST_BOARD: f64 = 13.0;

pub struct Labels<'a> {
    pub props: &'a DiagramProps,
    pub plot: &'a Plot,
    pub words: &'a Words,
}

impl Labels<'_> {
    fn side(&self, side: Side) -> String {
        self.props.board.style.side(self.words, side)
    }

    /// A stripe for every other point, as wide as the pane, and the point's place and name.
    pub fn gutter(&self, width: f64) -> [Html; 2] {
        let (DiagramProps { diagram, board, lit, .. }, plot) = (self.props, self.plot);
        let (grid, unit) = (&board.style.grid, plot.unit);
        let band = |(index, levels): (usize, std::ops::Range<usize>)| {
            let (top, height) =
                (plot.y(levels.start) - plot.gap / 2.0, plot.gap * levels.len() as f64);
            let (test, middle) = (diagram.levels[levels.start].test, top + height / 2.0);
            let is_lit = lit.is_some() && test.point() == *lit;
            let class =
                classes!("band", (index % 2 == 0).then_some("odd"), is_lit.then_some("hover"));
            let stripe = |width: f64| html! { <rect class={class.clone()} y={format!("{top:.1}")} width={format!("{width:.1}")} height={format!("{height:.1}")} /> };
            let name = match test {
                Test::Stone(point, _) => grid.name(point),
                Test::Digit(digit) => format!("n{digit}"),
            };
            let side = (height - 4.0).min(34.0 * unit);
            let map = test.point().filter(|_| side >= SMALLEST_BOARD).map(|point| {
                let Window { columns, rows } = &board.style.window;
                let cell = side / columns.len().max(rows.len()) as f64;
                let (across, down) = (cell * columns.len() as f64, cell * rows.len() as f64);
                let square = |point| {
                    let (x, y) = grid.place(point);
                    let (x, y) = (x.saturating_sub(columns.start), y.saturating_sub(rows.start));
                    format!("M{:.1} {:.1}h{cell:.1}v{cell:.1}h-{cell:.1}z", cell * f64::from(x), cell * f64::from(y))
                };
                html! {
                    <g class="locator" transform={format!("translate({:.1} {:.1})", 23.0 * unit - across / 2.0, middle - down / 2.0)}>
                        <path d={board.style.shown().points().map(square).collect::<String>()} /><path class="here" d={square(point)} />
                    </g>
                }
            });
            let radius = (0.6 * plot.gap).min(10.0 * unit);
            let label = html! {
                <g class="level">
                    { stripe(plot.gutter) }{ map }
                    <text x={(62.0 * unit).to_string()} y={format!("{:.1}", middle + 4.5 * unit)} text-anchor="end">{ name }</text>
                    for level in levels {
                        <g transform={format!("translate({:.1} {:.1})", 74.0 * unit, plot.y(level))}>{ stone(diagram.levels[level].test, board.style.go, radius) }</g>
                    }
                </g>
            };
            (stripe(width), label)
        };
        let (stripes, labels): (Vec<Html>, Vec<Html>) =
            bands(diagram).enumerate().map(band).unzip();
        [stripes, labels].map(|parts| parts.into_iter().collect())
    }

    /// Where paths start and end, with those of the board on show marked.
    pub fn ends(&self, start: Option<Header>, inside: bool) -> Html {
        let (unit, name) = (self.plot.unit, self.props.name.as_str());
        let place = |Point { x, y }| format!("translate({x:.1} {y:.1}) scale({unit:.3})");
        let entry = |header: Option<Header>| {
            let text = match header {
                Some(header) => {
                    say!(self.words, "games-to-move", side = self.side(header.turn), passes = 0)
                }
                None => self.words.say("games-orbit-number"),
            };
            let current = header.map(|header| header.turn) == start.map(|header| header.turn);
            let width = 0.9 * text_width(&text) + 14.0;
            html! {
                <g class={classes!("entry", current.then_some("current"))} transform={place(self.plot.entry(header))}>
                    <rect x={(-width / 2.0).to_string()} y="-11" width={width.to_string()} height="22" rx="11" />
                    <text y="4.5" text-anchor="middle">{ text }</text>
                </g>
            }
        };
        let headers: Vec<Option<Header>> = match start {
            Some(start) => Side::BOTH.map(|turn| Some(Header { turn, ..start })).to_vec(),
            None => vec![None],
        };
        let leaf = |value: bool| {
            let text = say!(
                self.words,
                if value { "games-leaf-in" } else { "games-leaf-out" },
                set = name
            );
            html! {
                <g class={classes!("leaf", if value { "good" } else { "bad" }, (value == inside).then_some("current"))} transform={place(self.plot.leaf(value))}>
                    <rect x="-12" y="-12" width="24" height="24" rx="3" />
                    <text class="value" y="5" text-anchor="middle">{ u8::from(value) }</text>
                    <text x={if value { "18" } else { "-18" }} y="4.5" text-anchor={if value { "start" } else { "end" }}>{ text }</text>
                </g>
            }
        };
        html! { <g>{ for headers.into_iter().map(entry) }{ leaf(false) }{ leaf(true) }</g> }
    }

    /// The board as far as one path to the node has filled it in, and the states that lie below.
    pub fn card(&self, index: u32, on_left: bool) -> Html {
        let (DiagramProps { diagram, board, .. }, words) = (self.props, self.words);
        let (trail, level) = (diagram.trail_to(index), diagram.level_of(Target::Node(index)));
        let mut answers = vec![None; diagram.levels.len()];
        for &(node, answer) in &trail.steps {
            answers[diagram.level_of(Target::Node(node))] = Some(answer);
        }
        let (mut state, mut unknown) = (
            State { ko: trail.header.and_then(|header| header.ko), ..board.state },
            Points::none(),
        );
        for band in bands(diagram) {
            let Some(point) = diagram.levels[band.start].test.point() else { continue };
            let stone = band.clone().find_map(|level| match diagram.levels[level].test {
                Test::Stone(_, side) if answers[level] == Some(true) => Some(side),
                _ => None,
            });
            state.set(point, stone);
            if stone.is_none() && answers[band].contains(&None) {
                unknown |= Points::only(point);
            }
        }
        let test = diagram.levels[level].test;
        let picture = Picture { state, unknown, lit: Points::of(test.point()), ..board.clone() };
        let question = match test {
            Test::Stone(point, side) => say!(
                words,
                "games-node-asks",
                side = self.side(side),
                point = board.style.grid.name(point)
            ),
            Test::Digit(digit) => format!("n{digit}?"),
        };
        let count = diagram.counts_below()[index as usize];
        html! {
            <div class={classes!("node-card", on_left.then_some("on-left"))} role="status">
                if let Some(header) = trail.header {
                    { picture.small() }
                    <span>{ say!(words, "games-sample-turn", side = self.side(header.turn), passes = header.passes) }</span>
                }
                <b>{ question }</b>
                <span>{ say!(words, "games-node-below", count = grouped(count), one = (count == 1).to_string()) }</span>
            </div>
        }
    }
}
