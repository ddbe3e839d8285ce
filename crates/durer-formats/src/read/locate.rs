//! Cuts a text into pieces, and so parts the rows from what stands round them.
//!
//! Rows are the lines that hold only cells, the literals in any statement, and the middles of lines
//! that `margins` has found. What shares a line with them is an aside.

use super::error::{Span, Stop, span_of};
use super::literal;
use super::page::{self, Page};
use super::pieces::{self, BREAK, Piece, PieceSink, ROW_END};
use super::rules::RuleLine;

/// What ends a statement or a sentence, and says nothing itself.
const PUNCTUATION: [char; 8] = [' ', '\t', '.', ',', ';', ')', '/', '\\'];

/// `cores` are the cells of the lines that have margins, in order.
pub(super) fn split<'a>(
    text: &'a str,
    cores: &[Span],
    page: Option<Page>,
    sink: PieceSink<'a, '_>,
) -> Result<(), Stop> {
    let mut cores = cores.iter().peekable();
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
        let is_rule = RuleLine::parse(line).is_some() && !(after_literal && line.contains(')'));
        if !is_rule && let Some(at) = literal::find(rest, line.len()) {
            lead_in(&line[..at], page, sink)?;
            rest = literal::take(text, start + at, sink)?.trim_start_matches(PUNCTUATION);
            (starts_line, after_literal) = (false, true);
            continue;
        }

        while cores.next_if(|core| core.start < start).is_some() {}
        let ends_line = !after.starts_with([ROW_END, BREAK]);
        let is_whole = starts_line && ends_line;
        // A whole line of tabs or commas is a row of empty cells. Part of a line is punctuation.
        let filler: &[char] = if is_whole {
            &[' ']
        } else {
            &[' ', '\t', '.', ',']
        };
        let is_program = page.is_some_and(|page| page.has_code)
            && (page::is_code(line) || is_rule && line.contains('=') && !line.starts_with("title"));
        if line.trim_matches(filler).is_empty() {
            if is_whole {
                sink(Piece::Gap)?;
            }
        } else if is_program || page::is_multiple_choice(line) {
            sink(Piece::Code(line))?;
        } else if after_literal && !is_rule {
            sink(Piece::Aside(line))?;
        } else if let Some(core) = cores.next_if(|core| core.end <= end)
            && pieces::label_length(line, after).is_none()
        {
            sink(Piece::Aside(&text[start..core.start]))?;
            sink(Piece::Row(&text[core.clone()]))?;
            sink(Piece::Aside(&text[core.end..end]))?;
        } else {
            pieces::cut_line(line, after, sink)?;
        }
        if after.starts_with(BREAK) {
            sink(Piece::Break)?;
        }
        rest = after.get(1..).unwrap_or("");
        (starts_line, after_literal) = (ends_line, false);
    }
    Ok(())
}

/// What stands before a literal. In a page, each statement stands alone.
fn lead_in<'a>(before: &'a str, page: Option<Page>, sink: PieceSink<'a, '_>) -> Result<(), Stop> {
    if before.trim().is_empty() {
        Ok(())
    } else if !before.contains(['=', '(']) {
        sink(Piece::Gap)?;
        sink(Piece::Aside(before))
    } else if page.is_some() {
        sink(Piece::Code(before))
    } else {
        sink(Piece::Gap)
    }
}
