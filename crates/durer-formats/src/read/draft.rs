//! A puzzle as it was written, before what it leaves unsaid is settled.

use durer_core::{Shape, Value};

use super::error::{Span, Stop};
use super::limits::MOST_NOTES;
use super::rules::Stated;
use super::sentences::Sentences;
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
    /// The lines of text and code before it.
    pub passage: usize,
    pub sentences: Sentences,
    pub stated: Stated,
    /// The rules that the totals in its margins state.
    pub margins: Stated,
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
            passage: 0,
            sentences: Sentences::default(),
            stated: Stated::default(),
            margins: Stated::default(),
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

    /// The line sum of a square of 1 to n².
    pub(super) fn normal_sum(&self) -> Option<Value> {
        let order = self.shape.order()? as i64;
        Some((order * (order * order + 1) / 2).into())
    }

    /// For a square whose cells were given column by column.
    pub(super) fn transpose(&mut self) {
        let order = self.shape.order().unwrap_or(0);
        for row in 0..order {
            for column in 0..row {
                self.cells.swap(row * order + column, column * order + row);
            }
        }
        self.notes
            .push("the cells are read column by column, as this code has them".into());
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
