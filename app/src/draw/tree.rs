//! Layout of a tree or forest in linear time: each subtree gets a band as wide as it needs.
//! A parent must come before its children.

use super::geometry::{Link, Placement, Point, Rect, Route, Size};

const GAP: f64 = 10.0;
const RANK_GAP: f64 = 18.0;

pub fn place(sizes: &[Size], links: &[Link]) -> Placement {
    let mut parents: Vec<Option<&Link>> = vec![None; sizes.len()];
    links.iter().filter(|link| link.from < link.to).for_each(|link| parents[link.to] = Some(link));
    // A node's band, and how much of it its children's bands take.
    let (mut bands, mut below) = (vec![0.0; sizes.len()], vec![0.0; sizes.len()]);
    for node in (0..sizes.len()).rev() {
        let label = parents[node].map_or(0.0, |link| link.label.width);
        bands[node] = f64::max(sizes[node].width.max(label) + GAP, below[node]);
        if let Some(link) = parents[node] {
            below[link.from] += bands[node];
        }
    }
    let mut placement =
        Placement { size: Size { width: GAP / 2.0, height: 0.0 }, ..Placement::default() };
    // Where each node's next child starts.
    let mut starts = vec![0.0; sizes.len()];
    for (node, &size) in sizes.iter().enumerate() {
        let (start, top) = match parents[node] {
            Some(link) => {
                let parent = placement.nodes[link.from];
                // A wide fan of edges needs more room to be told apart.
                let gap = RANK_GAP + link.label.height.max((below[link.from] / 14.0).min(40.0));
                (&mut starts[link.from], parent.top() + parent.size.height + gap)
            }
            None => (&mut placement.size.width, GAP),
        };
        let x = *start + bands[node] / 2.0;
        *start += bands[node];
        starts[node] = x - below[node] / 2.0;
        placement.nodes.push(Rect { centre: Point { x, y: top + size.height / 2.0 }, size });
        placement.size.height = placement.size.height.max(top + size.height + GAP);
    }
    placement.size.width += GAP / 2.0;
    let route = |link: &Link| {
        let (parent, child) = (placement.nodes[link.from], placement.nodes[link.to]);
        let from = Point { x: parent.centre.x, y: parent.top() + parent.size.height };
        let to = Point { x: child.centre.x, y: child.top() };
        let bend = Point { x: to.x, y: from.y + (to.y - from.y) * 0.35 };
        let label = Point { x: from.x + (to.x - from.x) * 0.85, y: (from.y + to.y) / 2.0 - 2.0 };
        Route { points: vec![from, bend, to], label }
    };
    placement.edges = links.iter().map(route).collect();
    placement
}

#[test]
fn siblings_do_not_overlap_and_their_parent_is_centred() {
    let links = [(0, 1), (0, 2), (1, 3), (1, 4)].map(|(from, to)| Link {
        from,
        to,
        label: Size::default(),
        back: false,
    });
    let nodes = place(&[Size { width: 30.0, height: 20.0 }; 5], &links).nodes;
    assert_eq!(nodes[1].centre.x, (nodes[3].centre.x + nodes[4].centre.x) / 2.0);
    assert!(nodes[3].left() + 30.0 < nodes[4].left() && nodes[4].left() + 30.0 < nodes[2].left());
}
