//! Finds the literals of a programming language, in any statement, and takes their rows.
//!
//! In a literal, the innermost brackets hold the rows, and the brackets round them end a puzzle.

use super::{Piece, PieceSink, lines};
use crate::read::error::{Fault, Stop, span_of};
use crate::read::expression;
use crate::read::limits::{DEEPEST_BRACKETS, TOO_DEEP};
use crate::read::row::NARROWEST_GRID;
use crate::read::token::is_blank_word;
use crate::text::start_of;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// A literal is known by this many bytes at its start.
const LONGEST_HEAD: usize = 400;
/// No statement has this many brackets before its literal.
const MOST_BRACKETS_BEFORE: usize = 200;

/// Where the first literal starts, within the `line` bytes at the start of `rest`.
pub(super) fn find(rest: &str, line: usize) -> Option<usize> {
    let openers = rest[..line].match_indices(OPENERS);
    let mut openers = openers.map(|(at, _)| at).take(MOST_BRACKETS_BEFORE);
    openers.find(|&at| {
        let before = &rest[..at];
        let Some(Head {
            depth,
            items,
            is_repeated,
        }) = head(&rest[at..])
        else {
            return false;
        };
        if before.trim_start().is_empty() {
            // `(-1) 2 3` is a row, and `[1] Dürer` a footnote.
            let ends_line = rest[..line].trim_end().ends_with([']', '}']);
            return depth > 1 || items > 1 || ends_line && !rest[at..].starts_with('(');
        }
        // In a sentence, one list is more likely the values than the grid.
        let is_remark = rest[at..].starts_with('(')
            && start_of(&rest[at + 1..], LONGEST_HEAD)
                .split(' ')
                .next()
                .is_some_and(|it| {
                    it.len() > 1 && it.chars().all(char::is_alphabetic) && !is_blank_word(it)
                });
        let follows_word =
            is_remark || before.ends_with(' ') && before.trim_end().ends_with(char::is_alphabetic);
        let is_call = before.ends_with(char::is_alphanumeric) && rest[at..].starts_with('(');
        let fewest = if is_call {
            NARROWEST_GRID.pow(2)
        } else {
            NARROWEST_GRID
        };
        depth > 1 && (items > 1 || !is_call) || items >= fewest && (!follows_word || is_repeated)
    })
}

/// R and MATLAB fill a matrix column by column, and `t(…)`, `'` or `.T` transposes one.
pub(super) fn is_by_columns(before: &str, literal: &str, after: &str) -> bool {
    let name = before
        .trim_end_matches(['c', '(', ' ', '='])
        .trim_end_matches("(data");
    let calls = |names: &[&str]| names.iter().any(|it| name.ends_with(it));
    let is_vector = before.ends_with('c') || literal[1..].trim_start().starts_with("c(");
    let fills_columns = if is_vector {
        let rest_of_call = start_of(&literal[literal.find(')').unwrap_or(0)..], LONGEST_HEAD);
        let arguments = rest_of_call.replace(' ', "");
        let is_matrix =
            calls(&["matrix", "array", "structure", "cbind"]) || arguments.contains("matrix(");
        is_matrix && !arguments.contains("byrow=T") && !arguments.contains(",TRUE)")
    } else {
        calls(&["reshape"]) && !calls(&[".reshape"])
    };
    let is_in_t = before
        .split([' ', '-', '='])
        .any(|call| call.starts_with("t("));
    let has_mark = after.starts_with('\'') && !before.contains('\'')
        || after.trim_start_matches(')').starts_with(".T");
    fills_columns != (is_in_t || has_mark)
}

/// The start of a literal: some opening brackets, and then the items of its first row.
struct Head {
    depth: usize,
    items: usize,
    /// Another bracket follows that row.
    is_repeated: bool,
}

