//! Groups the pairs of diagonals by a transversal that they share, so that it is read once.

use std::collections::BTreeMap;

use super::orders::{DiagonalPair, Permutation, permutations};
use super::transversals::NO_TRANSVERSAL;

/// A transversal is in 15 pairs, at either order.
pub(super) const PARTNERS: usize = 15;

pub(super) struct Fan {
    pub shared: u16,
    /// Filled up with `NO_TRANSVERSAL`.
    pub partners: [u16; PARTNERS],
}

/// At order 6, one diagonal is an even permutation and the other an odd one. If the even one is
/// always shared, the fans are full, and the partners are few enough to stay in the cache.
pub(super) fn fans(order: usize, pairs: &[DiagonalPair]) -> Vec<Fan> {
    let is_even: Vec<bool> = permutations(order).iter().map(is_even).collect();
    let mut partners: BTreeMap<u16, Vec<u16>> = BTreeMap::new();
    for &DiagonalPair { low, high } in pairs {
        if is_even[usize::from(high)] {
            partners.entry(high).or_default().push(low);
        } else {
            partners.entry(low).or_default().push(high);
        }
    }
    let mut fans = Vec::new();
    for (shared, partners) in partners {
        for partners in partners.chunks(PARTNERS) {
            let mut fan = Fan {
                shared,
                partners: [NO_TRANSVERSAL; PARTNERS],
            };
            fan.partners[..partners.len()].copy_from_slice(partners);
            fans.push(fan);
        }
    }
    fans
}

fn is_even(permutation: &Permutation) -> bool {
    let mut inversions = 0;
    for (place, entry) in permutation.iter().enumerate() {
        inversions += permutation[..place]
            .iter()
            .filter(|&earlier| earlier > entry)
            .count();
    }
    inversions % 2 == 0
}
