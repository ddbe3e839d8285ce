//! Cuts a line into cells, at the strongest separator that it has.
//!
//! A field that is no cell is cut again at a weaker separator, so `8 1 | 6` has three cells.

use super::fields::{Fields, could_be_spaced_decimals, spaced_groups, unquoted};
use crate::read::arithmetic::Flaw;
use crate::read::error::{Fault, span_of};
use crate::read::limits::{MOST_ROW_CELLS, TOO_MANY_ROW_CELLS};
use crate::read::options::ReadOptions;
use crate::read::row::{Field, NARROWEST_GRID, Row};
use crate::read::token::{Cell, Tokens};
use crate::text::{MOST_QUOTED, start_of};

/// Strongest first. The space stands for any run of spaces and tabs.
const SEPARATORS: &[u8] = b"|&;\t,/ ";
const DASHES: &[u8] = b"-";
const TOTAL_SIGNS: [&str; 4] = ["=>", "=", "->", "→"];
const REMARK_SIGNS: [&str; 2] = ["<", "←"];
/// As in `(iii)`.
const LONGEST_EXERCISE_NUMBER: usize = 3;

pub(in crate::read) struct Splitter<'a> {
    pub text: &'a str,
    pub tokens: Tokens<'a>,
    /// Whether `1,6 0,2` is two decimals, and not four cells.
    spaced_decimals: bool,
    /// The line so far.
    fields: Vec<Field>,
}

impl<'a> Splitter<'a> {
    pub(in crate::read) fn new(
        text: &'a str,
        options: &'a ReadOptions,
        spaced_decimals: bool,
    ) -> Self {
        Self {
            text,
            tokens: Tokens::new(options),
            spaced_decimals,
            fields: Vec::new(),
        }
    }

    pub(in crate::read) fn row(&mut self, line: &'a str) -> Result<Row, Fault> {
        let mut row = Row {
            span: span_of(self.text, line.trim()),
            ..Row::default()
        };
        let (label, rest) = split_label(line);
        let (cells, remark) = split_remark(rest);
        row.separator = self.split(cells, SEPARATORS)?;
        let is_pair = label.is_none()
            && matches!(&self.fields[..], [one, other] if one.is_filled() && other.is_filled());
        if self.fields.len() >= NARROWEST_GRID
            || is_pair && remark.is_some_and(|it| it.starts_with('='))
        {
            if let Some(label) = label {
                // Exercises side by side each have a number.
                let is_number = |field: &Field| is_exercise_number(&self.text[field.span()]);
                self.fields
                    .retain(|it| !is_exercise_number(label) || !is_number(it));
                self.fields
                    .splice(0..0, Some(self.tokens.field(self.text, label)));
                row.has_label = true;
            }
            if let Some(remark) = remark {
                self.add_remark(remark, &mut row);
            }
        } else if label.is_some() || remark.is_some() {
            self.fields.clear();
            row.separator = self.split(line, SEPARATORS)?;
        } else if is_dashed(line.trim()) {
            self.fields.clear();
            row.separator = self.split(line, DASHES)?;
        }
        row.spelling = std::mem::take(&mut self.tokens.spelling);
        // The next row is likely to be as wide, and millions of them may be held.
        let room = Vec::with_capacity(self.fields.len());
        row.fields = std::mem::replace(&mut self.fields, room);
        Ok(row)
    }

    fn add_remark(&mut self, remark: &'a str, row: &mut Row) {
        let total = TOTAL_SIGNS
            .iter()
            .find_map(|sign| remark.strip_prefix(sign));
        let total = total.map(|total| self.tokens.field(self.text, total.trim()));
        let total = total.filter(|total| matches!(total.cell, Cell::Number(_) | Cell::Blank));
        (row.has_total, row.has_remark) = (total.is_some(), total.is_none());
        let word = Field::new(Cell::Word(Flaw::Unknown), span_of(self.text, remark));
        self.fields.push(total.unwrap_or(word));
    }

    /// Adds the cells of `part`, cut at the first of `separators` that it has, and returns that.
    fn split(&mut self, part: &'a str, mut separators: &'static [u8]) -> Result<u8, Fault> {
        while separators.len() > 1 && !self.separates(part, separators[0]) {
            separators = &separators[1..];
        }
        let (separator, weaker) = (separators[0], &separators[1..]);
        let fields = Fields::new(part, separator, self.tokens.options.decimal_comma);
        let count = fields.clone().take(NARROWEST_GRID).count();
        if count == 0 {
            return self.split(part, b"|");
        }
        let first = self.fields.len();
        for field in fields {
            let before = self.fields.len();
            self.add(field, count, weaker)?;
            // Words in a row are one, and so is a field of a table that has a word.
            if let [.., earlier, last] = &mut self.fields[first..]
                && separator == b' '
                && earlier.is_word()
                && last.is_word()
            {
                earlier.end = last.end;
                self.fields.pop();
            } else if let added @ [_, _, ..] = &self.fields[before..]
                && count == NARROWEST_GRID
                && added.iter().any(Field::is_word)
            {
                self.fields.truncate(before);
                let phrase = span_of(self.text, unquoted(field));
                self.fields
                    .push(Field::new(Cell::Word(Flaw::Unknown), phrase));
            }
            if self.fields.len() > MOST_ROW_CELLS {
                return Err(Fault::new(span_of(self.text, part), TOO_MANY_ROW_CELLS));
            }
        }
        Ok(separator)
    }

