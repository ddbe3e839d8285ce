//! Writes the grids of a list as records that any thread can make.

use durer_core::Value;

use super::format::Format;
use super::frame::digits;
use super::printer::Printer;
use crate::entry::Entry;

/// The integers from 0 to below this are looked up, and not worked out.
const SMALL: usize = 1000;
/// Room for such an integer and the gap after it.
const SPELLING_BYTES: usize = 8;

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
                let mut printer = Printer::new(text, format, colour);
                printer.started = true;
                printer.grid(entry, grid).expect("memory takes any write");
            }
        }))
    }
}

/// An integer and the gap after it. All the bytes are copied, and `len` of them are kept.
#[derive(Clone, Copy)]
struct Spelling {
    bytes: [u8; SPELLING_BYTES],
    len: usize,
}

/// The quick way to write a square of small integers, as nearly every long list has.
struct SmallSquares {
    order: usize,
    gap: usize,
    /// In text, a column is as wide as the grid's widest number.
    is_aligned: bool,
    /// For each width from 1 up, each integer's spelling.
    spellings: Vec<Vec<Spelling>>,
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
            let len = text.len();
            Spelling { bytes, len }
        };
        let widths = 1..=digits(SMALL as u64 - 1);
        let of_width = |width| (0..SMALL).map(|integer| spell(width, integer)).collect();
        entry.layout.is_none().then(|| Self {
            order,
            gap: gap.len(),
            is_aligned: format == Format::Text,
            spellings: widths.map(of_width).collect(),
        })
    }

    /// Writes an empty line and the square. Returns false, and writes nothing, if it is not small.
    #[inline]
    fn write(&self, grid: &[Value], text: &mut Vec<u8>) -> bool {
        let mut width = 1;
        if self.is_aligned {
            let largest = grid.iter().map(|value| value.numerator()).fold(0, i64::max);
            width = digits(largest as u64).min(self.spellings.len());
        }
        let spellings = &self.spellings[width - 1];
        let start = text.len();
        text.resize(start + 1 + grid.len() * SPELLING_BYTES, b'\n');
        let record = &mut text[start..];
        let mut len = 1;
        for row in grid.chunks_exact(self.order) {
            for value in row {
                let small = value.as_integer().and_then(|it| usize::try_from(it).ok());
                let Some(spelling) = small.and_then(|integer| spellings.get(integer)) else {
                    text.truncate(start);
                    return false;
                };
                record[len..len + SPELLING_BYTES].copy_from_slice(&spelling.bytes);
                len += spelling.len;
            }
            len = len - self.gap + 1;
            record[len - 1] = b'\n';
        }
        text.truncate(start + len);
        true
    }
}
