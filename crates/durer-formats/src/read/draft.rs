//! A puzzle as it was written, before what it leaves unsaid is settled.

use durer_core::Shape;

use super::error::{Span, Stop};
use super::limits::MOST_NOTES;
use super::rules::Stated;
use super::spelling::Spelling;
use super::token::Cell;
use crate::advice::Remark;
use crate::entry::Layout;

pub(super) struct Draft {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    /// Of its first row.
    pub span: Span,
    /// Where its last row ends.
    pub end: usize,
    /// The rows that its cells were typed in.
    pub rows: usize,
    /// It has cells or triples, and is not just an order.
    pub is_spelled_out: bool,
    /// The lines of text and code before it.
    pub passage: usize,
    /// Text beside it that holds numbers, in quotes.
    pub left_out: Option<String>,
    pub stated: Stated,
    pub title: Option<String>,
    pub layout: Option<Layout>,
    pub spelling: Spelling,
    pub notes: Vec<Remark>,
}

impl Draft {
    pub(super) fn new(shape: Shape, cells: Vec<Cell>, span: Span) -> Self {
        Self {
            shape,
            cells,
            end: span.end,
            span,
            rows: 0,
            is_spelled_out: true,
            passage: 0,
            left_out: None,
            stated: Stated::default(),
            title: None,
            layout: None,
            spelling: Spelling::default(),
            notes: Vec::new(),
        }
    }

    pub(super) fn blank(shape: Shape, span: Span) -> Self {
        let cells = vec![Cell::Blank; shape.cells()];
        Self::new(shape, cells, span)
    }
}

/// Takes the drafts of an input one by one.
pub(super) type DraftSink<'a> = &'a mut dyn FnMut(Draft) -> Result<(), Stop>;

/// Adds a note of a kind that an input could call for millions of times.
pub(super) fn add_note<N: Into<Remark>>(notes: &mut Vec<Remark>, note: impl FnOnce() -> N) {
    if notes.len() < MOST_NOTES {
        notes.push(note().into());
    } else if notes.len() == MOST_NOTES {
        notes.push("further notes of this kind are left out".into());
    }
}
