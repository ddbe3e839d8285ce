//! Totals beside the rows and under the columns.

use std::collections::HashSet;

use durer_core::Value;

use super::{Context, Table, score};
use crate::advice::Setting;
use crate::input_format::InputFormat;
use crate::read::row::{Field, NARROWEST_GRID, Row};
use crate::read::rules::{Totals, total_of};
use crate::read::token::Cell;

const NOTE: &str = "the numbers in the margins are read as totals";
const CORNER_NOTE: &str =
    "the number in the corner is the total of no row or column, and is left out";

/// The size of the grid, and which margins it has.
#[derive(Clone, Copy)]
struct Margins {
    height: usize,
    width: usize,
    right: bool,
    bottom: bool,
}

/// A step, like those of [`margins`](super::margins).
pub(super) fn take_off(table: &mut Table, context: &Context) -> Option<Table> {
    let options = context.options;
    let is_marked = table.rows.iter().any(|row| row.has_total);
    let is_ruled_out =
        options.format == InputFormat::Grid || context.figure.is_some() || context.has_totals;
    if !options.totals && !is_marked && (is_ruled_out || table.rows.len() < NARROWEST_GRID) {
        return None;
    }
    if is_marked {
        return with_totals(&with_one_total_for_all(table), context, true);
    }
    let leading = || with_totals(&with_first_lines_last(table, context)?, context, false);
    with_totals(table, context, false)
        .or_else(leading)
        .or_else(|| {
            // The same margins count for a square without totals too.
            let mut other = with_totals(&without_padding(table)?, context, false)?;
            other.score += score::HINT;
            Some(other)
        })
}

/// In a square, a total beside some of the rows is that of them all.
fn with_one_total_for_all(table: &Table) -> Table {
    let mut table = table.clone();
    let height = table.rows.len();
    let total = table
        .rows
        .iter()
        .find(|row| row.has_total && row.width() == height + 1);
    if let Some(total) = total.map(|row| row.fields[height].clone()) {
        for row in table
            .rows
            .iter_mut()
            .filter(|row| row.width() == height && !row.has_total)
        {
            row.fields.push(total.clone());
            row.has_total = true;
        }
    }
    table
}

/// For totals above the grid and left of it, round an empty corner.
fn with_first_lines_last(table: &Table, context: &Context) -> Option<Table> {
    let top = &table.rows[0].fields;
    let has_totals = top[0].is_empty() && top[1..].iter().all(|it| it.cell.number().is_some());
    let mut table = (has_totals && !context.options.totals).then(|| table.clone())?;
    table.rows.rotate_left(1);
    table
        .rows
        .iter_mut()
        .for_each(|row| row.fields.rotate_left(1));
    // No option asks for this reading, so it is offered only where it wins.
    let [rows, columns] = Margins::of(&table, false)?.totals(&table)?;
    let most = Value::from((table.rows.len() as i64 - 1).pow(2));
    let grid = table.rows[..rows.len()]
        .iter()
        .flat_map(|row| &row.fields[..columns.len()]);
    let is_plain = grid
        .filter_map(|it| it.cell.number())
        .all(|clue| clue <= most);
    (is_plain && total_of(&rows) == total_of(&columns)).then_some(table)
}

/// Every row and every column of a grid with totals holds something.
fn without_padding(table: &Table) -> Option<Table> {
    let is_empty = |index| table.column(index).all(Field::is_empty);
    let empty_columns = Vec::from_iter((0..table.width()?).map(is_empty));
    if !empty_columns.contains(&true) && !table.rows.iter().any(Row::is_empty) {
        return None;
    }
    let mut table = table.clone();
    table.rows.retain(|row| !row.is_empty());
    table.remove(|_, index| empty_columns[index]);
    Some(table)
}

fn with_totals(table: &Table, context: &Context, is_marked: bool) -> Option<Table> {
    let options = context.options;
    let margins = Margins::of(table, options.totals)?;
    let [rows, columns] = margins.totals(table)?;
    let evidence = if options.totals || is_marked {
        score::STATED
    } else {
        margins.evidence(table, &rows, &columns)?
    };
    let mut other = table.variant(NOTE);
    if options.totals || context.has_totals {
        other.notes.pop();
    }
    (other.score, other.setting) = (other.score + evidence, Some(Setting::Totals));
    let common = common(&rows, &columns).filter(|_| margins.height == margins.width);
    if margins
        .corner(table)
        .is_some_and(|it| Some(it) != common && Some(it) != total_of(&rows))
    {
        other.notes.push(CORNER_NOTE);
    }
    other.rows.truncate(margins.height);
    other.remove(|_, index| index >= margins.width);
    for row in &mut other.rows {
        row.has_total = false;
    }
    other.stated.sum = common;
    if common.is_none() {
        let stated = |totals: Totals| totals.iter().any(Option::is_some).then_some(totals);
        (other.stated.row_sums, other.stated.column_sums) = (stated(rows), stated(columns));
    }
    Some(other)
}

