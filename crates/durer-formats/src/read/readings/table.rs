//! A block's rows, with a record of what has been taken off them.

use super::score;
use crate::advice::{Remark, Setting};
use crate::read::error::{Fault, Span};
use crate::read::row::{Field, Row};
use crate::read::rules::Stated;

#[derive(Clone, Default)]
pub(in crate::read) struct Table {
    /// There is at least one.
    pub rows: Vec<Row>,
    /// The lines of text that stood above or below the rows.
    pub titles: Vec<Span>,
    /// The labels and remarks that stood beside them.
    pub asides: Vec<Span>,
    pub notes: Vec<&'static str>,
    /// The rules that its totals state.
    pub stated: Stated,
    /// The columns that were taken off its left.
    pub first_column: usize,
    /// The number of columns that its heading named.
    pub(super) headed_columns: Option<usize>,
    /// Nothing that could be a cell has been taken off.
    pub(super) is_as_typed: bool,
    pub(super) score: u8,
    pub(super) setting: Option<Setting>,
}

impl Table {
    pub(super) fn new(rows: Vec<Row>) -> Self {
        Self {
            rows,
            is_as_typed: true,
            score: score::AS_TYPED,
            ..Self::default()
        }
    }

    /// A copy from which to take something that could also be cells.
    pub(super) fn variant(&self, note: impl Into<Option<&'static str>>) -> Self {
        let mut variant = self.clone();
        variant.notes.extend(note.into());
        if self.is_as_typed {
            (variant.is_as_typed, variant.score) = (false, score::POSSIBLE);
        }
        variant
    }

    /// `None` if the rows differ in it.
    pub(super) fn width(&self) -> Option<usize> {
        let width = self.rows[0].width();
        self.rows
            .iter()
            .all(|row| row.width() == width)
            .then_some(width)
    }

    pub(in crate::read) fn fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.rows.iter().flat_map(|row| &row.fields)
    }

    /// The fields of the rows that reach so far.
    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = &Field> + Clone {
        self.rows
            .iter()
            .filter_map(move |row| row.fields.get(index))
    }

    /// Takes fields out of every row. `test` gets the row as it was, and a field's index in it.
    pub(super) fn remove(&mut self, test: impl Fn(&Row, usize) -> bool) {
        for row in &mut self.rows {
            let width = row.width();
            let doomed: Vec<bool> = (0..width).map(|index| test(row, index)).collect();
            let pairs = Vec::from_iter(row.fields.iter().zip(&doomed));
            for run in pairs
                .chunk_by(|one, next| one.1 == next.1)
                .filter(|run| *run[0].1)
            {
                // The numbers after a word belong with it, as in `sum 15`.
                let first = run.iter().find(|(field, _)| field.is_word());
                let last = run.iter().rfind(|(field, _)| !field.is_empty());
                if let (Some((first, _)), Some((last, _))) = (first, last) {
                    self.asides.push(first.span().start..last.span().end);
                }
            }
            let mut doomed = doomed.into_iter();
            row.fields.retain(|_| doomed.next() == Some(false));
            if row.width() < width {
                (row.has_label, row.has_remark) = (false, false);
                row.has_total &= row
                    .fields
                    .last()
                    .is_some_and(|last| last.end as usize == row.span.end);
            }
        }
    }

    pub(super) fn fault(&self, row: usize, cause: impl Into<Remark>) -> Fault {
        Fault::new(self.rows[row].span.clone(), cause)
    }
}
