//! Places a BDD, whose ranks are given.
//!
//! An edge that skips a rank gets a waypoint there, so that it passes no node. Each rank is sorted
//! by where its neighbours are, and its members then move as near to them as their widths allow.

use crate::draw::Point;
use std::collections::BTreeMap;
use stepcheck_protocol::fixpoint::{BddView, Branches};

const NODE_ROOM: f64 = 34.0;
const WAYPOINT_ROOM: f64 = 11.0;
const SORTING_SWEEPS: usize = 4;
const SETTLING_SWEEPS: usize = 8;
/// With more variables than this, those that no node tests get no row.
const ALL_ROWS: usize = 7;

#[derive(Debug, Default, PartialEq)]
pub struct Placed {
    /// The rank that each row shows. The last is that of the terminals.
    pub rows: Vec<u32>,
    /// In the order of the view's nodes; `y` is the row.
    pub nodes: Vec<Point>,
    pub edges: Vec<Wire>,
    pub width: f64,
}

#[derive(Debug, PartialEq)]
pub struct Wire {
    pub from: usize,
    pub to: usize,
    pub high: bool,
    pub points: Vec<Point>,
}

/// A node or a waypoint.
#[derive(Default)]
struct Item {
    row: usize,
    x: f64,
    room: f64,
    /// Each with the side to which the lower of the two should lie.
    above: Vec<(usize, f64)>,
    below: Vec<(usize, f64)>,
}

pub fn place(view: &BddView) -> Placed {
    let tested = |&rank: &u32| {
        view.labels.len() <= ALL_ROWS || view.nodes.iter().any(|node| node.rank == rank)
    };
    let rows: Vec<u32> = (0..=view.labels.len() as u32).filter(tested).collect();
    let row_of = |rank: u32| rows.partition_point(|&row| row < rank);
    let node = |rank| Item { row: row_of(rank), room: NODE_ROOM, ..Item::default() };
    let mut items: Vec<Item> = view.nodes.iter().map(|each| node(each.rank)).collect();

    // Edges of one kind into one node share their waypoints.
    let mut waypoints = BTreeMap::new();
    let mut chains = Vec::new();
    for (from, node) in view.nodes.iter().enumerate() {
        let Branches::Decision { low, high } = node.branches else { continue };
        for (target, is_high) in [(low, false), (high, true)] {
            let Some(to) = view.nodes.iter().position(|node| node.id == target) else { continue };
            let mut chain = vec![from];
            for row in items[from].row + 1..items[to].row {
                chain.push(*waypoints.entry((to, is_high, row)).or_insert_with(|| {
                    items.push(Item { row, room: WAYPOINT_ROOM, ..Item::default() });
                    items.len() - 1
                }));
            }
            chain.push(to);
            for pair in chain.windows(2) {
                let side = if pair[0] != from {
                    0.0
                } else if is_high {
                    6.0
                } else {
                    -6.0
                };
                items[pair[0]].below.push((pair[1], -side));
                items[pair[1]].above.push((pair[0], side));
            }
            chains.push((from, to, is_high, chain));
        }
    }

    let in_row = |row| (0..items.len()).filter(|&item| items[item].row == row).collect();
    let mut members: Vec<Vec<usize>> = (0..rows.len()).map(in_row).collect();
    // The terminals never change places: 0 is left of 1, and a tree's leaves stay in order.
    if let Some(terminals) = members.last_mut().filter(|terminals| terminals.len() == 2) {
        terminals.sort_by_key(|&item| {
            view.nodes.get(item).map(|node| node.branches == Branches::Terminal(true))
        });
    }
    for sweep in 0..SORTING_SWEEPS + SETTLING_SWEEPS {
        for row in 0..rows.len() {
            let row = if sweep % 2 == 0 { row } else { rows.len() - 1 - row };
            let sorts =
                sweep < SORTING_SWEEPS && sweep % 2 == 0 && rows[row] < view.labels.len() as u32;
            settle(&mut items, &mut members[row], sweep % 2 == 0, sorts);
        }
    }

    let left = items.iter().map(|item| item.x - item.room / 2.0).fold(f64::MAX, f64::min);
    let point = |item: usize| Point { x: items[item].x - left, y: items[item].row as f64 };
    let wire = |(from, to, high, chain): (_, _, _, Vec<usize>)| Wire {
        from,
        to,
        high,
        points: chain.into_iter().map(point).collect(),
    };
    Placed {
        width: items.iter().map(|item| item.x - left + item.room / 2.0).fold(NODE_ROOM, f64::max),
        nodes: (0..view.nodes.len()).map(point).collect(),
        edges: chains.into_iter().map(wire).collect(),
        rows,
    }
}

/// Moves a row towards the one before it in this sweep. Members that would overlap move as a block.
fn settle(items: &mut [Item], row: &mut [usize], downwards: bool, sorts: bool) {
    for &item in row.iter() {
        let neighbours = if downwards { &items[item].above } else { &items[item].below };
        if !neighbours.is_empty() {
            let sum: f64 = neighbours.iter().map(|&(other, side)| items[other].x + side).sum();
            items[item].x = sum / neighbours.len() as f64;
        }
    }
    if sorts {
        row.sort_by(|&one, &other| items[one].x.total_cmp(&items[other].x));
    }
    let mut offset = 0.0;
    let mut offsets = Vec::new();
    // How many members each block has, and the sum of the shifts that they ask for.
    let mut blocks: Vec<(usize, f64)> = Vec::new();
    for &item in row.iter() {
        offsets.push(offset + items[item].room / 2.0);
        let mut block = (1, items[item].x - offset - items[item].room / 2.0);
        offset += items[item].room;
        while let Some((count, sum)) =
            blocks.pop_if(|(count, sum)| *sum / *count as f64 > block.1 / block.0 as f64)
        {
            block = (block.0 + count, block.1 + sum);
        }
        blocks.push(block);
    }
    let shifts =
        blocks.iter().flat_map(|&(count, sum)| std::iter::repeat_n(sum / count as f64, count));
    for ((&item, offset), shift) in row.iter().zip(offsets).zip(shifts) {
        items[item].x = offset + shift;
    }
}

#[test]
fn a_tree_keeps_its_rows_in_order_with_parents_between_their_branches() {
    use stepcheck_protocol::fixpoint::{BddNodeId, Label, ViewNode};
    let node = |id: u32| ViewNode {
        id: BddNodeId(id),
        rank: id.ilog2(),
        branches: match id {
            8.. => Branches::Terminal(true),
            _ => Branches::Decision { low: BddNodeId(2 * id), high: BddNodeId(2 * id + 1) },
        },
    };
    let labels = (0..3).map(|level| Label { level, name: String::new(), group: 0 }).collect();
    let placed =
        place(&BddView { labels, nodes: (1..16).map(node).collect(), ..BddView::default() });
    assert!(placed.nodes[7..].windows(2).all(|pair| pair[1].x - pair[0].x >= NODE_ROOM - 0.01));
    assert!(placed.edges.iter().all(|wire| (wire.points[1].x > wire.points[0].x) == wire.high));
}
