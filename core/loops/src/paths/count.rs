//! Counts the test paths by their rounds, without listing them.
//!
//! Paths that are at the same block with the same rounds behind them have the same futures, so they
//! go on as one, with a count. A path may enter an inner loop several times, and is then counted
//! under the most rounds of any one entry.

use super::nest::{Nest, Rounds};
use std::collections::BTreeMap;
use stepcheck_c::ir::{BlockId, Function};
use stepcheck_protocol::loops::{Ending, Step};

/// Blocks copied into example paths before the counting is given up.
const MOST_WORK: usize = 20_000_000;

/// How many paths, and the blocks of the first.
type Tally = (f64, Vec<u32>);

fn add<Key: Ord>(tallies: &mut BTreeMap<Key, Tally>, key: Key, (count, example): Tally) {
    tallies.entry(key).or_insert((0.0, example)).0 += count;
}

pub fn candidates(nest: &Nest) -> Vec<Step> {
    let (function, tested) = (nest.function(), nest.tested().index);
    let mut going: BTreeMap<(BlockId, Rounds, u32), Tally> =
        [((Function::ENTRY, vec![0; function.loops.len()], 0), (1.0, vec![0]))].into();
    let (mut finished, mut work) = (BTreeMap::new(), 0);
    while !going.is_empty() {
        for ((block, rounds, most), (count, example)) in std::mem::take(&mut going) {
            work += example.len() + 50 * rounds.len();
            if work > MOST_WORK {
                return Vec::new();
            }
            if function[block].exit.kind.successors().next().is_none()
                && nest.ending_at(block) == Ending::Leaves
            {
                add(&mut finished, most, (count, example.clone()));
            }
            for next in function[block].exit.kind.successors() {
                let (mut rounds, tally) =
                    (rounds.clone(), (count, [&example[..], &[next.0]].concat()));
                let ending = nest.cross(block, next, false, &mut rounds);
                let most = most.max(rounds[tested]);
                match ending {
                    None => add(&mut going, (next, rounds, most), tally),
                    Some(Ending::Leaves) => add(&mut finished, most, tally),
                    Some(_) => {}
                }
            }
        }
    }
    finished
        .into_iter()
        .map(|(rounds, (count, example))| Step::Candidates { rounds, count, example })
        .collect()
}
