use super::*;

const BOX: Size = Size { width: 60.0, height: 28.0 };

fn link(from: usize, to: usize) -> Link {
    Link { from, to, label: Size::default(), back: false }
}

fn crosses(one: &[Point], other: &[Point]) -> bool {
    let straddles = |line: &[Point], other: &[Point]| {
        let side = |point: Point| {
            (line[1].x - line[0].x) * (point.y - line[0].y)
                - (line[1].y - line[0].y) * (point.x - line[0].x)
        };
        side(other[0]) * side(other[1]) < -1e-6
    };
    straddles(one, other) && straddles(other, one)
}

#[test]
fn a_loop_around_a_branch_runs_downwards_without_a_crossing() {
    let edges = [(0, 1), (1, 2), (1, 5), (2, 3), (2, 4), (3, 1), (4, 1)];
    let links = edges.map(|(from, to)| Link { back: to < from, ..link(from, to) });
    let Placement { nodes, edges, .. } = place(&[BOX; 6], &links, false).unwrap();
    for Link { from, to, back, .. } in links {
        assert_eq!(nodes[to].centre.y < nodes[from].centre.y, back);
    }
    let pieces: Vec<_> = edges.iter().flat_map(|route| route.points.windows(2)).collect();
    assert!(pieces.iter().all(|one| pieces.iter().all(|other| !crosses(one, other))));
}

#[test]
fn in_any_graph_nodes_keep_apart_and_edges_join_them_within_the_drawing() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let count = random.usize(1..12);
        let mut size =
            || Size { width: random.f64() * 90.0 + 1.0, height: random.f64() * 50.0 + 1.0 };
        let sizes: Vec<Size> = (0..count).map(|_| size()).collect();
        let label = size();
        let links: Vec<Link> = (0..round % 20)
            .map(|_| Link {
                label,
                back: random.bool(),
                ..link(random.usize(..count), random.usize(..count))
            })
            .collect();
        let Placement { size, nodes, edges } = place(&sizes, &links, random.bool()).unwrap();
        let touches = |rect: &Rect, Point { x, y }, Size { width, height }| {
            (x - rect.centre.x).abs() < (rect.size.width + width) / 2.0 + 0.01
                && (y - rect.centre.y).abs() < (rect.size.height + height) / 2.0 + 0.01
        };
        for (index, node) in nodes.iter().enumerate() {
            assert!(nodes[..index].iter().all(|other| !touches(node, other.centre, other.size)));
        }
        for (link, route) in links.iter().zip(&edges) {
            assert!(touches(&nodes[link.from], route.points[0], Size::default()));
            assert!(touches(&nodes[link.to], *route.points.last().unwrap(), Size::default()));
            let inside = |point: &Point| {
                (0.0..size.width).contains(&point.x) && (0.0..size.height).contains(&point.y)
            };
            assert!(route.points.iter().all(inside));
        }
    }
}

#[test]
fn a_graph_with_too_many_long_edges_is_declined() {
    let links: Vec<Link> =
        (1..200).flat_map(|node| [link(node - 1, node), link(0, node)]).collect();
    assert_eq!(place(&[BOX; 200], &links, false), None);
}
