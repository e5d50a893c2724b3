//! Orders each layer so that few edges cross. Sweeps down and up sort a layer by where its slots'
//! neighbours stand. That can get stuck, so while effort remains it starts again from a shuffle.

use super::{Slot, Tie};

/// Slots sorted in all.
const EFFORT: usize = 40_000;
const SWEEPS: usize = 4;
const MAX_STARTS: usize = 60;

type Layers = Vec<Vec<usize>>;

pub fn untangle(slots: &[Slot]) -> Layers {
    let mut layers = as_written(slots);
    let mut best = (crossings(slots, &layers), layers.clone());
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..(EFFORT / SWEEPS / slots.len().max(1)).clamp(1, MAX_STARTS) {
        for sweep in 0..SWEEPS {
            if best.0 == 0 {
                return best.1;
            }
            sort_by_neighbours(slots, &mut layers, sweep % 2 == 0);
            let count = crossings(slots, &layers);
            if count < best.0 {
                best = (count, layers.clone());
            }
        }
        layers.iter_mut().for_each(|layer| random.shuffle(layer));
    }
    best.1
}

/// Depth first, so that a node's first edge is its leftmost.
fn as_written(slots: &[Slot]) -> Layers {
    let mut layers = vec![Vec::new(); slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0)];
    let mut waiting: Vec<usize> =
        (0..slots.len()).rev().filter(|&slot| slots[slot].above.is_empty()).collect();
    let mut seen = vec![false; slots.len()];
    while let Some(slot) = waiting.pop() {
        if !std::mem::replace(&mut seen[slot], true) {
            layers[slots[slot].layer].push(slot);
            waiting.extend(slots[slot].below.iter().rev().map(|tie| tie.slot));
        }
    }
    layers
}

/// Each slot's place in its layer.
fn places(slots: &[Slot], layers: &Layers) -> Vec<usize> {
    let mut places = vec![0; slots.len()];
    let placed = layers.iter().flat_map(|layer| layer.iter().enumerate());
    placed.for_each(|(place, &slot)| places[slot] = place);
    places
}

fn sort_by_neighbours(slots: &[Slot], layers: &mut Layers, downwards: bool) {
    let (mut places, count) = (places(slots, layers), layers.len());
    for step in 1..count {
        let layer = &mut layers[if downwards { step } else { count - 1 - step }];
        let ties = |slot: usize| if downwards { &slots[slot].above } else { &slots[slot].below };
        let middle =
            |ties: &[Tie]| 64 * ties.iter().map(|tie| places[tie.slot]).sum::<usize>() / ties.len();
        // A slot with no neighbour on that side stays where it is.
        let moving: Vec<usize> =
            (0..layer.len()).filter(|&place| !ties(layer[place]).is_empty()).collect();
        let mut sorted: Vec<[usize; 3]> =
            moving.iter().map(|&place| [middle(ties(layer[place])), place, layer[place]]).collect();
        sorted.sort_unstable();
        for (place, [.., slot]) in moving.into_iter().zip(sorted) {
            (layer[place], places[slot]) = (slot, place);
        }
    }
}

/// An edge crosses those that start to its left and end to its right.
fn crossings(slots: &[Slot], layers: &Layers) -> usize {
    let (places, mut count) = (places(slots, layers), 0);
    for layer in layers {
        let mut ends_so_far = Vec::new();
        for &slot in layer {
            let ends = || slots[slot].below.iter().map(|tie| places[tie.slot]);
            let up_to = |sorted: &[usize], end| sorted.partition_point(|&other| other <= end);
            count += ends().map(|end| ends_so_far.len() - up_to(&ends_so_far, end)).sum::<usize>();
            ends().for_each(|end| ends_so_far.insert(up_to(&ends_so_far, end), end));
        }
    }
    count
}
