//! `durer bench`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use durer_core::{Puzzle, Strategy};
use durer_formats::Format::{self, Csv, Json, Plain, Svg, Text};
use durer_formats::{BenchRow, BenchTask, Benchmark};

use super::job::Job;
use crate::input::Input;
use crate::messages::{BENCH_FLAGS, note, with_advice_in};
use crate::options::{Common, described, one_of};
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

const DEFAULT_CAP: Duration = Duration::from_secs(1);

/// Compare the pruning strategies
#[derive(clap::Args)]
#[command(after_help = "\
Each run is capped at --time-limit, or at 1 s.

Examples:
  durer bench
  durer bench 4 --strategies bounds,forced,auto
  durer bench 7 --task first --time-limit 0.5")]
pub struct Bench {
    /// Orders or files [default: a built-in set]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// The strategies to run [default: all]
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = one_of(Strategy::ALL))]
    strategies: Vec<Strategy>,
    /// What each run does
    #[arg(long, value_parser = described(BenchTask::ALL, task_help), default_value = "count")]
    task: BenchTask,
}

fn task_help(task: BenchTask) -> Option<&'static str> {
    match task {
        BenchTask::Count => Some("Count every solution"),
        BenchTask::First => Some("Find one solution"),
        _ => None,
    }
}

impl Job for Bench {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Svg];

    /// The limit caps each run, and not all of them.
    fn time_limit(&self, _: &Common) -> Option<Duration> {
        None
    }

    fn run(&self, session: &mut Session) -> Result<Status> {
        let started = Instant::now();
        let clock = || started.elapsed();
        let cap = session.common.time_limit.unwrap_or(DEFAULT_CAP);
        let mut comparison = Comparison {
            session,
            benchmark: Benchmark::new(self.task, cap, &clock, &stopped),
            strategies: self.chosen_strategies(session.common),
            rows: Vec::new(),
            disagree: false,
        };
        if self.puzzles.is_empty() {
            comparison.add_built_in()?;
        }
        for argument in &self.puzzles {
            comparison.add_input(Input::new(Some(argument)))?;
        }
        let Comparison { rows, disagree, .. } = comparison;
        session.deliver(|output| output.bench(&rows))?;
        Ok(if stopped() {
            Status::Stopped
        } else if disagree {
            Status::Negative
        } else {
            Status::Done
        })
    }
}

impl Bench {
    /// `--strategies`, or else a rung that `--strategy` names, or else all.
    fn chosen_strategies(&self, common: &Common) -> Vec<Strategy> {
        if !self.strategies.is_empty() {
            self.strategies.clone()
        } else if common.strategy != Strategy::Auto {
            vec![common.strategy]
        } else {
            Strategy::ALL.to_vec()
        }
    }
}

/// The runs so far.
struct Comparison<'a> {
    session: &'a Session<'a>,
    benchmark: Benchmark<'a>,
    strategies: Vec<Strategy>,
    rows: Vec<BenchRow>,
    disagree: bool,
}

impl Comparison<'_> {
    fn add_built_in(&mut self) -> Result<()> {
        for entry in Benchmark::puzzles(&self.session.reading)? {
            let name = entry.title.expect("every built-in puzzle has a title");
            self.add_puzzle(&name, &entry.puzzle)?;
        }
        Ok(())
    }

    /// The puzzles take the input's name, and a number if there are several.
    fn add_input(&mut self, input: Input) -> Result<()> {
        let name = input.name();
        let first_row = self.rows.len();
        let mut number = 0;
        input.for_each(&self.session.reading, |entry| {
            number += 1;
            if number == 1 {
                return self.add_puzzle(&name, &entry.puzzle);
            }
            // Only the second puzzle shows that the first needs a number.
            if number == 2 {
                for row in &mut self.rows[first_row..] {
                    row.puzzle += " #1";
                }
            }
            self.add_puzzle(&format!("{name} #{number}"), &entry.puzzle)
        })
    }

    fn add_puzzle(&mut self, name: &str, puzzle: &Puzzle) -> Result<()> {
        let first_row = self.rows.len();
        for &strategy in &self.strategies {
            if stopped() {
                break;
            }
            let label = format!("{name}, {}", strategy.name());
            let timed = self
                .session
                .run(&label, |control| {
                    self.benchmark.run(name, puzzle, strategy, &control)
                })
                .map_err(|error| {
                    with_advice_in(BENCH_FLAGS, error.into(), Some(puzzle)).context(label)
                })?;
            self.rows.push(timed.result);
        }
        if Benchmark::disagree(&self.rows[first_row..]) {
            note(format!(
                "the strategies disagree on {name}; please report this puzzle"
            ));
            self.disagree = true;
        }
        Ok(())
    }
}
