//! Points, boxes and curves, in drawing units: pixels at the normal type size.

use std::fmt::Write;

/// The size of text in a drawing, as `draw.css` sets it.
pub const FONT_SIZE: f64 = 13.0;
pub const LINE_HEIGHT: f64 = 17.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub centre: Point,
    pub size: Size,
}

impl Point {
    fn transpose(&mut self) {
        std::mem::swap(&mut self.x, &mut self.y);
    }
}

impl Size {
    pub fn transposed(&self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl Rect {
    pub fn left(&self) -> f64 {
        self.centre.x - self.size.width / 2.0
    }

    pub fn top(&self) -> f64 {
        self.centre.y - self.size.height / 2.0
    }
}

/// The width of a line of the monospace font, in which Chinese characters are a whole em.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter >= '\u{2e80}' { FONT_SIZE } else { 0.6 * FONT_SIZE }).sum()
}

/// The text, cut short with `…` if it has more than `most` letters.
pub fn clipped(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// Where everything in a graph goes.
#[derive(Debug, Default, PartialEq)]
pub struct Placement {
    pub size: Size,
    pub nodes: Vec<Rect>,
    pub edges: Vec<Route>,
}

impl Placement {
    /// Mirrored in the diagonal, so that downwards becomes rightwards.
    pub fn transposed(mut self) -> Self {
        for node in &mut self.nodes {
            node.centre.transpose();
            node.size = node.size.transposed();
        }
        for route in &mut self.edges {
            route.points.iter_mut().chain([&mut route.label]).for_each(Point::transpose);
        }
        Self { size: self.size.transposed(), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub points: Vec<Point>,
    pub label: Point,
}

/// An edge as layout sees it.
#[derive(Clone, Copy, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: Size,
    /// Laid out as if reversed, so that it is the one that points upwards.
    pub back: bool,
}

impl Route {
    /// A curve from end to end that rounds off each corner.
    pub fn path(&self) -> String {
        let [first, .., last] = self.points[..] else { return String::new() };
        let mut path = format!("M{:.1} {:.1}", first.x, first.y);
        for corner in self.points.windows(3) {
            let halfway = |end: Point| ((end.x + corner[1].x) / 2.0, (end.y + corner[1].y) / 2.0);
            let ((x0, y0), Point { x, y }, (x2, y2)) =
                (halfway(corner[0]), corner[1], halfway(corner[2]));
            let _ = write!(path, "L{x0:.1} {y0:.1}Q{x:.1} {y:.1} {x2:.1} {y2:.1}");
        }
        path + &format!("L{:.1} {:.1}", last.x, last.y)
    }

    /// The SVG transform that puts an arrowhead, drawn pointing right at the origin, on the end.
    pub fn tip(&self) -> String {
        let [.., from, to] = self.points[..] else { return String::new() };
        let degrees = (to.y - from.y).atan2(to.x - from.x).to_degrees();
        format!("translate({:.1} {:.1}) rotate({degrees:.0})", to.x, to.y)
    }
}
