//! `durer check`.

use std::path::PathBuf;

use anyhow::Result;
use durer_core::{Value, check, check_formulas, classify};
use durer_formats::{Entry, Format};

use super::job::{Job, REPORT_FORMATS, for_each_puzzle};
use crate::options::Takes;
use crate::session::Session;
use crate::status::Status;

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

impl Job for Check {
    const FORMATS: &[Format] = REPORT_FORMATS;
    const TAKES: Takes = Takes::Puzzle;

    fn run(&self, session: &mut Session) -> Result<Status> {
        session.reading.full = true;
        for_each_puzzle(&self.files, session, |entry, session| {
            let is_valid = if entry.puzzle.formulas().is_empty() {
                check_numbers(entry, session)?
            } else {
                let judgement = check_formulas(&entry.puzzle)?;
                session.deliver(|output| output.checked_formulas(entry, &judgement))?;
                judgement.bad_lines.is_empty()
            };
            Ok(if is_valid {
                Status::Done
            } else {
                Status::Negative
            })
        })
    }
}

/// Returns whether the grid is valid.
fn check_numbers(entry: &Entry, session: &mut Session) -> Result<bool> {
    let grid: Vec<Value> = entry.puzzle.clues().iter().flatten().copied().collect();
    let judgement = check(&entry.puzzle, &grid)?;
    let classes = classify(&entry.puzzle, &grid)?;
    session.deliver(|output| output.checked(entry, &judgement, &classes))?;
    Ok(judgement.is_valid())
}
