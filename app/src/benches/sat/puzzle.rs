//! The assignment, drawn on its puzzle. Each variable is a square, which a click can decide.

use super::lights::hovering;
use super::{Hover, Lights};
use crate::draw::{
    Canvas, Edge, Graph, Layout, Node, Point, Rect, Shape, Size, clipped, text_width,
};
use crate::frame::Pane;
use stepcheck_protocol::sat::{Literal, Problem, Puzzle, Trail};
use stepcheck_words::Words;
use yew::prelude::*;

/// The side of a square of a grid, and of a small one for a colour or a digit that is still possible.
const SQUARE: f64 = 30.0;
const SMALL: f64 = 15.0;

pub struct Board<'a> {
    pub words: &'a Words,
    pub problem: &'a Problem,
    pub puzzle: &'a Puzzle,
    pub trail: &'a Trail,
    pub lights: &'a Lights,
    /// The literals that the step is about.
    pub marked: &'a [Literal],
    pub is_conflict: bool,
    pub on_decide: Option<Callback<Literal>>,
}

fn square_at(x: f64, y: f64, side: f64) -> Rect {
    Rect {
        centre: Point { x: x + side / 2.0, y: y + side / 2.0 },
        size: Size { width: side, height: side },
    }
}

fn outline(rect: Rect, class: &'static str) -> Html {
    html! { <rect {class} x={rect.left().to_string()} y={rect.top().to_string()} width={rect.size.width.to_string()} height={rect.size.height.to_string()} /> }
}

fn centred(at: Point, text: String, class: &'static str) -> Html {
    html! { <text {class} x={at.x.to_string()} y={at.y.to_string()}>{ text }</text> }
}

#[derive(Properties, PartialEq)]
struct SquareProps {
    literal: Literal,
    name: AttrValue,
    rect: Rect,
    text: AttrValue,
    class: Classes,
    on_decide: Option<Callback<Literal>>,
    on_hover: Callback<Option<Hover>>,
}

#[component]
fn Square(props: &SquareProps) -> Html {
    let &SquareProps { literal, rect, .. } = props;
    let onclick = props.on_decide.as_ref().map(|decide| decide.reform(move |_| literal));
    let class = classes!("sat-square", props.class.clone(), onclick.as_ref().map(|_| "clickable"));
    let [onmouseenter, onmouseleave] =
        hovering(&props.on_hover, Hover::Variable(literal.variable()));
    let inner = square_at(rect.left() + 1.0, rect.top() + 1.0, rect.size.width - 2.0);
    html! {
        <g {class} {onclick} {onmouseenter} {onmouseleave} data-variable={&props.name}>
            { outline(inner, "") }{ centred(rect.centre, props.text.to_string(), "") }
        </g>
    }
}

