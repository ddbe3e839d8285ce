//! The techniques that take one sum: finding the line sum, a last cell, a formula, a crossing, an identity.

use super::sheet::{Line, Sheet};
use super::{Step, Technique, Unknown};
use crate::model::Value;

/// The easy techniques.
pub(super) fn simplest(sheet: &Sheet) -> Option<Step> {
    let lines = &sheet.statement.lines;
    (lines.iter().find_map(|line| sum_of_line(sheet, line)))
        .or_else(|| sum_of_values(sheet))
        .or_else(|| formula(sheet))
        .or_else(|| lines.iter().find_map(|line| last_cell(sheet, line)))
}

fn sum_of_values(sheet: &Sheet) -> Option<Step> {
    let rows = sheet
        .statement
        .puzzle
        .shape()
        .order()
        .filter(|_| sheet.sum.is_none())?;
    let total = sheet.whole_total()?;
    Some(Step::finding(
        Unknown::Sum,
        total.checked_div((rows as i64).into())?,
        Technique::SumOfValues { total, rows },
    ))
}

fn sum_of_line<'a>(sheet: &Sheet<'a>, line: &'a Line) -> Option<Step> {
    let share = line
        .share
        .filter(|_| sheet.sum.is_none() && sheet.blanks_in(line).next().is_none())?;
    let technique = Technique::SumOfLine {
        line: line.name,
        known: sheet.known_in(line),
        share,
    };
    Some(Step::finding(
        Unknown::Sum,
        sheet.total_in(line)?.checked_div(share)?,
        technique,
    ))
}

fn last_cell<'a>(sheet: &Sheet<'a>, line: &'a Line) -> Option<Step> {
    let mut blanks = sheet.blanks_in(line);
    let cell = blanks.next().filter(|_| blanks.next().is_none())?;
    let value = sheet.rest(line)?;
    Some(Step::finding(
        Unknown::Cell(cell),
        value,
        Technique::LastCell {
            line: line.name,
            known: sheet.known_in(line),
            wanted: sheet.wanted(line)?,
        },
    ))
}

/// A formula whose letters are known gives its cell, and a known cell gives its formula's last letter.
pub(super) fn formula(sheet: &Sheet) -> Option<Step> {
    let formulas = sheet.statement.puzzle.formulas();
    formulas.iter().find_map(|(cell, formula)| {
        let (mut known, mut open) = (formula.constant, Vec::new());
        for (name, factor) in &formula.terms {
            match sheet.letter(name) {
                Some(value) => known = known.checked_add(factor.checked_mul(value)?)?,
                None => open.push((name, *factor)),
            }
        }
        // A letter that only names its cell is not worth a step.
        let matters = |name: &String, factor: Value| {
            let uses = formulas
                .iter()
                .flat_map(|other| &other.1.terms)
                .filter(|term| term.0 == *name);
            uses.count() > 1 || factor != 1.into() || known != Value::ZERO
        };
        let (unknown, value) = match (sheet.cells[*cell], &open[..]) {
            (None, []) => (Unknown::Cell(*cell), known),
            (Some(value), &[(name, factor)]) if matters(name, factor) => (
                Unknown::Letter(name.clone()),
                value.checked_sub(known)?.checked_div(factor)?,
            ),
            _ => return None,
        };
        Some(Step::finding(
            unknown,
            value,
            Technique::Formula { cell: *cell },
        ))
    })
}

/// With the sum unknown, a blank that two lines share cancels.
pub(super) fn crossing(sheet: &Sheet) -> Option<Step> {
    let lines = &sheet.statement.lines;
    lines
        .iter()
        .filter(|line| sheet.sum.is_none() && line.share.is_some())
        .find_map(|first| {
            let [shared] = sheet.blanks_in(first).collect::<Vec<_>>()[..] else {
                return None;
            };
            let others = sheet.statement.lines_through[shared]
                .iter()
                .map(|&index| &lines[index]);
            others
                .filter(|second| second.share == first.share)
                .find_map(|second| {
                    let [cell] = sheet
                        .blanks_in(second)
                        .filter(|&cell| cell != shared)
                        .collect::<Vec<_>>()[..]
                    else {
                        return None;
                    };
                    let technique = Technique::Crossing {
                        cell: shared,
                        lines: [first.name, second.name],
                        known: [sheet.known_in(first), sheet.known_in(second)],
                    };
                    Some(Step::finding(
                        Unknown::Cell(cell),
                        sheet
                            .total_in(first)?
                            .checked_sub(sheet.total_in(second)?)?,
                        technique,
                    ))
                })
        })
}

pub(super) fn identity(sheet: &Sheet) -> Option<Step> {
    sheet.statement.identities.iter().find_map(|line| {
        let Step { finds, technique } =
            sum_of_line(sheet, line).or_else(|| last_cell(sheet, line))?;
        Some(Step {
            finds,
            technique: Technique::Identity {
                line: line.name,
                share: line.share?,
                step: Box::new(technique),
            },
        })
    })
}
