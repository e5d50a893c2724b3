//! What a run is told of the world outside, and what it has asked.

use std::collections::VecDeque;
use stepcheck_protocol::c::{Condition, World};

/// How far a plain run's clock moves each time that it is read, in microseconds.
pub(super) const TICK: i64 = 1_000;

/// The length of an array that the first function is given, in a plain run.
pub(super) const USUAL_LENGTH: i128 = 1 << 16;

/// What a plain run chooses by. A replay has none, as its witness decides.
#[derive(Clone)]
pub struct Usual {
    pub random: Random,
    /// In microseconds.
    pub(super) worked: i64,
    pub slept: i64,
}

impl Usual {
    pub fn new() -> Self {
        Self { random: Random::new(1), worked: 0, slept: 0 }
    }

    pub fn choose(&mut self, world: World) -> i128 {
        self.worked += if matches!(world, World::Time | World::Clock) { TICK } else { 0 };
        match world {
            World::Rand => self.random.next().into(),
            World::Time => (self.worked.saturating_add(self.slept) / 1_000_000).into(),
            World::Clock => self.worked.into(),
            World::Caller => USUAL_LENGTH,
            _ => 0,
        }
    }
}

/// What one instruction has asked of the world.
#[derive(Clone, Debug)]
pub struct Consulted {
    pub condition: Condition,
    pub times: u64,
}

/// glibc's generator: each word is the sum of those 31 and 3 places back.
#[derive(Clone)]
pub struct Random(pub(super) VecDeque<u32>);

impl Random {
    pub fn new(seed: u32) -> Self {
        let lehmer =
            |word: &i32| Some((16807 * i64::from(*word)).rem_euclid(i32::MAX.into()) as i32);
        let words = std::iter::successors(Some(seed.max(1) as i32), lehmer).take(31);
        let mut random = Self(words.map(|word| word as u32).collect());
        random.0.rotate_left(3);
        for _ in 0..310 {
            random.next();
        }
        random
    }

    pub fn next(&mut self) -> u32 {
        let word = self.0[0].wrapping_add(self.0[28]);
        self.0.pop_front();
        self.0.push_back(word);
        word >> 1
    }
}
