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
mod worksheet;

use anyhow::{Result, bail};
use clap::Subcommand;
use durer_formats::Format;

use crate::options::{Common, Takes};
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
    Worksheet(worksheet::Worksheet),
    Estimate(estimate::Estimate),
    Merge(merge::Merge),
    Bench(bench::Bench),
    Export(export::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// A command's share of the common options.
pub struct Offer {
    /// `None` if it prints no results.
    pub formats: Option<&'static [Format]>,
    pub takes: Takes,
}

impl Command {
    /// What the command with this name offers.
    pub fn offer(name: &str) -> Offer {
        fn of<J: Job>() -> Offer {
            Offer {
                formats: Some(J::FORMATS),
                takes: J::TAKES,
            }
        }
        match name {
            "solve" => of::<solve::Solve>(),
            "count" => of::<count::Count>(),
            "list" => of::<list::List>(),
            "construct" => of::<construct::Construct>(),
            "check" => of::<check::Check>(),
            "explain" => of::<explain::Explain>(),
            "generate" => of::<generate::Generate>(),
            "worksheet" => of::<worksheet::Worksheet>(),
            "estimate" => of::<estimate::Estimate>(),
            "merge" => of::<merge::Merge>(),
            "bench" => of::<bench::Bench>(),
            "export" => of::<export::Export>(),
            _ => Offer {
                formats: None,
                takes: Takes::Nothing,
            },
        }
    }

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
            Self::Worksheet(job) => job.start(common),
            Self::Estimate(job) => job.start(common),
            Self::Merge(job) => job.start(common),
            Self::Bench(job) => job.start(common),
            Self::Export(job) => job.start(common),
            Self::Completions(command) => command.run(definition()),
            Self::Man(command) => command.run(definition()),
        }
    }
}
