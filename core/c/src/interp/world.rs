//! The choices of the world outside the program: what a plain run takes, and which a run has made.

use super::*;
use std::collections::VecDeque;
use stepcheck_protocol::c::{Condition, World};

/// How far a plain run's clock moves each time that it is read, in microseconds.
const TICK: i64 = 1_000;
/// The length of an array that the first function is given, in a plain run.
const USUAL_LENGTH: i128 = 1 << 16;

/// What a plain run chooses by. A replay has none, as its witness decides.
#[derive(Clone)]
pub struct Usual {
    pub random: Random,
    /// In microseconds.
    worked: i64,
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

impl Machine {
    /// The instructions whose outcome so far was the world's choice.
    pub fn consulted(&self) -> &BTreeMap<Site, Consulted> {
        &self.consulted
    }

    pub(super) fn consult(&mut self, site: Site, (world, name): (World, &str), value: i128) {
        let first = || Consulted {
            condition: Condition {
                world,
                name: name.into(),
                value: value.to_string(),
                is_repeated: false,
            },
            times: 0,
        };
        let consulted = self.consulted.entry(site).or_insert_with(first);
        consulted.condition.is_repeated = consulted.times > 0;
        consulted.times += 1;
    }

    /// Notes that the instruction in hand makes the usual choice, which no witness can change.
    pub(super) fn presume(&mut self, world: World) {
        self.consult(self.position().site, (world, ""), 0);
    }

    /// Gives two pointers as they are to be compared, and notes if the answer is the world's.
    /// gcc keeps one copy of equal literals.
    pub(super) fn comparable(&mut self, pointers: [u64; 2], is_equality: bool) -> [u64; 2] {
        let [(first, _), (second, offset)] = pointers.map(pointer::split);
        if first == second || first.min(second) < pointer::SLOTS {
            return pointers;
        }
        let texts = pointers.map(|pointer| self.memory.literal(pointer, &self.code.literals));
        if let [Some(left), Some(right)] = texts
            && (left.ends_with(right) || right.ends_with(left))
        {
            let is_shared = left == right;
            self.presume(World::Literals);
            if is_shared {
                return [pointers[0], pointer::displace(u64::from(first) << 32, offset)];
            }
        }
        // One object may begin where another ends, or where a dead one was.
        let is_inside = |&pointer: &u64| {
            self.memory.is_valid(pointer, 1, false) || self.memory.function(pointer).is_some()
        };
        self.has_used_address |= !(is_equality && pointers.iter().all(is_inside));
        pointers
    }
}

/// glibc's generator: each word is the sum of those 31 and 3 places back.
#[derive(Clone)]
pub struct Random(VecDeque<u32>);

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
