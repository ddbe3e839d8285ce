//! Times the strategies on the same puzzle. They must all find the same number of solutions.

use std::time::Duration;

use durer_core::{Control, Count, Counted, Error, Puzzle, Solved, Strategy, count, solve_first};

use crate::entry::Entry;
use crate::read::{ReadError, ReadOptions, read};

/// Each step up the ladder brings one more of these within a cap of a second.
const BUILT_IN: [&str; 6] = [
    "title: order 3\n3",
    "title: Dürer\n16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1",
    "title: order 4, 2 clues\n1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?",
    "title: order 4\n4",
    "title: order 5, 6 clues\n17 ? ? ? 15 / ? 5 ? ? ? / ? ? ? 20 ? / 10 ? ? ? ? / ? ? 25 ? ?",
    "title: order 6, 14 clues\n35 ? ? 26 ? ? / ? 32 ? ? 23 ? / 31 ? ? ? ? 20 / \
     ? 28 33 ? ? ? / ? ? 34 12 ? 16 / 4 ? ? 13 18 ?",
];

/// What each run of a benchmark does.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum BenchTask {
    /// Count every solution.
    #[default]
    Count,
    /// Find one solution.
    First,
}

impl BenchTask {
    /// Every task.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// One strategy's run on one puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BenchRow {
    /// The puzzle's name.
    pub puzzle: String,
    /// The strategy.
    pub strategy: Strategy,
    /// The number of solutions, or `None` if the run hit its cap.
    pub solutions: Option<Count>,
    /// The nodes visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl BenchRow {
    /// A row with these fields.
    pub fn new(
        puzzle: String,
        strategy: Strategy,
        solutions: Option<Count>,
        nodes: u64,
        seconds: f64,
    ) -> Self {
        Self {
            puzzle,
            strategy,
            solutions,
            nodes,
            seconds,
        }
    }
}

/// Runs strategies, each for no longer than a cap.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use durer_core::{Control, Strategy};
/// use durer_formats::{BenchTask, Benchmark, Entry};
///
/// let started = Instant::now();
/// let clock = || started.elapsed();
/// let benchmark = Benchmark::new(BenchTask::Count, Duration::from_secs(600), &clock, &|| false);
/// let entry: Entry = "3".parse()?;
/// let row = benchmark.run("order 3", &entry.puzzle, Strategy::Bounds, &Control::default())?;
/// assert_eq!(row.solutions, Some(8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Benchmark<'a> {
    task: BenchTask,
    cap: Duration,
    clock: &'a (dyn Fn() -> Duration + Sync),
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Benchmark<'a> {
    /// `clock` gives the time since any fixed moment. A run also ends once `stop` is true.
    pub fn new(
        task: BenchTask,
        cap: Duration,
        clock: &'a (dyn Fn() -> Duration + Sync),
        stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            task,
            cap,
            clock,
            stop,
        }
    }

    /// The built-in puzzles, easiest first, each with a title and under the rules in `options`.
    pub fn puzzles(options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
        let mut entries = Vec::new();
        for text in BUILT_IN {
            entries.extend(read("a built-in puzzle", text.as_bytes(), options)?);
        }
        Ok(entries)
    }

    /// Times one strategy. `control` brings the seed and the progress sink.
    pub fn run(
        &self,
        name: &str,
        puzzle: &Puzzle,
        strategy: Strategy,
        control: &Control,
    ) -> Result<BenchRow, Error> {
        let started = (self.clock)();
        let elapsed = || (self.clock)().saturating_sub(started);
        let is_over = || (self.stop)() || elapsed() >= self.cap;
        let control = control.strategy(strategy).stop_when(&is_over);
        let Finding { solutions, nodes } = match self.task {
            BenchTask::Count => count_all(puzzle, &control)?,
            BenchTask::First => find_one(puzzle, &control)?,
        };
        let seconds = elapsed().as_secs_f64();
        Ok(BenchRow::new(
            name.to_owned(),
            strategy,
            solutions,
            nodes,
            seconds,
        ))
    }

    /// Whether two finished runs on one puzzle found different numbers, which would be a bug.
    pub fn disagree(runs: &[BenchRow]) -> bool {
        let mut finished = runs.iter().filter_map(|run| run.solutions.as_ref());
        finished
            .next()
            .is_some_and(|first| finished.any(|other| other != first))
    }
}

struct Finding {
    /// `None` if the run was stopped.
    solutions: Option<Count>,
    nodes: u64,
}

fn count_all(puzzle: &Puzzle, control: &Control) -> Result<Finding, Error> {
    let report = count(puzzle, control)?;
    let solutions = match report.outcome {
        Counted::Complete { total, .. } => Some(total),
        Counted::Infinite { .. } => {
            let cause = "there are infinitely many solutions, so there is no search to compare";
            return Err(Error::Invalid(cause.to_owned()));
        }
        _ => None,
    };
    Ok(Finding {
        solutions,
        nodes: report.nodes,
    })
}

fn find_one(puzzle: &Puzzle, control: &Control) -> Result<Finding, Error> {
    let report = solve_first(puzzle, control)?;
    let solutions = match report.outcome {
        Solved::Found(_) => Some(1.into()),
        Solved::Impossible(_) => Some(0.into()),
        _ => None,
    };
    Ok(Finding {
        solutions,
        nodes: report.nodes,
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    fn runs(counts: &[Option<u64>]) -> Vec<BenchRow> {
        let run = |count: &Option<u64>| {
            BenchRow::new(
                String::new(),
                Strategy::Auto,
                count.map(Count::from),
                0,
                0.0,
            )
        };
        counts.iter().map(run).collect()
    }

    #[test]
    fn only_finished_runs_can_disagree() {
        assert!(!Benchmark::disagree(&runs(&[None, Some(8), Some(8)])));
        assert!(Benchmark::disagree(&runs(&[Some(8), None, Some(7)])));
    }

    #[test]
    fn the_callers_clock_caps_a_run() {
        let readings = AtomicU64::new(0);
        let clock = || Duration::from_secs(readings.fetch_add(1, Relaxed));
        let benchmark = Benchmark::new(BenchTask::Count, Duration::from_secs(3), &clock, &|| false);
        let entries = Benchmark::puzzles(&ReadOptions::default()).unwrap();
        assert_eq!(entries[3].title.as_deref(), Some("order 4"));
        let row = benchmark.run("", &entries[3].puzzle, Strategy::None, &Control::default());
        assert_eq!(row.unwrap().solutions, None);
    }
}
