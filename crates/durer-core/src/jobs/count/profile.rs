//! How a count's work is spread over its units, as a sample of them shows.
//!
//! The first units are often far heavier than the last, so their number alone would give a poor
//! time left.

use crate::search::units::middles;

/// The units are cut into this many equal stretches at most, and the middle one of each is sampled.
const MOST_SAMPLES: u64 = 200;

pub(super) struct Profile {
    units: u64,
    /// The work of one unit of each stretch.
    costs: Vec<f64>,
}

impl Profile {
    /// As if all the units were alike.
    pub(super) fn even(units: u64) -> Self {
        Self::of_costs(units, vec![1.0])
    }

    /// The indices of about `samples` units, in ascending order.
    pub(super) fn sampled_units(units: u64, samples: u64) -> impl Iterator<Item = u64> {
        middles(units, samples.clamp(1, MOST_SAMPLES).min(units))
    }

    /// Given the costs of `sampled_units`.
    pub(super) fn of_costs(units: u64, costs: Vec<f64>) -> Self {
        Self { units, costs }
    }

    /// Asks for the cost of about `samples` units, by ascending index.
    pub(super) fn sampled(units: u64, samples: u64, cost: impl FnMut(u64) -> f64) -> Self {
        Self::of_costs(
            units,
            Self::sampled_units(units, samples).map(cost).collect(),
        )
    }

    /// The work that is left once this many units are done, which need not be a whole number.
    pub(super) fn left_after(&self, done: f64) -> f64 {
        let length = self.units as f64 / self.costs.len() as f64;
        let mut left = 0.0;
        for (stretch, cost) in self.costs.iter().enumerate() {
            left += cost * ((stretch + 1) as f64 * length - done).clamp(0.0, length);
        }
        left
    }

    /// The share of the work that is done then.
    pub(super) fn share_after(&self, done: f64) -> f64 {
        let whole = self.left_after(0.0);
        if whole > 0.0 {
            1.0 - self.left_after(done) / whole
        } else {
            1.0
        }
    }
}
