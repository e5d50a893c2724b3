//! Depth-first proof-number search for "the prover can force a win", sound with cycles.
//!
//! Each state has a guess at the work left to prove it and to disprove it, and the search always
//! descends towards the cheapest. A state is marked proved only once its successors are, so a
//! proof is finite and needs no further check. A move that repeats a state of the present line
//! counts against the prover, which is only an assumption: that state may be proved later. So a
//! disproof is believed only after [`Search::confirm`] has found it to be a trap, a set of states
//! that the prover cannot leave and in which it never wins.

use super::heuristics::{candidates, judge};
use super::judgement::Judgement;
use crate::explicit::{Table, Zobrist};
use crate::limits;
use fixedbitset::FixedBitSet;
use std::rc::Rc;
use stepcheck_board::{Bits, Move, Rules, Side, State};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

const INFINITE: u32 = u32::MAX / 4;

pub struct Search<B> {
    rules: Rc<Rules<B>>,
    prover: Side,
    table: Table<B>,
    entries: Vec<Entry>,
    /// Each expanded state's count of successors, followed by their numbers.
    edges: Vec<u32>,
    proved: u32,
    /// Visits made, and successors looked up.
    work: usize,
    /// The search turns back once it has done this much work.
    pause_at: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The work to prove, and to disprove. Once proved, the second says how late it was.
    numbers: [u32; 2],
    /// Where its successors are in `edges`; 0 before it is expanded.
    successors: u32,
    on_line: bool,
    /// Settled by the rules or by [`judge`], with no successors to look at.
    leaf: bool,
}

const PROOF: usize = 0;
const DISPROOF: usize = 1;
const DISPROVED: [u32; 2] = [INFINITE, 0];

