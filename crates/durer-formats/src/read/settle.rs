//! Settles what a puzzle leaves unsaid: what its zeros and letters mean, and which values it uses.

use std::collections::HashSet;

use durer_core::{Puzzle, Value, Values};

use super::draft::Draft;
use super::error::Fault;
use super::options::ReadOptions;
use super::spelling::{Grouping, point_doubt};
use super::token::Cell;
use crate::advice::{Remark, Setting};
use crate::entry::{Assumption, Entry};
use crate::text::cell_name;

const ZERO: Cell = Cell::Number(Value::ZERO);
/// A stray value in this many cells may be the author's mark for a blank.
const FEWEST_STRAY_MARKS: usize = 3;

/// `text` is what the draft was read from.
pub(super) fn settle(mut draft: Draft, text: &str, options: &ReadOptions) -> Result<Entry, Fault> {
    draft.stated = options.stated.clone().or(draft.stated);
    draft.spelling.style = draft.spelling.style.max(draft.stated.style);
    draft.notes.extend(draft.spelling.notes(text));
    if let (Some(sum), Grouping::Unseen) = (&draft.stated.doubtful_sum, draft.spelling.points) {
        draft.notes.push(point_doubt(sum));
    }
    if options.names_zero_as_blank() {
        blank_out(&mut draft.cells, &ZERO);
    }
    if options.full
        && let Some(blank) = draft
            .cells
            .iter()
            .position(|cell| !matches!(cell, Cell::Number(_)))
    {
        let cause = format!(
            "{} has no number, and only a full grid can be checked",
            cell_name(draft.shape.order(), blank)
        );
        return Err(Fault::new(draft.span, cause));
    }

    let mut assumptions = Vec::from_iter(settle_zeros(&mut draft, options));
    settle_letter(&mut draft.cells);
    if draft.stated.values.is_none() {
        if let Some(note) = abnormality(&draft, options) {
            draft.notes.push(note);
            draft.stated.values = Some(Values::Any);
        } else {
            assumptions.push(Assumption::Normal);
        }
    }
    let span = draft.span.clone();
    entry(draft, assumptions).map_err(|error| Fault::new(span, error.to_string()))
}

fn entry(draft: Draft, assumptions: Vec<Assumption>) -> Result<Entry, durer_core::Error> {
    let mut clues = vec![None; draft.cells.len()];
    let (mut stars, mut formulas) = (Vec::new(), Vec::new());
    for (index, cell) in draft.cells.into_iter().enumerate() {
        match cell {
            Cell::Number(value) => clues[index] = Some(value),
            Cell::Star => stars.push(index),
            Cell::Formula(formula) => formulas.push((index, *formula)),
            Cell::Blank | Cell::Empty => {}
        }
    }
    let mut puzzle = Puzzle::new(draft.shape, clues, draft.stated.into_rules())?;
    for (cell, formula) in formulas {
        puzzle.tie(cell, formula)?;
    }
    Ok(Entry {
        puzzle,
        title: draft.title,
        notes: draft.notes.iter().map(Remark::to_string).collect(),
        remarks: draft.notes,
        assumptions,
        stars,
        layout: draft.layout,
        style: draft.spelling.style,
    })
}

fn blank_out(cells: &mut [Cell], mark: &Cell) {
    for cell in cells.iter_mut().filter(|cell| *cell == mark) {
        *cell = Cell::Blank;
    }
}

/// A run of consecutive values may hold 0, but seldom does.
fn includes_zero(values: &Values, cells: usize) -> bool {
    *values != Values::Consecutive && values.admits(Value::ZERO, cells)
}

fn settle_zeros(draft: &mut Draft, options: &ReadOptions) -> Option<Assumption> {
    let zeros = draft.cells.iter().filter(|cell| **cell == ZERO).count();
    if zeros == 0 {
        return None;
    }
    if options.full
        || draft.shape.order().is_none()
        || draft
            .stated
            .values
            .as_ref()
            .is_some_and(|values| includes_zero(values, draft.cells.len()))
    {
        return (zeros > 1).then_some(Assumption::ZeroIsValue);
    }
    if zeros == 1
        && draft
            .cells
            .iter()
            .any(|cell| !matches!(cell, Cell::Number(_)))
    {
        let note = Remark::from("the one 0 is read as a value, since the grid has other blanks");
        draft
            .notes
            .push(note.advising("if it is a blank", Setting::Blank("0".to_owned())));
        return Some(Assumption::ZeroIsValue);
    }
    blank_out(&mut draft.cells, &ZERO);
    draft.notes.push("0 is read as a blank".into());
    Some(Assumption::ZeroIsBlank)
}

/// One letter in several cells, with no other blank mark, is a blank mark itself.
fn settle_letter(cells: &mut [Cell]) {
    let mut marks = cells
        .iter()
        .filter(|cell| !matches!(cell, Cell::Number(_) | Cell::Star))
        .peekable();
    let Some(first) = marks.next().cloned() else {
        return;
    };
    if first.letter().is_some() && marks.peek().is_some() && marks.all(|mark| *mark == first) {
        blank_out(cells, &first);
    }
}

fn clues(draft: &Draft) -> impl Iterator<Item = Value> {
    draft.cells.iter().filter_map(|cell| {
        if let Cell::Number(value) = cell {
            Some(*value)
        } else {
            None
        }
    })
}

/// A note on the clue or the sum that shows that a square is not normal.
/// A figure is normal unless it says otherwise.
fn abnormality(draft: &Draft, options: &ReadOptions) -> Option<Remark> {
    let (order, largest) = (draft.shape.order()? as i64, draft.cells.len() as i64);
    let show = |value: Value| draft.spelling.style.show(value);
    let stray = clues(draft).find(|clue| {
        clue.as_integer()
            .is_none_or(|clue| !(1..=largest).contains(&clue))
    });
    let normal_sum = order * (largest + 1) / 2;
    let cause = match (stray, draft.stated.sum) {
        (Some(clue), _) => format!("{} is not one of 1 to {largest}", show(clue)),
        (None, Some(sum)) if sum != normal_sum.into() => {
            format!("the sum {} is not the normal {normal_sum}", show(sum))
        }
        _ => return None,
    };
    let note = Remark::from(format!(
        "{cause}, so the values may be any numbers, with repeats"
    ));
    if options.full {
        return Some(note);
    }
    if let Some(stray) = stray
        && clues(draft).filter(|&clue| clue == stray).count() >= FEWEST_STRAY_MARKS
    {
        return Some(note.advising("if it marks blanks", Setting::Blank(show(stray))));
    }
    if allows_distinct_positive_integers(draft) {
        return Some(note.advising(
            "for distinct positive integers",
            Setting::Values("1..".to_owned()),
        ));
    }
    Some(note)
}

fn allows_distinct_positive_integers(draft: &Draft) -> bool {
    let is_positive_integer = |value: Value| value.as_integer().is_some_and(|integer| integer > 0);
    let mut seen = HashSet::new();
    draft.stated.sum.is_none_or(is_positive_integer)
        && clues(draft).all(|clue| is_positive_integer(clue) && seen.insert(clue))
}
