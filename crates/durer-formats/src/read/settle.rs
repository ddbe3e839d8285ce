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
use crate::shapes::layout;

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
    let mut assumptions = Vec::from_iter(settle_zeros(&mut draft, options));
    settle_letter(&mut draft.cells);
    if draft.stated.values.is_some() && draft.stated.sum.is_some() {
        draft.left_out = None;
    }
    if draft.stated.values.is_none() {
        if let Some(note) = abnormality(&draft, options) {
            draft.notes.push(note);
            draft.stated.values = Some(Values::Any);
        } else {
            assumptions.push(Assumption::Normal);
        }
    }
    let span = draft.span.clone();
    let entry =
        entry(draft, assumptions).map_err(|error| Fault::new(span.clone(), error.to_string()))?;
    if options.full
        && let Some(blank) = first_blank(&entry.puzzle)
    {
        let cell = entry.cell_name(blank);
        return Err(Fault::new(
            span,
            format!("{cell} has no number, and only a full grid can be checked"),
        ));
    }
    Ok(entry)
}

/// A letter that only names a cell is a blank too.
fn first_blank(puzzle: &Puzzle) -> Option<usize> {
    let mut in_letters = HashSet::new();
    if puzzle.is_algebra() {
        in_letters.extend(puzzle.formulas().iter().map(|(cell, _)| *cell));
    }
    let mut cells = 0..puzzle.clues().len();
    cells.find(|cell| puzzle.clues()[*cell].is_none() && !in_letters.contains(cell))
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
        layout: draft.layout.or_else(|| layout(puzzle.shape())),
        left_out: draft.left_out,
        puzzle,
        title: draft.title,
        notes: draft.notes.iter().map(Remark::to_string).collect(),
        remarks: draft.notes,
        assumptions,
        stars,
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

/// A figure that lists its own lines is taken at its word: it is normal unless it says otherwise,
/// and its zeros are values.
fn has_defaults(draft: &Draft) -> bool {
    draft.shape.order().is_some() || draft.shape.name().is_some()
}

fn settle_zeros(draft: &mut Draft, options: &ReadOptions) -> Option<Assumption> {
    let zeros = draft.cells.iter().filter(|cell| **cell == ZERO).count();
    if zeros == 0 {
        return None;
    }
    if options.full
        || !has_defaults(draft)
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

/// A note on the clue or the sum that shows that a puzzle is not normal.
fn abnormality(draft: &Draft, options: &ReadOptions) -> Option<Remark> {
    if !has_defaults(draft) {
        return None;
    }
    let largest = draft.cells.len() as i64;
    let show = |value: Value| draft.spelling.style.show(value);
    let stray = clues(draft).find(|clue| {
        clue.as_integer()
            .is_none_or(|clue| !(1..=largest).contains(&clue))
    });
    let normal_sum = draft
        .shape
        .order()
        .map(|order| order as i64 * (largest + 1) / 2);
    let cause = match (stray, draft.stated.sum, normal_sum) {
        (Some(clue), ..) => format!("{} is not one of 1 to {largest}", show(clue)),
        (None, Some(sum), Some(normal_sum)) if sum != normal_sum.into() => {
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
