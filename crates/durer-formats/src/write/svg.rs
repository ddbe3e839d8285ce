//! Grids as pictures. Clues are bold on grey and filled cells are blue, so they differ in print
//! too. All lengths are in pixels.

use super::frame::{Frame, Slot};
use super::markup::{BLUE, FONT, escaped};
use crate::number::NumberStyle;

const SMALLEST_SIDE: usize = 48;
/// Room for the outer half of the frame's stroke.
const MARGIN: usize = 2;
const CHARACTER_WIDTH: usize = 10;
/// Between a cell's text and each of its sides.
const PADDING: usize = 4;
/// Staggered columns overlap: they are this many eighths of a side apart.
const STAGGERED_PITCH_EIGHTHS: usize = 5;

/// A grid whose cells have up to this many characters gets the large font.
const MOST_LARGE_CHARACTERS: usize = 2;
const LARGE_FONT: usize = 21;
const SMALL_FONT: usize = 17;
const FRACTION_FONT: usize = 16;
/// The baselines, from the middle of the cell.
const TEXT_DROP: usize = 7;
const NUMERATOR_RISE: usize = 4;
const DENOMINATOR_DROP: usize = 16;
/// How far a fraction's bar reaches past its digits.
const BAR_OVERHANG: usize = 2;

const BLACK: &str = "#000";
const WHITE: &str = "#fff";
const GREY: &str = "#e8e8e8";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Size {
    pub width: usize,
    pub height: usize,
}

/// The characters that a cell takes. A fraction is stacked, so it is as wide as its longer part.
pub(super) fn width(cell: Slot, style: NumberStyle) -> usize {
    match stacked(cell, &cell.text(style)) {
        Some([numerator, denominator]) => numerator.len().max(denominator.len()),
        None => cell.width(style),
    }
}

/// The two parts of a cell's text, if it is a fraction. A formula stays on one line.
fn stacked<'a>(cell: Slot, text: &'a str) -> Option<[&'a str; 2]> {
    cell.value()?;
    text.split_once('/').map(Into::into)
}

fn side(frame: &Frame) -> usize {
    SMALLEST_SIDE.max(CHARACTER_WIDTH * frame.width + 2 * PADDING)
}

/// How far apart the columns are.
fn pitch(frame: &Frame) -> usize {
    if frame.staggered {
        side(frame) * STAGGERED_PITCH_EIGHTHS / 8
    } else {
        side(frame)
    }
}

pub(super) fn size(frame: &Frame) -> Size {
    Size {
        width: frame.columns.saturating_sub(1) * pitch(frame) + side(frame) + 2 * MARGIN,
        height: frame.rows * side(frame) + 2 * MARGIN,
    }
}

/// Opens a grid that starts this far from the top.
pub(super) fn open_group(top: usize) -> String {
    let top = top + MARGIN;
    format!("<g transform=\"translate({MARGIN} {top})\" {FONT} text-anchor=\"middle\">\n")
}

/// One line of markup for each cell.
pub(super) fn row<'a>(frame: &Frame, row: usize, cells: impl Iterator<Item = Slot<'a>>) -> String {
    let mut markup = String::new();
    for (column, cell) in cells.enumerate() {
        if matches!(cell, Slot::Absent) {
            continue;
        }
        let tile = Tile {
            frame,
            cell,
            left: column * pitch(frame),
            top: row * side(frame),
            side: side(frame),
        };
        markup += &tile.outline();
        markup += &tile.content();
        markup.push('\n');
    }
    markup
}

/// A cell at its place in the picture.
struct Tile<'a> {
    frame: &'a Frame,
    cell: Slot<'a>,
    left: usize,
    top: usize,
    side: usize,
}

impl Tile<'_> {
    /// A square, or in a staggered figure a circle.
    fn outline(&self) -> String {
        let Self {
            left, top, side, ..
        } = self;
        let rounding = if self.frame.staggered { side / 2 } else { 0 };
        let ground = if self.is_clue() { GREY } else { WHITE };
        format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{side}\" height=\"{side}\" \
             rx=\"{rounding}\" fill=\"{ground}\" stroke=\"{BLACK}\"/>"
        )
    }

    fn content(&self) -> String {
        if matches!(self.cell, Slot::Blank) {
            return String::new();
        }
        let text = self.cell.text(self.frame.style);
        if let Some([numerator, denominator]) = stacked(self.cell, &text) {
            return self.fraction(numerator, denominator);
        }
        let font = if self.frame.width <= MOST_LARGE_CHARACTERS {
            LARGE_FONT
        } else {
            SMALL_FONT
        };
        self.text(&text, self.middle() + TEXT_DROP, font)
    }

    fn fraction(&self, numerator: &str, denominator: &str) -> String {
        let middle = self.middle();
        let above = self.text(numerator, middle - NUMERATOR_RISE, FRACTION_FONT);
        let below = self.text(denominator, middle + DENOMINATOR_DROP, FRACTION_FONT);
        let length = CHARACTER_WIDTH * numerator.len().max(denominator.len()) + 2 * BAR_OVERHANG;
        let start = self.centre().saturating_sub(length / 2);
        let ink = self.ink();
        format!("{above}{below}<path d=\"M{start} {middle}h{length}\" stroke=\"{ink}\"/>")
    }

    fn text(&self, text: &str, baseline: usize, font: usize) -> String {
        let weight = if self.is_clue() { "bold" } else { "normal" };
        format!(
            "<text x=\"{}\" y=\"{baseline}\" font-size=\"{font}\" font-weight=\"{weight}\" \
             fill=\"{}\">{}</text>",
            self.centre(),
            self.ink(),
            escaped(&text.replace('-', "−"))
        )
    }

    fn is_clue(&self) -> bool {
        matches!(self.cell, Slot::Clue(_))
    }

    fn ink(&self) -> &'static str {
        match self.cell {
            Slot::Filled(_) => BLUE,
            _ => BLACK,
        }
    }

    fn centre(&self) -> usize {
        self.left + self.side / 2
    }

    fn middle(&self) -> usize {
        self.top + self.side / 2
    }
}
