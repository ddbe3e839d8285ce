//! `durer bench`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use durer_core::{Composition, Error, Puzzle, Strategy};
use durer_formats::Format::{self, Csv, Json, Plain, Svg, Text};
use durer_formats::{BenchTask, Benchmark, Comparison, Refused};
use walkdir::{DirEntry, WalkDir};

use super::job::Job;
use crate::input::Input;
use crate::messages::{BENCH_FLAGS, complain, note, shown, with_advice_in};
use crate::options::{Common, StrategyParser, Takes, described};
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

const DEFAULT_CAP: Duration = Duration::from_secs(1);
const MOST_RUNS: i64 = 100_000;

/// Compare the pruning strategies
#[derive(clap::Args)]
#[command(after_help = "\
Each run is capped by --time-limit and --node-limit, or at 1 s if neither is given.

Examples:
  durer bench
  durer bench 4 --strategies bounds,forced,auto
  durer bench 4 --strategies forced,forced+symmetry=on --runs 5 --profile
  durer bench 7 --task first --node-limit 100000")]
pub struct Bench {
    /// Orders, files or folders [default: a built-in set]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// The strategies to run, as for --strategy; speed-ups are against the first [default: all]
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = StrategyParser)]
    strategies: Vec<Composition>,
    /// What each run does
    #[arg(long, value_parser = described(BenchTask::ALL, task_help), default_value = "count")]
    task: BenchTask,
    /// Run each strategy this many times, in turns, with seeds from --seed on
    #[arg(
        long,
        value_name = "K",
        default_value_t = 1,
        value_parser = clap::value_parser!(u32).range(1..=MOST_RUNS)
    )]
    runs: u32,
    /// Cap each run at this many nodes, so that capped results repeat
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Show the nodes at each depth, and why they were pruned
    #[arg(long)]
    profile: bool,
}

fn task_help(task: BenchTask) -> Option<&'static str> {
    match task {
        BenchTask::Count => Some("Count every solution"),
        BenchTask::First => Some("Find one solution"),
    }
}

impl Job for Bench {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Svg];
    const TAKES: Takes = Takes::PuzzleAndStrategy;

    /// The limit caps each run, and not all of them.
    fn time_limit(&self, _: &Common) -> Option<Duration> {
        None
    }

    fn run(&self, session: &mut Session) -> Result<Status> {
        let started = Instant::now();
        let clock = || started.elapsed();
        let mut sitting = Sitting {
            session,
            benchmark: self.benchmark(session.common, &clock),
            strategies: self.chosen_strategies(session.common),
            comparisons: Vec::new(),
            status: Status::Done,
        };
        let is_auto = |strategy: &Composition| strategy.strategy() == Strategy::Auto;
        if self.profile && sitting.strategies.iter().any(is_auto) {
            note("`auto` is not one tree, so it has no profile");
        }
        if self.puzzles.is_empty() {
            sitting.add_built_in()?;
        }
        for argument in &self.puzzles {
            let added = match Input::new(Some(argument)) {
                Input::File(folder) if folder.is_dir() => sitting.add_folder(folder),
                input => sitting.add_input(input),
            };
            sitting.report(added);
        }

        let (comparisons, status) = (sitting.comparisons, sitting.status);
        if !comparisons.is_empty() {
            session.deliver(|output| output.compared(&comparisons))?;
        }
        Ok(if stopped() { Status::Stopped } else { status })
    }
}

