//! Results to text, in each output format.

mod bench;
mod chart;
mod check;
mod count;
mod estimate;
mod explain;
mod figure;
mod grid;
mod json;
mod picture;
mod solve;
mod steps;
mod svg;
mod words;
mod worksheet;

use std::io::{self, Write};

pub use bench::BenchRow;
use durer_core::{Construction, Value};
pub use words::{describe, shard_ranges, why_impossible};

use crate::{Entry, Naming, printable};
use grid::{Cell, Frame};
use picture::Picture;

/// An output format.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Aligned and explained, for people.
    #[default]
    Text,
    /// The grids or the figure alone.
    Plain,
    /// One object a line.
    Json,
    /// Comma-separated cells.
    Csv,
    /// A LaTeX array.
    Latex,
    /// One picture, which [`Printer::finish`] closes.
    Svg,
    /// A worksheet, for generated puzzles.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// Writes results one after another, in one format.
pub struct Printer<W> {
    out: W,
    format: Format,
    colour: bool,
    started: bool,
    /// Holds one row of a grid at a time.
    line: Vec<u8>,
    picture: Picture,
    naming: Naming,
}

impl<W: Write> Printer<W> {
    /// With `colour`, text tells clues from filled cells by terminal styles.
    pub fn new(out: W, format: Format, colour: bool) -> Self {
        Self {
            out,
            format,
            colour: colour && format == Format::Text,
            started: false,
            line: Vec::new(),
            picture: Picture::default(),
            naming: Naming::default(),
        }
    }

    /// Words advice in a front end's own terms.
    #[must_use]
    pub fn naming(self, naming: Naming) -> Self {
        Self { naming, ..self }
    }

    /// The writer.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Flushes the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Ends the output. A picture is written only now, when its size is known.
    pub fn finish(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.picture).finish(&mut self.out)?;
        self.flush()
    }

    /// Prints one full grid of a puzzle, as `list` does.
    pub fn grid(&mut self, entry: &Entry, grid: &[Value]) -> io::Result<()> {
        if !self.started && self.format == Format::Text {
            self.figure_lines(entry, false)?;
        }
        self.separate()?;
        if self.format != Format::Json {
            return self.solution(entry, grid);
        }
        if entry.puzzle.shape().order().is_some() {
            self.out.write_all(b"{\"solution\":")?;
        } else {
            let mut fields = serde_json::json!({});
            figure::add_fields(&mut fields, entry);
            self.object_and(&fields, "solution")?;
        }
        self.solution(entry, grid)?;
        self.out.write_all(b"}\n")
    }

    /// Prints a constructed square a row at a time. Returns false if `stop` cut it short.
    pub fn construction(
        &mut self,
        square: &Construction,
        stop: &dyn Fn() -> bool,
    ) -> io::Result<bool> {
        let (order, is_json) = (square.order(), self.format == Format::Json);
        let width = (order * order).ilog10() as usize + 1;
        let frame = Frame {
            rows: order,
            columns: order,
            width,
            style: Default::default(),
            is_square: true,
            staggered: false,
        };
        self.out
            .write_all(if is_json { b"{\"solution\":" } else { b"" })?;
        self.open(&frame)?;
        for row in 0..order {
            if stop() {
                return Ok(false);
            }
            self.row(
                &frame,
                row,
                square.row(row).map(|value| Cell::Plain(value.into())),
            )?;
        }
        self.close(&frame)?;
        self.out
            .write_all(if is_json { b"}\n" } else { b"" })
            .map(|()| true)
    }

    fn solution(&mut self, entry: &Entry, grid: &[Value]) -> io::Result<()> {
        let clues = entry.puzzle.clues();
        // With no clues there is nothing to tell apart.
        let plain = self.format == Format::Plain || clues.iter().all(Option::is_none);
        self.draw(entry, |cell| match plain {
            true => Cell::Plain(grid[cell]),
            false if clues[cell].is_some() => Cell::Clue(grid[cell]),
            false => Cell::Filled(grid[cell]),
        })
    }

    /// Draws a puzzle with the values that are `known`; other cells show their marks.
    fn puzzle(&mut self, entry: &Entry, known: &[Option<Value>]) -> io::Result<()> {
        let mut labels = std::collections::HashMap::new();
        labels.extend(entry.stars.iter().map(|&cell| (cell, "*".to_owned())));
        labels.extend(
            entry
                .puzzle
                .formulas()
                .iter()
                .map(|(cell, formula)| (*cell, entry.style.show_formula(formula))),
        );
        self.draw(entry, |cell| match known[cell] {
            Some(value) if entry.puzzle.clues()[cell].is_some() => Cell::Clue(value),
            Some(value) => Cell::Filled(value),
            None => Cell::Label(labels.get(&cell).map_or("?", String::as_str)),
        })
    }

    /// Puts an empty line between results.
    fn separate(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.started, true)
            && !matches!(self.format, Format::Json | Format::Svg)
        {
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Starts a result, under its title if people will read it.
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        self.separate()?;
        match &entry.title {
            Some(title) if self.format == Format::Text => {
                writeln!(self.out, "# {}", printable(title))
            }
            _ => Ok(()),
        }
    }
}
