//! Finds the squares in a table: one, with or without empty margins, or several in a pattern.
//!
//! Each axis is looked at alone. For a given order, squares must cover all that is filled along it,
//! and be set apart by empty rows or columns, or by a wider gap. Any way to do so down the table
//! goes with any way to do so across it.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use durer_core::{NamedShape, Shape};

use super::{Context, Form, Reading, Table, Window, misshapen, score};
use crate::advice::Setting;
use crate::input_format::InputFormat;
use crate::read::error::Fault;
use crate::read::row::{Field, NARROWEST_GRID, Row};

/// Several squares are looked for up to this order, with up to so many empty lines between them.
const LARGEST_TILE: usize = 32;
const WIDEST_SPACER: usize = 3;
/// More places for one square would only lengthen the refusal.
const MOST_PLACES: usize = 2;

pub(super) fn find(table: &Rc<Table>, context: &Context) -> Vec<Reading> {
    let format = context.options.format;
    let Some(width) = table
        .width()
        .filter(|_| ![InputFormat::Flat, InputFormat::Triples].contains(&format))
    else {
        return Vec::new();
    };
    let height = table.rows.len();
    let mut readings = Vec::new();
    if width == height {
        readings.push(whole(
            table,
            context,
            Window::square(table, width, 0..height, 0..width),
        ));
    } else if context.has_totals || table.stated.has_totals() {
        let shape = Shape::named(NamedShape::Rectangle {
            rows: height,
            columns: width,
        });
        let shape = shape.map_err(|error| table.fault(0, error.to_string()));
        return vec![whole(
            table,
            context,
            shape.map(|shape| Window {
                shape,
                rows: 0..height,
                columns: 0..width,
            }),
        )];
    } else if width == height + 1
        && table.is_as_typed
        && table.asides.is_empty()
        && !table.rows.iter().any(Row::has_word)
    {
        let lost_row = Reading::new(table, Err(misshapen::why(table)));
        readings.push(Reading {
            score: score::POSSIBLE,
            ..lost_row
        });
    }
    if let Some(axes) = Axis::both(table, width, context) {
        readings.extend(parts(table, &axes, context));
    }
    let has_headed_width = |reading: &Reading| {
        let columns = reading.windows().first().map(|window| window.columns.len());
        table
            .headed_columns
            .is_none_or(|headed| Some(headed) == columns)
    };
    readings.retain(has_headed_width);
    readings
}

/// The table as one grid.
fn whole(table: &Rc<Table>, context: &Context, window: Result<Window, Fault>) -> Reading {
    let suits = window.as_ref().is_ok_and(|it| it.has_normal_clues(table));
    let mut reading = Reading::new(table, window.map(|window| Form::Grids(vec![window])));
    if table.is_as_typed {
        let options = context.options;
        let is_stated = options.format == InputFormat::Grid || options.columns.is_some();
        reading.score += if is_stated { score::STATED } else { 0 };
        reading.setting = Some(Setting::InputFormat(InputFormat::Grid));
    } else if suits {
        reading.score += score::HINT;
    }
    reading
}

/// The readings in which some rows or columns are margins or spacers.
fn parts(table: &Rc<Table>, [down, across]: &[Axis; 2], context: &Context) -> Vec<Reading> {
    let (shorter, longer) = (down.len().min(across.len()), down.len().max(across.len()));
    let snug = down.extent().max(across.extent());
    let tiles = NARROWEST_GRID..=shorter.min(longer / 2).min(LARGEST_TILE);
    let orders: BTreeSet<usize> = tiles.chain([snug, shorter]).collect();
    let mut readings = Vec::new();
    for order in orders
        .into_iter()
        .filter(|&it| it >= NARROWEST_GRID && it < longer)
    {
        let (downs, acrosses) = (down.starts(order), across.starts(order));
        for (tops, lefts) in downs
            .iter()
            .flat_map(|tops| acrosses.iter().map(move |lefts| (tops, lefts)))
        {
            let corners = tops
                .iter()
                .flat_map(|&top| lefts.iter().map(move |&left| (top, left)));
            let window =
                |(top, left)| Window::square(table, order, top..top + order, left..left + order);
            let Ok(windows) = corners.map(window).collect::<Result<Vec<_>, _>>() else {
                continue;
            };
            let (note, evidence) = match &windows[..] {
                // With margins both ways, only a square that its cells pin down is plausible.
                [_] if order < shorter && (order != snug || downs.len() * acrosses.len() > 1) => {
                    continue;
                }
                [only] => (
                    Some("empty rows or columns round the grid are left out"),
                    margin_evidence(table, only, [down, across], context),
                ),
                several => (
                    (lefts.len() > 1).then_some("the rows are read as squares side by side"),
                    tile_evidence(table, several),
                ),
            };
            // A table that is a square itself has a lead, which the evidence must make up.
            let lead = match (table.is_as_typed, shorter == longer) {
                (true, _) => score::RIVAL,
                // A square that is not as typed has a hint in its favour, where this has too.
                (false, true) if evidence >= score::SURE => score::HINT,
                (false, true) => score::RIVAL,
                (false, false) => 0,
            };
            readings.push(Reading {
                score: (table.score + evidence).saturating_sub(lead),
                note,
                ..Reading::new(table, Ok(Form::Grids(windows)))
            });
        }
    }
    readings
}

