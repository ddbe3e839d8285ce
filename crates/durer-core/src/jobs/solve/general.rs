//! The general solution over the rationals, in the puzzle's own letters.
//!
//! Elimination solves for the lowest columns and leaves the highest free. So the columns go
//!
//! ```text
//! | blank cells | the line sum | the letters, the last to appear first |
//! ```
//!
//! and a cell or the sum becomes a parameter only where the letters are not enough.

use std::collections::HashMap;

use super::outcome::{BoundLetter, General};
use crate::model::{Error, Formula, Fraction, Puzzle, Value};
use crate::presolve::{Echelon, Equations, Family, MOST_CELLS_WITH_FORMULAS};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Every solution in any numbers, whatever the puzzle's pool. `None` if there is none, if the stop
/// signal came, or if the puzzle has more than 400 cells.
///
/// ```
/// use durer_core::{Control, Puzzle, general_solution};
///
/// let puzzle: Puzzle = "? ? ? / ? 5 ? / ? ? ?".parse()?;
/// let general = general_solution(&puzzle, &Control::default())?.unwrap();
/// assert_eq!((general.free, general.sum.unwrap().to_string()), (2, "15".to_owned()));
/// # Ok::<(), durer_core::Error>(())
/// ```
pub fn general_solution(puzzle: &Puzzle, control: &Control) -> Result<Option<General>, Error> {
    if puzzle.shape().cells() > MOST_CELLS_WITH_FORMULAS {
        return Ok(None);
    }
    let family = Family::new(puzzle, control);
    match family.and_then(|family| formulas(puzzle, family.free.len(), control)) {
        Ok(general) => Ok(Some(general)),
        Err(halt) => halt.settle(|_| None, || None),
    }
}

/// The solutions must have this many `free` dimensions.
pub(super) fn formulas(puzzle: &Puzzle, free: usize, control: &Control) -> Result<General, Halt> {
    let stated_sum = puzzle.rules().sum;
    let equations = Equations::new(puzzle, stated_sum.map(Value::widen))?;
    let (letters, sum_column) = (equations.letters, equations.blanks.len());
    let letter_column = |letter: usize| sum_column + letters.len() - letter;
    let letters_last = |column: usize| match column.checked_sub(letters.len()) {
        Some(cell_or_sum) => cell_or_sum,
        None => letter_column(column),
    };
    let rows = equations.formulas.into_iter().chain(equations.lines);
    let echelon = Echelon::new(rows.map(|it| it.row.renumbered(letters_last)), control)?;

    let sum_is_unknown = stated_sum.is_none() && puzzle.shape().has_line_sum();
    let mut names = invented_names(&echelon, sum_column, sum_is_unknown, &letters);
    let sum_name = names.get(&sum_column).cloned();
    for (index, &letter) in letters.iter().enumerate() {
        names.insert(letter_column(index), letter.to_owned());
    }
    let solved = SolvedColumns {
        echelon,
        names,
        sum_column,
    };

    let mut cells = Vec::new();
    let mut columns = 0..;
    for clue in puzzle.clues() {
        cells.push(match *clue {
            Some(value) => value.into(),
            None => solved.formula(columns.next().expect("the columns do not end"))?,
        });
    }
    let mut bound_letters = Vec::new();
    for (index, &letter) in letters.iter().enumerate() {
        if solved.echelon.row(letter_column(index)).is_some() {
            bound_letters.push(BoundLetter {
                name: letter.to_owned(),
                formula: solved.formula(letter_column(index))?,
            });
        }
    }
    let mut sum = stated_sum.map(Formula::from);
    if sum_is_unknown {
        sum = Some(solved.formula(sum_column)?);
    }
    Ok(General {
        free,
        cells: Some(cells),
        sum_name,
        sum,
        bound_letters,
    })
}

struct SolvedColumns {
    echelon: Echelon,
    /// Of every free column, and of the other letters.
    names: HashMap<usize, String>,
    sum_column: usize,
}

impl SolvedColumns {
    /// A column in terms of the free ones, with the puzzle's letters first.
    fn formula(&self, column: usize) -> Result<Formula, Halt> {
        let Some(row) = self.echelon.row(column) else {
            return Ok(Formula::of_letter(&self.names[&column]));
        };
        let (pivot, others) = row.terms.split_first().expect("a row has its pivot");
        let divided = |number: i128| Value::exactly(Fraction::new(number, pivot.factor));
        let first_letter = others.partition_point(|term| term.variable <= self.sum_column);
        let (invented, letters) = others.split_at(first_letter);
        let mut terms = Vec::new();
        for term in letters.iter().rev().chain(invented) {
            terms.push((self.names[&term.variable].clone(), divided(-term.factor)?));
        }
        Ok(Formula {
            terms,
            constant: divided(row.constant)?,
        })
    }
}

/// Names that are not `taken`, for the cells and the sum that stay free.
fn invented_names(
    echelon: &Echelon,
    sum_column: usize,
    sum_is_unknown: bool,
    taken: &[&str],
) -> HashMap<usize, String> {
    let is_free = |column: &usize| echelon.row(*column).is_none();
    let is_unused = |name: &String| !taken.contains(&name.as_str());
    let numbered = |stem: char| (1..).map(move |number| format!("{stem}{number}"));

    let free_cells: Vec<usize> = (0..sum_column).filter(is_free).collect();
    let mut alphabet: Vec<String> = ('a'..='z').map(String::from).collect();
    if free_cells.len() + taken.len() >= alphabet.len() {
        alphabet.clear();
    }
    let cell_names = alphabet.into_iter().chain(numbered('t')).filter(is_unused);
    let mut names: HashMap<usize, String> = free_cells.into_iter().zip(cell_names).collect();
    if sum_is_unknown && is_free(&sum_column) {
        let name = ["S".to_owned()]
            .into_iter()
            .chain(numbered('S'))
            .find(is_unused);
        names.insert(sum_column, name.expect("numbered names never run out"));
    }
    names
}
