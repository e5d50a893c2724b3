//! Ranks by longest path, once a depth-first search has turned the edges that close a cycle.

use crate::draw::geometry::Link;

pub fn assign(nodes: usize, links: &[Link]) -> Vec<usize> {
    let ends = |link: &Link| if link.back { (link.to, link.from) } else { (link.from, link.to) };
    let mut onward = vec![Vec::new(); nodes];
    links.iter().map(ends).for_each(|(from, to)| onward[from].push(to));
    let order = flow_order(&onward);
    let mut place = vec![0; nodes];
    order.iter().enumerate().for_each(|(index, &node)| place[node] = index);

    let (mut below, mut arriving) = (vec![Vec::new(); nodes], vec![0; nodes]);
    for (from, to) in links.iter().map(ends).filter(|(from, to)| from != to) {
        let (upper, lower) = if place[from] < place[to] { (from, to) } else { (to, from) };
        below[upper].push(lower);
        arriving[lower] += 1;
    }
    let mut ranks = vec![0; nodes];
    for &upper in &order {
        for &lower in &below[upper] {
            ranks[lower] = ranks[lower].max(ranks[upper] + 1);
        }
    }
    // A node with more edges below than above shortens them by sinking as far as it can.
    for &node in order.iter().rev().filter(|&&node| below[node].len() > arriving[node]) {
        ranks[node] = below[node].iter().map(|&lower| ranks[lower] - 1).min().unwrap_or(0);
    }
    ranks
}

/// Reverse postorder: only an edge that closes a cycle leads to an earlier node.
fn flow_order(onward: &[Vec<usize>]) -> Vec<usize> {
    let (mut seen, mut finished) = (vec![false; onward.len()], Vec::new());
    for root in 0..onward.len() {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, onward[root].iter())];
        while let Some((node, successors)) = path.last_mut() {
            if let Some(&next) = successors.find(|&&next| !seen[next]) {
                seen[next] = true;
                path.push((next, onward[next].iter()));
            } else {
                finished.push(*node);
                path.pop();
            }
        }
    }
    finished.reverse();
    finished
}
