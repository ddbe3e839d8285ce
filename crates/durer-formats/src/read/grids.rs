//! Finds the puzzles in rows: grids, flat lists, order lines, triples, and the cells of a figure.

use durer_core::{Limit, NamedShape};

use super::cells::Row;
use super::error::Fault;
use super::figure::Figure;
use super::forms::{Form, FoundGrid, after_heading, cells, figure_cells, square, triples};
use super::limits::{MOST_ROW_CELLS, WIDEST_GRID};
use super::misshapen::{SMALLEST_FLAT_ORDER, misshapen, root};
use super::options::ReadOptions;
use super::token::Cell;
use crate::input_format::InputFormat;
use crate::shapes::Family;

/// A count and an order may each stand alone on a line. One more lone cell starts a column.
const LONE_CELLS_OF_A_COLUMN: usize = 3;
/// The width of `row column value`.
const TRIPLE: usize = 3;

/// Headings, and the rows after a grid that show where it ends.
const SPARE_ROWS: usize = 8;

/// Finds one grid after another, from the start of a run on.
#[derive(Clone)]
pub(super) struct GridFinder<'a> {
    options: &'a ReadOptions,
    figure: Option<Figure>,
    at_start: bool,
    /// The length of the last puzzle, if it was a flat list.
    flat_length: Option<usize>,
}

impl<'a> GridFinder<'a> {
    pub(super) fn new(options: &'a ReadOptions, figure: Option<Figure>) -> Self {
        Self {
            options,
            figure: options.figure.clone().or(figure),
            at_start: true,
            flat_length: None,
        }
    }

    pub(super) fn expects_squares(&self) -> bool {
        self.figure.is_none()
    }

    /// Whether these rows are some layers of a cube, and it has more.
    pub(super) fn awaits_layer(&self, rows: &[Row]) -> bool {
        let is_cube = match &self.figure {
            Some(Figure::Known { shape, .. }) => {
                matches!(shape.name(), Some(NamedShape::Cube { .. }))
            }
            other => matches!(other, Some(Figure::OfFamily(Family::Cube))),
        };
        let side = rows.first().map_or(0, Row::width);
        is_cube && rows.len().is_multiple_of(side) && !rows.len().is_multiple_of(side * side)
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.at_start
    }

    /// The grids that the rows make. If `more_follows`, it stops where it would need to see more.
    pub(super) fn find(
        &mut self,
        mut rows: &[Row],
        more_follows: bool,
    ) -> Result<Vec<FoundGrid>, Fault> {
        let mut grids = Vec::new();
        while !rows.is_empty() && (!more_follows || self.can_decide(rows)) {
            let grid = match &self.figure {
                Some(figure) => figure_cells(rows, figure)?,
                None => self.next_square(rows)?,
            };
            self.at_start = false;
            self.flat_length = (grid.rows == 1).then(|| rows[0].width());
            rows = &rows[grid.rows..];
            grids.push(grid);
        }
        Ok(grids)
    }

    /// Whether there are so many rows that later ones cannot change the first grid.
    pub(super) fn can_decide(&self, rows: &[Row]) -> bool {
        if self.figure.is_some() {
            return rows.len() > Limit::Shape.most() as usize;
        }
        let headings = rows
            .iter()
            .take(LONE_CELLS_OF_A_COLUMN)
            .take_while(|row| row.width() == 1)
            .count();
        let Some(row) = rows.get(headings) else {
            return false;
        };
        let announced = |row: &Row| {
            row.cells
                .last()
                .and_then(Cell::integer)
                .map_or(0, |count| count.max(0) as usize)
        };
        let needed = match row.width() {
            // One cell to a line: all the run may be one list.
            _ if headings == LONE_CELLS_OF_A_COLUMN && self.at_start => MOST_ROW_CELLS,
            _ if headings == LONE_CELLS_OF_A_COLUMN => announced(&rows[0]).min(WIDEST_GRID).pow(2),
            2 if headings == 0 && rows.get(1).is_some_and(|next| next.width() == TRIPLE) => {
                announced(row)
            }
            width if self.options.format == InputFormat::Flat && root(width).is_none() => {
                MOST_ROW_CELLS / width
            }
            width if width > WIDEST_GRID => return rows.len() > headings + 1,
            // Empty rows may lie between those of a grid.
            width => 2 * width,
        };
        rows.len() > needed.saturating_add(SPARE_ROWS)
    }

