//! Turns markup into plain rows and lines of text. Every line keeps its number, so an error still
//! has its place.
//!
//! The tables of HTML, wikitext, forums and Asymptote are written again, with bars between their cells.
//! Comments, LaTeX and other marks are then blanked out where they stand.

mod asymptote;
pub(in crate::read) mod comments;
mod html;
mod latex;
mod wikitext;

use std::borrow::Cow;

use super::BREAK;
use crate::read::error::{Fault, Span, span_of};
use crate::read::lookalike::normalise;
use crate::read::options::ReadOptions;
use crate::read::rules::RuleLine;
use comments::{COMMENT_MARKS, comment_start};

/// The tags in square brackets that forums use. The first four make a table.
const FORUM_TAGS: [&str; 17] = [
    "table", "tr", "td", "th", "tex", "latex", "math", "code", "pre", "quote", "b", "i", "u",
    "center", "font", "size", "color",
];
const TABLE_TAGS: usize = 4;
/// A noncharacter, which stands for a break until the text has been made plain again.
const TABLE_END: char = '\u{fdd0}';
/// No tag, index or blank between brackets is longer.
const LONGEST_MARK: usize = 60;

/// The text with its tables as rows.
pub(in crate::read) fn without_tables(source: &str) -> Result<Cow<'_, str>, Fault> {
    let mut text = Cow::from(source);
    if text.contains("[/td]") {
        for tag in &FORUM_TAGS[..TABLE_TAGS] {
            let opened = text.replace(&format!("[{tag}]"), &format!("<{tag}>"));
            text = opened
                .replace(&format!("[/{tag}]"), &format!("</{tag}>"))
                .into();
        }
    }
    if wikitext::has_table(&text) {
        text = wikitext::to_text(&text).into();
    }
    if html::is_html(&text) {
        text = html::to_text(&text).into();
    }
    if text.contains("label(") || text.contains("[asy]") {
        text = asymptote::to_text(&text)?.into();
    }
    if matches!(text, Cow::Owned(_)) {
        text = normalise(&text)
            .replace(TABLE_END, &BREAK.to_string())
            .into();
    }
    Ok(text)
}

/// The text with its other markup blanked out. Nothing moves.
pub(in crate::read) fn unwrap(text: &str, options: &ReadOptions) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // A mark that starts one of the user's blanks starts no comment.
    let is_free = |mark: &&str| !options.blanks.iter().any(|blank| blank.starts_with(mark));
    let marks: Vec<&str> = COMMENT_MARKS
        .into_iter()
        .filter(is_free)
        .filter(|mark| text.contains(mark))
        .collect();
    let is_latex = text.contains('\\') || text.contains('$');
    let mut brackets = Brackets {
        forum_tags: Vec::new(),
        has_indices: text.contains("[,1]"),
        has_boxes: text.contains("[ ]"),
    };
    if text.contains("[/") {
        let lower_case = text.to_ascii_lowercase();
        let is_closed = |tag: &&str| lower_case.contains(&format!("[/{tag}]"));
        brackets.forum_tags = FORUM_TAGS.into_iter().filter(is_closed).collect();
    }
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
        brackets.erase(code, &mut replace);
        if is_latex {
            latex::erase(code, &mut replace);
        }
    }
    String::from_utf8(bytes).expect("only whole characters are replaced")
}

/// Which brackets of a text are marks, and hold no cells.
struct Brackets {
    forum_tags: Vec<&'static str>,
    /// R prints `[,1]` over a column and `[1,]` before a row.
    has_indices: bool,
    /// Where `[ ]` is a blank, `[8]` beside it is a cell.
    has_boxes: bool,
}

impl Brackets {
    fn erase(&self, line: &str, replace: &mut impl FnMut(Span, char)) {
        let is_boxed = self.has_boxes && is_row_of_boxes(line);
        for (start, open) in line.match_indices(['[', '(']) {
            let close = if open == "[" { b']' } else { b')' };
            let mut rest = line[start + 1..].bytes().take(LONGEST_MARK);
            let Some(length) = rest.position(|byte| byte == close) else {
                continue;
            };
            let inner = &line[start + 1..][..length];
            let span = start..start + length + 2;
            // A textbook leaves room between brackets for the answer. Code has `f()` and `int[]`.
            let is_room =
                !inner.is_empty() || open == "(" && !line[..start].ends_with(char::is_alphanumeric);
            if is_room && inner.trim_matches(' ').is_empty()
                || open == "(" && is_written_blank(inner)
            {
                replace(span, '?');
            } else if open == "[" && (self.is_forum_tag(inner) || self.is_index(inner)) {
                replace(span, ' ');
            } else if open == "[" && is_boxed {
                replace(start..start + 1, ' ');
                replace(span.end - 1..span.end, ' ');
            }
        }
    }

    fn is_forum_tag(&self, inner: &str) -> bool {
        let name = inner
            .trim_start_matches('/')
            .split('=')
            .next()
            .unwrap_or(inner);
        self.forum_tags
            .iter()
            .any(|tag| name.eq_ignore_ascii_case(tag))
    }

    fn is_index(&self, inner: &str) -> bool {
        let number = inner.strip_prefix(',').or(inner.strip_suffix(','));
        self.has_indices && number.is_some_and(|number| number.parse::<usize>().is_ok())
    }
}

/// Whether the line is `[8] [ ] [6]` or the like.
fn is_row_of_boxes(line: &str) -> bool {
    let is_box = |piece: &str| {
        let inner = piece.trim_start().strip_prefix('[');
        inner.is_some_and(|inner| !inner.trim().contains(['[', ',', ' ']))
    };
    let boxes = line.trim().strip_suffix(']');
    boxes.is_some_and(|boxes| boxes.contains(']') && boxes.split(']').all(is_box))
}

fn is_written_blank(inner: &str) -> bool {
    let mark = inner.trim_matches(' ');
    mark == "?" || !mark.is_empty() && mark.bytes().all(|byte| byte == b'_')
}
