//! The loop under test with those in and around it, and how their rounds are counted.

use crate::source::{Source, UserLoop, blocks_of, encloses};
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, Function, Loop};
use stepcheck_protocol::loops::{Ending, LoopClass};

pub struct Nest {
    pub source: Rc<Source>,
    /// The position of the loop under test among the user's loops.
    pub focus: usize,
    pub max_times: u32,
}

/// For each loop of the function, how many rounds have begun since it was last entered.
pub type Rounds = Vec<u32>;

impl Nest {
    pub fn new(source: Rc<Source>, focus: usize, max_times: u32) -> Self {
        Self { source, focus, max_times }
    }

    pub fn tested(&self) -> UserLoop {
        self.source.loops[self.focus]
    }

    pub fn function(&self) -> &Function {
        &self.source.program[self.tested().function]
    }

    pub fn outermost(&self) -> &Loop {
        let tested = self.source.get(self.tested());
        self.function().loops.iter().find(|outer| encloses(outer, tested)).unwrap_or(tested)
    }

    pub fn includes(&self, each: &Loop) -> bool {
        blocks_of(self.outermost()).contains(&each.header)
    }

    /// The position among the user's loops of one of this function's.
    pub fn number(&self, index: usize) -> u32 {
        let function = self.tested().function;
        self.source
            .loops
            .iter()
            .position(|each| (each.function, each.index) == (function, index))
            .unwrap_or(self.focus) as u32
    }

    /// Counts a move along an edge, and says if the path ends there. A round that is `forced`, of a
    /// loop outside the nest, is not counted: so `for (i = 0; i < 5; i++)` can fill an array first.
    pub fn cross(
        &self,
        from: BlockId,
        to: BlockId,
        forced: bool,
        rounds: &mut Rounds,
    ) -> Option<Ending> {
        for (index, each) in self.function().loops.iter().enumerate() {
            let is_inside = blocks_of(each).contains(&to);
            if is_inside && !blocks_of(each).contains(&from)
                || !is_inside && index != self.tested().index
            {
                rounds[index] = 0;
            }
            if to == each.body && (self.includes(each) || !forced) {
                if rounds[index] == self.max_times {
                    return Some(Ending::AtBound(self.number(index)));
                }
                rounds[index] += 1;
            }
        }
        (to > self.outermost().latch).then(|| self.ending_at(from))
    }

    /// Whether an edge comes to the loop under test from outside it.
    pub fn enters(&self, from: BlockId, to: BlockId) -> bool {
        let blocks = blocks_of(self.source.get(self.tested()));
        blocks.contains(&to) && !blocks.contains(&from)
    }

    /// How a path ends that goes no further in the loop's direction than `block`.
    pub fn ending_at(&self, block: BlockId) -> Ending {
        if blocks_of(self.outermost()).contains(&block) { Ending::Leaves } else { Ending::Misses }
    }
}

pub fn class_of(function: &Function, each: &Loop) -> LoopClass {
    match &function.loops[..] {
        loops if loops.iter().any(|other| encloses(other, each) || encloses(each, other)) => {
            LoopClass::Nested
        }
        [_] => LoopClass::Simple,
        _ => LoopClass::Concatenated,
    }
}
