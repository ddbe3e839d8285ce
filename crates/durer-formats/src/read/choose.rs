//! Chooses among the readings of a block, and makes drafts of the one that is chosen.
//!
//! The reading with the best evidence is used. If several have as much, the block is refused, and
//! the message shows them with the option that selects each.

use std::cmp::Reverse;

use super::draft::Draft;
use super::error::{Fault, line_at};
use super::figure::Figure;
use super::page::is_sentence;
use super::readings::{Context, Form, Reading, Table, Window, misshapen};
use super::row::Row;
use crate::advice::{Advice, Remark, Setting};
use crate::shapes::Family;
use crate::text::{joined, printable};

/// A refusal shows this many readings, and so many cells of each.
const MOST_SHOWN_READINGS: usize = 3;
const MOST_SHOWN_CELLS: usize = 25;

/// A reading, and a note on its nearest rival.
pub(super) type Chosen = (Reading, Option<Remark>);

/// If none is chosen, the best readings are returned for [`refusal`]. That is a separate step,
/// since it counts the lines above the block, and the block may yet be read in another way.
pub(super) fn choose(
    mut readings: Vec<Reading>,
    typed: &Table,
    context: &Context,
) -> Result<Chosen, Vec<Reading>> {
    // Of two readings with as much evidence, one that has a word among its cells loses.
    let rank = |it: &Reading| (it.score, mistyped(it, context.text).is_none());
    if readings.len() > 1 {
        readings.sort_by_cached_key(|reading| Reverse(rank(reading)));
    }
    let is_tied = |it: &&Reading| rank(it) == (readings[0].score, true);
    let (tied, others) = readings.split_at(readings.iter().take_while(is_tied).count());
    let agrees = |other| is_puzzle(&other) && are_alike(&tied[0], other);
    let Some(first) = tied.first().filter(|_| tied.iter().all(agrees)) else {
        readings.truncate(tied.len().max(1));
        return Err(readings);
    };
    // A reading that needs an option of its own is worth a word.
    let rival = others
        .iter()
        .filter(is_puzzle)
        .find(|it| it.setting.is_some() && it.setting != first.setting && !first.is_stated());
    let remark = rival
        .filter(|it| mistyped(it, context.text).is_none())
        .map(|rival| Remark {
            text: format!("the rows are read as {}", named(first)),
            advice: vec![advice(rival, typed, context.text)],
        });
    Ok((readings.swap_remove(0), remark))
}

/// Why none of the `best` readings is used. `typed` is the block as it stands.
pub(super) fn refusal(best: &[Reading], typed: &Table, context: &Context) -> Fault {
    if let Some(fault) = best.first().and_then(|it| mistyped(it, context.text)) {
        return fault;
    }
    let broken = best.iter().find_map(|reading| match &reading.form {
        Form::Broken(fault) => Some(fault.clone()),
        _ => None,
    });
    let shown = best.iter().filter(is_puzzle).take(MOST_SHOWN_READINGS);
    let choices = Vec::from_iter(shown.map(|it| advice(it, typed, context.text)));
    if choices.is_empty() {
        return why_no_puzzle(typed, broken, context);
    }
    let several = "these rows can be read in more than one way";
    let mut fault = broken.unwrap_or_else(|| Fault::new(typed.rows[0].span.clone(), several));
    fault.cause.advice.splice(0..0, choices);
    fault
}

fn is_puzzle(reading: &&Reading) -> bool {
    !matches!(reading.form, Form::Broken(_))
}

/// A word is the likeliest cause, also in a line above that would make the rows a square.
fn why_no_puzzle(typed: &Table, broken: Option<Fault>, context: &Context) -> Fault {
    let is_lost_row = |row: &&Row| {
        let words = row.fields.iter().filter(|field| field.is_word()).count();
        row.width() == typed.rows.len() + 1
            && words == 1
            && !is_sentence(&context.text[row.span.clone()])
    };
    let rows = context.above.iter().filter(is_lost_row).chain(&typed.rows);
    if let Some(word) = rows
        .enumerate()
        .find_map(|(index, row)| row.mistyped(context.text, index))
    {
        return word;
    }
    let mut fault = broken.unwrap_or_else(|| misshapen::why(typed));
    // The top of a triangle is one number on a line, as an order is.
    let widths = Vec::from_iter([1].into_iter().chain(typed.rows.iter().map(Row::width)));
    if context.announced.is_some() && Family::fitting(&widths) == Some(Family::Triangle) {
        fault.cause = fault
            .cause
            .advising("if it is a triangle", Setting::Shape("triangle".to_owned()));
    }
    fault
}

