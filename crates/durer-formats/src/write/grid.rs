//! Grids, a row at a time, so that one of any size takes the memory of a row.

use std::io::{self, Write};

use durer_core::Value;

use super::{Format, Printer, svg};
use crate::Entry;
use crate::number::NumberStyle;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    /// A gap in a figure's layout.
    Absent,
    Plain(Value),
    Clue(Value),
    Filled(Value),
    Label(&'a str),
}

impl Cell<'_> {
    #[inline]
    pub(super) fn value(self) -> Option<Value> {
        if let Self::Plain(value) | Self::Clue(value) | Self::Filled(value) = self {
            Some(value)
        } else {
            None
        }
    }

    pub(super) fn text(self, style: NumberStyle) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Label(label) => label.to_owned(),
            Self::Plain(value) | Self::Clue(value) | Self::Filled(value) => style.show(value),
        }
    }

    #[inline]
    fn width(self, style: NumberStyle) -> usize {
        match self.value().and_then(Value::as_integer) {
            Some(integer) => {
                integer.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
                    + 1
                    + usize::from(integer < 0)
            }
            None => self.text(style).chars().count(),
        }
    }
}

/// What a format must know of a grid before its first row.
pub(super) struct Frame {
    pub rows: usize,
    pub columns: usize,
    /// The characters in the widest cell.
    pub width: usize,
    pub style: NumberStyle,
    pub is_square: bool,
    /// No two cells of a row are next to each other, as in a hexagon.
    pub staggered: bool,
}

impl<W: Write> Printer<W> {
    /// Draws a puzzle's cells in its own shape.
    pub(super) fn draw<'a>(
        &mut self,
        entry: &Entry,
        cell: impl Fn(usize) -> Cell<'a>,
    ) -> io::Result<()> {
        let (shape, style) = (entry.puzzle.shape(), entry.style);
        let layout = entry
            .layout
            .as_ref()
            .filter(|_| self.format != Format::Json);
        let (rows, columns) = match (layout, shape.order()) {
            (Some(layout), _) => (layout.len(), layout.iter().map(Vec::len).max().unwrap_or(0)),
            (None, Some(order)) => (order, order),
            (None, None) => (1, shape.cells()),
        };
        let aligned = !matches!(self.format, Format::Plain | Format::Json | Format::Csv);
        // A picture stacks its fractions, so they are as wide as their longer part.
        let stacked = |cell: Cell| {
            cell.text(style)
                .split('/')
                .map(|part| part.chars().count())
                .max()
                .unwrap_or(0)
        };
        let width = |cell: Cell| {
            if matches!(self.format, Format::Svg | Format::Html) && cell.value().is_some() {
                stacked(cell)
            } else {
                cell.width(style)
            }
        };
        let width = (0..if aligned { shape.cells() } else { 0 })
            .map(|index| width(cell(index)))
            .max()
            .unwrap_or(0);
        let staggered = layout.is_some_and(|rows| {
            rows.iter()
                .all(|row| row.windows(2).all(|pair| pair.contains(&None)))
        });
        let frame = Frame {
            staggered,
            rows,
            columns,
            width,
            style,
            is_square: shape.order().is_some(),
        };
        self.open(&frame)?;
        for row in 0..rows {
            match layout {
                None => self.row(&frame, row, (row * columns..(row + 1) * columns).map(&cell))?,
                Some(layout) => {
                    let place = |column: usize| {
                        layout[row]
                            .get(column)
                            .copied()
                            .flatten()
                            .map_or(Cell::Absent, &cell)
                    };
                    self.row(&frame, row, (0..columns).map(place))?;
                }
            }
        }
        self.close(&frame)
    }

    pub(super) fn open(&mut self, frame: &Frame) -> io::Result<()> {
        match self.format {
            Format::Json if frame.is_square => self.out.write_all(b"["),
            Format::Svg => self.picture.open_grid(frame, &mut self.out),
            Format::Html => {
                let (width, height) = svg::size(frame);
                write!(
                    self.out,
                    "<svg viewBox=\"0 0 {width} {height}\">{}",
                    svg::open_group(0)
                )
            }
            Format::Latex if frame.is_square => {
                writeln!(
                    self.out,
                    "\\begin{{array}}{{|*{{{}}}{{c|}}}}\n\\hline",
                    frame.columns
                )
            }
            Format::Latex => writeln!(self.out, "\\begin{{array}}{{*{{{}}}{{c}}}}", frame.columns),
            _ => Ok(()),
        }
    }

    pub(super) fn close(&mut self, frame: &Frame) -> io::Result<()> {
        match self.format {
            Format::Json if frame.is_square => self.out.write_all(b"]"),
            Format::Latex => writeln!(self.out, "\\end{{array}}"),
            Format::Svg => self.picture.add("</g>\n", &mut self.out),
            Format::Html => writeln!(self.out, "</g></svg>"),
            _ => Ok(()),
        }
    }

    pub(super) fn row<'a>(
        &mut self,
        frame: &Frame,
        row: usize,
        cells: impl Iterator<Item = Cell<'a>>,
    ) -> io::Result<()> {
        let (line, style) = (&mut self.line, frame.style);
        line.clear();
        let ending: &[u8] = match self.format {
            Format::Plain => {
                join(
                    line,
                    b" ",
                    cells.filter(|cell| !matches!(cell, Cell::Absent)),
                    |line, cell| push(line, cell, style, |text| text),
                );
                b"\n"
            }
            Format::Svg => {
                return self
                    .picture
                    .add(&svg::row(frame, row, cells), &mut self.out);
            }
            Format::Html => return self.out.write_all(svg::row(frame, row, cells).as_bytes()),
            Format::Csv => {
                let quote = |text: String| {
                    if text.contains(',') {
                        format!("\"{text}\"")
                    } else {
                        text
                    }
                };
                join(line, b",", cells, |line, cell| {
                    push(line, cell, style, quote)
                });
                b"\n"
            }
            Format::Json => {
                line.extend_from_slice(if row == 0 { b"[" } else { b",[" });
                let quote = |text: String| {
                    if text == "?" {
                        "null".to_owned()
                    } else {
                        format!("\"{text}\"")
                    }
                };
                join(line, b",", cells, |line, cell| {
                    push(line, cell, NumberStyle::Fraction, quote)
                });
                b"]"
            }
            Format::Latex => {
                join(line, b" & ", cells, |line, cell| {
                    push_latex(line, cell, style)
                });
                if frame.is_square {
                    b" \\\\ \\hline\n"
                } else {
                    b" \\\\\n"
                }
            }
            _ => {
                join(
                    line,
                    if frame.is_square { b"  " } else { b" " },
                    cells,
                    |line, cell| push_aligned(line, cell, frame, self.colour),
                );
                line.truncate(line.trim_ascii_end().len());
                b"\n"
            }
        };
        line.extend_from_slice(ending);
        self.out.write_all(line)
    }
}

