//! One SVG picture of any number of grids, each below the last.
//!
//! A picture starts with its size, which is known only at its end. So it is held back until then.
//! One that outgrows the room for that is streamed, and has its full size set by a closing style,
//! which browsers follow unless the picture is in an `<img>`.

use std::io::{self, Write};

use super::svg::{self, Size};

/// The pixels between two grids.
const GAP: usize = 24;
/// About 20,000 squares of order 4.
const MOST_HELD_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Picture {
    size: Size,
    held: String,
    /// The size that was written at the start, once that is written.
    declared: Option<Size>,
}

impl Picture {
    pub(super) fn open_grid(&mut self, size: Size, out: &mut impl Write) -> io::Result<()> {
        let Size { width, height } = size;
        let top = if self.size.height == 0 {
            0
        } else {
            self.size.height + GAP
        };
        self.size = Size {
            width: self.size.width.max(width),
            height: top + height,
        };
        self.add(&svg::open_group(top), out)
    }

    pub(super) fn add(&mut self, markup: &str, out: &mut impl Write) -> io::Result<()> {
        if self.declared.is_some() {
            return out.write_all(markup.as_bytes());
        }
        self.held += markup;
        if self.held.len() > MOST_HELD_BYTES {
            self.release(out)
        } else {
            Ok(())
        }
    }

    fn release(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Size { width, height } = *self.declared.insert(self.size);
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">"
        )?;
        out.write_all(std::mem::take(&mut self.held).as_bytes())
    }

    pub(super) fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let Size { width, height } = self.size;
        match self.declared {
            None if self.held.is_empty() => return Ok(()),
            None => self.release(out)?,
            Some(declared) if declared == self.size => {}
            Some(_) => writeln!(
                out,
                "<style>svg:root {{ width: {width}px; height: {height}px; }}</style>"
            )?,
        }
        writeln!(out, "</svg>")
    }
}
