//! Says why rows make no square, and what they may have been meant as.

use std::collections::BTreeMap;

use super::{Table, root};
use crate::advice::{Remark, Setting};
use crate::input_format::InputFormat;
use crate::read::error::Fault;
use crate::read::limits::LONG_BLOCK_CELLS;
use crate::read::row::{Field, NARROWEST_GRID, Row};
use crate::shapes::Family;
use crate::text::plural;

/// The commonest number of cells in a row.
pub(in crate::read) fn usual_width(rows: &[Row]) -> usize {
    let mut times = BTreeMap::new();
    for row in rows {
        *times.entry(row.width()).or_insert(0) += 1;
    }
    let usual = times
        .keys()
        .max_by_key(|&&width| (times[&width], width == rows.len()));
    usual.copied().unwrap_or(0)
}

pub(in crate::read) fn why(table: &Table) -> Fault {
    let rows = &table.rows;
    let (height, width) = (rows.len(), usual_width(rows));
    let odd_row = rows.iter().position(|row| row.width() != width);
    let mut text = match odd_row {
        Some(row) => {
            let found = plural(rows[row].width(), "cell");
            format!("row {} has {found}, but the grid is {width} wide", row + 1)
        }
        None => {
            // Only the front of a long block is at hand.
            let least = if 2 * height * width >= LONG_BLOCK_CELLS && height > width {
                "at least "
            } else {
                ""
            };
            let (height, width) = (plural(height, "row"), plural(width, "cell"));
            format!("the grid has {least}{height} of {width}, which is not a square")
        }
    };
    if rows.iter().any(|row| row.spelling.loose_group) {
        text += "; if spaces group thousands, leave them out";
    }
    if odd_row.is_none() && height > width && height % width == 0 {
        text += "; put an empty line between puzzles";
    }
    // A spreadsheet saves no empty cells after its last row and column.
    if odd_row.is_none() && height > 1 && table.fields().any(Field::is_empty) {
        text += "; if a whole row or column at its edge is blank, type `?` in it";
    }
    let mut cause = Remark::from(text);
    let flat = Setting::InputFormat(InputFormat::Flat);
    if odd_row.is_none() && height > 1 && root(width).is_some_and(|order| order >= NARROWEST_GRID) {
        cause = cause.advising("if each row is a whole puzzle", flat);
    } else if odd_row.is_none() && root(width).is_none() && root(width * height).is_some() {
        cause = cause.advising("if the cells are one list", flat);
    } else if odd_row == Some(height - 1)
        && rows[height - 1].width() + 1 == width
        && height > NARROWEST_GRID
    {
        cause = cause.advising(
            "if the last row and the last column are totals",
            Setting::Totals,
        );
    }
    let widths: Vec<usize> = rows.iter().map(Row::width).collect();
    if let Some(family) = Family::fitting(&widths).filter(|_| height > 1) {
        cause = cause.advising(
            format!("if it is a {family}"),
            Setting::Shape(family.to_string()),
        );
    }
    table.fault(odd_row.unwrap_or((height - 1).min(width)), cause)
}
