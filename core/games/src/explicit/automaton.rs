//! The game automaton, built breadth first and reduced by symmetry as it is built.

use super::{Table, Zobrist};
use crate::arena::{Arena, chooses};
use crate::atoms::Atom;
use crate::limits;
use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use std::cell::RefCell;
use stepcheck_board::{Bits, Rules, Side, State};
use stepcheck_fixpoint::checker::{Game, Mover};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

pub struct Automaton<B> {
    pub rules: Rules<B>,
    pub table: Table<B>,
    /// The successors of state `n` are `edges[starts[n]..starts[n + 1]]`; none if it is over.
    starts: Vec<u32>,
    pub edges: Vec<u32>,
    deadline: RefCell<Deadline>,
}

impl<B: Bits> Automaton<B> {
    /// With just its first state, which is not yet expanded.
    pub fn new(rules: Rules<B>, start: &State<B>, zobrist: Zobrist<B>) -> Self {
        let mut table = Table::new(zobrist);
        table.number(start, &table.zobrist.hashes(start));
        Self { rules, table, starts: vec![0], edges: Vec::new(), deadline: RefCell::default() }
    }

    /// Expands a slice of its states, and says whether it is now whole.
    pub fn grow(&mut self, deadline: &Deadline) -> Result<bool, Stop> {
        for _ in 0..limits::SLICE_STATES {
            let Some(&state) = self.table.states.get(self.starts.len() - 1) else {
                return Ok(true);
            };
            self.expand(&state);
        }
        deadline.count(limits::SLICE_STATES as u64);
        if deadline.passed() {
            Err(Stop::OutOfTime)
        } else if self.bytes() > limits::TABLE_BYTES {
            Err(Stop::OutOfNodes)
        } else {
            Ok(false)
        }
    }

    pub fn whole(mut self, deadline: &Deadline) -> Result<Self, Stop> {
        while !self.grow(deadline)? {}
        Ok(self)
    }

    fn expand(&mut self, state: &State<B>) {
        let Self { rules, table, edges, starts, .. } = self;
        if rules.outcome(state).is_none() {
            let hashes = table.zobrist.hashes(state);
            rules.for_each_move(state, |_, next| {
                edges.push(table.number(&next, &table.zobrist.after(hashes, state, &next)));
            });
        }
        starts.push(edges.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.table.states.len()
    }

    pub fn successors(&self, number: usize) -> &[u32] {
        &self.edges[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    /// The sizes of all the orbits, added up.
    pub fn unfolded_len(&self) -> usize {
        let transforms = &self.table.zobrist.transforms;
        let fixing = |state: &State<B>| {
            transforms.iter().filter(|transform| transform.state(state) == *state).count()
        };
        self.table.states.iter().map(|state| transforms.len() / fixing(state)).sum()
    }

    fn select(&self, wanted: impl Fn(usize, &State<B>) -> bool) -> Result<FixedBitSet, Stop> {
        let mut set = self.none();
        set.extend(
            self.table
                .states
                .iter()
                .enumerate()
                .filter(|(number, state)| wanted(*number, state))
                .map(|(number, _)| number),
        );
        if self.deadline.borrow().passed() { Err(Stop::OutOfTime) } else { Ok(set) }
    }
}

impl<B: Bits> Game for Automaton<B> {
    type Set = FixedBitSet;
    type Atom = Atom;

    fn all(&self) -> FixedBitSet {
        let mut all = self.none();
        all.insert_range(..);
        all
    }

    fn none(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.len())
    }

    fn initial(&self) -> FixedBitSet {
        let mut initial = self.none();
        initial.insert(0);
        initial
    }

    fn atom(&self, atom: &Atom) -> Result<FixedBitSet, Stop> {
        self.select(|_, state| atom.holds(&self.rules, state))
    }

    fn and(&self, left: &FixedBitSet, right: &FixedBitSet) -> Result<FixedBitSet, Stop> {
        Ok(left & right)
    }

    fn or(&self, left: &FixedBitSet, right: &FixedBitSet) -> Result<FixedBitSet, Stop> {
        Ok(left | right)
    }

    fn minus(&self, left: &FixedBitSet, right: &FixedBitSet) -> Result<FixedBitSet, Stop> {
        let mut rest = left.clone();
        rest.difference_with(right);
        Ok(rest)
    }

    fn is_empty(&self, set: &FixedBitSet) -> bool {
        set.is_clear()
    }

    fn count(&self, set: &FixedBitSet) -> BigUint {
        set.count_ones(..).into()
    }

    fn size(&self, set: &FixedBitSet) -> usize {
        set.len() / 96
    }

    fn pre(&self, mover: Mover, target: &FixedBitSet) -> Result<FixedBitSet, Stop> {
        let choosers = Side::BOTH.map(|side| chooses(mover, side));
        self.select(|number, state| match self.successors(number) {
            [] => target.contains(number),
            successors => {
                // One move decides it: into the target for a chooser, out of it for the other.
                let chooser = choosers[state.turn as usize];
                successors.iter().any(|&next| target.contains(next as usize) == chooser) == chooser
            }
        })
    }
}

impl<B: Bits> Arena for Automaton<B> {
    fn contains(&self, set: &FixedBitSet, state: &State) -> bool {
        self.table.find(&state.cast()).is_some_and(|number| set.contains(number as usize))
    }

    fn sample(&self, set: &FixedBitSet, random: &mut fastrand::Rng) -> Option<State> {
        let which = random.u32(..set.count_ones(..).max(1) as u32);
        set.ones().nth(which as usize).map(|number| self.table.states[number].cast())
    }

    fn bytes(&self) -> usize {
        self.table.bytes() + size_of::<u32>() * (self.starts.len() + self.edges.len())
    }

    fn is_reduced(&self) -> bool {
        self.table.zobrist.transforms.len() > 1
    }

    fn set_deadline(&self, deadline: &Deadline) {
        self.deadline.replace(deadline.clone());
    }
}

#[test]
fn hash_collisions_change_nothing() {
    use stepcheck_board::{Game, Points, Setup, Transform};
    let record =
        Setup { game: Game::Go, width: 3, height: 2, ..Setup::default() }.record().unwrap();
    let sizes = [u64::MAX, 3].map(|mask| {
        let zobrist = Zobrist::with_mask(Transform::all(&record.rules, Points::none()), 6, mask);
        let automaton = Automaton::new(record.rules.clone(), &record.state, zobrist);
        let built = automaton.whole(&Deadline::never()).unwrap();
        (built.len(), built.unfolded_len(), built.edges.len())
    });
    assert_eq!(sizes[0], sizes[1]);
}
