//! Pandiagonal squares of order 4k: most-perfect, associative, or Franklin's.
//!
//! Counted from the mean value, cell (i, j) has the digits sign(j) × weight(i) and sign(i) ×
//! weight(j) in base n, where the weights are ±1, ±3, …, ±(n − 1), in halves. All cells differ if
//! opposite weights lie where the signs agree. Where each weight's opposite lies decides which
//! lines cancel.

/// The signs repeat after this many rows or columns.
const PERIOD: usize = 4;
const ALTERNATING: [isize; PERIOD] = [1, -1, 1, -1];
/// Four evenly spaced numbers with these signs add up to 0.
const MIRRORED: [isize; PERIOD] = [1, -1, -1, 1];
/// The numbers 1, 3, …, 11 with these signs add up to 0.
const SIX_THAT_CANCEL: [isize; 6] = [1, 1, 1, -1, 1, -1];

#[derive(Clone, Debug)]
pub(super) struct Crossed {
    signs: [isize; PERIOD],
    weights: Vec<isize>,
}

impl Crossed {
    /// Opposite weights lie half the order apart.
    pub(super) fn most_perfect(order: usize) -> Self {
        let positive = (1..order as isize).step_by(2);
        let negative = positive.clone().map(|weight| -weight);
        Self {
            signs: ALTERNATING,
            weights: positive.chain(negative).collect(),
        }
    }

    /// Opposite weights lie two apart, so every run of four cancels.
    pub(super) fn franklin(order: usize) -> Self {
        let mut weights = Vec::with_capacity(order);
        for weight in (1..order as isize).step_by(PERIOD) {
            weights.extend([weight, weight + 2, -weight, -weight - 2]);
        }
        Self {
            signs: ALTERNATING,
            weights,
        }
    }

    /// Opposite weights mirror each other, and those in the first two places of every four add up
    /// to 0. The order must be at least 8.
    pub(super) fn associative(order: usize) -> Self {
        let places = (0..order).filter(|place| place % PERIOD < 2);
        let mut signs = Vec::new();
        if !(order / 2).is_multiple_of(PERIOD) {
            signs.extend(SIX_THAT_CANCEL);
        }
        while signs.len() < order / 2 {
            signs.extend(MIRRORED);
        }
        let mut weights = vec![0; order];
        for ((place, sign), size) in places.zip(signs).zip((1..).step_by(2)) {
            weights[place] = sign * size;
            weights[order - 1 - place] = -sign * size;
        }
        Self {
            signs: MIRRORED,
            weights,
        }
    }

    #[inline]
    pub(super) fn cell(&self, row: usize, column: usize) -> usize {
        let order = self.weights.len();
        let high = self.signs[column % PERIOD] * self.weights[row];
        let low = self.signs[row % PERIOD] * self.weights[column];
        let twice_mean = order * order + 1;
        twice_mean.wrapping_add_signed(order as isize * high + low) / 2
    }
}
