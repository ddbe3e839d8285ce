//! The printer's state, and what goes between results.

use std::io::{self, Write};

use super::format::Format;
use super::picture::Picture;
use crate::advice::Naming;
use crate::entry::Entry;
use crate::text::printable;

/// Writes results one after another, in one format.
pub struct Printer<W> {
    pub(super) out: W,
    pub(super) format: Format,
    pub(super) colour: bool,
    /// Whether a result has been written.
    pub(super) started: bool,
    /// Holds one row of a grid at a time.
    pub(super) line: Vec<u8>,
    pub(super) picture: Picture,
    pub(super) naming: Naming,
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

    /// Puts an empty line between results, in the formats that need one.
    pub(super) fn separate(&mut self) -> io::Result<()> {
        if self.started && !matches!(self.format, Format::Json | Format::Svg) {
            self.out.write_all(b"\n")?;
        }
        self.started = true;
        Ok(())
    }

    /// Starts a result in text, under its title.
    pub(super) fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        self.separate()?;
        if let Some(title) = &entry.title {
            writeln!(self.out, "# {}", printable(title))?;
        }
        Ok(())
    }
}
