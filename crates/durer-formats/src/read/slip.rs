//! Tells a title from a row with a slip in it, such as a word or `#N/A` in one cell.
//!
//! Both are lines that are no rows. If a slip were taken for a title, the rows that are left might
//! make a smaller grid, and the verdict would be for another puzzle. So a line is an error wherever
//! it could be part of a grid: by itself, by the rows beside it, or by the table that it stands in.

use super::cells::{Prose, Tally};
use super::error::Fault;
use super::page::{NARROWEST_GRID, Page, Rank};

/// No title has this many numbers, and also more than so many for each word.
const FEWEST_CELLS_OF_A_LIST: usize = 8;
const MOST_CELLS_PER_WORD: usize = 3;
/// Beside a whole grid, a title may have this many more numbers than words.
const MOST_SPARE_NUMBERS: usize = 2;

/// How the rows beside a line were read.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// Their usual number of cells, inside any frame.
    pub width: usize,
    /// Their usual number of cells as they were typed.
    pub typed_width: usize,
    /// The number of them that have several cells.
    pub height: usize,
    /// They are said to be a figure's.
    pub is_figure: bool,
    /// They are several rows, and make grids.
    pub whole: bool,
    /// They are flat lists, so one more would be just another puzzle.
    pub flat: bool,
    /// They make a grid only once cells are cut off.
    pub trimmed: bool,
}

impl Neighbours {
    /// Whether they are numbers of a page that were never meant as a grid. Any others that make no
    /// puzzle are a near miss.
    pub(super) fn are_stray(self, page: Page, make_puzzles: bool) -> bool {
        if self.is_figure {
            return false;
        }
        if make_puzzles {
            return !self.whole && self.width < NARROWEST_GRID.pow(2);
        }
        let is_block = self.height > 1 && self.width >= NARROWEST_GRID;
        // A program has other tables too.
        !is_block || page.has_code && self.height.abs_diff(self.width) > 1
    }
}

/// Whether the line can be nothing but a row. In a page it could be much else.
pub(super) fn is_plainly_row(line: &str, prose: &Prose, page: Option<Page>) -> bool {
    let is_label = line.trim_end().ends_with([')', ':']);
    let is_wordless = !line.contains(char::is_alphabetic) && !is_label;
    match page {
        Some(page) => is_list(prose) && page.least_rank == Rank::List,
        None => is_list(prose) || is_wordless,
    }
}

fn is_list(prose: &Prose) -> bool {
    let Tally { cells, words } = prose.tokens;
    cells >= FEWEST_CELLS_OF_A_LIST && cells > MOST_CELLS_PER_WORD * words
}

/// Words beside a whole grid are a title. Beside a grid that lacks a row, they were that row.
pub(super) fn belongs_with(prose: &Prose, rows: Neighbours) -> bool {
    let Tally { cells, words } = prose.tokens;
    let as_many_tokens = cells + words == rows.width;
    let as_many_fields = prose.width == rows.typed_width && could_be_row(prose);
    let has_number = prose.fields.cells > 0;
    if !rows.whole {
        return as_many_tokens
            || cells > words
            || as_many_fields && (has_number || prose.width < NARROWEST_GRID);
    }
    // A figure with one row less may be a whole figure too.
    let spare_numbers = if rows.is_figure {
        0
    } else {
        MOST_SPARE_NUMBERS
    };
    let is_mostly_numbers = as_many_tokens && cells > words + spare_numbers;
    let is_row_of_table = !prose.by_spaces && prose.width >= NARROWEST_GRID && could_be_row(prose);
    is_mostly_numbers
        || rows.flat && is_list(prose)
        || has_number && (rows.flat && as_many_fields || rows.trimmed && is_row_of_table)
}

/// A heading has a word in most of its fields.
pub(super) fn could_be_row(prose: &Prose) -> bool {
    2 * prose.fields.words <= prose.width
}

/// Consecutive lines with one number of fields. If they are as many as their fields, they are a
/// square, and a line of prose among them is one of its rows.
#[derive(Default)]
pub(super) struct Table {
    width: usize,
    height: usize,
    has_rows: bool,
    /// Some line does not end with a bar, so there is no frame whose outsides count as fields.
    unframed: bool,
    /// The rows follow a line such as `n k`, so they are triples.
    has_heading: bool,
    slip: Option<Fault>,
}

impl Table {
    pub(super) fn add_row(&mut self, line: &str, width: usize) -> Result<(), Fault> {
        self.add(line, width)?;
        self.has_rows = true;
        Ok(())
    }

    pub(super) fn add_prose(&mut self, line: &str, prose: &Prose) -> Result<(), Fault> {
        // Of several lines of prose above the rows, only the last is next to them.
        if !self.has_rows || !could_be_row(prose) {
            self.end()?;
        }
        if could_be_row(prose) {
            self.add(line, prose.width)?;
            self.slip.get_or_insert_with(|| prose.fault.clone());
        }
        Ok(())
    }

    fn add(&mut self, line: &str, width: usize) -> Result<(), Fault> {
        if width != self.width {
            let has_heading = self.has_rows && self.width == 2;
            self.end()?;
            *self = Self {
                width,
                has_heading,
                ..Self::default()
            };
        }
        self.height += 1;
        self.unframed |= !line.trim_end().ends_with('|');
        Ok(())
    }

    pub(super) fn end(&mut self) -> Result<(), Fault> {
        let table = std::mem::take(self);
        let is_square =
            table.height == table.width || !table.unframed && table.height + 2 == table.width;
        match table.slip {
            Some(mut fault)
                if is_square
                    && table.has_rows
                    && !table.has_heading
                    && table.width >= NARROWEST_GRID =>
            {
                fault.cause.text += " (if the line is a title, start it with `title:`)";
                Err(fault)
            }
            _ => Ok(()),
        }
    }
}
