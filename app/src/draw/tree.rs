//! Layout of a tree or forest, after Reingold and Tilford: each subtree is moved as close to the one
//! before as their outlines allow, and a parent stands midway above its children. A parent must
//! come before its children.

use super::geometry::{Link, Placement, Point, Rect, Route, Size};

const GAP: f64 = 10.0;
const RANK_GAP: f64 = 14.0;

/// The left and right edge of a subtree in each of its rows, from the top.
type Outline = Vec<(f64, f64)>;

pub fn place(sizes: &[Size], links: &[Link]) -> Placement {
    let mut parents: Vec<Option<&Link>> = vec![None; sizes.len()];
    links.iter().filter(|link| link.from < link.to).for_each(|link| parents[link.to] = Some(link));
    // The roots are the children of one more node, which is not drawn.
    let (mut children, mut depths) = (vec![Vec::new(); sizes.len() + 1], vec![0; sizes.len()]);
    for (node, parent) in parents.iter().enumerate() {
        children[parent.map_or(sizes.len(), |link| link.from)].push(node);
        depths[node] = parent.map_or(0, |link| depths[link.from] + 1);
    }
    // Each node's distance to the right of its parent.
    let (mut offsets, mut outlines) = (vec![0.0; sizes.len()], vec![Outline::new(); sizes.len()]);
    for node in (0..sizes.len()).rev() {
        let half = sizes[node].width.max(parents[node].map_or(0.0, |link| link.label.width)) / 2.0;
        let mut outline = side_by_side(&children[node], &mut outlines, &mut offsets);
        outline.insert(0, (-half, half));
        outlines[node] = outline;
    }
    let whole = side_by_side(&children[sizes.len()], &mut outlines, &mut offsets);
    let (left, right) =
        whole.iter().fold((0.0, 0.0), |(left, right), row| (row.0.min(left), row.1.max(right)));

    // The room above each row, and its height. A wide fan of edges needs more to be told apart.
    let mut rows = vec![(GAP, 0.0); whole.len()];
    for (node, size) in sizes.iter().enumerate() {
        let fan =
            |link: &Link| RANK_GAP + link.label.height.max((offsets[node].abs() / 7.0).min(40.0));
        let (above, height) = rows[depths[node]];
        rows[depths[node]] = (parents[node].map_or(0.0, fan).max(above), size.height.max(height));
    }
    let mut bottom = 0.0;
    let mut middle = |(above, height): (f64, f64)| {
        bottom += above + height;
        bottom - height / 2.0
    };
    let middles: Vec<f64> = rows.into_iter().map(&mut middle).collect();
    let size = Size { width: right - left + 2.0 * GAP, height: bottom + GAP / 2.0 };
    let mut placement = Placement { size, ..Placement::default() };
    for (node, &size) in sizes.iter().enumerate() {
        let base = parents[node].map_or(GAP - left, |link| placement.nodes[link.from].centre.x);
        placement.nodes.push(Rect {
            centre: Point { x: base + offsets[node], y: middles[depths[node]] },
            size,
        });
    }
    let route = |link: &Link| {
        let (parent, child) = (placement.nodes[link.from], placement.nodes[link.to]);
        let from = Point { x: parent.centre.x, y: parent.top() + parent.size.height };
        let to = Point { x: child.centre.x, y: child.top() };
        let bend = Point { x: to.x, y: from.y + (to.y - from.y) * 0.15 };
        Route { points: vec![from, bend, to], label: Point { y: to.y - 15.0, ..to } }
    };
    placement.edges = links.iter().map(route).collect();
    placement
}

/// Sets the offsets of some siblings about their middle, and gives their outline.
fn side_by_side(siblings: &[usize], outlines: &mut [Outline], offsets: &mut [f64]) -> Outline {
    let (mut joined, mut last) = (Outline::new(), 0.0);
    for &node in siblings {
        let outline = std::mem::take(&mut outlines[node]);
        last = joined
            .iter()
            .zip(&outline)
            .map(|(before, row)| before.1 + GAP - row.0)
            .fold(0.0, f64::max);
        offsets[node] = last;
        for (depth, (left, right)) in outline.into_iter().enumerate() {
            match joined.get_mut(depth) {
                Some(row) => row.1 = right + last,
                None => joined.push((left + last, right + last)),
            }
        }
    }
    siblings.iter().for_each(|&node| offsets[node] -= last / 2.0);
    joined.into_iter().map(|(left, right)| (left - last / 2.0, right - last / 2.0)).collect()
}

#[test]
fn no_two_nodes_overlap_and_a_parent_is_centred() {
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = |_| Size { width: 10.0 + 50.0 * random.f64(), height: 20.0 };
        let sizes: Vec<Size> = (0..20).map(size).collect();
        let link = |to| Link { from: random.usize(..to), to, label: Size::default(), back: false };
        let links: Vec<Link> = (1..20).map(link).collect();
        let Placement { nodes, size, .. } = place(&sizes, &links);
        for (index, node) in nodes.iter().enumerate() {
            let apart = |other: &Rect| {
                other.centre.y != node.centre.y
                    || (other.centre.x - node.centre.x).abs()
                        > (other.size.width + node.size.width) / 2.0
            };
            assert!(nodes[..index].iter().all(apart));
            assert!(node.left() > 0.0 && node.left() + node.size.width < size.width);
            let below: Vec<f64> = links
                .iter()
                .filter(|link| link.from == index)
                .map(|link| nodes[link.to].centre.x)
                .collect();
            let middle = below.first().zip(below.last()).map(|(first, last)| (first + last) / 2.0);
            assert!(middle.is_none_or(|middle| (middle - node.centre.x).abs() < 1e-6));
        }
    }
}
