//! Tries each value that fits a cell, and follows it a few steps to a contradiction.

use super::candidates::{self, Survey};
use super::sheet::Sheet;
use super::{Step, Technique, Unknown, arithmetic};
use crate::control::Control;
use crate::model::Value;

const MOST_OPTIONS: usize = 4;
const MOST_STEPS: usize = 6;

/// Among the cells with the fewest options that can be settled, the shortest trial.
pub(super) fn trial(sheet: &Sheet, solution: Option<&[Value]>, control: &Control) -> Option<Step> {
    let survey = Survey::new(sheet)?;
    let options = |cell: usize| {
        (
            cell,
            survey
                .options(cell)
                .take(MOST_OPTIONS + 1)
                .collect::<Vec<_>>(),
        )
    };
    let mut cells: Vec<_> = sheet
        .blanks()
        .map(options)
        .filter(|cell| cell.1.len() <= MOST_OPTIONS)
        .collect();
    cells.sort_by_key(|cell| cell.1.len());
    cells
        .chunk_by(|one, other| one.1.len() == other.1.len())
        .take_while(|_| !control.stopped())
        .find_map(|equals| {
            let trials = equals
                .iter()
                .filter_map(|(cell, options)| try_cell(sheet, *cell, options, solution));
            trials.min_by_key(|trial| trial.0).map(|trial| trial.1)
        })
}

/// The trial's length, and its step.
fn try_cell(
    sheet: &Sheet,
    cell: usize,
    options: &[Value],
    solution: Option<&[Value]>,
) -> Option<(usize, Step)> {
    let (mut attempts, mut survivor) = (Vec::new(), solution.map(|grid| grid[cell]));
    for &value in options
        .iter()
        .filter(|&&value| solution.is_none_or(|grid| grid[cell] != value))
    {
        match refute(sheet, cell, value) {
            Some(steps) => attempts.push((value, steps)),
            None if survivor.replace(value).is_some() => return None,
            None => {}
        }
    }
    let length = attempts.iter().map(|attempt| attempt.1.len()).sum();
    Some((
        length,
        Step {
            finds: survivor.map(|value| (Unknown::Cell(cell), value)),
            technique: Technique::Trial { cell, attempts },
        },
    ))
}

fn refute(sheet: &Sheet, cell: usize, value: Value) -> Option<Vec<Step>> {
    let (mut sheet, mut steps) = (sheet.clone(), Vec::new());
    sheet.learn(&Unknown::Cell(cell), value);
    while steps.len() <= MOST_STEPS {
        let step = candidates::fault(&sheet)
            .or_else(|| arithmetic::simplest(&sheet))
            .or_else(|| arithmetic::identity(&sheet));
        steps.push(step.or_else(|| arithmetic::crossing(&sheet))?);
        match &steps[steps.len() - 1].finds {
            Some((unknown, value)) => sheet.learn(unknown, *value),
            None => return Some(steps),
        }
    }
    None
}
