//! The solutions that a list has given, for a source that may find one twice.

use std::collections::HashSet;

use crate::runtime::control::mix;

/// It holds a fingerprint of each.
#[derive(Default)]
pub(super) struct Seen(HashSet<u128>);

impl Seen {
    /// Returns whether the solution is new.
    pub(super) fn insert(&mut self, solution: &[i64]) -> bool {
        self.0.insert(fingerprint(solution))
    }

    pub(super) fn contains(&self, solution: &[i64]) -> bool {
        self.0.contains(&fingerprint(solution))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

/// Two chains of SplitMix64. Two solutions share them by a chance of about 2^−128.
fn fingerprint(solution: &[i64]) -> u128 {
    let chain = |start| {
        solution
            .iter()
            .fold(start, |hash, &it| mix(hash ^ it as u64))
    };
    u128::from(chain(1 << 62)) << u64::BITS | u128::from(chain(1 << 63))
}
