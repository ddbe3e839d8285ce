//! `durer list`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use durer_core::{Listed, Listing, Value, list, out_of_reach};
use durer_formats::{Entry, Format, Printer, why_impossible};

use super::job::{GRID_FORMATS, Job};
use crate::input::Input;
use crate::messages::{FLAGS, note, with_advice};
use crate::records::Records;
use crate::session::Session;
use crate::status::Status;

/// A slow list is flushed this often, so that its reader is not kept waiting.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);

/// Print every solution, none twice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer list 3
  durer list 4 --distinct --sorted --format plain
  durer list 7 --limit 10")]
pub struct List {
    /// An order, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Stop after this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Only the least of each square's 8 rotations and reflections: Frénicle's form
    #[arg(long)]
    distinct: bool,
    /// In lexicographic order, by rows
    #[arg(long)]
    sorted: bool,
}

impl Job for List {
    const FORMATS: &[Format] = GRID_FORMATS;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let entry = Input::new(self.puzzle.as_deref()).only_puzzle(&session.reading, "list")?;
        if self.distinct && !entry.puzzle.is_blank() {
            bail!("--distinct needs a square with no clues, since a rotation would move them");
        }
        if self.limit == Some(0) {
            return Ok(Status::Done);
        }
        if out_of_reach(&entry.puzzle) {
            note(
                "there are far too many squares for this list to finish; --limit, --time-limit or Ctrl-C ends it",
            );
        }
        let mut listing = Listing::default();
        (listing.distinct, listing.sorted) = (self.distinct, self.sorted);
        let (mut printed, mut written, mut flushed) = (0, Ok(()), None);
        let report = list(&entry.puzzle, listing, &session.control(), |grid| {
            written = print(&mut session.output, &entry, grid, &mut flushed);
            printed += 1;
            if written.is_err() || Some(printed) == self.limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        written
            .and_then(|()| session.output.flush())
            .context("cannot write the list")?;
        Ok(
            match report
                .map_err(|error| with_advice(error.into(), &entry.puzzle))?
                .outcome
            {
                Listed::Complete | Listed::Enough => Status::Done,
                Listed::Impossible(reason) => {
                    note(format!(
                        "no solution: {}",
                        why_impossible(&entry, &reason).worded(FLAGS)
                    ));
                    Status::Negative
                }
                _ => {
                    note(format!(
                        "stopped after {printed} solutions; the list is not complete"
                    ));
                    Status::Stopped
                }
            },
        )
    }
}

/// Prints one solution as a record. `flushed` is when the output was last flushed.
fn print(
    output: &mut Printer<Records>,
    entry: &Entry,
    grid: &[Value],
    flushed: &mut Option<Instant>,
) -> std::io::Result<()> {
    output.grid(entry, grid)?;
    if flushed.is_some_and(|at| at.elapsed() < FLUSH_PERIOD) {
        return output.get_mut().end_record();
    }
    *flushed = Some(Instant::now());
    output.flush()
}
