//! Blanks out what surrounds the cells: comments, declarations and LaTeX. Nothing moves, so a place
//! in the result is the same place in the source.

use super::error::{Span, span_of};
use super::latex;
use super::options::ReadOptions;
use super::pieces::BREAK;
use super::rules::RuleLine;

const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];
/// Whatever ends a cell of a table.
const CELL_ENDS: [char; 5] = [',', ';', '\t', '|', '&'];
/// No error value of a spreadsheet is longer, in any language.
const LONGEST_ERROR_VALUE: usize = 20;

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

fn comment_start(line: &str, marks: &[&str]) -> usize {
    let bare = line.trim();
    if bare.starts_with("```")
        || bare.starts_with("sep=")
        || bare.starts_with("/*") && bare.ends_with("*/")
    {
        return 0;
    }
    let mut start = line.len();
    // A spreadsheet quotes a comment that holds a separator.
    let quotes = line.len() - line.trim_start_matches('"').len();
    for mark in marks {
        let opens_comment = |&at: &usize| {
            let starts_word = at == quotes || line[..at].ends_with(char::is_whitespace);
            starts_word && !is_error_value(line, at)
        };
        if let Some(at) = line
            .match_indices(mark)
            .map(|(at, _)| at)
            .find(opens_comment)
        {
            start = start.min(at);
        }
    }
    if start == quotes && start < line.len() {
        0
    } else {
        start
    }
}

/// Whether the `#` at `at` starts a spreadsheet's `#N/A`, `#REF!`, `#NV` or `###`, which is a cell.
fn is_error_value(line: &str, at: usize) -> bool {
    let Some(rest) = line[at..].strip_prefix('#') else {
        return false;
    };
    let belongs = |character: char| character.is_uppercase() || "#/0!?¡¿".contains(character);
    let length: usize = rest
        .chars()
        .take(LONGEST_ERROR_VALUE)
        .take_while(|&next| belongs(next))
        .map(char::len_utf8)
        .sum();
    let (name, after) = rest.split_at(length);
    let ends_cell = after.trim_start_matches([' ', '"']).starts_with(CELL_ENDS);
    let ends_word = ends_cell || after.is_empty() || after.starts_with([' ', '"']);
    let is_typical = name.contains(char::is_uppercase) && name.contains(['/', '!', '?']);
    let ends_row = after.is_empty() && line[..at].ends_with('\t');
    ends_word && is_typical || (ends_cell || ends_row) && name.len() > 1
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
