//! Takes off what tables and spreadsheets add round a grid: frames, headings and padding.

use super::cells::Row;
use super::misshapen::usual_width;
use super::page::NARROWEST_GRID;
use super::token::Cell;
use crate::advice::Remark;

/// The usual width of a page's rows is one of those of its first rows, past this many strays.
const MOST_STRAYS: usize = 4;

/// A change that may turn rows into squares.
pub(super) struct Repair {
    pub apply: fn(&mut Vec<Row>),
    /// What to tell the user if it does.
    pub note: &'static str,
    /// It makes sense for one grid only, and not for a part of a long batch.
    pub needs_whole_run: bool,
    /// It makes rows narrower.
    pub trims: bool,
}

/// When the rows make no square, these are tried in turn, each alone.
pub(super) const REPAIRS: [Repair; 4] = [
    Repair {
        apply: drop_heading,
        note: "the first row is read as a heading",
        needs_whole_run: true,
        trims: false,
    },
    Repair {
        apply: trim_padding,
        note: "empty rows or columns round the grid are left out",
        needs_whole_run: true,
        trims: true,
    },
    Repair {
        apply: drop_empty_rows,
        note: "empty rows are left out",
        needs_whole_run: false,
        trims: false,
    },
    Repair {
        apply: drop_empty_cells,
        note: "a run of separators is read as one",
        needs_whole_run: false,
        trims: true,
    },
];

/// In a page, this is tried after those.
pub(super) const PAGE_REPAIR: Repair = Repair {
    apply: drop_strays,
    note: "numbers above or below the grid are left out",
    needs_whole_run: true,
    trims: false,
};

/// If every row of a paragraph starts and ends with a bar, the bars are a frame.
pub(super) fn drop_frame(rows: &mut [Row]) {
    for paragraph in rows.chunk_by_mut(|_, next| !next.after_gap) {
        // The columns may be numbered above the frame.
        let is_numbered = matches!(&*paragraph, [top, next, ..]
            if !top.barred && top.width() + 2 == next.width() && counts_up(top.cells.iter()));
        let paragraph = &mut paragraph[usize::from(is_numbered)..];
        if !paragraph.iter().all(|row| row.barred) {
            continue;
        }
        for row in paragraph.iter_mut().filter(|row| row.width() > 2) {
            row.cells.pop();
            row.cells.remove(0);
        }
    }
}

/// `|___|___|___|` is the floor of a frame, or else a row of blanks. It is a floor if the other
/// rows make grids, or leave their blanks empty. Returns whether floors were dropped.
pub(super) fn drop_floors(
    rows: &mut Vec<Row>,
    text: &str,
    makes_grids: impl Fn(&[Row]) -> bool,
    notes: &mut Vec<Remark>,
) -> bool {
    let typed = |row: &Row| &text[row.span.clone()];
    let is_floor = |row: &Row| {
        row.barred
            && typed(row).contains('_')
            && typed(row).bytes().all(|byte| b"|_".contains(&byte))
    };
    if !rows.iter().any(is_floor) || rows.iter().all(is_floor) {
        return false;
    }
    let mut others = Vec::new();
    let mut after_gap = false;
    for row in rows.iter() {
        after_gap |= row.after_gap;
        if !is_floor(row) {
            others.push(Row {
                after_gap: std::mem::take(&mut after_gap),
                ..row.clone()
            });
        }
    }
    let underscores_are_blanks = others.iter().any(|row| typed(row).contains('_'));
    let blanks_are_empty =
        !underscores_are_blanks && others.iter().any(|row| row.cells.contains(&Cell::Empty));
    if blanks_are_empty || makes_grids(&others) {
        *rows = others;
        return true;
    }
    if !underscores_are_blanks {
        notes
            .push("a row of underscores is read as blanks, and not as the floor of a frame".into());
    }
    false
}

/// Drops a top row and a left column that only number the others. Returns whether it did.
pub(super) fn drop_indices(rows: &mut Vec<Row>) -> bool {
    let [top, body @ ..] = &rows[..] else {
        return false;
    };
    let order = body.len();
    let has_corner = top.width() > order && top.cells[0] == Cell::Empty;
    // A frame that starts after the index leaves an empty cell at the end.
    let is_row = |cells: &[Cell]| matches!(cells.get(order..), Some([] | [Cell::Empty]));
    let columns = &top.cells[usize::from(has_corner)..];
    let is_indexed = order >= NARROWEST_GRID
        && is_row(columns)
        && body.iter().all(|row| is_row(&row.cells[1..]))
        && counts_up(columns[..order].iter())
        && counts_up(body.iter().map(|row| &row.cells[0]))
        // With letters down the side of a full table, it could as well be a puzzle.
        && !(has_corner && body[0].cells[0].letter().is_some());
    if is_indexed {
        rows.remove(0);
        for row in rows {
            row.cells.remove(0);
            row.cells.truncate(order);
        }
    }
    is_indexed
}

