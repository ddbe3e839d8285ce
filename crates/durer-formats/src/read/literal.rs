//! Cuts a text into pieces: at line ends, at `\\`, and by the brackets of a programming language.
//!
//! In a literal, the innermost brackets hold the rows, and the brackets round them end a puzzle.

use super::error::{Fault, Stop, span_of};
use super::limits::{DEEPEST_BRACKETS, TOO_DEEP};
use super::pieces::{self, BREAK, Piece, PieceSink, ROW_END};
use super::token::is_blank_word;

/// What may stand before an inner bracket.
const CONSTRUCTORS: [&str; 4] = ["vec!", "listOf", "arrayOf", "intArrayOf"];

pub(super) fn split<'a>(text: &'a str, sink: PieceSink<'a, '_>) -> Result<(), Stop> {
    let mut rest = text;
    let mut starts_line = true;
    while !rest.is_empty() {
        if let Some(after) = literal(text, rest, sink)? {
            rest = after;
            starts_line = false;
            continue;
        }
        let (line, after) = rest.split_at(rest.find(['\n', ROW_END, BREAK]).unwrap_or(rest.len()));
        let ends_line = !after.starts_with([ROW_END, BREAK]);
        let is_whole = starts_line && ends_line;
        // A whole line of tabs or commas is a row of empty cells. Part of a line is punctuation.
        let filler: &[char] = if is_whole {
            &[' ']
        } else {
            &[' ', '\t', '.', ',']
        };
        if !line.trim_matches(filler).is_empty() {
            pieces::cut_line(line, after, sink)?;
        } else if is_whole {
            sink(Piece::Gap)?;
        }
        if after.starts_with(BREAK) {
            sink(Piece::Break)?;
        }
        rest = after.get(1..).unwrap_or("");
        starts_line = ends_line;
    }
    Ok(())
}

/// A bracket that is open.
struct Bracket {
    at: usize,
    /// Where its last inner group ended, if it has one.
    after_group: Option<usize>,
    has_separator: bool,
}

/// If `rest` starts with brackets, takes their rows and returns what follows.
fn literal<'a>(
    text: &'a str,
    rest: &'a str,
    sink: PieceSink<'a, '_>,
) -> Result<Option<&'a str>, Stop> {
    let rest = rest.trim_start_matches([' ', '\t']);
    if rest
        .strip_prefix(['[', '{', '('])
        .is_none_or(starts_with_word)
    {
        return Ok(None);
    }
    let start = span_of(text, rest).start;
    let mut stack: Vec<Bracket> = Vec::new();
    for (at, byte) in (start..).zip(rest.bytes()) {
        match byte {
            b'[' | b'{' | b'(' if stack.len() == DEEPEST_BRACKETS => {
                return Err(Fault::new(at..at + 1, TOO_DEEP).into());
            }
            b'[' | b'{' | b'(' => stack.push(Bracket {
                at,
                after_group: None,
                has_separator: false,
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
                    return Err(Fault::new(
                        at..at + 1,
                        "this bracket does not match the one that is open",
                    )
                    .into());
                }
                // Parentheses round one cell, as in (-1), belong to the cell.
                let wraps_cell = byte == b')' && !open.has_separator && open.after_group.is_none();
                if wraps_cell && stack.is_empty() {
                    return Ok(None);
                } else if wraps_cell {
                    continue;
                }
                if let Some(after_group) = open.after_group {
                    between_groups(text, after_group, at)?;
                    sink(Piece::Break)?;
                } else {
                    innermost(&text[open.at + 1..at], stack.is_empty(), sink)?;
                }
                let Some(outer) = stack.last_mut() else {
                    return Ok(Some(after_literal(&text[at + 1..])));
                };
                between_groups(text, outer.after_group.unwrap_or(outer.at + 1), open.at)?;
                outer.after_group = Some(at + 1);
            }
            _ => {}
        }
    }
    let at = stack.last().map_or(start, |open| open.at);
    Err(Fault::new(at..at + 1, "this bracket is never closed").into())
}

/// Whether bracketed text starts as a title does, and not with a cell or a constructor.
fn starts_with_word(inner: &str) -> bool {
    let rest = inner.trim_start_matches(char::is_alphabetic);
    let word = &inner[..inner.len() - rest.len()];
    word.chars().count() > 1 && !is_blank_word(word) && !rest.starts_with(['!', '[', '('])
}

fn between_groups(text: &str, from: usize, to: usize) -> Result<(), Fault> {
    let stray = text[from..to]
        .trim_matches(|character: char| character.is_whitespace() || ",;".contains(character));
    if stray.is_empty() || CONSTRUCTORS.contains(&stray) {
        return Ok(());
    }
    Err(Fault::new(
        span_of(text, stray),
        "this stands outside the brackets of any row",
    ))
}

/// Skips the end of a statement, such as `);` or `, dtype=int)`.
fn after_literal(rest: &str) -> &str {
    let rest = rest.trim_start_matches([' ', '\t', ',', ';', ')', '/', '\\']);
    if rest.starts_with("dtype") {
        rest.trim_start_matches(|character| character != '\n')
    } else {
        rest
    }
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
        for row in pieces::rows_in(line) {
            sink(Piece::Row(without_last_comma(row)))?;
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
