//! Cuts a text into pieces, and so parts the lines of cells from what stands round them.
//!
//! Nothing is guessed here. A line that is not plainly something else is passed on, to be
//! [split](split) into a row.

mod coordinates;
mod fields;
mod lines;
mod literal;
pub(super) mod markup;
pub(super) mod split;

use super::error::{Stop, span_of};
use super::figure::FigureLine;
use super::page;
use super::rules::{Key, RuleLine};

/// Stands where LaTeX ends a row. Plain text has no control character that it could be taken for.
const ROW_END: char = '\u{1e}';
/// Stands where a wrapper shows that one puzzle ends and another may start.
const BREAK: char = '\u{1d}';
/// What ends a statement or a sentence, and says nothing itself.
const PUNCTUATION: [char; 8] = [' ', '\t', '.', ',', ';', ')', '/', '\\'];

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    /// An empty line.
    Gap,
    /// A sure boundary between puzzles.
    Break,
    /// A horizontal line of a frame or a table.
    Frame,
    /// The literal that has just ended, and began at this byte, gave its cells column by column.
    Transposed(usize),
    Rule(RuleLine<'a>),
    Figure(FigureLine<'a>),
    /// A line of a program.
    Code(&'a str),
    /// Text that shares its line with cells.
    Aside(&'a str),
    /// A clue with its row and its column, as in `(1,4)=13`.
    Placed([usize; 2], &'a str),
    /// A row, or a line of text.
    Line(&'a str),
}

pub(super) type PieceSink<'a, 'b> = &'b mut dyn FnMut(Piece<'a>) -> Result<(), Stop>;

/// Where the text `has_code`, a line such as `sum = 0` is no rule.
pub(super) fn pieces<'a>(
    text: &'a str,
    has_code: bool,
    sink: PieceSink<'a, '_>,
) -> Result<(), Stop> {
    let mut rest = text;
    let (mut starts_line, mut after_literal) = (true, false);
    // A line may hold millions of literals, so its end is looked for once.
    let mut end = 0;
    while !rest.is_empty() {
        let start = span_of(text, rest).start;
        if end <= start {
            end = start + rest.find(['\n', ROW_END, BREAK]).unwrap_or(rest.len());
        }
        let (line, after) = rest.split_at(end - start);
        // After a literal, `order=3)` is another argument.
        let rule = RuleLine::parse(line);
        let is_rule = rule.is_some() && !(after_literal && line.contains(')'));
        // In `rule: r1c1 + r2c3 = 10`, the cell r2c3 is not 10.
        let is_condition = rule.is_some_and(|it| it.key == Key::Rule);
        let may_have_clues = !has_code && !after_literal && !is_condition;
        let has_clues = may_have_clues && coordinates::find(line).is_some();
        if let Some(at) = literal::find(rest, line.len()).filter(|_| !is_rule && !has_clues) {
            let (before, literal) = rest.split_at(at);
            lead_in(before, sink)?;
            rest = literal::take(text, start + at, sink)?;
            if literal::is_by_columns(before, literal, rest) {
                sink(Piece::Transposed(start))?;
            }
            rest = rest.trim_start_matches(PUNCTUATION);
            (starts_line, after_literal) = (false, true);
            continue;
        }

        let ends_line = !after.starts_with([ROW_END, BREAK]);
        let is_whole = starts_line && ends_line;
        // A whole line of tabs or commas is a row of empty cells. Part of a line is punctuation.
        let filler: &[char] = if is_whole {
            &[' ']
        } else {
            &[' ', '\t', '.', ',']
        };
        let assigns = is_rule && line.contains('=') && !line.starts_with("title");
        if line.trim_matches(filler).is_empty() {
            if is_whole {
                sink(Piece::Gap)?;
            }
        } else if has_code && !is_condition && (page::is_code(line) || assigns) {
            sink(Piece::Code(line))?;
        } else if has_clues {
            coordinates::take(line, sink)?;
        } else if after_literal && !is_rule {
            sink(Piece::Aside(line))?;
        } else {
            lines::take(line, sink)?;
        }
        if after.starts_with(BREAK) {
            sink(Piece::Break)?;
        }
        rest = after.get(1..).unwrap_or("");
        (starts_line, after_literal) = (ends_line, false);
    }
    Ok(())
}

/// What stands before a literal.
fn lead_in<'a>(before: &'a str, sink: PieceSink<'a, '_>) -> Result<(), Stop> {
    if before.trim().is_empty() {
        return Ok(());
    }
    sink(Piece::Gap)?;
    if before.contains(['=', '(']) || !before.ends_with([' ', ':']) {
        sink(Piece::Code(before))
    } else {
        sink(Piece::Aside(before))
    }
}
