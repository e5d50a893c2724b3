//! The call stack and the heap: variables as boxes, arrays as rows, pointers as arrows.

use super::arrows::{Arrow, Router};
use super::layout::{self, CELL_HEIGHT, Item, LABEL_HEIGHT, Layout, Line};
use crate::draw::{Canvas, Point, Rect, Size, use_room};
use crate::frame::use_words;
use std::rc::Rc;
use stepcheck_protocol::Span;
use stepcheck_protocol::run::{Area, AreaKind, Cell, Content, Did, Moment};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

/// The picture keeps one scale and flows to the pane's width, so stepping does not resize it.
const SCALE: f64 = 1.08;
/// Around the areas, and between them.
const GAP: f64 = 8.0;
/// A channel has room for two arrows from the start, so that lines seldom move.
const LEAST_CHANNEL: f64 = 22.0;

#[derive(Properties, PartialEq)]
pub struct MemoryProps {
    pub moment: Rc<Moment>,
    /// The declaration of the variable under the pointer, here or in the editor.
    pub hovered: Option<Span>,
    pub on_hover: Callback<Option<Span>>,
}

#[component]
pub fn Memory(props: &MemoryProps) -> Html {
    const SCROLL_BAR: f64 = 18.0;
    let (words, node) = (use_words(), use_node_ref());
    let (room, type_scale) = use_room(&node);
    let width = ((room.width - SCROLL_BAR) / (SCALE * type_scale)).max(200.0);
    let (areas, running) = (&props.moment.areas, running_call(&props.moment));
    let lines = lines_of(&words, &props.moment, width - 2.0 * GAP);
    let router = Router::new(&lines);
    let Heights { bottoms, frames } = Heights::of(&lines, &router);
    let arrows = router.arrows(&bottoms);
    let rights = arrows.iter().flat_map(|arrow| &arrow.points).map(|point| point.x);
    let width = rights
        .chain(lines.iter().map(Line::right))
        .fold(width, |widest, x| widest.max(x + 2.0 * GAP));
    let size = Size { width, height: frames.last().map_or(0.0, |frame| frame[1]) + GAP };

    let placed = lines
        .iter()
        .zip(&bottoms)
        .flat_map(|(line, &bottom)| line.items.iter().map(move |item| (line, item, bottom)));
    let placed: Vec<_> = placed.collect();
    let changed =
        placed.iter().find(|(_, item, _)| item.cell().is_some_and(|cell| cell.is_changed));
    let focus = changed.map(|&(_, item, bottom)| {
        rect(
            item.left,
            bottom - CELL_HEIGHT - 2.0 * LABEL_HEIGHT,
            item.width,
            CELL_HEIGHT + 2.0 * LABEL_HEIGHT,
        )
    });
    let focus = focus.or(running.map(|area| {
        rect(0.0, frames[area][0], 1.0, (frames[area][1] - frames[area][0]).min(100.0))
    }));
    let frame = |(index, (area, &[top, bottom])): (usize, (&Area, &[f64; 2]))| {
        let class = classes!(
            "run-area",
            (Some(index) == running).then_some("running"),
            (area.kind == AreaKind::Heap).then_some("heap")
        );
        html! {
            if area.kind != AreaKind::OmittedCalls {
                <rect {class} x="2" y={number(top)} width={number(width - 4.0)} height={number(bottom - top)} rx="7" />
            }
        }
    };
    let same_variable = |one: &(&Line, &Item, f64), other: &(&Line, &Item, f64)| {
        one.1.variable.map(std::ptr::from_ref) == other.1.variable.map(std::ptr::from_ref)
    };
    html! {
        <div class="run-memory" ref={node}>
            <Canvas label={words.say("run-memory")} {size} {focus} scale={SCALE}>
                <g>{ for areas.iter().zip(&frames).enumerate().map(frame) }</g>
                <g>{ for placed.chunk_by(same_variable).map(|items| group(&words, props, items)) }</g>
                <g class="run-arrows">{ for arrows.iter().map(arrow) }</g>
            </Canvas>
        </div>
    }
}

fn running_call(moment: &Moment) -> Option<usize> {
    moment.areas.iter().rposition(|area| matches!(area.kind, AreaKind::Call { .. }))
}