impl Bench {
    fn benchmark<'a>(
        &self,
        common: &Common,
        clock: &'a (dyn Fn() -> Duration + Sync),
    ) -> Benchmark<'a> {
        let mut benchmark = Benchmark::new(self.task, clock)
            .stop_when(&stopped)
            .runs(self.runs)
            .seed(common.seed.unwrap_or_default())
            .profile(self.profile);
        if let Some(nodes) = self.node_limit {
            benchmark = benchmark.node_limit(nodes);
        }
        match (common.time_limit, self.node_limit) {
            (Some(limit), _) => benchmark.time_limit(limit),
            (None, None) => benchmark.time_limit(DEFAULT_CAP),
            // A cap by time would keep the results from repeating.
            (None, Some(_)) => benchmark,
        }
    }

    /// `--strategies`, or else `--strategy` unless that is plain `auto`, or else all.
    fn chosen_strategies(&self, common: &Common) -> Vec<Composition> {
        if !self.strategies.is_empty() {
            self.strategies.clone()
        } else if common.strategy.to_string() != Strategy::Auto.name() {
            vec![common.strategy.clone()]
        } else {
            Strategy::ALL.iter().map(|&each| each.into()).collect()
        }
    }
}

/// The runs so far. An error with one puzzle costs none of the others' results.
struct Sitting<'a> {
    session: &'a Session<'a>,
    benchmark: Benchmark<'a>,
    strategies: Vec<Composition>,
    comparisons: Vec<Comparison>,
    status: Status,
}

impl Sitting<'_> {
    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.status = self.status.max(complain(&error));
        }
    }

    fn add_built_in(&mut self) -> Result<()> {
        for entry in Benchmark::puzzles(&self.session.reading)? {
            let name = entry.title.expect("every built-in puzzle has a title");
            self.add_puzzle(&name, &entry.puzzle);
        }
        Ok(())
    }

    /// Takes the files in it and below it, by name. A folder of puzzles often has a note or a
    /// licence in it too, so a file that is no puzzle is passed over.
    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let is_visible = |file: &DirEntry| {
            file.depth() == 0 || !file.file_name().as_encoded_bytes().starts_with(b".")
        };
        let files = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let mut has_puzzle = false;
        for file in files.into_iter().filter_entry(is_visible) {
            let added = match file {
                Ok(file) if !file.file_type().is_file() => continue,
                Ok(file) => self.add_input(Input::File(file.path())),
                Err(error) => Err(error.into()),
            };
            match added {
                Ok(()) => has_puzzle = true,
                Err(error) => note(format!("passed over: {}", first_line(&error))),
            }
        }
        if !has_puzzle {
            bail!("{} holds no puzzle", shown(folder));
        }
        Ok(())
    }

    /// The puzzles take the input's name, and a number if there are several.
    fn add_input(&mut self, input: Input) -> Result<()> {
        let name = input.name();
        let first = self.comparisons.len();
        let mut number = 0;
        input.for_each(&self.session.reading, |entry| {
            number += 1;
            // Only the second puzzle shows that the first needs a number.
            if number == 2
                && let Some(comparison) = self.comparisons.get_mut(first)
            {
                comparison.puzzle += " #1";
            }
            match number {
                1 => self.add_puzzle(&name, &entry.puzzle),
                _ => self.add_puzzle(&format!("{name} #{number}"), &entry.puzzle),
            }
            Ok(())
        })
    }

    fn add_puzzle(&mut self, name: &str, puzzle: &Puzzle) {
        if stopped() {
            return;
        }
        let compared = self.session.run(name, |control| {
            self.benchmark
                .compare(name, puzzle, &self.strategies, &control)
        });
        let refusal = |error: Error, place: String| {
            Err(with_advice_in(BENCH_FLAGS, error.into(), Some(puzzle)).context(place))
        };
        let comparison = match compared {
            Ok(timed) => timed.result,
            Err(error) => return self.report(refusal(error, name.to_owned())),
        };
        for Refused { strategies, error } in &comparison.refused {
            let place = format!("{name}, {}", strategies.join(", "));
            self.report(refusal(error.clone(), place));
        }
        if comparison.dissenters().next().is_some() {
            note(format!(
                "the strategies disagree on {name}; please report this puzzle"
            ));
            self.status = self.status.max(Status::Negative);
        }
        self.comparisons.push(comparison);
    }
}

/// The reader's messages go on with an excerpt, and with advice.
fn first_line(error: &anyhow::Error) -> String {
    let message = format!("{error:#}");
    message.lines().next().unwrap_or_default().to_owned()
}
