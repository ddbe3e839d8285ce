//! Says why rows make no square, and what they may have been meant as.

use std::collections::BTreeMap;

use super::cells::Row;
use super::error::Fault;
use super::limits::LONG_RUN_CELLS;
use crate::advice::{Remark, Setting};
use crate::input_format::InputFormat;
use crate::text::plural;

/// A row of four cells is nearly always part of a grid, so flat lists among rows start at order 3.
pub(super) const SMALLEST_FLAT_ORDER: usize = 3;

pub(super) fn root(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|root| root * root == count)
}

/// The commonest number of cells among the rows of the first grid, or 0 if there are no rows.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    // Two headings may come first.
    let Some(widest) = rows.iter().take(3).map(Row::width).max() else {
        return 0;
    };
    let mut times = BTreeMap::new();
    for row in rows.iter().take(widest + 1) {
        *times.entry(row.width()).or_insert(0) += 1;
    }
    let usual = times
        .keys()
        .max_by_key(|&&width| (times[&width], width == rows.len()));
    *usual.expect("there is a row")
}

/// Why the rows make no square.
pub(super) fn misshapen(rows: &[Row]) -> Fault {
    let width = usual_width(rows);
    let first_grid = &rows[..rows.len().min(width.max(2))];
    let is_cut_at_spaces = first_grid.iter().any(|row| row.spelling.loose_group);
    let aside = if is_cut_at_spaces {
        "; if spaces group thousands, leave them out"
    } else {
        ""
    };
    if let Some(row) = first_grid.iter().find(|row| row.width() != width) {
        let cause = format!(
            "this row has {}, but the grid is {width} wide{aside}",
            plural(row.width(), "cell")
        );
        return Fault::new(row.span.clone(), cause);
    }
    let height = rows.iter().take_while(|row| row.width() == width).count();
    // Only the front of a long run is at hand.
    let is_cut_short = height == rows.len() && height * width >= LONG_RUN_CELLS;
    let least = if is_cut_short { "at least " } else { "" };
    let size = format!(
        "{least}{} of {}",
        plural(height, "row"),
        plural(width, "cell")
    );
    let text = format!("the grid has {size}, which is not a square{aside}");
    let cause = if height > 1 && root(width).is_some_and(|order| order >= SMALLEST_FLAT_ORDER) {
        advise_flat(text)
    } else if root(width).is_none() && root(width * height).is_some() && height == rows.len() {
        Remark::from(text).advising(
            "if the cells are one list",
            Setting::InputFormat(InputFormat::Flat),
        )
    } else if height > width && height % width == 0 {
        (text + "; put an empty line between puzzles").into()
    } else {
        text.into()
    };
    Fault::new(
        rows[height.saturating_sub(1).min(width)].span.clone(),
        cause,
    )
}

pub(super) fn advise_flat(text: String) -> Remark {
    Remark::from(text).advising(
        "if each row is a whole puzzle",
        Setting::InputFormat(InputFormat::Flat),
    )
}
