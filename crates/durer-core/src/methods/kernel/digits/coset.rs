//! The candidates for a plane: an affine subspace of bit vectors, where adding is exclusive or.
//!
//! Gaussian elimination over GF(2) narrows it by one parity condition at a time, and a Gray code
//! walks through what is left with one exclusive or a step. Invariant: the first `rank` vectors of
//! the basis are independent, and adding any of them to `point` keeps every condition so far.

/// The most vectors in a basis, and so the most free variables. With more, there would be too many
/// work units to list.
pub(super) const MOST_FREE: usize = 12;

pub(super) struct Coset {
    /// One member. The others differ from it by a sum of basis vectors.
    pub point: u64,
    basis: [u64; MOST_FREE],
    rank: usize,
}

impl Coset {
    #[inline(always)]
    pub(super) fn new(point: u64, vectors: impl ExactSizeIterator<Item = u64>) -> Self {
        let rank = vectors.len();
        let mut basis = [0; MOST_FREE];
        for (slot, vector) in basis.iter_mut().zip(vectors) {
            *slot = vector;
        }
        Self { point, basis, rank }
    }

    /// One step of elimination: keeps the members whose number of ones within `class` has the
    /// parity of `ones`. Returns false if there are none.
    ///
    /// Parities are as good as random, so masks stand in for branches on them.
    #[inline(always)]
    pub(super) fn require_parity(&mut self, class: u64, ones: u32) -> bool {
        let parity = |vector: u64| (vector & class).count_ones() & 1;
        let is_wrong = parity(self.point) ^ (ones & 1);
        // Bit k is set if basis vector k changes the parity.
        let mut flipping = 0;
        for &vector in self.basis[..self.rank].iter().rev() {
            flipping = 2 * flipping + parity(vector);
        }
        if flipping == 0 {
            return is_wrong == 0;
        }
        // The first such vector is the pivot. It mends the point and the others, and is dropped.
        let index = flipping.trailing_zeros() as usize;
        let pivot = self.basis[index];
        self.point ^= pivot & all_ones_if(is_wrong);
        for (other, vector) in self.basis.iter_mut().enumerate() {
            *vector ^= pivot & all_ones_if((flipping >> other) & 1);
        }
        self.rank -= 1;
        self.basis[index] = self.basis[self.rank];
        debug_assert_eq!(parity(self.point), ones & 1);
        debug_assert!(
            self.basis[..self.rank]
                .iter()
                .all(|&vector| parity(vector) == 0)
        );
        true
    }

    /// The number of members.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        1 << self.rank
    }

    /// Moves the point by a step of the reflected Gray code, which adds the vector that the step's
    /// lowest bit names. Before the steps 1 to `size`, the point is each member once.
    #[inline(always)]
    pub(super) fn gray_step(&mut self, step: usize) {
        // Only the last step can reach past the basis, and nothing reads the point after it.
        self.point ^= self.basis[step.trailing_zeros() as usize % MOST_FREE];
    }
}

#[inline(always)]
fn all_ones_if(bit: u32) -> u64 {
    u64::from(bit).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walk_visits_exactly_the_members_with_the_parities() {
        let mut coset = Coset::new(0, (0..5usize).map(|bit| 1 << bit));
        assert!(coset.require_parity(0b00111, 1));
        assert!(coset.require_parity(0b01100, 2));
        // The sum of those two conditions adds nothing, and its opposite leaves nothing.
        assert!(coset.require_parity(0b01011, 1));
        assert!(!coset.require_parity(0b01011, 0));

        let mut visited = Vec::new();
        for step in 1..=coset.size() {
            visited.push(coset.point);
            coset.gray_step(step);
        }
        visited.sort_unstable();
        let is_odd = |bits: u64| bits.count_ones() % 2 == 1;
        let expected = (0..32).filter(|bits| is_odd(bits & 0b00111) && !is_odd(bits & 0b01100));
        assert_eq!(visited, expected.collect::<Vec<_>>());
    }
}
