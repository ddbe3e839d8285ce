//! Which unused values fit where.
//!
//! A value is excluded from a cell if, with it there, some line through the cell could not be
//! completed from the other unused values. Each line is judged alone, as a person would.

use super::sheet::Sheet;
use super::statement::WrittenLine;
use super::step::Exclusion;
use super::unused::Unused;
use crate::model::Value;

/// What a line's blanks must add up to, in the pool's integers.
#[derive(Clone, Copy)]
pub(super) enum Shortfall {
    /// The line's sum is not known yet.
    Unknown,
    /// It falls between the sums that the pool's spacing allows, or far outside them.
    Unreachable,
    Exactly(i64),
}

/// The unfilled part of a line.
#[derive(Clone, Copy)]
pub(super) struct Gap<'a> {
    pub line: &'a WrittenLine,
    pub blanks: usize,
    pub shortfall: Shortfall,
}

impl<'a> Gap<'a> {
    fn new(sheet: &Sheet, unused: &Unused, line: &'a WrittenLine) -> Self {
        let blanks = sheet.blanks_in(line).count();
        let mut shortfall = Shortfall::Unknown;
        if let Some(rest) = sheet.rest(line) {
            let total = unused.scale.integer_sum(blanks, rest.widen());
            shortfall = match i64::try_from(total.to_integer()) {
                Ok(whole) if total.is_integer() => Shortfall::Exactly(whole),
                _ => Shortfall::Unreachable,
            };
        }
        Self {
            line,
            blanks,
            shortfall,
        }
    }

    /// Whether the unused values might fill it.
    pub(super) fn can_be_filled(&self, unused: &Unused) -> bool {
        match self.shortfall {
            Shortfall::Unknown => true,
            Shortfall::Unreachable => false,
            Shortfall::Exactly(total) => unused.can_make(self.blanks, total, None),
        }
    }
}

/// Each line's gap, worked out once for a step.
pub(super) struct FittingValues<'a> {
    pub sheet: &'a Sheet<'a>,
    pub unused: &'a Unused,
    /// In the order of the statement's lines.
    pub gaps: Vec<Gap<'a>>,
}

impl<'a> FittingValues<'a> {
    /// `None` if the unused values are too many to list.
    pub(super) fn new(sheet: &'a Sheet<'a>) -> Option<Self> {
        let unused = sheet.unused.as_ref()?;
        let lines = sheet.statement.lines.iter();
        Some(Self {
            sheet,
            unused,
            gaps: lines.map(|line| Gap::new(sheet, unused, line)).collect(),
        })
    }

    /// The first line that rules the integer out of the blank cell.
    pub(super) fn exclusion(&self, cell: usize, integer: i64) -> Option<Exclusion> {
        let place = self.unused.place_of(integer);
        let rules_out = |gap: &&Gap| match gap.shortfall {
            Shortfall::Unknown => false,
            Shortfall::Unreachable => true,
            Shortfall::Exactly(total) => {
                !self.unused.can_make(gap.blanks - 1, total - integer, place)
            }
        };
        let lines_through = self.sheet.statement.lines_through(cell);
        let gap = lines_through.map(|line| &self.gaps[line]).find(rules_out)?;
        let value = self.unused.scale.value(integer);
        Some(Exclusion {
            cell,
            value,
            line: gap.line.name,
            rest: self.sheet.rest(gap.line)?.checked_sub(value)?,
        })
    }

    pub(super) fn fits(&self, cell: usize, integer: i64) -> bool {
        self.exclusion(cell, integer).is_none()
    }

    /// The values that no line rules out of the cell.
    pub(super) fn options(&self, cell: usize) -> impl Iterator<Item = Value> {
        self.unused
            .different()
            .filter(move |&integer| self.fits(cell, integer))
            .map(|integer| self.unused.scale.value(integer))
    }
}