/// The first word among its cells.
fn mistyped(reading: &Reading, text: &str) -> Option<Fault> {
    reading.windows().iter().find_map(|window| {
        let (index, word) = window
            .fields(&reading.table)
            .enumerate()
            .find(|(_, it)| it.is_word())?;
        if let Some(order) = window.shape.order() {
            return word.mistyped(text, index / order, index % order);
        }
        let mut rows = reading.table.rows[window.rows.clone()].iter().enumerate();
        rows.find_map(|(row, it)| {
            word.mistyped(
                text,
                row,
                it.fields.iter().position(|it| it.start == word.start)?,
            )
        })
    })
}

/// Different steps may lead to the same cells.
fn are_alike(one: &Reading, other: &Reading) -> bool {
    let places = |reading: &Reading| -> Vec<u32> {
        let fields = reading
            .windows()
            .iter()
            .flat_map(|it| it.fields(&reading.table));
        fields.map(|field| field.start).collect()
    };
    std::ptr::eq(one, other)
        || one.table.stated == other.table.stated && places(one) == places(other)
}

fn named(reading: &Reading) -> String {
    match reading.windows() {
        [Window { shape, .. }] => match shape.order() {
            Some(order) => format!("a {order}×{order} grid"),
            None => "one shape".to_owned(),
        },
        [] => "triples".to_owned(),
        several => format!("{} puzzles", several.len()),
    }
}

/// Shows the reading, and says how to ask for it.
fn advice(reading: &Reading, typed: &Table, text: &str) -> Advice {
    let (table, mut purpose) = (&reading.table, format!("for {}", named(reading)));
    let mut settings = Vec::from_iter(reading.setting.clone());
    if let Some(window) = reading.windows().first() {
        let cells = window.fields(table).take(MOST_SHOWN_CELLS + 1);
        let cells: Vec<&str> = cells
            .map(|it| if it.is_empty() { "?" } else { &text[it.span()] })
            .collect();
        if let (Some(order), 0..=MOST_SHOWN_CELLS, [_]) =
            (window.shape.order(), cells.len(), reading.windows())
        {
            let rows = joined(" / ", cells.chunks(order).map(|row| row.join(" ")));
            purpose = format!("for `{}`", printable(&rows));
        }
        if settings.is_empty() {
            let line = |row: usize| line_at(text, table.rows[row].span.start);
            let (first, last) = (line(window.rows.start), line(window.rows.end - 1));
            if window.rows.len() < typed.rows.len() {
                settings.push(Setting::Lines(format!("{first}-{last}")));
            }
            let left = table.first_column + window.columns.start;
            let right = left.saturating_add(window.columns.len());
            settings.push(Setting::Columns(format!("{}-{right}", left + 1)));
        }
    }
    Advice::Set { purpose, settings }
}

/// A few rows can ask for millions of cells, so each draft is made only when it is wanted.
pub(super) fn drafts<'a>(
    reading: &'a Reading,
    context: &'a Context,
) -> impl Iterator<Item = Result<Draft, Fault>> {
    let table = &reading.table;
    let of_triples = match reading.form {
        Form::Triples(order) => Some(table.triples(order, context.text)),
        _ => None,
    };
    let of_triples = of_triples
        .map(|made| made.map(|(shape, cells)| (Draft::new(shape, cells, 0..0), &table.rows[..])));
    let of_windows = reading.windows().iter().map(|window| {
        let mut cells = Vec::with_capacity(window.shape.cells());
        cells.extend(window.fields(table).map(|field| field.cell.clone()));
        let mut draft = Draft::new(window.shape.clone(), cells, 0..0);
        if let Some(Figure::Known {
            layout: Some(layout),
            ..
        }) = context.figure
        {
            for (&cell, field) in layout.iter().flatten().flatten().zip(window.fields(table)) {
                draft.cells[cell] = field.cell.clone();
            }
            draft.layout = Some(layout.clone());
        }
        Ok((draft, &table.rows[window.rows.clone()]))
    });
    of_triples.into_iter().chain(of_windows).map(move |made| {
        let (mut draft, rows) = made?;
        (draft.span, draft.end) = (rows[0].span.clone(), rows[rows.len() - 1].span.end);
        draft.rows = rows.len() - usize::from(reading.windows().is_empty());
        draft.margins = table.stated.clone();
        draft.notes.extend(
            table
                .notes
                .iter()
                .chain(&reading.note)
                .map(|&note| note.into()),
        );
        for row in rows {
            draft.spelling.absorb(row.spelling);
        }
        Ok(draft)
    })
}
