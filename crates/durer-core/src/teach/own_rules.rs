//! The techniques of the user's own rules, and of lines whose sums must differ.

use super::sheet::{Sheet, single};
use super::step::{Step, Technique};
use super::working::Unknown;
use crate::model::{CellCondition, Kind, Relation, Value};

/// A rule with one blank gives its value, or may leave it just one of the unused values.
pub(super) fn by_rule(sheet: &Sheet) -> Option<Step> {
    let mut rules = sheet.statement.conditions.iter().enumerate();
    rules.find_map(|(rule, condition)| {
        let (cell, value) = last_cell_of(sheet, condition)?;
        Some(Step::finding(
            Unknown::Cell(cell),
            value,
            Technique::Rule { rule },
        ))
    })
}

fn last_cell_of(sheet: &Sheet, rule: &CellCondition) -> Option<(usize, Value)> {
    let (&cell, &factor) = single(
        rule.factors
            .iter()
            .filter(|it| sheet.cells[*it.0].is_none()),
    )?;
    let mut known = rule.constant;
    for (&other, factor) in &rule.factors {
        known =
            known.checked_add(factor.checked_mul(sheet.cells[other].unwrap_or(Value::ZERO))?)?;
    }
    if rule.relation == Relation::Equal {
        return Some((cell, Value::ZERO.checked_sub(known)?.checked_div(factor)?));
    }
    let left = |value: Value| known.checked_add(factor.checked_mul(value)?);
    let may_hold =
        |&value: &Value| left(value).is_none_or(|it| rule.relation.holds(it.cmp(&Value::ZERO)));
    Some((cell, single(unused_values(sheet)?.filter(may_hold))?))
}

/// Where the sums must differ, all but one of the unused values may complete a line wrongly.
pub(super) fn by_other_sums(sheet: &Sheet) -> Option<Step> {
    let (rules, lines) = (sheet.statement.puzzle.rules(), &sheet.statement.other_lines);
    let full = lines
        .iter()
        .filter(|line| rules.has_unequal_sums() && sheet.is_full(line));
    let mut taken: Vec<Value> = full
        .map(|line| sheet.total_in(line))
        .collect::<Option<_>>()?;
    taken.sort_unstable();
    let may_be = |mut sums: Vec<Value>| {
        sums.sort_unstable();
        let spread = sums[sums.len() - 1].checked_sub(sums[0]);
        let is_run = spread.is_none_or(|it| it < (lines.len() as i64).into());
        sums.is_sorted_by(|one, next| one < next) && (is_run || !rules.has(Kind::Antimagic))
    };
    sheet
        .blanks()
        .filter(|_| !taken.is_empty())
        .find_map(|cell| {
            let closed = lines
                .iter()
                .filter(|line| single(sheet.blanks_in(line)) == Some(cell));
            let fits = |&value: &Value| {
                let sums = closed
                    .clone()
                    .filter_map(|line| sheet.total_in(line)?.checked_add(value));
                may_be(sums.chain(taken.iter().copied()).collect())
            };
            let value = single(unused_values(sheet)?.filter(fits))?;
            let (lines, taken) = (closed.map(|line| line.name).collect(), taken.clone());
            Some(Step::finding(
                Unknown::Cell(cell),
                value,
                Technique::OtherSums { lines, taken },
            ))
        })
}

fn unused_values<'a>(sheet: &'a Sheet) -> Option<impl Iterator<Item = Value> + 'a> {
    let unused = sheet.unused.as_ref()?;
    Some(
        unused
            .different()
            .map(|integer| unused.scale.value(integer)),
    )
}
