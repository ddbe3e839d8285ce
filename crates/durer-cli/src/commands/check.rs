//! `durer check`.

use std::path::PathBuf;

use anyhow::Result;
use durer_core::{Value, check, classify_puzzle};
use durer_formats::Format;

use super::job::{Job, REPORT_FORMATS, for_each_puzzle};
use crate::session::Session;
use crate::status::Status;

/// Judge a full grid, and classify it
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

    fn run(&self, session: &mut Session) -> Result<Status> {
        session.reading.full = true;
        for_each_puzzle(&self.files, session, |entry, session| {
            let grid: Vec<Value> = entry.puzzle.clues().iter().flatten().copied().collect();
            let judgement = check(&entry.puzzle, &grid)?;
            let classes = classify_puzzle(&entry.puzzle, &grid)?;
            session.deliver(|output| output.checked(entry, &judgement, &classes))?;
            Ok(if judgement.is_valid() {
                Status::Done
            } else {
                Status::Negative
            })
        })
    }
}
