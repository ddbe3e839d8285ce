//! The contradictions that show at once, which end a trial or the steps of an impossible puzzle.

use super::arithmetic::by_identity;
use super::fitting::FittingValues;
use super::sheet::Sheet;
use super::statement::WrittenLine;
use super::step::{Step, Technique};
use crate::model::{Reason, Value};

/// The plainest one: a value that is not available, a wrong sum, or a line that nothing fits.
pub(super) fn find(sheet: &Sheet) -> Option<Step> {
    if let Some(slip) = &sheet.slip {
        return Some(Step::dead_end(Technique::Contradiction(slip.clone())));
    }
    let (lines, identities) = (&sheet.statement.lines, &sheet.statement.identities);
    let broken_identity = |line| Some(by_identity(line, wrong_sum(sheet, line)?));
    (lines.iter().find_map(|line| wrong_sum(sheet, line)))
        .or_else(|| identities.iter().find_map(broken_identity))
        .or_else(|| no_fit(sheet))
}

fn wrong_sum(sheet: &Sheet, line: &WrittenLine) -> Option<Step> {
    if !sheet.is_full(line) || sheet.rest(line)? == Value::ZERO {
        return None;
    }
    Some(Step::dead_end(Technique::Contradiction(Reason::WrongSum {
        line: line.name,
        sum: sheet.total_in(line)?,
        wanted: sheet.wanted(line)?,
    })))
}

fn no_fit(sheet: &Sheet) -> Option<Step> {
    let fitting = FittingValues::new(sheet)?;
    let mut open_gaps = fitting.gaps.iter().filter(|gap| gap.blanks > 0);
    let gap = open_gaps.find(|gap| !gap.can_be_filled(fitting.unused))?;
    Some(Step::dead_end(Technique::NoFit {
        line: gap.line.name,
        rest: sheet.rest(gap.line)?,
        blanks: gap.blanks,
    }))
}
