//! Counts the members of a set: a node has half of each branch's, and the 1 terminal has them all.

use biodivine_lib_bdd::Bdd;
use num_bigint::BigUint;
use std::ops::{Add, Shl, Shr};

/// Of a set that tests only some `bits` of the variables.
pub fn count(set: &Bdd, bits: usize) -> BigUint {
    // The library counts in big integers only, which costs more than computing the set.
    if bits < 127 { count_in::<u128>(set, bits).into() } else { count_in(set, bits) }
}

fn count_in<N>(set: &Bdd, bits: usize) -> N
where
    N: From<u8> + Shl<usize, Output = N> + Shr<usize, Output = N>,
    for<'a> &'a N: Add<Output = N>,
{
    let mut counts = vec![N::from(0), N::from(1) << bits];
    for node in set.pointers().skip(2) {
        let [low, high] = [set.low_link_of(node), set.high_link_of(node)];
        counts.push((&counts[low.to_index()] + &counts[high.to_index()]) >> 1);
    }
    counts.swap_remove(set.root_pointer().to_index())
}
