//! `durer bench`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use durer_core::{Control, Count, Counted, Puzzle, Solved, Strategy, count, solve_first};
use durer_formats::Format::{self, Csv, Json, Plain, Svg, Text};
use durer_formats::{BenchRow, read};

use super::job::Job;
use crate::input::Input;
use crate::messages::{note, with_advice};
use crate::options::{Common, strategies};
use crate::session::{Session, Timed};
use crate::signals::stopped;
use crate::status::Status;

const DEFAULT_CAP: Duration = Duration::from_secs(1);

/// Each step up the ladder brings one more of these within the cap.
const BUILT_IN: [(&str, &str); 6] = [
    ("order 3", "3"),
    ("Dürer", "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1"),
    ("order 4, 2 clues", "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?"),
    ("order 4", "4"),
    (
        "order 5, 6 clues",
        "17 ? ? ? 15 / ? 5 ? ? ? / ? ? ? 20 ? / 10 ? ? ? ? / ? ? 25 ? ?",
    ),
    (
        "order 6, 14 clues",
        "35 ? ? 26 ? ? / ? 32 ? ? 23 ? / 31 ? ? ? ? 20 / ? 28 33 ? ? ? / ? ? 34 12 ? 16 / 4 ? ? 13 18 ?",
    ),
];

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
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = strategies())]
    strategies: Vec<Strategy>,
    /// What each run does
    #[arg(long, value_enum, default_value = "count")]
    task: Task,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Task {
    /// Count every solution
    Count,
    /// Find one solution
    First,
}

impl Job for Bench {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Svg];

    /// The limit caps each run, and not all of them.
    fn time_limit(&self, _: &Common) -> Option<Duration> {
        None
    }

    fn run(&self, session: &mut Session) -> Result<Status> {
        let reading = session.reading.clone();
        let mut results = Results {
            rows: Vec::new(),
            disagree: false,
        };
        if self.puzzles.is_empty() {
            for (name, text) in BUILT_IN {
                let entry = read(name, text.as_bytes(), &reading)?.swap_remove(0);
                self.compare(name, &entry.puzzle, session, &mut results)?;
            }
        }
        for argument in &self.puzzles {
            let input = Input::new(Some(argument));
            let (first_row, mut puzzles) = (results.rows.len(), 0);
            input.for_each(&reading, |entry| {
                puzzles += 1;
                if puzzles == 1 {
                    return self.compare(&input.name(), &entry.puzzle, session, &mut results);
                }
                // Only now is it known that the first puzzle needs a number.
                if puzzles == 2 {
                    for row in &mut results.rows[first_row..] {
                        row.puzzle += " #1";
                    }
                }
                self.compare(
                    &format!("{} #{puzzles}", input.name()),
                    &entry.puzzle,
                    session,
                    &mut results,
                )
            })?;
        }
        session.deliver(|output| output.bench(&results.rows))?;
        Ok(if stopped() {
            Status::Stopped
        } else if results.disagree {
            Status::Negative
        } else {
            Status::Done
        })
    }
}

struct Results {
    rows: Vec<BenchRow>,
    disagree: bool,
}

impl Bench {
    fn compare(
        &self,
        name: &str,
        puzzle: &Puzzle,
        session: &Session,
        results: &mut Results,
    ) -> Result<()> {
        let common = session.common;
        let chosen = match (&self.strategies[..], &common.strategy) {
            ([], Strategy::Auto) => Strategy::ALL,
            ([], only) => std::slice::from_ref(only),
            (listed, _) => listed,
        };
        let cap = common.time_limit.unwrap_or(DEFAULT_CAP);
        let first = results.rows.len();
        for &strategy in chosen.iter().take_while(|_| !stopped()) {
            let label = format!("{name}, {}", strategy.name());
            let started = Instant::now();
            let capped = || stopped() || started.elapsed() >= cap;
            let Timed {
                result: (solutions, nodes),
                seconds,
            } = session
                .run(&label, |control| {
                    self.task
                        .run(puzzle, &control.strategy(strategy).stop_when(&capped))
                })
                .map_err(|error| with_advice(error, puzzle).context(label))?;
            results.rows.push(BenchRow::new(
                name.to_owned(),
                strategy,
                solutions,
                nodes,
                seconds,
            ));
        }
        if disagree(&results.rows[first..]) {
            note(format!(
                "the strategies disagree on {name}; please report this puzzle"
            ));
            results.disagree = true;
        }
        Ok(())
    }
}

impl Task {
    /// The solutions, unless the run was capped, and the nodes.
    fn run(self, puzzle: &Puzzle, control: &Control) -> Result<(Option<Count>, u64)> {
        if let Self::First = self {
            let report = solve_first(puzzle, control)?;
            let found = (report.outcome != Solved::Stopped)
                .then_some(matches!(report.outcome, Solved::Found(_)));
            return Ok((found.map(|found| u64::from(found).into()), report.nodes));
        }
        let report = count(puzzle, control)?;
        match report.outcome {
            Counted::Complete { total, .. } => Ok((Some(total), report.nodes)),
            Counted::Stopped { .. } => Ok((None, report.nodes)),
            _ => bail!("there are infinitely many solutions, so there is no search to compare"),
        }
    }
}

fn disagree(runs: &[BenchRow]) -> bool {
    let mut finished = runs.iter().filter_map(|run| run.solutions.as_ref());
    finished
        .next()
        .is_some_and(|first| finished.any(|other| other != first))
}

#[test]
fn only_finished_runs_can_disagree() {
    let runs = |counts: &[Option<u64>]| -> Vec<BenchRow> {
        counts
            .iter()
            .map(|count| {
                BenchRow::new(
                    String::new(),
                    Strategy::Auto,
                    count.map(Count::from),
                    0,
                    0.0,
                )
            })
            .collect()
    };
    assert!(!disagree(&runs(&[None, Some(8), Some(8)])));
    assert!(disagree(&runs(&[Some(8), None, Some(7)])));
}
