//! One row of a grid as a line of text, in each format that is made of lines.
//!
//! A list prints millions of rows, nearly all of integers. So each function appends to a buffer
//! that is used again, and an integer goes into it without becoming a `String`.

use anstyle::{AnsiColor, Style};

use super::csv;
use super::frame::{Frame, Slot};
use super::tex;
use crate::number::NumberStyle;

const CLUE: Style = Style::new().bold();
const FILLED: Style = AnsiColor::Cyan.on_default();

pub(super) fn plain<'a>(line: &mut Vec<u8>, frame: &Frame, cells: impl Iterator<Item = Slot<'a>>) {
    let present = cells.filter(|cell| !matches!(cell, Slot::Absent));
    join(line, b" ", present, |line, cell| {
        push(line, cell, frame.style, |text| text);
    });
}

pub(super) fn csv<'a>(line: &mut Vec<u8>, frame: &Frame, cells: impl Iterator<Item = Slot<'a>>) {
    join(line, b",", cells, |line, cell| {
        if !matches!(cell, Slot::Absent) {
            push(line, cell, frame.style, |text| {
                // A spreadsheet takes a bare 3/8 for a date.
                let is_fraction = cell.value().is_some() && text.contains('/');
                csv::fields(&[&if is_fraction {
                    format!("={text}")
                } else {
                    text
                }])
            });
        }
    });
}

pub(super) fn latex<'a>(line: &mut Vec<u8>, frame: &Frame, cells: impl Iterator<Item = Slot<'a>>) {
    join(line, b" & ", cells, |line, cell| {
        if let Slot::Clue(_) = cell {
            line.extend_from_slice(br"\mathbf{");
            push(line, cell, frame.style, |_| tex::cell(cell, frame.style));
            line.push(b'}');
        } else {
            push(line, cell, frame.style, |_| tex::cell(cell, frame.style));
        }
    });
    line.extend_from_slice(br" \\");
    if frame.is_ruled {
        line.extend_from_slice(br" \hline");
    }
}

/// Each cell is set to the right of a column as wide as the widest.
pub(super) fn aligned<'a>(
    line: &mut Vec<u8>,
    frame: &Frame,
    cells: impl Iterator<Item = Slot<'a>>,
    colour: bool,
) {
    let gap: &[u8] = if frame.is_ruled { b"  " } else { b" " };
    join(line, gap, cells, |line, cell| {
        line.resize(
            line.len() + frame.width.saturating_sub(cell.width(frame.style)),
            b' ',
        );
        match cell {
            Slot::Clue(_) if colour => push_styled(line, &cell.text(frame.style), CLUE),
            Slot::Filled(_) if colour => push_styled(line, &cell.text(frame.style), FILLED),
            _ => push(line, cell, frame.style, |text| text),
        }
    });
    line.truncate(line.trim_ascii_end().len());
}

#[inline]
fn join<'a>(
    line: &mut Vec<u8>,
    separator: &[u8],
    cells: impl Iterator<Item = Slot<'a>>,
    push: impl Fn(&mut Vec<u8>, Slot),
) {
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            line.extend_from_slice(separator);
        }
        push(line, cell);
    }
}

/// An integer is the same in every format; `dress` adapts any other cell's text.
#[inline]
fn push(line: &mut Vec<u8>, cell: Slot, style: NumberStyle, dress: impl Fn(String) -> String) {
    match cell.integer() {
        Some(integer) => line.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes()),
        None => line.extend_from_slice(dress(cell.text(style)).as_bytes()),
    }
}

fn push_styled(line: &mut Vec<u8>, text: &str, style: Style) {
    line.extend_from_slice(format!("{style}{text}{style:#}").as_bytes());
}