impl Board<'_> {
    pub fn pane(&self) -> Pane {
        let title = self.words.say(&format!("sat-puzzle-{}", <&str>::from(self.puzzle)));
        let body = match self.puzzle {
            &Puzzle::Pigeons { pigeons, .. } => self.grid(&title, pigeons, ["p", "h"], "●"),
            &Puzzle::Queens { side } => self.grid(&title, side, ["", ""], "♛"),
            Puzzle::Colouring { nodes, edges, .. } => self.colouring(&title, nodes, edges),
            Puzzle::Sudoku { side, givens } => self.sudoku(&title, *side, givens),
        };
        Pane::new(title, html! { <div class="sat-puzzle">{ body }</div> }).main()
    }

    /// The item of the first marked literal.
    fn focus(&self) -> Option<u32> {
        self.marked.first().map(|literal| literal.variable().0 / self.puzzle.choices())
    }

    fn is_marked(&self, literal: Literal) -> bool {
        self.marked.iter().any(|marked| marked.variable() == literal.variable())
    }

    /// The item's one true choice.
    fn chosen(&self, item: u32) -> Option<u32> {
        let is_true =
            |&choice: &u32| self.trail.value(self.puzzle.literal(item, choice)) == Some(true);
        let mut chosen = (0..self.puzzle.choices()).filter(is_true);
        chosen.next().filter(|_| chosen.next().is_none())
    }

    /// One variable. `texts` are for when it is true, false and free.
    fn square(&self, literal: Literal, rect: Rect, texts: [&str; 3], class: Classes) -> Html {
        let (state, text) = match self.trail.value(literal) {
            Some(true) => ("true", texts[0]),
            Some(false) => ("false", texts[1]),
            None => ("free", texts[2]),
        };
        let (variable, on_decide) =
            (literal.variable(), self.on_decide.clone().filter(|_| state == "free"));
        let marked = self.is_marked(literal).then_some(if self.is_conflict {
            "marked bad"
        } else {
            "marked"
        });
        let class = classes!(state, class, marked, self.lights.variable(variable));
        html! { <Square {literal} name={self.problem.name(variable)} {rect} text={text.to_owned()} {class} {on_decide} on_hover={&self.lights.on_hover} /> }
    }

    /// A row for each item and a column for each choice, numbered after these prefixes.
    fn grid(&self, label: &str, rows: u32, prefixes: [&str; 2], piece: &str) -> Html {
        let columns = self.puzzle.choices();
        let at = |row: u32, column: u32| {
            square_at(f64::from(column) * SQUARE, f64::from(row) * SQUARE, SQUARE)
        };
        let heading = |row, column, prefix: &str| {
            centred(at(row, column).centre, format!("{prefix}{}", row + column), "soft")
        };
        let square = |(row, column): (u32, u32)| {
            let class = classes!("piece", ((row + column) % 2 == 1).then_some("dark"));
            self.square(
                self.puzzle.literal(row, column),
                at(row + 1, column + 1),
                [piece, "×", ""],
                class,
            )
        };
        let size = Size {
            width: f64::from(columns + 1) * SQUARE + 4.0,
            height: f64::from(rows + 1) * SQUARE + 4.0,
        };
        let focus = self.marked.first().map(|literal| {
            at(literal.variable().0 / columns + 1, literal.variable().0 % columns + 1)
        });
        html! {
            <Canvas label={label.to_owned()} {size} {focus} largest=2.2>
                { for (1..=rows).map(|row| heading(row, 0, prefixes[0])) }
                { for (1..=columns).map(|column| heading(0, column, prefixes[1])) }
                { for (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).map(square) }
            </Canvas>
        }
    }

    /// A cell shows its digit, or else those that are still possible.
    fn sudoku(&self, label: &str, side: u32, givens: &[u32]) -> Html {
        let block = side.isqrt();
        let length = 3.0 * SMALL;
        let at = |cell: u32| {
            square_at(
                2.0 + f64::from(cell % side) * length,
                2.0 + f64::from(cell / side) * length,
                length,
            )
        };
        let cell = |cell: u32| {
            let (rect, small) = (at(cell), length / f64::from(block));
            let digit = |choice: u32, rect, class| {
                let digit = &(choice + 1).to_string();
                let literal = self.puzzle.literal(cell, choice);
                self.square(
                    literal,
                    rect,
                    [digit, if self.is_marked(literal) { "×" } else { "" }, digit],
                    class,
                )
            };
            let candidate = |choice: u32| {
                let rect = square_at(
                    rect.left() + f64::from(choice % block) * small,
                    rect.top() + f64::from(choice / block) * small,
                    small,
                );
                digit(choice, rect, classes!("candidate"))
            };
            let is_shown = |&choice: &u32| {
                let literal = self.puzzle.literal(cell, choice);
                self.trail.value(literal) != Some(false) || self.is_marked(literal)
            };
            let given = givens[cell as usize].checked_sub(1);
            let digits = match self.chosen(cell).or(given) {
                Some(choice) => digit(choice, rect, classes!("digit", given.map(|_| "given"))),
                None => (0..side).filter(is_shown).map(candidate).collect(),
            };
            html! { <g>{ digits }{ outline(rect, "sat-cell") }</g> }
        };
        let frame = |index: u32| {
            let corner = at(index / block * block * side + index % block * block);
            outline(square_at(corner.left(), corner.top(), length * f64::from(block)), "sat-block")
        };
        let whole = f64::from(side) * length + 4.0;
        html! {
            <Canvas label={label.to_owned()} size={Size { width: whole, height: whole }} focus={self.focus().map(at)} largest=2.0>
                { for (0..side * side).map(cell) }{ for (0..side).map(frame) }
            </Canvas>
        }
    }

    /// Under its name, a node has a numbered square for each colour.
    fn colouring(&self, label: &str, names: &[String], pairs: &[(u32, u32)]) -> Html {
        let (colours, side) = (self.puzzle.choices(), SMALL + 3.0);
        let node = |(item, name): (u32, &String)| {
            let name = clipped(name, 12);
            let width = (f64::from(colours) * side).max(text_width(&name)) + 8.0;
            let colour = |choice: u32| {
                let left = (width - f64::from(colours) * side) / 2.0 + f64::from(choice) * side;
                let digit = &(choice + 1).to_string();
                self.square(
                    self.puzzle.literal(item, choice),
                    square_at(left, 20.0, side),
                    [digit, "×", digit],
                    classes!("swatch", format!("colour-{choice}")),
                )
            };
            let picture = html! { <>{ centred(Point { x: width / 2.0, y: 11.0 }, name, "") }{ for (0..colours).map(colour) }</> };
            let class =
                classes!(self.chosen(item).map(|choice| format!("coloured colour-{choice}")));
            Node {
                shape: Shape::Picture(Size { width, height: 24.0 + side }, picture),
                class,
                ..Node::default()
            }
        };
        let edge = |&(one, other): &(u32, u32)| {
            let has =
                |item| self.marked.iter().any(|literal| literal.variable().0 / colours == item);
            let marked =
                (has(one) && has(other)).then_some(if self.is_conflict { "bad" } else { "path" });
            Edge {
                class: classes!("undirected", marked),
                ..Edge::new(one as usize, other as usize)
            }
        };
        html! {
            <Graph label={label.to_owned()} layout={Layout::Spread} focus={self.focus().map(|item| item as usize)}
                nodes={Vec::from_iter((0..).zip(names).map(node))} edges={Vec::from_iter(pairs.iter().map(edge))} />
        }
    }
}