    /// Adds a field that is one of `count`, or of more if that is enough for a grid.
    fn add(&mut self, typed: &'a str, count: usize, weaker: &'static [u8]) -> Result<(), Fault> {
        let token = unquoted(typed);
        let mut field = self.tokens.field(self.text, token);
        if field.is_word()
            && count == NARROWEST_GRID
            && spaced_groups(token).is_some()
            && let Ok(cell) = self
                .tokens
                .read(&token.replace(' ', ""), field.start as usize)
        {
            field.cell = cell;
            self.tokens.spelling.spaced_thousands = true;
        }
        let is_quoted = token.len() < typed.len();
        if field.is_word() && is_quoted && count == 1 {
            // A spreadsheet quotes a whole row that was typed into one cell.
            self.split(token, SEPARATORS)?;
        } else if field.is_word() && !is_quoted && !weaker.is_empty() {
            self.split(typed, weaker)?;
        } else {
            self.fields.push(field);
        }
        Ok(())
    }

    fn separates(&mut self, part: &str, separator: u8) -> bool {
        let decimal_comma = self.tokens.options.decimal_comma;
        if !part.as_bytes().contains(&separator)
            || Fields::new(part, separator, decimal_comma).nth(1).is_none()
        {
            return false;
        }
        match separator {
            // With fewer cells it is a fraction, and with longer parts it separates rows.
            b'/' => {
                let mut parts = part.trim().split(" / ");
                parts.clone().count() > 2 && parts.all(|cell| !cell.trim().contains(' '))
            }
            // After a comma, a tab only aligns.
            b'\t' => !part.contains(",\t"),
            b',' if self.spaced_decimals && !decimal_comma && could_be_spaced_decimals(part) => {
                self.tokens.spelling.spaced_decimals = true;
                false
            }
            _ => true,
        }
    }
}

/// Such as `c)`, `(2)` or `2.`.
pub(in crate::read) fn is_exercise_number(word: &str) -> bool {
    let number = word.strip_suffix([')', '.']).unwrap_or_default();
    let number = number.trim_start_matches('(');
    (1..=LONGEST_EXERCISE_NUMBER).contains(&number.len())
        && number.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Takes off `Row 1:`, `a =`, an exercise's number, or the `>` of a quotation.
fn split_label(line: &str) -> (Option<&str>, &str) {
    let bare = line.trim_start();
    let (first, after) = bare.split_once([' ', '\t']).unwrap_or((bare, ""));
    // In `8. 1. 6.`, the first is a cell like the others.
    let has_twin = || {
        let mut others = after.split_whitespace().take(2);
        others.any(is_exercise_number)
    };
    let label = if first == ">" || is_exercise_number(first) && !has_twin() {
        Some(first)
    } else if bare.starts_with(char::is_alphabetic) && after.starts_with("= ") {
        Some(&bare[..first.len() + " =".len()])
    } else {
        let label = bare.rfind(':').map(|colon| &bare[..=colon]);
        label.filter(|label| label.contains(char::is_alphanumeric) && !label.contains(['|', '"']))
    };
    match label {
        Some(label) => (Some(label), bare[label.len()..].trim_start_matches(' ')),
        None => (None, line),
    }
}

/// Takes off `= 15`, `<- here` or `(given)`.
fn split_remark(line: &str) -> (&str, Option<&str>) {
    if !line.contains(['=', '>', '<', '(', '→', '←']) {
        return (line, None);
    }
    let opens_remark = |rest: &str| {
        let bracketed = rest.strip_prefix('(').unwrap_or_default();
        let word = bracketed.chars().take_while(|it| it.is_alphabetic());
        let after_sign = |sign: &&str| rest.strip_prefix(sign);
        word.count() > 1
            || REMARK_SIGNS.iter().any(|sign| rest.starts_with(sign))
            || TOTAL_SIGNS
                .iter()
                .find_map(after_sign)
                .is_some_and(|it| !it.contains([',', ';', '"']))
    };
    let mut starts = line.match_indices(' ').map(|(at, _)| at + 1);
    match starts.find(|&at| opens_remark(start_of(&line[at..], MOST_QUOTED))) {
        Some(at) => (
            line[..at].trim_end_matches(' '),
            Some(line[at..].trim_end()),
        ),
        None => (line, None),
    }
}

/// Such as `8-1-6`, unless it could be a date.
fn is_dashed(line: &str) -> bool {
    let is_cell =
        |part: &str| part == "?" || part.parse::<u8>().is_ok_and(|it| it.to_string() == part);
    line.split('-').count() >= NARROWEST_GRID && line.split('-').all(is_cell)
}
