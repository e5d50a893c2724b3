//! Moves slots along their layers. Each wants to stand in line with its neighbours; slots that
//! would then overlap are pooled, and move as one to the mean of their wishes. Last, each
//! long edge is pulled straight wherever there is room.

use super::{Slot, Tie};

const NODE_GAP: f64 = 20.0;
const EDGE_GAP: f64 = 14.0;
/// Sweeps that look one way carry a straight line far; those that look both ways then even it out.
const ONE_WAY_SWEEPS: usize = 5;
const SWEEPS: usize = 12;

/// The middle of every slot, and the width of the whole.
pub fn spread(slots: &[Slot], layers: &[Vec<usize>], chains: &[Vec<usize>]) -> (Vec<f64>, f64) {
    let mut across = vec![0.0; slots.len()];
    for sweep in 0..SWEEPS {
        let downwards = sweep % 2 == 0;
        let both = sweep >= ONE_WAY_SWEEPS;
        for step in 0..layers.len() {
            let layer = &layers[if downwards { step } else { layers.len() - 1 - step }];
            let wish = |&slot: &usize| {
                let Slot { above, below, .. } = &slots[slot];
                let ties = above.iter().filter(|_| both || downwards);
                let ties = ties.chain(below.iter().filter(|_| both || !downwards));
                let stay = Wish::at(across[slot], 0.01);
                ties.fold(stay, |wish, tie| {
                    wish.with(Wish::at(across[tie.slot], pull(slots, slot, tie)))
                })
            };
            let wishes: Vec<Wish> = layer.iter().map(wish).collect();
            grant(slots, layer, &wishes, &mut across);
        }
    }
    straighten(slots, layers, chains, &mut across);
    let extents = slots.iter().zip(&across).map(|(slot, x)| (x - reach(slot).0, x + reach(slot).1));
    let (left, right) =
        extents.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
    (across.iter().map(|x| x - left).collect(), right - left)
}

/// A long edge is kept straight, and an edge that leads back gives way to the flow.
fn pull(slots: &[Slot], slot: usize, tie: &Tie) -> f64 {
    match (slots[slot].is_node || slots[tie.slot].is_node, tie.back) {
        (false, _) => 4.0,
        (true, false) => 1.0,
        (true, true) => 0.3,
    }
}

/// The room that a slot needs to the left and to the right of its middle.
fn reach(slot: &Slot) -> (f64, f64) {
    let half = (slot.size.width + if slot.is_node { NODE_GAP } else { EDGE_GAP }) / 2.0;
    (half, half + slot.loops)
}

#[derive(Clone, Copy)]
struct Wish {
    place: f64,
    weight: f64,
}

impl Wish {
    fn at(place: f64, weight: f64) -> Self {
        Self { place, weight }
    }

    fn with(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        Self::at((self.place * self.weight + other.place * other.weight) / weight, weight)
    }
}

fn grant(slots: &[Slot], layer: &[usize], wishes: &[Wish], across: &mut [f64]) {
    // With the layer packed tight, a wish is a shift, and shifts must not fall from left to right.
    let (mut packed_end, mut pools) = (0.0, Vec::<(Wish, usize)>::new());
    for (&slot, wish) in layer.iter().zip(wishes) {
        let (left, right) = reach(&slots[slot]);
        across[slot] = packed_end + left;
        packed_end = across[slot] + right;
        let (mut shift, mut members) = (Wish::at(wish.place - across[slot], wish.weight), 1);
        while let Some((before, count)) = pools.pop_if(|(before, _)| before.place > shift.place) {
            (shift, members) = (shift.with(before), members + count);
        }
        pools.push((shift, members));
    }
    let shifts =
        pools.iter().flat_map(|&(shift, members)| std::iter::repeat_n(shift.place, members));
    layer.iter().zip(shifts).for_each(|(&slot, shift)| across[slot] += shift);
}

fn straighten(slots: &[Slot], layers: &[Vec<usize>], chains: &[Vec<usize>], across: &mut [f64]) {
    let mut beside = vec![(None, None); slots.len()];
    for pair in layers.iter().flat_map(|layer| layer.windows(2)) {
        (beside[pair[0]].1, beside[pair[1]].0) = (Some(pair[1]), Some(pair[0]));
    }
    for mut bends in chains.iter().filter_map(|chain| chain.get(1..chain.len() - 1)) {
        while !bends.is_empty() {
            // The longest run of bends that can all stand at one place.
            let (mut least, mut most, mut count) = (f64::MIN, f64::MAX, 0);
            for &bend in bends {
                let apart =
                    |left: usize, right: usize| reach(&slots[left]).1 + reach(&slots[right]).0;
                let (left, right) = beside[bend];
                let low = left.map_or(least, |left| least.max(across[left] + apart(left, bend)));
                let high = right.map_or(most, |right| most.min(across[right] - apart(bend, right)));
                if count > 0 && low > high + 1.0 {
                    break;
                }
                (least, most, count) = (low, high, count + 1);
            }
            let (run, rest) = bends.split_at(count);
            let mean = run.iter().map(|&bend| across[bend]).sum::<f64>() / count as f64;
            run.iter().for_each(|&bend| across[bend] = mean.max(least).min(most));
            bends = rest;
        }
    }
}
