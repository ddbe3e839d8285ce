//! Blanks out what surrounds the cells: comments, declarations and LaTeX. Nothing moves, so a place
//! in the result is the same place in the source.

use super::comments::{COMMENT_MARKS, comment_start, could_be_table_row};
use super::error::{Span, span_of};
use super::latex;
use super::options::ReadOptions;
use super::pieces::BREAK;
use super::rules::RuleLine;

pub(super) fn unwrap(text: &str, options: &ReadOptions) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // A mark that starts one of the user's blanks starts no comment.
    let is_free = |mark: &&str| !options.blanks.iter().any(|blank| blank.starts_with(mark));
    let marks: Vec<&str> = COMMENT_MARKS
        .into_iter()
        .filter(is_free)
        .filter(|mark| text.contains(mark))
        .collect();
    let is_latex = text.contains('\\') || text.contains('$');
    for line in text.split('\n') {
        // Only the lines round it can tell.
        if could_be_table_row(line) {
            continue;
        }
        let start = span_of(text, line).start;
        let mut replace = |span: Span, mark: char| {
            let place = &mut bytes[start..][span];
            place.fill(b' ');
            if let Some(first) = place.first_mut() {
                *first = mark as u8;
            }
        };
        let code = &line[..comment_start(line, &marks)];
        replace(code.len()..line.len(), ' ');
        if RuleLine::parse(code).is_some() {
            continue;
        }
        if let Some(length) = declaration(code) {
            replace(0..length, BREAK);
        } else if is_latex {
            latex::erase(code, &mut replace);
        }
    }
    String::from_utf8(bytes).expect("only whole characters are replaced")
}

/// The length of what precedes a literal, as in `int a[4][4] =`, `grid = np.array(` or `ans =`.
fn declaration(line: &str) -> Option<usize> {
    let starts_with_name = line
        .trim_start()
        .starts_with(|first: char| first.is_alphabetic() || first == '_');
    if !starts_with_name || line.contains('\\') {
        return None;
    }
    let assigned = line
        .split_once('=')
        .or_else(|| line.split_once("<-"))
        .map(|(_, value)| value);
    let mut rest = assigned.unwrap_or(line).trim_start();
    if rest.is_empty() {
        return Some(line.len());
    }
    // Constructors, such as `new int[][]`, `vec!` or `np.array(`.
    while rest.starts_with(char::is_alphabetic) {
        let after_name =
            rest.trim_start_matches(|next: char| next.is_alphanumeric() || "_.:!<>".contains(next));
        let name = &rest[..rest.len() - after_name.len()];
        let is_code =
            assigned.is_some() || name.ends_with([':', '!']) || after_name.starts_with(['(', '[']);
        if !is_code {
            return None;
        }
        rest = after_name.trim_start_matches("[]").trim_start();
        if let Some(argument) = rest.strip_prefix('(').map(str::trim_start)
            && argument.starts_with(['[', '{', '('])
        {
            rest = argument;
        }
    }
    let opens_literal = rest.starts_with(['[', '{'])
        || rest.starts_with("((")
        || assigned.is_some() && rest.starts_with('(');
    opens_literal.then(|| line.len() - rest.len())
}
