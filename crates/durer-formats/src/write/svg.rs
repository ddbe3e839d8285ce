//! Grids as pictures. Clues are bold on grey, and filled cells are blue, so they differ in print too.

use std::fmt::Write;

use super::grid::{Cell, Frame};

const HEIGHT: usize = 48;
const MARGIN: usize = 2;
pub(super) const FONT: &str = "font-family=\"Helvetica, Arial, sans-serif\"";

/// Text for XML and HTML. Characters that XML forbids are replaced.
pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(character),
        }
    }
    safe
}

/// How far apart the columns are. A figure whose cells are staggered overlaps them.
fn pitch(frame: &Frame) -> (usize, usize) {
    let side = HEIGHT.max(10 * frame.width + 8);
    (side, if frame.staggered { side * 5 / 8 } else { side })
}

/// The picture's width and height.
pub(super) fn size(frame: &Frame) -> (usize, usize) {
    let (side, pitch) = pitch(frame);
    (
        frame.columns.saturating_sub(1) * pitch + side + 2 * MARGIN,
        frame.rows * side + 2 * MARGIN,
    )
}

pub(super) fn open_group(top: usize) -> String {
    format!(
        "<g transform=\"translate({MARGIN} {})\" {FONT} text-anchor=\"middle\">\n",
        top + MARGIN
    )
}

pub(super) fn row<'a>(frame: &Frame, row: usize, cells: impl Iterator<Item = Cell<'a>>) -> String {
    let (mut drawn, (side, pitch)) = (String::new(), pitch(frame));
    for (column, cell) in cells
        .enumerate()
        .filter(|(_, cell)| !matches!(cell, Cell::Absent))
    {
        let (left, top) = (column * pitch, row * side);
        let (centre, middle) = (left + side / 2, top + side / 2);
        let (ground, ink, weight) = match cell {
            Cell::Clue(_) => ("#e8e8e8", "#000", "bold"),
            Cell::Filled(_) => ("#fff", "#1450b4", "normal"),
            _ => ("#fff", "#000", "normal"),
        };
        let rounding = if frame.staggered { side / 2 } else { 0 };
        let _ = write!(
            drawn,
            "<rect x=\"{left}\" y=\"{top}\" width=\"{side}\" height=\"{side}\" rx=\"{rounding}\" fill=\"{ground}\" stroke=\"#000\"/>"
        );
        let mut put = |text: &str, baseline: usize, size: usize| {
            let text = escaped(&text.replace('-', "−"));
            let _ = write!(
                drawn,
                "<text x=\"{centre}\" y=\"{baseline}\" font-size=\"{size}\" font-weight=\"{weight}\" fill=\"{ink}\">{text}</text>"
            );
        };
        let text = cell.text(frame.style);
        match text.split_once('/').filter(|_| cell.value().is_some()) {
            Some((top, bottom)) => {
                put(top, middle - 4, 16);
                put(bottom, middle + 16, 16);
                let reach = 5 * top.len().max(bottom.len()) + 2;
                let _ = write!(
                    drawn,
                    "<path d=\"M{} {middle}h{}\" stroke=\"{ink}\"/>",
                    centre.saturating_sub(reach),
                    2 * reach
                );
            }
            None if text == "?" => {}
            None => put(&text, middle + 7, if frame.width > 2 { 17 } else { 21 }),
        }
        drawn.push('\n');
    }
    drawn
}
