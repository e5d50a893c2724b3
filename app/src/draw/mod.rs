//! Drawings in SVG. Layout is plain functions; the components only paint.

mod canvas;
mod chart;
mod detour;
mod export;
mod geometry;
mod graph;
mod layered;
mod spread;
mod tree;

pub use canvas::Canvas;
pub use chart::{Chart, Series};
pub use export::Export;
pub use geometry::{Point, Rect, Size, text_width};
pub use graph::{Edge, Graph, Layout, Node, Shape};
