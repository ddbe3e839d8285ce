//! Lists every way in which a block of rows makes puzzles.
//!
//! A reading is made in two parts. First, `margins` and `totals` each take something off the rows,
//! such as a heading or a column of labels. Where that is in doubt, the rows are kept both ways.
//! Then `squares` and `lists` find the grids in each table that is left.
//!
//! Only structure counts, and never whether a puzzle can be solved. Each reading has a score for
//! the evidence in its favour, by which [`choose`](super::choose) compares them.

mod lists;
mod margins;
pub(super) mod misshapen;
mod squares;
mod table;
mod totals;

use std::ops::Range;
use std::rc::Rc;

use durer_core::Shape;
pub(super) use lists::place_clues;
pub(super) use table::Table;

use super::error::Fault;
use super::figure::Figure;
use super::options::ReadOptions;
use super::row::{Field, Row};
use crate::advice::Setting;

/// The scores that readings start from, and what evidence adds to them.
mod score {
    /// The rows make a puzzle just as they stand.
    pub const AS_TYPED: u8 = 3;
    /// They make one once something is taken off, or they are a grid that lost a row.
    pub const POSSIBLE: u8 = 1;
    /// The clues suit this order, and the rows are wider than it.
    pub const HINT: u8 = 1;
    /// Enough to tie with the rows as they stand.
    pub const RIVAL: u8 = AS_TYPED - POSSIBLE;
    /// Enough to beat them.
    pub const SURE: u8 = AS_TYPED;
    /// The user has said so, by an option or an order line.
    pub const STATED: u8 = 10;
}

/// What is known of a block from outside it.
pub(super) struct Context<'a> {
    pub text: &'a str,
    pub options: &'a ReadOptions,
    pub figure: Option<&'a Figure>,
    /// The order or the number of puzzles, from a line above.
    pub announced: Option<usize>,
    /// Totals are stated, so the grid may be a rectangle.
    pub has_totals: bool,
    /// No other rows stand next to it.
    pub is_alone: bool,
    /// The block before it was flat lists.
    pub after_lists: bool,
    /// The line of text right above it, if that is as wide as its rows.
    pub above: Option<Row>,
}

pub(super) struct Reading {
    pub table: Rc<Table>,
    pub form: Form,
    pub score: u8,
    /// What to tell the user if it is chosen.
    pub note: Option<&'static str>,
    /// What would make it the only reading, if that is not a choice of lines and columns.
    pub setting: Option<Setting>,
}

pub(super) enum Form {
    Grids(Vec<Window>),
    /// A puzzle to each row.
    Lists(Vec<Window>),
    /// A line `n k`, and then k clues with their places.
    Triples(usize),
    /// What the rows seem to be is no puzzle.
    Broken(Fault),
}

/// The part of a table that holds one puzzle's cells, in reading order.
pub(super) struct Window {
    pub shape: Shape,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

const EVERY_COLUMN: Range<usize> = 0..usize::MAX;

/// The readings, and the rows with only those parts taken off that are surely no cells.
pub(super) fn list(rows: Vec<Row>, context: &Context) -> (Vec<Reading>, Rc<Table>) {
    let mut tables = vec![Table::new(rows)];
    for step in margins::STEPS.into_iter().chain([totals::take_off as _]) {
        for index in 0..tables.len() {
            let other = step(&mut tables[index], context);
            let has_cells = |table: &Table| table.rows.iter().map(Row::width).min() > Some(0);
            tables.extend(other.filter(has_cells));
        }
    }
    let tables: Vec<Rc<Table>> = tables.into_iter().map(Rc::new).collect();
    let mut readings = Vec::new();
    // What follows `=` is never a cell.
    for table in tables
        .iter()
        .filter(|table| !table.rows.iter().any(|row| row.has_total))
    {
        if let Some(figure) = context.figure {
            readings.push(lists::figures(table, figure));
        } else {
            readings.extend(squares::find(table, context));
            readings.extend(lists::flat(table, context));
            readings.extend(lists::triples(table, context));
        }
    }
    if context.options.totals {
        readings.retain(|reading| reading.table.setting == Some(Setting::Totals));
        let cause = "as totals, the last column and the last row must be whole, and hold only numbers and blanks";
        let broken = Reading::new(&tables[0], Err(tables[0].fault(0, cause)));
        readings.push(Reading { score: 0, ..broken });
    }
    for reading in &mut readings {
        if context.announced.is_some_and(|it| reading.agrees_with(it)) {
            reading.score += score::STATED;
        }
    }
    (readings, tables[0].clone())
}

impl Reading {
    fn new(table: &Rc<Table>, form: Result<Form, Fault>) -> Self {
        Self {
            table: table.clone(),
            form: form.unwrap_or_else(Form::Broken),
            score: table.score,
            note: None,
            setting: table.setting.clone(),
        }
    }

    pub(super) fn windows(&self) -> &[Window] {
        match &self.form {
            Form::Grids(windows) | Form::Lists(windows) => windows,
            Form::Triples(_) | Form::Broken(_) => &[],
        }
    }

    /// The user asked for it.
    pub(super) fn is_stated(&self) -> bool {
        self.score >= score::STATED
    }

    /// The number is its order, or the number of its puzzles.
    fn agrees_with(&self, number: usize) -> bool {
        match self.windows() {
            [only] => only.shape.order() == Some(number),
            several => several.len() == number,
        }
    }
}

impl Window {
    fn square(
        table: &Table,
        order: usize,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<Self, Fault> {
        let shape =
            Shape::square(order).map_err(|error| table.fault(rows.start, error.to_string()))?;
        Ok(Self {
            shape,
            rows,
            columns,
        })
    }

    pub(super) fn fields<'a>(
        &'a self,
        table: &'a Table,
    ) -> impl Iterator<Item = &'a Field> + Clone {
        let rows = table.rows[self.rows.clone()].iter();
        rows.flat_map(|row| {
            row.fields
                .iter()
                .take(self.columns.end)
                .skip(self.columns.start)
        })
    }

    /// Whether each clue is one that a normal square of its order could have, or a 0.
    fn has_normal_clues(&self, table: &Table) -> bool {
        let normal = 0..=self.shape.cells() as i64;
        let mut clues = self.fields(table).filter_map(|field| field.cell.number());
        clues.all(|clue| clue.as_integer().is_some_and(|it| normal.contains(&it)))
    }
}

/// The side of a square with this many cells.
pub(super) fn root(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|root| root * root == count)
}
