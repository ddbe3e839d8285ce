//! The commands that count: `count`, `merge` and `estimate`.

use std::path::PathBuf;
use std::time::Duration;

use durer_formats::job::{self, Job};

use crate::options::seconds;
use crate::store::{Shard, Store};
use crate::task::Task;

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer count 4
  durer count 5 --kind pandiagonal
  durer count star:6
  durer count 4 --values 0..9 --repeats
  durer count 5 --state run --shard 3/16")]
pub struct Count {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Keep the state in this folder, and go on from it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Do share I of N, counted from 0; `durer merge` adds them up
    #[arg(long, value_name = "I/N", requires = "state", value_parser = shard)]
    shard: Option<Shard>,
    /// Save the state about this often
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    #[arg(requires = "state", overrides_with = "save_every")]
    save_every: Duration,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    match Shard::parse(text, "/") {
        Some(shard) if shard.index < shard.of => Ok(shard),
        _ => Err("give I/N with I from 0 to N − 1, such as 3/16"),
    }
}

impl Count {
    pub fn task(self) -> Task {
        let own = self.shard.unwrap_or(Shard::WHOLE);
        let shard = self.state.is_some().then_some(job::Shard {
            index: own.index,
            of: own.of,
            save_every: self.save_every,
        });
        Task {
            store: self.state.map(|folder| Store::new(folder, own)),
            ..Task::new(Job::Count(job::Count { shard }), self.puzzle)
        }
    }
}

/// Add up the shards of a count
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seq 0 15 | xargs -P 4 -I {} durer count 5 --threads 1 --state run --shard {}/16
  durer merge run")]
pub struct Merge {
    /// The folder that was given to `count --state`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Merge {
    pub fn task(self) -> Task {
        Task::new(Job::Merge(Vec::new()), [self.folder])
    }
}

/// Estimate how many solutions there are, with the standard error
#[derive(clap::Args)]
#[command(after_help = "\
The budget is --time-limit, or 10 s.

Examples:
  durer estimate 6
  durer estimate 4 --kind semi --time-limit 3
  durer estimate 7 --kind associative --samples 100000
  durer estimate 5 --samples 20000 --seed 1")]
pub struct Estimate {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Sample this many grids in place of a time budget, so that a seed repeats exactly
    #[arg(long, value_name = "K")]
    samples: Option<u64>,
}

impl Estimate {
    pub fn task(self) -> Task {
        let samples = self.samples;
        Task::new(Job::Estimate(job::Estimate { samples }), self.puzzle)
    }
}
