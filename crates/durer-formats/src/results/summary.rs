//! Speed-ups, and each strategy's figures over all the puzzles of a benchmark.
//!
//! A capped run's time is only a lower bound on what it needs. To drop such runs would flatter a
//! weak strategy, and so would taking the cap for their time. So they are kept, and every figure
//! that rests on one is marked as a bound.

use schemars::JsonSchema;
use serde::Serialize;

use super::bench::RunResult;
use super::stats::LEAST_SECONDS;

/// How a figure stands to the one that runs without a cap would give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Bound {
    /// It is that figure.
    Exact,
    /// The true figure is greater.
    Lower,
    /// The true figure is less.
    Upper,
}

/// The first strategy's time over another's. Both fields are `None` if caps leave it unknown, or
/// if a run was too quick for the clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeedUp {
    /// The ratio.
    #[serde(rename = "speed_up")]
    pub ratio: Option<f64>,
    /// Whether a cap makes it a bound.
    #[serde(rename = "speed_up_bound")]
    pub bound: Option<Bound>,
}

impl SpeedUp {
    pub(super) const UNKNOWN: Self = Self {
        ratio: None,
        bound: None,
    };

    pub(super) fn between(baseline: &RunResult, other: &RunResult) -> Self {
        let bound = match (baseline.is_complete(), other.is_complete()) {
            (true, true) => Bound::Exact,
            (false, true) => Bound::Lower,
            (true, false) => Bound::Upper,
            (false, false) => return Self::UNKNOWN,
        };
        if baseline.seconds.min(other.seconds) < LEAST_SECONDS {
            return Self::UNKNOWN;
        }
        Self {
            ratio: Some(baseline.seconds / other.seconds),
            bound: Some(bound),
        }
    }

    /// The geometric mean of those that are known. With bounds both ways, it is unknown itself.
    fn mean(speed_ups: impl Iterator<Item = Self> + Clone) -> Self {
        let has = |bound| speed_ups.clone().any(|each| each.bound == Some(bound));
        let bound = match (has(Bound::Lower), has(Bound::Upper)) {
            (false, false) if has(Bound::Exact) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, true) => Bound::Upper,
            _ => return Self::UNKNOWN,
        };
        let logarithms: Vec<f64> = speed_ups
            .filter_map(|each| each.ratio)
            .map(f64::ln)
            .collect();
        Self {
            ratio: Some((logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()),
            bound: Some(bound),
        }
    }
}

/// One strategy over all the puzzles.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary<'a> {
    /// The strategy's name.
    pub strategy: &'a str,
    /// The puzzles that it was run on.
    pub puzzles: usize,
    /// Those that it finished.
    pub finished: usize,
    /// The sum of its median times, which is a lower bound unless it finished all.
    pub seconds: f64,
    /// The geometric mean over the puzzles that it or the first strategy finished.
    #[serde(flatten)]
    pub speed_up: SpeedUp,
    /// The number of those puzzles.
    pub compared: usize,
}

impl<'a> Summary<'a> {
    /// In the order of the strategies' first results.
    pub(super) fn of_each_strategy(results: &[RunResult<'a>]) -> Vec<Self> {
        let mut groups: Vec<Vec<&RunResult>> = Vec::new();
        for result in results {
            match groups
                .iter_mut()
                .find(|group| group[0].strategy == result.strategy)
            {
                Some(group) => group.push(result),
                None => groups.push(vec![result]),
            }
        }
        groups.iter().map(|group| Self::new(group)).collect()
    }

    fn new(results: &[&RunResult<'a>]) -> Self {
        let speed_ups = results.iter().map(|result| result.speed_up);
        Self {
            strategy: results[0].strategy,
            puzzles: results.len(),
            finished: results.iter().filter(|it| it.is_complete()).count(),
            seconds: results.iter().map(|result| result.seconds).sum(),
            compared: speed_ups.clone().filter(|it| it.ratio.is_some()).count(),
            speed_up: SpeedUp::mean(speed_ups),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Bound::{Exact, Lower, Upper};
    use crate::bench::{Comparison, Run, Trial};
    use crate::results::BenchResult;

    /// Two strategies' times on one puzzle. A negative time is a cap.
    fn comparison(times: [f64; 2]) -> Comparison {
        let trial = |(strategy, seconds): (&str, f64)| Trial {
            strategy: strategy.to_owned(),
            runs: vec![Run {
                solutions: (seconds > 0.0).then(|| 1.into()),
                nodes: 1,
                counters: None,
                seconds: seconds.abs(),
            }],
            profile: None,
        };
        Comparison {
            puzzle: String::new(),
            refused: Vec::new(),
            baseline: "line".to_owned(),
            trials: ["line", "forced"]
                .into_iter()
                .zip(times)
                .map(trial)
                .collect(),
            expected: None,
        }
    }

    #[test]
    fn the_summary_marks_what_rests_on_a_capped_run() {
        for (times, finished, seconds, speed_up) in [
            ([[2.0, 1.0], [8.0, 1.0]], 2, 2.0, Some((4.0, Exact))),
            ([[2.0, 1.0], [-8.0, 1.0]], 2, 2.0, Some((4.0, Lower))),
            ([[2.0, 1.0], [4.0, -8.0]], 1, 9.0, Some((1.0, Upper))),
            ([[2.0, 1.0], [-8.0, -8.0]], 1, 9.0, Some((2.0, Exact))),
            ([[-8.0, 1.0], [1.0, -8.0]], 1, 9.0, None),
        ] {
            let comparisons = times.map(comparison);
            let summary = &BenchResult::new(&comparisons).summary[1];
            assert_eq!((summary.finished, summary.seconds), (finished, seconds));
            let ratio = summary.speed_up.ratio.map(f64::round);
            assert_eq!(ratio.zip(summary.speed_up.bound), speed_up);
        }
    }

    #[test]
    fn a_ratio_is_of_the_times_as_they_were_measured() {
        let comparisons = [comparison([1.4e-6, 0.7e-6])];
        assert_eq!(
            BenchResult::new(&comparisons).results[1].speed_up.ratio,
            Some(2.0)
        );
    }
}
