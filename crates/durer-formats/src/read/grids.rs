//! Finds the puzzles in rows: grids, flat lists, order lines, triples, and the cells of a figure.

use std::collections::{BTreeMap, HashMap};

use durer_core::Shape;

use super::cells::Row;
use super::draft::Draft;
use super::error::Fault;
use super::figure::Figure;
use super::limits::{MOST_ROW_CELLS, WIDEST_GRID};
use super::options::ReadOptions;
use super::token::Cell;
use crate::advice::{Remark, Setting};
use crate::entry::Layout;
use crate::input_format::InputFormat;
use crate::text::{cell_name, plural};

/// A row of four cells is nearly always part of a grid, so flat lists among rows start at order 3.
const SMALLEST_FLAT_ORDER: usize = 3;
/// Headings, and the rows after a grid that show where it ends.
const SPARE_ROWS: usize = 8;

/// How some rows make one puzzle.
pub(super) struct FoundGrid {
    shape: Shape,
    form: Form,
    /// The number of rows that it takes, with any heading.
    pub rows: usize,
}

enum Form {
    /// The cells in reading order.
    Cells,
    /// The same, but each row could also be a whole flat puzzle.
    CellsOrFlatLists,
    /// An order line, and then the cells.
    Headed,
    /// A line `n k`, and then k triples. An order alone has none.
    Triples,
    /// A figure's cells, in the order of its layout.
    Figure(Option<Layout>),
}

impl FoundGrid {
    pub(super) fn draft(self, rows: impl Iterator<Item = Row>) -> Draft {
        let mut rows = rows.peekable();
        let span = rows
            .peek()
            .expect("a grid takes at least one row")
            .span
            .clone();
        let mut draft = Draft::new(self.shape, Vec::new(), span);
        if matches!(self.form, Form::Headed | Form::Triples) {
            rows.next();
        }
        if matches!(self.form, Form::Triples) {
            draft.cells.resize(draft.shape.cells(), Cell::Blank);
        }
        draft
            .cells
            .reserve_exact(draft.shape.cells() - draft.cells.len());
        for row in rows {
            draft.spelling.absorb(row.spelling);
            if let (Form::Triples, Some(order)) = (&self.form, draft.shape.order()) {
                let (cell, value) = triple(&row, order).expect("the triples were checked");
                draft.cells[cell] = value.clone();
            } else {
                draft.cells.extend(row.cells);
            }
        }
        match self.form {
            Form::CellsOrFlatLists => draft
                .notes
                .push(advise_flat("the rows are read as one grid".to_owned())),
            Form::Figure(Some(layout)) => {
                let typed = draft.cells.clone();
                for (&cell, value) in layout.iter().flatten().flatten().zip(typed) {
                    draft.cells[cell] = value;
                }
                draft.layout = Some(layout);
            }
            _ => {}
        }
        draft
    }
}

