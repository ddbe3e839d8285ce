//! Judges a full grid of formulas, which must add up whatever its letters are.
//!
//! Sums are linear. So the grid belongs to a kind just when its constants do, and so do the
//! factors of each letter, taken as grids of their own.

use serde::Serialize;

use super::beyond_sums::commonest;
use super::classify::{Classification, classify_square};
use crate::model::{Error, Formula, Limit, LineName, LineSum, Puzzle, Value};

/// A line whose formulas do not add up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BadFormulaLine {
    /// The line.
    pub line: LineName,
    /// What it adds up to.
    pub sum: Formula,
    /// What it should add up to.
    pub wanted: Formula,
}

/// Whether a grid of formulas has its sums for all values of its letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FormulaJudgement {
    /// The line sum: the stated one, or else the commonest. A figure with a sum for each line has
    /// none.
    pub sum: Option<Formula>,
    /// The lines that miss their sum. The grid is valid if there are none.
    pub bad_lines: Vec<BadFormulaLine>,
    /// The kinds that it belongs to whatever its letters are. Only sums are tested.
    pub classes: Classification,
}

/// Judges a puzzle that has a clue or a formula in every cell. Its pool is not judged.
pub fn check_formulas(puzzle: &Puzzle) -> Result<FormulaJudgement, Error> {
    if !puzzle.is_linear() || !puzzle.rules().conditions.is_empty() {
        return Err(Error::invalid(
            "a grid in letters is checked only for equal sums; put in their values, or solve it",
        ));
    }
    Limit::Terms.admit(puzzle.line_terms() as usize)?;
    let grid: Option<Vec<Formula>> = puzzle.written_cells().into_iter().collect();
    let grid = grid.ok_or_else(|| Error::invalid("only a full grid can be checked"))?;
    Limit::Terms.admit(puzzle.letters().len().saturating_mul(grid.len()))?;

    let mut totals = Vec::new();
    for line in puzzle.lines() {
        let total = Formula::total(line.cells().map(|cell| &grid[cell]));
        totals.push((line, total.ok_or(Limit::Value)?));
    }
    let has_line_sum = |sum: LineSum| sum.share() == Some(Value::ONE);
    let full_lines = totals.iter().filter(|(line, _)| has_line_sum(line.sum()));
    let sum = match puzzle.rules().sum {
        Some(stated) => Some(stated.into()),
        None => {
            commonest(&Vec::from_iter(full_lines.map(|(_, total)| total))).map(|&it| it.clone())
        }
    };

    let mut bad_lines = Vec::new();
    for (line, total) in totals {
        let wanted = match (line.sum(), &sum) {
            (LineSum::Fixed(own), _) => own.into(),
            (LineSum::Share(share), Some(sum)) => sum.times(share).ok_or(Limit::Value)?,
            (LineSum::Share(_), None) => unreachable!("a shape with shares has a full line"),
        };
        if total != wanted {
            bad_lines.push(BadFormulaLine {
                line: line.name(),
                sum: total,
                wanted,
            });
        }
    }
    Ok(FormulaJudgement {
        sum,
        bad_lines,
        classes: shared_classes(puzzle, &grid)?,
    })
}

fn shared_classes(puzzle: &Puzzle, grid: &[Formula]) -> Result<Classification, Error> {
    let mut shared = Classification::default();
    if puzzle.shape().order().is_none() {
        return Ok(shared);
    }
    let of_constants = classify_square(&Vec::from_iter(grid.iter().map(|cell| cell.constant)))?;
    (shared.magic, shared.kinds) = (of_constants.magic, of_constants.kinds);
    shared.kinds.retain(|kind| kind.is_linear());
    for letter in puzzle.letters() {
        let of_factors = classify_square(&Vec::from_iter(grid.iter().map(|it| it.factor(letter))))?;
        shared.magic &= of_factors.magic;
        shared.kinds.retain(|kind| of_factors.kinds.contains(kind));
    }
    Ok(shared)
}
