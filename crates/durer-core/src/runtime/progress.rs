//! Turns what a count has done into the share of its work that is done.
//!
//! The first units are often far heavier than the last, so their number alone would give a poor
//! time left. A sample of the units shows how the work is spread over them.

use crate::runtime::slice::middles;

/// The units are cut into this many equal stretches at most, and the middle one of each is sampled.
const MOST_SAMPLES: u64 = 200;
/// A tree whose units cannot be numbered is never shown as further on than this.
const MOST_SHARE_OF_UNNUMBERED: f64 = 0.99;

pub(crate) enum Progress {
    /// By the units that are done.
    Units(Profile),
    /// By the nodes that are visited, against those that the profile says are left.
    Nodes(Profile),
    /// By the nodes that are visited, against a forecast of them all.
    Total(f64),
}

impl Progress {
    /// As if all the units were alike.
    pub(crate) fn even(units: Option<u64>) -> Self {
        Self::Units(Profile::of_costs(units.unwrap_or(u64::MAX), vec![1.0]))
    }

    /// `units` are those of every shard that are done or passed over, and `nodes` are this shard's.
    pub(crate) fn share(&self, units: f64, nodes: u64, shards: u32) -> f64 {
        let (nodes, shards) = (nodes as f64, f64::from(shards));
        match self {
            Self::Units(profile) => profile.share_after(units),
            Self::Nodes(profile) => nodes / (nodes + profile.left_after(units) / shards).max(1.0),
            Self::Total(total) => (nodes * shards / total).min(MOST_SHARE_OF_UNNUMBERED),
        }
    }
}

pub(crate) struct Profile {
    units: u64,
    /// The work of one unit of each stretch.
    costs: Vec<f64>,
}

impl Profile {
    /// The indices of about `samples` units, in ascending order.
    pub(crate) fn sampled_units(units: u64, samples: u64) -> impl Iterator<Item = u64> {
        middles(units, samples.clamp(1, MOST_SAMPLES).min(units))
    }

    /// Given the costs of `sampled_units`.
    pub(crate) fn of_costs(units: u64, costs: Vec<f64>) -> Self {
        Self { units, costs }
    }

    /// Asks for the cost of about `samples` units, by ascending index.
    pub(crate) fn sampled(units: u64, samples: u64, cost: impl FnMut(u64) -> f64) -> Self {
        Self::of_costs(
            units,
            Self::sampled_units(units, samples).map(cost).collect(),
        )
    }

    /// The work that is left once this many units are done, which need not be a whole number.
    fn left_after(&self, done: f64) -> f64 {
        let length = self.units as f64 / self.costs.len() as f64;
        let mut left = 0.0;
        for (stretch, cost) in self.costs.iter().enumerate() {
            left += cost * ((stretch + 1) as f64 * length - done).clamp(0.0, length);
        }
        left
    }

    /// The share of the work that is done then.
    fn share_after(&self, done: f64) -> f64 {
        let whole = self.left_after(0.0);
        if whole > 0.0 {
            1.0 - self.left_after(done) / whole
        } else {
            1.0
        }
    }
}
