//! Results on standard output, and notes for what their format has no place for.

use std::io::{self, IsTerminal, stdout};

use anstream::{AutoStream, ColorChoice};
use durer_core::{Counted, Solution, Solved, Uniqueness};
use durer_formats::job::{Answer, Count, Grids, Job, Refusal, Request, Response, Status};
use durer_formats::{Advice, Entry, Format, Printer, open_bound, shard_ranges, why_impossible};
use terminal_size::{Width, terminal_size_of};

use crate::messages::{FLAGS, note};
use crate::records::Records;
use crate::signals::{stopped, while_writing};
use crate::unanswered;

const NO_MARKS: &str = "--marked needs a cell that is marked with * or a letter, or a single blank";

pub struct Output {
    printer: Printer<Records>,
    format: Format,
    /// Whether only the values of the marked cells are printed.
    marked: bool,
}

impl Output {
    pub fn new(format: Format, marked: bool) -> Self {
        let colour = stdout().is_terminal()
            && AutoStream::choice(&stdout()) != ColorChoice::Never
            && anstyle_query::windows::enable_ansi_colors() != Some(false);
        // A terminal would wrap a long line in the middle of a word.
        let width = terminal_size_of(stdout()).map(|(Width(columns), _)| columns.into());
        let printer = Printer::new(Records::default(), format, colour);
        Self {
            printer: printer.naming(FLAGS).width(width),
            format,
            marked,
        }
    }

    pub fn respond(&mut self, request: &Request, response: &Response) -> Result<Status, Refusal> {
        // JSON always has the marked cells.
        let is_marks = self.marked && self.format != Format::Json;
        let status = match &response.answer {
            Answer::Solved(entry, report, _) if is_marks => {
                if let Some(solution) = report.outcome.solution()
                    && !self.deliver(|printer| printer.marked(entry, solution))?
                {
                    return Err(NO_MARKS.to_owned().into());
                }
                response.status
            }
            _ => self.deliver(|printer| printer.response(response, &stopped))?,
        };
        match &response.answer {
            Answer::Solved(entry, report, advice)
                if is_marks || !matches!(self.format, Format::Text | Format::Json) =>
            {
                note_verdict(entry, &report.outcome, advice.as_ref());
                open_bound(entry, report).inspect(|it| note(it));
            }
            Answer::Counted(_, report) => self.note_stop(request, &report.outcome),
            Answer::Merged(_, missing) if !missing.is_empty() && self.format != Format::Text => {
                let shards = shard_ranges(missing);
                note(format!("missing or unfinished shards: {shards}"));
            }
            Answer::Generated(_, sheet) => {
                if let (None, Some(seed)) = (request.search.seed, sheet.seed()) {
                    note(format!(
                        "the seed is {seed}; --seed {seed} makes these puzzles again"
                    ));
                }
            }
            _ => {}
        }
        Ok(status)
    }

    /// Prints each grid as a record, until the end or the first failed write.
    pub fn list(mut self, grids: &mut Grids) -> Result<(), Refusal> {
        let entry = grids.entry;
        if self.marked && !entry.has_marks() {
            return Err(NO_MARKS.to_owned().into());
        }
        let printer = &mut self.printer;
        let renderer = printer.grid_renderer(entry).filter(|_| !self.marked);
        while let Some(grid) = grids.next() {
            let written = if self.marked {
                printer.listed_marks(entry, &Solution::of_grid(&entry.puzzle, grid)?)
            } else {
                printer.grid(entry, &grid)
            };
            written.and_then(|()| printer.flush()).map_err(unwritten)?;
            // Only the first grid may have a heading, so the others can go out in bulk.
            if let Some(renderer) = &renderer {
                let write = |text: &_, ends: &_| printer.get_mut().write_records(text, ends);
                grids.write_all(renderer, write).map_err(unwritten)?;
            }
        }
        self.finish()
    }

    pub fn finish(mut self) -> Result<(), Refusal> {
        self.deliver(Printer::finish)
    }

    /// Writes a result whole, even if the stop signal has come.
    fn deliver<T>(
        &mut self,
        write: impl FnOnce(&mut Printer<Records>) -> io::Result<T>,
    ) -> Result<T, Refusal> {
        let written = while_writing(|| {
            let value = write(&mut self.printer)?;
            self.printer.flush().map(|()| value)
        });
        unanswered::set(false);
        written.map_err(unwritten)
    }

    fn note_stop(&self, request: &Request, outcome: &Counted) {
        let Counted::Stopped { at_least, .. } = outcome else {
            return;
        };
        if self.format == Format::Plain {
            note(format!(
                "stopped before the end, with {at_least} solutions found"
            ));
        }
        note(match request.job {
            Job::Count(Count { shard: Some(_) }) => "the same command goes on from here",
            _ => "with --state DIR, a count can go on where it stopped",
        });
    }
}

/// For output that holds only numbers.
fn note_verdict(entry: &Entry, outcome: &Solved, advice: Option<&Advice>) {
    match outcome {
        Solved::Found(solution) => {
            if solution.optimum.is_some_and(|optimum| !optimum.is_proved) {
                note("stopped before this sum was proved to be the best");
            }
            if let Uniqueness::Multiple(_) | Uniqueness::Infinite(_) = solution.uniqueness {
                note("this is one of several solutions");
            }
        }
        Solved::Impossible(reason) => {
            let mut reason = why_impossible(entry, reason);
            reason.advice.extend(advice.cloned());
            note(format!("no solution: {}", reason.worded(FLAGS)));
        }
        Solved::Stopped => note("stopped before a solution was found"),
    }
}

fn unwritten(error: io::Error) -> Refusal {
    let message = format!("cannot write the result: {error}");
    Refusal::Output(io::Error::new(error.kind(), message))
}
