//! Where the variables of one moment go in the picture.
//!
//! The picture is a stack of lines. In a line every label stands above or beside its cell, and
//! under the cells runs an empty channel. `arrows` keeps to the channels and to the gaps between
//! variables, so no arrow crosses a label. Heights are settled last, when it is known how many
//! arrows each channel has to hold.

use crate::draw::text_width;
use stepcheck_protocol::run::{Cell, Shape, Variable};

pub const CELL_HEIGHT: f64 = 26.0;
pub const LABEL_HEIGHT: f64 = 17.0;
/// From the side of the picture to the start of a line. It leaves room for four arrows.
const MARGIN: f64 = 36.0;
const BETWEEN_VARIABLES: f64 = 26.0;
const LEAST_CELL_WIDTH: f64 = 40.0;
const PADDING: f64 = 7.0;

#[derive(Default)]
pub struct Line<'a> {
    pub items: Vec<Item<'a>>,
    /// The area that it belongs to.
    pub area: usize,
    /// The next line goes on with the same variable.
    pub is_continued: bool,
}

pub struct Item<'a> {
    pub left: f64,
    pub width: f64,
    /// 0 among the cells, and 1 or 2 for the rows of labels above them.
    pub level: u8,
    pub content: Content<'a>,
    pub variable: Option<&'a Variable>,
}

pub enum Content<'a> {
    Cell(&'a Cell, String),
    /// With its CSS class.
    Label(String, &'static str),
}

impl Item<'_> {
    pub fn right(&self) -> f64 {
        self.left + self.width
    }

    pub fn cell(&self) -> Option<&Cell> {
        if let Content::Cell(cell, _) = self.content { Some(cell) } else { None }
    }
}

impl<'a> Line<'a> {
    pub fn right(&self) -> f64 {
        self.items.iter().map(Item::right).fold(0.0, f64::max)
    }

    /// Without its channel.
    pub fn height(&self) -> f64 {
        let labels = self.items.iter().map(|item| item.level).max().unwrap_or(0);
        let has_cells = self.items.iter().any(|item| item.level == 0);
        f64::from(labels) * LABEL_HEIGHT + if has_cells { CELL_HEIGHT } else { 0.0 }
    }

    /// Gives where the label ends.
    fn label(&mut self, left: f64, level: u8, text: String, class: &'static str) -> f64 {
        let (width, content) = (text_width(&text), Content::Label(text, class));
        self.items.push(Item { left, width, level, content, variable: None });
        left + width
    }
}

/// Cells that stand side by side, each under its index or its name. `None` is a gap.
struct Row<'a> {
    heading: String,
    cells: Vec<Option<(String, &'a Cell)>>,
}

pub struct Layout<'a, F> {
    pub lines: Vec<Line<'a>>,
    width: f64,
    text_of: F,
    /// Another variable may join the last line.
    is_open: bool,
}

impl<'a, F: Fn(&Cell) -> String> Layout<'a, F> {
    pub fn new(width: f64, text_of: F) -> Self {
        Self { lines: Vec::new(), width, text_of, is_open: false }
    }

