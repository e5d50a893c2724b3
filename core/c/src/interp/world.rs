//! The choices of the world outside the program: what a plain run takes, and which a run has made.

use super::surroundings::Consulted;
use super::*;
use stepcheck_protocol::c::{Condition, World};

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
