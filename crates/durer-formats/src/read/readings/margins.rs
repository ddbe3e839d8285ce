//! What may stand round a grid or between its cells, and the step that takes each off.

use durer_core::Value;

use super::{Context, Table, score};
use crate::number::ONE;
use crate::read::extract::markup::comments::COMMENT_MARKS;
use crate::read::extract::split::is_exercise_number;
use crate::read::page;
use crate::read::row::{Field, NARROWEST_GRID, Row};
use crate::read::token::Cell;

/// Changes the table where what it takes off is surely no cell. Where that is in doubt, it returns
/// the changed table as another.
pub(super) type Step = fn(&mut Table, &Context) -> Option<Table>;

pub(super) const STEPS: [Step; 12] = [
    comments,
    ruled_lines,
    title,
    caption,
    labels_and_remarks,
    frame,
    chosen_columns,
    heading,
    label_column,
    side_words,
    spacers,
    mixed_numbers,
];

/// `#` starts a comment, or else it is a blank.
fn comments(table: &mut Table, context: &Context) -> Option<Table> {
    let is_mark = |field: &Field| {
        let typed = &context.text[field.span()];
        let is_error_value = || typed.starts_with('#') && typed.contains(['/', '!', '?']);
        COMMENT_MARKS.iter().any(|mark| typed.starts_with(mark)) && !is_error_value()
    };
    let marks = |row: &Row| row.fields.iter().filter(|it| is_mark(it)).count();
    if table.rows.iter().map(marks).max()? != 1 {
        return None;
    }
    let mut other = table.variant(None);
    let comment = |row: &Row| row.fields.iter().position(is_mark);
    // In a table, a comment is a whole line.
    let is_cut = |row: &Row, start: usize| start == 0 || row.separator == b' ';
    for row in &mut other.rows {
        if let Some(start) = comment(row).filter(|&start| is_cut(row, start)) {
            row.fields.truncate(start);
            row.has_remark = false;
        }
    }
    other.rows.retain(|row| row.width() > 0);
    other
        .rows
        .iter()
        .all(|row| comment(row).is_none())
        .then_some(other)
}

/// `|___|___|` and `|-|-|` are lines of a frame, or else rows of blanks.
fn ruled_lines(table: &mut Table, context: &Context) -> Option<Table> {
    let is_ruled = |row: &Row| {
        let mut typed = context.text[row.span.clone()].bytes();
        row.separator == b'|' && row.has_blank_mark() && typed.all(|it| b"|_-".contains(&it))
    };
    if !table.rows.iter().any(is_ruled) || table.rows.iter().all(is_ruled) {
        return None;
    }
    let mut other = table.clone();
    let mut after_frame = false;
    other.rows.retain_mut(|row| {
        row.after_frame |= std::mem::replace(&mut after_frame, is_ruled(row));
        !after_frame
    });
    let has_empty_cell = |row: &Row| row.fields.iter().filter(|it| it.is_empty()).count() > 2;
    if other.rows.iter().any(has_empty_cell) && !other.rows.iter().any(Row::has_blank_mark) {
        *table = other;
        return None;
    }
    Some(other)
}

fn title(table: &mut Table, _: &Context) -> Option<Table> {
    without_text(table, 0)
}

fn caption(table: &mut Table, _: &Context) -> Option<Table> {
    without_text(table, table.rows.len() - 1)
}

/// A line such as `Puzzle 2 a` is as wide as a row, and may still be text.
fn without_text(table: &Table, index: usize) -> Option<Table> {
    let row = &table.rows[index];
    let neighbour = table.rows.get(if index == 0 { 1 } else { index - 1 })?;
    let is_row_of_table = row.separator != b' '
        && row.separator == neighbour.separator
        && row.cells().any(|cell| cell.number().is_some());
    let has_words = row.starts_with_word() || row.has_word() && !row.has_blank_mark();
    // Such as `A   B`, over squares side by side.
    let has_names =
        row.width() < neighbour.width() / 2 && row.cells().all(|it| it.letter().is_some());
    let is_text = has_words && !is_row_of_table || has_names || page::padded_name(row).is_some();
    is_text.then(|| {
        let mut other = table.variant(None);
        other.score += if page::padded_name(row).is_some() {
            score::HINT
        } else {
            0
        };
        other.titles.push(other.rows.remove(index).span);
        other
    })
}

