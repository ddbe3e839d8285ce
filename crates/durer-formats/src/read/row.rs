//! A line as cells, each with its place in the text.
//!
//! A row may hold words. Whether those are a title, a label or a mistyped cell is decided later,
//! when the rows round it are known.

use std::ops::Range;

use super::error::{Fault, Span};
use super::spelling::Spelling;
use super::token::{self, Cell};

/// A block that is narrower is more likely coordinates, or a judge's numbers.
pub(super) const NARROWEST_GRID: usize = 3;

/// A cell, and the bytes that spell it. Millions may be held, so the place is kept small.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub cell: Cell,
    pub start: u32,
    pub end: u32,
}

impl Field {
    pub(super) fn new(cell: Cell, span: Span) -> Self {
        let (start, end) = (span.start as u32, span.end as u32);
        Self { cell, start, end }
    }

    pub(super) fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self.cell, Cell::Word(_))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cell == Cell::Empty
    }

    /// It holds a clue, or a mark that was typed.
    pub(super) fn is_filled(&self) -> bool {
        !self.is_empty() && !self.is_word()
    }

    /// The error for a word that stands in a grid, at this row and column from 0.
    pub(super) fn mistyped(&self, text: &str, row: usize, column: usize) -> Option<Fault> {
        let Cell::Word(flaw) = self.cell else {
            return None;
        };
        let cause = token::complaint(&text[self.span()], flaw);
        Some(Fault::new(self.span(), cause).in_cell(row, column))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub fields: Vec<Field>,
    pub span: Span,
    /// The strongest that it has. The space stands for any run of spaces and tabs.
    pub separator: u8,
    /// Its first field is written as a label is, such as `c)` or `Row 1:`.
    pub has_label: bool,
    /// Its last field is written as a remark is, such as `<- here`.
    pub has_remark: bool,
    /// Its last field follows `=` or an arrow.
    pub has_total: bool,
    /// An empty line, or the start of the text, comes before it.
    pub after_gap: bool,
    /// A horizontal line comes before it.
    pub after_frame: bool,
    pub spelling: Spelling,
}

impl Row {
    /// Several rows as one.
    pub(super) fn joined(rows: &[Self]) -> Self {
        let mut joined = rows[0].clone();
        for row in &rows[1..] {
            joined.fields.extend_from_slice(&row.fields);
            joined.span.end = row.span.end;
            joined.spelling.absorb(row.spelling);
        }
        joined
    }

    pub(super) fn width(&self) -> usize {
        self.fields.len()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.fields.iter().map(|field| &field.cell)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fields.iter().all(Field::is_empty)
    }

    /// Its fields without those that are written as a label, a remark or a total.
    pub(super) fn unmarked(&self) -> &[Field] {
        &self.fields[usize::from(self.has_label)
            ..self.width() - usize::from(self.has_remark || self.has_total)]
    }

    pub(super) fn has_word(&self) -> bool {
        self.unmarked().iter().any(Field::is_word)
    }

    /// The error for its first word, if it is this row of a grid.
    pub(super) fn mistyped(&self, text: &str, row: usize) -> Option<Fault> {
        let mut fields = self.fields.iter().enumerate();
        fields.find_map(|(column, field)| field.mistyped(text, row, column))
    }

    pub(super) fn has_blank_mark(&self) -> bool {
        self.cells()
            .any(|cell| matches!(cell, Cell::Blank | Cell::Star))
    }

    /// As a title does. A label does not count.
    pub(super) fn starts_with_word(&self) -> bool {
        let first = self.fields.iter().find(|field| !field.is_empty());
        !self.has_label && first.is_some_and(Field::is_word)
    }

    /// Its cells, if they are exactly this many whole numbers.
    pub(super) fn integers<const COUNT: usize>(&self) -> Option<[i64; COUNT]> {
        let fields: &[Field; COUNT] = self.fields[..].try_into().ok()?;
        let integers = fields.each_ref().map(|field| field.cell.integer());
        let are_whole = integers.iter().all(Option::is_some);
        are_whole.then(|| integers.map(Option::unwrap_or_default))
    }

    /// Its fields without any label and remark. Between spaces, a word may be one of those too.
    pub(super) fn core(&self, text: &str) -> Range<usize> {
        let mut core = usize::from(self.has_label)..self.width() - usize::from(self.has_remark);
        if self.separator == b' ' && core.len() > NARROWEST_GRID {
            let first = &self.fields[core.start];
            if !self.has_label && first.is_word() && !text[first.span()].contains(' ') {
                core.start += 1;
            }
            let cells = self.fields[core.clone()].iter();
            let cells = cells.take_while(|field| !field.is_word()).count();
            if cells >= NARROWEST_GRID && core.len() - cells < NARROWEST_GRID {
                core.end = core.start + cells;
            }
        }
        core
    }

    /// The width of its grid, if it has no margin but these and a frame.
    pub(super) fn inner_width(&self, text: &str) -> usize {
        let core = &self.fields[self.core(text)];
        let is_framed = self.separator == b'|'
            && matches!(core, [first, _, .., last] if first.is_empty() && last.is_empty());
        core.len() - 2 * usize::from(is_framed) - usize::from(self.has_total)
    }

    /// Whether the two could be rows of one grid, with or without their margins.
    pub(super) fn is_like(&self, other: &Self, text: &str) -> bool {
        let widths = |row: &Self| [row.width(), row.core(text).len(), row.unmarked().len()];
        widths(self).iter().any(|it| widths(other).contains(it))
    }
}
