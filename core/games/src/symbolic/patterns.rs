//! Sums a set up as a few patterns: boards on which some points do not matter.
//!
//! A state of the set is widened by freeing one point after another, for as long as every
//! reachable state that matches is still in the set. That gives a prime implicant, with the
//! unreachable states as don't-cares. Of several tries the one that matches most of what is left is
//! kept, with those of its rotations and reflections that hold too; and so on, greedily.

use super::bits::{self, Time};
use super::board::Board;
use super::{Encoding, Symbolic};
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddPointer};
use stepcheck_board::{Bits, Points, State, Transform};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Pattern, Patterns, Test};

/// A value for each bit that matters.
type Cube = Vec<Option<bool>>;

/// The states that one pattern is about: the finished games, or those with one side to move.
struct Kind<'a> {
    all: &'a Bdd,
    /// Those that no pattern may match.
    outside: Bdd,
}

impl<E: Encoding> Symbolic<E> {
    pub(super) fn cover(
        &self,
        board: &Board,
        wanted: &Bdd,
        within: &Bdd,
    ) -> Result<Patterns, Stop> {
        let logic = &self.logic;
        let kind = |all| Ok(Kind { all, outside: logic.minus(all, within)? });
        let kinds =
            [kind(&self.halves[0].sources)?, kind(&self.halves[1].sources)?, kind(&self.over)?];
        let kind_of = |pattern: &Pattern| {
            &kinds[if pattern.over { 2 } else { pattern.example.turn as usize }]
        };
        let matching = |pattern: &Pattern, set: &Bdd| {
            let values = cube(board, pattern).into_iter().enumerate();
            let cube = logic.cube(Time::Now, values.filter_map(|(bit, value)| Some((bit, value?))));
            logic.and(&logic.and(&cube, set)?, kind_of(pattern).all)
        };
        let holds = |pattern: &Pattern| !meets(&kind_of(pattern).outside, &cube(board, pattern));
        let tries = limits::PATTERN_TRIES * limits::PATTERN_NODES
            / within.size().max(limits::PATTERN_NODES);

        let (mut left, mut patterns) = (wanted.clone(), Vec::new());
        let mut random = fastrand::Rng::with_seed(0);
        while patterns.len() < limits::PATTERNS && !left.is_false() {
            let mut tried = Vec::new();
            for _ in 0..tries.max(1) {
                let bits = bits::sample(&left, &mut random).ok_or(Stop::Unsupported)?;
                let pattern = widen(board, board.decode(&bits), holds, &mut random);
                tried.push((logic.count(&matching(&pattern, &left)?), pattern));
            }
            let best = tried.into_iter().max_by(|one, other| one.0.cmp(&other.0));
            let (_, mut pattern) = best.ok_or(Stop::Unsupported)?;
            // Images that match the same states are one and the same.
            let mut matched = vec![matching(&pattern, &self.reachable)?];
            for image in images(board, &pattern).filter(holds) {
                let states = matching(&image, &self.reachable)?;
                if !states.is_false() && !matched.contains(&states) {
                    matched.push(states);
                }
            }
            pattern.states = logic.count(&matched[0]).to_string();
            pattern.wanted = logic.count(&matching(&pattern, wanted)?).to_string();
            pattern.images = matched.len() as u32 - 1;
            patterns.push(pattern);
            left = logic.minus(&left, &logic.any_of(matched)?)?;
        }
        let (wanted, left) = (logic.count(wanted), logic.count(&left));
        Ok(Patterns { patterns, covered: (&wanted - left).to_string(), wanted: wanted.to_string() })
    }
}

fn widen(
    board: &Board,
    example: State,
    holds: impl Fn(&Pattern) -> bool,
    random: &mut fastrand::Rng,
) -> Pattern {
    let over = board.rules.outcome(&example).is_some();
    let mut pattern = Pattern { example, over, ..Pattern::default() };
    pattern.same_header = !holds(&pattern);
    let mut points = board.points.clone();
    random.shuffle(&mut points);
    for point in points {
        let wider = Pattern { free: pattern.free | Points::only(point), ..pattern.clone() };
        if holds(&wider) {
            pattern = wider;
        }
    }
    pattern
}

/// The pattern under each symmetry that leaves the board's constant stones as they are.
fn images(board: &Board, pattern: &Pattern) -> impl Iterator<Item = Pattern> {
    let changing = Points::of(board.points.iter().copied());
    let constant = move |state: &State| state.stones.map(|stones| stones & !changing);
    Transform::all(&board.rules, Points::none()).into_iter().filter_map(move |transform| {
        let example = transform.state(&pattern.example);
        let free = Points::of(pattern.free.points().map(|point| transform.point(point)));
        (constant(&example) == constant(&pattern.example)).then(|| Pattern {
            example,
            free,
            ..pattern.clone()
        })
    })
}

fn cube(board: &Board, pattern: &Pattern) -> Cube {
    let matters = |test: Option<Test>| match test.and_then(Test::point) {
        Some(point) => !pattern.free.has(point),
        None => pattern.same_header,
    };
    let bits = board.encode(&pattern.example).unwrap_or_default();
    bits.into_iter().zip(board.tests()).map(|(bit, test)| matters(test).then_some(bit)).collect()
}

/// Whether some state of the set matches. Unlike a conjunction, this stops at the first.
fn meets(set: &Bdd, cube: &Cube) -> bool {
    let (mut seen, mut waiting): (_, Vec<BddPointer>) =
        (vec![false; set.size()], vec![set.root_pointer()]);
    while let Some(node) = waiting.pop() {
        if node.is_one() {
            return true;
        }
        if !node.is_zero() && !std::mem::replace(&mut seen[node.to_index()], true) {
            let value = cube[set.var_of(node).to_index() / 2];
            waiting.extend((value != Some(true)).then(|| set.low_link_of(node)));
            waiting.extend((value != Some(false)).then(|| set.high_link_of(node)));
        }
    }
    false
}
