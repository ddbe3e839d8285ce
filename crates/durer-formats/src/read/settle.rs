//! Settles what a puzzle leaves unsaid: what its zeros and letters mean, and which values it uses.

use std::collections::HashSet;

use durer_core::{Puzzle, Value, Values};

use super::draft::Draft;
use super::error::Fault;
use super::options::ReadOptions;
use super::rules::{Stated, total_of};
use super::spelling::{Grouping, point_doubt};
use super::token::Cell;
use crate::advice::{Remark, Setting};
use crate::entry::{Assumption, Entry};
use crate::shapes::layout;
use crate::text::{joined, listed, quoted};

const ZERO: Cell = Cell::Number(Value::ZERO);
/// A stray value in this many cells may be the author's mark for a blank.
const FEWEST_STRAY_MARKS: usize = 3;

/// `text` is what the draft was read from.
pub(super) fn settle(mut draft: Draft, text: &str, options: &ReadOptions) -> Result<Entry, Fault> {
    let margins = std::mem::take(&mut draft.margins);
    let of_options = options.stated.conditions.iter().cloned();
    (draft.stated.add_conditions(of_options)).map_err(|it| Fault::new(draft.span.clone(), it))?;
    let conditions = std::mem::take(&mut draft.stated.conditions);
    draft.stated = options.stated.clone().or(draft.stated);
    draft.stated.conditions.clone_from(&conditions);
    if !draft.stated.has_totals() {
        draft.stated = draft.stated.or(margins);
    }
    let claimed = draft.sentences.rules(&draft)?;
    let mut assumptions = Vec::from_iter((!claimed.is_empty()).then_some(Assumption::FromSentence));
    draft.notes.extend(what_was_claimed(&claimed, &draft));
    draft.stated = draft.stated.or(claimed);
    draft.spelling.style = draft.spelling.style.max(draft.stated.style);
    draft.notes.extend(draft.spelling.notes(text));
    if let (Some(sum), Grouping::Unseen) = (&draft.stated.doubtful_sum, draft.spelling.points) {
        draft.notes.push(point_doubt(sum));
    }
    if options.names_zero_as_blank() {
        blank_out(&mut draft.cells, &ZERO);
    }
    assumptions.extend(settle_zeros(&mut draft, options));
    assumptions.extend(settle_crosses(&mut draft));
    draft.notes.extend(totals_that_disagree(&draft));
    let is_all_stated =
        draft.stated.values.is_some() && draft.stated.sum.or(draft.stated.product).is_some();
    let unread = draft.sentences.unread().filter(|_| !is_all_stated);
    let unread = unread.map(|span| format!("no rule or clue is read from {}", quoted(&text[span])));
    draft.notes.extend(unread.map(Remark::from));
    if draft.stated.values.is_none() {
        assumptions.push(settle_values(&mut draft, options));
    }
    let span = draft.span.clone();
    let entry =
        entry(draft, assumptions).map_err(|error| Fault::new(span.clone(), error.to_string()))?;
    for (condition, place) in conditions {
        if let Err(error) = entry.puzzle.admit_condition(&condition) {
            let cause = format!("in the rule `{condition}`, {error}");
            return Err(Fault::new(place.unwrap_or(span), cause));
        }
    }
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

fn settle_values(draft: &mut Draft, options: &ReadOptions) -> Assumption {
    if draft.stated.has_products() {
        return settle_factors(draft, options);
    }
    let Some(note) = abnormality(draft, options) else {
        return Assumption::Normal;
    };
    if draft.sentences.ask_for_distinct_positive() {
        draft.stated.values = Some(Values::From(1));
        return Assumption::FromSentence;
    }
    draft.notes.push(note);
    draft.stated.values = Some(Values::Any);
    Assumption::AnyNumbers
}

/// A square with products has positive integers, unless it shows some other number.
fn settle_factors(draft: &mut Draft, options: &ReadOptions) -> Assumption {
    let stray = clues(draft)
        .chain(draft.stated.product)
        .find(|&it| !is_positive_integer(it));
    if let Some(stray) = stray {
        let stray = draft.spelling.style.show(stray);
        let note = format!(
            "{stray} is no positive integer, so the values may be any numbers but 0, with repeats"
        );
        draft.notes.push(note.into());
    } else if !options.full {
        return Assumption::PositiveIntegers;
    }
    draft.stated.values = Some(Values::Any);
    Assumption::AnyNumbers
}

fn is_positive_integer(value: Value) -> bool {
    value.as_integer().is_some_and(|integer| integer > 0)
}

/// A note on the rules that sentences gave, unless those are the usual ones.
fn what_was_claimed(claimed: &Stated, draft: &Draft) -> Option<Remark> {
    let normal = Values::Range(1, draft.cells.len() as i64);
    let values = claimed.values.as_ref().filter(|&values| *values != normal);
    let sum = claimed.sum.filter(|&sum| Some(sum) != draft.normal_sum());
    let rules = [
        values.map(|values| format!("the values {values}")),
        claimed.repeats.map(|_| "repeats".to_owned()),
        sum.map(|sum| format!("the line sum {sum}")),
        claimed
            .product
            .map(|product| format!("the product {product}")),
        claimed
            .kinds
            .as_ref()
            .map(|kinds| format!("the kind {}", joined(", ", kinds))),
    ];
    let rules = Vec::from_iter(rules.into_iter().flatten());
    (!rules.is_empty())
        .then(|| format!("the text is read as stating {}", listed(rules.into_iter())).into())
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
            Cell::Blank | Cell::Empty | Cell::Word(_) => {}
        }
    }
    let mut puzzle = Puzzle::new(draft.shape, clues, draft.stated.into_rules())?;
    for (cell, formula) in formulas {
        puzzle.tie(cell, formula)?;
    }
    Ok(Entry {
        layout: draft.layout.or_else(|| layout(puzzle.shape().plain())),
        puzzle,
        title: draft.title,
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
    if has_blank_mark(draft) {
        let note = Remark::from("0 is read as a value, since the grid has other blanks");
        draft
            .notes
            .push(note.advising("if it is a blank", Setting::Blank("0".to_owned())));
        return Some(Assumption::ZeroIsValue);
    }
    blank_out(&mut draft.cells, &ZERO);
    draft.notes.push("0 is read as a blank".into());
    Some(Assumption::ZeroIsBlank)
}

/// A star or a letter asks for a cell, and marks no blank.
fn has_blank_mark(draft: &Draft) -> bool {
    draft
        .cells
        .iter()
        .any(|cell| matches!(cell, Cell::Blank | Cell::Empty))
}

/// An `x` in several cells, with no other blank mark and no other letter, crosses them out.
fn settle_crosses(draft: &mut Draft) -> Option<Assumption> {
    let is_cross = |cell: &Cell| matches!(cell.letter(), Some("x" | "X"));
    let mut marks = draft
        .cells
        .iter()
        .filter(|cell| !matches!(cell, Cell::Number(_) | Cell::Star));
    if marks.clone().count() < 2 || !marks.all(is_cross) {
        return None;
    }
    for cell in draft.cells.iter_mut().filter(|cell| is_cross(cell)) {
        *cell = Cell::Blank;
    }
    draft.notes.push("x is read as a blank".into());
    Some(Assumption::CrossIsBlank)
}

fn clues(draft: &Draft) -> impl Iterator<Item = Value> {
    draft.cells.iter().filter_map(Cell::number)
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
    let normal_sum = draft.normal_sum().filter(|_| !draft.stated.has_totals());
    let cause = match (stray, draft.stated.sum, normal_sum) {
        (Some(clue), ..) => format!("{} is not one of 1 to {largest}", show(clue)),
        (None, Some(sum), Some(normal_sum)) if sum != normal_sum => {
            format!("the sum {} is not the normal {normal_sum}", show(sum))
        }
        _ if has_other_total(draft) => format!("the totals are not those of 1 to {largest}"),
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

fn totals_that_disagree(draft: &Draft) -> Option<Remark> {
    let rows = total_of(draft.stated.row_sums.as_ref()?)?;
    let columns = total_of(draft.stated.column_sums.as_ref()?)?;
    let note =
        format!("the totals of the rows add up to {rows}, but those of the columns to {columns}");
    (rows != columns).then(|| note.into())
}

/// Whether the totals of all the rows, or of all the columns, add up to another than the normal one.
fn has_other_total(draft: &Draft) -> bool {
    let cells = draft.cells.len() as i64;
    let mut lists = [&draft.stated.row_sums, &draft.stated.column_sums]
        .into_iter()
        .flatten();
    lists.any(|totals| total_of(totals).is_some_and(|all| all != (cells * (cells + 1) / 2).into()))
}

/// It is worth advising only if the clues are too few to fix every cell.
fn allows_distinct_positive_integers(draft: &Draft) -> bool {
    let is_fixed = |order: usize| {
        let known = clues(draft).count() + usize::from(draft.stated.sum.is_some());
        known >= order * order.saturating_sub(2)
    };
    if draft.shape.order().is_some_and(is_fixed) && !draft.stated.has_totals() {
        return false;
    }
    let mut seen = HashSet::new();
    draft.stated.sum.is_none_or(is_positive_integer)
        && clues(draft).all(|clue| is_positive_integer(clue) && seen.insert(clue))
}