/// Labels before rows, and remarks after them.
fn labels_and_remarks(table: &mut Table, context: &Context) -> Option<Table> {
    let is_margin = |row: &Row, index: usize| !row.core(context.text).contains(&index);
    let has_margin = |row: &Row| row.has_label || row.core(context.text).len() < row.width();
    if !table.rows.iter().any(has_margin) {
        return None;
    }
    let is_marked = |row: &Row| {
        let marked =
            usize::from(row.has_label && row.fields[0].is_word()) + usize::from(row.has_remark);
        row.core(context.text).len() + marked == row.width()
    };
    if table.rows.iter().all(is_marked) {
        table.remove(is_margin);
        return None;
    }
    let mut other = table.variant(None);
    other.remove(is_margin);
    has_only_labels_beside(&other, context.text).then_some(other)
}

/// `blank` in several rows is the user's mark, and `4"` is a mistyped number.
fn has_only_labels_beside(table: &Table, text: &str) -> bool {
    let words = Vec::from_iter(table.asides.iter().map(|span| &text[span.clone()]));
    let is_repeated = words.len() > 1 && words.iter().all(|word| *word == words[0]);
    let is_label = |word: &&str| word.contains(char::is_alphabetic) || is_exercise_number(word);
    !is_repeated && words.iter().all(is_label)
}

/// Nothing but labels stands outside the first bar and the last.
fn frame(table: &mut Table, _: &Context) -> Option<Table> {
    // The columns may be numbered above the frame.
    let top = usize::from(table.rows.len() > 1 && table.rows[0].separator != b'|');
    let rows = &table.rows[top..];
    let is_closed = |row: &Row| {
        row.separator == b'|' && row.width() > 2 && !row.fields[row.width() - 1].is_filled()
    };
    if !rows.iter().all(is_closed) {
        return None;
    }
    let firsts = rows.iter().map(|row| &row.fields[0]);
    let is_open = firsts.clone().any(Field::is_filled);
    if !is_open || counts_up(firsts.filter(|field| !field.is_empty())) {
        let is_outside = |row: &Row, index| index == 0 && !is_open || index + 1 == row.width();
        table.remove(|row, index| row.separator == b'|' && is_outside(row, index));
    }
    None
}

fn chosen_columns(table: &mut Table, context: &Context) -> Option<Table> {
    let columns = context.options.columns.as_ref()?;
    table.remove(|row, index| row.width() >= *columns.start() && !columns.contains(&(index + 1)));
    None
}

/// The first row that is not empty numbers the columns, names them, or gives the size.
fn heading(table: &mut Table, _: &Context) -> Option<Table> {
    let top = table.rows.iter().position(|row| !row.is_empty())?;
    let (row, next) = (&table.rows[top], table.rows.get(top + 1)?);
    let corner =
        usize::from(row.fields[0].cell == Cell::Blank && row.width() == table.rows.len() - top);
    let labels = row.fields[corner..]
        .iter()
        .filter(|field| field.is_filled());
    let height = (table.rows.len() - top - 1) as i64;
    let gives_size = labels.clone().count() <= 2
        && row.fields[0].is_filled()
        && labels
            .clone()
            .all(|field| field.cell.integer() == Some(height));
    let is_ruled_off = next.after_frame
        && !table.rows.last()?.after_frame
        && row.cells().all(|cell| cell.number().is_none());
    let is_numbered = counts_up(labels.clone());
    if !gives_size && !is_ruled_off && !is_numbered {
        return None;
    }
    let mut other = table.variant("the first row is read as a heading");
    other.headed_columns = is_numbered.then(|| labels.count());
    other.score += if is_ruled_off { score::HINT } else { 0 };
    other.rows.drain(..=top);
    Some(other)
}

/// The first column that is not empty numbers the rows.
fn label_column(table: &mut Table, _: &Context) -> Option<Table> {
    let first_filled = |row: &Row| row.fields.iter().position(|field| !field.is_empty());
    let left = table.rows.iter().filter_map(first_filled).min()?;
    let rows = table
        .rows
        .iter()
        .filter(|row| !row.is_empty() && row.width() > left + 1);
    if !counts_up(rows.map(|row| &row.fields[left]).filter(|it| !it.is_word())) {
        return None;
    }
    let mut other = table.variant("the first column is read as labels");
    other.score += if table.headed_columns.is_some() {
        score::SURE
    } else {
        0
    };
    other.rows.retain(|row| !row.is_empty());
    other.remove(|row, index| index <= left && row.width() > left + 1);
    other.first_column += left + 1;
    Some(other)
}

