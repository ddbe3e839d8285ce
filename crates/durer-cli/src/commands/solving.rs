//! The commands that give or judge grids: `solve`, `list`, `construct` and `check`.

use std::path::PathBuf;

use durer_core::Classic;
use durer_formats::job::{self, Job};

use crate::options::described;
use crate::task::Task;

/// Find one solution, and tell whether it is the only one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1' | durer solve
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer solve --sum 1
  durer solve 4 --values primes --sum min
  durer solve hexagon:3
  durer solve 10 --first --seed 7")]
pub struct Solve {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Skip the search for a second solution
    #[arg(long)]
    first: bool,
    /// Print only the values of the starred and lettered cells, or of the only blank
    #[arg(long)]
    marked: bool,
    /// Write a proof of "no solution" or "unique" into this folder, for the checker VeriPB
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
}

impl Solve {
    pub fn task(self) -> Task {
        let job = Job::Solve(job::Solve {
            first: self.first,
            certificate: self.certificate,
        });
        Task {
            marked: self.marked,
            ..Task::new(job, self.puzzles)
        }
    }
}

/// Print every solution, none twice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer list 3
  durer list 4 --distinct --sorted --format plain
  durer list 7 --limit 10
  durer list 4 --random --limit 3 --seed 2
  echo '16 ? ? ? / ? ? 11 ? / 9 ? ? * / ? ? ? ?' | durer list --marked")]
pub struct List {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Stop after this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Only the least of each grid's rotations and reflections: for a square, Frénicle's form
    #[arg(long)]
    distinct: bool,
    /// In lexicographic order, by rows
    #[arg(long)]
    sorted: bool,
    /// Drawn at random by --seed, and uniformly where the count is quick
    #[arg(long, requires = "limit", conflicts_with = "sorted")]
    random: bool,
    /// Print only the values of the starred and lettered cells, one line a solution
    #[arg(long)]
    marked: bool,
}

impl List {
    pub fn task(self) -> Task {
        let job = Job::List(job::List {
            limit: self.limit,
            distinct: self.distinct,
            sorted: self.sorted,
            random: self.random,
        });
        Task {
            marked: self.marked,
            ..Task::new(job, self.puzzle)
        }
    }
}

/// Build one square without search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer construct 4
  durer construct 14 --method lux --format csv
  durer construct 9 --kind pandiagonal")]
pub struct Construct {
    /// An order, or a file or - (the default) that holds some
    #[arg(value_name = "N")]
    orders: Vec<PathBuf>,
    /// How to build it [default: matlab, or whatever --kind needs]
    #[arg(long, value_parser = described(Classic::ALL, method_help))]
    method: Option<Classic>,
}

fn method_help(method: Classic) -> Option<&'static str> {
    match method {
        Classic::Matlab => Some("As magic(n) in MATLAB and Octave; every order but 2"),
        Classic::Siamese => Some("Up and to the right; odd orders"),
        Classic::Lux => Some("Conway's; orders 6, 10, 14, ..."),
        Classic::Bordered => Some("One border round another; every order but 2"),
    }
}

impl Construct {
    pub fn task(self) -> Task {
        let method = self.method;
        Task::new(Job::Construct(job::Construct { method }), self.orders)
    }
}

/// Judge a full grid of numbers or formulas, and classify it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '8 1 6 / 3 5 7 / 4 9 2' | durer check
  durer construct 8 | durer check --format json")]
pub struct Check {
    /// A file, or - for standard input (the default)
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn task(self) -> Task {
        Task::new(Job::Check {}, self.files)
    }
}
