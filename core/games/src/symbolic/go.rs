//! The rules of Go as BDDs.
//!
//! Whether a chain has a liberty is not a local matter, but this is: *a stone may vanish only if,
//! after the move, each neighbour is an enemy stone or has vanished too*. That allows any set of
//! chains without liberties to vanish. The board that results must be legal, which leaves only
//! the move in which they all do, and rules out suicide.

use super::bits::{Logic, Time, is_next};
use super::board::Board;
use biodivine_lib_bdd::Bdd;
use num_bigint::BigUint;
use stepcheck_board::{Bits, Goal, Grid, Point, Rules, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

/// How many boards of this size have no chain without a liberty.
pub fn legal_boards(width: u8, height: u8, deadline: &Deadline) -> Result<BigUint, Stop> {
    let grid = Grid::new(width, height);
    let board = Board::new(
        &Rules { playable: grid.all, grid, goal: Goal::Area { komi: 0.0 } },
        &State::default(),
    );
    let logic = Logic::new(board.bits(), deadline);
    let head = [
        board.turn(&logic, Time::Now, Side::X),
        board.passes(&logic, Time::Now, 0),
        board.ko(&logic, Time::Now, None),
    ];
    Ok(logic.count(&logic.and(&logic.all_of(head)?, &board.legal(&logic)?)?))
}

impl Board {
    /// The boards on which no stones could vanish.
    pub fn legal(&self, logic: &Logic) -> Result<Bdd, Stop> {
        let mut legal = logic.all_of(
            self.points
                .iter()
                .map(|&point| logic.exists(&self.stays(logic, point), is_next))
                .collect::<Result<Vec<_>, _>>()?,
        )?;
        for victim in Side::BOTH {
            let removal = logic.all_of(
                self.points.iter().map(|&point| self.stays_or_vanishes(logic, point, victim)),
            )?;
            let any = logic
                .any_of(self.points.iter().map(|&point| self.vanishes(logic, point, victim)))?;
            let dead = logic.and_exists(
                &logic.and(&removal, &self.only_the_dead(logic, victim)?)?,
                &any,
                is_next,
            )?;
            legal = logic.minus(&legal, &dead)?;
        }
        Ok(legal)
    }

    /// The side's moves, apart from the change of turn.
    pub fn go_moves(&self, logic: &Logic, side: Side) -> Result<Bdd, Stop> {
        let victim = side.other();
        let placing =
            self.one_stone(logic, side, |point| self.stays_or_vanishes(logic, point, victim))?;
        let placing = logic.and(&placing, &self.only_the_dead(logic, victim)?)?;
        let (mut kos, mut allowed) = (Vec::new(), Vec::new());
        for &point in &self.points {
            for taken in (self.rules.grid.neighbours(point) & self.rules.playable).points() {
                kos.push((
                    point,
                    taken,
                    logic.and(&placing, &self.ko_shape(logic, side, point, taken)?)?,
                ));
            }
        }
        // Taking back a ko always makes a new one, so only these moves can be forbidden.
        for (point, taken, shape) in &kos {
            allowed.push(logic.all_of([
                self.ko(logic, Time::Now, Some(*point)).not(),
                self.ko(logic, Time::Next, Some(*taken)),
                shape.clone(),
            ])?);
        }
        let plain =
            logic.minus(&placing, &logic.any_of(kos.into_iter().map(|(_, _, shape)| shape))?)?;
        allowed.push(logic.and(&self.ko(logic, Time::Next, None), &plain)?);
        let placing = logic.and(&self.passes(logic, Time::Next, 0), &logic.any_of(allowed)?)?;

        let one_more = logic.any_of([0, 1].map(|passes| {
            self.passes(logic, Time::Now, passes).and(&self.passes(
                logic,
                Time::Next,
                self.rules.passes_after(side, passes),
            ))
        }))?;
        let unchanged = self.points.iter().map(|&point| self.stays(logic, point));
        logic.or(
            &placing,
            &logic.all_of(unchanged.chain([one_more, self.ko(logic, Time::Next, None)]))?,
        )
    }

    /// A stone is played among enemy stones alone, and takes just one.
    fn ko_shape(&self, logic: &Logic, side: Side, point: Point, taken: Point) -> Result<Bdd, Stop> {
        let around = self
            .rules
            .grid
            .neighbours(point)
            .points()
            .map(|beside| self.holds(logic, Time::Now, beside, Some(side.other())));
        let rest = self
            .points
            .iter()
            .filter(|&&other| other != point && other != taken)
            .map(|&other| self.stays(logic, other));
        logic.all_of(rest.chain(around).chain([
            self.changes(logic, point, None, Some(side)),
            self.vanishes(logic, taken, side.other()),
        ]))
    }

    fn vanishes(&self, logic: &Logic, point: Point, victim: Side) -> Bdd {
        self.changes(logic, point, Some(victim), None)
    }

    fn stays_or_vanishes(&self, logic: &Logic, point: Point, victim: Side) -> Bdd {
        self.stays(logic, point).or(&self.vanishes(logic, point, victim))
    }

    fn only_the_dead(&self, logic: &Logic, victim: Side) -> Result<Bdd, Stop> {
        let smothers = |beside| {
            self.holds(logic, Time::Next, beside, Some(victim.other()))
                .or(&self.vanishes(logic, beside, victim))
        };
        let rule = |&point: &Point| {
            Ok(self
                .vanishes(logic, point, victim)
                .imp(&logic.all_of(self.rules.grid.neighbours(point).points().map(smothers))?))
        };
        self.points
            .iter()
            .rev()
            .try_fold(logic.constant(true), |rules, point| logic.and(&rules, &rule(point)?))
    }

    /// The boards whose margin is `wanted`.
    pub fn margin(&self, logic: &Logic, wanted: impl Fn(i32) -> bool) -> Result<Bdd, Stop> {
        if self.margins.get().is_none() {
            let _ = self.margins.set(self.boards_by_margin(logic)?);
        }
        let least = -i32::from(self.rules.grid.size());
        let boards = self.margins.get().into_iter().flatten().zip(least..);
        logic.any_of(boards.filter(|(_, margin)| wanted(*margin)).map(|(boards, _)| boards.clone()))
    }

    fn boards_by_margin(&self, logic: &Logic) -> Result<Vec<Bdd>, Stop> {
        let (x_areas, o_areas) = (self.areas(logic, Side::X)?, self.areas(logic, Side::O)?);
        let mut sums = vec![self.legal(logic)?];
        for (x, o) in x_areas.iter().zip(&o_areas) {
            let scores = [logic.minus(o, x)?, x.iff(o), logic.minus(x, o)?];
            let mut next = vec![logic.constant(false); sums.len() + 2];
            for (sum, boards) in sums.iter().enumerate() {
                for (score, here) in scores.iter().enumerate() {
                    next[sum + score] = logic.or(&next[sum + score], &logic.and(boards, here)?)?;
                }
            }
            sums = next;
        }
        Ok(sums)
    }

    /// For each point, the boards on which it is the side's stone or reaches one over empty points.
    fn areas(&self, logic: &Logic, side: Side) -> Result<Vec<Bdd>, Stop> {
        let grid = &self.rules.grid;
        let mut areas: Vec<Bdd> = grid
            .all
            .points()
            .map(|point| self.holds(logic, Time::Now, point, Some(side)))
            .collect();
        let mut growing = true;
        while std::mem::take(&mut growing) {
            for point in grid.all.points() {
                let beside = logic.any_of(
                    grid.neighbours(point)
                        .points()
                        .map(|beside| areas[usize::from(beside)].clone()),
                )?;
                let (area, reached) = (
                    &mut areas[usize::from(point)],
                    logic.and(&self.holds(logic, Time::Now, point, None), &beside)?,
                );
                if !logic.implies(&reached, area)? {
                    (*area, growing) = (logic.or(area, &reached)?, true);
                }
            }
        }
        Ok(areas)
    }
}
