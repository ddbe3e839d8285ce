//! `durer list`.

use std::io;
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
                "there are far too many squares for this list to finish; \
                 --limit, --time-limit or Ctrl-C ends it",
            );
        }
        let listing = Listing::default()
            .distinct(self.distinct)
            .sorted(self.sorted);
        let control = session.verbose_control();
        let mut sink = Sink {
            output: &mut session.output,
            entry: &entry,
            limit: self.limit,
            printed: 0,
            flushed_at: None,
            written: Ok(()),
        };
        let report = list(&entry.puzzle, listing, &control, |grid| sink.take(grid));
        let printed = sink.finish().context("cannot write the list")?;
        let report = report.map_err(|error| with_advice(error.into(), Some(&entry.puzzle)))?;
        Ok(conclude(&entry, &report.outcome, printed))
    }
}

/// Says why the list is empty or cut short, if it is.
fn conclude(entry: &Entry, outcome: &Listed, printed: u64) -> Status {
    match outcome {
        Listed::Complete | Listed::Enough => Status::Done,
        Listed::Impossible(reason) => {
            let reason = why_impossible(entry, reason).worded(FLAGS);
            note(format!("no solution: {reason}"));
            Status::Negative
        }
        _ => {
            note(format!(
                "stopped after {printed} solutions; the list is not complete"
            ));
            Status::Stopped
        }
    }
}

/// Prints each solution as a record, until the limit or the first failed write.
struct Sink<'a> {
    output: &'a mut Printer<Records>,
    entry: &'a Entry,
    limit: Option<u64>,
    printed: u64,
    flushed_at: Option<Instant>,
    /// How the last write went.
    written: io::Result<()>,
}

impl Sink<'_> {
    fn take(&mut self, grid: &[Value]) -> ControlFlow<()> {
        self.written = self.print(grid);
        self.printed += 1;
        if self.written.is_err() || self.limit == Some(self.printed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn print(&mut self, grid: &[Value]) -> io::Result<()> {
        self.output.grid(self.entry, grid)?;
        if self
            .flushed_at
            .is_some_and(|at| at.elapsed() < FLUSH_PERIOD)
        {
            return self.output.get_mut().end_record();
        }
        self.flushed_at = Some(Instant::now());
        self.output.flush()
    }

    /// How many solutions were printed.
    fn finish(self) -> io::Result<u64> {
        self.written?;
        self.output.flush()?;
        Ok(self.printed)
    }
}