fn lines_of<'a>(words: &Words, moment: &'a Moment, width: f64) -> Vec<Line<'a>> {
    let mut layout = Layout::new(width, |cell: &Cell| text_of(words, cell));
    for (index, area) in moment.areas.iter().enumerate() {
        let title = match &area.kind {
            AreaKind::OmittedCalls => {
                vec![(say!(words, "run-more-calls", count = grouped(area.omitted)), "soft")]
            }
            AreaKind::Statics => vec![(words.say("run-statics"), "name")],
            AreaKind::Heap => vec![(words.say("run-heap"), "name")],
            AreaKind::Call { function, .. } => {
                let state = match &moment.did {
                    _ if Some(index) != running_call(moment) => {
                        (words.say("run-call-waiting"), "soft")
                    }
                    Did::Returned { function, value: Some(value) } if moment.next.is_some() => (
                        say!(words, "run-call-got", function = function, value = value),
                        "returned",
                    ),
                    _ => (words.say("run-call-running"), "state"),
                };
                vec![(format!("{function}()"), "name"), state]
            }
        };
        layout.words(index, title);
        area.variables.iter().for_each(|variable| layout.variable(index, variable));
        if area.omitted > 0 && area.kind != AreaKind::OmittedCalls {
            layout.words(
                index,
                vec![(say!(words, "run-more", count = grouped(area.omitted)), "soft")],
            );
        }
    }
    layout.lines
}

struct Heights {
    /// Where the cells of each line end.
    bottoms: Vec<f64>,
    /// The top and the bottom of each area.
    frames: Vec<[f64; 2]>,
}

impl Heights {
    fn of(lines: &[Line], router: &Router) -> Self {
        let (mut bottoms, mut frames, mut y) = (Vec::new(), Vec::<[f64; 2]>::new(), 0.0);
        for (index, line) in lines.iter().enumerate() {
            if line.area == frames.len() {
                frames.push([y + GAP; 2]);
                y += GAP + 4.0;
            }
            y += line.height();
            let has_cells = line.items.iter().any(|item| item.level == 0);
            // A line of words has no row of cells, but its labels are placed as if above one.
            bottoms.push(if has_cells { y } else { y + CELL_HEIGHT });
            y += router.channel(index).max(if has_cells && !line.is_continued {
                LEAST_CHANNEL
            } else {
                4.0
            });
            frames[line.area][1] = y;
        }
        Self { bottoms, frames }
    }
}

fn rect(left: f64, top: f64, width: f64, height: f64) -> Rect {
    Rect {
        centre: Point { x: left + width / 2.0, y: top + height / 2.0 },
        size: Size { width, height },
    }
}

fn number(value: f64) -> String {
    format!("{value:.1}")
}

/// The top and the bottom of an item, in a line whose cells end at `bottom`.
fn extent(item: &Item, bottom: f64) -> [f64; 2] {
    let top = bottom - CELL_HEIGHT - f64::from(item.level) * LABEL_HEIGHT;
    [top, top + if item.level == 0 { CELL_HEIGHT } else { LABEL_HEIGHT }]
}

/// The items of one variable, or words that belong to none.
fn group(words: &Words, props: &MemoryProps, items: &[(&Line, &Item, f64)]) -> Html {
    // A changed cell comes last, so that its outline lies over its neighbours'.
    let (changed, others): (Vec<&_>, Vec<&_>) =
        items.iter().partition(|(_, item, _)| item.cell().is_some_and(|cell| cell.is_changed));
    let painted =
        others.into_iter().chain(changed).map(|&(_, item, bottom)| paint(words, item, bottom));
    let Some(variable) = items[0].1.variable else { return html! { <g>{ for painted }</g> } };
    let [left, top, right, bottom] =
        items.iter().fold([f64::MAX, f64::MAX, 0.0, 0.0], |all, &(_, item, bottom)| {
            let [top, bottom] = extent(item, bottom);
            [all[0].min(item.left), all[1].min(top), all[2].max(item.right()), all[3].max(bottom)]
        });
    let span = variable.span;
    html! {
        <g class={classes!("run-variable", (props.hovered == Some(span)).then_some("hover"))} data-name={variable.name.clone()}
            onmouseenter={props.on_hover.reform(move |_| Some(span))} onmouseleave={props.on_hover.reform(|_| None)}>
            <rect x={number(left - 4.0)} y={number(top - 1.0)} width={number(right - left + 8.0)} height={number(bottom - top + 5.0)} rx="5" />
            { for painted }
        </g>
    }
}

