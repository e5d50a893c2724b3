//! Drawings in SVG. Layout is plain functions; the components only paint.

mod bars;
mod canvas;
mod chart;
mod detour;
mod export;
mod geometry;
mod gestures;
mod graph;
mod layered;
mod spread;
mod tree;

pub use bars::{Bar, bars};
pub use canvas::{Canvas, use_room};
pub use chart::{Chart, Series};
pub use export::Export;
pub use geometry::{Point, Rect, Size, clipped, text_width};
pub use gestures::{ZOOM_STEP, drag_to_scroll, use_pinch};
pub use graph::{Edge, Graph, Layout, Node, Shape};
