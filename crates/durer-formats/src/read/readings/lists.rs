//! The forms whose rows are not those of a square: flat lists, triples, and the cells of a figure.

use std::rc::Rc;

use durer_core::Shape;

use super::{Context, EVERY_COLUMN, Form, Reading, Table, Window, root, score};
use crate::advice::Setting;
use crate::input_format::InputFormat;
use crate::read::error::Fault;
use crate::read::figure::Figure;
use crate::read::row::{Field, NARROWEST_GRID, Row};
use crate::read::token::Cell;
use crate::shapes::misfit;
use crate::text::plural;

/// The width of `row column value`.
const TRIPLE: usize = 3;

/// Each row is a whole puzzle. If the user says that the cells are flat, all may also be one.
pub(super) fn flat(table: &Rc<Table>, context: &Context) -> Option<Reading> {
    let is_stated = context.options.format == InputFormat::Flat;
    if !is_stated && (context.options.format != InputFormat::Auto || has_double_bars(table)) {
        return None;
    }
    let height = table.rows.len();
    // A row of four cells is nearly always part of a grid.
    let is_sure = is_stated || height == 1 && (context.is_alone || context.announced == Some(2));
    let order_of =
        |row: &Row| root(row.width()).filter(|&it| it >= NARROWEST_GRID || is_sure && it > 1);
    let orders: Option<Vec<usize>> = table.rows.iter().map(order_of).collect();
    let Some(orders) = orders else {
        return is_stated.then(|| Reading::new(table, one_list(table)));
    };
    let window = |(row, &order)| Window::square(table, order, row..row + 1, EVERY_COLUMN);
    let windows: Result<Vec<Window>, Fault> = orders.iter().enumerate().map(window).collect();
    let width = table
        .width()
        .filter(|_| height > 1 && !is_stated && !context.after_lists);
    // A flat puzzle's clues go up to n², and those of a grid as wide go up to n⁴.
    if let (Some(width), Ok(windows)) = (width, &windows)
        && context.announced != Some(height)
        && !windows
            .iter()
            .take(width + 1)
            .all(|it| it.has_normal_clues(table))
    {
        return None;
    }
    let mut reading = Reading::new(table, windows.map(Form::Lists));
    if !is_stated
        && table
            .width()
            .is_some_and(|width| width == height || width == height + 1)
    {
        reading.score = score::POSSIBLE + u8::from(context.after_lists);
    } else if table.is_as_typed {
        reading.score += score::RIVAL;
    }
    reading.setting = Some(Setting::InputFormat(InputFormat::Flat));
    Some(reading)
}

/// Between `||`, five cells look like a flat list of nine.
fn has_double_bars(table: &Table) -> bool {
    let is_spaced = |row: &Row, first| {
        row.fields
            .iter()
            .skip(first)
            .step_by(2)
            .all(Field::is_empty)
    };
    let is_doubled = |row: &Row| row.separator == b'|' && (is_spaced(row, 0) || is_spaced(row, 1));
    table.rows.len() >= NARROWEST_GRID && table.rows.iter().all(is_doubled)
}

fn one_list(table: &Table) -> Result<Form, Fault> {
    let cells = table.fields().count();
    let cause = format!("the list has {cells} cells, which is not a square number");
    let order = root(cells).ok_or_else(|| table.fault(0, cause))?;
    let window = Window::square(table, order, 0..table.rows.len(), EVERY_COLUMN)?;
    Ok(Form::Lists(vec![window]))
}

/// CSPLib's `n k`, and then k times `row column value`.
pub(super) fn triples(table: &Rc<Table>, context: &Context) -> Option<Reading> {
    let (format, body) = (context.options.format, &table.rows[1..]);
    let Some([order, count]) = table.rows[0].integers() else {
        let cause = "triples start with a line `n k`: the order and their number";
        return (format == InputFormat::Triples)
            .then(|| Reading::new(table, Err(table.fault(0, cause))));
    };
    let could_be = body.first().map_or(count == 0, |row| row.width() == TRIPLE);
    if format != InputFormat::Triples && (format != InputFormat::Auto || !could_be) {
        return None;
    }
    let order = usize::try_from(order).unwrap_or(0);
    let checked = table.triples(order, context.text).and_then(|_| {
        let cause = format!(
            "this line announces {count} triples, but {} follow",
            body.len()
        );
        let is_whole = body.len() as i64 == count;
        is_whole
            .then_some(Form::Triples(order))
            .ok_or_else(|| table.fault(0, cause))
    });
    // `8 1` over two rows of three has lost a cell, and `3 3` may be the size of the rows under it.
    let could_be_rows = body.len() == TRIPLE - 1 && (count != 2 || body[1].width() != TRIPLE);
    if checked.is_err() && format == InputFormat::Auto && (could_be_rows || !table.notes.is_empty())
    {
        return None;
    }
    let is_weak = checked.is_err() || context.options.full && body.len() == TRIPLE;
    let mut reading = Reading::new(table, checked);
    reading.score = if is_weak { 0 } else { reading.score };
    Some(reading)
}