/// Finds one grid after another, from the start of a run on.
#[derive(Clone)]
pub(super) struct Finder<'a> {
    options: &'a ReadOptions,
    figure: Option<Figure>,
    at_start: bool,
    /// The length of the last puzzle, if it was a flat list.
    flat_length: Option<usize>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(options: &'a ReadOptions, figure: Option<Figure>) -> Self {
        Self {
            options,
            figure,
            at_start: true,
            flat_length: None,
        }
    }

    pub(super) fn expects_squares(&self) -> bool {
        self.figure.is_none()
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
        if let Some(figure) = &self.figure {
            return rows.len() > figure.shape.cells();
        }
        let headings = rows
            .iter()
            .take(3)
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
            _ if headings == 3 && self.at_start => MOST_ROW_CELLS,
            _ if headings == 3 => announced(&rows[0]).min(WIDEST_GRID).pow(2),
            2 if headings == 0 && rows.get(1).is_some_and(|next| next.width() == 3) => {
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
        let triples_may_follow = next_width == Some(3) || next_width.is_none() && second == 0;
        if self.options.format == InputFormat::Auto && triples_may_follow {
            let reading = triples(rows, order, second);
            let is_size_line = (order, second) == (3, 3) && (self.options.full || reading.is_err());
            let is_short_row = reading.is_err() && rows.len() == 3 && second != 2;
            if !is_size_line && !is_short_row {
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

fn root(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|root| root * root == count)
}

fn square(row: &Row, order: i64) -> Result<Shape, Fault> {
    let order = usize::try_from(order.max(0)).unwrap_or(usize::MAX);
    Shape::square(order).map_err(|error| Fault::new(row.span.clone(), error.to_string()))
}

/// The first `taken` rows hold the cells of a square.
fn cells(rows: &[Row], order: usize, taken: usize) -> Result<FoundGrid, Fault> {
    Ok(FoundGrid {
        shape: square(&rows[0], order as i64)?,
        form: Form::Cells,
        rows: taken,
    })
}

fn figure_cells(rows: &[Row], figure: &Figure) -> Result<FoundGrid, Fault> {
    let wanted = figure.shape.cells();
    let (mut taken, mut found) = (0, 0);
    while found < wanted && taken < rows.len() {
        found += rows[taken].width();
        taken += 1;
    }
    if found != wanted {
        let cause = format!(
            "the figure has {}, but the rows up to here have {found}",
            plural(wanted, "cell")
        );
        return Err(Fault::new(rows[taken - 1].span.clone(), cause));
    }
    Ok(FoundGrid {
        shape: figure.shape.clone(),
        form: Form::Figure(figure.layout.clone()),
        rows: taken,
    })
}

/// After an order line come that many rows, or the cells in one list, or one cell to a line.
fn after_heading(rows: &[Row], order: i64) -> Result<FoundGrid, Fault> {
    let shape = square(&rows[0], order)?;
    let (order, body) = (order as usize, &rows[1..]);
    let width = if [1, shape.cells()].contains(&body[0].width()) {
        body[0].width()
    } else {
        order
    };
    let wanted = shape.cells() / width;
    if let Some(row) = body.iter().take(wanted).find(|row| row.width() != width) {
        let found = plural(row.width(), "cell");
        let cause = format!(
            "this row has {found}, but the order is given as {order}, \
             by a line with that number alone"
        );
        return Err(Fault::new(row.span.clone(), cause));
    }
    if body.len() < wanted
        || body
            .get(wanted)
            .is_some_and(|next| !next.after_gap && next.width() > 2)
    {
        let found = plural(
            body.iter().take_while(|row| row.width() == width).count(),
            "row",
        );
        return Err(Fault::new(
            rows[0].span.clone(),
            format!("the order is given as {order}, but the grid has {found}"),
        ));
    }
    Ok(FoundGrid {
        shape,
        form: Form::Headed,
        rows: 1 + wanted,
    })
}

fn triples(rows: &[Row], order: i64, count: i64) -> Result<FoundGrid, Fault> {
    let shape = square(&rows[0], order)?;
    let (order, body) = (order as usize, &rows[1..]);
    // Two numbers start the next puzzle, unless the count shows that they are a short triple.
    let all_are_announced = count > 0 && body.len() as i64 == count;
    let starts_next = |row: &Row| row.width() == 2 && (row.after_gap || !all_are_announced);
    let found = body.iter().take_while(|row| !starts_next(row)).count();
    let mut seen = HashMap::new();
    for row in &body[..found] {
        let fault = |cause: String| Err(Fault::new(row.span.clone(), cause));
        let Some((cell, value)) = triple(row, order) else {
            return fault(format!(
                "after a line `n k`, each line is `row column value`, with the row and the column \
                 from 1 to {order}"
            ));
        };
        if seen
            .insert(cell, value)
            .is_some_and(|earlier| earlier != value)
        {
            return fault(format!(
                "{} is given two different values",
                cell_name(shape.order(), cell)
            ));
        }
    }
    if found as i64 != count {
        return Err(Fault::new(
            rows[0].span.clone(),
            format!("this line announces {count} triples, but {found} follow"),
        ));
    }
    Ok(FoundGrid {
        shape,
        form: Form::Triples,
        rows: 1 + found,
    })
}

/// The cell that a triple names, and its value.
fn triple(row: &Row, order: usize) -> Option<(usize, &Cell)> {
    let index = |cell: &Cell| {
        let from_one = usize::try_from(cell.integer()?).ok()?;
        (1..=order).contains(&from_one).then(|| from_one - 1)
    };
    let [row, column, value] = &row.cells[..] else {
        return None;
    };
    Some((index(row)? * order + index(column)?, value))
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
fn misshapen(rows: &[Row]) -> Fault {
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
    let size = format!("{} of {}", plural(height, "row"), plural(width, "cell"));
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

fn advise_flat(text: String) -> Remark {
    Remark::from(text).advising(
        "if each row is a whole puzzle",
        Setting::InputFormat(InputFormat::Flat),
    )
}
