//! The pieces of one line: rules, a frame, or one or more rows.

use super::fields::{between_digits, spaced_groups};
use super::split::is_exercise_number;
use super::{Piece, PieceSink};
use crate::read::error::Stop;
use crate::read::figure::FigureLine;
use crate::read::row::NARROWEST_GRID;
use crate::read::rules::RuleLine;

/// A longer word shows that a line is a sentence. `None` and `null` are not longer.
const LONGEST_WORD_IN_ROW: usize = 4;

pub(super) fn take<'a>(mut line: &'a str, sink: PieceSink<'a, '_>) -> Result<(), Stop> {
    if let Some(rule) = RuleLine::parse(line) {
        return rule.parts().try_for_each(|part| sink(Piece::Rule(part)));
    }
    // As MATLAB prints `ans =`, or a statement whose literal starts below.
    if line.trim_end().ends_with('=') && line.trim_start().starts_with(char::is_alphabetic) {
        return sink(Piece::Break);
    }
    if let Some(figure) = FigureLine::parse(line) {
        return sink(Piece::Figure(figure));
    }
    if let Some((lead_in, rest)) = split_lead_in(line) {
        sink(Piece::Gap)?;
        sink(Piece::Aside(lead_in))?;
        line = rest;
    }
    if is_frame(line) {
        return sink(Piece::Frame);
    }
    rows_in(line).try_for_each(|row| sink(Piece::Line(row)))
}

/// The words or the number before a whole grid, or before the top of a frame.
fn split_lead_in(line: &str) -> Option<(&str, &str)> {
    let numbered = line.trim_start().split_once(' ');
    let numbered = numbered.filter(|(first, _)| is_exercise_number(first));
    let parts = line.rsplit_once(": ").or(numbered);
    parts.filter(|(_, rest)| is_frame(rest) || rows_in(rest).nth(NARROWEST_GRID - 1).is_some())
}

/// Dashes and underscores also spell blanks, so they are a frame only where no row could look so.
fn is_frame(line: &str) -> bool {
    let line = line.trim();
    if !line.chars().all(|character| "-=+:|_ ".contains(character)) {
        return false;
    }
    if line.contains(['=', '+', ':']) {
        true
    } else if line.contains('|') {
        line.contains("--")
    } else {
        line.len() >= 3 && !line.contains(' ')
    }
}

/// Splits at ` / ` or `;` where those stand between rows, and not inside or between cells.
pub(super) fn rows_in(line: &str) -> impl Iterator<Item = &str> {
    let separator = [" / ", ";"]
        .into_iter()
        .find(|separator| separates_rows(line, separator));
    match separator {
        Some(separator) => without_last(line, separator).split(separator),
        // A line holds no `BREAK`, so this is the line alone.
        None => line.split("\u{1d}"),
    }
}

/// The last row may have a separator after it.
fn without_last<'a>(line: &'a str, separator: &str) -> &'a str {
    let bare = line.trim_end_matches(' ');
    bare.strip_suffix(separator.trim_end()).unwrap_or(bare)
}

fn separates_rows(line: &str, separator: &str) -> bool {
    // In a table, a spaced slash is part of a fraction.
    let in_table = || separator == " / " && line.contains(['|', '&', '\t', ';']);
    if !line.contains(separator.trim_end()) || in_table() {
        return false;
    }
    let may_be_table = separator == ";" && line.matches(';').nth(1).is_some();
    let (mut parts, mut rows) = (0, 0);
    for part in without_last(line, separator)
        .split(separator)
        .map(str::trim)
    {
        if part
            .split(|next: char| !next.is_alphabetic())
            .any(|word| word.chars().count() > LONGEST_WORD_IN_ROW)
        {
            return false;
        }
        parts += 1;
        if has_several_cells(part) && !(may_be_table && is_grouped_number(part)) {
            rows += 1;
        }
    }
    2 * rows > parts
}

fn has_several_cells(part: &str) -> bool {
    let comma_separates = part
        .find(',')
        .is_some_and(|at| !between_digits(part, at) || part[at + 1..].contains(','));
    comma_separates || part.contains([' ', '\t', '|', '&'])
}

/// `8 250` is too short for a row of a grid, and no cell starts as the last group of `1 250 000`
/// does. `108 101 106` is a row.
fn is_grouped_number(part: &str) -> bool {
    spaced_groups(part).is_some_and(|groups| groups == 2 || part.contains(" 0"))
}
