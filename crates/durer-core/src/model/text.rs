//! The simplest text of a puzzle, and names. Puzzle files are the business of `durer-formats`.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use super::kind::Kind;
use super::puzzle::Puzzle;
use super::rules::Rules;
use super::shape::Shape;
use super::value::Value;

/// The one of `choices` that prints as `text`, in any case. The error lists them all.
pub(crate) fn parse_name<T: Copy + fmt::Display>(
    text: &str,
    noun: &str,
    choices: &[T],
) -> Result<T, Error> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    let is_meant = |name: &String| name.eq_ignore_ascii_case(text.trim());
    match names.iter().position(is_meant) {
        Some(index) => Ok(choices[index]),
        None => Err(Error::invalid(format!(
            "`{text}` is not a {noun}; the choices are {}",
            names.join(", ")
        ))),
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_name(text, "kind", Self::ALL)
    }
}

/// Writes the clues in aligned rows, with `?` for a blank and no final line end. A figure's cells
/// make one row. Neither the rules nor the formulas are written.
impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |clue: &Option<Value>| match clue {
            Some(value) => value.to_string(),
            None => "?".to_owned(),
        };
        let widths = self.clues().iter().map(|clue| text(clue).len());
        let width = widths.max().expect("a shape has a cell");
        let row_length = self.shape().order().unwrap_or(self.shape().cells());
        for (cell, clue) in self.clues().iter().enumerate() {
            if cell > 0 {
                formatter.write_str(if cell % row_length == 0 { "\n" } else { " " })?;
            }
            write!(formatter, "{:>width$}", text(clue))?;
        }
        Ok(())
    }
}

/// Reads a normal magic square: an order alone, or rows as `Display` writes them.
///
/// Rows end at a line end or at ` / `, and `?`, `*` or `0` is a blank. A lone number is always an
/// order. For rules, figures, letters and every other form of puzzle, use `durer-formats`.
///
/// ```
/// use durer_core::Puzzle;
///
/// let puzzle: Puzzle = "8 ? 6 / * 5 * / 4 0 0".parse()?;
/// assert_eq!(puzzle.to_string(), "8 ? 6\n? 5 ?\n4 ? ?");
/// assert!("4".parse::<Puzzle>()?.is_blank());
/// # Ok::<(), durer_core::Error>(())
/// ```
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Ok(order) = text.trim().parse() {
            return Self::empty(order, Rules::default());
        }
        let rows: Vec<&str> = text
            .lines()
            .flat_map(|line| line.split(" / "))
            .filter(|row| !row.trim().is_empty())
            .collect();
        let order = rows.len();
        let shape = Shape::square(order)?;
        let mut clues = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let length = row.split_whitespace().count();
            if length != order {
                return Err(Error::invalid(format!(
                    "the grid is not square: its height is {order}, and row {number} has \
                    length {length}"
                )));
            }
            for word in row.split_whitespace() {
                clues.push(match word {
                    "?" | "*" | "0" => None,
                    _ => Some(word.parse()?),
                });
            }
        }
        Self::new(shape, clues, Rules::default())
    }
}
