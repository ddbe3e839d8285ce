//! The pieces that a text is made of, and how one line is cut into them.

use super::error::Stop;
use super::fields::{between_digits, spaced_groups};
use super::figure::FigureLine;
use super::markup::comments::could_be_table_row;
use super::page::NARROWEST_GRID;
use super::rules::RuleLine;

/// Stands where LaTeX ends a row. Plain text has no control character that it could be taken for.
pub(super) const ROW_END: char = '\u{1e}';
/// Stands where a wrapper shows that one puzzle ends and another may start.
pub(super) const BREAK: char = '\u{1d}';

/// A longer word shows that a line is a sentence. `None` and `null` are not longer.
const LONGEST_WORD_IN_ROW: usize = 4;
const LONGEST_LABEL: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    /// An empty line.
    Gap,
    /// A sure boundary between puzzles.
    Break,
    /// A horizontal line of a frame or a table.
    Frame,
    /// An exercise's label beside the top of a frame.
    Label(&'a str),
    /// A comment, unless the lines round it show that it is a row.
    Comment(&'a str),
    Rule(RuleLine<'a>),
    Figure(FigureLine<'a>),
    /// A line of a program.
    Code(&'a str),
    /// Text that shares its line with a row.
    Aside(&'a str),
    /// A whole line, which may also be a title.
    Line(&'a str),
    /// Part of a line, or of a literal, which can only be a row.
    Row(&'a str),
}

pub(super) type PieceSink<'a, 'b> = &'b mut dyn FnMut(Piece<'a>) -> Result<(), Stop>;

/// Cuts a line that is not empty. `after` is all the text after it, from its end mark on.
pub(super) fn cut_line<'a>(
    line: &'a str,
    after: &'a str,
    sink: PieceSink<'a, '_>,
) -> Result<(), Stop> {
    if could_be_table_row(line) {
        return sink(Piece::Comment(line));
    }
    if let Some(rule) = RuleLine::parse(line) {
        return rule
            .parts()
            .into_iter()
            .try_for_each(|part| sink(Piece::Rule(part)));
    }
    // As MATLAB prints `ans =`, or a statement whose literal starts below.
    if line.trim_end().ends_with('=') && line.trim_start().starts_with(char::is_alphabetic) {
        return sink(Piece::Break);
    }
    if let Some(figure) = FigureLine::parse(line) {
        return sink(Piece::Figure(figure));
    }
    let mut line = line;
    if let Some(length) = label_length(line, after) {
        sink(Piece::Label(line[..length].trim()))?;
        line = &line[length..];
    }
    if let Some((lead_in, rows)) = line.rsplit_once(": ")
        && rows_in(rows).nth(NARROWEST_GRID - 1).is_some()
    {
        sink(Piece::Gap)?;
        sink(Piece::Aside(lead_in))?;
        line = rows;
    }
    if is_frame(line) {
        return sink(Piece::Frame);
    }
    let mut rows = rows_in(line).peekable();
    let first = rows.next().expect("a split gives at least one part");
    if rows.peek().is_none() && !after.starts_with(ROW_END) {
        return sink(Piece::Line(first));
    }
    for row in [first].into_iter().chain(rows) {
        sink(Piece::Row(row))?;
    }
    Ok(())
}

/// Dashes and underscores also spell blanks, so they are a frame only where no row could look so.
pub(super) fn is_frame(line: &str) -> bool {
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

/// The length of a label such as `c)` or `2.`, if it stands left of a frame that goes on below.
pub(super) fn label_length(line: &str, after: &str) -> Option<usize> {
    let is_framed =
        |part: &str| part.len() > 1 && part.starts_with(['|', '+']) && part.ends_with(['|', '+']);
    let length = line.find(['|', '+'])?;
    let label = line[..length].trim();
    let is_label = label.len() <= LONGEST_LABEL
        && label.ends_with([')', '.', ':'])
        && label.contains(char::is_alphanumeric);
    if !is_label || !is_framed(line[length..].trim_end()) {
        return None;
    }
    let below = after.strip_prefix('\n')?.lines().next()?;
    is_framed(below.trim()).then_some(length)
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