impl<B: Bits> Search<B> {
    pub fn new(rules: Rc<Rules<B>>, prover: Side, zobrist: Zobrist<B>) -> Self {
        Self {
            rules,
            prover,
            table: Table::new(zobrist),
            entries: Vec::new(),
            edges: vec![0],
            proved: 0,
            work: 0,
            pause_at: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes()
            + size_of_val(self.entries.as_slice())
            + size_of_val(self.edges.as_slice())
    }

    /// Whether the prover can force a win; `None` if `allowance` units of work did not settle it.
    pub fn decide(
        &mut self,
        state: &State<B>,
        allowance: usize,
        room: usize,
        deadline: &Deadline,
    ) -> Result<Option<bool>, Stop> {
        if deadline.passed() {
            return Err(Stop::OutOfTime);
        } else if self.bytes() > room {
            return Err(Stop::OutOfNodes);
        }
        self.pause_at = self.work + allowance;
        let root = self.enter(state, &self.table.zobrist.hashes(state));
        loop {
            match self.settle(root) {
                Some(false) => match self.confirm(root) {
                    Some(true) => return Ok(Some(false)),
                    Some(false) => {}
                    None => return Ok(None),
                },
                settled => return Ok(settled),
            }
        }
    }

    /// The proof's own line: the prover goes to the state proved first, its opponent to the last.
    pub fn line(&self, start: &State<B>) -> Vec<Move> {
        let lateness = |state: &State<B>| {
            let numbers = self.entries[self.table.find(state)? as usize].numbers;
            (numbers[PROOF] == 0).then_some(numbers[DISPROOF])
        };
        let step = |(_, state): &(Move, State<B>)| {
            let now = lateness(state)?;
            let proved = self.rules.moves(state).into_iter().filter_map(|option| {
                Some((lateness(&option.1).filter(|&then| then < now)?, option))
            });
            let best = if state.turn == self.prover {
                proved.min_by_key(|found| found.0)
            } else {
                proved.max_by_key(|found| found.0)
            };
            best.map(|(_, option)| option)
        };
        std::iter::successors(Some((Move::Pass, *start)), step)
            .skip(1)
            .take(limits::LINE_MOVES)
            .map(|(choice, _)| choice)
            .collect()
    }

    fn settle(&mut self, number: u32) -> Option<bool> {
        let status = |search: &Self| {
            search.entries[number as usize]
                .numbers
                .iter()
                .position(|&work| work == 0)
                .map(|which| which == PROOF)
        };
        if status(self).is_none() {
            self.visit(number, [INFINITE; 2], 0);
        }
        status(self)
    }

    /// Works on a state until either of its numbers reaches its limit.
    fn visit(&mut self, number: u32, limit: [u32; 2], depth: usize) {
        self.work += 1;
        let successors = self.expand(number);
        // The side to move needs one successor for its own aim, and the other side needs them all.
        let (own, other) = if self.table.states[number as usize].turn == self.prover {
            (PROOF, DISPROOF)
        } else {
            (DISPROOF, PROOF)
        };
        self.entries[number as usize].on_line = true;
        let numbers = loop {
            let (mut best, mut least, mut second, mut most, mut open) =
                (0, INFINITE, INFINITE, 0, 0);
            for &next in &self.edges[successors.clone()] {
                let entry = &self.entries[next as usize];
                let turned_back =
                    entry.on_line || depth >= limits::SEARCH_DEPTH && entry.numbers[PROOF] > 0;
                let numbers = if turned_back { DISPROVED } else { entry.numbers };
                if numbers[own] < least {
                    (best, second, least) = (next, least, numbers[own]);
                } else {
                    second = second.min(numbers[own]);
                }
                (most, open) = (most.max(numbers[other]), open + u32::from(numbers[other] > 0));
            }
            // Not the sum, which would count a state once for each of the many ways to reach it.
            let mut numbers = [0; 2];
            (numbers[own], numbers[other]) = (least, (most + open.saturating_sub(1)).min(INFINITE));
            if numbers[own] >= limit[own]
                || numbers[other] >= limit[other]
                || self.work >= self.pause_at
            {
                break numbers;
            }
            let mut inner = [0; 2];
            // Some slack beyond the runner-up saves going back and forth between the two.
            inner[own] = limit[own].min(second + second / 4 + 1);
            inner[other] = if limit[other] == INFINITE {
                INFINITE
            } else {
                limit[other] - numbers[other] + self.entries[best as usize].numbers[other]
            };
            self.visit(best, inner, depth + 1);
        };
        self.entries[number as usize].on_line = false;
        self.entries[number as usize].numbers =
            if numbers[PROOF] == 0 { self.next_proof() } else { numbers };
    }

    /// Walks the disproof of `root`, settling the states that it assumed. True if it is a trap;
    /// false if some of it turned out proved instead, and `None` on a pause.
    fn confirm(&mut self, root: u32) -> Option<bool> {
        let (mut seen, mut waiting, mut intact) = (FixedBitSet::new(), vec![root], true);
        while let Some(number) = waiting.pop() {
            seen.grow(self.len());
            if seen.put(number as usize) || self.entries[number as usize].leaf {
                continue;
            }
            let mut successors =
                self.expand(number).map(|edge| self.edges[edge]).collect::<Vec<_>>();
            successors.sort_by_key(|&next| {
                (
                    self.entries[next as usize].numbers[DISPROOF],
                    !self.entries[next as usize].leaf,
                    !seen.contains(next as usize),
                )
            });
            let provers_turn = self.table.states[number as usize].turn == self.prover;
            let (mut escapes, mut kept) = (!provers_turn, Vec::new());
            for next in successors {
                let proved = self.settle(next)?;
                kept.extend((!proved).then_some(next));
                if proved == provers_turn {
                    escapes = proved;
                    break;
                }
            }
            if escapes {
                (self.entries[number as usize].numbers, intact) = (self.next_proof(), false);
            } else {
                waiting.append(&mut kept);
            }
        }
        Some(intact)
    }

    fn next_proof(&mut self) -> [u32; 2] {
        self.proved += 1;
        [0, INFINITE + self.proved]
    }

    /// Where the state's successors are in `edges`.
    fn expand(&mut self, number: u32) -> std::ops::Range<usize> {
        if self.entries[number as usize].successors == 0 {
            let (state, start, rules) =
                (self.table.states[number as usize], self.edges.len(), self.rules.clone());
            let (hashes, candidates) =
                (self.table.zobrist.hashes(&state), candidates(&rules, &state));
            self.edges.push(0);
            rules.for_each_move(&state, |choice, next| {
                if choice.point().is_none_or(|point| candidates.has(point)) {
                    let next = self.enter(&next, &self.table.zobrist.after(hashes, &state, &next));
                    if !self.edges[start + 1..].contains(&next) {
                        self.edges.push(next);
                    }
                }
            });
            self.work += self.edges.len() - start;
            self.edges[start] = (self.edges.len() - start - 1) as u32;
            self.entries[number as usize].successors = start as u32;
        }
        let start = self.entries[number as usize].successors as usize;
        start + 1..start + 1 + self.edges[start] as usize
    }

    fn enter(&mut self, state: &State<B>, hashes: &[u64; 8]) -> u32 {
        let number = self.table.number(state, hashes);
        if number as usize == self.len() {
            let numbers = match judge(&self.rules, self.prover, state) {
                Judgement::Wins => [0, INFINITE],
                Judgement::Cannot => DISPROVED,
                Judgement::Open { proof, disproof } => [proof, disproof],
            };
            self.entries.push(Entry {
                numbers,
                successors: 0,
                on_line: false,
                leaf: numbers.contains(&0),
            });
        }
        number
    }
}
