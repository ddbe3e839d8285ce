//! Goes on to one solution of several, by stating a choice wherever logic stops.

use std::cmp::Reverse;

use super::corners::{about_corners, blank_corners_of_triangle};
use super::sheet::Sheet;
use super::step::{Difficulty, Step, Technique};
use super::tutor::Tutor;
use super::working::Unknown;
use crate::jobs::solve::Solution;
use crate::runtime::control::Control;

/// Nobody reads a step for each of more blanks than this.
const MOST_BLANKS: usize = 400;

/// The steps from where logic has stopped to the solution.
pub(super) fn towards(solution: &Solution, sheet: &mut Sheet, control: &Control) -> Vec<Step> {
    let mut steps = Vec::new();
    if sheet.blanks().count() > MOST_BLANKS {
        return steps;
    }
    while !control.stopped()
        && let Some(cell) = most_telling_blank(sheet)
    {
        let (deduction, remark) = match about_corners(sheet) {
            Some(step) if step.finds.is_some() => (Some(step), None),
            remark => (None, remark),
        };
        let step = deduction.unwrap_or_else(|| choice(solution, sheet, cell));
        if let Some((unknown, value)) = &step.finds {
            sheet.learn(unknown, *value);
        }
        steps.extend(remark.into_iter().chain([step]));
        // One more choice is easier to follow than a hard argument, and a triangle's corners come first.
        let limit = if blank_corners_of_triangle(sheet) > 0 {
            Difficulty::Easy
        } else {
            Difficulty::Medium
        };
        let tutor = Tutor {
            limit,
            solution: Some(&solution.grid),
            shortens: true,
            control,
        };
        steps.extend(tutor.steps(sheet));
    }
    steps
}

/// The sum and the product are chosen before any cell.
fn choice(solution: &Solution, sheet: &Sheet, cell: usize) -> Step {
    let sum = solution.sum.filter(|_| sheet.sum.is_none());
    let product = solution.product.filter(|_| sheet.product.is_none());
    let (unknown, value) = match (sum, product) {
        (Some(sum), _) => (Unknown::Sum, sum),
        (_, Some(product)) => (Unknown::Product, product),
        _ => (Unknown::Cell(cell), solution.grid[cell]),
    };
    Step::finding(unknown, value, Technique::Choice)
}

/// One in a line that is nearest completion, and then in the most lines.
fn most_telling_blank(sheet: &Sheet) -> Option<usize> {
    let statement = sheet.statement;
    let blanks = Vec::from_iter(statement.lines.iter().map(|it| sheet.blanks_in(it).count()));
    sheet.blanks().min_by_key(|&cell| {
        let lines = statement.lines_through(cell);
        let fewest = lines.clone().map(|line| blanks[line]).min();
        (fewest.unwrap_or(usize::MAX), Reverse(lines.count()))
    })
}
