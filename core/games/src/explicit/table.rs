//! Numbers the orbits that have been met. A hash only finds the place to look; the states are
//! then compared in full, so a collision can never change a verdict.

use super::zobrist::{Hashes, Zobrist};
use hashbrown::HashTable;
use stepcheck_board::{Bits, State};

pub struct Table<B> {
    pub zobrist: Zobrist<B>,
    /// The representatives, by number.
    pub states: Vec<State<B>>,
    /// The low half of each one's hash, and its number.
    numbers: HashTable<(u32, u32)>,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash.rotate_left(7))
}

impl<B: Bits> Table<B> {
    pub fn new(zobrist: Zobrist<B>) -> Self {
        Self { zobrist, states: Vec::new(), numbers: HashTable::new() }
    }

    /// The number of the state's orbit, which is the next free one if the orbit is new.
    #[inline]
    pub fn number(&mut self, state: &State<B>, hashes: &Hashes) -> u32 {
        let (representative, hash) = self.zobrist.representative(state, hashes);
        self.look_up(&representative, hash as u32).unwrap_or_else(|| {
            let number = self.states.len() as u32;
            self.states.push(representative);
            self.numbers
                .insert_unique(spread(hash as u32), (hash as u32, number), |entry| spread(entry.0));
            number
        })
    }

    pub fn find(&self, state: &State<B>) -> Option<u32> {
        let (representative, hash) =
            self.zobrist.representative(state, &self.zobrist.hashes(state));
        self.look_up(&representative, hash as u32)
    }

    #[inline]
    fn look_up(&self, representative: &State<B>, hash: u32) -> Option<u32> {
        let same = |&(other, number): &(u32, u32)| {
            other == hash && self.states[number as usize] == *representative
        };
        self.numbers.find(spread(hash), same).map(|entry| entry.1)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.states.as_slice()) + self.numbers.allocation_size()
    }
}
