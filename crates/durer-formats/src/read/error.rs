//! Errors that point at their place in the source.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Level, Renderer, Snippet};

use crate::advice::{Naming, Remark};
use crate::text::{MOST_QUOTED, printable, start_of};

/// A place in the decoded text, in bytes.
pub(super) type Span = Range<usize>;

/// Where a slice of `text` lies in it.
pub(super) fn span_of(text: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// The number of the line that holds a byte, from 1.
pub(super) fn line_at(text: &str, at: usize) -> usize {
    1 + text[..at].matches('\n').count()
}

/// What is wrong, and where.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub cause: Remark,
}

impl Fault {
    pub(super) fn new(span: Span, cause: impl Into<Remark>) -> Self {
        Self {
            span,
            cause: cause.into(),
        }
    }

    /// Names the cell, whose row and column count from 0 here.
    pub(super) fn in_cell(mut self, row: usize, column: usize) -> Self {
        let (row, column) = (row + 1, column + 1);
        self.cause.text = format!("in row {row}, column {column}, {}", self.cause.text);
        self
    }
}

/// Why a pass over the input ends early.
pub(super) enum Stop {
    Fault(Fault),
    /// The caller wants no more puzzles.
    Enough,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Input that cannot be read. It prints with the file, the line, the cause and an excerpt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The cause, with any advice in the default [`Naming`].
    pub message: String,
    details: Box<Details>,
}

#[derive(Clone, Debug)]
struct Details {
    cause: Remark,
    name: String,
    excerpt: String,
}

impl ReadError {
    pub(super) fn new(name: &str, text: &str, fault: Fault) -> Self {
        let start = start_of(text, fault.span.start).len();
        let end = start_of(text, fault.span.end).len().max(start);
        let line = line_at(text, start);
        let message = fault.cause.to_string();
        let details = Details {
            cause: fault.cause,
            name: printable(name),
            excerpt: excerpt(text, start..end, line),
        };
        Self {
            line,
            message,
            details: Box::new(details),
        }
    }

    /// For a fault that has no place.
    pub(super) fn of_whole(name: &str, cause: Remark) -> Self {
        Self::new(name, "", Fault::new(0..0, cause))
    }

    /// Adds something that may be the real cause.
    pub(super) fn noting(mut self, note: Option<Remark>) -> Self {
        if let Some(note) = note {
            self.details.cause.text += &format!(" ({})", note.text);
            self.details.cause.advice.extend(note.advice);
        }
        self.message = self.details.cause.to_string();
        self
    }

    /// The cause, with its advice as data.
    pub fn cause(&self) -> &Remark {
        &self.details.cause
    }

    /// The lines that underline its place, each after a line end. It may be empty.
    pub fn excerpt(&self) -> &str {
        &self.details.excerpt
    }

    /// The whole error, with its advice in a front end's words.
    pub fn worded(&self, naming: Naming) -> String {
        let Details {
            cause,
            name,
            excerpt,
        } = &*self.details;
        format!(
            "{name}, line {}: {}{excerpt}",
            self.line,
            cause.worded(naming)
        )
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.worded(Naming::default()))
    }
}

impl std::error::Error for ReadError {}

/// The place, underlined in its line. A line may hold millions of cells, so only the
/// neighbourhood of the place goes to the renderer.
fn excerpt(text: &str, place: Span, line: usize) -> String {
    let in_line = |character: &char| *character != '\n';
    let marked: String = text[place.clone()]
        .chars()
        .take_while(in_line)
        .take(MOST_QUOTED)
        .collect();
    if marked.trim().is_empty() {
        return String::new();
    }
    let before: Vec<char> = text[..place.start]
        .chars()
        .rev()
        .take_while(in_line)
        .take(MOST_QUOTED)
        .collect();
    let before = printable(&before.into_iter().rev().collect::<String>());
    let after: String = text[place.start + marked.len()..]
        .chars()
        .take_while(in_line)
        .take(MOST_QUOTED)
        .collect();
    let marked = printable(&marked);
    let source = format!("{before}{marked}{}", printable(&after));

    let underline = Level::Error.span(before.len()..before.len() + marked.len());
    let message = Level::Error.title("").snippet(
        Snippet::source(&source)
            .line_start(line)
            .annotation(underline),
    );
    // Three stretches of characters, each up to two columns wide, and the margin.
    let drawn = Renderer::plain()
        .term_width(8 * MOST_QUOTED)
        .render(message)
        .to_string();
    // The first line is the empty title, and the last closes the margin.
    drawn
        .lines()
        .skip(1)
        .take(3)
        .flat_map(|line| ["\n", line])
        .collect()
}