impl Table {
    /// The square that the triples under its first row describe.
    pub(in crate::read) fn triples(
        &self,
        order: usize,
        text: &str,
    ) -> Result<(Shape, Vec<Cell>), Fault> {
        let shape = Shape::square(order).map_err(|error| self.fault(0, error.to_string()))?;
        let index = |field: &Field| usize::try_from(field.cell.integer()?).ok();
        let mut clues = Vec::new();
        for row in &self.rows[1..] {
            let place = match &row.fields[..] {
                [row, column, clue] => index(row).zip(index(column)).map(|it| (it.into(), clue)),
                _ => None,
            };
            let cause = "after a line `n k`, each line is `row column value`";
            clues.push(place.ok_or_else(|| Fault::new(row.span.clone(), cause))?);
        }
        Ok((shape, place_clues(order, 1, clues, text)?))
    }
}

/// The cells of a square, from clues with their rows and columns. Those count from `first`.
pub(in crate::read) fn place_clues<'a>(
    order: usize,
    first: usize,
    clues: impl IntoIterator<Item = ([usize; 2], &'a Field)>,
    text: &str,
) -> Result<Vec<Cell>, Fault> {
    let mut cells = vec![Cell::Blank; order * order];
    for (place, clue) in clues {
        if !place
            .iter()
            .all(|index| (first..first + order).contains(index))
        {
            let cause = format!(
                "rows and columns count from {first} to {}",
                first + order - 1
            );
            return Err(Fault::new(clue.span(), cause));
        }
        let [row, column] = place.map(|index| index - first);
        let earlier = std::mem::replace(&mut cells[row * order + column], clue.cell.clone());
        if let Some(fault) = clue.mistyped(text, row, column) {
            return Err(fault);
        } else if earlier != Cell::Blank && earlier != clue.cell {
            return Err(
                Fault::new(clue.span(), "there are two different values").in_cell(row, column)
            );
        }
    }
    Ok(cells)
}

/// One figure after another, each in its own rows or in one list.
pub(super) fn figures(table: &Rc<Table>, figure: &Figure) -> Reading {
    let mut windows: Vec<Window> = Vec::new();
    let mut start = 0;
    while start < table.rows.len() {
        match next_figure(table, start, figure) {
            Ok(window) => windows.push(window),
            Err(fault) => {
                let broken = Reading::new(table, Err(fault));
                return Reading {
                    score: u8::from(table.is_as_typed),
                    ..broken
                };
            }
        }
        start = windows[windows.len() - 1].rows.end;
    }
    let reading = Reading::new(table, Ok(Form::Grids(windows)));
    Reading {
        score: reading.score + score::HINT,
        ..reading
    }
}

fn next_figure(table: &Table, start: usize, figure: &Figure) -> Result<Window, Fault> {
    let widths = table.rows[start..].iter().map(Row::width);
    let shape = match figure {
        Figure::Known { shape, .. } => shape.clone(),
        Figure::OfFamily(family) => Shape::named(family.member(&Vec::from_iter(widths.clone())))
            .map_err(|error| table.fault(start, error.to_string()))?,
    };
    let wanted = shape.cells();
    if table.rows[start].width() != wanted
        && let Some(misfit) = misfit(&shape, widths)
    {
        return Err(table.fault(start + misfit.row, misfit.cause));
    }
    let (mut end, mut found) = (start, 0);
    while found < wanted && end < table.rows.len() {
        found += table.rows[end].width();
        end += 1;
    }
    if found != wanted {
        let wanted = plural(wanted, "cell");
        let cause = format!("the shape has {wanted}, but the rows up to here have {found}");
        return Err(table.fault(end - 1, cause));
    }
    Ok(Window {
        shape,
        rows: start..end,
        columns: EVERY_COLUMN,
    })
}
