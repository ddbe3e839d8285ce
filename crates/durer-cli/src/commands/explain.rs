//! `durer explain`.

use std::path::PathBuf;

use anyhow::Result;
use durer_core::explain;
use durer_formats::{Entry, Format};

use super::job::{GRID_FORMATS, Job, for_each_puzzle};
use crate::messages::{advice_after_reason, in_any_numbers, note};
use crate::options::Takes;
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

/// Solve in steps that a pupil can follow
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '? ? 4 / ? ? ? / ? 7 ?' | durer explain
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer explain --sum 1
  echo 'x+5 x-2 2x / ? ? ? / ? ? ?' | durer explain --sum 39")]
pub struct Explain {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
}

impl Job for Explain {
    const FORMATS: &[Format] = GRID_FORMATS;
    const TAKES: Takes = Takes::Puzzle;
    const HAS_STATUS: bool = true;

    fn run(&self, session: &mut Session) -> Result<Status> {
        if !matches!(session.format(), Format::Text | Format::Json) {
            note(format!(
                "{} holds only the solution; the steps are in text and json, and for print, in \
                 `durer worksheet --steps`",
                session.format()
            ));
        }
        for_each_puzzle(&self.puzzles, session, explain_one)
    }
}

fn explain_one(entry: &Entry, session: &mut Session) -> Result<Status> {
    let timed = session.run("explaining", |control| explain(&entry.puzzle, &control))?;
    let explanation = &timed.result;
    let outcome = &explanation.report.outcome;
    if let Some(freed) = in_any_numbers(entry, outcome) {
        return explain_one(&freed, session);
    }
    session.note_answer(&explanation.report);
    // The steps may be cut short even where the solver has its answer.
    let cut_short = stopped();
    let advice = advice_after_reason(entry, outcome, &session.control());
    session.deliver(|output| output.explained(entry, explanation, &advice, timed.seconds))?;
    Ok(if cut_short {
        Status::Stopped
    } else {
        Status::of_solved(outcome)
    })
}
