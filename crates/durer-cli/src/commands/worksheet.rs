//! `durer worksheet`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use durer_core::Solved;
use durer_formats::Format;

use super::job::{Job, for_each_puzzle};
use crate::messages::note;
use crate::options::Takes;
use crate::session::Session;
use crate::signals::stopped;
use crate::status::{Interrupted, Status};

/// Lay out your own puzzles as a printable sheet with answers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '8 ? ? / ? 5 7 / ? ? ?' | durer worksheet --title Friday
  durer generate 4 --count 2 | durer worksheet --steps --format latex")]
pub struct Worksheet {
    /// A file of puzzles, or - for standard input (the default)
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Put worked steps on the answer pages
    #[arg(long)]
    steps: bool,
    /// The heading of the sheet
    #[arg(long)]
    title: Option<String>,
}

impl Job for Worksheet {
    const FORMATS: &[Format] = &[Format::Html, Format::Latex];
    const TAKES: Takes = Takes::Puzzle;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let mut sheet = durer_formats::Worksheet::new(self.title.as_deref()).with_steps(self.steps);
        let mut number = 0;
        let status = for_each_puzzle(&self.files, session, |entry, session| {
            let outcome = session
                .run("solving", |control| sheet.add(entry, &control))?
                .result;
            number += 1;
            match &outcome {
                Solved::Found(solution) if !solution.is_unique() => {
                    note(format!(
                        "puzzle {number} may have other answers than the one that is printed"
                    ));
                }
                Solved::Impossible(_) => {
                    note(format!(
                        "puzzle {number} has no solution; its answer says why"
                    ));
                }
                _ => {}
            }
            Ok(Status::of_solved(&outcome))
        })?;
        // A sheet that lacks a puzzle or an answer would be handed out unnoticed.
        if stopped() {
            bail!(Interrupted);
        }
        if status != Status::BadInput {
            session.deliver(|output| output.worksheet(&sheet))?;
        }
        Ok(status)
    }
}
