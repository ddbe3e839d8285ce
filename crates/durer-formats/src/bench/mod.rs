//! Times strategies on the same puzzle. They must all find the same number of solutions.

mod comparison;
mod profile;

use std::time::Duration;

use durer_core::{
    Composition, Control, Count, Counted, Error, Puzzle, Solved, Strategy, count, solve_first,
};

use crate::entry::Entry;
use crate::read::{ReadError, ReadOptions, read};
pub use comparison::{Comparison, Refused};
pub(crate) use comparison::{Run, Trial};
pub use profile::Depth;
use profile::Profile;

/// Each stronger pruning level brings one more of these within a cap of a second.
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
    schemars::JsonSchema,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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

/// Runs strategies in turns, each for no longer than its caps.
///
/// ```
/// use std::time::Instant;
///
/// use durer_core::Control;
/// use durer_formats::{BenchTask, Benchmark, Entry, results::BenchResult};
///
/// let started = Instant::now();
/// let clock = || started.elapsed();
/// let benchmark = Benchmark::new(BenchTask::Count, &clock).runs(3).node_limit(100_000);
/// let entry: Entry = "3".parse()?;
/// let strategies = ["none".parse()?, "bounds+cell=diagonals".parse()?];
/// let compared = [benchmark.compare("order 3", &entry.puzzle, &strategies, &Control::default())?];
///
/// let results = BenchResult::new(&compared).results;
/// assert_eq!((results[0].solutions.clone(), results[0].nodes), (None, 100_000));
/// assert_eq!(results[1].solutions, Some(8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Benchmark<'a> {
    task: BenchTask,
    clock: &'a (dyn Fn() -> Duration + Sync),
    stop: &'a (dyn Fn() -> bool + Sync),
    time_limit: Duration,
    least_time: Duration,
    node_limit: Option<u64>,
    runs: u32,
    first_seed: u64,
    profile: bool,
}

impl<'a> Benchmark<'a> {
    /// One run of each strategy, with no cap. `clock` gives the time since any fixed moment.
    pub fn new(task: BenchTask, clock: &'a (dyn Fn() -> Duration + Sync)) -> Self {
        Self {
            task,
            clock,
            stop: &|| false,
            time_limit: Duration::MAX,
            least_time: Duration::ZERO,
            node_limit: None,
            runs: 1,
            first_seed: 0,
            profile: false,
        }
    }