    fn next_square(&self, rows: &[Row]) -> Result<FoundGrid, Fault> {
        let format = self.options.format;
        let first = &rows[0];
        let pair = if let [one, other] = &first.cells[..] {
            one.integer().zip(other.integer())
        } else {
            None
        };
        if format == InputFormat::Triples {
            let cause = "triples start with a line `n k`: the order and their number";
            let (order, count) = pair.ok_or_else(|| Fault::new(first.span.clone(), cause))?;
            return triples(rows, order, count);
        }
        if let Some(order) = first.lone_integer()
            && rows.len() == 1
            && self.at_start
            && !self.options.full
        {
            return Ok(FoundGrid {
                shape: square(first, order)?,
                form: Form::Triples,
                rows: 1,
            });
        }
        if self.may_be_flat()
            && self.at_start
            && let Some(order) = root(rows.len())
            && rows.iter().all(|row| row.width() == 1)
        {
            return cells(rows, order, rows.len());
        }
        if let Some(order) = first.lone_integer()
            && rows.len() > 1
        {
            return after_heading(rows, order);
        }
        if let Some((order, second)) = pair
            && let Some(reading) = self.after_pair(rows, order, second)
        {
            return reading;
        }
        if format == InputFormat::Flat {
            self.stated_flat(rows)
        } else {
            self.grid_or_list(rows)
        }
    }

    fn may_be_flat(&self) -> bool {
        matches!(self.options.format, InputFormat::Auto | InputFormat::Flat)
    }

    /// Two numbers may be `n k` before triples, or the size of a grid. `None` if they are neither.
    fn after_pair(
        &self,
        rows: &[Row],
        order: i64,
        second: i64,
    ) -> Option<Result<FoundGrid, Fault>> {
        let next_width = rows.get(1).map(Row::width);
        let triples_may_follow = next_width == Some(TRIPLE) || next_width.is_none() && second == 0;
        if self.options.format == InputFormat::Auto && triples_may_follow {
            let reading = triples(rows, order, second);
            // `3 3` may be the size of the three rows under it.
            let is_size_of_rows =
                (order, second) == (3, 3) && (self.options.full || reading.is_err());
            // `8 1` over two rows of three has lost a cell, unless it announces two triples.
            let is_short_row = reading.is_err() && rows.len() == 3 && second != 2;
            if !is_size_of_rows && !is_short_row {
                return Some(reading);
            }
        }
        let is_size_line = order == second && order > 2 && next_width == Some(order as usize);
        (is_size_line && rows.len() > order as usize).then(|| after_heading(rows, order))
    }

    /// The user says that the cells are lists: each row is one, or else all the rows are.
    fn stated_flat(&self, rows: &[Row]) -> Result<FoundGrid, Fault> {
        let width = rows[0].width();
        let is_repeated = rows.get(1).is_none_or(|next| next.width() == width);
        if let Some(order) = root(width)
            && (is_repeated || !self.at_start)
        {
            return cells(rows, order, 1);
        }
        let total = rows.iter().map(Row::width).sum();
        let cause = format!("the list has {total} cells, which is not a square number");
        cells(
            rows,
            root(total).ok_or_else(|| Fault::new(rows[0].span.clone(), cause))?,
            rows.len(),
        )
    }

    /// A row of n² cells could be a flat puzzle, or one row of a larger grid.
    fn grid_or_list(&self, rows: &[Row]) -> Result<FoundGrid, Fault> {
        let width = rows[0].width();
        let alike = &rows[..rows
            .iter()
            .take(width + 1)
            .take_while(|row| row.width() == width)
            .count()];
        let ends_after_grid = rows
            .get(width)
            .is_none_or(|next| next.after_gap || next.width() <= 2 && width > 2);
        let is_grid = alike.len() >= width && ends_after_grid && (width > 1 || self.at_start);
        let is_alone = self.at_start && rows.len() == 1;
        let order = match root(width) {
            Some(order) if self.may_be_flat() && is_alone => return cells(rows, order, 1),
            Some(order) if self.may_be_flat() && order >= SMALLEST_FLAT_ORDER => order,
            _ if is_grid => return cells(rows, width, width),
            _ => return Err(misshapen(rows)),
        };
        let has_inner_gap = alike.iter().take(width).skip(1).any(|row| row.after_gap);
        let stands_apart = is_grid && rows[0].after_gap && !has_inner_gap;
        if self.flat_length == Some(width) && !stands_apart {
            return cells(rows, order, 1);
        }
        // A flat puzzle's clues go up to n², and a grid's to n⁴.
        let is_small = |row: &Row| {
            row.cells
                .iter()
                .all(|cell| cell.integer().is_none_or(|clue| clue <= width as i64))
        };
        let are_small = alike.iter().all(is_small);
        let goes_on_alike = has_inner_gap && alike.len() > width;
        if is_grid && !(are_small && goes_on_alike) {
            let has_clue = |row: &Row| {
                row.cells
                    .iter()
                    .any(|cell| cell.integer().is_some_and(|clue| clue != 0))
            };
            let is_doubtful = goes_on_alike || are_small && alike.iter().all(has_clue);
            let form = if is_doubtful {
                Form::CellsOrFlatLists
            } else {
                Form::Cells
            };
            return Ok(FoundGrid {
                form,
                ..cells(rows, width, width)?
            });
        }
        let is_one_row_short = alike.len() + 1 == width;
        if are_small && !is_one_row_short {
            cells(rows, order, 1)
        } else {
            Err(misshapen(rows))
        }
    }
}
