//! `durer list`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use durer_core::{Listed, Listing, Solution, Solutions, solutions};
use durer_formats::{Entry, Format, Printer, Renderer, why_impossible};

use super::job::{GRID_FORMATS, Job};
use super::solve::NO_MARKS;
use crate::input::Input;
use crate::messages::{FLAGS, freed, note, with_advice};
use crate::options::Takes;
use crate::records::Records;
use crate::session::Session;
use crate::status::Status;

const WRITE_FAILED: &str = "cannot write the list";

/// Print every solution, none twice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer list 3
  durer list 4 --distinct --sorted --format plain
  durer list 7 --limit 10
  durer list 4 --random --limit 3 --seed 2
  echo '16 ? ? ? / ? ? 11 ? / 9 ? ? * / ? ? ? ?' | durer list --marked")]
pub struct List {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Stop after this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Only the least of each grid's rotations and reflections: for a square, Frénicle's form
    #[arg(long)]
    distinct: bool,
    /// In lexicographic order, by rows
    #[arg(long)]
    sorted: bool,
    /// Drawn at random by --seed, and uniformly where the count is quick
    #[arg(long, requires = "limit", conflicts_with = "sorted")]
    random: bool,
    /// Print only the values of the starred and lettered cells, one line a solution
    #[arg(long)]
    marked: bool,
}

impl Job for List {
    const FORMATS: &[Format] = GRID_FORMATS;
    const TAKES: Takes = Takes::PuzzleAndStrategy;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let entry = Input::new(self.puzzle.as_deref()).only_puzzle(&session.reading, "list")?;
        let entry = freed(&entry, &session.control()).unwrap_or(entry);
        if self.distinct && !entry.puzzle.is_blank() {
            bail!(
                "--distinct needs a square or a named shape with no clues, since a rotation would move them"
            );
        }
        if self.marked && !entry.has_marks() {
            bail!(NO_MARKS);
        }
        if self.limit == Some(0) {
            return Ok(Status::Done);
        }
        if self.sorted || self.random {
            session.common.note_unused_settings("this list");
        }
        let listing = Listing::default()
            .distinct(self.distinct)
            .sorted(self.sorted)
            .random(self.random);
        let refused = |error: durer_core::Error| with_advice(error.into(), Some(&entry.puzzle));
        let control = session.verbose_control();
        let solutions = solutions(&entry.puzzle, listing, &control).map_err(refused)?;
        if self.limit.is_none() && solutions.is_endless() {
            note(
                "there are far too many squares for this list to finish; \
                 --limit, --time-limit or Ctrl-C ends it",
            );
        }
        let mut sink = Sink {
            solutions,
            output: &mut session.output,
            entry: &entry,
            limit: self.limit.unwrap_or(u64::MAX),
            printed: 0,
        };
        if self.marked {
            sink.print_marks()?;
        } else {
            sink.print_grids().context(WRITE_FAILED)?;
        }
        if sink.printed == sink.limit {
            return Ok(Status::Done);
        }
        match sink.solutions.refusal().cloned().map(refused) {
            Some(refusal) if sink.printed == 0 => return Err(refusal),
            Some(refusal) => note(refusal.to_string()),
            None => {}
        }
        Ok(conclude(
            &entry,
            &sink.solutions.report().outcome,
            sink.printed,
        ))
    }
}

/// Says why the list is empty or cut short, if it is.
fn conclude(entry: &Entry, outcome: &Listed, printed: u64) -> Status {
    match outcome {
        Listed::Complete | Listed::Enough => Status::Done,
        Listed::Impossible(reason) => {
            let reason = why_impossible(entry, reason).worded(FLAGS);
            entry.assumed_rules().into_iter().for_each(note);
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
    solutions: Solutions<'a>,
    output: &'a mut Printer<Records>,
    entry: &'a Entry,
    limit: u64,
    printed: u64,
}

impl Sink<'_> {
    /// The first grid may have a heading, so it is always printed by itself.
    fn print_grids(&mut self) -> io::Result<()> {
        let renderer = self.output.grid_renderer(self.entry);
        while self.printed < self.limit
            && let Some(grid) = self.solutions.next()
        {
            self.output.grid(self.entry, &grid)?;
            self.output.flush()?;
            self.printed += 1;
            if let Some(renderer) = &renderer {
                return self.print_pages(renderer);
            }
        }
        Ok(())
    }

    fn print_pages(&mut self, renderer: &Renderer) -> io::Result<()> {
        while self.printed < self.limit
            && let Some(pages) = self.solutions.next_pages(renderer)
        {
            for page in pages {
                let wanted = (self.limit - self.printed).min(page.ends().len() as u64);
                let ends = &page.ends()[..wanted as usize];
                self.printed += self.output.get_mut().write_records(page.text(), ends)? as u64;
            }
        }
        Ok(())
    }

    fn print_marks(&mut self) -> Result<()> {
        while self.printed < self.limit
            && let Some(grid) = self.solutions.next()
        {
            let solution = Solution::of_grid(&self.entry.puzzle, grid)?;
            let written = self.output.listed_marks(self.entry, &solution);
            written
                .and_then(|()| self.output.flush())
                .context(WRITE_FAILED)?;
            self.printed += 1;
        }
        Ok(())
    }
}