/// A page may have an answer or a list of values above or below its grid, past an empty line.
fn drop_strays(rows: &mut Vec<Row>) {
    let widths = rows.iter().map(Row::width);
    let times = |width: &usize| rows.iter().filter(|row| row.width() == *width).count();
    let width = widths.take(MOST_STRAYS + 1).max_by_key(times).unwrap_or(0);
    let is_stray = |paragraph: &&[Row]| matches!(paragraph, [row] if row.width() != width);
    let paragraphs = rows.chunk_by(|_, next| !next.after_gap);
    let (above, below) = (
        paragraphs.clone().take_while(is_stray).count(),
        paragraphs.rev().take_while(is_stray).count(),
    );
    rows.truncate(rows.len() - below);
    rows.drain(..above.min(rows.len()));
}

/// 0, 1, 2, … or 1, 2, 3, … or A, B, C, … or x1, x2, x3, …
fn counts_up<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let code = |cell: &Cell| {
        cell.integer()
            .or_else(|| Some(i64::from(*cell.letter()?.as_bytes().last()?)))
    };
    let counts_from = |start: u8| {
        cells
            .clone()
            .zip(i64::from(start)..)
            .all(|(cell, label)| code(cell) == Some(label))
    };
    [0, 1, b'A', b'a', b'0', b'1'].into_iter().any(counts_from)
}

/// A table's heading, with its line of single dashes, or an order line that a spreadsheet padded.
fn drop_heading(rows: &mut Vec<Row>) {
    let width = usual_width(rows);
    if rows.len() <= width.max(1) {
        return;
    }
    let has_dashes = rows[1].barred && rows[1].cells.iter().all(|cell| *cell == Cell::Blank);
    if has_dashes {
        rows.remove(1);
    }
    if rows.len() != width + 1 {
        return;
    }
    let first = &rows[0].cells;
    let is_padded_order = first[0].integer() == Some(width as i64)
        && first[1..].iter().all(|cell| *cell == Cell::Empty);
    let is_ruled_off =
        (has_dashes || rows[1].after_frame) && first.iter().all(|cell| cell.integer().is_none());
    if is_ruled_off || is_padded_order || counts_up(first.iter()) {
        rows.remove(0);
    }
}

/// Cuts empty edges down to a square, if there is only one way to.
fn trim_padding(rows: &mut Vec<Row>) {
    let filled = |cell: &Cell| *cell != Cell::Empty;
    let left = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(filled))
        .min();
    let right = rows
        .iter()
        .filter_map(|row| row.cells.iter().rposition(filled))
        .max();
    let top = rows.iter().position(|row| !row.is_empty());
    let bottom = rows.iter().rposition(|row| !row.is_empty());
    let (Some(left), Some(right), Some(top), Some(bottom)) = (left, right, top, bottom) else {
        return;
    };
    let width = rows[top..=bottom]
        .iter()
        .map(Row::width)
        .min()
        .expect("there is a row with a cell");
    let (filled_width, filled_height) = (right + 1 - left, bottom + 1 - top);
    let is_padded_both_ways =
        filled_width == filled_height && filled_width < width && filled_height < rows.len();
    let order = if is_padded_both_ways {
        filled_width
    } else {
        width.min(rows.len())
    };
    // Where a side of the square starts, if the filled cells leave it only one place.
    let only_start = |first: usize, last: usize, length: usize| {
        let (earliest, latest) = ((last + 1).saturating_sub(order), first.min(length - order));
        (earliest == latest).then_some(earliest)
    };
    if let (Some(left), Some(top)) = (
        only_start(left, right, width),
        only_start(top, bottom, rows.len()),
    ) {
        rows.truncate(top + order);
        rows.drain(..top);
        for row in rows {
            row.cells.truncate(left + order);
            row.cells.drain(..left.min(row.width()));
        }
    }
}

/// A spreadsheet writes an empty line as a row of empty cells.
fn drop_empty_rows(rows: &mut Vec<Row>) {
    let mut after_empty = false;
    rows.retain_mut(|row| {
        row.after_gap |= after_empty;
        after_empty = row.is_empty();
        !after_empty
    });
}

/// For grids that are aligned with several tabs, or framed with double bars.
fn drop_empty_cells(rows: &mut Vec<Row>) {
    drop_empty_rows(rows);
    for row in rows {
        row.cells.retain(|cell| *cell != Cell::Empty);
    }
}
