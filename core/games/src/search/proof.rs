//! Depth-first proof-number search for "the prover can force a win", sound with cycles.
//!
//! Each position has a guess at the work left to prove it and to disprove it, and the search always
//! descends towards the cheapest. A position is won only once its successors are, so a proof is
//! finite and needs no further check. A move that repeats a position of the present line counts
//! against the prover, which is only an assumption: that position may be proved later. So such a
//! disproof is believed only after [`Search::confirm`] has found it to be a trap, a set of
//! positions that the prover cannot leave and in which it never wins.

use super::contest::{Contest, Judgement, Position, Steering, Terms};
use super::table::{Entry, Status, Table};
use crate::limits;
use rustc_hash::FxHashSet;
use stepcheck_board::{Bits, Move, Side, State};

const PROOF: usize = 0;
const DISPROOF: usize = 1;
/// Numbers that feed on each other round a cycle stop growing here.
const MOST: f32 = 1e30;

/// A search whose width of board is forgotten. A question gives `None` when the allowance of work
/// runs out, and goes on from there when it is asked again.
pub trait Solver {
    fn allow(&mut self, work: u64);

    /// Searches until the status is neither `Unseen` nor `Open`.
    fn settle(&mut self, prover: Side, state: &State, terms: Terms) -> Option<Status>;

    /// Whether the prover can force a win.
    fn decide(&mut self, prover: Side, state: &State, terms: Terms) -> Option<bool>;

    /// What is known already.
    fn recall(&self, prover: Side, state: &State, terms: Terms) -> Known;

    fn work(&self) -> u64;
    fn visited(&self) -> u64;
    fn bytes(&self) -> usize;
}

pub struct Known {
    pub status: Status,
    /// If a side wins, how many moves the proof has at most; 0 if it is plain without any.
    pub height: u32,
    /// If it is plain, [`Contest::progress`].
    pub progress: u32,
    pub effort: u8,
}

pub struct Search<B> {
    contest: Box<dyn Contest<B>>,
    steering: Steering,
    table: Table<B>,
    prover: Side,
    /// The successors of each position on the present line, one after the other.
    children: Vec<Child<B>>,
    /// For each depth, the move that last settled a position for the side that made it.
    killers: Vec<Option<Move>>,
    trap: Option<Trap<B>>,
    /// Successors looked at.
    work: u64,
    visited: u64,
    /// The search turns back once it has done this much work.
    pause_at: u64,
}

#[derive(Clone, Copy)]
struct Child<B> {
    position: Position<B>,
    choice: Move,
    status: Status,
    numbers: [f32; 2],
}

/// A walk through a disproof, which may take several slices.
struct Trap<B> {
    question: (Side, Position<B>),
    seen: FxHashSet<Position<B>>,
    waiting: Vec<Position<B>>,
    is_intact: bool,
}

impl<B: Bits> Solver for Search<B> {
    fn allow(&mut self, work: u64) {
        self.table.make_room();
        self.pause_at = self.work + work;
    }

    fn settle(&mut self, prover: Side, state: &State, terms: Terms) -> Option<Status> {
        self.prover = prover;
        self.search(self.contest.position(state, terms))
    }

    fn decide(&mut self, prover: Side, state: &State, terms: Terms) -> Option<bool> {
        loop {
            match self.settle(prover, state, terms)? {
                Status::Assumed => self.confirm(self.contest.position(state, terms))?,
                status => return Some(status == Status::Wins),
            }
        }
    }

