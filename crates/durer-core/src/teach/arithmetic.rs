//! The techniques that take one sum: the line sum, a last cell, a formula, a crossing, an identity.
//!
//! None of them looks at which values are unused, so they hold for any pool.

use super::sheet::{Sheet, single};
use super::statement::WrittenLine;
use super::step::{Step, Technique};
use super::working::Unknown;
use crate::model::{Cover, Formula, Value};

/// The easy techniques but algebra.
pub(super) fn simplest(sheet: &Sheet) -> Option<Step> {
    at_a_glance(sheet).or_else(|| any_last_cell(sheet))
}

/// The line sum, or what a formula gives.
pub(super) fn at_a_glance(sheet: &Sheet) -> Option<Step> {
    let by_values = sum_of_values(sheet);
    let mut lines = sheet.statement.lines.iter();
    let by_line = lines.find_map(|line| sum_of_line(sheet, line));
    // A full line is quicker to add up. But where the values give another sum, that line is wrong.
    by_line
        .filter(|step| by_values.as_ref().is_none_or(|it| it.finds == step.finds))
        .or(by_values)
        .or_else(|| formula(sheet))
}

pub(super) fn any_last_cell(sheet: &Sheet) -> Option<Step> {
    let mut lines = sheet.statement.lines.iter();
    lines.find_map(|line| last_cell(sheet, line))
}

/// A full line shows the line sum.
pub(super) fn sum_of_line(sheet: &Sheet, line: &WrittenLine) -> Option<Step> {
    if sheet.sum.is_some() || !sheet.is_full(line) {
        return None;
    }
    let share = line.sum.share()?;
    let sum = sheet.total_in(line)?.checked_div(share)?;
    let technique = Technique::SumOfLine {
        line: line.name,
        known: sheet.known_in(line),
        share,
    };
    Some(Step::finding(Unknown::Sum, sum, technique))
}

/// The rows share the total of a pool that is used whole.
pub(super) fn sum_of_values(sheet: &Sheet) -> Option<Step> {
    if sheet.sum.is_some() || !sheet.statement.puzzle.has_line_sum() {
        return None;
    }
    let cover @ Cover { lines, times } = sheet.statement.puzzle.shape().cover()?;
    let total = sheet.statement.pool_total()?;
    let sum = Value::exactly(cover.line_sum(total.widen())).ok()?;
    let technique = match times {
        1 => Technique::SumOfValues { total, rows: lines },
        _ => Technique::SumOfCover {
            total,
            lines,
            times,
        },
    };
    Some(Step::finding(Unknown::Sum, sum, technique))
}

/// A line's one blank takes what its sum lacks.
fn last_cell(sheet: &Sheet, line: &WrittenLine) -> Option<Step> {
    let cell = single(sheet.blanks_in(line))?;
    let value = sheet.rest(line)?;
    let technique = Technique::LastCell {
        line: line.name,
        known: sheet.known_in(line),
        wanted: sheet.wanted(line)?,
    };
    Some(Step::finding(Unknown::Cell(cell), value, technique))
}

/// A formula whose letters are known gives its cell, and a known cell gives its last letter.
pub(super) fn formula(sheet: &Sheet) -> Option<Step> {
    let mut formulas = sheet.statement.puzzle.formulas().iter();
    formulas.find_map(|(cell, formula)| solve_formula(sheet, *cell, formula))
}

fn solve_formula(sheet: &Sheet, cell: usize, formula: &Formula) -> Option<Step> {
    let mut known_part = formula.constant;
    let mut open_terms = Vec::new();
    for term @ (name, factor) in &formula.terms {
        match sheet.letters.get(name) {
            Some(&value) => known_part = known_part.checked_add(factor.checked_mul(value)?)?,
            None => open_terms.push(term),
        }
    }
    let technique = Technique::Formula { cell };
    match (sheet.cells[cell], &open_terms[..]) {
        (None, []) => Some(Step::finding(Unknown::Cell(cell), known_part, technique)),
        // With other letters put in, it is an equation, which is worth writing out.
        (Some(_), [_]) if formula.terms.len() > 1 && sheet.statement.is_algebra => None,
        (Some(value), [(name, factor)]) => {
            // A letter that only names its cell is not worth a step.
            let equals_cell = *factor == Value::ONE && known_part == Value::ZERO;
            if equals_cell && uses_of_letter(sheet, name) == 1 {
                return None;
            }
            let value = value.checked_sub(known_part)?.checked_div(*factor)?;
            Some(Step::finding(
                Unknown::Letter(name.clone()),
                value,
                technique,
            ))
        }
        _ => None,
    }
}

fn uses_of_letter(sheet: &Sheet, letter: &str) -> usize {
    let formulas = sheet.statement.puzzle.formulas().iter();
    let terms = formulas.flat_map(|(_, formula)| &formula.terms);
    terms.filter(|(name, _)| name == letter).count()
}

/// With the sum unknown, a blank that two lines share cancels. If it is the first line's only
/// blank, that gives the second line's other one.
pub(super) fn crossing(sheet: &Sheet) -> Option<Step> {
    if sheet.sum.is_some() {
        return None;
    }
    let lines = &sheet.statement.lines;
    let mut with_share = lines.iter().filter(|line| line.sum.share().is_some());
    with_share.find_map(|first| {
        let shared = single(sheet.blanks_in(first))?;
        sheet
            .statement
            .lines_through(shared)
            .map(|index| &lines[index])
            .filter(|second| second.sum == first.sum)
            .find_map(|second| cross(sheet, shared, first, second))
    })
}

fn cross(sheet: &Sheet, shared: usize, first: &WrittenLine, second: &WrittenLine) -> Option<Step> {
    let cell = single(sheet.blanks_in(second).filter(|&cell| cell != shared))?;
    let value = sheet
        .total_in(first)?
        .checked_sub(sheet.total_in(second)?)?;
    let technique = Technique::Crossing {
        cell: shared,
        lines: [first.name, second.name],
        known: [sheet.known_in(first), sheet.known_in(second)],
    };
    Some(Step::finding(Unknown::Cell(cell), value, technique))
}

/// An identity is used like any line: for the line sum, or for its last cell.
pub(super) fn identity(sheet: &Sheet) -> Option<Step> {
    let mut identities = sheet.statement.identities.iter();
    identities.find_map(|line| use_identity(sheet, line))
}

/// The first identity of order 3, which every pupil learns.
pub(super) fn centre(sheet: &Sheet) -> Option<Step> {
    let mut identities = sheet.statement.identities.iter();
    use_identity(sheet, identities.find(|line| line.cells.len() == 1)?)
}

fn use_identity(sheet: &Sheet, line: &WrittenLine) -> Option<Step> {
    let step = sum_of_line(sheet, line).or_else(|| last_cell(sheet, line))?;
    Some(by_identity(line, step))
}

/// The same step, citing the identity whose line it uses.
pub(super) fn by_identity(line: &WrittenLine, step: Step) -> Step {
    Step {
        finds: step.finds,
        technique: Technique::Identity {
            line: line.name,
            share: line
                .sum
                .share()
                .expect("an identity is a share of the line sum"),
            step: Box::new(step.technique),
        },
    }
}
