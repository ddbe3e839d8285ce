//! One file a command.

mod bench;
mod check;
mod construct;
mod count;
mod estimate;
mod explain;
mod export;
mod generate;
mod job;
mod list;
mod manual;
mod merge;
mod solve;

use anyhow::{Result, bail};
use clap::Subcommand;

use crate::options::Common;
use crate::status::Status;
use job::Job;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    List(list::List),
    Construct(construct::Construct),
    Check(check::Check),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Estimate(estimate::Estimate),
    Merge(merge::Merge),
    Bench(bench::Bench),
    Export(export::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// `definition` gives the whole command line, for the commands that describe it.
    pub fn run(&self, common: &Common, definition: fn() -> clap::Command) -> Result<Status> {
        if common.extreme().is_some() && !matches!(self, Self::Solve(_)) {
            bail!("--sum: only `durer solve` takes `min` or `max`; here the sum is a number");
        }
        match self {
            Self::Solve(job) => job.start(common),
            Self::Count(job) => job.start(common),
            Self::List(job) => job.start(common),
            Self::Construct(job) => job.start(common),
            Self::Check(job) => job.start(common),
            Self::Explain(job) => job.start(common),
            Self::Generate(job) => job.start(common),
            Self::Estimate(job) => job.start(common),
            Self::Merge(job) => job.start(common),
            Self::Bench(job) => job.start(common),
            Self::Export(job) => job.start(common),
            Self::Completions(command) => command.run(definition()),
            Self::Man(command) => command.run(definition()),
        }
    }
}
