//! Writes the grids of a list as records that any thread can make.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use durer_core::Value;

use super::format::Format;
use super::frame::digits;
use super::printer::Printer;
use crate::entry::Entry;

/// The integers from 0 that are below this are looked up, and not worked out.
const SMALL: usize = 1 << 10;
const MOST_DIGITS: usize = 4;
/// Room for such an integer and the gap after it. The last byte has the length of those.
const SPELLING_BYTES: usize = 8;
const LENGTH_BYTE: usize = SPELLING_BYTES - 1;

/// Appends a grid's record to a text.
pub type Renderer<'a> = Box<dyn Fn(&[Value], &mut Vec<u8>) + Sync + 'a>;

impl<W> Printer<W> {
    /// What [`grid`](Self::grid) would print for each grid after the first, for
    /// [`next_pages`](durer_core::Solutions::next_pages). `None` for a picture, which is one whole.
    pub fn grid_renderer<'a>(&self, entry: &'a Entry) -> Option<Renderer<'a>> {
        let (format, colour) = (self.format, self.colour);
        if format == Format::Svg {
            return None;
        }
        let quick = SmallSquares::new(entry, format, colour);
        Some(Box::new(move |grid, text| {
            if !quick.as_ref().is_some_and(|quick| quick.write(grid, text)) {
                let mut printer = Printer::new(std::mem::take(text), format, colour);
                printer.started = true;
                printer.grid(entry, grid).expect("memory takes any write");
                *text = printer.out;
            }
        }))
    }
}

/// An integer and the gap after it. All the bytes are copied, and those past its length are then
/// written over.
type Spelling = [u8; SPELLING_BYTES];

/// The quick way to write a square of small integers, as nearly every long list has.
struct SmallSquares {
    order: usize,
    gap: usize,
    /// In text, a column is as wide as the grid's widest number.
    is_aligned: bool,
    /// For each width from 1 up, each integer's spelling.
    spellings: Vec<[Spelling; SMALL]>,
    /// That of the last grid, which the next is likely to have too.
    width: AtomicUsize,
}

impl SmallSquares {
    fn new(entry: &Entry, format: Format, colour: bool) -> Option<Self> {
        let order = entry.puzzle.shape().order()?;
        let gap = match format {
            Format::Plain => " ",
            Format::Csv => ",",
            Format::Text if !colour => "  ",
            _ => return None,
        };
        let spell = |width: usize, integer: usize| {
            let text = format!("{integer:width$}{gap}");
            let mut bytes = [0; SPELLING_BYTES];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            bytes[LENGTH_BYTE] = text.len() as u8;
            bytes
        };
        let of_width = |width| std::array::from_fn(|integer| spell(width, integer));
        entry.layout.is_none().then(|| Self {
            order,
            gap: gap.len(),
            is_aligned: format == Format::Text,
            spellings: (1..=MOST_DIGITS).map(of_width).collect(),
            width: 1.into(),
        })
    }

    /// Writes an empty line and the square. Returns false, and writes nothing, if it is not small.
    #[inline]
    fn write(&self, grid: &[Value], text: &mut Vec<u8>) -> bool {
        let start = text.len();
        let is_small = if self.is_aligned {
            self.write_aligned(grid, text)
        } else {
            let length = |spelling: &Spelling| spelling[LENGTH_BYTE].into();
            self.write_in(1, length, grid, text).is_some()
        };
        if !is_small {
            text.truncate(start);
        }
        is_small
    }

    fn write_aligned(&self, grid: &[Value], text: &mut Vec<u8>) -> bool {
        let (start, mut width) = (text.len(), self.width.load(Relaxed));
        while let Some(widest) = self.write_in(width, |_| width + self.gap, grid, text) {
            if widest == width {
                return true;
            }
            text.truncate(start);
            width = widest;
            self.width.store(widest, Relaxed);
        }
        false
    }

    /// Returns the digits of the widest value, or `None` if one is not small. To find that out
    /// first would take as long as the writing.
    #[inline(always)]
    fn write_in(
        &self,
        width: usize,
        length: impl Fn(&Spelling) -> usize,
        grid: &[Value],
        text: &mut Vec<u8>,
    ) -> Option<usize> {
        let (spellings, start) = (&self.spellings[width - 1], text.len());
        text.resize(start + 1 + grid.len() * SPELLING_BYTES, b'\n');
        let record = &mut text[start..];
        let (mut len, mut greatest, mut denominators) = (1, 0, 0);
        for row in grid.chunks(self.order) {
            for value in row {
                let spelling = &spellings[value.numerator() as usize % SMALL];
                greatest = greatest.max(value.numerator() as u64);
                denominators |= value.denominator();
                record[len..][..SPELLING_BYTES].copy_from_slice(spelling);
                len += length(spelling);
            }
            len = len - self.gap + 1;
            record[len - 1] = b'\n';
        }
        text.truncate(start + len);
        (greatest < SMALL as u64 && denominators == 1).then(|| digits(greatest))
    }
}
