//! Grids as pictures. Clues are bold on grey and filled cells are blue, so they differ in print
//! too. All lengths are in pixels.

use super::diagram::{Diagram, STAGGERED_PITCH, Stroke};
use super::frame::{Frame, Slot, digits};
use super::markup::{BLUE, FONT, escaped};
use crate::number::Stacked;

const SMALLEST_SIDE: usize = 48;
/// Room for the outer half of the frame's stroke.
const MARGIN: usize = 2;
const CHARACTER_WIDTH: usize = 10;
/// Between a cell's text and each of its sides.
const PADDING: usize = 4;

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

const STROKE: &str = r##"stroke="#000" stroke-width="1.5""##;
const FAINT_STROKE: &str = r##"stroke="#888" stroke-dasharray="5 4""##;

const BLACK: &str = "#000";
const WHITE: &str = "#fff";
const GREY: &str = "#e8e8e8";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Size {
    pub width: usize,
    pub height: usize,
}

fn side(frame: &Frame) -> usize {
    SMALLEST_SIDE.max(CHARACTER_WIDTH * frame.width + 2 * PADDING)
}

/// How far apart the columns are.
fn pitch(frame: &Frame) -> usize {
    if frame.staggered {
        (side(frame) as f64 * STAGGERED_PITCH) as usize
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
        if matches!(cell, Slot::Absent | Slot::Total(None)) {
            continue;
        }
        let tile = Tile {
            frame,
            cell,
            left: column * pitch(frame),
            top: row * side(frame),
            side: side(frame),
            is_round: frame.staggered,
        };
        markup += &tile.markup();
    }
    markup
}

/// A figure's size, and the markup of its lines and of the cells that lie on them.
pub(super) fn diagram<'a>(
    diagram: &Diagram,
    frame: &Frame,
    cell: impl Fn(usize) -> Slot<'a>,
) -> (Size, String) {
    let side = side(frame);
    let pixels = |length: f64| (length * side as f64).round() as usize;
    let mut markup = String::new();
    for Stroke { from, to, is_faint } in &diagram.strokes {
        let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(pixels);
        let style = if *is_faint { FAINT_STROKE } else { STROKE };
        markup += &format!("<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" {style}/>\n");
    }
    for (index, centre) in diagram.centres.iter().enumerate() {
        let tile = Tile {
            frame,
            cell: cell(index),
            left: pixels(centre.x - 0.5),
            top: pixels(centre.y - 0.5),
            side,
            is_round: diagram.is_round,
        };
        markup += &tile.markup();
    }
    let size = Size {
        width: pixels(diagram.width) + 2 * MARGIN,
        height: pixels(diagram.height) + 2 * MARGIN,
    };
    (size, markup)
}

/// A cell at its place in the picture.
struct Tile<'a> {
    frame: &'a Frame,
    cell: Slot<'a>,
    left: usize,
    top: usize,
    side: usize,
    is_round: bool,
}

impl Tile<'_> {
    fn markup(&self) -> String {
        match self.cell {
            Slot::Total(_) => self.content() + "\n",
            _ => format!("{}{}\n", self.outline(), self.content()),
        }
    }

    fn outline(&self) -> String {
        let Self {
            left, top, side, ..
        } = self;
        let rounding = if self.is_round { side / 2 } else { 0 };
        let ground = if self.cell.is_clue() { GREY } else { WHITE };
        format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{side}\" height=\"{side}\" \
             rx=\"{rounding}\" fill=\"{ground}\" stroke=\"{BLACK}\"/>"
        )
    }

    fn content(&self) -> String {
        if matches!(self.cell, Slot::Blank) {
            return String::new();
        }
        let style = self.frame.style;
        if let Some(stacked) = self.cell.value().and_then(|value| style.stacked(value)) {
            return self.fraction(&stacked);
        }
        let font = if self.frame.width <= MOST_LARGE_CHARACTERS {
            LARGE_FONT
        } else {
            SMALL_FONT
        };
        self.text(
            &self.cell.text(style),
            self.centre(),
            self.middle() + TEXT_DROP,
            font,
        )
    }

    fn fraction(&self, stacked: &Stacked) -> String {
        let whole_width = CHARACTER_WIDTH * stacked.whole.len();
        let length =
            CHARACTER_WIDTH * digits(stacked.numerator.max(stacked.denominator)) + 2 * BAR_OVERHANG;
        let start = self.centre() + whole_width / 2 - length / 2;
        let (centre, middle) = (start + length / 2, self.middle());
        let part =
            |number: u64, baseline| self.text(&number.to_string(), centre, baseline, FRACTION_FONT);

        let mut markup = String::new();
        if !stacked.whole.is_empty() {
            let centre = start - whole_width / 2 - BAR_OVERHANG;
            markup += &self.text(&stacked.whole, centre, middle + TEXT_DROP, SMALL_FONT);
        }
        markup += &part(stacked.numerator, middle - NUMERATOR_RISE);
        markup += &part(stacked.denominator, middle + DENOMINATOR_DROP);
        let ink = self.ink();
        markup + &format!("<path d=\"M{start} {middle}h{length}\" stroke=\"{ink}\"/>")
    }

    fn text(&self, text: &str, centre: usize, baseline: usize, font: usize) -> String {
        let weight = if self.cell.is_clue() {
            "bold"
        } else {
            "normal"
        };
        format!(
            "<text x=\"{centre}\" y=\"{baseline}\" font-size=\"{font}\" font-weight=\"{weight}\" \
             fill=\"{}\">{}</text>",
            self.ink(),
            escaped(&text.replace('-', "−"))
        )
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
