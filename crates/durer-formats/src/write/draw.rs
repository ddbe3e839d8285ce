//! Draws grids a row at a time, so that one of any size takes the memory of a row.

use std::collections::HashMap;
use std::io::{self, Write};

use durer_core::Value;

use super::format::Format;
use super::frame::{Frame, Slot};
use super::printer::Printer;
use super::row;
use super::svg::{self, Size};
use crate::entry::Entry;

impl<W: Write> Printer<W> {
    /// Draws a full grid of a puzzle.
    pub(super) fn draw_solution(&mut self, entry: &Entry, grid: &[Value]) -> io::Result<()> {
        let clues = entry.puzzle.clues();
        let tells_clues_apart = self.format != Format::Plain && clues.iter().any(Option::is_some);
        self.draw(entry, |cell| {
            if !tells_clues_apart {
                Slot::Plain(grid[cell])
            } else if clues[cell].is_some() {
                Slot::Clue(grid[cell])
            } else {
                Slot::Filled(grid[cell])
            }
        })
    }

    /// Draws a puzzle with the values that are `known`; other cells show their marks.
    pub(super) fn draw_puzzle(&mut self, entry: &Entry, known: &[Option<Value>]) -> io::Result<()> {
        let mut labels = HashMap::new();
        for &cell in &entry.stars {
            labels.insert(cell, "*".to_owned());
        }
        for (cell, formula) in entry.puzzle.formulas() {
            labels.insert(*cell, entry.show_formula(formula));
        }
        self.draw(entry, |cell| match known[cell] {
            Some(value) if entry.puzzle.clues()[cell].is_some() => Slot::Clue(value),
            Some(value) => Slot::Filled(value),
            None => labels
                .get(&cell)
                .map_or(Slot::Blank, |label| Slot::Label(label)),
        })
    }

    /// Draws a puzzle's cells in its own shape.
    pub(super) fn draw<'a>(
        &mut self,
        entry: &Entry,
        cell: impl Fn(usize) -> Slot<'a>,
    ) -> io::Result<()> {
        let frame = frame(entry, widest(self.format, entry, &cell));
        self.open_grid(&frame)?;
        for row in 0..frame.rows {
            if let Some(layout) = &entry.layout {
                let place = |column: usize| match layout[row].get(column) {
                    Some(&Some(index)) => cell(index),
                    _ => Slot::Absent,
                };
                self.draw_row(&frame, row, (0..frame.columns).map(place))?;
            } else {
                let start = row * frame.columns;
                self.draw_row(&frame, row, (start..start + frame.columns).map(&cell))?;
            }
        }
        self.close_grid()
    }

    pub(super) fn open_grid(&mut self, frame: &Frame) -> io::Result<()> {
        let columns = frame.columns;
        match self.format {
            Format::Svg => self.picture.open_grid(frame, &mut self.out),
            Format::Html => {
                let Size { width, height } = svg::size(frame);
                let group = svg::open_group(0);
                write!(self.out, r#"<svg viewBox="0 0 {width} {height}">{group}"#)
            }
            Format::Latex if frame.is_square => {
                writeln!(self.out, r"\begin{{array}}{{|*{{{columns}}}{{c|}}}}")?;
                writeln!(self.out, r"\hline")
            }
            Format::Latex => writeln!(self.out, r"\begin{{array}}{{*{{{columns}}}{{c}}}}"),
            _ => Ok(()),
        }
    }

    pub(super) fn draw_row<'a>(
        &mut self,
        frame: &Frame,
        row: usize,
        cells: impl Iterator<Item = Slot<'a>>,
    ) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        match self.format {
            Format::Text => row::aligned(line, frame, cells, self.colour),
            Format::Plain => row::plain(line, frame, cells),
            Format::Csv => row::csv(line, frame, cells),
            Format::Latex => row::latex(line, frame, cells),
            Format::Html => return self.out.write_all(svg::row(frame, row, cells).as_bytes()),
            Format::Svg => {
                return self
                    .picture
                    .add(&svg::row(frame, row, cells), &mut self.out);
            }
            Format::Json => unreachable!("JSON is serialized from a result, and never drawn"),
        }
        line.push(b'\n');
        self.out.write_all(line)
    }

    pub(super) fn close_grid(&mut self) -> io::Result<()> {
        match self.format {
            Format::Svg => self.picture.add("</g>\n", &mut self.out),
            Format::Html => writeln!(self.out, "</g></svg>"),
            Format::Latex => writeln!(self.out, r"\end{{array}}"),
            _ => Ok(()),
        }
    }
}

/// A figure with no layout is one row.
fn frame(entry: &Entry, width: usize) -> Frame {
    let shape = entry.puzzle.shape();
    let mut frame = Frame {
        rows: 1,
        columns: shape.cells(),
        width,
        style: entry.style,
        is_square: shape.order().is_some(),
        staggered: false,
    };
    if let Some(layout) = &entry.layout {
        let has_gaps = |row: &Vec<_>| row.windows(2).all(|pair| pair.contains(&None));
        frame.rows = layout.len();
        frame.columns = layout.iter().map(Vec::len).fold(0, usize::max);
        frame.staggered = layout.iter().all(has_gaps);
    } else if let Some(order) = shape.order() {
        frame.rows = order;
        frame.columns = order;
    }
    frame
}

fn widest<'a>(format: Format, entry: &Entry, cell: &impl Fn(usize) -> Slot<'a>) -> usize {
    let cells = (0..entry.puzzle.shape().cells()).map(cell);
    match format {
        Format::Text => cells
            .map(|cell| cell.width(entry.style))
            .fold(0, usize::max),
        Format::Svg | Format::Html => cells
            .map(|cell| svg::width(cell, entry.style))
            .fold(0, usize::max),
        Format::Plain | Format::Json | Format::Csv | Format::Latex => 0,
    }
}
