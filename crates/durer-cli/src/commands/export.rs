//! `durer export`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use durer_core::IntegerModel;
use durer_formats::Format::{self, Plain, Text};

use super::job::Job;
use crate::input::Input;
use crate::messages::with_advice;
use crate::options::Takes;
use crate::session::Session;
use crate::status::{Interrupted, Status};

/// Write a puzzle as a MiniZinc model, for other solvers
#[derive(clap::Args)]
#[command(after_help = "\
Solve the model with `minizinc --solver gecode --all-solutions FILE.mzn`.

Examples:
  durer export 4
  durer export 3 --values 0..9 --repeats --sum 12")]
pub struct Export {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
}

impl Job for Export {
    const FORMATS: &[Format] = &[Text, Plain];
    const TAKES: Takes = Takes::Puzzle;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let entry = Input::new(self.puzzle.as_deref()).only_puzzle(&session.reading, "export")?;
        let model = IntegerModel::new(&entry.puzzle, &session.control())
            .map_err(|error| with_advice(error.into(), Some(&entry.puzzle)))?
            .context(Interrupted)?;
        session.deliver(|output| output.minizinc(&entry, &model))?;
        Ok(Status::Done)
    }
}
