//! Draws each edge through its slots, from the border of one node to that of the other.

use crate::draw::geometry::{Link, Point, Rect, Route};

const LOOP_REACH: f64 = 22.0;

pub fn loop_width(link: &Link) -> f64 {
    LOOP_REACH + link.label.width + 4.0
}

pub fn draw(links: &[Link], chains: &[Vec<usize>], rects: &[Rect]) -> Vec<Route> {
    let mut loops_beside = vec![0.0; rects.len()];
    let route = |(link, chain): (&Link, &Vec<usize>)| {
        let (from, to) = (rects[link.from], rects[link.to]);
        let [_, bends @ .., _] = &chain[..] else {
            loops_beside[link.from] += loop_width(link);
            return to_itself(link, from, loops_beside[link.from]);
        };
        let onward = (to.centre.y - from.centre.y).signum();
        let through = |&slot: &usize| {
            let Rect { centre, size } = rects[slot];
            [-0.5, 0.5].map(|side| Point { y: centre.y + side * onward * size.height, ..centre })
        };
        let mut points: Vec<Point> = bends.iter().flat_map(through).collect();
        points.dedup();
        for node in [to, from] {
            let last = points[points.len() - 1];
            let goes_round = link.back && bends.len() > 1;
            match goes_round.then(|| side_port(node, last.x, rects)).flatten() {
                Some(side) => points.extend([Point { x: last.x, ..side }, side]),
                None => points.push(port(node, last)),
            }
            points.reverse();
        }
        Route { points, label: rects[bends[0]].centre }
    };
    links.iter().zip(chains).map(route).collect()
}

/// The place on a node's top or bottom that faces `towards`, clear of the corners.
fn port(Rect { centre, size }: Rect, towards: Point) -> Point {
    let (rise, room) = (towards.y - centre.y, (size.width / 2.0 - 10.0).max(0.0));
    let aside = towards.x - centre.x;
    // Squeezed rather than cut off, so that edges from far to one side still land apart.
    let x = centre.x + aside * room / aside.hypot(room).max(1.0);
    Point { x, y: centre.y + size.height / 2.0 * rise.signum() }
}

/// The middle of the node's side that faces `x`, if nothing in its layer is in between.
fn side_port(node: Rect, x: f64, rects: &[Rect]) -> Option<Point> {
    let Rect { centre, size } = node;
    let (way, distance) = ((x - centre.x).signum(), (x - centre.x).abs());
    let in_the_way = |other: &Rect| {
        let ahead = (other.centre.x - centre.x) * way;
        other.centre.y == centre.y && ahead > 0.0 && ahead - other.size.width / 2.0 < distance + 6.0
    };
    let clear = distance > size.width / 2.0 + 12.0 && !rects.iter().any(in_the_way);
    clear.then_some(Point { x: centre.x + way * size.width / 2.0, ..centre })
}

/// `beside` is the room taken by the node's loops so far, this one included.
fn to_itself(link: &Link, Rect { centre, size }: Rect, beside: f64) -> Route {
    let side = centre.x + size.width / 2.0;
    let turn = side + beside - loop_width(link) + LOOP_REACH;
    let corners = [(side, -0.2), (turn, -0.5), (turn, 0.5), (side, 0.2)];
    let points = corners.map(|(x, share)| Point { x, y: centre.y + share * size.height.min(34.0) });
    Route {
        points: points.into(),
        label: Point { x: turn + 2.0 + link.label.width / 2.0, ..centre },
    }
}