    /// Ends all the runs once `stop` is true. The one that it cuts short is left out.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop, ..self }
    }

    /// Caps each run by time.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Repeats each quicker run for this long, and takes the mean time.
    #[must_use]
    pub fn least_time(self, least_time: Duration) -> Self {
        Self { least_time, ..self }
    }

    /// Caps each run that needs more nodes than this, which repeats on any machine.
    #[must_use]
    pub fn node_limit(self, nodes: u64) -> Self {
        Self {
            node_limit: Some(nodes),
            ..self
        }
    }

    /// Runs each strategy this many times, and at least once.
    #[must_use]
    pub fn runs(self, runs: u32) -> Self {
        Self {
            runs: runs.max(1),
            ..self
        }
    }

    /// Seeds the first run. Each later one takes the next seed.
    #[must_use]
    pub fn seed(self, first_seed: u64) -> Self {
        Self { first_seed, ..self }
    }

    /// Also walks each pruning level's tree once more, untimed, and tallies each depth.
    #[must_use]
    pub fn profile(self, profile: bool) -> Self {
        Self { profile, ..self }
    }

    /// The built-in puzzles, easiest first, each with a title and under the rules in `options`.
    pub fn puzzles(options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
        let mut entries = Vec::new();
        for text in BUILT_IN {
            entries.extend(read("a built-in puzzle", text.as_bytes(), options)?);
        }
        Ok(entries)
    }

    /// Times the strategies on one puzzle. `control` brings the sinks for progress and decisions.
    ///
    /// They take turns, so that a drift in the machine's speed falls on all alike.
    pub fn compare(
        &self,
        name: &str,
        puzzle: &Puzzle,
        strategies: &[Composition],
        control: &Control,
    ) -> Result<Comparison, Error> {
        let mut trials = trials_of(strategies);
        let mut refused = Vec::new();
        for round in 0..self.runs {
            let control = control.seed(self.first_seed.wrapping_add(round.into()));
            for (strategy, trial) in strategies.iter().zip(&mut trials) {
                match self.run(puzzle, &control.composition(strategy)) {
                    Err(
                        error @ (Error::TooWide | Error::NotApplicable { .. } | Error::NoMethod),
                    ) => Refused::add(&mut refused, &trial.strategy, error),
                    run => trial.runs.extend(run?),
                }
            }
        }

        let control = control.seed(self.first_seed);
        for (strategy, trial) in strategies.iter().zip(&mut trials) {
            trial.profile = self.profile_of(puzzle, strategy, &control)?;
        }
        let expected = self.expected(puzzle, strategies, &trials, &control)?;
        let baseline = trials.first().map(|trial| trial.strategy.clone());
        trials.retain(|trial| !trial.runs.is_empty());
        Ok(Comparison {
            puzzle: name.to_owned(),
            refused,
            baseline: baseline.unwrap_or_default(),
            trials,
            expected,
        })
    }

    /// The solutions, by one of Durer's own strategies. If only users' rules finished, `auto` runs.
    fn expected(
        &self,
        puzzle: &Puzzle,
        strategies: &[Composition],
        trials: &[Trial],
        control: &Control,
    ) -> Result<Option<Count>, Error> {
        let mut has_unchecked_rule = false;
        for (strategy, trial) in strategies.iter().zip(trials) {
            match trial.runs.iter().find_map(|run| run.solutions.clone()) {
                Some(_) if strategy.has_rules() => has_unchecked_rule = true,
                Some(found) => return Ok(Some(found)),
                None => {}
            }
        }
        if !has_unchecked_rule {
            return Ok(None);
        }
        let reference = self.run(puzzle, &control.strategy(Strategy::Auto))?;
        Ok(reference.and_then(|run| run.solutions))
    }

    /// `None` if the stop signal came first.
    fn run(&self, puzzle: &Puzzle, control: &Control) -> Result<Option<Run>, Error> {
        if (self.stop)() {
            return Ok(None);
        }
        let started = (self.clock)();
        let mut repeats = 0;
        let (mut run, elapsed) = loop {
            let run = self.capped(control, |control| match self.task {
                BenchTask::Count => count_all(puzzle, control),
                BenchTask::First => find_one(puzzle, control),
            })?;
            repeats += 1;
            let elapsed = (self.clock)().saturating_sub(started);
            if elapsed >= self.least_time || (self.stop)() {
                break (run, elapsed / repeats);
            }
        };
        run.seconds = elapsed.as_secs_f64();
        if run.solutions.is_none() && (self.stop)() {
            return Ok(None);
        }
        // How far a run overshoots the limit depends on the threads, so the limit is reported.
        if let Some(limit) = self.node_limit
            && (run.nodes > limit || run.solutions.is_none() && elapsed < self.time_limit)
        {
            (run.solutions, run.nodes) = (None, limit);
        }
        Ok(Some(run))
    }

    /// `auto` is not one tree, so it has none. Nor has a tree that is too wide to observe.
    fn profile_of(
        &self,
        puzzle: &Puzzle,
        strategy: &Composition,
        control: &Control,
    ) -> Result<Option<Profile>, Error> {
        if !self.profile || strategy.strategy() == Strategy::Auto || (self.stop)() {
            return Ok(None);
        }
        let walk = |control: &Control| profile::walk(puzzle, self.task, control);
        match self.capped(&control.composition(strategy), walk) {
            Err(Error::TooWide) => Ok(None),
            profile => profile.map(Some),
        }
    }

    fn capped<T>(&self, control: &Control, job: impl FnOnce(&Control) -> T) -> T {
        let started = (self.clock)();
        let is_over = || (self.stop)() || (self.clock)().saturating_sub(started) >= self.time_limit;
        let control = control.stop_when(&is_over);
        match self.node_limit {
            Some(nodes) => job(&control.node_limit(nodes)),
            None => job(&control),
        }
    }
}

/// One for each strategy, with no run yet. A strategy that is named again gets a number.
fn trials_of(strategies: &[Composition]) -> Vec<Trial> {
    let names: Vec<String> = strategies.iter().map(Composition::to_string).collect();
    let trial = |(index, name): (usize, &String)| Trial {
        strategy: match names[..index].iter().filter(|&other| other == name).count() {
            0 => name.clone(),
            earlier => format!("{name} #{}", earlier + 1),
        },
        runs: Vec::new(),
        profile: None,
    };
    names.iter().enumerate().map(trial).collect()
}

fn count_all(puzzle: &Puzzle, control: &Control) -> Result<Run, Error> {
    let report = count(puzzle, control)?;
    let solutions = match &report.outcome {
        Counted::Complete { total, .. } => Some(total.clone()),
        Counted::Infinite { .. } => {
            let cause = "there are infinitely many solutions, so there is no search to compare";
            return Err(Error::Invalid(cause.to_owned()));
        }
        _ => None,
    };
    Ok(Run::untimed(solutions, &report))
}

fn find_one(puzzle: &Puzzle, control: &Control) -> Result<Run, Error> {
    let report = solve_first(puzzle, control)?;
    let solutions = match report.outcome {
        Solved::Found(_) => Some(1.into()),
        Solved::Impossible(_) => Some(0.into()),
        _ => None,
    };
    Ok(Run::untimed(solutions, &report))
}