impl Margins {
    /// The corner may be left out. Unless totals are `stated`, the grid is square or marked.
    fn of(table: &Table, stated: bool) -> Option<Self> {
        let (last, body) = table.rows.split_last()?;
        let (height, width) = (table.rows.len(), body.first()?.width());
        let is_short = last.width() + 1 == width;
        if body.iter().any(|row| row.width() != width) || !is_short && last.width() != width {
            return None;
        }
        let (right, bottom) = match width as isize - height as isize {
            _ if body[0].has_total => (true, !last.has_total),
            _ if stated || is_short => (true, true),
            0 => (true, true),
            1 => (true, false),
            -1 => (false, true),
            _ => return None,
        };
        let (height, width) = (height - usize::from(bottom), width - usize::from(right));
        let narrowest = if stated || body[0].has_total {
            1
        } else {
            NARROWEST_GRID
        };
        (height.min(width) >= narrowest).then_some(Self {
            height,
            width,
            right,
            bottom,
        })
    }

    /// Those of the rows and those of the columns, unless one is neither a number nor a blank.
    fn totals(self, table: &Table) -> Option<[Totals; 2]> {
        let total = |field: &Field| match field.cell {
            Cell::Number(total) => Some(Some(total)),
            Cell::Empty | Cell::Blank => Some(None),
            _ => None,
        };
        let rows = table.column(self.width).take(self.height).map(total);
        let bottom = table
            .rows
            .get(self.height)
            .into_iter()
            .flat_map(|row| &row.fields);
        let columns = bottom.take(self.width).map(total);
        Some([
            rows.collect::<Option<_>>()?,
            columns.collect::<Option<_>>()?,
        ])
    }

    fn corner(self, table: &Table) -> Option<Value> {
        table
            .rows
            .get(self.height)?
            .fields
            .get(self.width)?
            .cell
            .number()
    }

    /// How strongly the numbers show that they are totals. `None` if they do not.
    fn evidence(self, table: &Table, rows: &Totals, columns: &Totals) -> Option<u8> {
        let (grand_total, corner) = (total_of(rows)?, self.corner(table));
        let are_equal = common(rows, columns).is_some();
        let agree = total_of(columns)? == grand_total;
        // Most tables end here, which spares a large one the sums of all its lines.
        if self.right && self.bottom && !are_equal && !agree && corner.is_some() {
            return None;
        }
        let body = &table.rows[..self.height];
        let across = body
            .iter()
            .zip(rows)
            .map(|(row, &total)| compare(row.fields[..self.width].iter(), total));
        let down = (0..)
            .zip(columns)
            .map(|(index, &total)| compare(table.column(index).take(self.height), total));
        let worst = across.chain(down).min()?;
        if are_equal && worst > Agreement::Exceeded || worst == Agreement::Exact {
            return Some(score::SURE);
        }
        if worst < Agreement::Open || !self.right || !self.bottom {
            return None;
        }
        let is_normal = || {
            let (normal, mut seen) = (1..=(self.height + 1).pow(2) as i64, HashSet::new());
            let mut clues = table.fields().filter_map(|field| field.cell.integer());
            clues.all(|clue| clue == 0 || normal.contains(&clue) && seen.insert(clue))
        };
        match corner {
            Some(corner) if corner == grand_total => Some(score::SURE),
            _ if table.width().is_some() && is_normal() => None,
            _ => Some(if agree { score::RIVAL } else { 0 }),
        }
    }
}

/// How a line stands to its total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    /// One clue alone is as large.
    Exceeded,
    Wrong,
    /// It has blanks, and room for them.
    Open,
    Exact,
}

fn compare<'a>(line: impl Iterator<Item = &'a Field>, total: Option<Value>) -> Agreement {
    let mut clues: Totals = line.map(|field| field.cell.number()).collect();
    if total_of(&clues) == total && total != Some(Value::ZERO) {
        return Agreement::Exact;
    }
    let is_full = clues.iter().all(Option::is_some);
    clues.retain(Option::is_some);
    if clues.iter().any(|&clue| clue >= total) {
        Agreement::Exceeded
    } else if is_full || total_of(&clues) >= total {
        Agreement::Wrong
    } else {
        Agreement::Open
    }
}

/// The total of every line, if they all have the same.
fn common(rows: &Totals, columns: &Totals) -> Option<Value> {
    let mut totals = rows.iter().chain(columns);
    let first = *totals.next()?;
    first.filter(|_| totals.all(|&total| total == first))
}
