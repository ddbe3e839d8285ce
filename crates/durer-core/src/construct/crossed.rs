//! Pandiagonal squares of order 4k: most-perfect, associative, or Franklin's.
//!
//! Cell (i, j) has the digits sign(j) × weight(i) and sign(i) × weight(j) in base n, where the weights
//! are ±1, ±3, …, ±(n − 1), in halves. All cells differ if opposite weights lie where the signs agree.
//! Where each weight's opposite lies decides which lines cancel.

#[derive(Clone, Debug)]
pub(super) struct Crossed {
    signs: [isize; 4],
    weights: Vec<isize>,
}

impl Crossed {
    /// Opposite weights lie half the order apart.
    pub(super) fn most_perfect(order: usize) -> Self {
        let half = || (1..order as isize).step_by(2);
        Self {
            signs: [1, -1, 1, -1],
            weights: half().chain(half().map(|weight| -weight)).collect(),
        }
    }

    /// Opposite weights lie two apart, so every run of four cancels.
    pub(super) fn franklin(order: usize) -> Self {
        let runs = (1..order as isize)
            .step_by(4)
            .flat_map(|weight| [weight, weight + 2, -weight, -weight - 2]);
        Self {
            signs: [1, -1, 1, -1],
            weights: runs.collect(),
        }
    }

    /// Opposite weights mirror each other, and those in the first two places of every four add up to 0.
    pub(super) fn associative(order: usize) -> Self {
        let start: &[isize] = if order % 8 == 4 {
            &[1, 1, 1, -1, 1, -1]
        } else {
            &[]
        };
        let signs = start.iter().chain([1, -1, -1, 1].iter().cycle());
        let mut weights = vec![0; order];
        for ((place, size), sign) in (0..order)
            .filter(|place| place % 4 < 2)
            .zip((1..).step_by(2))
            .zip(signs)
        {
            (weights[place], weights[order - 1 - place]) = (sign * size, -sign * size);
        }
        Self {
            signs: [1, -1, -1, 1],
            weights,
        }
    }

    #[inline]
    pub(super) fn cell(&self, row: usize, column: usize) -> usize {
        let order = self.weights.len();
        let (high, low) = (
            self.signs[column % 4] * self.weights[row],
            self.signs[row % 4] * self.weights[column],
        );
        (order * order + 1).wrapping_add_signed(order as isize * high + low) / 2
    }
}
