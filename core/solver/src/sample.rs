//! Running the circuit on small and random inputs, which answers many satisfiable questions before
//! any clause is made.

use crate::circuit::Wire;
use crate::cone::{Cone, Lanes, Sample, runs};
use crate::limits;
use fastrand::Rng;

/// Tries values of many sizes for the `words`, smallest first, until `accept` takes a sample that
/// meets the goals.
pub fn try_some<T>(
    cone: &Cone,
    words: &[&[Wire]],
    mut accept: impl FnMut(&Sample) -> Option<T>,
) -> Option<T> {
    let (mut rng, mut outputs) = (Rng::with_seed(cone.gates.len() as u64), cone.blank_outputs());
    (0..limits::SAMPLE_PASSES).find_map(|pass| {
        for lane in 0..4 {
            randomise(cone, words, &mut outputs, (4 * pass as usize + lane, lane), &mut rng);
        }
        let hits: Vec<usize> = runs(cone.run(&mut outputs)).collect();
        let spread = hits.iter().step_by(hits.len().div_ceil(limits::SAMPLES_CHECKED).max(1));
        spread.into_iter().find_map(|&run| accept(&cone.sample(&outputs, run)))
    })
}

/// Each of a round's 64 runs has its own kind of value: a length, and a bias to zero or to one
/// value for all the words.
fn randomise(
    cone: &Cone,
    words: &[&[Wire]],
    outputs: &mut [Lanes],
    (round, lane): (usize, usize),
    rng: &mut Rng,
) {
    let shared: [u64; 8] = std::array::from_fn(|_| rng.u64(..));
    let alike = shared[2] & shared[3];
    for word in words {
        let zero = rng.u64(..) & shared[0] & (shared[1] | rng.u64(..));
        let negative = if round == 0 { 0 } else { rng.u64(..) & shared[4] & shared[5] };
        let extreme = if round % 2 == 0 { 0 } else { rng.u64(..) & rng.u64(..) & shared[6] };
        // A choice that is one bit wide is mostly whether a read succeeds.
        let sure = if word.len() == 1 { shared[7] } else { 0 };
        for (bit, &wire) in word.iter().enumerate() {
            let Some(input) = cone.position(wire) else { continue };
            let long_enough = u64::MAX << (8 * bit.min(7));
            let random = rng.u64(..) & !alike | shared[7].rotate_left(bit as u32 * 7) & alike;
            let flipped = if bit + 1 < word.len() { negative ^ extreme } else { negative };
            outputs[input][lane] = (random & long_enough & !zero ^ flipped) | sure;
        }
    }
}