#[inline]
fn join<'a>(
    line: &mut Vec<u8>,
    separator: &[u8],
    cells: impl Iterator<Item = Cell<'a>>,
    push: impl Fn(&mut Vec<u8>, Cell),
) {
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            line.extend_from_slice(separator);
        }
        push(line, cell);
    }
}

/// Integers go straight to the line; `dress` adapts any other cell to the format.
#[inline]
fn push(line: &mut Vec<u8>, cell: Cell, style: NumberStyle, dress: impl Fn(String) -> String) {
    match cell.value().and_then(Value::as_integer) {
        Some(integer) => line.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes()),
        None => line.extend_from_slice(dress(cell.text(style)).as_bytes()),
    }
}

#[inline]
fn push_aligned(line: &mut Vec<u8>, cell: Cell, frame: &Frame, colour: bool) {
    line.resize(line.len() + frame.width - cell.width(frame.style), b' ');
    let (before, after) = match cell {
        Cell::Clue(_) if colour => (BOLD, RESET),
        Cell::Filled(_) if colour => (CYAN, RESET),
        _ => ("", ""),
    };
    line.extend_from_slice(before.as_bytes());
    push(line, cell, frame.style, |text| text);
    line.extend_from_slice(after.as_bytes());
}

fn push_latex(line: &mut Vec<u8>, cell: Cell, style: NumberStyle) {
    let dress = |text: String| match text.split_once('/') {
        Some((top, bottom)) => format!(
            "{}\\frac{{{}}}{{{bottom}}}",
            if top.starts_with('-') { "-" } else { "" },
            top.trim_start_matches('-')
        ),
        None => text.replace(',', "{,}"),
    };
    let is_clue = matches!(cell, Cell::Clue(_));
    line.extend_from_slice(if is_clue { b"\\mathbf{" } else { b"" });
    push(line, cell, style, dress);
    line.extend_from_slice(if is_clue { b"}" } else { b"" });
}
