//! Gathers rows into blocks: the rows that must be looked at together to find their puzzles.
//!
//! A block ends where its grid is complete and something sets the next row apart. A batch with
//! nothing between its puzzles may have millions of rows, so the front of a long block is cut off.

use durer_core::NamedShape;

use super::error::Fault;
use super::figure::Figure;
use super::limits::{LONG_BLOCK_CELLS, MOST_HELD_CELLS, TOO_MANY_HELD_CELLS};
use super::page;
use super::readings::root;
use super::row::{Field, NARROWEST_GRID, Row};
use crate::shapes::Family;

#[derive(Default)]
pub(super) struct Block {
    pub rows: Vec<Row>,
    cells: usize,
    /// The size of the last rows that are alike, from the first of them that is not empty.
    width: usize,
    height: usize,
    /// The empty rows at its end.
    padding: usize,
    /// Two of its rows stand right under each other.
    has_paragraph: bool,
}

impl Block {
    pub(super) fn push(&mut self, row: Row, text: &str) -> Result<(), Fault> {
        if self.cells > MOST_HELD_CELLS {
            return Err(Fault::new(row.span, TOO_MANY_HELD_CELLS));
        }
        self.padding = if row.is_empty() { self.padding + 1 } else { 0 };
        // A spreadsheet may pad its rows with any number of empty ones.
        if self.padding > row.width() + 1 {
            return Ok(());
        }
        if let Some(last) = self.rows.last() {
            self.has_paragraph |= !row.after_gap;
            if !last.is_like(&row, text) {
                (self.width, self.height) = (0, 0);
            }
        }
        self.width = self.width.max(row.inner_width(text));
        let may_be_title = self.rows.is_empty() && row.has_word();
        let starts_grid = !may_be_title && row.fields.iter().any(Field::is_filled);
        self.height += usize::from(self.height > 0 || starts_grid);
        self.cells += row.width();
        self.rows.push(row);
        Ok(())
    }

    /// Whether it has one cell to a line.
    pub(super) fn is_column(&self) -> bool {
        self.rows.first().is_some_and(|row| row.width() == 1)
    }

    /// Whether the row is no part of this block.
    pub(super) fn ends_before(&self, row: &Row, figure: Option<&Figure>, text: &str) -> bool {
        let Some(last) = self.rows.last() else {
            return false;
        };
        if let Some(figure) = figure {
            return !self.awaits_more(figure)
                && (row.after_gap || matches!(figure, Figure::Known { .. }));
        }
        if self.is_column() {
            return row.width() > 1;
        }
        let is_alike = last.is_like(row, text);
        let is_order_line = row.integers::<1>().is_some() || row.integers::<2>().is_some();
        let lacks_triples = self.lacks_triples();
        let is_full = lacks_triples.map_or(self.height >= self.width, |lacks| !lacks);
        let may_be_lists = root(self.width).is_some_and(|order| order >= NARROWEST_GRID);
        if row.after_gap {
            // Empty lines may stand between the rows of one grid, or between flat lists.
            let goes_on = is_alike && (!is_full || may_be_lists && !self.has_paragraph);
            return !goes_on && (lacks_triples != Some(true) || is_order_line);
        }
        // Margins make a grid wider than it is high.
        let may_be_full = is_full || self.height >= NARROWEST_GRID && lacks_triples.is_none();
        let is_announcement = is_order_line && !is_alike && (may_be_full || may_be_lists);
        let is_next_exercise = row.has_label && !last.has_label && is_alike && may_be_full;
        let may_be_title = row.starts_with_word() && !row.has_blank_mark();
        let is_next_title = may_be_title && (!is_alike || is_full && !may_be_lists);
        let was_text = last.has_word() || page::lists_values(last, "");
        let is_under_text = self.height <= 1 && was_text && !is_alike;
        // A spreadsheet writes an empty line as a row of empty cells.
        let is_after_padding = last.is_empty() && !row.is_empty() && self.height > self.width;
        is_announcement || is_next_exercise || is_next_title || is_under_text || is_after_padding
    }

    /// `None` unless it starts as triples do.
    fn lacks_triples(&self) -> Option<bool> {
        let [_, count] = self.rows[0].integers()?;
        let is_triple = self
            .rows
            .get(1)
            .is_none_or(|row| row.width() == NARROWEST_GRID);
        (is_triple && self.rows.len() > 1).then_some(self.rows.len() as i64 <= count)
    }

    /// Empty lines end a figure, unless they stand between all its rows or between a cube's layers.
    pub(super) fn awaits_more(&self, figure: &Figure) -> bool {
        match figure {
            Figure::Known { shape, .. } => self.cells < shape.cells(),
            Figure::OfFamily(Family::Cube) => {
                self.cells
                    < self
                        .rows
                        .first()
                        .map_or(0, |row| row.width().saturating_pow(3))
            }
            Figure::OfFamily(_) => !self.has_paragraph,
        }
    }

    /// Whether it is some layers of a cube, which may each have a title.
    pub(super) fn awaits_layer(&self, figure: &Figure) -> bool {
        let is_cube = match figure {
            Figure::Known { shape, .. } => matches!(shape.name(), Some(NamedShape::Cube { .. })),
            Figure::OfFamily(family) => *family == Family::Cube,
        };
        let is_between = self
            .rows
            .first()
            .is_some_and(|row| self.rows.len().is_multiple_of(row.width()));
        is_cube && is_between && self.awaits_more(figure)
    }

    /// The first rows of a long batch. Enough stay behind to be read in the same way.
    pub(super) fn take_front(&mut self) -> Option<Vec<Row>> {
        let width = self.rows.last()?.width();
        let grids = (self.rows.len() / width)
            .checked_sub(2)
            .filter(|&grids| grids > 1)?;
        if self.cells < LONG_BLOCK_CELLS || self.rows[0].width() < NARROWEST_GRID {
            return None;
        }
        let rest = self.rows.split_off(grids * width);
        self.cells = rest.iter().map(Row::width).sum();
        Some(std::mem::replace(&mut self.rows, rest))
    }
}

/// Rows that make no puzzle together may have been joined wrongly: at an empty line or a title,
/// with enough rows for a grid on each side.
pub(super) fn halves(rows: &[Row]) -> Option<[Vec<Row>; 2]> {
    let starts_anew = |row: &Row| row.after_gap || row.starts_with_word();
    let (first, rest) = rows.split_at(rows.iter().skip(1).position(starts_anew)? + 1);
    (first.len().min(rest.len()) >= NARROWEST_GRID).then(|| [first.to_vec(), rest.to_vec()])
}