    fn recall(&self, prover: Side, state: &State, terms: Terms) -> Known {
        let position = self.contest.position(state, terms);
        let (status, [height, _]) = self.look_up(&position, prover);
        let winner = if status == Status::Wins { prover } else { prover.other() };
        let is_won = matches!(status, Status::Wins | Status::Loses);
        let is_plain = is_won && height == 0.0;
        Known {
            status,
            height: if is_won { height as u32 } else { u32::MAX },
            progress: if is_plain { self.contest.progress(&position, winner) } else { 0 },
            effort: self.table.entries.get(&position).map_or(0, |entry| entry.effort),
        }
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn visited(&self) -> u64 {
        self.visited
    }

    fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

impl<B: Bits> Search<B> {
    pub fn new(contest: impl Contest<B> + 'static) -> Self {
        Self {
            steering: contest.steering(),
            contest: Box::new(contest),
            table: Table::new(),
            prover: Side::X,
            children: Vec::new(),
            killers: vec![None; limits::SEARCH_DEPTH + 1],
            trap: None,
            work: 0,
            visited: 0,
            pause_at: 0,
        }
    }

    #[inline]
    fn look_up(&self, position: &Position<B>, prover: Side) -> (Status, [f32; 2]) {
        match self.table.entries.get(position) {
            Some(entry) if entry.on_line => (Status::Assumed, [0.0; 2]),
            Some(entry) if entry.status[prover as usize] != Status::Unseen => {
                (entry.status[prover as usize], entry.numbers)
            }
            _ => match self.contest.judge(position, prover) {
                Judgement::Won(side) if side == prover => (Status::Wins, [0.0; 2]),
                Judgement::Won(_) => (Status::Loses, [0.0; 2]),
                Judgement::Cannot => (Status::Cannot, [0.0; 2]),
                Judgement::Open(numbers) => (Status::Unseen, numbers),
            },
        }
    }

    fn search(&mut self, position: Position<B>) -> Option<Status> {
        let mut status = self.look_up(&position, self.prover).0;
        while status.is_open() {
            if self.work >= self.pause_at {
                return None;
            }
            status = self.visit(position, [f32::INFINITY; 2], 0).0;
        }
        Some(status)
    }

    /// Adds the successors to `children`, up to the first that `suffices`.
    fn expand(&mut self, position: &Position<B>, killer: Option<Move>, suffices: Option<Status>) {
        let (points, may_pass) = self.contest.candidates(position);
        let killer = killer.and_then(Move::point).filter(|&point| points.has(point));
        let points = killer.into_iter().chain((points & !B::of(killer)).points());
        for choice in points.map(Move::Place).chain(may_pass.then_some(Move::Pass)) {
            self.work += 1;
            if let Some(position) = self.contest.play(position, choice) {
                let (status, numbers) = self.look_up(&position, self.prover);
                self.children.push(Child { position, choice, status, numbers });
                if Some(status) == suffices {
                    return;
                }
            }
        }
    }

    /// Works on a position until it is settled, or either of its numbers reaches its limit.
    fn visit(
        &mut self,
        position: Position<B>,
        limit: [f32; 2],
        depth: usize,
    ) -> (Status, [f32; 2]) {
        let (prover, start, began) = (self.prover, self.children.len(), self.work);
        let entry = self.table.entries.entry(position).or_insert_with(|| {
            self.visited += 1;
            Entry::default()
        });
        // Another line may have settled it since its parent looked.
        if !entry.status[prover as usize].is_open() {
            return (entry.status[prover as usize], entry.numbers);
        } else if depth >= limits::SEARCH_DEPTH {
            return (Status::Assumed, [0.0; 2]);
        }
        entry.on_line = true;
        // The side to move needs one successor for its own aim, and the other side needs them all.
        let proves = position.turn == prover;
        let (own, other) = if proves { (PROOF, DISPROOF) } else { (DISPROOF, PROOF) };
        let (killer, Steering { share, slack, .. }) = (self.killers[depth], self.steering);
        self.expand(&position, killer, Some(if proves { Status::Wins } else { Status::Loses }));
        if let Some(child) = self.children.get_mut(start)
            && Some(child.choice) == killer
            && child.status == Status::Unseen
        {
            child.numbers[own] *= self.steering.killer;
        }
        let (status, numbers) = loop {
            let children = &self.children[start..];
            if let Some((status, height, choice)) = conclude(children, proves) {
                self.killers[depth] = choice.or(killer);
                break (status, [height, 0.0]);
            }
            let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
            let (mut most, mut sum) = (0f32, 0.0);
            for (index, child) in children.iter().enumerate().filter(|(_, it)| it.status.is_open())
            {
                if child.numbers[own] < least {
                    (best, second, least) = (index, least, child.numbers[own]);
                } else {
                    second = second.min(child.numbers[own]);
                }
                (most, sum) = (most.max(child.numbers[other]), sum + child.numbers[other]);
            }
            let mut numbers = [0.0; 2];
            (numbers[own], numbers[other]) = (least, (most + (sum - most) * share).min(MOST));
            if numbers[own] >= limit[own]
                || numbers[other] >= limit[other]
                || self.work >= self.pause_at
            {
                break (Status::Open, numbers);
            }
            let child = children[best];
            let mut inner = [0.0; 2];
            inner[own] = limit[own].min(second * slack[0]);
            inner[other] = limit[other] - numbers[other] + child.numbers[other] * slack[1];
            let (status, numbers) = self.visit(child.position, inner, depth + 1);
            self.children[start + best] = Child { status, numbers, ..child };
        };
        self.children.truncate(start);
        let entry = self.table.entries.entry(position).or_default();
        entry.learn(prover, status, numbers);
        entry.on_line = false;
        entry.effort = entry.effort.max((self.work - began + 1).ilog2() as u8);
        (status, numbers)
    }

    /// Walks the disproof of `root`, settling the positions that it assumed. If it is a trap they
    /// all become `Cannot`. If some turn out to be won instead, the rest are to be searched again.
    fn confirm(&mut self, root: Position<B>) -> Option<()> {
        let question = (self.prover, root);
        let mut trap =
            self.trap.take().filter(|trap| trap.question == question).unwrap_or_else(|| Trap {
                question,
                seen: [root].into_iter().collect(),
                waiting: vec![root],
                is_intact: true,
            });
        while let Some(&position) = trap.waiting.last() {
            if self.work >= self.pause_at || self.walk(position, &mut trap).is_none() {
                self.trap = Some(trap);
                return None;
            }
        }
        for position in trap.seen {
            let status = &mut self.table.entries.entry(position).or_default().status;
            let status = &mut status[self.prover as usize];
            if *status != Status::Wins && *status < Status::Cannot {
                *status = if trap.is_intact { Status::Cannot } else { Status::Unseen };
            }
        }
        Some(())
    }

    /// Takes the last waiting position, and adds the successors that keep the prover trapped.
    fn walk(&mut self, position: Position<B>, trap: &mut Trap<B>) -> Option<()> {
        self.expand(&position, None, None);
        let (mut children, proves) =
            (std::mem::take(&mut self.children), position.turn == self.prover);
        children
            .sort_by_key(|it| (std::cmp::Reverse(it.status), !trap.seen.contains(&it.position)));
        let mut settled = Vec::new();
        for Child { position, .. } in children.iter().copied() {
            let status = self.search(position)?;
            let numbers = self.look_up(&position, self.prover).1;
            settled.push(Child { position, choice: Move::Pass, status, numbers });
            if (status == Status::Wins) == proves {
                break;
            }
        }
        trap.waiting.pop();
        if let Some((Status::Wins, height, _)) = conclude(&settled, proves) {
            let entry = self.table.entries.entry(position).or_default();
            entry.learn(self.prover, Status::Wins, [height, 0.0]);
            trap.is_intact = false;
        } else {
            let assumed = settled.iter().filter(|child| child.status == Status::Assumed);
            trap.waiting.extend(assumed.map(|it| it.position).filter(|&it| trap.seen.insert(it)));
        }
        Some(())
    }
}

/// The status that the successors give a position, the height of its proof, and the move that
/// decides it if there is one. `None` while it is open.
fn conclude<B>(children: &[Child<B>], proves: bool) -> Option<(Status, f32, Option<Move>)> {
    let statuses = children.iter().map(|child| child.status);
    let status = match proves {
        true => statuses.min().unwrap_or(Status::Loses),
        false => statuses.max().unwrap_or(Status::Wins),
    };
    if status.is_open() {
        return None;
    }
    let mut alike = children.iter().filter(|child| child.status == status);
    Some(match (status == Status::Wins) == proves {
        true => alike.next().map(|it| (status, it.numbers[0] + 1.0, Some(it.choice)))?,
        false => (status, alike.fold(0f32, |most, it| most.max(it.numbers[0])) + 1.0, None),
    })
}
