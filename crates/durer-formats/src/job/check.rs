//! The job `check`.

use durer_core::{Error, Value, check, check_formulas, classify};

use super::context::Outcome;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::entry::Entry;

pub(super) fn check_grid(entry: Entry) -> Outcome {
    let puzzle = &entry.puzzle;
    let refused = |error: Error| Refusal::about(puzzle)(error);
    let (is_valid, answer) = if puzzle.formulas().is_empty() {
        let grid: Vec<Value> = puzzle.clues().iter().flatten().copied().collect();
        let judgement = check(puzzle, &grid).map_err(refused)?;
        let classes = classify(puzzle, &grid).map_err(refused)?;
        let is_valid = judgement.is_valid();
        (is_valid, Answer::Checked(entry, judgement, classes))
    } else {
        let judgement = check_formulas(puzzle).map_err(refused)?;
        let is_valid = judgement.bad_lines.is_empty();
        (is_valid, Answer::CheckedFormulas(entry, judgement))
    };
    let status = if is_valid {
        Status::Done
    } else {
        Status::Negative
    };
    Ok((status, answer))
}
