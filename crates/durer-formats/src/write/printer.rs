//! The printer's state, and what goes between results.

use std::io::{self, Write};

use textwrap::{Options, WordSplitter};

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
    /// The columns at which sentences are wrapped.
    width: Option<usize>,
}

impl Printer<Vec<u8>> {
    /// All that `print` writes with a new printer.
    pub fn to_text(
        format: Format,
        naming: Naming,
        print: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<String> {
        let mut printer = Self::new(Vec::new(), format, false).naming(naming);
        print(&mut printer)?;
        printer.finish()?;
        String::from_utf8(printer.out).map_err(io::Error::other)
    }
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
            width: None,
        }
    }

    /// Words advice in a front end's own terms.
    #[must_use]
    pub fn naming(self, naming: Naming) -> Self {
        Self { naming, ..self }
    }

    /// Wraps sentences between words, to fit this many columns. With `None`, each is one line.
    #[must_use]
    pub fn width(self, width: Option<usize>) -> Self {
        Self { width, ..self }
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

    /// Writes lines of text, with `opening` before the first and `indent` before the others.
    pub(super) fn paragraph(&mut self, opening: &str, indent: &str, text: &str) -> io::Result<()> {
        let options = Options::new(self.width.unwrap_or(usize::MAX))
            .initial_indent(opening)
            .subsequent_indent(indent)
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options) {
            writeln!(self.out, "{line}")?;
        }
        Ok(())
    }

    /// Says which rules were assumed, if any were.
    pub(super) fn assumed_rules(&mut self, entry: &Entry) -> io::Result<()> {
        match entry.assumed_rules() {
            Some(sentence) => self.paragraph("", "", &sentence),
            None => Ok(()),
        }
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
