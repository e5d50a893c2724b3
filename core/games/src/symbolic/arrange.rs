//! Places a diagram's nodes across the page, by the barycentre method: sweeping down and up in
//! turn, each node moves to the mean of its neighbours, and each level is then spaced out.
//!
//! It is done here, in the worker, as thousands of nodes would cost the page a frame.

use stepcheck_protocol::games::{Diagram, Entry, Target};

/// An odd number, so that the last one goes down.
const SWEEPS: usize = 7;

pub fn arrange(diagram: &mut Diagram) {
    let count = diagram.nodes.len();
    // Each neighbour, and how far to its side this node should lie: "no" goes left, "yes" right.
    let (mut above, mut below) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    // The entries stand still, in places after the nodes'.
    let mut xs: Vec<f32> = vec![0.5; count];
    for entry in &diagram.entries {
        if let Target::Node(to) = entry.to {
            above[to as usize].push((xs.len(), 0.0));
            xs.push(Entry::x(entry.header));
        }
    }
    for (from, node) in diagram.nodes.iter().enumerate() {
        let forks = !node.branches.contains(&Target::Leaf(false));
        let lean = if forks { 0.5 / diagram.widest as f32 } else { 0.0 };
        for (to, side) in node.branches.into_iter().zip([-lean, lean]) {
            if let Target::Node(to) = to {
                above[to as usize].push((from, side));
                below[from].push((to as usize, -side));
            }
        }
    }
    let mut indices = 0..count;
    let mut rows: Vec<Vec<usize>> = diagram
        .levels
        .iter()
        .map(|level| indices.by_ref().take(level.nodes as usize).collect())
        .collect();
    for sweep in 0..SWEEPS {
        let neighbours = if sweep % 2 == 0 { &above } else { &below };
        for row in &mut rows {
            for &node in row.iter().filter(|&&node| !neighbours[node].is_empty()) {
                let sum: f32 = neighbours[node].iter().map(|&(other, side)| xs[other] + side).sum();
                xs[node] = sum / neighbours[node].len() as f32;
            }
            row.sort_by(|&one, &other| xs[one].total_cmp(&xs[other]));
            space_out(&mut xs, row, diagram.spacing(row.len() as u32));
        }
        rows.reverse();
    }
    diagram.nodes.iter_mut().zip(xs).for_each(|(node, x)| node.x = x);
}

/// Takes the mean of pushing crowded nodes to the right and pushing them to the left.
fn space_out(xs: &mut [f32], row: &[usize], gap: f32) {
    let push = |last: &mut f32, &node: &usize| {
        *last = xs[node].max(*last + gap);
        Some(*last)
    };
    let rightwards: Vec<f32> = row.iter().scan(f32::MIN, push).collect();
    let mut leftwards = f32::MAX;
    for (place, &node) in row.iter().enumerate().rev() {
        leftwards = xs[node].min(leftwards - gap);
        let (before, after) = (place as f32 + 0.5, (row.len() - place) as f32 - 0.5);
        xs[node] = leftwards.midpoint(rightwards[place]).max(before * gap).min(1.0 - after * gap);
    }
}
