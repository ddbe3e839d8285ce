//! `durer estimate`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use durer_core::estimate;
use durer_formats::Format;

use super::job::{Job, REPORT_FORMATS};
use crate::input::Input;
use crate::messages::with_advice;
use crate::options::{Common, Takes};
use crate::session::{Session, Timed};
use crate::signals::{stopped, timed_out};
use crate::status::Status;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// Estimate how many solutions there are, with the standard error
#[derive(clap::Args)]
#[command(after_help = "\
The budget is --time-limit, or 10 s.

Examples:
  durer estimate 6
  durer estimate 4 --kind semi --time-limit 3
  durer estimate 7 --kind associative
  durer estimate 5 --samples 20000 --seed 1")]
pub struct Estimate {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Sample this many grids in place of a time budget, so that a seed repeats exactly
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    samples: Option<u64>,
}

impl Job for Estimate {
    const FORMATS: &[Format] = REPORT_FORMATS;
    const TAKES: Takes = Takes::Puzzle;
    const HAS_STATUS: bool = true;

    fn time_limit(&self, common: &Common) -> Option<Duration> {
        match (common.time_limit, self.samples) {
            (None, None) => Some(DEFAULT_BUDGET),
            (limit, _) => limit,
        }
    }

    fn run(&self, session: &mut Session) -> Result<Status> {
        let entry = Input::new(self.puzzle.as_deref()).only_puzzle(&session.reading, "estimate")?;
        if self.samples.is_none() {
            session.budget = self.time_limit(session.common);
        }
        let timed = session.run("estimating", |control| {
            estimate(&entry.puzzle, self.samples, &control)
        });
        let Timed { result, seconds } =
            timed.map_err(|error| with_advice(error.into(), Some(&entry.puzzle)))?;
        // With a time budget, the time limit is how the job is meant to end.
        let spent_its_budget = session.budget.is_some() && timed_out();
        let ran_its_course = spent_its_budget || !stopped();
        session.deliver(|output| output.estimated(&result, seconds))?;
        Ok(if ran_its_course && result.log10_error.is_some() {
            Status::Done
        } else {
            Status::Stopped
        })
    }
}
