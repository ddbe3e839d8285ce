//! Tries each value that fits a cell, and follows it a few steps to a contradiction.
//!
//! If every value but one fails, that one is right. If all fail, the puzzle has no solution.

use super::fitting::FittingValues;
use super::sheet::Sheet;
use super::step::{Argument, Step, Technique};
use super::working::Unknown;
use super::{arithmetic, fault};
use crate::model::Value;
use crate::runtime::control::Control;

/// A cell that more values fit is not tried.
const MOST_OPTIONS: usize = 4;
/// A value is followed for this many steps before the contradiction.
const MOST_STEPS: usize = 6;

/// A blank cell, and the values that fit it.
struct OpenCell {
    cell: usize,
    options: Vec<Value>,
}

/// Among the cells with the fewest options that can be settled, the shortest trial.
///
/// The value that a known `solution` has in a cell cannot fail, so it is not tried.
pub(super) fn trial(sheet: &Sheet, solution: Option<&[Value]>, control: &Control) -> Option<Step> {
    let fitting = FittingValues::new(sheet)?;
    let mut open_cells = Vec::new();
    for cell in sheet.blanks() {
        let options: Vec<Value> = fitting.options(cell).take(MOST_OPTIONS + 1).collect();
        if options.len() <= MOST_OPTIONS {
            open_cells.push(OpenCell { cell, options });
        }
    }
    open_cells.sort_by_cached_key(|open| open.options.len());
    open_cells
        .chunk_by(|one, other| one.options.len() == other.options.len())
        .take_while(|_| !control.stopped())
        .find_map(|equals| {
            Argument::shortest(
                equals
                    .iter()
                    .filter_map(|open| try_cell(sheet, open, solution)),
            )
        })
}

/// `None` if two values survive. The argument's length is the steps in all the attempts.
fn try_cell(sheet: &Sheet, open: &OpenCell, solution: Option<&[Value]>) -> Option<Argument> {
    let cell = open.cell;
    let mut survivor = solution.map(|grid| grid[cell]);
    let (mut attempts, mut length) = (Vec::new(), 0);
    for &value in &open.options {
        if survivor == Some(value) {
            continue;
        }
        if let Some(steps) = refute(sheet, cell, value) {
            length += steps.len();
            attempts.push((value, steps));
        } else if survivor.is_none() {
            survivor = Some(value);
        } else {
            return None;
        }
    }
    let technique = Technique::Trial { cell, attempts };
    let step = match survivor {
        Some(value) => Step::finding(Unknown::Cell(cell), value, technique),
        None => Step::dead_end(technique),
    };
    Some(Argument { length, step })
}

/// The steps from the value to a contradiction, if a few of plain arithmetic reach one.
fn refute(sheet: &Sheet, cell: usize, value: Value) -> Option<Vec<Step>> {
    let mut sheet = sheet.clone();
    sheet.learn(&Unknown::Cell(cell), value);
    let mut steps = Vec::new();
    while steps.len() <= MOST_STEPS {
        let step = fault::find(&sheet)
            .or_else(|| arithmetic::simplest(&sheet))
            .or_else(|| arithmetic::identity(&sheet))
            .or_else(|| arithmetic::crossing(&sheet))?;
        let Some((unknown, value)) = &step.finds else {
            steps.push(step);
            return Some(steps);
        };
        sheet.learn(unknown, *value);
        steps.push(step);
    }
    None
}