/// `None` unless at least half of the items are cells. A slip in one is an error, found later.
fn head(text: &str) -> Option<Head> {
    let (mut rest, mut depth) = (start_of(text, LONGEST_HEAD), 0);
    let mut may_be_call = false;
    while let Some(inner) = without_constructor(rest).strip_prefix(OPENERS) {
        // Parentheses round one cell, as in (-1), belong to the cell.
        let first = inner.split([',', ';', ' ', '\n']).next().unwrap_or(inner);
        if depth > 0 && rest.trim_start().starts_with('(') && first.contains(')') {
            break;
        }
        may_be_call = depth > 0 && !rest.trim_start().starts_with(['[', '{']);
        (rest, depth) = (inner, depth + 1);
    }
    let (mut cells, mut words, mut open) = (0, 0, 0);
    let closes_row = |character| {
        open += i32::from(OPENERS.contains(&character)) - i32::from(CLOSERS.contains(&character));
        open < 0
    };
    let (row, after) = rest.split_at(rest.find(closes_row).unwrap_or(rest.len()));
    // Such as the cell `(x - 1)`, where the dash is no blank.
    let is_formula = expression::parse(row.trim()).is_ok_and(|it| !it.formula.terms.is_empty());
    if depth == 1 && !text.starts_with('[') && is_formula {
        return None;
    }
    // A block that starts with a call, such as `{ fill(0, 0);`, has no second row.
    let next = after.get(1..).unwrap_or_default();
    let next = next.trim_start_matches([',', ' ', '\n', '\t']);
    let is_repeated = without_constructor(next).starts_with(OPENERS);
    if may_be_call && !after.is_empty() && (row.is_empty() || !is_repeated) {
        return None;
    }
    for item in row.replace(" + ", "+").split([',', ';', ' ', '\n', '\t']) {
        let item = item.trim_matches(['"', '\'']);
        let is_mark =
            item.len() == 1 && !item.contains(['=', '<', '>']) || item.starts_with(['_', '?']);
        if is_mark || is_blank_word(item) || expression::parse(item).is_ok() {
            cells += 1;
        } else if item.contains(['=', '<', '[']) {
            return None;
        } else if !item.is_empty() {
            words += 1;
        }
    }
    let is_empty_row = cells + words == 0 && row.contains(',');
    let items = (cells + words).max(row.matches(',').count());
    (cells > 0 && cells >= words || is_empty_row || depth > 1 && cells + words == 0).then_some(
        Head {
            depth,
            items,
            is_repeated,
        },
    )
}

/// Skips what may stand before an inner bracket, such as `vec!`, `listOf` or `new int[]`.
fn without_constructor(text: &str) -> &str {
    let text = text.trim_start();
    let named = text.strip_prefix("new ").unwrap_or(text);
    let after = named.trim_start_matches(|it: char| it.is_alphabetic() || "_.:!<>".contains(it));
    // One letter before a bracket is a factor, but for R's `c(8, 1, 6)`.
    let name = &named[..named.len() - after.len()];
    let is_name = name.len() > 1 && name.starts_with(char::is_alphabetic) || name == "c";
    let after = after.trim_start_matches("[]");
    if is_name && (after.is_empty() || after.starts_with(OPENERS)) {
        after
    } else {
        text
    }
}

/// A bracket that is open.
struct Bracket {
    at: usize,
    /// Where its last inner group ended, if it has one.
    after_group: Option<usize>,
    has_separator: bool,
    /// It is a call, whose other arguments are no part of the literal.
    is_call: bool,
}

