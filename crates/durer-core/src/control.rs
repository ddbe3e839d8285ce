//! What the caller supplies to a job: the strategy, the seed, the stop signal and the progress sink.

use rand::SeedableRng;

pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// How the search prunes. Each rung adds to the one before it, and all give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Tests the sums on the full grid only.
    None,
    /// Tests a line once it is complete.
    Line,
    /// Tests partial sums against the smallest and largest unused values.
    Bounds,
    /// Computes a line's last cell, and fills the most constrained cell next.
    Forced,
    /// Keeps a value in a cell only while the cell's lines can be completed.
    Support,
    /// The fastest method for the puzzle.
    #[default]
    Auto,
}

impl Strategy {
    /// The ladder, weakest first.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Line,
        Self::Bounds,
        Self::Forced,
        Self::Support,
        Self::Auto,
    ];

    /// The name in options and results.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Line => "line",
            Self::Bounds => "bounds",
            Self::Forced => "forced",
            Self::Support => "support",
            Self::Auto => "auto",
        }
    }
}

/// How a job runs. Jobs use the current rayon pool, and never read a clock.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    pub(crate) strategy: Strategy,
    pub(crate) seed: u64,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<'a> Control<'a> {
    /// Chooses the strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Seeds every random choice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops the job once `stop` is true. It is asked often, from any thread, and must stay true.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            stop: Some(stop),
            ..self
        }
    }

    /// Reports the share of the work that is done, from 0 to 1, where the job can tell.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self {
            progress: Some(progress),
            ..self
        }
    }

    pub(crate) fn stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    pub(crate) fn report(&self, share: f64) {
        if let Some(progress) = self.progress {
            progress(share.clamp(0.0, 1.0));
        }
    }

    /// One of the seed's independent streams.
    pub(crate) fn random(&self, stream: u64) -> Random {
        Random::seed_from_u64(mix(self.seed) ^ stream)
    }
}

/// The SplitMix64 step. Shards are assigned by it, so it never changes.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A job's outcome, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<T> {
    /// What the job found.
    pub outcome: T,
    /// The values tried in cells, or the partial squares that a kernel visited.
    pub nodes: u64,
}