    /// A line of words, such as the title of an area.
    pub fn words(&mut self, area: usize, labels: Vec<(String, &'static str)>) {
        let (mut line, mut left) = (Line { area, ..Line::default() }, MARGIN);
        for (text, class) in labels {
            if left + text_width(&text) > self.width && !line.items.is_empty() {
                self.lines.push(std::mem::replace(&mut line, Line { area, ..Line::default() }));
                left = MARGIN;
            }
            left = line.label(left, 1, text, class) + PADDING;
        }
        self.lines.push(line);
        self.is_open = false;
    }

    pub fn variable(&mut self, area: usize, variable: &'a Variable) {
        let mut lines = self.lines_of(variable);
        let is_single = lines.len() == 1;
        let count = lines.len();
        for (index, line) in lines.iter_mut().enumerate() {
            (line.area, line.is_continued) = (area, index + 1 < count);
            line.items.iter_mut().for_each(|item| item.variable = Some(variable));
        }
        if let Some(last) = self.lines.last_mut().filter(|_| self.is_open && is_single) {
            let shift = last.right() + BETWEEN_VARIABLES - MARGIN;
            if lines[0].right() + shift <= self.width {
                lines[0].items.iter_mut().for_each(|item| item.left += shift);
                return last.items.append(&mut lines[0].items);
            }
        }
        self.lines.extend(lines);
        self.is_open = is_single;
    }

    fn lines_of(&self, variable: &'a Variable) -> Vec<Line<'a>> {
        let mut rows = Vec::new();
        rows_of(&variable.shape, String::new(), &mut rows);
        let widest = rows.iter().map(|row| text_width(&row.heading)).fold(0.0, f64::max);
        let start = MARGIN + if widest > 0.0 { widest + PADDING } else { 0.0 };
        // The columns of an array are equally wide, so that the rows of a table line up.
        let cells = rows.iter().flat_map(|row| row.cells.iter().flatten());
        let indexed = cells.filter(|(label, _)| label.parse::<u64>().is_ok());
        let column = indexed.map(|(label, cell)| self.width_of(label, cell)).fold(0.0, f64::max);
        let mut lines: Vec<Line> = Vec::new();
        let mut labels_above: Vec<(String, f64)> = Vec::new();
        for row in rows {
            let (first, mut labels) = (lines.len(), Vec::new());
            let (mut line, mut left) = (Line::default(), start);
            if !row.heading.is_empty() {
                line.label(MARGIN, 0, row.heading, "soft");
            }
            for slot in row.cells {
                let Some((label, cell)) = slot else {
                    left = line.label(left + PADDING, 0, "…".into(), "soft") + PADDING;
                    continue;
                };
                let width =
                    if label.parse::<u64>().is_ok() { column } else { self.width_of(&label, cell) };
                if left + width > self.width && left > start {
                    lines.push(std::mem::take(&mut line));
                    left = start;
                }
                if !label.is_empty() {
                    labels.push((label.clone(), left));
                    line.label(left + (width - text_width(&label)) / 2.0, 1, label, "soft");
                }
                let content = Content::Cell(cell, (self.text_of)(cell));
                line.items.push(Item { left, width, level: 0, content, variable: None });
                left += width;
            }
            // A table has its column labels once.
            let is_whole = lines.len() == first;
            if is_whole && labels == labels_above {
                line.items.retain(|item| item.level == 0);
            }
            labels_above = if is_whole { labels } else { Vec::new() };
            lines.push(line);
        }
        lines.extend(lines.is_empty().then(Line::default));
        let level = 1 + lines[0].items.iter().map(|item| item.level).max().unwrap_or(0);
        let end = lines[0].label(MARGIN, level, variable.name.clone(), "name");
        lines[0].label(end + PADDING, level, variable.ty.clone(), "soft");
        lines
    }

    fn width_of(&self, label: &str, cell: &Cell) -> f64 {
        let widest = text_width(label).max(text_width(&(self.text_of)(cell)));
        (widest + 2.0 * PADDING).max(LEAST_CELL_WIDTH)
    }
}

/// What has parts of its own, such as a row of a table or an array in a struct, starts a new row.
fn rows_of<'a>(shape: &'a Shape, heading: String, rows: &mut Vec<Row<'a>>) {
    let mut cells = Vec::new();
    let flush = |cells: &mut Vec<_>, rows: &mut Vec<Row<'a>>| {
        if !cells.is_empty() {
            rows.push(Row { heading: heading.clone(), cells: std::mem::take(cells) });
        }
    };
    match shape {
        Shape::Cell(cell) => cells.push(Some((String::new(), cell))),
        Shape::Record(fields) => {
            for (name, field) in fields {
                if let Shape::Cell(cell) = field {
                    cells.push(Some((name.clone(), cell)));
                } else {
                    flush(&mut cells, rows);
                    let dot = if name.is_empty() { "" } else { "." };
                    rows_of(field, format!("{heading}{dot}{name}"), rows);
                }
            }
        }
        Shape::Array { length, elements } => {
            let following = elements.iter().skip(1).map(|(index, _)| index).chain([length]);
            for ((index, element), next) in elements.iter().zip(following) {
                if let Shape::Cell(cell) = element {
                    cells.push(Some((index.to_string(), cell)));
                } else {
                    flush(&mut cells, rows);
                    rows_of(element, format!("{heading}[{index}]"), rows);
                }
                cells.extend((index + 1 < *next).then_some(None));
            }
        }
    }
    flush(&mut cells, rows);
}
