//! The results of `list` and `construct`: full grids, and nothing else.

use std::io::{self, Write};

use durer_core::{Construction, Solution, Value};

use super::format::Format;
use super::frame::{Frame, Slot, digits};
use super::json;
use super::printer::Printer;
use super::puzzle_file::{LayoutLine, write_figure};
use crate::entry::Entry;
use crate::marks::asked_for;
use crate::number::NumberStyle;
use crate::results::GridResult;

impl<W: Write> Printer<W> {
    /// Prints one full grid of a puzzle, as `list` does.
    pub fn grid(&mut self, entry: &Entry, grid: &[Value]) -> io::Result<()> {
        if self.format == Format::Json {
            return json::write_line(&mut self.out, &GridResult::new(entry, grid));
        }
        if self.format == Format::Text && !self.started {
            write_figure(&mut self.out, entry, LayoutLine::IfNeeded)?;
        }
        self.separate()?;
        self.draw_solution(entry, grid)
    }

    /// Prints the values of the starred cells and the letters, as `list --marked` does: alone on a
    /// line, or in JSON beside the grid.
    pub fn listed_marks(&mut self, entry: &Entry, solution: &Solution) -> io::Result<()> {
        if self.format != Format::Json {
            return self.marked(entry, solution).map(drop);
        }
        let mut result = GridResult::new(entry, &solution.grid);
        result.marked = asked_for(entry, solution);
        json::write_line(&mut self.out, &result)
    }

    /// Prints a constructed square a row at a time. Returns false if `stop` cut it short.
    pub fn construction(
        &mut self,
        square: &Construction,
        stop: &dyn Fn() -> bool,
    ) -> io::Result<bool> {
        if self.format == Format::Json {
            let mut out = Stoppable {
                out: &mut self.out,
                stop,
                has_stopped: false,
            };
            return match json::write_line(&mut out, &GridResult::constructed(square)) {
                Err(_) if out.has_stopped => Ok(false),
                written => written.map(|()| true),
            };
        }
        let order = square.order();
        let frame = Frame {
            rows: order,
            columns: order,
            width: digits((order * order) as u64),
            style: NumberStyle::default(),
            is_ruled: true,
            staggered: false,
        };
        self.separate()?;
        self.open_grid(&frame)?;
        for row in 0..order {
            if stop() {
                return Ok(false);
            }
            let cells = square.row(row).map(|value| Slot::Plain(value.into()));
            self.draw_row(&frame, row, cells)?;
        }
        self.close_grid()?;
        Ok(true)
    }
}

/// A writer that fails once the stop signal has come, which is how a serializer is stopped.
struct Stoppable<'a, W> {
    out: W,
    stop: &'a dyn Fn() -> bool,
    has_stopped: bool,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.has_stopped |= (self.stop)();
        if self.has_stopped {
            return Err(io::Error::other("stopped"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
