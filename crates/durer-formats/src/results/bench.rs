//! The result of `bench`. The table, the CSV and the charts are all written from it.

use durer_core::Count;
use schemars::JsonSchema;
use serde::Serialize;

use super::count::CountStatus;
use super::stats::Work;
use super::summary::{SpeedUp, Summary};
use crate::bench::{Comparison, Depth, Run, Trial};

/// The figures of some comparisons.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BenchResult<'a> {
    /// Each strategy on each puzzle, in order.
    pub results: Vec<RunResult<'a>>,
    /// Each strategy over all the puzzles.
    pub summary: Vec<Summary<'a>>,
}

/// One strategy's runs on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RunResult<'a> {
    /// The puzzle's name.
    pub puzzle: &'a str,
    /// The strategy's name.
    pub strategy: &'a str,
    /// Complete if more than half of the runs finished, so that the medians are no capped run's.
    pub status: CountStatus,
    /// The number of solutions, if it is complete.
    pub solutions: Option<Count>,
    /// The true number, if a run found another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Count>,
    /// The median of the nodes visited.
    pub nodes: u64,
    /// The medians of a pruning level's work, if it is complete.
    #[serde(flatten)]
    pub work: Work,
    /// The median of the times taken.
    pub seconds: f64,
    /// The number of runs.
    pub runs: usize,
    /// Those that finished within their caps.
    pub finished: usize,
    /// The extremes among the runs.
    pub spread: Spread,
    /// Against the puzzle's first strategy, unless both were capped.
    #[serde(flatten)]
    pub speed_up: SpeedUp,
    /// The profile, if one was asked for and the strategy is a pruning level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depths: Option<&'a [Depth]>,
    /// Whether the profile's own walk reached its end within the caps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_complete: Option<bool>,
    /// Which comparison it belongs to, since two puzzles may have one name.
    #[serde(skip)]
    pub(crate) comparison: usize,
}

/// The least and the greatest of some runs' figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spread {
    /// Of the times.
    pub seconds: Extremes<f64>,
    /// Of the nodes.
    pub nodes: Extremes<u64>,
}

/// The two ends of one figure's spread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Extremes<T> {
    /// The least.
    pub least: T,
    /// The greatest.
    pub greatest: T,
}

impl<'a> BenchResult<'a> {
    /// The result of these comparisons.
    pub fn new(comparisons: &'a [Comparison]) -> Self {
        let mut results: Vec<RunResult> = Vec::new();
        for (index, comparison) in comparisons.iter().enumerate() {
            let result = |trial| RunResult::new(comparison, trial, index);
            let mut own: Vec<RunResult> = comparison.trials.iter().map(result).collect();
            let is_baseline = |first: &&RunResult| first.strategy == comparison.baseline;
            if let Some(baseline) = own.first().filter(is_baseline).cloned() {
                for result in &mut own {
                    result.speed_up = SpeedUp::between(&baseline, result);
                }
            }
            results.append(&mut own);
        }
        Self {
            summary: Summary::of_each_strategy(&results),
            results,
        }
    }

    /// The results, a puzzle at a time.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = &[RunResult<'a>]> {
        self.results
            .chunk_by(|one, other| one.comparison == other.comparison)
    }
}

impl<'a> RunResult<'a> {
    fn new(comparison: &'a Comparison, trial: &'a Trial, index: usize) -> Self {
        let runs = &trial.runs;
        let mut counts = runs.iter().filter_map(|run| run.solutions.as_ref());
        let finished = counts.clone().count();
        let is_complete = 2 * finished > runs.len();
        let wrong = comparison.wrong_count(trial);
        let nodes = Statistics::of(runs, &|run| run.nodes as f64);
        let seconds = Statistics::of(runs, &|run| run.seconds);
        Self {
            puzzle: &comparison.puzzle,
            strategy: &trial.strategy,
            status: if is_complete {
                CountStatus::Complete
            } else {
                CountStatus::Stopped
            },
            solutions: wrong.or(counts.next()).filter(|_| is_complete).cloned(),
            expected: wrong.and(comparison.expected.clone()),
            nodes: nodes.median as u64,
            work: Work::of_each(|figure| {
                let has_counters = is_complete && runs.iter().all(|run| run.counters.is_some());
                let of_run = |run: &Run| run.counters.map_or(0, figure) as f64;
                has_counters.then(|| Statistics::of(runs, &of_run).median as u64)
            }),
            seconds: seconds.median,
            runs: runs.len(),
            finished,
            spread: Spread {
                seconds: seconds.extremes(|seconds| seconds),
                nodes: nodes.extremes(|nodes| nodes as u64),
            },
            speed_up: SpeedUp::UNKNOWN,
            depths: trial.profile.as_ref().map(|it| &it.depths[..]),
            profile_complete: trial.profile.as_ref().map(|it| it.is_complete),
            comparison: index,
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.status == CountStatus::Complete
    }
}

struct Statistics {
    least: f64,
    median: f64,
    greatest: f64,
}

impl Statistics {
    /// For the median, a capped run ranks after every finished one, since it needed more than it
    /// was given.
    fn of(runs: &[Run], figure: &dyn Fn(&Run) -> f64) -> Self {
        let mut ranked: Vec<&Run> = runs.iter().collect();
        // The bits of numbers that are not negative are in the same order.
        ranked.sort_by_cached_key(|run| figure(run).to_bits());
        let (least, greatest) = (figure(ranked[0]), figure(ranked[runs.len() - 1]));
        ranked.sort_by_cached_key(|run| run.solutions.is_none());
        let (lower, upper) = (ranked[(runs.len() - 1) / 2], ranked[runs.len() / 2]);
        Self {
            least,
            median: figure(lower).midpoint(figure(upper)),
            greatest,
        }
    }

    fn extremes<T>(&self, rounded: impl Fn(f64) -> T) -> Extremes<T> {
        Extremes {
            least: rounded(self.least),
            greatest: rounded(self.greatest),
        }
    }
}
