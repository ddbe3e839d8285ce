//! How long a count would take, as a sample of its work shows.

use serde::Serialize;

/// No method visits solutions faster than this many a second.
const LOG10_MOST_SOLUTIONS_PER_SECOND: f64 = 9.0;

/// How long a count would take. It is seldom off by more than a few times.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The decimal logarithm of the seconds, on one thread of a typical processor. It is infinite
    /// if the search is too large even to sample.
    pub log10_seconds: f64,
    /// Only a part of the work could be sampled, so the whole may take far longer.
    pub is_lower_bound: bool,
}

impl Forecast {
    pub(crate) const PAST_SAMPLING: Self = Self {
        log10_seconds: f64::INFINITY,
        is_lower_bound: true,
    };

    /// The seconds, which are infinite past about 10^308.
    pub fn seconds(self) -> f64 {
        10f64.powf(self.log10_seconds)
    }

    /// Whether all the work was sampled, and takes at most this long.
    pub(crate) fn is_within(self, seconds: f64) -> bool {
        !self.is_lower_bound && self.seconds() <= seconds
    }

    pub(crate) fn of_seconds(seconds: f64) -> Self {
        Self {
            log10_seconds: seconds.log10(),
            is_lower_bound: false,
        }
    }

    /// For a method that must visit about this many solutions.
    pub(crate) fn of_solutions(log10_solutions: f64) -> Self {
        Self {
            log10_seconds: log10_solutions - LOG10_MOST_SOLUTIONS_PER_SECOND,
            is_lower_bound: true,
        }
    }
}
