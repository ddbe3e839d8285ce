//! The cells that a puzzle asks about: its stars and its letters.

use std::collections::{HashMap, HashSet};

use durer_core::{Solution, Value};

use crate::entry::Entry;

/// A star, a letter or a formula, and its value in a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Such as `*`, `*2`, `x` or `x+y`.
    pub name: String,
    /// Its value.
    pub value: Value,
    /// The first cell in which it appears.
    pub cell: usize,
}

/// The marks, or if there are none, the only blank.
pub(crate) fn asked_for(entry: &Entry, solution: &Solution) -> Vec<Mark> {
    let mut marks = marks(entry, solution);
    if marks.is_empty() {
        marks.extend(entry.only_blank().map(|cell| Mark {
            name: "?".to_owned(),
            value: solution.grid[cell],
            cell,
        }));
    }
    marks
}

/// A formula may stand in several cells.
pub(crate) fn named_once(mut marks: Vec<Mark>) -> Vec<Mark> {
    let mut seen = HashSet::new();
    marks.retain(|mark| seen.insert(mark.name.clone()));
    marks
}

/// The marks in reading order.
pub(crate) fn marks(entry: &Entry, solution: &Solution) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (number, &cell) in (1..).zip(&entry.stars) {
        let name = if entry.stars.len() == 1 {
            "*".to_owned()
        } else {
            format!("*{number}")
        };
        let value = solution.grid[cell];
        marks.push(Mark { name, value, cell });
    }

    let mut first_cell = HashMap::new();
    for (cell, formula) in entry.puzzle.formulas() {
        for (letter, _) in &formula.terms {
            first_cell.entry(letter).or_insert(*cell);
        }
    }
    for (letter, value) in &solution.letters {
        marks.push(Mark {
            name: letter.clone(),
            value: *value,
            cell: first_cell[letter],
        });
    }

    // Where the letters are not determined one by one, as in x+y, the formula itself is the mark.
    let determined: HashSet<&String> = solution.letters.iter().map(|(letter, _)| letter).collect();
    for (cell, formula) in entry.puzzle.formulas() {
        let mut terms = formula.terms.iter();
        if terms.any(|(letter, _)| !determined.contains(letter)) {
            marks.push(Mark {
                name: entry.show_formula(formula),
                value: solution.grid[*cell],
                cell: *cell,
            });
        }
    }
    marks.sort_by_cached_key(|mark| mark.cell);
    marks
}