/// Takes the rows of the literal that starts at the byte `start`, and returns what follows it.
pub(super) fn take<'a>(
    text: &'a str,
    start: usize,
    sink: PieceSink<'a, '_>,
) -> Result<&'a str, Stop> {
    let mut stack: Vec<Bracket> = Vec::new();
    for (at, byte) in (start..).zip(text[start..].bytes()) {
        match byte {
            b'[' | b'{' | b'(' if stack.len() == DEEPEST_BRACKETS => {
                return Err(Fault::new(at..at + 1, TOO_DEEP).into());
            }
            b'[' | b'{' | b'(' => stack.push(Bracket {
                at,
                after_group: None,
                has_separator: false,
                is_call: stack.is_empty()
                    && byte == b'('
                    && text[..at].ends_with(char::is_alphanumeric),
            }),
            b',' | b';' | b' ' | b'\n' => {
                stack.last_mut().expect("a bracket is open").has_separator = true
            }
            b']' | b'}' | b')' => {
                let open = stack.pop().expect("the last closing bracket ends the loop");
                if !matches!(
                    (text.as_bytes()[open.at], byte),
                    (b'[', b']') | (b'{', b'}') | (b'(', b')')
                ) {
                    let cause = "this bracket does not match the one that is open";
                    return Err(Fault::new(at..at + 1, cause).into());
                }
                // Neither `(-1)` nor the brackets of `int[]{` hold a row.
                let wraps_cell = byte == b')' && !open.has_separator && open.after_group.is_none();
                let is_type = open.at + 1 == at && text[..open.at].ends_with(char::is_alphabetic);
                if (wraps_cell || is_type) && !stack.is_empty() {
                    continue;
                }
                if let Some(after_group) = open.after_group {
                    if !open.is_call {
                        between_groups(text, after_group, at)?;
                    }
                    sink(Piece::Break)?;
                } else {
                    let is_alone = stack.iter().all(|outer| outer.is_call);
                    innermost(&text[open.at + 1..at], is_alone, sink)?;
                }
                let Some(outer) = stack.last_mut() else {
                    return Ok(&text[at + 1..]);
                };
                between_groups(text, outer.after_group.unwrap_or(outer.at + 1), open.at)?;
                outer.after_group = Some(at + 1);
                if outer.is_call && open.after_group.is_some() {
                    return Ok(&text[at + 1..]);
                }
            }
            _ => {}
        }
    }
    let at = stack.last().map_or(start, |open| open.at);
    Err(Fault::new(at..at + 1, "this bracket is never closed").into())
}

fn between_groups(text: &str, from: usize, to: usize) -> Result<(), Fault> {
    let stray = text[from..to]
        .trim_matches(|character: char| character.is_whitespace() || ",;".contains(character));
    let is_before_bracket = text[to..].starts_with(OPENERS) && text[..to].ends_with(stray);
    if stray.is_empty() || is_before_bracket && without_constructor(stray).is_empty() {
        return Ok(());
    }
    Err(Fault::new(
        span_of(text, stray),
        "this stands outside the brackets of any row",
    ))
}

/// Takes the rows of brackets that hold no others. If no brackets hold them either, a line end also
/// ends a row, unless a comma shows that the list goes on.
fn innermost<'a>(
    content: &'a str,
    is_outermost: bool,
    sink: PieceSink<'a, '_>,
) -> Result<(), Stop> {
    let mut rows = 0;
    let mut start = 0;
    let line_ends = is_outermost.then(|| content.match_indices('\n').map(|(at, _)| at));
    for end in line_ends.into_iter().flatten().chain([content.len()]) {
        let is_last = end == content.len();
        let line = content[start..end].trim();
        if line.ends_with(',') && !is_last {
            continue;
        }
        start = end;
        // Empty brackets are one empty row, which no grid accepts.
        if line.is_empty() && !(is_last && rows == 0) {
            continue;
        }
        for row in lines::rows_in(line) {
            sink(Piece::Line(without_last_comma(row)))?;
            rows += 1;
        }
    }
    if rows > 1 { sink(Piece::Break) } else { Ok(()) }
}

/// Code allows a comma after the last item, which is no empty cell.
fn without_last_comma(row: &str) -> &str {
    let row = row.trim();
    row.strip_suffix(',')
        .filter(|items| items.split(',').all(|item| !item.trim().is_empty()))
        .unwrap_or(row)
}