/// What speaks for empty rows and columns being margins, and not blanks.
fn margin_evidence(
    table: &Table,
    window: &Window,
    [down, across]: [&Axis; 2],
    context: &Context,
) -> u8 {
    let writes_blanks = context.options.full || table.rows.iter().any(Row::has_blank_mark);
    if writes_blanks && !window.fields(table).any(Field::is_empty) {
        return score::SURE;
    }
    let order = window.rows.len();
    let is_snug = down.extent() == order && across.extent() == order;
    let (top, left) = (window.rows.start, window.columns.start);
    let ends_table = window.rows.end == down.len() && window.columns.end == across.len();
    let has_title_in_margin = left > 0
        && context
            .above
            .as_ref()
            .is_some_and(|it| it.separator != b' ');
    let suits = window.has_normal_clues(table)
        || has_title_in_margin
        || are_too_few_for(across.len(), order, table) && (left == 0 || top > 0);
    if table.rows[0].separator == b'|' && down.len() == across.len() {
        // Nobody draws a frame round a margin.
        return 0;
    }
    if top > 0 && left > 0 {
        // A spreadsheet writes the empty cells before its grid, and seldom any after it.
        let is_plain = is_snug && (ends_table && suits || down.len() != across.len());
        return if is_plain { score::SURE } else { score::RIVAL };
    }
    let is_padded_both_ways = order < down.len().min(across.len());
    if suits && (is_snug || !is_padded_both_ways) {
        score::HINT + u8::from(is_padded_both_ways && down.len() != across.len())
    } else {
        0
    }
}

/// Whether the clues are no normal ones of the `wider` order, and are about as many as fix a square
/// of this `order` in any numbers.
fn are_too_few_for(wider: usize, order: usize, table: &Table) -> bool {
    let normal = 0..=(wider * wider) as i64;
    let mut clues = table.fields().filter_map(|field| field.cell.number());
    clues.clone().count() <= order * (order - 2) + 2
        && clues.any(|clue| clue.as_integer().is_none_or(|it| !normal.contains(&it)))
}

/// Squares of their own each use the small numbers again.
fn tile_evidence(table: &Table, windows: &[Window]) -> u8 {
    let mut seen = HashSet::new();
    let mut clues = table.fields().filter_map(|field| field.cell.integer());
    let repeats = clues.any(|clue| clue != 0 && !seen.insert(clue));
    match windows.iter().all(|window| window.has_normal_clues(table)) {
        true if repeats => score::SURE,
        false if repeats => score::RIVAL,
        _ => 0,
    }
}

/// The rows of a table, or its columns.
struct Axis {
    is_filled: Vec<bool>,
    /// A square may start there with no empty line before it.
    is_set_apart: Vec<bool>,
    /// The first and the last that are filled.
    first: usize,
    last: usize,
}

impl Axis {
    /// `None` if the table is empty.
    fn both(table: &Table, width: usize, context: &Context) -> Option<[Self; 2]> {
        let rows = table.rows.iter();
        let is_counted = context.announced.is_some();
        let gap = |index: usize| {
            let before = |row: &Row| {
                row.fields
                    .get(index)?
                    .start
                    .checked_sub(row.fields[index.checked_sub(1)?].end)
            };
            rows.clone().filter_map(before).min().unwrap_or(0)
        };
        let gaps: Vec<u32> = (0..=width).map(gap).collect();
        let is_spaced = table.rows[0].separator != b',';
        let is_wider = |index: usize| {
            is_spaced && index > 0 && gaps[index] > gaps[index - 1].max(gaps[index + 1])
        };
        Some([
            Self::new(
                rows.clone().map(|row| !row.is_empty()).collect(),
                rows.clone()
                    .map(|row| row.after_gap || is_counted)
                    .collect(),
            )?,
            Self::new(
                (0..width)
                    .map(|index| !table.column(index).all(Field::is_empty))
                    .collect(),
                (0..width).map(is_wider).collect(),
            )?,
        ])
    }

    fn new(is_filled: Vec<bool>, is_set_apart: Vec<bool>) -> Option<Self> {
        Some(Self {
            first: is_filled.iter().position(|&it| it)?,
            last: is_filled.iter().rposition(|&it| it)?,
            is_filled,
            is_set_apart,
        })
    }

    fn len(&self) -> usize {
        self.is_filled.len()
    }

    fn extent(&self) -> usize {
        self.last + 1 - self.first
    }

    /// Each way to cover what is filled by squares of this order, as the places where they start.
    fn starts(&self, order: usize) -> Vec<Vec<usize>> {
        if self.extent() <= order {
            let places = (self.last + 1).saturating_sub(order)..=self.first;
            let places = places.filter(|start| start + order <= self.len());
            return places.take(MOST_PLACES).map(|start| vec![start]).collect();
        }
        let firsts = BTreeSet::from([0, self.first]).into_iter();
        let patterns =
            firsts.flat_map(|first| (0..=WIDEST_SPACER).map(move |spacer| (first, spacer)));
        patterns
            .filter_map(|(first, spacer)| self.tiles(order, first, spacer))
            .collect()
    }

    fn tiles(&self, order: usize, first: usize, spacer: usize) -> Option<Vec<usize>> {
        let is_tile = |start: usize| {
            let is_apart = match spacer {
                _ if start == first => true,
                0 => self.is_set_apart[start],
                _ => !self.is_filled[start - spacer..start].contains(&true),
            };
            let inside = self.is_filled.get(start..start + order);
            is_apart && inside.is_some_and(|inside| inside.contains(&true))
        };
        let starts = (first..=self.last).step_by(order + spacer);
        let starts: Vec<usize> = starts
            .map(|start| is_tile(start).then_some(start))
            .collect::<Option<_>>()?;
        (starts.last()? + order > self.last).then_some(starts)
    }
}
