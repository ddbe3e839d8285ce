//! The commands for those who study search: `bench` and `export`.

use std::path::PathBuf;

use durer_core::Composition;
use durer_formats::job::{self, Job};
use durer_formats::{BenchTask, Format};

use crate::options::{StrategyParser, described};
use crate::task::Task;

/// Compare the pruning strategies
#[derive(clap::Args)]
#[command(after_help = "\
Each run is capped by --time-limit and --node-limit, or at 1 s if neither is given.

Examples:
  durer bench
  durer bench 4 --strategies bounds,forced,auto
  durer bench 4 --strategies forced,forced+symmetry=on --runs 5 --profile
  durer bench 5 --task first --strategies auto,auto+without=beam,auto+only=dive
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
    #[arg(long, value_name = "K", default_value_t = 1)]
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

impl Bench {
    pub fn task(self) -> Task {
        let job = Job::Bench(job::Bench {
            strategies: self.strategies,
            task: self.task,
            runs: Some(self.runs),
            node_limit: self.node_limit,
            profile: self.profile,
            ..job::Bench::default()
        });
        Task::new(job, self.puzzles)
    }
}

/// Write a puzzle as a MiniZinc or a pseudo-Boolean model, for other solvers
#[derive(clap::Args)]
#[command(after_help = "\
Solve the model with `minizinc --solver gecode --all-solutions FILE.mzn`.
With --strategy, it branches as that pruning level does. The formats text and plain are MiniZinc too.

Examples:
  durer export 4
  durer export 4 --strategy forced+cell=diagonals
  durer export 3 --format opb
  durer export 3 --values 0..9 --repeats --sum 12")]
pub struct Export {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
}

impl Export {
    pub fn task(self, format: Format) -> Task {
        let opb = format == Format::Opb;
        Task::new(Job::Export(job::Export { opb }), self.puzzle)
    }
}
