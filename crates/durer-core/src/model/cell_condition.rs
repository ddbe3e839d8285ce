//! The user's rules in terms of the cells alone, and the symmetries that keep them.

use std::collections::{BTreeMap, HashSet};

use super::condition::{Condition, Relation};
use super::error::{Error, Limit};
use super::formula::Formula;
use super::line::LineSum;
use super::puzzle::Puzzle;
use super::value::Value;

/// The name of the line sum, unless the puzzle has this letter.
const LINE_SUM: &str = "S";

/// A condition with no letters, and with everything on the left:
/// Σ factor × cell + `of_sum` × the line sum + `constant` stands in the `relation` to 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellCondition {
    pub factors: BTreeMap<usize, Value>,
    pub of_sum: Value,
    pub constant: Value,
    pub relation: Relation,
}

impl CellCondition {
    /// The condition that a symmetry makes of it, scaled so that equal ones are spelt alike.
    fn image(&self, sources: &[usize]) -> Option<Self> {
        let moved = self.factors.iter().map(|(&cell, &it)| (sources[cell], it));
        let mut image = Self {
            factors: moved.collect(),
            ..self.clone()
        };
        let lead = image.factors.values().next().copied().unwrap_or(Value::ONE);
        let numbers = image.factors.values_mut();
        for number in numbers.chain([&mut image.of_sum, &mut image.constant]) {
            *number = number.checked_div(lead)?;
        }
        if lead < Value::ZERO {
            image.relation = image.relation.reversed();
        }
        Some(image)
    }

    /// The cell and its value, if that is all that it says.
    pub(crate) fn as_clue(&self) -> Option<(usize, Value)> {
        let (&cell, &factor) = self.factors.first_key_value()?;
        let is_clue = self.relation == Relation::Equal && self.factors.len() == 1;
        let value = Value::ZERO
            .checked_sub(self.constant)?
            .checked_div(factor)?;
        (is_clue && self.of_sum == Value::ZERO).then_some((cell, value))
    }
}

impl Puzzle {
    /// Refuses a condition that names something which the puzzle lacks, or does not determine.
    pub fn admit_condition(&self, condition: &Condition) -> Result<(), Error> {
        self.on_cells(condition, &self.letters_in_cells()?)
            .map(drop)
    }

    /// Its conditions, in their order.
    pub(crate) fn cell_conditions(&self) -> Result<Vec<CellCondition>, Error> {
        let conditions = &self.rules().conditions;
        if conditions.is_empty() {
            return Ok(Vec::new());
        }
        let letters = self.letters_in_cells()?;
        let on_cells = |condition| self.on_cells(condition, &letters);
        conditions.iter().map(on_cells).collect()
    }

    /// The same, with the cells of a line in place of the line sum.
    pub(crate) fn conditions_without_sum(&self) -> Result<Vec<CellCondition>, Error> {
        let mut conditions = self.cell_conditions()?;
        for condition in conditions.iter_mut().filter(|it| it.of_sum != Value::ZERO) {
            let of_sum = std::mem::replace(&mut condition.of_sum, Value::ZERO);
            for cell in self.full_line()? {
                let factor = condition.factors.entry(cell).or_insert(Value::ZERO);
                *factor = factor.checked_add(of_sum).ok_or(Limit::Value)?;
            }
            condition.factors.retain(|_, it| *it != Value::ZERO);
        }
        Ok(conditions)
    }

    /// The shape's rotations and reflections that take each condition to one of the conditions.
    /// Each is given as the cell whose value moves to each cell, and the identity comes first.
    pub(crate) fn symmetries(&self) -> Vec<Vec<usize>> {
        let conditions = self.cell_conditions().unwrap_or_default();
        let images = |sources: &[usize]| -> HashSet<_> {
            conditions.iter().map(|it| it.image(sources)).collect()
        };
        let mut symmetries = self.shape().symmetries();
        let own = images(&symmetries[0]);
        symmetries.retain(|sources| images(sources) == own);
        symmetries
    }

