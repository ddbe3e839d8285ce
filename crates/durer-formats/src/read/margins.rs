//! Finds the rows that have a label or a remark beside them.
//!
//! By itself, such a line could as well be a title, or a row with a slip. So its margins are cut
//! off only if what is left makes a whole square with the lines round it.

use super::cells::{Line, Splitter};
use super::error::{Span, span_of};
use super::page::NARROWEST_GRID;
use super::pieces::is_frame;
use super::token::Cell;

/// A line with only these characters has no margin.
const PLAIN: &str = "0123456789 \t,;|&?*._-";

/// The longest stretch of a line that is cells.
#[derive(Clone)]
struct Core {
    span: Span,
    form: RowForm,
    has_margin: bool,
    /// Its margin is one word, which could stand in the place of a cell.
    has_one_word: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct RowForm {
    /// Inside any frame.
    width: usize,
    barred: bool,
}

/// One way to gather a block of rows.
struct Pass {
    crosses_gaps: bool,
    /// Where its last block ended. Those rows are not tried again.
    tried_to: usize,
}

impl Pass {
    /// First up to the nearest empty lines, and then across them.
    fn both() -> [Self; 2] {
        [false, true].map(|crosses_gaps| Self {
            crosses_gaps,
            tried_to: 0,
        })
    }
}

/// The cells of each row that has a margin, in order.
pub(super) fn cores(splitter: &mut Splitter) -> Vec<Span> {
    let text = splitter.text;
    let mut cores = Vec::new();
    let mut judged_to = 0;
    let mut passes = Pass::both();
    for line in text.split('\n') {
        let span = span_of(text, line);
        if span.start < judged_to || line.chars().all(|character| PLAIN.contains(character)) {
            continue;
        }
        let Some(core) = core(splitter, line) else {
            continue;
        };
        if !core.has_margin || core.form.width < NARROWEST_GRID {
            continue;
        }
        for pass in &mut passes {
            if span.start < pass.tried_to {
                continue;
            }
            let above = text[judged_to..span.start].rsplit('\n').skip(1);
            let below = text[span.end..].split('\n').skip(1);
            let above = alike(splitter, above, core.form, pass.crosses_gaps);
            let below = alike(splitter, below, core.form, pass.crosses_gaps);
            let mut block = above.rows;
            block.reverse();
            block.push(core.clone());
            block.extend(below.rows);
            pass.tried_to = block[block.len() - 1].span.end;

            let has_column_of_words = block.iter().all(|row| row.has_one_word);
            let is_doubtful = above.meets_bars || below.meets_bars || has_column_of_words;
            if block.len() == core.form.width && !is_doubtful {
                judged_to = pass.tried_to;
                passes = Pass::both();
                block.retain(|row| row.has_margin);
                cores.extend(block.into_iter().map(|row| row.span));
                break;
            }
        }
    }
    cores
}

/// Neighbouring rows of one form.
struct Alike {
    rows: Vec<Core>,
    /// They are framed and the next line has bars too, so the frame may be empty cells.
    meets_bars: bool,
}

/// The next rows for as long as they have this form, up to one more than a square has room for.
fn alike<'a>(
    splitter: &mut Splitter<'a>,
    lines: impl Iterator<Item = &'a str>,
    form: RowForm,
    crosses_gaps: bool,
) -> Alike {
    let is_passed = |line: &str| match line.trim() {
        "" => crosses_gaps,
        line => is_frame(line),
    };
    let (mut rows, mut meets_bars) = (Vec::new(), false);
    for line in lines.filter(|line| !is_passed(line)).take(form.width) {
        match core(splitter, line) {
            Some(row) if row.form == form => rows.push(row),
            _ => {
                meets_bars = form.barred && line.contains('|');
                break;
            }
        }
    }
    Alike { rows, meets_bars }
}

fn core<'a>(splitter: &mut Splitter<'a>, line: &'a str) -> Option<Core> {
    let whole = line.trim();
    let mut cells = line;
    if !matches!(splitter.line(line), Ok(Line::Row(_))) {
        cells = &whole[longest_stretch(splitter, whole)?];
        let label = whole[..span_of(whole, cells).start].trim_end();
        if label.contains(' ') && !label.ends_with([':', ')', ']', '=']) {
            return None;
        }
    }
    let Ok(Line::Row(row)) = splitter.line(cells) else {
        return None;
    };
    let has_margin = cells.trim().len() < whole.len();
    // What was cut off next to a separator stood in the place of a cell.
    let ends = [row.cells.first(), row.cells.last()];
    if has_margin && !row.barred && ends.contains(&Some(&Cell::Empty)) {
        return None;
    }
    let margin = whole.strip_prefix(cells).or(whole.strip_suffix(cells));
    let is_word = |margin: &str| margin.trim().chars().all(char::is_alphabetic);
    let frame = if row.barred { 2 } else { 0 };
    Some(Core {
        span: span_of(splitter.text, cells),
        form: RowForm {
            width: row.width().saturating_sub(frame),
            barred: row.barred,
        },
        has_margin,
        has_one_word: has_margin && margin.is_some_and(is_word),
    })
}

/// Of the words that are cells or separators, the longest stretch.
fn longest_stretch<'a>(splitter: &mut Splitter<'a>, line: &'a str) -> Option<Span> {
    let mut longest: Option<Span> = None;
    let mut start = None;
    for word in line.split_whitespace() {
        if !matches!(splitter.line(word), Ok(Line::Row(_))) {
            start = None;
            continue;
        }
        let span = span_of(line, word);
        let stretch = *start.get_or_insert(span.start)..span.end;
        if longest
            .as_ref()
            .is_none_or(|known| known.len() < stretch.len())
        {
            longest = Some(stretch);
        }
    }
    longest
}