/// The columns that have words and no cell, where they lie beside those that have cells.
fn side_words(table: &mut Table, context: &Context) -> Option<Table> {
    table.fields().find(|field| field.is_word())?;
    let filled = table
        .rows
        .iter()
        .flat_map(|row| (0..row.width()).filter(|&it| row.fields[it].is_filled()));
    let (first, last) = (filled.clone().min()?, filled.max()?);
    let has_word = |&index: &usize| table.column(index).any(Field::is_word);
    let widest = table.rows.iter().map(Row::width).max()?;
    let start = (0..first).rfind(has_word).map_or(0, |index| index + 1);
    let is_bare = |&index: &usize| !table.column(index).any(Field::is_filled);
    // A note further right, such as `sum,15`, stands past an empty column.
    let is_note = |&index: &usize| index > last || is_bare(&index) && is_bare(&(index - 1));
    let end = (first + 1..widest)
        .filter(has_word)
        .find(is_note)
        .unwrap_or(widest);
    let mut other = table.variant(None);
    other.remove(|_, index| !(start..end).contains(&index));
    other.first_column += start;
    (end - start < widest && has_only_labels_beside(&other, context.text)).then_some(other)
}

/// Dashes between the cells, or several tabs or bars where one would do.
fn spacers(table: &mut Table, context: &Context) -> Option<Table> {
    let is_spacer = |field: &Field| matches!(&context.text[field.span()], "" | "-");
    let alternates = |row: &Row| row.fields.iter().skip(1).step_by(2).all(is_spacer);
    let height = table.rows.len();
    if height >= NARROWEST_GRID
        && table.width() == Some(2 * height - 1)
        && table.rows.iter().all(alternates)
    {
        let mut other = table.variant("what stands between the cells is read as a separator");
        other.remove(|_, index| index % 2 == 1);
        return Some(other);
    }
    let may_align = table.rows.iter().all(|row| b"\t|".contains(&row.separator));
    // Where blanks may be empty cells, one lost row must not make a smaller grid.
    let is_lost_row = table.width().is_some_and(|width| width < 2 * height)
        && !context.options.full
        && !table.rows.iter().any(Row::has_blank_mark);
    if !may_align || is_lost_row || !table.fields().any(Field::is_empty) {
        return None;
    }
    let mut other = table.variant("a run of separators is read as one");
    other.rows.retain(|row| !row.is_empty());
    other.remove(|row, index| row.fields[index].is_empty());
    Some(other)
}

/// Between spaces, `1 1/2` is two cells or one.
fn mixed_numbers(table: &mut Table, context: &Context) -> Option<Table> {
    let joined = |whole: &Field, part: &Field| {
        let fraction = part
            .cell
            .number()
            .filter(|&it| Value::ZERO < it && it < ONE)?;
        let typed = &context.text[whole.start as usize..part.end as usize];
        let is_mixed = whole.cell.integer().is_some()
            && whole.end + 1 == part.start
            && !typed.contains(['.', ',', ';', '\t', '|', '&']);
        let sign = if typed.starts_with('-') { -1 } else { 1 };
        whole
            .cell
            .number()?
            .checked_add(fraction.checked_mul(sign.into())?)
            .filter(|_| is_mixed)
    };
    let has_pair = |row: &Row| {
        row.fields
            .windows(2)
            .any(|pair| joined(&pair[0], &pair[1]).is_some())
    };
    table.rows.iter().any(has_pair).then(|| {
        let mut other =
            table.variant("a whole number and the fraction after it are read as one number");
        for row in &mut other.rows {
            row.fields.dedup_by(|part, whole| {
                let number = joined(whole, part);
                if let Some(number) = number {
                    (whole.cell, whole.end) = (Cell::Number(number), part.end);
                }
                number.is_some()
            });
        }
        other
    })
}

/// 0, 1, 2, … or 1, 2, 3, … or A, B, C, … or x1, x2, x3, …
fn counts_up<'a>(fields: impl Iterator<Item = &'a Field> + Clone) -> bool {
    let code = |cell: &Cell| {
        let last_character = || Some(i64::from(*cell.letter()?.as_bytes().last()?));
        cell.integer().or_else(last_character)
    };
    let counts_from = |start: u8| {
        let mut labels = fields.clone().zip(i64::from(start)..);
        labels.all(|(field, label)| code(&field.cell) == Some(label))
    };
    fields.clone().nth(NARROWEST_GRID - 1).is_some()
        && [0, 1, b'A', b'a', b'0', b'1'].into_iter().any(counts_from)
}
