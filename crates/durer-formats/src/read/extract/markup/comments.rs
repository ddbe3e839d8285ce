//! Tells a comment from a cell that starts as one does.

use crate::read::expression;
use crate::read::row::NARROWEST_GRID;
use crate::read::token::is_blank_mark;

pub(in crate::read) const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];
/// Whatever ends a cell of a table.
const CELL_ENDS: [char; 5] = [',', ';', '\t', '|', '&'];
const ROW_ENDS: [char; 8] = ['/', '\\', '[', ']', '(', ')', '{', '}'];

/// Where the line's comment starts, or its length if it has none.
///
/// A line that could be a row keeps its comment. Only the rows round it can tell which it is.
pub(super) fn comment_start(line: &str, marks: &[&str]) -> usize {
    let bare = line.trim();
    if bare.starts_with("```")
        || bare.starts_with("sep=")
        || bare.starts_with("/*") && bare.ends_with("*/")
    {
        return 0;
    }
    // A spreadsheet quotes a comment that holds a separator.
    let quotes = line.len() - line.trim_start_matches('"').len();
    let starts_word = |at: usize| at == quotes || line[..at].ends_with(char::is_whitespace);
    let first = |mark: &&str| line.match_indices(mark).find(|&(at, _)| starts_word(at));
    let stands_twice = |mark| line.split(' ').filter(|&word| word == mark).count() > 1;
    match marks.iter().filter_map(first).min() {
        None => line.len(),
        Some((at, mark)) if could_be_cell(line, at + mark.len()) => line.len(),
        Some((at, _)) if at == quotes => 0,
        Some((_, mark)) if stands_twice(mark) => line.len(),
        Some((at, _)) => at,
    }
}

/// Whether the mark that ends at `end` could be a blank, or start a slip such as `#N/A` or `#5`.
fn could_be_cell(line: &str, end: usize) -> bool {
    let words = || {
        let words = line.split(|next| next == ' ' || CELL_ENDS.contains(&next));
        let words = words.map(|word| word.trim_matches(ROW_ENDS));
        words.filter(|word| !word.is_empty())
    };
    let is_cell =
        |word: &str| word == "*" || is_blank_mark(word) || expression::parse(word).is_ok();
    let is_table = line.matches(CELL_ENDS).nth(NARROWEST_GRID - 2).is_some();
    let is_row = is_table || words().nth(NARROWEST_GRID - 1).is_some();
    if line[end..].starts_with(' ') || line[end..].is_empty() {
        return is_row && words().all(is_cell) && line.contains('#');
    }
    let name = line[end..]
        .split([' ', ',', ';', '\t', '"'])
        .next()
        .unwrap_or_default();
    let is_error_value = name.contains(['/', '!', '?'])
        && name.starts_with(char::is_uppercase)
        && !name.contains(char::is_lowercase);
    let is_slip = |word: &&str| !is_cell(word) && !word.strip_prefix('#').is_some_and(is_cell);
    let most_slips = usize::from(!words().any(|word| word.starts_with('#') && !is_slip(&word)));
    is_error_value || is_table || is_row && words().filter(is_slip).count() <= most_slips
}
