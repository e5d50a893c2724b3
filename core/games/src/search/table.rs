//! What the proof search remembers. Positions are compared in full, so there are no collisions.
//! When the table is full it forgets those that took the least work, which is always sound.

use super::contest::Position;
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_board::{Bits, Side};

/// What is known of one side's forcing a win, from the best for it to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Wins,
    /// Not searched for this side.
    #[default]
    Unseen,
    Open,
    /// It cannot, if it gains nothing by repeating the positions that led here.
    Assumed,
    Cannot,
    /// The other side can.
    Loses,
}

impl Status {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Unseen | Self::Open)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// By side.
    pub status: [Status; 2],
    /// The work to prove, and to disprove, for the side that is `Open`. For a position that is
    /// won, the first is the height of the proof.
    pub numbers: [f32; 2],
    /// The logarithm of the most work that a visit took.
    pub effort: u8,
    /// It is on the line that is being searched.
    pub on_line: bool,
}

impl Entry {
    pub fn learn(&mut self, side: Side, status: Status, numbers: [f32; 2]) {
        let other = &mut self.status[side.other() as usize];
        *other = match status {
            Status::Wins => Status::Loses,
            Status::Loses => Status::Wins,
            _ if *other == Status::Open => Status::Unseen,
            _ => *other,
        };
        (self.status[side as usize], self.numbers) = (status, numbers);
    }
}

pub struct Table<B> {
    pub entries: FxHashMap<Position<B>, Entry>,
    /// How many entries it may hold.
    most: usize,
}

impl<B: Bits> Table<B> {
    const ENTRY_BYTES: usize = size_of::<(Position<B>, Entry)>() + 1;

    pub fn new() -> Self {
        // The map has a power of two of slots, and grows once seven eighths of them are full.
        let slots = 1 << (limits::TABLE_BYTES / Self::ENTRY_BYTES).ilog2();
        Self { entries: FxHashMap::default(), most: slots / 4 * 3 }
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() / 7 * 8 * Self::ENTRY_BYTES
    }

    /// If it is full, forgets at least half. No line may be under way.
    pub fn make_room(&mut self) {
        if self.entries.len() < self.most {
            return;
        }
        let mut counts = [0; 1 << u8::BITS];
        self.entries.values().for_each(|entry| counts[usize::from(entry.effort)] += 1);
        let mut forgotten = 0;
        let least = counts.iter().position(|count| {
            forgotten += count;
            forgotten >= self.most / 2
        });
        // Putting them back clears the marks of deleted slots, which would make the map grow.
        let kept = self.entries.drain().filter(|(_, entry)| Some(entry.effort.into()) > least);
        let kept: Vec<_> = kept.collect();
        self.entries.extend(kept);
    }
}