    /// The number of rotations and reflections up to which its solutions are also counted, if it
    /// is a square or a named figure with no clues.
    pub(crate) fn images(&self) -> Option<u32> {
        let all = self.shape().symmetry_count().filter(|_| self.is_blank())?;
        Some(match self.rules().conditions[..] {
            [] => all,
            _ => self.symmetries().len() as u32,
        })
    }

    /// The cells of a line that has the line sum.
    pub(crate) fn full_line(&self) -> Result<Vec<usize>, Error> {
        let line = self
            .lines()
            .find(|it| it.sum() == LineSum::Share(Value::ONE));
        let line = line.ok_or_else(|| Error::invalid("this puzzle's lines share no sum"))?;
        Ok(line.cells().collect())
    }

    /// In the formulas on the way, a cell's name is its number, which no letter can be.
    fn on_cells(
        &self,
        condition: &Condition,
        letters: &[(String, Formula)],
    ) -> Result<CellCondition, Error> {
        let written = condition.left.minus(&condition.right);
        let (mut formula, mut of_sum) = (written.ok_or(Limit::Value)?, Value::ZERO);
        for (name, factor) in &mut formula.terms {
            if self.letters().contains(&name.as_str()) {
                continue;
            } else if name == LINE_SUM {
                self.full_line()?;
                of_sum = std::mem::replace(factor, Value::ZERO);
            } else {
                *name = self.cell_named(name)?.to_string();
            }
        }
        let formula = Formula::total([&formula]).and_then(|it| substituted(it, letters));
        let Formula { terms, constant } = formula.ok_or(Limit::Value)?;
        let of_cell = |(name, factor): (String, Value)| match name.parse() {
            Ok(cell) => Ok((cell, factor)),
            Err(_) => Err(Error::invalid(format!(
                "the cells do not determine the letter {name}, so no rule can use it"
            ))),
        };
        Ok(CellCondition {
            factors: terms.into_iter().map(of_cell).collect::<Result<_, _>>()?,
            of_sum,
            constant,
            relation: condition.relation,
        })
    }

    fn cell_named(&self, name: &str) -> Result<usize, Error> {
        let place = name.strip_prefix('r').and_then(|it| it.split_once('c'));
        let from_one = |text: &str| text.parse::<usize>().unwrap_or(0).wrapping_sub(1);
        let cause = match (place, self.shape().plain().rows_and_columns()) {
            (Some((row, column)), Some((rows, columns))) => {
                let (row, column) = (from_one(row), from_one(column));
                if row < rows && column < columns {
                    return Ok(row * columns + column);
                }
                format!("the grid has no cell {name}; its cells are r1c1 to r{rows}c{columns}")
            }
            (Some(_), None) => format!("only a grid has a cell {name}; name this one by a letter"),
            (None, _) => format!("{name} is not a cell such as r2c3, a letter of the puzzle, or S"),
        };
        Err(Error::invalid(cause))
    }

    /// Solves each cell's formula for one of its letters, after putting in those before it.
    fn letters_in_cells(&self) -> Result<Vec<(String, Formula)>, Error> {
        let mut letters = Vec::new();
        for (cell, formula) in self.formulas() {
            let zero = formula.minus(&Formula::of_letter(&cell.to_string()));
            let zero = zero.and_then(|it| substituted(it, &letters));
            let zero = zero.ok_or(Limit::Value)?;
            let is_letter = |(name, _): &&(String, Value)| name.parse::<usize>().is_err();
            if let Some((name, factor)) = zero.terms.iter().find(is_letter) {
                let unit = Value::ONE
                    .checked_div(*factor)
                    .and_then(|it| zero.times(it));
                let value = unit.and_then(|it| Formula::of_letter(name).minus(&it));
                letters.push((name.clone(), value.ok_or(Limit::Value)?));
            }
        }
        Ok(letters)
    }
}

fn substituted(mut formula: Formula, letters: &[(String, Formula)]) -> Option<Formula> {
    for (name, value) in letters {
        if formula.factor(name) != Value::ZERO {
            formula = formula.with(name, value)?;
        }
    }
    Some(formula)
}
