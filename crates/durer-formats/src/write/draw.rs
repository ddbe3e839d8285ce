//! Draws grids a row at a time, so that one of any size takes the memory of a row.

use std::io::{self, Write};

use durer_core::{NamedShape, Value};

use super::diagram::Diagram;
use super::filling::Filling;
use super::format::Format;
use super::frame::{Frame, Slot};
use super::printer::Printer;
use super::svg::{self, Size};
use super::{row, tikz};
use crate::entry::Entry;

impl<W: Write> Printer<W> {
    /// Draws a full grid of a puzzle.
    pub(super) fn draw_solution(&mut self, entry: &Entry, grid: &[Value]) -> io::Result<()> {
        let filling = match self.format {
            Format::Plain => Filling::Plain(grid),
            _ => Filling::solution(entry, grid),
        };
        self.draw(entry, &|cell| filling.slot(cell))
    }

    /// Draws a puzzle with the values that are `known`; other cells show their marks.
    /// It is public for the Python package alone.
    #[doc(hidden)]
    pub fn draw_puzzle(&mut self, entry: &Entry, known: &[Option<Value>]) -> io::Result<()> {
        let filling = Filling::puzzle(entry, known);
        self.draw(entry, &|cell| filling.slot(cell))
    }

    /// Draws a puzzle's cells in its own shape.
    pub(super) fn draw<'a>(
        &mut self,
        entry: &Entry,
        cell: &dyn Fn(usize) -> Slot<'a>,
    ) -> io::Result<()> {
        let shape = entry.puzzle.shape();
        if entry.puzzle.rules().has_totals() && self.format != Format::Plain {
            return self.draw_with_totals(entry, cell);
        }
        let cells = (0..shape.cells()).map(cell);
        let mut frame = Frame::new(entry, widest(self.format, entry, cells));
        match self.format {
            Format::Plain | Format::Csv => frame.style = frame.style.for_programs(),
            Format::Latex if Diagram::has_strokes(shape) => {
                return writeln!(self.out, "{}", tikz::picture(entry, cell));
            }
            Format::Svg | Format::Html if Diagram::has_strokes(shape) => {
                let (size, markup) = svg::diagram(&Diagram::of(entry), &frame, cell);
                self.open_picture(size)?;
                self.add_to_picture(&markup)?;
                return self.close_grid();
            }
            _ => {}
        }

        self.open_grid(&frame)?;
        for row in 0..frame.rows {
            if let Some(NamedShape::Cube { side }) = shape.name()
                && self.format == Format::Text
                && row > 0
                && row % side == 0
            {
                writeln!(self.out)?;
            }
            match &entry.layout {
                // An empty field would read back as a blank.
                Some(layout) if shape.name().is_some() && self.format == Format::Csv => {
                    self.draw_row(&frame, row, layout[row].iter().flatten().copied().map(cell))?;
                }
                Some(layout) => {
                    let place = |column: usize| match layout[row].get(column) {
                        Some(&Some(index)) => cell(index),
                        _ => Slot::Absent,
                    };
                    self.draw_row(&frame, row, (0..frame.columns).map(place))?;
                }
                None => {
                    let start = row * frame.columns;
                    self.draw_row(&frame, row, (start..start + frame.columns).map(cell))?;
                }
            }
        }
        self.close_grid()
    }

    /// The totals are one more column and one more row. Text marks them, so that it reads back.
    fn draw_with_totals<'a>(
        &mut self,
        entry: &Entry,
        cell: &dyn Fn(usize) -> Slot<'a>,
    ) -> io::Result<()> {
        let (rules, mut frame) = (entry.puzzle.rules(), Frame::new(entry, 0));
        let (rows, columns) = (frame.rows, frame.columns);
        let total = |totals: &[Option<Value>], index: usize| {
            Slot::Total(totals.get(index).copied().flatten())
        };
        let slot = |row: usize, column: usize| match (row < rows, column < columns) {
            (true, true) => cell(row * columns + column),
            (true, false) => total(&rules.row_sums, row),
            (false, true) => total(&rules.column_sums, column),
            (false, false) => Slot::Absent,
        };
        let slots = |row| (0..=columns).map(move |column| slot(row, column));
        frame.width = widest(self.format, entry, (0..=rows).flat_map(slots));
        if self.format == Format::Csv {
            frame.style = frame.style.for_programs();
        }
        frame.rows += usize::from(!rules.column_sums.is_empty() || self.format == Format::Csv);
        frame.columns += 1;
        self.open_grid(&frame)?;
        for row in 0..frame.rows {
            if self.format != Format::Text {
                self.draw_row(&frame, row, slots(row))?;
            } else if row < rows {
                let total = format!("= {}", slot(row, columns).text(frame.style));
                self.draw_row(
                    &frame,
                    row,
                    slots(row)
                        .take(columns)
                        .map(|it| it as Slot)
                        .chain([Slot::Label(&total)]),
                )?;
            } else {
                let gap = "  ".len();
                writeln!(
                    self.out,
                    "{}",
                    "=".repeat(columns * (frame.width + gap) - gap)
                )?;
                self.draw_row(&frame, row, slots(row))?;
            }
        }
        self.close_grid()
    }

    pub(super) fn open_grid(&mut self, frame: &Frame) -> io::Result<()> {
        let columns = frame.columns;
        match self.format {
            Format::Svg | Format::Html => self.open_picture(svg::size(frame)),
            Format::Latex if frame.is_ruled => {
                writeln!(self.out, r"\begin{{array}}{{|*{{{columns}}}{{c|}}}}")?;
                writeln!(self.out, r"\hline")
            }
            Format::Latex => writeln!(self.out, r"\begin{{array}}{{*{{{columns}}}{{c}}}}"),
            _ => Ok(()),
        }
    }

    /// In HTML each grid is a picture of its own.
    fn open_picture(&mut self, size: Size) -> io::Result<()> {
        if self.format == Format::Svg {
            return self.picture.open_grid(size, &mut self.out);
        }
        let Size { width, height } = size;
        let group = svg::open_group(0);
        write!(self.out, r#"<svg viewBox="0 0 {width} {height}">{group}"#)
    }

    fn add_to_picture(&mut self, markup: &str) -> io::Result<()> {
        if self.format == Format::Svg {
            self.picture.add(markup, &mut self.out)
        } else {
            self.out.write_all(markup.as_bytes())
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
            Format::Plain | Format::Minizinc | Format::Opb => row::plain(line, frame, cells),
            Format::Csv => row::csv(line, frame, cells),
            Format::Latex => row::latex(line, frame, cells),
            Format::Svg | Format::Html => return self.add_to_picture(&svg::row(frame, row, cells)),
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

fn widest<'a>(format: Format, entry: &Entry, cells: impl Iterator<Item = Slot<'a>>) -> usize {
    match format {
        Format::Text => cells
            .map(|cell| cell.width(entry.style))
            .fold(0, usize::max),
        Format::Svg | Format::Html => cells
            .map(|cell| cell.stacked_width(entry.style))
            .fold(0, usize::max),
        _ => 0,
    }
}
