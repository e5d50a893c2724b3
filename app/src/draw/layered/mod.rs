//! Layered layout of a directed graph, by Sugiyama's method:
//!
//! 1. `ranks` puts every node below those that lead to it.
//! 2. Nodes take every second layer, and an edge gets a slot in each layer that it passes. Its
//!    first slot holds its label.
//! 3. `order` sorts each layer so that few edges cross.
//! 4. `spacing` moves slots along their layers so that edges are short and straight.

mod order;
mod ranks;
mod routes;
mod spacing;

use super::geometry::{Link, Placement, Point, Rect, Size};

/// More than this would hold up the page, and could not be read.
const MAX_SLOTS: usize = 12_000;
const LAYER_GAP: f64 = 13.0;
const MARGIN: f64 = 10.0;

/// A place in a layer. The graph's nodes come first, and keep their numbers.
#[derive(Default)]
struct Slot {
    layer: usize,
    size: Size,
    is_node: bool,
    /// Room on its right, for edges back to itself.
    loops: f64,
    above: Vec<Tie>,
    below: Vec<Tie>,
}

/// A piece of an edge, to a slot in the next layer.
#[derive(Clone, Copy)]
struct Tie {
    slot: usize,
    back: bool,
}

/// `None` if the graph is too large.
pub fn place(sizes: &[Size], links: &[Link], rightwards: bool) -> Option<Placement> {
    if !rightwards {
        return downwards(sizes, links);
    }
    let sizes: Vec<Size> = sizes.iter().map(Size::transposed).collect();
    let turn = |link: &Link| Link { label: link.label.transposed(), ..*link };
    let links: Vec<Link> = links.iter().map(turn).collect();
    downwards(&sizes, &links).map(Placement::transposed)
}

fn downwards(sizes: &[Size], links: &[Link]) -> Option<Placement> {
    let ranks = ranks::assign(sizes.len(), links);
    let passed = |link: &Link| 2 * ranks[link.from].abs_diff(ranks[link.to]);
    if links.iter().map(passed).sum::<usize>() > MAX_SLOTS {
        return None;
    }
    let node = |(&size, rank)| Slot { layer: 2 * rank, size, is_node: true, ..Slot::default() };
    let mut slots: Vec<Slot> = sizes.iter().zip(&ranks).map(node).collect();
    let chains: Vec<Vec<usize>> = links.iter().map(|link| thread(link, &mut slots)).collect();
    let layers = order::untangle(&slots);
    let (across, width) = spacing::spread(&slots, &layers, &chains);

    let mut top = MARGIN;
    let band = |layer: &Vec<usize>| {
        let height = layer.iter().map(|&slot| slots[slot].size.height).fold(0.0, f64::max);
        top += height + LAYER_GAP;
        (top - LAYER_GAP - height / 2.0, height)
    };
    let bands: Vec<(f64, f64)> = layers.iter().map(band).collect();
    // Among nodes a bend is as tall as its layer, so that edges slant only where no node is.
    let rect = |(slot, x): (&Slot, f64)| {
        let (y, height) = bands[slot.layer];
        let height = if slot.layer.is_multiple_of(2) { height } else { 0.0 };
        let size = if slot.is_node { slot.size } else { Size { height, ..slot.size } };
        Rect { centre: Point { x, y }, size }
    };
    let mut rects: Vec<Rect> = slots.iter().zip(across).map(rect).collect();
    let edges = routes::draw(links, &chains, &rects);
    rects.truncate(sizes.len());
    let size = Size { width, height: top - LAYER_GAP + MARGIN };
    Some(Placement { size, nodes: rects, edges })
}

/// Adds the slots that an edge passes, and returns them from end to end.
fn thread(link: &Link, slots: &mut Vec<Slot>) -> Vec<usize> {
    let (start, end) = (slots[link.from].layer, slots[link.to].layer);
    let mut chain = vec![link.from];
    if link.from == link.to {
        slots[link.from].loops += routes::loop_width(link);
        return chain;
    }
    for step in 1..start.abs_diff(end) {
        chain.push(slots.len());
        let layer = if start < end { start + step } else { start - step };
        let size = if step == 1 { link.label } else { Size::default() };
        slots.push(Slot { layer, size, ..Slot::default() });
    }
    chain.push(link.to);
    let back = start > end;
    for pair in chain.windows(2) {
        let (upper, lower) = if back { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
        slots[upper].below.push(Tie { slot: lower, back });
        slots[lower].above.push(Tie { slot: upper, back });
    }
    chain
}

#[cfg(test)]
mod tests;
