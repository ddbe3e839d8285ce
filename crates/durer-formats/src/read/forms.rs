//! The forms in which rows spell one puzzle, each with its test and its way to a draft.

use std::collections::HashMap;

use durer_core::Shape;

use super::cells::Row;
use super::draft::Draft;
use super::error::Fault;
use super::figure::Figure;
use super::misshapen::advise_flat;
use super::token::Cell;
use crate::entry::Layout;
use crate::shapes::misfit;
use crate::text::{cell_name, plural};

/// How some rows make one puzzle.
pub(super) struct FoundGrid {
    pub shape: Shape,
    pub form: Form,
    /// The number of rows that it takes, with any heading.
    pub rows: usize,
}

pub(super) enum Form {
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
        draft.is_spelled_out = rows.peek().is_some();
        for row in rows {
            (draft.end, draft.rows) = (row.span.end, draft.rows + 1);
            draft.spelling.absorb(row.spelling);
            if let (Form::Triples, Some(order)) = (&self.form, draft.shape.order()) {
                let Triple { cell, value } = triple(&row, order).expect("the triples were checked");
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

pub(super) fn square(row: &Row, order: i64) -> Result<Shape, Fault> {
    let order = usize::try_from(order.max(0)).unwrap_or(usize::MAX);
    Shape::square(order).map_err(|error| Fault::new(row.span.clone(), error.to_string()))
}

/// The first `taken` rows hold the cells of a square.
pub(super) fn cells(rows: &[Row], order: usize, taken: usize) -> Result<FoundGrid, Fault> {
    Ok(FoundGrid {
        shape: square(&rows[0], order as i64)?,
        form: Form::Cells,
        rows: taken,
    })
}

pub(super) fn figure_cells(rows: &[Row], figure: &Figure) -> Result<FoundGrid, Fault> {
    let (shape, layout) = match figure {
        Figure::Known { shape, layout } => (shape.clone(), layout.clone()),
        Figure::OfFamily(family) => {
            // Empty lines end a figure, unless they stand between all its rows.
            let paragraph = rows
                .chunk_by(|_, next| !next.after_gap)
                .next()
                .unwrap_or(rows);
            let own = if paragraph.len() > 1 { paragraph } else { rows };
            let widths: Vec<usize> = own.iter().map(Row::width).collect();
            let shape = Shape::named(family.member(&widths));
            (
                shape.map_err(|error| Fault::new(rows[0].span.clone(), error.to_string()))?,
                None,
            )
        }
    };
    let wanted = shape.cells();
    if rows[0].width() != wanted
        && let Some(misfit) = misfit(&shape, rows.iter().map(Row::width))
    {
        return Err(Fault::new(rows[misfit.row].span.clone(), misfit.cause));
    }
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
        shape,
        form: Form::Figure(layout),
        rows: taken,
    })
}

/// After an order line come that many rows, or the cells in one list, or one cell to a line.
pub(super) fn after_heading(rows: &[Row], order: i64) -> Result<FoundGrid, Fault> {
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

pub(super) fn triples(rows: &[Row], order: i64, count: i64) -> Result<FoundGrid, Fault> {
    let shape = square(&rows[0], order)?;
    let (order, body) = (order as usize, &rows[1..]);
    // Two numbers start the next puzzle, unless the count shows that they are a short triple.
    let all_are_announced = count > 0 && body.len() as i64 == count;
    let starts_next = |row: &Row| row.width() == 2 && (row.after_gap || !all_are_announced);
    let found = body.iter().take_while(|row| !starts_next(row)).count();
    let mut seen = HashMap::new();
    for row in &body[..found] {
        let fault = |cause: String| Err(Fault::new(row.span.clone(), cause));
        let Some(Triple { cell, value }) = triple(row, order) else {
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

/// The cell that a row `row column value` names, and its value.
struct Triple<'a> {
    cell: usize,
    value: &'a Cell,
}

fn triple(row: &Row, order: usize) -> Option<Triple<'_>> {
    let index = |cell: &Cell| {
        let from_one = usize::try_from(cell.integer()?).ok()?;
        (1..=order).contains(&from_one).then(|| from_one - 1)
    };
    let [row, column, value] = &row.cells[..] else {
        return None;
    };
    Some(Triple {
        cell: index(row)? * order + index(column)?,
        value,
    })
}
