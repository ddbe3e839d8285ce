//! `durer explain`.

use std::path::PathBuf;

use anyhow::Result;
use durer_core::explain;
use durer_formats::Format;

use super::job::{GRID_FORMATS, Job, for_each_puzzle};
use crate::messages::advice_after_reason;
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

/// Solve in steps that a pupil can follow
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '? ? 4 / ? ? ? / ? 7 ?' | durer explain
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer explain --sum 1")]
pub struct Explain {
    /// An order, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
}

impl Job for Explain {
    const FORMATS: &[Format] = GRID_FORMATS;

    fn run(&self, session: &mut Session) -> Result<Status> {
        for_each_puzzle(&self.puzzles, session, |entry, session| {
            let timed = session.run("explaining", |control| explain(&entry.puzzle, &control))?;
            session.note_answer(&timed.result.report);
            // The steps may be cut short even where the solver has its answer.
            let cut_short = stopped();
            let explanation = &timed.result;
            let outcome = &explanation.report.outcome;
            let advice = advice_after_reason(entry, outcome, &session.control());
            session
                .deliver(|output| output.explained(entry, explanation, &advice, timed.seconds))?;
            Ok(if cut_short {
                Status::Stopped
            } else {
                Status::of_solved(outcome)
            })
        })
    }
}