fn paint(words: &Words, item: &Item, bottom: f64) -> Html {
    /// From the middle of a line of text to its baseline.
    const BASELINE: f64 = 4.5;
    let [top, bottom] = extent(item, bottom);
    let y = number((top + bottom) / 2.0 + BASELINE);
    let (cell, text) = match &item.content {
        layout::Content::Label(text, class) => {
            return html! { <text class={classes!("run-label", *class)} x={number(item.left)} {y}>{ text }</text> };
        }
        layout::Content::Cell(cell, text) => (cell, text),
    };
    let (class, title) = match &cell.content {
        Content::Text(whole) => ("value", format!("{} = {whole}", cell.path)),
        Content::Uninitialised => ("unset", words.say("run-uninitialised")),
        Content::Dangling => ("dangling", words.say("run-dangling-means")),
        Content::Pointer(..) => ("pointer", cell.path.clone()),
    };
    html! {
        <g>
            <title>{ title }</title>
            <g class={classes!("run-cell", class, cell.is_changed.then_some("changed"))} data-path={cell.path.clone()}>
                <rect x={number(item.left)} y={number(top)} width={number(item.width)} height={number(CELL_HEIGHT)} />
                <text x={number(item.left + item.width / 2.0)} {y}>{ text }</text>
            </g>
        </g>
    }
}

fn text_of(words: &Words, cell: &Cell) -> String {
    const LONGEST: usize = 60;
    match &cell.content {
        Content::Text(text) => text
            .char_indices()
            .nth(LONGEST)
            .map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut])),
        Content::Uninitialised => "?".into(),
        Content::Dangling => words.say("run-dangling"),
        Content::Pointer(_, target) => format!("&{target}"),
    }
}

fn arrow(arrow: &Arrow) -> Html {
    let [line, head] = arrow.paths();
    html! { <g class={classes!(arrow.is_changed.then_some("changed"))}><path d={line} /><path class="head" d={head} /></g> }
}

#[cfg(test)]
mod tests {
    use super::*;
    use stepcheck_protocol::run::{Address, Shape, Variable};
    use stepcheck_words::Language;

    /// Cells are numbered as they are made. Every third points to one of the first forty.
    fn shape(random: &mut fastrand::Rng, depth: u32, made: &mut u32) -> Shape {
        let mut parts = |random: &mut fastrand::Rng, most| -> Vec<_> {
            (0..random.u64(1..most)).map(|index| (index, shape(random, depth - 1, made))).collect()
        };
        match if depth == 0 { 0 } else { random.u8(..4) } {
            2 => Shape::Array { length: 9, elements: parts(random, 9) },
            3 => Shape::Record(
                parts(random, 4)
                    .into_iter()
                    .map(|(index, part)| (format!("m{index}"), part))
                    .collect(),
            ),
            _ => {
                *made += 1;
                let at = |object| Address { object, offset: 0 };
                let content = match made.is_multiple_of(3) {
                    true => Content::Pointer(at(random.u32(1..40)), "there".into()),
                    false => Content::Text("7".repeat(random.usize(1..9))),
                };
                Shape::Cell(Cell {
                    path: String::new(),
                    address: Some(at(*made)),
                    content,
                    is_changed: false,
                })
            }
        }
    }

    #[test]
    fn no_arrow_crosses_a_label_or_a_cell() {
        let (words, mut drawn) = (Words::new(Language::English, String::new()), 0);
        for seed in 0..200 {
            let (mut random, mut made) = (fastrand::Rng::with_seed(seed), 0);
            let mut variable = |_| {
                let (name, shape) =
                    ("n".repeat(random.usize(1..12)), shape(&mut random, 2, &mut made));
                Variable { name, ty: "int *".into(), span: Span::default(), shape }
            };
            let area =
                |kind| Area { kind, variables: (0..6).map(&mut variable).collect(), omitted: 1 };
            let moment = Moment {
                areas: [AreaKind::Statics, AreaKind::Heap].map(area).into(),
                ..Moment::default()
            };
            let lines = lines_of(&words, &moment, 250.0 + seed as f64 * 4.0);
            let router = Router::new(&lines);
            let bottoms = Heights::of(&lines, &router).bottoms;
            let arrows = router.arrows(&bottoms);
            drawn += arrows.len();
            for stretch in arrows.iter().flat_map(|arrow| arrow.points.windows(2)) {
                let meets = |[one, other]: [f64; 2], [least, most]: [f64; 2]| {
                    one.max(other) > least + 0.01 && one.min(other) < most - 0.01
                };
                for (line, &bottom) in lines.iter().zip(&bottoms) {
                    let is_crossed = |item: &Item| {
                        meets([stretch[0].x, stretch[1].x], [item.left, item.right()])
                            && meets([stretch[0].y, stretch[1].y], extent(item, bottom))
                    };
                    assert!(!line.items.iter().any(is_crossed), "seed {seed}: {stretch:?}");
                }
            }
        }
        assert!(drawn > 1000);
    }
}
